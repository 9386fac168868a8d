"""The classic bugs of backtracking. Syntax and state give suspects, and a trial run convicts."""

import ast
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..engine import SOLUTION
from ..words import shorten
from .recorder import Answer, Node
from .repairs import Repair
from .snapshots import frozen, text_of
from .syntax import LOOPS, Function, callee, changed_by, variables_in
from .trace_run import TraceRun
from .tree import is_call, is_success
from .uses import IGNORED, OTHER, RETURNED, TESTED

NOT_UNDONE, NOT_COPIED, RESULT_IGNORED, GIVES_UP = (
    "not undone",
    "not copied",
    "result ignored",
    "gives up",
)
_MOST_NODES_COMPARED, _MOST_SUSPECTS = 3_000, 8

Experiments = Callable[[list[list[Repair]], int], list[Any]]


class Finding(NamedTuple):
    kind: str
    variable: str
    line: int
    step: int  # Counted from 1, as the explorer does.
    text: str

    def __repr__(self) -> str:
        return f"Line {self.line}: {self.text} See step {self.step:,}."


class Suspect(NamedTuple):
    finding: Finding
    repairs: list[Repair]  # Any one of them may be the cure.


def findings_in(
    run: TraceRun, changed: list[tuple[Node, Answer, Any]], experiments: Experiments
) -> list[Finding]:
    found = [*_not_copied(run, changed), *_ignored(run)]
    suspects = [*_not_undone(run), *_giving_up(run)][:_MOST_SUSPECTS] if run.is_search else []
    if suspects:
        found = _convicted(run, suspects, experiments) + found
    if any(finding.kind == GIVES_UP for finding in found):  # Leaving early also skips the undo.
        found = [finding for finding in found if finding.kind != NOT_UNDONE]
    return found


def _step(run: TraceRun, node: int, leaving: bool = True) -> int:
    return int(run.story.step_at(node, leaving)) + 1


def _not_copied(run: TraceRun, changed: list[tuple[Node, Answer, Any]]) -> Iterator[Finding]:
    for node, answer, now in changed:
        record = answer.record
        if record.kind == "yields" and (run.value is None or now not in _parts(run.value)):
            continue  # Whoever took it made a copy.
        if record.kind == "keeps" and _is_replaced(run, node, record):
            continue
        if node in run.nodes and record.value:
            name = min(
                variables_in(record.value) & run.state(run.nodes.index(node)).keys(), default=""
            )
            text = (
                f"`{ast.unparse(record.value)}` is stored without a full copy. It was "
                f"{shorten(text_of(answer.value), 50)} then, and the search went on to change it "
                f"to {shorten(text_of(now), 50)}."
            )
            step = _step(run, run.nodes.index(node), False)
            yield Finding(
                NOT_COPIED, name or ast.unparse(record.value), record.statement.lineno, step, text
            )
            return


