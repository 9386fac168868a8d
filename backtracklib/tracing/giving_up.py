"""Suspects for a loop that is left before all its candidates are tried."""

import ast
from collections.abc import Iterator
from typing import Any

from ..engine import SOLUTION
from ..words import shorten
from .repairs import Repair
from .suspects import GIVES_UP, Finding, Suspect, step_of
from .syntax import LOOPS, Function, variables_in
from .trace_run import TraceRun
from .tree import is_call


def giving_up(run: TraceRun) -> Iterator[Suspect]:
    for plan in (plan for plan in run.plans if plan.is_recursive and plan.function):
        function: Function = plan.function
        for statement in function.statements:
            if not isinstance(statement, ast.Return | ast.Break) or not _ends_the_choices(
                plan, statement
            ):
                continue
            calls = [
                n
                for n, node in enumerate(run.nodes)
                if node.plan is plan and is_call(node) and node.children
            ]
            left = [
                n
                for n in calls
                if isinstance(statement, ast.Break) or run.nodes[n].exit_line == statement.lineno
            ]
            failed = [n for n in left if SOLUTION not in run.marks[n : run.end(n)]] or left
            if failed:
                loop = function.loops_round(statement)[0]
                turning = plan.sites[function.calls_in(loop)[0]].loop
                variable = ast.unparse(turning[-1] if turning else getattr(loop, "test", loop))
                text = (
                    f"`{shorten(ast.unparse(statement), 50)}` leaves the loop before the other "
                    f"values of `{variable}` are tried, and an answer is lost."
                )
                step = step_of(run, min(failed, key=lambda n: (run.end(n), -n)))
                place = statement.lineno, statement.col_offset
                # After a call, what follows may be the undo, or the step of a while loop.
                is_after_a_call = function.calls_in(*function.before(statement))
                kinds = ["go on", "fall through"] if is_after_a_call else ["go on"]
                yield Suspect(
                    Finding(GIVES_UP, variable, statement.lineno, step, text),
                    [Repair(kind, plan.file, place) for kind in kinds],
                )


def _ends_the_choices(plan: Any, statement: ast.Return | ast.Break) -> bool:
    """Does it leave the innermost loop over candidates, without having asked about success?"""
    function: Function = plan.function
    loop = next((node for node in function.ancestors(statement) if isinstance(node, LOOPS)), None)
    if not loop or function.loops_round(statement)[:1] != [loop]:
        return False
    if any(function.loops_round(call)[:1] != [loop] for call in function.calls_in(*loop.body)):
        return False
    value = getattr(statement, "value", None)
    if isinstance(value, ast.Constant) and value.value:
        return False
    parent = function.parents[statement]
    if not isinstance(parent, ast.If) or function.calls_in(*function.block_of(statement)):
        return not isinstance(parent, ast.If) or not function.calls_in(parent.test)
    if function.calls_in(parent.test) or variables_in(parent.test) & plan.uses.results:
        # As in `if solve(): return True` and `else: return False`.
        text = ast.unparse(parent.test)
        is_negated = text.startswith("not ") or text.endswith((" is None", " == None", " False"))
        return (statement in parent.orelse) != is_negated and isinstance(value, ast.Constant)
    is_about_the_candidate = isinstance(loop, ast.For) and variables_in(loop.target) & variables_in(
        parent.test
    )
    is_failure = value is None or isinstance(value, ast.Constant)
    return (
        bool(is_about_the_candidate)
        and is_failure
        and not function.calls_in(*function.before(statement))
    )
