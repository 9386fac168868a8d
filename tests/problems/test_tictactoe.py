import csv
from collections import Counter
from functools import cache
from itertools import product

import pytest

import backtracklib as bt


@cache
def value(board, player):
    rows = [board[0:3], board[3:6], board[6:9], board[::4], board[2:7:2]]
    lines = rows + [board[column::3] for column in range(3)]
    if "XXX" in lines or "OOO" in lines or "." not in board:
        return ("XXX" in lines) - ("OOO" in lines)
    return (max if player == "X" else min)(move_values(board, player).values())


def move_values(board, player):
    other = "XO".replace(player, "")
    free = [cell for cell in range(9) if board[cell] == "."]
    return {cell: value(board[:cell] + player + board[cell + 1 :], other) for cell in free}


def test_the_empty_board():
    run = bt.minimax(bt.TicTacToe())
    assert (run.value, run.visited, len(run.leaves)) == (0, 549_946, 255_168)
    assert bt.alphabeta(bt.TicTacToe()).visited == 18_297


def test_depth_limits():
    assert bt.minimax(bt.TicTacToe(".O./.X./..."), depth=0).value == 2
    run = bt.minimax(bt.TicTacToe(), depth=2)
    assert (run.value, run.move) == (1, 4)
    assert bt.minimax(bt.TicTacToe("XX./OO./..."), depth=1).value == 100
    assert bt.minimax(bt.TicTacToe("XOO/XOX/.XO")).value == 1


def test_exactly_the_reachable_boards_are_accepted_and_solved():
    live = finished = 0
    for cells in product("XO.", repeat=9):
        try:
            game = bt.TicTacToe("".join(cells))
        except ValueError:
            continue
        run = bt.alphabeta(game)
        assert run.value == value(*game.root)
        if run.move is None:
            finished += 1
        else:
            live += 1
            assert run.move == min(c for c, v in move_values(*game.root).items() if v == run.value)
    assert (live, finished) == (4_520, 958)


def endings(game, depth):
    """How every game against the computer's X ends."""
    if (score := game.score(game.root)) is not None:
        return {score}
    free = [cell for cell in range(9) if game.board[cell] == "."]
    moves = [game.reply(depth)] if game.to_move == "X" else free
    return set().union(*(endings(game.play(cell), depth) for cell in moves))


@pytest.mark.parametrize("begins", "XO")
def test_the_computer_cannot_be_beaten_at_full_depth(begins):
    assert endings(bt.TicTacToe(to_move=begins), None) == {0, 1}


def test_it_can_be_beaten_at_depth_one_and_takes_the_quickest_win():
    assert -1 in endings(bt.TicTacToe(to_move="O"), 1)
    assert bt.TicTacToe("XO./OX./...").reply() == 8


@pytest.mark.parametrize(
    "board",
    ["x.o/.x./...", "X . O\n. X .\n. . .", "X_0|-X-|___", "X O X    ", "X O/ X /   "]
    + [["X.O", ".X.", "..."], [["X", "", "O"], [None, "X", " "], [".", ".", "."]]],
)
def test_boards_as_people_type_them(board):
    assert bt.TicTacToe(board).root == ("X.O.X....", "O")


@pytest.mark.parametrize(
    "board, to_move, cause",
    [
        ("XXX/.../...", None, "take turns"),
        ("XXX/OOO/...", None, "both"),
        ("XXX/OO./O..", None, "cannot have moved last"),
        ("O../.../...", None, "to_move"),
        ("X../.../...", "X", "O's move"),
        ("X../...", None, "9 cells, not 6"),
        ("Q../.../...", None, "“Q” is not a mark"),
        (".../.../...", "me", "must be"),
    ],
)
def test_an_impossible_board_names_the_cause(board, to_move, cause):
    with pytest.raises(ValueError, match=cause):
        bt.TicTacToe(board, to_move)


def test_the_uci_endgames(instances):
    with open(instances / "tictactoe/endgames.csv", encoding="utf-8") as file:
        boards = ["".join(row[:9]).replace("b", ".") for row in list(csv.reader(file))[1:]]
    assert Counter(bt.minimax(bt.TicTacToe(b)).value for b in boards) == {1: 626, -1: 316, 0: 16}
