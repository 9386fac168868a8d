"""`backtracklib assign`: a handout for each student, from one master."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from ..commands.install_cell import stand_alone
from ..commands.refresh import client_for
from ..teaching import typed_ids
from ..teaching.topics import topic_named
from ..words import counted
from .confinement import NONE
from .course import COMMON, Assignment, Course
from .enrolment import enrol
from .marking import verify
from .master import Master, as_bytes, is_test
from .roster import is_usable_id, read_roster
from .session import Limits
from .upgrade import opened

_QUIZ = re.compile(r"""homework\.Quiz\(\s*["'](.+?)["']""")


def assign(
    source: Path,
    roster: Path | None,
    folder: Path,
    replace: bool = False,
    due: str = "",
    install_from: str = "",
) -> None:
    """Run again with a longer roster, this adds the new students and leaves the rest alone."""
    master, listed = Master(source), read_roster(roster) if roster else None
    name = master.name
    with opened(folder, create=True) as course:
        _refuse_clashes(course, master, replace)
        assignment = course.assignments.setdefault(name, Assignment())
        if assignment.verified != master.fingerprint:
            verify(master, Limits(confinement=NONE), assignment.allows_library)
        assignment.origin, assignment.verified = str(source.resolve()), master.fingerprint
        assignment.due = due or assignment.due
        # What is not given is as it was for this homework, or else for the latest before it.
        earlier = [assignment, *reversed(course.assignments.values())]
        url = next((each.install_from for each in earlier if each.install_from), "")
        assignment.install_from = install_from or url
        students = next((list(each.seeds) for each in earlier if each.seeds), [COMMON])
        _choose_seeds(master, assignment, enrol(course, listed, name) if listed else students)
        course.replace(course.master(name), source.read_bytes())
        course.save()
        _write_handouts(course, master, replace)


def _write_handouts(course: Course, master: Master, replace: bool) -> None:
    name, seeds = master.name, course.assignments[master.name].seeds
    wanted = [id for id in seeds if replace or not course.handout(name, id).exists()]
    handouts = {id: master.handout(id, seeds[id]) for id in wanted}
    _show_questions(list(handouts.values()))
    url = course.assignments[name].install_from

    def write(path: Path, handout: NotebookNode) -> Path | None:
        return course.replace(path, as_bytes(stand_alone(handout, url) if url else handout))

    kept = [write(course.handout(name, id), handout) for id, handout in handouts.items()]
    ids = [each for id in seeds if id != COMMON for each in (id, *course.students[id].aliases)]
    listed = "" if COMMON in seeds else typed_ids.class_list(ids, seeds)
    kept.append(write(course.posted(name), master.handout_for_all(listed)))
    print(f"Post {course.posted(name)} for the whole class. Each student types their id in it.")
    if COMMON not in seeds:
        print(f"Or give each their own: wrote {counted(len(handouts), 'handout')} beside it.")
    if untouched := len(seeds) - len(wanted):
        print(f"Left {untouched:,} that were there already as they are.")
    if any(kept):
        print(f"The handouts that they replace are in {course.folder / 'history'}.")


def _refuse_clashes(course: Course, master: Master, replace: bool) -> None:
    stored = course.master(master.name)
    if not is_usable_id(master.name):
        raise ValueError(f"“{master.name}” cannot name a folder. Rename the master.")
    if stored.exists() and not replace and Master(stored).fingerprint != master.fingerprint:
        raise ValueError(
            f"{master.name} was assigned from a master that differs from this one. To use this "
            "one for the handouts and for grading, add --replace. The old files are kept."
        )


def _choose_seeds(master: Master, assignment: Assignment, students: list[str]) -> None:
    """A student's seed is their id, unless that would repeat a classmate's instance."""
    names = [name for cell in master.solved.cells for name in _QUIZ.findall(cell.source)]
    topic = topic_named(names[0]) if names else None
    taken = {topic.statement(topic.instance(s)) for s in assignment.seeds.values() if topic}
    for id in students:
        if id not in assignment.seeds:
            seed = typed_ids.tidy(id)
            assignment.seeds[id] = topic.unused_seed(seed, taken) if topic else seed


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
