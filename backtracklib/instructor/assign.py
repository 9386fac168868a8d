"""`backtracklib assign`: a handout for each student, from one master."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from ..refresh import client_for
from ..teaching.topics import topic_named
from ..words import counted
from .course import COMMON, Assignment, Course, Student
from .execution import Limits
from .gradebook import Grades
from .marking import verify
from .master import Master, as_bytes, is_test
from .roster import is_usable_id, read_roster

_QUIZ = re.compile(r"""homework\.Quiz\(\s*["'](.+?)["']""")


def assign(source: Path, roster: Path | None, folder: Path, replace: bool = False) -> None:
    """Run again with a longer roster, this adds the new students and leaves the rest alone."""
    master, course = Master(source), Course(folder, create=True)
    students = read_roster(roster) if roster else {}
    name = master.name
    _refuse_clashes(course, master, students, replace)
    assignment = course.assignments.setdefault(name, Assignment())
    if assignment.verified != master.fingerprint:
        verify(master, Limits())
    with Grades(course) as grades:
        grades.register(master)
    assignment.origin, assignment.verified = str(source.resolve()), master.fingerprint
    course.students |= students
    _choose_seeds(master, assignment, list(students) or [COMMON])
    course.replace(course.master(name), source.read_bytes())
    course.save()

    wanted = [id for id in assignment.seeds if replace or not course.handout(name, id).exists()]
    handouts = {id: master.handout(id, assignment.seeds[id]) for id in wanted}
    _show_questions(list(handouts.values()))
    kept = [course.replace(course.handout(name, id), as_bytes(nb)) for id, nb in handouts.items()]
    print(f"Wrote {counted(len(handouts), 'handout')} of {name} in {folder / 'handout'}.")
    if untouched := len(assignment.seeds) - len(wanted):
        print(f"Left {untouched:,} that were there already as they are.")
    if any(kept):
        print(f"The handouts that they replace are in {folder / 'history'}.")


def _refuse_clashes(
    course: Course, master: Master, students: dict[str, Student], replace: bool
) -> None:
    stored = course.master(master.name)
    if not is_usable_id(master.name):
        raise ValueError(f"“{master.name}” cannot name a folder. Rename the master.")
    if stored.exists() and not replace and Master(stored).fingerprint != master.fingerprint:
        raise ValueError(
            f"{master.name} was assigned from a master that differs from this one. To use this "
            "one for the handouts and for grading, add --replace. The old files are kept."
        )
    known = {id.casefold(): id for id in course.students}
    for id in students:
        if known.get(id.casefold(), id) != id:
            raise ValueError(f"The course has {known[id.casefold()]} already, and the roster {id}.")


def _choose_seeds(master: Master, assignment: Assignment, students: list[str]) -> None:
    """A student's seed is their id, unless that would repeat a classmate's instance."""
    names = [name for cell in master.solved.cells for name in _QUIZ.findall(cell.source)]
    topic = topic_named(names[0]) if names else None
    taken = {topic.statement(topic.instance(s)) for s in assignment.seeds.values() if topic}
    for id in students:
        if id not in assignment.seeds:
            assignment.seeds[id] = topic.unused_seed(id, taken) if topic else id


def _show_questions(handouts: list[NotebookNode]) -> None:
    """Store each student's questions as output, so that they can be read before anything runs."""
    cells = [
        cell
        for handout in handouts
        for cell in handout.cells
        if cell.cell_type == "code" and _QUIZ.search(cell.source) and not is_test(cell)
    ]
    if not cells:
        return
    batch = nbformat.v4.new_notebook()
    batch.cells = cells
    with tqdm(total=len(cells), desc="Writing", unit="handout", disable=None, leave=False) as bar:
        client = client_for(batch, allow_errors=True, on_cell_executed=lambda **_: bar.update())
        client.execute()
    for cell in cells:
        cell.outputs = [out for out in cell.outputs if out.output_type == "display_data"]
        cell.execution_count = None
