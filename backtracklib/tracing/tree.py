"""From the recorder's notes to a tree: which nodes there are, and which are cuts and solutions."""

import ast
from itertools import pairwise
from typing import Any

from ..engine import CUT, PASSED, SOLUTION
from .items import added
from .recorder import Node
from .uses import GATHERED, IGNORED, OTHER, RETURNED, SUMMED, TESTED


def is_call(node: Node) -> bool:
    return node.arguments is None and not (node.guard and node.guard.site) and not node.plan.is_test


def is_test(node: Node) -> bool:
    return bool(node.plan.is_test)


def is_remembered(node: Node) -> bool:
    return node.arguments is not None or bool(node.guard and node.guard.is_memo)


def walk(root: Node) -> tuple[list[Node], list[int]]:
    """The nodes in the order visited, and their depths."""
    nodes, depths, untried = [], [], [iter([root])]
    while untried:
        for node in untried[-1]:
            nodes.append(node)
            depths.append(len(untried) - 1)
            if node.children:
                untried.append(iter(node.children))
                break
        else:
            untried.pop()
    return nodes, depths


def root_of(top: Node) -> Node:
    """A function that only starts the recursion, or only helps it, is no node."""
    if not top.children:
        raise ValueError("No Python function ran. Check the arguments, and empty any cache.")
    root = top.children[0]
    root.children += top.children[1:]
    outer = [root]
    for node in outer:  # Under an instrumented search there is nothing else.
        if not (node.plan.function and node.plan.is_recursive):
            outer += node.children
    for node in reversed(outer):
        if node.plan.function and node.plan.is_recursive:
            continue
        kept = []
        for child in node.children:
            is_node = (
                child.plan.is_recursive
                or not is_call(child)
                or child.loop
                and len(child.children) != 1
            )
            if not is_node and len(child.children) == 1 and not child.children[0].loop:
                child.children[0].site, child.children[0].loop = child.site, child.loop
            kept += [child] if is_node else child.children
        node.children = kept
        for child in kept:
            child.parent = node
    while not root.plan.is_recursive and len(root.children) == 1 and is_call(root.children[0]):
        root = root.children[0]
    return root


def how_results_are_used(plans: list[Any]) -> str:
    uses = {site.use for plan in plans if plan.is_recursive for site in plan.sites.values()}
    return next(
        (use for use in (OTHER, TESTED, SUMMED, GATHERED, RETURNED) if use in uses), IGNORED
    )


def is_a_search(plans: list[Any], nodes: list[Node]) -> bool:
    """Merge sort and Fibonacci are not: they solve every part, and choose nothing."""
    recursive = [plan for plan in plans if plan.is_recursive and plan.function]
    sites = [site for plan in recursive for site in plan.sites.values()]
    use, has_records = how_results_are_used(plans), any(plan.records for plan in recursive)
    if any(map(is_remembered, nodes)) or any(plan.memos for plan in recursive):
        return has_records or use == TESTED
    if any(site.loop for site in sites):
        return use == TESTED or not all(map(_visits_every_part, recursive))
    if not any(_tries_several(plan) for plan in recursive):
        return False
    if any(plan.picks_the_best and plan.marks_on_entry for plan in recursive):
        return True
    if use in (SUMMED, GATHERED) and not has_records:
        has_failures = any(_may_fail(plan) for plan in recursive)
        return has_failures and any(len(_varying_arguments(plan)) > 1 for plan in recursive)
    return has_records or use == TESTED or _returns_a_verdict(nodes) and use == IGNORED


def _visits_every_part(plan: Any) -> bool:
    """As in `for item in nested: flatten(item, found)`: no choice is kept, and none is weighed."""
    function, recording = plan.function, [record.statement for record in plan.records]
    if any(added(s) for s in function.statements if s not in recording):  # It keeps a path.
        return False
    for call, site in plan.sites.items():
        loop = next(iter(function.loops_round(call)), None)
        varying = [a for a in map(ast.unparse, call.args) if a not in function.parameters]
        if not isinstance(loop, ast.For) or site.state or varying != [ast.unparse(loop.target)]:
            return False
        whole = loop.iter.value if isinstance(loop.iter, ast.Attribute) else loop.iter
        if ast.unparse(whole) not in set(function.parameters) - set(map(ast.unparse, call.args)):
            return False
    return not plan.picks_the_best and not plan.marks_on_entry


def _tries_several(plan: Any) -> bool:
    function = plan.function
    return any(
        len(function.calls_in(statement, *function.after(statement))) > 1
        and not (isinstance(statement, ast.Return) and len(function.calls_in(statement)) == 1)
        for statement in map(function.statement_of, function.calls)
    )


