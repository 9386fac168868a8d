"""Right answers to lesson 2. A function's name starts with the name of its exercise."""

from itertools import combinations, permutations


def promising_by_loop(cols):
    i = len(cols) - 1
    k, switch = 0, True
    while k < i and switch:
        if cols[i] == cols[k] or abs(cols[i] - cols[k]) == i - k:
            switch = False
        k += 1
    return switch


def promising_by_every_pair(cols):
    pairs = combinations(enumerate(cols), 2)
    return all(a != b and abs(a - b) != j - i for (i, a), (j, b) in pairs)


def promising_by_sets(cols):
    rising = {row + col for row, col in enumerate(cols)}
    falling = {row - col for row, col in enumerate(cols)}
    return len(set(cols)) == len(rising) == len(falling) == len(cols)


def promising_as_0_or_1(cols):
    left = right = cols[-1]
    for col in reversed(cols[:-1]):
        left, right = left - 1, right + 1
        if col in (left, cols[-1], right):
            return 0
    return 1


total, column = 0, []


def _place_from_one(i, n):
    global total
    if any(column[i] == column[k] or abs(column[i] - column[k]) == i - k for k in range(1, i)):
        return
    if i == n:
        total += 1
    else:
        for j in range(1, n + 1):
            column[i + 1] = j
            _place_from_one(i + 1, n)


def count_with_globals(n):
    global total, column
    total = 0
    column = [0] * (n + 1)
    _place_from_one(0, n)
    return total


def count_with_bits(n):
    full = (1 << n) - 1

    def place(cols, left, right):
        if cols == full:
            return 1
        found, free = 0, full & ~(cols | left | right)
        while free:
            bit = free & -free
            free -= bit
            found += place(cols | bit, (left | bit) << 1, (right | bit) >> 1)
        return found

    return place(0, 0, 0)


def count_with_flags(n):
    cols, up, down = [False] * n, [False] * (2 * n - 1), [False] * (2 * n - 1)

    def place(row):
        if row == n:
            return 1
        found = 0
        for col in range(n):
            if not (cols[col] or up[row + col] or down[row - col + n - 1]):
                cols[col] = up[row + col] = down[row - col + n - 1] = True
                found += place(row + 1)
                cols[col] = up[row + col] = down[row - col + n - 1] = False
        return found

    return place(0)


def count_by_brute_force(n):
    return sum(
        len({c + r for r, c in enumerate(cols)}) == n == len({c - r for r, c in enumerate(cols)})
        for cols in permutations(range(n))
    )


def _is_safe(board, row, col):
    for j in range(col):
        if board[row][j] == 1:
            return False
    for step in (-1, 1):
        i, j = row, col
        while j >= 0 and 0 <= i < len(board):
            if board[i][j] == 1:
                return False
            i, j = i + step, j - 1
    return True


def all_as_boards_column_by_column(n):
    board, boards = [[0] * n for _ in range(n)], []

    def fill(col):
        if col >= n:
            boards.append([line[:] for line in board])
            return
        for row in range(n):
            if _is_safe(board, row, col):
                board[row][col] = 1
                fill(col + 1)
                board[row][col] = 0

    fill(0)
    return boards


def all_from_a_generator(n, cols=()):
    if len(cols) == n:
        yield cols
    for col in range(n):
        if all(col != c and abs(col - c) != len(cols) - r for r, c in enumerate(cols)):
            yield from all_from_a_generator(n, cols + (col,))


def all_without_recursion(n):
    found, cols = [], [-1]
    while cols:
        cols[-1] += 1
        row = len(cols) - 1
        if cols[row] >= n:
            cols.pop()
        elif all(abs(cols[row] - cols[r]) not in (0, row - r) for r in range(row)):
            if row == n - 1:
                found.append(list(cols))
            else:
                cols.append(-1)
    return found


def all_as_a_set_of_strings(n):
    level = [[]]
    for row in range(n):
        level = [
            cols + [col]
            for cols in level
            for col in range(n)
            if not any(
                c == col or r + c == row + col or r - c == row - col for r, c in enumerate(cols)
            )
        ]
    return {tuple("." * col + "Q" + "." * (n - col - 1) for col in cols) for cols in level}


def all_counted_from_one(n):
    col, found = [0] * (n + 1), []

    def place(i):
        if i > n:
            found.append(col[1:])
            return
        for j in range(1, n + 1):
            if all(col[k] != j and abs(col[k] - j) != i - k for k in range(1, i)):
                col[i] = j
                place(i + 1)

    place(1)
    return found
