"""Where tuned solvers register, and the plain searches that serve every other problem."""

from collections.abc import Iterator
from functools import singledispatch
from math import inf
from typing import Any

from ..problem import Game, Problem, State
from .walk import Expand, all_solutions, solutions
from .watch import Watch

_NO_MORE = object()


@singledispatch
def solver(problem: Any, watch: Watch) -> Any:
    if hasattr(problem, "value"):
        return _best(problem, watch)
    if problem.promising(problem.root):
        for state in solutions(problem.root, _expander(problem, watch), watch):
            return problem.answer(state)
    return None


@singledispatch
def counter(problem: Any, watch: Watch) -> int:
    if not problem.promising(problem.root):
        return 0
    return sum(1 for _ in all_solutions(problem.root, _expander(problem, watch), watch))


def _expander(problem: Problem, watch: Watch) -> Expand:
    def promising_children(state: State) -> Iterator[State]:
        for child in problem.children(state):
            watch.tick(0)  # A long row of cut children must not outlast the limit.
            if problem.promising(child):
                yield child

    return lambda state: None if problem.is_solution(state) else promising_children(state)


def _best(problem: Any, watch: Watch) -> Any:
    best, answer = inf if problem.minimize else -inf, None

    def expand(state: State) -> Iterator[State]:
        nonlocal best, answer
        if problem.is_solution(state):
            value = problem.value(state)
            if value < best if problem.minimize else value > best:
                best, answer = value, problem.answer(state)
        return iter(problem.children(state) if problem.promising(state, best) else ())

    # No node is reported, since a solution's children may improve on it: this walks them all.
    next(solutions(problem.root, expand, watch), None)
    return answer


@solver.register
def best_move(game: Game, watch: Watch) -> Any:
    """Alpha-beta. The root's α (or β) moves only for a strictly better move: the last such wins."""
    if game.score(game.root) is not None:
        return None
    # These describe the node whose children are being tried; `above` holds its ancestors'.
    untried, maximizing, alpha, beta = iter(game.children(game.root)), game.max_begins, -inf, inf
    above: list[tuple[Iterator[State], bool, Any, Any]] = []
    rank, best_rank = -1, 0
    while True:
        state = next(untried, _NO_MORE) if alpha < beta else _NO_MORE
        if state is _NO_MORE:
            if not above:
                return game.move(game.root, best_rank) if rank >= 0 else None
            value = alpha if maximizing else beta
            untried, maximizing, alpha, beta = above.pop()
        else:
            watch.tick()
            rank += not above
            value = game.score(state)
            if value is None:
                above.append((untried, maximizing, alpha, beta))
                untried, maximizing = iter(game.children(state)), not maximizing
                continue
        if value > alpha if maximizing else value < beta:
            alpha, beta = (value, beta) if maximizing else (alpha, value)
            if not above:
                best_rank = rank
