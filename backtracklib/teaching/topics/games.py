"""The tracing questions of lessons 8 and 9."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ...game_run import GameRun
from ...games import alphabeta, minimax
from ...problems.gametree import GameTree, Tree, as_text
from ...problems.tictactoe import TicTacToe, open_lines, result, rows
from ...run import CUT, LEAF
from ...words import listed, show
from ..questions import Question, Topic

_HIGHEST = 20
_ENDINGS = {1: "X has won", -1: "O has won", 0: "The board is full and nobody has won"}


def _position(rng: Random) -> GameRun:
    game = TicTacToe(to_move=rng.choice("XO"))
    for cell in rng.sample(range(9), 6):
        game = game.play(cell) if result(game.board) is None else game
    return minimax(game)


def _why_worth(run: GameRun, node: int) -> str:
    if run.marks[node] == LEAF:
        return f"{_ENDINGS[run.values[node]]}."
    values = [run.values[child] for child in run.children(node)]
    player = run.state(node)[1]
    extreme = "largest" if player == "X" else "smallest"
    return f"{player} is to move, and takes the {extreme} of {listed(values)}."


def _values(run: GameRun) -> list[Question]:
    finishing = sorted(range(run.visited), key=lambda node: (run.end(node), -node))
    return [
        Question(
            f"What is the value of the board {rows(run.state(node)[0])}?",
            show(run.values[node]),
            _why_worth(run, node),
            ("1", "0", "-1"),
            node=node,
            shown=True,
        )
        for node in finishing
        if len(run.children(node)) != 1
    ] + [_estimate(run)]


def _estimate(run: GameRun) -> Question:
    """f(P) for an earlier position, since few lines are open with six marks down."""
    board = run.problem.board.replace("X", ".", 1).replace("O", ".", 1)
    xs, os = len(open_lines(board, "X")), len(open_lines(board, "O"))
    return Question(
        f"f(P) is the number of lines with no O, minus the number with no X. What is f(P) for the "
        f"board {rows(board)}?",
        minimax(TicTacToe(board), depth=0).value,
        f"The lines with no O number {xs}, and those with no X {os}.",
        node=-1,
    )


def _tictactoe_paper(run: GameRun) -> list[Question]:
    moves = run.children(0)
    cells = [run.problem.move(run.problem.root, rank) for rank in range(len(moves))]
    return [
        Question(
            f"List the values of the moves to the cells {listed(cells)}, in that order.",
            tuple(run.values[node] for node in moves),
            "They are the values on the level under the root.",
            whys=tuple(_why_worth(run, node) for node in moves),
        ),
        Question("Which cell does minimax choose?", run.move, _why_worth(run, 0)),
        _estimate(run),
    ]


TICTACTOE = Topic(
    "Tic-tac-toe",
    "Cells are 0 to 8 in reading order, and a board is written row by row with a dot for an empty "
    "cell. X is MAX and O is MIN. A finished game is worth 1 if X has won, −1 if O has, and 0 for "
    "a draw. Search to the end. Of equally good moves, choose the lowest cell.",
    _position,
    lambda run: 11 <= run.visited <= 14 and len({run.values[n] for n in run.children(0)}) > 1,
    lambda run: f"The board is {rows(run.problem.board)}, and {run.problem.to_move} is to move.",
    _values,
    _tictactoe_paper,
)


def _tree(rng: Random) -> GameRun:
    return _search(rng.sample(range(1, _HIGHEST), 12), rng.choice(("max", "min")))


def _search(leaves: list[int], root: str) -> GameRun:
    pairs = [leaves[i : i + 2] for i in range(0, 12, 2)]
    return alphabeta(GameTree([pairs[i : i + 2] for i in range(0, 6, 2)], root))


def _leaves(tree: Tree) -> list[int]:
    return [leaf for child in tree for leaf in _leaves(child)] if type(tree) is tuple else [tree]


def skipped_leaves(run: GameRun) -> dict[int, int]:
    """Each skipped leaf, with the node whose cut skipped it."""
    cuts = [node for node, mark in enumerate(run.marks) if mark == CUT]
    return {leaf: node for node in cuts for leaf in _leaves(tuple(run.skipped(node)))}


def _why_read(run: GameRun, node: int) -> str:
    alpha, beta = map(show, run.window(node))
    return f"Here α = {alpha} and β = {beta}. The window is open, so this leaf could matter."


def _why_skipped(run: GameRun, node: int) -> str:
    return f"At the {run.player(node)} node above it, {run.reason(node)}."


def _read_or_skipped(run: GameRun) -> list[Question]:
    """Here a question's node is counted in the whole tree, which the picture shows."""
    whole, skipped = minimax(run.problem), skipped_leaves(run)
    read = {run.values[node]: node for node, mark in enumerate(run.marks) if mark == LEAF}
    return [
        Question(
            f"Is the leaf {leaf} read or skipped?",
            "read" if leaf in read else "skipped",
            _why_read(run, read[leaf]) if leaf in read else _why_skipped(run, skipped[leaf]),
            ("read", "skipped"),
            node=node,
            shown=True,
        )
        for node, leaf in enumerate(whole.values)
        if whole.marks[node] == LEAF
    ] + [_root_value(run)]


