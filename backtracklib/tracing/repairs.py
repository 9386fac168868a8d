"""Small repairs to try on a function: supply a missing undo, or go on to the next candidate."""

import ast
from collections import deque
from typing import Any, NamedTuple

from .program import Program
from .syntax import Function


class Repair(NamedTuple):
    kind: str  # "undo after the call", "undo at the end", "go on" or "fall through"
    file: str
    place: tuple[int, int]  # The statement's line and column.
    variable: str = ""


def repair(program: Program, change: Repair) -> None:
    """Edit the program's syntax. Only a process that is set apart does this."""
    for function in (f for f in program.recursive if f.file == change.file):
        for statement in function.statements:
            if (statement.lineno, statement.col_offset) == change.place:
                edit = _supply_undo if change.kind.startswith("undo") else _go_on
                return edit(function, statement, change)


def _go_on(function: Function, statement: ast.stmt, change: Repair) -> None:
    block, value = function.block_of(statement), getattr(statement, "value", None)
    # Assigned, since a result that is dropped would change what counts as a solution.
    kept: list[ast.stmt] = [ast.Assign([ast.Name("_result", ast.Store())], value)] if value else []
    kept = [ast.fix_missing_locations(ast.copy_location(each, statement)) for each in kept]
    place = block.index(statement)
    skips_the_rest = change.kind == "go on" and not function.calls_in(statement)
    block[place : place + 1] = [*kept, ast.Continue() if skips_the_rest else ast.Pass()]


def _supply_undo(function: Function, statement: ast.stmt, change: Repair) -> None:
    block = function.block_of(statement)
    start, end = block.index(statement), len(block)
    if change.kind == "undo after the call":
        end = next((i + 1 for i in range(start, end) if function.calls_in(block[i])), end)
    name, saved = change.variable, f"_saved_{change.variable.replace('.', '_')}_{statement.lineno}"
    maker = f"__import__('importlib').import_module('{__name__}').Saved"
    undo = f"{saved}.restore()"
    if (
        "." in name
        or name in function.own_names
        or any(name in getattr(s, "names", ()) for s in function.statements)
    ):
        undo = f"{name} = {undo}"
    # A block that is wrapped still counts as the block that it stood in, for the next repair.
    wrapped = ast.parse(f"{saved} = {maker}({name})\ntry: pass\nfinally: {undo}").body
    for node in (node for part in wrapped for node in ast.walk(part)):
        ast.copy_location(node, statement)
        node.col_offset = node.end_col_offset = 999  # type: ignore[attr-defined]
    wrapped[1].body = block[start:end]  # type: ignore[attr-defined]
    block[start:end] = wrapped


class Saved:
    """A value, and the contents of the containers in it, to put back in place."""

    def __init__(self, value: Any) -> None:
        self.value, self.contents = value, list[tuple[Any, Any]]()
        self._save(value, 3)

    def _save(self, value: Any, depth: int) -> None:
        if depth and (
            isinstance(value, list | set | dict | deque | bytearray)
            or hasattr(value, "ndim")
            and value.ndim
        ):
            self.contents.append((value, value.copy()))
            for part in value.values() if isinstance(value, dict) else value:
                self._save(part, depth - 1)

    def restore(self) -> Any:
        for container, contents in self.contents:
            if isinstance(container, set | dict | deque):
                container.clear()
                container.extend(contents) if isinstance(container, deque) else container.update(
                    contents
                )
            else:
                container[:] = contents
        return self.value
