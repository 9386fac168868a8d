"""Right answers to lesson 8. A function's name starts with the name of its exercise."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def _winner(board):
    for a, b, c in LINES:
        if board[a] != "." and board[a] == board[b] == board[c]:
            return board[a]
    return None


def _minimax(cells, maximizing):
    if winner := _winner(cells):
        return (1 if winner == "X" else -1), None
    if "." not in cells:
        return 0, None
    best, move = (-1000 if maximizing else 1000), None
    for cell in range(9):
        if cells[cell] == ".":
            cells[cell] = "X" if maximizing else "O"
            value = _minimax(cells, not maximizing)[0]
            cells[cell] = "."
            if value > best if maximizing else value < best:
                best, move = value, cell
    return best, move


def move_by_plain_minimax(board):
    return _minimax(list(board), board.count("X") == board.count("O"))[1]


@cache
def _negamax(board, player, other):
    if _winner(board):
        return -1, None
    options = [
        (-_negamax(board[:cell] + player + board[cell + 1 :], other, player)[0], cell)
        for cell in range(9)
        if board[cell] == "."
    ]
    return max(options, default=(0, None))


def move_last_best_by_negamax(board):
    players = "OX" if board.count("X") > board.count("O") else "XO"
    return _negamax(board, *players)[1]


def move_slowest_win(board):
    def worth(mine, theirs, cell, alpha, beta):
        mine = mine | {cell}
        free = set(range(9)) - mine - theirs
        if any(mine.issuperset(line) for line in LINES):
            return 10 - len(free)
        if not free:
            return 0
        for reply in free:
            beta = min(beta, -worth(theirs, mine, reply, -beta, -alpha))
            if beta <= alpha:
                break
        return beta

    xs, os, empty = ({i for i in range(9) if board[i] == mark} for mark in "XO.")
    sides = (xs, os) if len(empty) % 2 == 1 else (os, xs)
    return max(empty, key=lambda cell: worth(*sides, cell, -100, 100))


def move_fastest_win_on_a_grid(board):
    grid = [list(board[i : i + 3]) for i in (0, 3, 6)]
    me, you = ("X", "O") if board.count("X") <= board.count("O") else ("O", "X")

    def wins(mark, r, c):
        return (
            grid[r][0] == grid[r][1] == grid[r][2]
            or grid[0][c] == grid[1][c] == grid[2][c]
            or grid[0][0] == grid[1][1] == grid[2][2] == mark
            or grid[0][2] == grid[1][1] == grid[2][0] == mark
        )

    def choose(mark, depth, alpha, beta):
        free = [(r, c) for r in range(3) for c in range(3) if grid[r][c] == "."]
        if not free:
            return 0, None
        move = None
        for r, c in free:
            grid[r][c] = mark
            if wins(mark, r, c):
                value = 10 - depth if mark == me else depth - 10
            else:
                value = choose(you if mark == me else me, depth + 1, alpha, beta)[0]
            grid[r][c] = "."
            if mark == me and value > alpha:
                alpha, move = value, 3 * r + c
            if mark == you and value < beta:
                beta = value
            if alpha >= beta:
                break
        return (alpha if mark == me else beta), move

    return choose(me, 0, -1000, 1000)[1]
