"""The textbook search, `checknode`, recorded."""

from collections.abc import Callable
from math import inf

from .limits import MAX_NODES, Budget
from .problem import Game, Problem, Rule, State
from .run import CUT, SOLUTION
from .search_run import SearchRun
from .words import shorten

Judge = Callable[[State], int]  # Visits a node and returns its mark.


def search(
    problem: Problem,
    rule: Rule | None = None,
    first: bool = False,
    max_nodes: int = MAX_NODES,
    seconds: float | None = None,
) -> SearchRun:
    """Search a problem's tree depth first, and record every node.

    `rule` takes the place of `problem.promising`. With `first`, stop at the first solution.
    Raises `LimitReached` past `max_nodes` or `seconds` (by default, 10 for a million nodes).

    >>> from backtracklib import Queens
    >>> run = search(Queens(4))
    >>> run.visited, run.promising, run.solutions
    (61, 17, [(1, 3, 0, 2), (2, 0, 3, 1)])
    """
    _check_arguments(problem, rule)
    run = SearchRun(problem, rule, first)
    if run.optimises and first:
        raise ValueError("The first solution need not be the best one. Leave out first=True.")
    judge = (_optimising if run.optimises else _satisfying)(run, rule or problem.promising)
    # A solution is a leaf, unless its children may improve on it.
    stops = CUT if run.optimises else CUT | SOLUTION
    budget, next_check = Budget(run, max_nodes, seconds), 0
    depths, marks = run.depths, run.marks

    # An iterator over each level's untried children stands in for the call stack.
    untried = [iter([problem.root])]
    while untried:
        depth = len(untried) - 1
        for state in untried[-1]:
            if len(marks) >= next_check:
                next_check = budget.check()
            try:
                mark = judge(state)
            except Exception as error:
                error.add_note(f"This happened on the state {shorten(repr(state), 200)}.")
                raise
            depths.append(depth)
            marks.append(mark)
            if not mark & stops:
                untried.append(iter(problem.children(state)))
                break
            if first and mark == SOLUTION:
                untried.clear()
                break
        else:
            untried.pop()  # No child is left: back up.
    run.complete = True
    return run


def _satisfying(run: SearchRun, promising: Rule) -> Judge:
    problem = run.problem

    def judge(state: State) -> int:
        if not promising(state):
            return CUT
        if problem.is_solution(state):
            run.solutions.append(problem.answer(state))
            return SOLUTION
        return 0

    return judge


def _optimising(run: SearchRun, promising: Rule) -> Judge:
    problem = run.problem
    best = inf if problem.minimize else -inf

    def judge(state: State) -> int:
        nonlocal best
        mark = 0
        if problem.is_solution(state):
            value = problem.value(state)
            if value < best if problem.minimize else value > best:
                best, mark = value, SOLUTION
                run.record_best(state, value)
        return mark if promising(state, best) else mark | CUT

    return judge


def _check_arguments(problem: object, rule: object) -> None:
    if isinstance(problem, Game):
        raise ValueError(f"{problem!r} is a game. Search it with minimax or alphabeta.")
    if not isinstance(problem, Problem):
        raise ValueError(f"Expected a problem, such as Queens(4), not {shorten(repr(problem))}.")
    if not hasattr(type(problem), "root") and not hasattr(problem, "root"):
        raise ValueError(f"{problem!r} needs a root: the state before any choice is made.")
    if rule is not None and not callable(rule):
        raise ValueError(f"rule must be a function, not {shorten(repr(rule))}. Pass it uncalled.")
