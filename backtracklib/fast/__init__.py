"""`solve` and `count`: tuned searches that record nothing. Each problem's is in its own file."""

from functools import cached_property
from typing import Any

from ..backtrack import _check_arguments
from ..problem import Game, Problem
from . import coloring, hamiltonian, knapsack, partition, queens, tictactoe, turnpike  # noqa: F401
from .plain import counter, solver
from .watch import Watch


def solve(problem: Problem | Game, seconds: float | None = 60) -> Any:
    """A solution; the best one, if the problem optimises; or a game's first move of best value.

    Returns None if there is no solution, or no move. Raises `LimitReached` after `seconds`.

    >>> from backtracklib import Knapsack, Queens, TicTacToe
    >>> solve(Knapsack([40, 30, 50, 10], [2, 5, 10, 5], 16))
    (0, 2)
    >>> solve(TicTacToe("XX./OO./...")), solve(Queens(3))
    (2, None)
    """
    if not isinstance(problem, Game):
        _check_arguments(problem, None)
    with Watch(seconds) as watch:
        return solver.dispatch(_kind(problem))(problem, watch)


def count(problem: Problem, seconds: float | None = 60) -> int:
    """How many solutions `search` would list.

    Raises `LimitReached` after `seconds`, or at once if the tree is far too large for that time.
    Raises ValueError for a game, or for a problem that optimises.

    >>> from backtracklib import Queens
    >>> count(Queens(8))
    92
    """
    if isinstance(problem, Game):
        raise ValueError(f"{problem!r} is a game, so it has no solutions to count. Use solve.")
    _check_arguments(problem, None)
    if hasattr(problem, "value"):
        raise ValueError(f"{problem!r} asks for the best solution, not for all. Use solve.")
    with Watch(seconds) as watch:
        return counter.dispatch(_kind(problem))(problem, watch)


def _kind(problem: Problem | Game) -> type:
    """The class whose solver to use. A tuned one would ignore whatever the user has overridden."""
    kind = type(problem)
    patched = any(
        hasattr(kind, name) and not isinstance(getattr(kind, name), cached_property)
        for name in vars(problem).keys() - {"max_begins"}
    )
    if kind in solver.registry and not patched:
        return kind
    return Game if isinstance(problem, Game) else Problem
