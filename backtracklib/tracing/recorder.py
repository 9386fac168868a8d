"""Watch Python's calls and returns, and note those that may be part of a recursion."""

import sysconfig
from inspect import CO_GENERATOR
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from .snapshots import Camera, frozen

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]),
    "<frozen",
)
_MOST_BYTES = 300_000_000
_PATIENCE = 64  # A function that has made this many calls with no recursion is a mere helper.
RUNNING = object()


class Stop(BaseException):
    """Not an Exception, so that the traced code's own handlers let it pass."""


class Watched:
    """What is known about one function."""

    def __init__(self, frame: FrameType, is_test: bool) -> None:
        self.code = code = frame.f_code
        self.camera, self.is_test = Camera(frame), is_test
        self.is_generator = bool(code.co_flags & CO_GENERATOR)
        self.names_itself = _mentions(code, code.co_name)
        self.recursive = False
        self.calls = 0


def _mentions(code: CodeType, name: str) -> bool:
    inner = (part for part in code.co_consts if isinstance(part, CodeType))
    return name in code.co_names + code.co_freevars or any(_mentions(c, name) for c in inner)


class Call:
    __slots__ = ("function", "parent", "photo", "line", "value", "exit_line", "passed", "notes")

    def __init__(self, function: Watched, parent: "Call | None", photo: bytes, line: int) -> None:
        self.function, self.parent, self.photo = function, parent, photo
        self.line = line  # Where the parent made this call.
        self.value: Any = RUNNING
        self.exit_line = 0
        self.passed: Any = None  # The test, and its arguments, that passed just before this call.
        self.notes: Any = None  # For a failed test, its other variables.


class Recorder:
    def __init__(self, entry: CodeType | None, test: CodeType | str | None, max_nodes: int) -> None:
        self.calls: list[Call] = []
        self.tested = False
        self._entry, self._test, self._max_nodes = entry, test, max_nodes
        self._functions: dict[int, Watched | None] = {}  # By id, since code is slow to hash.
        self._codes: list[CodeType] = []  # Keeps those ids from being reused.
        self._stack: list[Call] = []
        self._suspended: dict[FrameType, Call] = {}
        self._bytes = 0
        self._testing: Any = None
        self._passed: Any = None
        self._raised_at: Any = None
        self.on_call = self._on_call

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        try:
            function = self._functions[id(frame.f_code)]
        except KeyError:
            function = self._meet(frame)
        if function is None or self._testing:
            return None
        if function.is_test:
            self._testing = function, function.camera.aim(frame)
            frame.f_trace_lines = False
            return self._on_verdict
        if not (function.recursive or function.names_itself):
            function.calls += 1
            if function.calls > _PATIENCE and frame.f_back.f_code is not function.code:  # type: ignore[union-attr]
                return None
        frame.f_trace_lines = False
        stack = self._stack
        if function.is_generator and frame in self._suspended:
            stack.append(self._suspended[frame])
            return self._on_return
        if not (function.recursive and stack and stack[-1].function.recursive):
            self._look_for_cycle(function)
        call = self._note(function, function.camera.aim(frame), frame)
        if function.recursive or function.names_itself:
            call.passed, self._passed = self._passed, None
        if function.is_generator:
            self._suspended[frame], call.notes = call, 0
        stack.append(call)
        return self._on_return

    def _meet(self, frame: FrameType) -> Watched | None:
        code, entry = frame.f_code, self._entry
        is_test = self._test is code or self._test == code.co_name
        own_file = entry is not None and code.co_filename == entry.co_filename
        users = own_file or not code.co_filename.startswith(_LIBRARIES)
        # Comprehensions and lambdas count as part of the function that holds them.
        wanted = is_test or code is entry or users and not code.co_name.startswith("<")
        self._functions[id(code)] = function = Watched(frame, is_test) if wanted else None
        self._codes.append(code)
        self.tested |= is_test
        return function

    def _look_for_cycle(self, function: Watched) -> None:
        """If this function is running already, it and all that lie between are recursive."""
        running = [call.function for call in self._stack]
        if function in running:
            for between in running[running.index(function) :]:
                between.recursive = True

    def _note(self, function: Watched, values: list[Any], frame: FrameType) -> Call:
        photo = function.camera.shoot(values)
        self._bytes += len(photo)
        if len(self.calls) >= self._max_nodes:
            raise Stop(f"its limit of {self._max_nodes:,} nodes")
        if self._bytes > _MOST_BYTES:
            raise Stop(f"its limit of {_MOST_BYTES // 10**6} MB of saved arguments")
        parent = self._stack[-1] if self._stack else None
        call = Call(function, parent, photo, frame.f_back.f_lineno)  # type: ignore[union-attr]
        self.calls.append(call)
        return call

    def _on_return(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "exception":
            self._raised_at = frame, frame.f_lasti
            return self._on_return
        call = self._stack.pop()
        call.exit_line = frame.f_lineno
        if call.function.recursive:
            self._passed = None
        if self._raised_at == (frame, frame.f_lasti):  # The error is on its way out.
            return None
        if call.function.is_generator:
            call.notes += value is not None
            call.value = None
        else:
            call.value = value if value is None or type(value) is int else frozen(value)
        return None

    def _on_verdict(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "exception":
            self._raised_at = frame, frame.f_lasti
            return self._on_verdict
        testing, self._testing = self._testing, None
        self._passed = testing if value else None
        if not value:
            call = self._note(testing[0], testing[1], frame)
            call.exit_line, call.notes = frame.f_lineno, frame.f_locals
            if self._raised_at != (frame, frame.f_lasti):
                call.value = value
        return None
