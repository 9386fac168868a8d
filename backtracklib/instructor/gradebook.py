"""The scores, kept in nbgrader's gradebook. A mark given by hand outranks the tests' own."""

import os
import sysconfig
import warnings
from typing import Any, NamedTuple

from nbformat import NotebookNode
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.preprocessors import SaveAutoGrades, SaveCells
from sqlalchemy import URL
from sqlalchemy.exc import SAWarning

from .course import Course
from .master import QUIET, Master


class Mark(NamedTuple):
    points: float | None = None  # None until it is marked.
    by_hand: bool = False
    comment: str = ""


class Grades:
    """Use it in a `with` block."""

    def __init__(self, course: Course) -> None:
        course.folder.mkdir(parents=True, exist_ok=True)
        self._url = URL.create("sqlite", database=str(course.folder / "gradebook.db"))
        # nbgrader runs `alembic` by name, which is not found unless our environment is active.
        folders = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
        os.environ["PATH"] = os.pathsep.join(folders)
        self._book = Gradebook(self._url)

    def __enter__(self) -> "Grades":
        return self

    def __exit__(self, *error: object) -> None:
        self._book.close()

    def _apply(self, step: Any, notebook: NotebookNode, name: str, student: str = "") -> None:
        where = {"db_url": self._url, "assignment": name, "notebook": name, "student": student}
        step.log = QUIET
        step.preprocess(notebook, {"nbgrader": where})
        self._book.db.expire_all()

    def register(self, master: Master) -> None:
        self._book.update_or_create_assignment(master.name)
        try:
            self._apply(SaveCells(), master.blank, master.name)
        except RuntimeError:
            raise ValueError(
                f"Work on {master.name} has been graded, so its cells can be edited, but not "
                "added, removed or renamed."
            ) from None

    def _enrol(self, name: str, student: str) -> None:
        self._book.update_or_create_student(student)
        with warnings.catch_warnings(action="ignore", category=SAWarning):  # From nbgrader.
            self._book.update_or_create_submission(name, student)

    def save(self, name: str, student: str, tested: NotebookNode) -> None:
        self._enrol(name, student)
        self._apply(SaveAutoGrades(), tested, name, student)

    def marks(self, name: str, student: str) -> dict[str, Mark]:
        """By exercise. It is empty if nothing has been graded."""
        try:
            work = self._book.find_submission_notebook(name, name, student)
        except MissingEntry:
            return {}
        comments = {comment.name: comment.manual_comment or "" for comment in work.comments}
        return {
            grade.name: Mark(
                grade.auto_score if grade.manual_score is None else grade.manual_score,
                grade.manual_score is not None,
                comments.get(grade.name, ""),
            )
            for grade in work.grades
        }

    def set_points(self, name: str, student: str, exercise: str, points: float | None) -> None:
        self._enrol(name, student)
        self._book.find_grade(exercise, name, name, student).manual_score = points
        self._book.db.commit()

    def set_comment(self, name: str, student: str, exercise: str, comment: str) -> None:
        self._book.find_comment(exercise, name, name, student).manual_comment = comment or None
        self._book.db.commit()