def _may_fail(plan: Any) -> bool:
    returned = [s.value for s in plan.function.statements if isinstance(s, ast.Return) and s.value]
    texts = {
        ast.unparse(node)
        for value in returned
        if not plan.function.calls_in(value)
        for node in ast.walk(value)
    }
    return (
        bool(texts & {"0", "[]", "Eq()", ""})
        and len(texts) > 1
        or any(guard.site for guard in plan.guards)
    )


def _varying_arguments(plan: Any) -> set[int]:
    return {
        place
        for site in plan.sites.values()
        for place, argument in enumerate(site.node.args)
        if not isinstance(argument, ast.Name)
    }


def _returns_a_verdict(nodes: list[Node]) -> bool:
    return any(node.value is True for node in nodes)


def is_success(value: Any, use: str) -> bool:
    """Does a call at the bottom hand back an answer, given what its callers do with that?"""
    if use in (SUMMED, GATHERED):
        return value == 1 or isinstance(value, list | tuple | set) and bool(value)
    if use == TESTED:
        return (
            value is not None
            and value is not False
            and value != -1
            and (bool(value) or value == [] or value == "" or value == ())
        )
    if use == RETURNED and isinstance(value, list | tuple | dict | set | str):
        return bool(value)
    return use != OTHER and (value is True or type(value) is int and value == 1)


def marks_for(nodes: list[Node], use: str) -> list[int]:
    has_records = any(node.answers for node in nodes)
    marks = {}
    for node in reversed(nodes):
        mark = PASSED
        if node.answers:
            mark = SOLUTION
        elif node.guard and node.guard.site:
            mark = CUT
        elif is_call(node) and not has_records and _succeeds_by_itself(node, use, nodes):
            last = node.children[-1] if node.children else None
            if last and last.guard and last.guard.returns and not is_call(last):
                marks[last] = SOLUTION
            else:
                mark = SOLUTION
        elif is_test(node) or _is_turned_down(node, use):
            mark = CUT
        marks[node] = mark
    return [marks[node] for node in nodes]


def _succeeds_by_itself(node: Node, use: str, nodes: list[Node]) -> bool:
    if not node.plan.is_recursive or is_remembered(node) or not is_success(node.value, use):
        return False
    if use == TESTED and not node.value and not node.guard:
        return False
    calls = [child for child in node.children if is_call(child) or is_remembered(child)]
    return (
        not calls if use in (SUMMED, GATHERED) else not any(is_success(c.value, use) for c in calls)
    )


def _is_turned_down(node: Node, use: str) -> bool:
    """A call that a guard at its top sent back empty-handed."""
    if node.children or not node.guard or is_remembered(node) or not node.has_returned:
        return False
    is_nothing = node.value in (None, False, float("inf"), float("-inf"))
    is_a_score = type(node.value) is int and not node.plan.marks_on_entry
    if use == OTHER and (is_a_score or not is_nothing):
        return False  # It is a leaf with a value, such as a game's score.
    # A full candidate that merely fails to beat the best is a leaf, and no cut.
    return not node.guard.records


def put_filtered_candidates_in_order(nodes: list[Node]) -> None:
    """A comprehension turns candidates down before the loop tries the rest."""
    for node in (node for node in nodes if node.children):
        is_filtered = any(child.guard and child.guard.filters_ahead for child in node.children)
        if is_filtered and all(
            child.loop and type(child.loop[-1]) is int for child in node.children
        ):
            node.children.sort(key=lambda child: child.loop[-1])


def apply_test(nodes: list[Node]) -> None:
    """Keep only the calls of `test=` that turned a candidate down, as cuts."""
    pairs = [pair for node in nodes for pair in pairwise(node.children) if is_test(pair[0])]
    passing = next((bool(test.value) for test, following in pairs if is_call(following)), True)
    is_explained = any(node.guard for node in nodes if not node.answers and not node.value)
    at_the_top = all(sum(map(is_test, node.children)) <= 1 for node in nodes)
    for node in nodes:
        failed = [c for c in node.children if is_test(c) and bool(c.value) != passing]
        is_explained_here = is_explained and (
            any(not is_call(c) and not is_test(c) for c in node.children) or node.guard
        )
        node.children = [
            c for c in node.children if not is_test(c) or c in failed and not is_explained_here
        ]
        if (
            at_the_top
            and failed
            and node.children == failed
            and node.parent
            and node is not nodes[0]
        ):
            siblings = node.parent.children
            siblings[siblings.index(node)], failed[0].parent = failed[0], node.parent
