"""The classic bugs of backtracking. Syntax and state give suspects, and a trial run convicts."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from ..words import shorten
from .giving_up import giving_up
from .recorder import Answer, Node
from .repairs import Repair
from .snapshots import frozen, text_of
from .suspects import GIVES_UP, NOT_COPIED, NOT_UNDONE, RESULT_IGNORED, Finding, Suspect, step_of
from .syntax import callee, changed_by, variables_in
from .trace_run import TraceRun
from .tree import is_call
from .undoing import not_undone
from .uses import IGNORED, OTHER, RETURNED, TESTED

_MOST_SUSPECTS = 8

Experiments = Callable[[list[list[Repair]], int], list[Any]]


def findings_in(
    run: TraceRun, changed: list[tuple[Node, Answer, Any]], experiments: Experiments
) -> list[Finding]:
    found = [*_not_copied(run, changed), *_ignored(run)]
    suspects = [*not_undone(run), *giving_up(run)][:_MOST_SUSPECTS] if run.is_search else []
    if suspects:
        found = _convicted(run, suspects, experiments) + found
    # Leaving early skips the undo, and an ignored success goes on over the marks that it left.
    if any(finding.kind in (GIVES_UP, RESULT_IGNORED) for finding in found):
        found = [finding for finding in found if finding.kind != NOT_UNDONE]
    return list({(finding.kind, finding.line): finding for finding in found}.values())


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
            step = step_of(run, run.nodes.index(node), False)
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
        yield Finding(
            RESULT_IGNORED, callee(site.node), site.node.lineno, step_of(run, number), text
        )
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
