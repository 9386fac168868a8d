"""From a submission to a notebook whose test cells hold the verdicts, as nbgrader reads them."""

from copy import deepcopy

from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from ..teaching.homework import FEEDBACK
from .execution import STOPPED, Limits, error_output, execute
from .master import Master, grade_id, is_test


def run_tests(notebook: NotebookNode, limits: Limits) -> NotebookNode:
    execute(notebook, limits)
    for cell in filter(is_test, notebook.cells):
        # nbgrader takes any number that ends a cell for partial credit, and silence for a pass.
        gives_points = ".mark(" in cell.source
        results = [out for out in cell.outputs if out.output_type == "execute_result"]
        errors = [out for out in cell.outputs if out.output_type == "error"]
        feedback = [out for out in cell.outputs if FEEDBACK in out.get("metadata", {})]
        if STOPPED in cell.metadata:
            errors = [error_output("Stopped", cell.metadata[STOPPED])]
        elif gives_points and not errors and not (feedback and _is_credit(results[-1:], cell)):
            errors = [error_output("NoResult", "the test gave no points that fit this exercise")]
        cell.outputs = errors + feedback + (results[-1:] if gives_points and not errors else [])
    return notebook


def _is_credit(results: list[NotebookNode], cell: NotebookNode) -> bool:
    text = "".join(result.data.get("text/plain", "") for result in results)
    return text.replace(".", "", 1).isdecimal() and float(text) <= cell.metadata.nbgrader.points


def verify(master: Master, limits: Limits) -> None:
    """A master whose own answers lose points would take them from the whole class."""
    for cell in filter(is_test, run_tests(deepcopy(master.solved), limits).cells):
        earned, most = determine_grade(cell)
        if earned != most:
            raise ValueError(
                f"The master {master.name} earns {earned:g} of {most:g} points in its own test "
                f"“{grade_id(cell)}”. Mend the answer, the test or its points.\n"
                + "\n".join(feedback_of(cell))
            )


def feedback_of(cell: NotebookNode) -> list[str]:
    """What a student may be told about a test. A traceback is left out, as it quotes the test."""
    return [
        f"{out.ename}: {out.evalue}".strip(": ") if "ename" in out else out.data["text/plain"]
        for out in cell.get("outputs", [])
        if "ename" in out or FEEDBACK in out.metadata and "image/png" not in out.data
    ]


def mistakes_of(cell: NotebookNode) -> list[str]:
    return [
        str(mistake)
        for out in cell.get("outputs", [])
        for mistake in ([out.ename] if "ename" in out else out.metadata.get(FEEDBACK, []))
    ]
