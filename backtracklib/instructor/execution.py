"""Run a notebook in a scratch folder, so that a cell which never ends costs only itself."""

import ast
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import monotonic
from typing import Any, NamedTuple

import matplotlib
import nbformat
import psutil
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from ..processes import stop, usage
from ..refresh import client_for
from .master import is_test

STOPPED = "backtracklib_stopped"  # In a cell's metadata: why it had to be stopped.
_TEST_SECONDS = 90  # Added for a test, whose checks have limits of their own.
_MOST_STOPS = 12
_KEPT_VARIABLES = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LANG")
_SCRATCH_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
_SHELL_LINE = re.compile(r"^([ \t]*)(![\w!]|%(pip|conda|mamba|uv)\b).*", re.M)


class Limits(NamedTuple):
    seconds: float = 10  # Of CPU time, for one of the student's cells.
    megabytes: int = 2_000


class _Stopped(Exception):
    """The kernel ended during this cell."""


def execute(notebook: NotebookNode, limits: Limits) -> None:
    """Fill in the outputs of the tests. Raises `ValueError` if the notebook cannot be run."""
    sources = [cell.source for cell in notebook.cells]
    for cell in notebook.cells:
        if cell.cell_type == "code":  # A student's `!pip install` would change the grader's Python.
            cell.source = _SHELL_LINE.sub(r"\1pass", cell.source)
    try:
        for _ in range(_MOST_STOPS):
            try:
                return _Attempt(notebook, limits).run()
            except _Stopped as stopped:
                cell, cause = stopped.args
                if cell is not None:  # Otherwise the kernel did not start, as when a port is taken.
                    salvage = not (is_test(cell) or STOPPED in cell.metadata)
                    cell.source = _definitions(cell.source, notebook) if salvage else ""
                    cell.metadata[STOPPED] = cause
        raise ValueError(f"its kernel had to be stopped {_MOST_STOPS} times")
    finally:
        for cell, source in zip(notebook.cells, sources):
            cell.source = source


def _definitions(source: str, notebook: NotebookNode) -> str:
    """A cell without the statements that try its functions out."""
    own = {name for cell in notebook.cells for name in re.findall(r"def (\w+)", cell.source)}

    def is_harmless(node: ast.stmt) -> bool:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            return not any(isinstance(n, ast.Name) and n.id in own for n in ast.walk(node))
        return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)

    with suppress(SyntaxError):
        statements = ast.parse(re.sub(r"(?m)^%.*", "", source)).body
        return "\n".join(ast.unparse(node) for node in statements if is_harmless(node))
    return ""


class _Attempt:
    def __init__(self, notebook: NotebookNode, limits: Limits) -> None:
        self.limits = limits
        self.client = client_for(notebook, timeout=None, allow_errors=True)
        self.client.on_cell_execute, self.client.on_cell_executed = self._begin, self._end
        self._keep_output, self.client.output = self.client.output, self._output  # type: ignore[method-assign]
        self._cell: NotebookNode | None = None
        self._kernel: psutil.Process | None = None
        self._deadlines = (0.0, 0.0)  # By the CPU, and by the clock for code that only sleeps.
        self._cause = "it ended the kernel"
        self._over = Event()

    def run(self) -> None:
        with TemporaryDirectory(prefix="backtracklib-", ignore_cleanup_errors=True) as scratch:
            for fonts in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):
                shutil.copy(fonts, scratch)  # Finding the fonts again would take seconds.
            variables = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
            variables |= dict.fromkeys(_SCRATCH_VARIABLES, scratch)
            variables |= {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
            nowhere = subprocess.DEVNULL
            try:
                self.client.execute(cwd=scratch, env=variables, stdout=nowhere, stderr=nowhere)
            except (DeadKernelError, RuntimeError):
                raise _Stopped(self._cell, self._cause) from None
            finally:
                self._over.set()

    def _begin(self, cell: NotebookNode, cell_index: int) -> None:
        starting = self._kernel is None
        self._kernel = self._kernel or psutil.Process(self.client.km.provisioner.pid)  # type: ignore[union-attr]
        allowed = self.limits.seconds + _TEST_SECONDS * is_test(cell)
        self._deadlines = usage(self._kernel)[0] + allowed, monotonic() + 4 * allowed
        self._cell = cell
        if starting:
            Thread(target=self._watch, args=(self._kernel,), daemon=True).start()

    def _watch(self, kernel: psutil.Process) -> None:
        while not self._over.wait(0.15):
            cpu, memory = usage(kernel)
            if memory > self.limits.megabytes * 10**6:
                self._cause = f"it used more than {self.limits.megabytes:,} MB of memory"
            elif cpu > self._deadlines[0] or monotonic() > self._deadlines[1]:
                self._cause = "it did not finish in time"
            else:
                continue
            return stop(kernel)

    def _end(self, cell: NotebookNode, cell_index: int, execute_reply: Any) -> None:
        reply = execute_reply["content"]
        if any(payload.get("source") == "ask_exit" for payload in reply.get("payload", [])):
            raise _Stopped(cell, "it called exit()")
        # The reply is believed, and not the outputs, which a notebook can silence.
        cell.outputs = [output for output in cell.outputs if output.output_type != "error"]
        if reply["status"] != "ok":
            cell.outputs.insert(0, error_output(reply.get("ename", ""), reply.get("evalue", "")))

    def _output(self, outs: list[Any], msg: Any, display_id: Any, cell_index: int) -> Any:
        """Keep only what tests display, so that a flood of prints fills no memory."""
        wanted = is_test(self.client.nb.cells[cell_index]) and msg["msg_type"] != "stream"
        return self._keep_output(outs, msg, None, cell_index) if wanted and len(outs) < 50 else None


def error_output(name: str, text: str) -> NotebookNode:
    output = nbformat.v4.new_output("error", ename=name, evalue=text[:300], traceback=[])
    return output  # type: ignore[no-any-return]