def _parts(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _is_replaced(run: TraceRun, node: Node, record: Any) -> bool:
    later = run.nodes[run.nodes.index(node) + 1 :] if node in run.nodes else []
    return any(answer.record is record for each in later for answer in each.answers)


def _ignored(run: TraceRun) -> Iterator[Finding]:
    for plan in run.plans:
        for site in (s for s in plan.sites.values() if s.use == IGNORED and plan.is_recursive):
            if plan.is_generator and callee(site.node) == plan.name:
                text = (
                    f"`{ast.unparse(site.node)}` only makes a generator, and nothing runs it. "
                    "Write `yield from`."
                )
                yield Finding(RESULT_IGNORED, plan.name, site.node.lineno, 1, text)
                return
    has_records = any(node.answers for node in run.nodes)
    for number, node in enumerate(run.nodes):
        site, caller = node.site, node.parent
        if not (
            site and site.use == IGNORED and is_call(node) and caller and caller.plan.is_recursive
        ):
            continue
        if (
            not node.value
            or _is_shared(node)
            or caller.value == node.value
            and run.use != "summed"
            and len(caller.children) == 1
        ):
            continue
        if has_records and not _is_asked_for(run):
            continue
        text = (
            f"`{ast.unparse(site.node)}` returned {shorten(text_of(node.value), 40)}, and nothing "
            "is done with that."
        )
        yield Finding(RESULT_IGNORED, callee(site.node), site.node.lineno, _step(run, number), text)
        return


def _is_shared(node: Node) -> bool:
    """Does the call only hand back the list or the total that all the calls share?"""
    function = node.plan.function
    returns = [
        s for s in function.statements if isinstance(s, ast.Return) and s.lineno == node.exit_line
    ]
    changed = {v for s in function.statements for v in changed_by(s)}
    last = function.node.body[-1]
    names = [
        ast.unparse(s.value) for s in (*returns, last) if isinstance(s, ast.Return) and s.value
    ]
    is_outer = (
        names
        and names[0] in changed
        and (names[0] not in function.own_names or names[0] in function.parameters)
    )
    return bool(is_outer and len(names) == 2 and names[0] == names[1])


def _is_asked_for(run: TraceRun) -> bool:
    """The answers are recorded on the side. Does anybody rely on the verdict as well?"""
    root = next(node for node in run.nodes if node.plan.is_recursive)
    if root.value:
        return False
    return root.site.use != IGNORED if root.site else root.value is not None


def _not_undone(run: TraceRun) -> Iterator[Suspect]:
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
            for name in before.keys() - answers:
                if before[name] != after[name] or not node.has_returned:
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
            text = (
                f"`{shorten(ast.unparse(statement), 50)}` changes `{name}`, and that is not undone."
            )
            if before != after:
                text += (
                    f" A call finds it as {shorten(text_of(before), 50)}, "
                    f"and leaves it as {shorten(text_of(after), 50)}."
                )
            finding = Finding(NOT_UNDONE, name, statement.lineno, _step(run, number), text)
            kinds = ("undo after the call", "undo at the end")
            yield Suspect(finding, [Repair(kind, plan.file, place, name) for kind in kinds])


def has_succeeded(run: TraceRun, node: Node) -> bool:
    if not node.has_returned:  # The news may go up as an exception.
        return run.complete
    return run.use == TESTED and is_success(node.value, TESTED)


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
    called = callee(getattr(statement, "value", None))
    helpers = [helper for helper in plan.helpers if helper.name == called]
    inside = [name for helper in helpers for s in helper.statements for name in changed_by(s)]
    return [*changed_by(statement), *inside, *(variables_in(statement) if inside else ())]


def _changes_before_a_call(plan: Any, name: str, value: Any) -> Iterator[ast.stmt]:
    function: Function = plan.function
    for statement in function.statements:
        if not function.calls_in(*function.after(statement)) or function.calls_in(statement):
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
        if name in changed and not is_rebound and not is_stepped and not is_undo:
            yield statement


def _giving_up(run: TraceRun) -> Iterator[Suspect]:
    for plan in (plan for plan in run.plans if plan.is_recursive and plan.function):
        function: Function = plan.function
        for statement in function.statements:
            if not isinstance(statement, ast.Return | ast.Break) or not _ends_the_choices(
                function, statement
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
                variable = ast.unparse(getattr(loop, "target", getattr(loop, "test", loop)))
                text = (
                    f"`{shorten(ast.unparse(statement), 50)}` leaves the loop before the other "
                    f"values of `{variable}` are tried, and an answer is lost."
                )
                step = _step(run, min(failed, key=lambda n: (run.end(n), -n)))
                place = statement.lineno, statement.col_offset
                yield Suspect(
                    Finding(GIVES_UP, variable, statement.lineno, step, text),
                    [Repair("go on", plan.file, place)],
                )


def _ends_the_choices(function: Function, statement: ast.Return | ast.Break) -> bool:
    """Does it leave the innermost loop over candidates, without having asked about success?"""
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
    if function.calls_in(parent.test):  # As in `if solve(): return True` and `else: return False`.
        is_negated = isinstance(parent.test, ast.UnaryOp)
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


def _convicted(run: TraceRun, suspects: list[Suspect], experiments: Experiments) -> list[Finding]:
    undos = [suspect for suspect in suspects if suspect.finding.kind == NOT_UNDONE]
    singly = [(suspect, change) for suspect in suspects for change in suspect.repairs]
    together = [[suspect.repairs[0] for suspect in undos]] if len(undos) > 1 else []
    trials = experiments(
        [[], *([change] for _, change in singly), *together], min(50 * run.visited + 5_000, 200_000)
    )
    if not trials:
        return []
    original, found = trials[0], dict[tuple[str, str], Finding]()
    for (suspect, _), trial in zip(singly, trials[1:]):
        if _is_better(trial, original, suspect.finding.kind, run):
            found.setdefault((suspect.finding.kind, suspect.finding.variable), suspect.finding)
    if together and _is_better(trials[-1], original, NOT_UNDONE, run):
        differs_from_each = all(trials[-1] != trial for trial in trials[1:-1])
        for suspect in undos if differs_from_each else []:
            found.setdefault((NOT_UNDONE, suspect.finding.variable), suspect.finding)
    return list(found.values())


def _is_better(trial: Any, original: Any, kind: str, run: TraceRun) -> bool:
    before, after = set(original.answers), set(trial.answers)
    if not original.has_ended or not trial.has_ended:
        return bool(trial.has_ended) or original.has_ended and not before and bool(after)
    if trial.scores != original.scores:
        return True
    if kind == GIVES_UP:
        return bool(after - before) and not (run.use in (TESTED, OTHER, RETURNED) and before)
    if run.solutions == [frozen(run.value)] and trial.solutions != original.solutions:
        return True  # The path itself is handed back, so a stale item in it matters.
    return before != after or len(trial.answers) < len(original.answers)
