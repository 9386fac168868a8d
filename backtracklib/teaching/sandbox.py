"""Call a student's function in a child process, where nothing it does can harm the kernel.

This guards against accidents. It is no defence against code written to attack.
"""

import io
import marshal
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from types import CodeType
from typing import IO, Any, NamedTuple

import cloudpickle
import psutil

from ..processes import stop, usage

MOST_BYTES = 500_000_000
# The time allowed grows with the slowest call so far: an endless loop is stopped soon, and code
# that is merely slow still gets through inputs that rise in size. All are seconds of CPU time.
_FIRST_SECONDS, _MOST_SECONDS, _TOTAL_SECONDS, _LOADING_SECONDS = 1.5, 8, 30, 20
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}

Case = tuple[Any, ...]  # The arguments of one call.


class Outcome(NamedTuple):
    answer: Any = None
    error: str = ""  # An exception's name; or "time", "memory" or "exit" if the process ended.
    message: str = ""
    places: Iterable[tuple[str, int]] = ()  # Files and lines, the innermost call last.


class Sandbox:
    """A child process that holds a copy of one function. Use it in a `with` block."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._pickled = _by_value(function)
        self._process: subprocess.Popen[bytes] | None = None
        self._slowest = self._total = 0.0

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()

    def call(self, cases: list[Case], fresh: bool = False) -> list[Outcome]:
        """Call the function on each case, up to the first error.

        With `fresh`, each call gets a new copy of the function and of the globals that it uses.
        """
        loaded = self._process is not None and not fresh
        if self._process is None:
            self._start()
        # Pickled one by one, so that a call which changes its arguments spoils no other.
        self._send(([pickle.dumps(case) for case in cases], fresh))
        outcomes: list[Outcome] = []
        while len(outcomes) < len(cases) and not (outcomes and outcomes[-1].error):
            outcomes.append(self._next_outcome(loaded))
            loaded = not fresh
        return outcomes

    def _start(self) -> None:
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _SETTINGS,
        )
        self._watched = psutil.Process(process.pid)
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        Thread(target=_read, args=(process.stdout, self._replies), daemon=True).start()
        self._send((sys.path, min(sys.getrecursionlimit(), 3000), self._pickled))

    def _send(self, request: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # The child has gone, which the reader reports.
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def _next_outcome(self, loaded: bool) -> Outcome:
        began, cpu_before = monotonic(), None
        while True:
            try:
                kind, content = self._replies.get(timeout=0.04)
            except Empty:
                kind, content = "running", None
            if kind == "returned":
                answer, seconds = content
                self._slowest, self._total = max(self._slowest, seconds), self._total + seconds
                return Outcome(answer) if self._total < _TOTAL_SECONDS else self._end("time")
            if kind == "raised":
                return Outcome(None, *content)
            if kind == "ended":
                return self._end("exit")
            if kind == "loaded":
                began, cpu_before, loaded = monotonic(), None, True
                continue
            cpu, memory = usage(self._watched)
            cpu_before = cpu if cpu_before is None else cpu_before
            allowed = min(_FIRST_SECONDS + 20 * self._slowest, _MOST_SECONDS)
            allowed = allowed if loaded else _LOADING_SECONDS
            if memory > MOST_BYTES:
                return self._end("memory")
            # The clock on the wall is only for code that sleeps, since a busy machine slows it.
            if cpu - cpu_before > allowed or monotonic() - began > 5 * allowed:
                return self._end("time")

    def _end(self, cause: str) -> Outcome:
        self._stop()
        return Outcome(error=cause)

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            stop(self._watched)
            process.wait()
            with suppress(OSError):
                process.stdin.close()


def _read(pipe: IO[bytes], replies: SimpleQueue[tuple[str, Any]]) -> None:
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            replies.put(pickle.load(pipe))
    replies.put(("ended", None))


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):  # cloudpickle would drop the name of the code's cell.
            return marshal.loads, (marshal.dumps(thing),)
        # A cached function would be pickled as its name, which means nothing to the child.
        if hasattr(thing, "cache_parameters") and thing.__module__ in self.own_modules:
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _by_value(function: Callable[..., Any]) -> bytes:
    """The function with the helpers and globals that it uses, as they are now."""
    name = getattr(function, "__module__", None)
    module = None if str(name).startswith("backtracklib") else sys.modules.get(str(name))
    file = io.BytesIO()
    pickler = _Pickler(file)
    pickler.own_modules = ("__main__", name)
    if module:
        cloudpickle.register_pickle_by_value(module)
    try:
        pickler.dump(function)
    finally:
        if module:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()
