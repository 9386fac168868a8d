"""`backtracklib export`: the grades as an LMS imports them, and the feedback as it takes that."""

import csv
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

from ..reading.text import folded
from ..words import counted, listed
from .course import Course, write
from .grade import jobs_for
from .gradescope import autograder
from .hand_marks import record_marks
from .lms_names import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, LmsName, lms_name
from .master import Master, as_bytes
from .pages import feedback_page, feedback_parts
from .results import Result, results
from .sheets import as_cell, as_csv
from .upgrade import opened

Table = list[list[str]]


def export(
    folder: Path,
    lms: str,
    out: Path,
    assignment: str | None = None,
    column: str | None = None,
    unfinished: bool = False,
) -> None:
    with opened(folder) as course:
        names = course.named(assignment)
        if column and len(names) > 1:
            raise ValueError("Say which homework that column is for, with --assignment.")
        masters = [Master(course.master(name)) for name in course.assignments]
        if conflicts := record_marks(course, masters)[1]:
            raise ValueError("\n".join(conflicts))
        written = []
        for master in (master for master in masters if master.name in names):
            if lms == "gradescope":
                files = {"autograder.zip": autograder(course, master)}
            else:
                files = _files(course, master, lms, column, unfinished)
            for ending, data in files.items():
                write(path := out / f"{master.name}-{ending}", data)
                written.append(path)
                print(f"Wrote {path}.")
    if not written:
        raise ValueError("No score is ready. Mark what waits in marks.csv, or add --unfinished.")


def _files(
    course: Course, master: Master, lms: str, column: str | None, unfinished: bool
) -> dict[str, bytes]:
    troubles = course.assignments[master.name].troubles
    if any(job.student not in troubles for job in jobs_for(course, master)):
        raise ValueError(f"Some work on {master.name} is not graded yet. Run grade first.")
    scored = [result for result in results(course, [master]) if result.score is not None]
    ready = [r for r in scored if unfinished or not (r.questions or r.trouble)]
    if waiting := [result.student for result in scored if result not in ready]:
        print(
            f"{master.name}: left out {counted(len(waiting), 'score')} that a person has still to "
            f"settle, for {listed(waiting[:10])}. Type the points in marks.csv, or see "
            "the notes in grades.csv."
        )
    if absent := sorted(course.students.keys() - {result.student for result in scored}):
        print(
            f"{master.name}: no row for {counted(len(absent), 'student')} with no score, so the "
            f"LMS keeps what it has for {listed(absent[:10])}."
        )
    if not ready:
        return {}
    # Students with no score get no row, since an empty cell can clear a grade.
    heading = _heading(course, ready, lms, column)
    if (most := _most(course, ready[0], heading)) != sum(master.points.values()):
        print(f"In the LMS, {master.name} is out of {most:g}, so the scores are scaled to that.")
    table = _TABLES[lms](course, ready, heading)
    files = {"grades.csv": as_csv(table, csv.QUOTE_ALL if lms == BLACKBOARD else csv.QUOTE_MINIMAL)}
    if feedback := _feedback(ready, lms):
        files["feedback.zip"] = feedback
    return files


def _heading(course: Course, ready: list[Result], lms: str, column: str | None) -> str:
    """The LMS's own heading for this homework, if a roster had it. That holds the column's id."""
    name, handed_in = ready[0].master.name, _named_by(ready[0], lms)
    titles = [column] if column else [name]
    if not column and handed_in and lms == BLACKBOARD:
        titles.append(handed_in.name.rpartition("_")[0])
    for title in titles:
        found = [h for h in course.headings if f"{folded(h)} ".startswith(f"{folded(title)} ")]
        if len(found) == 1:
            return found[0]
    if column and course.headings:
        print(
            f"No one column of the roster is called “{column}”, so this makes a new one, with its "
            f"scores unscaled. The roster has {listed(list(course.headings)[:20])}."
        )
    if not column and lms != MOODLE:
        print(f"The column is headed {name}. To fill one that the LMS has, name it with --column.")
    return titles[0]


def _most(course: Course, result: Result, heading: str) -> float:
    ours = sum(result.master.points.values())
    return course.headings.get(heading) or result.assignment.lms_points or ours


def _score(course: Course, result: Result, heading: str) -> str:
    share = (result.score or 0) / sum(result.master.points.values())
    return as_cell(round(share * _most(course, result, heading), 2))


def _named_by(result: Result, lms: str) -> LmsName | None:
    upload = result.assignment.uploads.get(result.student)
    name = lms_name(upload.path) if upload else None
    return name if name and name.lms == lms else None


