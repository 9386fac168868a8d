"""Suspects for a change that is not undone."""

import ast
from collections.abc import Iterator
from typing import Any

from ..engine import PASSED, SOLUTION
from ..words import shorten
from .recorder import Node
from .repairs import Repair
from .snapshots import text_of
from .suspects import NOT_UNDONE, Finding, Suspect, step_of
from .syntax import Function, callee, changed_by, is_a_count, variables_in
from .trace_run import TraceRun
from .tree import is_call, is_success
from .uses import TESTED

_MOST_NODES_COMPARED, _LONGEST_QUOTE = 3_000, 50


def not_undone(run: TraceRun) -> Iterator[Suspect]:
    answers = {record.variable for plan in run.plans for record in plan.records}
    answers |= {name for plan in run.plans for name in plan.memos}
    witnesses: dict[tuple[Any, str], tuple[int, Any, Any]] = {}
    for number, node in enumerate(run.nodes[:_MOST_NODES_COMPARED]):
        if (
            is_call(node)
            and node.plan.is_recursive
            and node.plan.function
            and node.exit != node.entry
        ):
            if has_succeeded(run, node):
                continue  # It leaves its solution on the board.
            before, after = run.state(number), run.state_on_return(number)
            is_stopped = _holds_the_last_answer(run, number)
            for name in sorted(before.keys() - answers):
                if is_stopped and _has_an_undo(node.plan, name):
                    continue
                if not _is_the_same(before[name], after[name]) or not node.has_returned:
                    known = witnesses.get((node.plan, name))
                    if not known or number < run.end(known[0]):  # The first to return.
                        witnesses[node.plan, name] = number, before[name], after[name]
    for number in _failures_before_a_success(run):
        plan, state = run.nodes[run.parent(number)].plan, run.state(run.parent(number))
        for name in sorted(state.keys() - answers):
            if (plan, name) not in witnesses and not _has_an_undo(plan, name):
                witnesses[plan, name] = number, state[name], state[name]
    for (plan, name), (number, before, after) in witnesses.items():
        for statement in _changes_before_a_call(plan, name, before):
            place = statement.lineno, statement.col_offset
            code = shorten(ast.unparse(getattr(statement, "test", statement)), 50)
            text = f"`{code}` changes `{name}`, and that is not undone."
            if before != after:
                text += f" {_difference(name, before, after)}"
            finding = Finding(NOT_UNDONE, name, statement.lineno, step_of(run, number), text)
            kinds = ("undo after the call", "undo at the end")
            yield Suspect(finding, [Repair(kind, plan.file, place, name) for kind in kinds])


def _is_the_same(before: Any, after: Any) -> bool:
    """Merely asking a defaultdict about a key adds it, with nothing in it."""
    if isinstance(before, dict) and isinstance(after, dict):
        after = {
            key: value
            for key, value in after.items()
            if key in before or not (value is False or value in ([], set()))
        }
    return bool(before == after)


def _difference(name: str, before: Any, after: Any) -> str:
    """Of a board that is too long to quote, the first part that differs."""
    part = name
    while max(len(text_of(before)), len(text_of(after))) > _LONGEST_QUOTE:
        if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
            keys: Any = range(len(before))
        elif isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
            keys = before
        else:
            break
        key = next(key for key in keys if before[key] != after[key])
        part, before, after = f"{part}[{text_of(key)}]", before[key], after[key]
    if isinstance(before, set) and isinstance(after, set) and before < after and len(after) > 5:
        return f"A call leaves {shorten(text_of(after - before), _LONGEST_QUOTE)} in `{part}`."
    found, left = (shorten(text_of(value), _LONGEST_QUOTE) for value in (before, after))
    return (
        f"A call finds {'it' if part == name else f'`{part}`'} as {found}, and leaves it as {left}."
    )


def has_succeeded(run: TraceRun, node: Node) -> bool:
    if not node.has_returned:  # The news may go up as an exception.
        return run.complete
    return run.use == TESTED and is_success(node.value, TESTED)


def _holds_the_last_answer(run: TraceRun, number: int) -> bool:
    """A flag, or the reader of a generator, may stop the search there and so skip an undo."""
    last = run.marks.rfind(SOLUTION)
    return number <= last < run.end(number) and run.marks.find(PASSED, last) < 0


def _failures_before_a_success(run: TraceRun) -> Iterator[int]:
    """One for each function. What its caller failed to undo is hidden in the solution."""
    seen = set()
    for number, node in enumerate(run.nodes[1:_MOST_NODES_COMPARED], 1):
        caller = run.nodes[run.parent(number)]
        if caller.plan in seen or not (caller.plan.is_recursive and caller.plan.function):
            continue
        if is_call(node) and has_succeeded(run, caller) and not has_succeeded(run, node):
            seen.add(caller.plan)
            yield number


def _has_an_undo(plan: Any, name: str) -> bool:
    function: Function = plan.function
    following = [s for call in function.calls for s in function.after(function.statement_of(call))]
    following += [s for s in function.statements if function.calls_in(*function.before(s))]
    return any(name in _changed_with_helpers(plan, statement) for statement in following)


def _changed_with_helpers(plan: Any, statement: ast.stmt) -> list[str]:
    """A helper that changes anything may change what it is given."""
    called = set(map(callee, ast.walk(_head(statement))))
    helpers = [helper for helper in plan.helpers if helper.name in called]
    inside = [name for helper in helpers for s in helper.statements for name in changed_by(s)]
    return [*changed_by(statement), *inside, *(variables_in(_head(statement)) if inside else ())]


def _head(statement: ast.AST) -> ast.AST:
    """Of `if place(x):`, only the test."""
    return (
        statement.test
        if isinstance(statement, ast.If)
        else getattr(statement, "value", None) or ast.Pass()
    )


def _changes_before_a_call(plan: Any, name: str, value: Any) -> Iterator[ast.stmt]:
    function: Function = plan.function
    for statement in function.statements:
        later = function.after(statement, getattr(statement, "body", None))
        if not function.calls_in(*later) or function.calls_in(_head(statement)):
            continue
        changed = _changed_with_helpers(plan, statement)
        is_rebound = isinstance(statement, ast.Assign) and name in variables_in(
            *(t for t in statement.targets if isinstance(t, ast.Name))
        )
        is_own_number = name in function.parameters and not hasattr(value, "__len__")
        is_stepped = is_own_number and not (
            function.loops_round(statement) and name in variables_in(*function.calls)
        )
        is_undo = any(
            name in changed_by(s) for s in function.before(statement)
        ) and function.calls_in(*function.before(statement))
        if name in changed and not (
            is_rebound or is_stepped or is_undo or _counts_the_work(function, statement)
        ):
            yield statement


def _counts_the_work(function: Function, statement: ast.stmt) -> bool:
    """As in `calls += 1` and `if calls > budget`. A budget is meant to stay spent."""
    if not is_a_count(statement) or function.loops_round(statement):
        return False
    reads = [
        function.parents[node]
        for node in function.nodes
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
        and isinstance(node.ctx, ast.Load)
        and ast.unparse(node) == ast.unparse(statement.target)  # type: ignore[attr-defined]
    ]
    return all(
        isinstance(read, ast.Compare) and not isinstance(read.ops[0], ast.Eq | ast.NotEq)
        for read in reads
    )
