"""A master notebook, and the notebooks made from it: a handout, and a submission ready to run."""

import json
import logging
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as nb
from nbgrader.nbgraderformat.common import SchemaMismatchError, ValidationError
from nbgrader.utils import is_grade, is_solution, is_task

from .course import fingerprint

COLUMNS = ("id", "assignment", "score", "max_score", "status", "name", "note")  # Of grades.csv.
SEED_CALL = "homework.student()"
QUIET = logging.getLogger("backtracklib.nbgrader")  # nbgrader logs what it then raises anyway.
QUIET.disabled = True

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_SECRET = re.compile(r"(?i:(begin|end)[ _]+(solution|hidden[ _]+test|mark[ _]+scheme))|\.mark\(")


def parse_notebook(data: bytes) -> NotebookNode:
    """Only what grading needs: each cell's kind, text and identity, and whose handout it was."""
    try:
        stored = json.loads(data)
        cells = [_bare(cell) for cell in stored["cells"]]
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": _KERNEL})
        notebook.metadata.backtracklib = dict(stored.get("metadata", {}).get("backtracklib", {}))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is damaged, or is not a Jupyter notebook") from None
    notebook.cells = cells
    return notebook  # type: ignore[no-any-return]


def _bare(stored: Any) -> NotebookNode:
    cell = nbformat.from_dict({"cell_type": stored["cell_type"], "metadata": {}})
    cell.update(id=str(stored.get("id", "")), source="".join(stored["source"]))
    if marks := stored.get("metadata", {}).get("nbgrader"):
        cell.metadata.nbgrader = nbformat.from_dict(dict(marks))
    if cell.cell_type == "code":
        cell.update(outputs=[], execution_count=None)
    elif stored.get("attachments"):
        cell.attachments = nbformat.from_dict(stored["attachments"])
    return cell  # type: ignore[no-any-return]


def as_bytes(notebook: NotebookNode) -> bytes:
    return json.dumps(notebook, indent=1).encode()


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_test(cell: NotebookNode) -> bool:
    return bool(is_grade(cell) and not is_solution(cell) and cell.cell_type == "code")


class Master:
    """`blank` is the master with its solutions taken out, and its hidden tests still in."""

    def __init__(self, path: Path) -> None:
        self.name = path.stem
        try:
            self.solved = parse_notebook(path.read_bytes())
            for number, cell in enumerate(self.solved.cells):
                cell.id = cell.id or f"cell-{number}"
            stubs = nb.ClearSolutions(code_stub={"python": "...  # your answer here"})
            steps = nb.CheckCellMetadata(), nb.LockCells(), stubs, nb.ComputeChecksums()
            self.blank = _processed(self.solved, *steps)
            hiding = nb.ClearHiddenTests(), nb.ClearMarkScheme(), nb.ComputeChecksums()
            self._handout = _processed(self.blank, *hiding)
            self._check()
        except (ValueError, RuntimeError, ValidationError, SchemaMismatchError) as error:
            cause = getattr(error.__context__ or error, "message", error)
            raise ValueError(f"{path.name} cannot be used as a master: {cause}") from None
        self.fingerprint = fingerprint(as_bytes(self.solved))

    def _check(self) -> None:
        if not self.points:
            raise ValueError("it has no graded cell. The masters are in notebooks/homework.")
        if clash := set(self.points) & set(COLUMNS):
            raise ValueError(f"grades.csv needs the name “{min(clash)}”, so rename that cell.")
        for cell in self._handout.cells:
            cell.source = cell.source.rstrip()
            if is_solution(cell):
                cell.pop("attachments", None)
            if secret := _SECRET.search(cell.source):
                raise ValueError(
                    f"“{secret[0]}” would reach the students. Check that the lines which begin and "
                    "end solutions and hidden tests are there, in capitals."
                )

    @property
    def points(self) -> dict[str, float]:
        """What each exercise is worth, by the id of its graded cell."""
        graded = [cell for cell in self.blank.cells if is_grade(cell) or is_task(cell)]
        return {grade_id(cell): float(cell.metadata.nbgrader.points) for cell in graded}

    def handout(self, student: str, seed: str) -> NotebookNode:
        notebook = _seeded(deepcopy(self._handout), seed)
        notebook.metadata.backtracklib = {"assignment": self.name, "student": student}
        return notebook

    def restored(self, submission: NotebookNode, seed: str) -> NotebookNode:
        """The student's answers and extra code, in the student's order, around our own tests."""
        notebook = _seeded(deepcopy(self.blank), seed)
        ours = {grade_id(cell): cell for cell in notebook.cells if grade_id(cell)}
        by_cell_id = {cell.id: name for name, cell in ours.items()}
        names = [grade_id(cell) or by_cell_id.get(cell.id, "") for cell in submission.cells]
        if not any(name in ours for name in names) and not submission.metadata.backtracklib:
            raise ValueError("it has none of this homework's cells")
        cells = []
        for place, (name, theirs) in enumerate(zip(names, submission.cells)):
            is_last_copy = name in ours and name not in names[place + 1 :]
            if is_last_copy:
                cells.append(ours[name])
            if name in ours and not is_solution(ours[name]):
                continue
            if is_last_copy:
                ours[name].source = theirs.source
            elif theirs.cell_type == "code":
                cells.append(nbformat.v4.new_code_cell(theirs.source))
        gone = [cell for name, cell in ours.items() if name not in names]
        setup = [cell for cell in gone if not (is_grade(cell) or is_solution(cell))]
        for cell in gone:
            if is_solution(cell) and cell.cell_type == "code":
                cell.source = ""  # The answer may be in a new cell, which our stub would undo.
        notebook.cells = setup + cells + [cell for cell in gone if cell not in setup]
        return notebook


def _processed(notebook: NotebookNode, *steps: Any) -> NotebookNode:
    notebook = deepcopy(notebook)
    for step in steps:
        step.log = QUIET
        notebook, _ = step.preprocess(notebook, {})
    return notebook


def _seeded(notebook: NotebookNode, seed: str) -> NotebookNode:
    for cell in notebook.cells:
        cell.source = cell.source.replace(SEED_CALL, repr(seed))
    return notebook