def _root_value(run: GameRun) -> Question:
    known = [run.known(child, run.step(run.steps - 1)) for child in run.children(0)]
    why = f"{run.player(0)} chooses among {listed(known)}."
    return Question("What is the value of the root?", run.value, why, shown=True)


def _unknown_leaves(run: GameRun) -> Iterator[Question]:
    """Questions on the values of one leaf for which a later one is skipped."""
    leaves, values = _leaves(run.problem.root), range(_HIGHEST + 1)
    for target in reversed(range(1, 12, 2)):
        for unknown in range(target - 2, max(target - 5, -1), -1):
            # A half added to the target sets it apart from x, and cannot affect its being read.
            trial: list[Any] = [*leaves[:target], leaves[target] + 0.5, *leaves[target + 1 :]]
            cutting = [
                x
                for x in values
                if trial[target]
                not in _search(
                    [*trial[:unknown], x, *trial[unknown + 1 :]], run.problem.player
                ).leaves
            ]
            if 1 < len(cutting) < _HIGHEST - 1 and cutting[-1] - cutting[0] + 1 == len(cutting):
                nearest = cutting[0] - 1 if cutting[0] else cutting[-1] + 1
                yield Question(
                    f"Replace the leaf {leaves[unknown]} by a whole number x from 0 to {_HIGHEST}. "
                    f"For which x is the leaf {leaves[target]} skipped? Give the least and the "
                    "greatest.",
                    (cutting[0], cutting[-1]),
                    f"For those x, β ≤ α before the leaf {leaves[target]} is reached. With "
                    f"x = {nearest} the window is still open there.",
                )


def _alphabeta_paper(run: GameRun) -> list[Question]:
    skipped = skipped_leaves(run)
    first = next(leaf for leaf in _leaves(run.problem.root) if leaf in skipped)
    cuts = dict.fromkeys(skipped.values())
    return [
        _root_value(run),
        Question("Which is the first leaf skipped?", first, _why_skipped(run, skipped[first])),
        Question(
            "List every leaf that is skipped.",
            tuple(leaf for leaf in _leaves(run.problem.root) if leaf in skipped),
            f"There are {len(cuts)} cuts, and the dashed leaves lie under them.",
            ordered=False,
        ),
        next(_unknown_leaves(run)),
    ]


ALPHABETA = Topic(
    "Alpha-beta",
    "The players take turns, level by level. Children are tried from left to right. MAX raises α "
    "and MIN lowers β. Skip a node's remaining children as soon as β ≤ α, equality included.",
    _tree,
    lambda run: (
        8 <= len(run.leaves) <= 9
        and len({run.player(node) for node in skipped_leaves(run).values()}) == 2
        and next(_unknown_leaves(run), None) is not None
    ),
    lambda run: f"The tree is {as_text(run.problem.root)}, with {run.player(0)} at the root.",
    _read_or_skipped,
    _alphabeta_paper,
)
