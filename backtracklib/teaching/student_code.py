"""Read a student's function: find its blanks, and say in words why a call of it failed."""

import ast
import dis
import inspect
import linecache
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from ..words import shorten
from .sandbox import MOST_BYTES, Case, Outcome

UNWRITTEN = "Write the function, then run this cell again."
_ENDINGS = {
    "time": "It did not finish in time.",
    "memory": f"It used more than {MOST_BYTES // 10**6} MB of memory.",
    "exit": "It ended the whole Python process.",
    "SystemExit": "It called exit().",
    "EOFError": "It waited for input().",
}
_HINTS = {
    "time": "Does every loop end? If they all do, cut branches sooner.",
    "memory": "Does a list grow inside a loop that never ends?",
    "exit": "Hand the answer back with return.",
    "SystemExit": "Hand the answer back with return.",
    "EOFError": "Everything that you need comes in the arguments.",
    "RecursionError": "Does every call get closer to a case that returns?",
    "IndexError": "Check the ends of your ranges. Places run from 0 to the length minus 1.",
    "NameError": "Check the spelling, and run the cell that defines it.",
    "UnboundLocalError": "To assign to an outer function's variable, declare it nonlocal.",
    "ZeroDivisionError": "What should happen when the number you divide by is 0?",
}


def own_functions(function: Any) -> list[Any]:
    """The function, and the helpers of the student's own that it names."""
    found = [f for f in [inspect.unwrap(getattr(function, "func", function))] if _has_code(f)]
    for known in found:
        for name in _names(known.__code__):
            helper = known.__globals__.get(name)
            helper = inspect.unwrap(helper) if callable(helper) else None
            if _has_code(helper) and helper.__globals__ is known.__globals__:  # type: ignore[union-attr]
                found += [helper] * (helper not in found)
    return found


def _has_code(function: object) -> bool:
    return inspect.isfunction(function) or inspect.ismethod(function)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def blank_in(function: Any) -> str | None:
    """What is still to be written, as a sentence; None if nothing is."""
    for number, own in enumerate(own_functions(function)):
        if number == 0 and _does_nothing(own.__code__):
            return UNWRITTEN
        with suppress(OSError, SyntaxError):  # There is no source to read.
            lines = textwrap.dedent(inspect.getsource(own)).splitlines()
            for node in _value_blanks(ast.parse("\n".join(lines))):
                line = lines[node.lineno - 1].split("#")[0].strip()
                return f"Fill in each blank (...), starting with “{shorten(line, 70)}”."
    return None


def _does_nothing(code: CodeType) -> bool:
    steps = [i for i in dis.get_instructions(code) if i.opname not in ("RESUME", "NOP")]
    return len(steps) <= 2 and all(step.argval in (None, ...) for step in steps)


def _value_blanks(tree: ast.AST) -> Iterator[ast.Constant]:
    """Each `...` that stands for a value: not one alone on a line, nor in `tuple[int, ...]`."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Constant) and node.value is ...:
            yield from [node] * (not isinstance(tree, ast.Expr))
        elif not (isinstance(tree, ast.Subscript) and isinstance(node, ast.Tuple)):
            yield from _value_blanks(node)


def call_text(function: Callable[..., Any], case: Case) -> str:
    """The call, in a form that can be pasted into a cell."""
    name = getattr(function, "__name__", "f")
    return f"{name if name.isidentifier() else 'f'}({', '.join(map(repr, case))})"


def explain(function: Callable[..., Any], case: Case, outcome: Outcome) -> dict[str, str]:
    """A report's details for a call that did not return."""
    files = {own.__code__.co_filename for own in own_functions(function)}
    place = next((p for p in reversed(list(outcome.places)) if p[0] in files), None)
    raised = f"It raised {outcome.error}: {outcome.message}".removesuffix(": ")
    details = {"What is wrong": _ENDINGS.get(outcome.error, raised)}
    if place:
        details["What is wrong"] += f" (at line {place[1]})"
        details["Your line"] = linecache.getline(*place).strip()
    hint = _HINTS.get(outcome.error, "")
    if outcome.error == "TypeError" and not place:
        hint = f"It must take exactly the arguments that the exercise lists: {len(case)} here."
    return details | {"Hint": hint}