def _cell(course: Course, result: Result, *headings: str) -> str:
    columns = course.students[result.student].columns
    return as_cell(next((columns[heading] for heading in headings if heading in columns), ""))


def _canvas(course: Course, ready: list[Result], heading: str) -> Table:
    most = as_cell(_most(course, ready[0], heading))
    table = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading]]
    table.append(["    Points Possible", "", "", "", "", most])
    for result in ready:
        handed_in = _named_by(result, CANVAS)
        id = _cell(course, result, "canvas id") or (handed_in.number if handed_in else "")
        # Any other number under ID could be Canvas's own for another student.
        sis = _cell(course, result, "sis user id") or ("" if id else as_cell(result.student))
        login, section = (_cell(course, result, h) for h in ("sis login id", "section"))
        table.append(
            [as_cell(result.name), id, sis, login, section, _score(course, result, heading)]
        )
    return table


def _moodle(course: Course, ready: list[Result], heading: str) -> Table:
    """The assignment's grading worksheet; or, without its numbers, a sheet for the gradebook."""
    numbers = ready[0].assignment.participants
    if all(result.student in numbers for result in ready):
        return [["Identifier", "Full name", "Grade", "Last modified (grade)"]] + [
            [f"Participant {numbers[r.student]}", as_cell(r.name), _score(course, r, heading), "-"]
            for r in ready
        ]
    print("Not everyone has a worksheet number, so import this under Grades, not the assignment.")
    return [["ID number", "Email address", heading]] + [
        [as_cell(r.student), _cell(course, r, "email address", "email"), _score(course, r, heading)]
        for r in ready
    ]


def _blackboard(course: Course, ready: list[Result], heading: str) -> Table:
    table = [["Last Name", "First Name", "Username", "Student ID", heading]]
    for result in ready:
        last, first, user, id = (
            _cell(course, result, h) for h in ("last name", "first name", "username", "student id")
        )
        table.append(
            [last, first, user or as_cell(result.student), id, _score(course, result, heading)]
        )
    return table


def _brightspace(course: Course, ready: list[Result], heading: str) -> Table:
    title = heading.partition(" Points Grade")[0] + " Points Grade"
    key, ids = "Username", [_cell(course, result, "username") for result in ready]
    if not all(ids):
        own = [_cell(course, result, "orgdefinedid", "org defined id") for result in ready]
        key, ids = "OrgDefinedId", [id or result.student for id, result in zip(own, ready)]
    rows = [[f"#{id}", _score(course, result, heading), "#"] for id, result in zip(ids, ready)]
    return [[key, title, "End-of-Line Indicator"], *rows]


_TABLES: dict[str, Callable[[Course, list[Result], str], Table]] = {
    CANVAS: _canvas,
    MOODLE: _moodle,
    BLACKBOARD: _blackboard,
    BRIGHTSPACE: _brightspace,
}


def _feedback(ready: list[Result], lms: str) -> bytes | None:
    """Each LMS finds a file's student by the name that it gave to their work."""
    if lms == BLACKBOARD:
        print("Blackboard takes no zip of feedback. The pages are in the course's feedback folder.")
        return None
    files = {}
    for result in ready:
        handed_in, number = (
            _named_by(result, lms),
            result.assignment.participants.get(result.student),
        )
        if lms == MOODLE and number:
            name = " ".join(folded(result.name).title().split()) or "Participant"
            files[f"{name}_{number}_assignsubmission_file_/feedback.html"] = feedback_page(result)
        elif lms == BRIGHTSPACE and handed_in:
            files[f"{handed_in.prefix}/feedback.html"] = feedback_page(result)
        elif handed_in:  # Canvas shows it under the name of the student's own file, so a notebook.
            files[f"{handed_in.prefix}feedback.ipynb"] = _as_notebook(result)
    if missing := len(ready) - len(files):
        print(f"{missing:,} did not hand in through the LMS, so their feedback is not in the zip.")
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue() if files else None


def _as_notebook(result: Result) -> bytes:
    cells = []
    for title, texts, pictures in feedback_parts(result):
        cells.append(nbformat.v4.new_markdown_cell(f"## `{title}`"))
        cells += [nbformat.v4.new_raw_cell(text) for text in texts]
        for png, _ in pictures:
            cell = nbformat.v4.new_markdown_cell("![The failing input](attachment:input.png)")
            cell.attachments = {"input.png": {"image/png": png}}
            cells.append(cell)
    return as_bytes(nbformat.v4.new_notebook(cells=cells))
