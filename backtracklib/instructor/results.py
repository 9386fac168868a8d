"""One student's result on one assignment, as the sheets and the pages both need it."""

from collections.abc import Iterator
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from .course import Course
from .gradebook import Grades, Mark
from .master import Master, grade_id


class Result(NamedTuple):
    student: str
    name: str
    master: Master
    status: str
    note: str
    marks: dict[str, Mark]
    cells: list[NotebookNode]  # Of the notebook as tested; empty if there is none.

    @property
    def score(self) -> float | None:
        points = [mark.points for mark in self.marks.values() if mark.points is not None]
        return sum(points) if points else None

    def cell(self, exercise: str) -> NotebookNode | None:
        return next((cell for cell in self.cells if grade_id(cell) == exercise), None)


def results(course: Course, grades: Grades, masters: list[Master]) -> Iterator[Result]:
    for master in masters:
        assignment = course.assignments[master.name]
        for student in course.class_of(master.name):
            tested, marks = (
                course.autograded(master.name, student),
                grades.marks(master.name, student),
            )
            cells = nbformat.reads(tested.read_text("utf-8"), 4).cells if tested.exists() else []
            plain = ["graded" if cells else "missing", ""]
            status, trouble = assignment.troubles.get(student, plain)
            notes = [trouble, assignment.notes.get(student, "")]
            if trouble and cells:
                notes.append("the score is that of the work graded before")
            notes += [
                f"{x} is not marked yet" for x, m in marks.items() if m.points is None and cells
            ]
            note = "; ".join(filter(None, notes))
            yield Result(student, course.students[student].name, master, status, note, marks, cells)
