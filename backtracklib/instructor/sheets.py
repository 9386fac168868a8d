"""grades.csv and marks.csv: written for a spreadsheet, and read back for the marks typed in."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any

from nbgrader.utils import is_solution, is_task

from ..reading.text import read
from ..words import shorten
from .course import Course, write
from .gradebook import Grades, Mark
from .master import COLUMNS, Master
from .results import Result

_MARKS_COLUMNS = ("id", "assignment", "exercise", "max_points", "points", "comment", "answer")
_FORMULA = re.compile(r"\s*[=+\-@]")

Entry = tuple[
    str, str, str, str
]  # An assignment, a student, an exercise and "points" or "comment".


def write_sheets(course: Course, results: list[Result]) -> list[Path]:
    """Returns the copies kept of the sheets that this changes."""
    exercises = list(dict.fromkeys(name for result in results for name in result.master.points))
    grades = [
        [r.student, r.master.name, r.score, sum(r.master.points.values()), r.status]
        + [r.marks.get(name, Mark()).points for name in exercises]
        + [r.name, r.note]
        for r in results
    ]
    blanks = [""] * (len(exercises) + 1)
    grades += [["", "", "", "", "unidentified", *blanks, why] for why in course.strays.values()]
    marks = [row for result in results for row in _to_mark(result)]
    tables: dict[str, list[Any]] = {
        "grades.csv": [[*COLUMNS[:5], *exercises, *COLUMNS[5:]], *grades],
        "marks.csv": [_MARKS_COLUMNS, *marks],
    }
    copies = []
    for name, rows in tables.items():
        text = StringIO()
        csv.writer(text).writerows([map(_as_text, row) for row in rows])
        # Excel needs the byte order mark to read names aright, and other programs trip over it.
        data = text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
        copies.append(course.replace(course.folder / name, data))
        write(_as_written(course, name), data)
    return [copy for copy in copies if copy]


def _to_mark(result: Result) -> Iterator[list[Any]]:
    for exercise, most in result.master.points.items():
        mark, cell = result.marks.get(exercise, Mark()), result.cell(exercise)
        written = cell is not None and (is_solution(cell) or is_task(cell))
        if written or mark.by_hand:
            answer = shorten(cell.source, 30_000) if cell and is_solution(cell) else ""
            yield [
                result.student,
                result.master.name,
                exercise,
                most,
                mark.points,
                mark.comment,
                answer,
            ]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 4):g}"
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return f"'{text}" if _FORMULA.match(text) else text


def _as_written(course: Course, name: str) -> Path:
    return course.folder / ".as-written" / name


def read_marks(course: Course, grades: Grades, masters: list[Master]) -> int:
    """Record each entry that differs from what was last written. Returns how many there are."""
    most = {(m.name, exercise): points for m in masters for exercise, points in m.points.items()}
    changes: dict[Entry, Any] = {}
    for name in ("grades.csv", "marks.csv"):
        ours, theirs = _as_written(course, name), course.folder / name
        if ours.exists() and theirs.exists():
            before, now = (
                read(p, lambda text: _entries(text, course, most)) for p in (ours, theirs)
            )
            for entry, value in now.items():
                if value != before.get(entry) and changes.setdefault(entry, value) != value:
                    raise ValueError(
                        f"grades.csv and marks.csv give {entry[1]} different points for {entry[2]}."
                    )
    for (assignment, student, exercise, kind), value in changes.items():
        if kind == "points" and value is not None and not 0 <= value <= most[assignment, exercise]:
            raise ValueError(
                f"{student} has {value:g} points for {exercise} of {assignment}, which is worth "
                f"{most[assignment, exercise]:g}. Mend that and grade again."
            )
    for (assignment, student, exercise, kind), value in changes.items():
        if kind == "points":
            grades.set_points(assignment, student, exercise, value)
        else:
            grades.set_comment(assignment, student, exercise, value or "")
    return len(changes)


def _entries(text: str, course: Course, most: dict[tuple[str, str], float]) -> dict[Entry, Any]:
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.DictReader(StringIO(text, newline=""), delimiter=delimiter, restval="")
    if not {"id", "assignment"} <= set(rows.fieldnames or ()):
        raise ValueError("Its first row must hold the headings, with id and assignment among them.")
    entries: dict[Entry, Any] = {}
    for row in filter(lambda row: row["id"].strip(), rows):
        student, assignment = _student(course, row["id"]), row["assignment"].strip()
        columns = {x: x for name, x in most if name == assignment and x in row}
        if "exercise" in row:
            exercise = row["exercise"].strip()
            if (assignment, exercise) not in most:
                raise ValueError(f"Line {rows.line_num}: {assignment} has no “{exercise}”.")
            columns = {exercise: "points"}
            comment = row.get("comment", "").strip().removeprefix("'")
            entries[assignment, student, exercise, "comment"] = comment or None
        for exercise, column in columns.items():
            typed = row.get(column, "").strip().replace(",", ".")
            if typed and not re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", typed):
                raise ValueError(f"Line {rows.line_num}: “{shorten(typed)}” is not a number.")
            entries[assignment, student, exercise, "points"] = float(typed) if typed else None
    return entries


def _student(course: Course, typed: str) -> str:
    """A spreadsheet drops the leading zeros of an id when it saves."""
    id = typed.strip().removeprefix("'")
    if id in course.students:
        return id
    alike = [known for known in course.students if known.lstrip("0") == id.lstrip("0")]
    if len(alike) != 1:
        raise ValueError(f"“{shorten(id)}” is not the id of one student of this course.")
    return alike[0]
