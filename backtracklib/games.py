"""Minimax and alpha-beta, recorded."""

from math import inf
from operator import le, lt
from typing import Any

from .exact import whole_number
from .game_run import GameRun
from .limits import MAX_NODES, Budget
from .problem import Game
from .run import CUT, LEAF
from .words import shorten

_NO_MORE = object()


def minimax(
    game: Game, depth: int | None = None, max_nodes: int = MAX_NODES, seconds: float | None = None
) -> GameRun:
    """Find a game's value by looking at every move, to the end or for `depth` moves.

    Raises `LimitReached` past `max_nodes` or `seconds`, as `search` does.

    >>> from backtracklib import GameTree
    >>> run = minimax(GameTree([[3, 12], [2, 4]]))
    >>> run.value, run.move, run.leaves
    (3, 0, [3, 12, 2, 4])
    """
    return _play(game, depth, None, max_nodes, seconds)


def alphabeta(
    game: Game,
    depth: int | None = None,
    cut_on_equal: bool = True,
    max_nodes: int = MAX_NODES,
    seconds: float | None = None,
) -> GameRun:
    """Find the same value and move as `minimax`, skipping moves that cannot change them.

    A node's remaining children are skipped once β ≤ α; with `cut_on_equal=False`, once β < α.

    >>> from backtracklib import GameTree
    >>> alphabeta(GameTree([[3, 12], [2, 4]])).leaves
    [3, 12, 2]
    """
    return _play(game, depth, le if cut_on_equal else lt, max_nodes, seconds)


def _play(
    game: Game, limit: int | None, closes: Any, max_nodes: int, seconds: float | None
) -> GameRun:
    """`closes(beta, alpha)` says when to cut. It is None for minimax, which never does."""
    if not isinstance(game, Game):
        raise ValueError(f"Expected a game, such as TicTacToe(), not {shorten(repr(game))}.")
    limit = None if limit is None else whole_number(limit, "depth")
    run = GameRun(game, limit, closes)
    budget, next_check = Budget(run, max_nodes, seconds), 0
    depths, marks, values = run.depths, run.marks, run.values
    score = game.score

    # These six describe the node whose children are being tried; `above` holds its ancestors'.
    # The search starts one level above the root, at a node that has the root as its only child.
    node, untried, maximizing = -1, iter([game.root]), not game.max_begins
    alpha, beta, best = -inf, inf, -inf if maximizing else inf
    above: list[tuple[Any, ...]] = []
    while True:
        state = next(untried, _NO_MORE)
        if state is _NO_MORE:
            if not above:
                run.complete = True
                return run
            value = values[node] = best
            node, untried, maximizing, alpha, beta, best = above.pop()
        else:
            if len(marks) >= next_check:
                next_check = budget.check()
            depth, value = len(above), score(state)
            if limit is not None and (value is not None or depth == limit):
                value = game.estimate(state)
            depths.append(depth)
            values.append(value)
            if value is None:
                above.append((node, untried, maximizing, alpha, beta, best))
                node, untried, maximizing = len(marks), iter(game.children(state)), not maximizing
                best = -inf if maximizing else inf
                marks.append(0)
                continue
            marks.append(LEAF)

        # A child has handed back `value`.
        if value > best if maximizing else value < best:
            best = value
            if closes:
                if maximizing and value > alpha:
                    alpha = value
                elif not maximizing and value < beta:
                    beta = value
                if closes(beta, alpha) and next(untried, _NO_MORE) is not _NO_MORE:
                    marks[node] = CUT
                    untried = iter(())
