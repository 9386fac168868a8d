"""Keep variables as they are now, though the code goes on to change them in place."""

import marshal
import pickle
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from ..words import shorten

_CONTAINERS = (list, tuple, dict, set)


class Collected(NamedTuple):
    """Stands for a long list of results, which would cost too much to copy at every call."""

    length: int
    last: Any

    def __str__(self) -> str:
        return f"{self.length:,} so far"


class Camera:
    """Copies one function's arguments, its closure, and the global data that it uses."""

    def __init__(self, frame: FrameType) -> None:
        code, local = frame.f_code, frame.f_locals
        stars = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
        self.arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + stars]
        self._local = [n for n in (*self.arguments, *code.co_freevars) if _is_data(local.get(n))]
        self._globals = shared = frame.f_globals
        self._shared = [n for n in code.co_names if isinstance(shared.get(n), (*_CONTAINERS, int))]
        self.names = self._local + self._shared
        values = self.aim(frame)
        self._collectors = [
            i for i, value in enumerate(values) if type(value) is list and not value
        ]
        self._plain = True

    def aim(self, frame: FrameType) -> list[Any]:
        """The variables themselves, not yet copied."""
        values = list(map(frame.f_locals.get, self._local))
        if self._shared:
            values += map(self._globals.get, self._shared)
        return values

    def shoot(self, values: list[Any]) -> bytes:
        for i in self._collectors:
            found = values[i]
            if type(found) is list and len(found) > 2 and _is_bulky(found):
                values[i] = (..., len(found), found[-1])
        if self._plain:
            try:
                return marshal.dumps(values, 2)  # Several times quicker than pickle.
            except ValueError:
                self._plain = False
        return pickle.dumps(list(map(_pickled, values)))

    def develop(self, photo: bytes) -> dict[str, Any]:
        if photo.startswith(pickle.PROTO):
            values = list(map(pickle.loads, pickle.loads(photo)))
        else:
            values = marshal.loads(photo)
        for i in self._collectors:
            if type(values[i]) is tuple and values[i] and values[i][0] is ...:
                values[i] = Collected(*values[i][1:])
        return dict(zip(self.names, values))


def _is_data(value: object) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


def _is_bulky(found: list[Any]) -> bool:
    last = found[-1]
    if not isinstance(last, _CONTAINERS) or not last:
        return len(found) > 200
    return len(found) > 12 or type(last) is list and type(last[0]) is list


def _pickled(value: object) -> bytes:
    """An object is kept as its attributes, and anything that cannot be copied as its text."""
    if type(value).__repr__ is object.__repr__ and hasattr(value, "__dict__"):
        value = {name: part for name, part in vars(value).items() if _is_data(part)}
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return pickle.dumps(shorten(repr(value), 200))


def frozen(value: Any) -> Any:
    """A returned value as it is now. A long one is kept only as its length."""
    if not isinstance(value, list | dict | set):
        return value
    return pickle.loads(_pickled(value)) if len(value) <= 12 else f"{len(value):,} items"
