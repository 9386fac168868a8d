"""Run a copy of the call in another process, where it can repeat none of its side effects."""

import linecache
import os
import pickle
import random
import subprocess
import sys
from contextlib import suppress
from typing import Any, NamedTuple

from ..engine import SOLUTION
from ..values.copying import CannotCopy, by_value
from .findings import findings_in
from .program import Program
from .recording import Request, record
from .repairs import Repair, repair
from .snapshots import frozen, text_of
from .trace_run import TraceRun
from .tree import is_call
from .uses import GATHERED, SUMMED

_SECONDS, _MOST_NODES_SHOWN = 15, 20_000
_SIDE_EFFECTS = ("socket.", "subprocess.", "shutil.", "sqlite3.", "ctypes.dlopen", "webbrowser.")
_CHANGES = ("remove", "rename", "rmdir", "mkdir", "system", "exec", "fork", "kill", "chmod", "link")


class Trial(NamedTuple):
    """What one run found."""

    answers: list[str]
    has_ended: bool  # With no error, and within the limits.
    scores: str = ""  # What a search for the best value came to. It records no answers.
    solutions: str = ""  # With whatever a failed choice left in them.


class Copy:
    """The call as it was before it ran."""

    def __init__(self, request: Request, program: Program) -> None:
        self.sources, self.random_state = program.sources, random.getstate()
        self.pickled = b""
        with suppress(CannotCopy, RecursionError):
            self.pickled = by_value(request.function, tuple(request))

    def experiments(self, repairs: list[list[Repair]], max_nodes: int) -> list[Trial]:
        """A trial for each list of repairs; or none, if the call cannot be repeated."""
        return self._ask("_experiments", repairs, max_nodes) or []

    def traced(self) -> TraceRun | None:
        """The run, with its findings."""
        return self._ask("_traced")  # type: ignore[no-any-return]

    def _ask(self, method: str, *arguments: Any) -> Any:
        if not self.pickled or not self.sources:
            return None
        command = [sys.executable, "-B", "-P", "-c", f"from {__name__} import main; main()"]
        variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        message = pickle.dumps((self, method, arguments, sys.getrecursionlimit()))
        with suppress(subprocess.TimeoutExpired, OSError, EOFError, pickle.UnpicklingError):
            done = subprocess.run(
                command, input=message, capture_output=True, timeout=_SECONDS, env=variables
            )
            return pickle.loads(done.stdout)
        return None

    # In the other process

    def _record(self, repairs: list[Repair], max_nodes: int) -> Any:
        request = Request(*pickle.loads(self.pickled))
        program = request.program()
        for change in repairs:
            repair(program, change)
            program.read()
        random.setstate(self.random_state)
        return record(request, program, max_nodes)

    def _experiments(self, repairs: list[list[Repair]], max_nodes: int) -> list[Trial]:
        runs = (self._record(changes, max_nodes).run for changes in repairs)
        return [
            Trial(_answers(run), run.complete, _scores(run), text_of(run.solutions))
            if run
            else Trial([], False)
            for run in runs
        ]

    def _traced(self) -> TraceRun | None:
        run, _, recorder, _ = self._record([], _MOST_NODES_SHOWN)
        if run:
            run.findings = findings_in(run, recorder.changed_answers, self._experiments)
            run.value = frozen(run.value)
            run.solutions = list(map(frozen, run.solutions))
        return run  # type: ignore[no-any-return]


def _answers(run: TraceRun) -> list[str]:
    """Those that were written out; or else the choices, since a board may hold stale cells."""
    found = []
    for number in (n for n, mark in enumerate(run.marks) if mark == SOLUTION):
        answers = run.nodes[number].answers
        written = [a.value for a in answers if a.record.kind != "counts" and a.value is not True]
        if run.use in (SUMMED, GATHERED) and isinstance(run.nodes[number].value, list):
            written += run.nodes[number].value  # As in `return [path[:]]`.
        turns = [run.nodes[each].loop or run.choice(each) for each in run.path(number)[1:]]
        found.append(text_of(written or turns))
    return found


def _scores(run: TraceRun) -> str:
    """The first search's result, and the best of several. Other results may rely on marks left."""
    if not any(plan.picks_the_best for plan in run.plans):
        return ""
    root = run.nodes[0]
    searches = [root] if root.plan.is_recursive else filter(is_call, root.children)
    scores, value = [text_of(node.value) for node in searches], text_of(frozen(run.value))
    return text_of([scores[:1], value if value in scores else None])


def _refuse_side_effects(event: str, arguments: tuple[Any, ...]) -> None:
    is_writing = (
        event == "open"
        and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        and not isinstance(arguments[0], int)
    )
    if (
        is_writing
        or event.startswith(_SIDE_EFFECTS)
        or event.removeprefix("os.") in _CHANGES
        and event != "exec"
    ):
        raise PermissionError("a trial run has no side effects")


def main() -> None:
    copy, method, arguments, depth = pickle.load(sys.stdin.buffer)
    reply, nowhere = os.fdopen(os.dup(1), "wb"), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 1)
    for file, source in copy.sources.items():
        linecache.cache[file] = len(source), None, source.splitlines(True), file
    sys.setrecursionlimit(depth)
    pickle.loads(copy.pickled)  # Any imports that it needs come first.
    sys.addaudithook(_refuse_side_effects)
    result = getattr(copy, method)(*arguments)
    sys.setrecursionlimit(max(depth, 20_000))
    with reply:
        pickle.dump(result, reply)
