"""Right answers to lesson 3. A function's name starts with the name of its exercise."""

from itertools import product

matrix, vcolor = [], []


def _color_from(i, n, m):
    if i == n:
        return True
    for c in range(1, m + 1):
        if not any(matrix[i][j] and vcolor[j] == c for j in range(n)):
            vcolor[i] = c
            if _color_from(i + 1, n, m):
                return True
            vcolor[i] = 0
    return False


def find_from_one_with_globals(n, edges, m):
    global matrix, vcolor
    matrix = [[False] * n for _ in range(n)]
    vcolor = [0] * n
    for a, b in edges:
        matrix[a][b] = True
        matrix[b][a] = True
    return vcolor if _color_from(0, n, m) else None


def find_as_a_dict_of_names(n, edges, m):
    around = {v: set() for v in range(n)}
    for a, b in edges:
        around[a].add(b)
        around[b].add(a)
    colors = {}

    def paint():
        if len(colors) == n:
            return True
        vertex = max((v for v in around if v not in colors), key=lambda v: len(around[v]))
        for name in ["red", "green", "blue", "yellow"][:m]:
            if all(colors.get(other) != name for other in around[vertex]):
                colors[vertex] = name
                if paint():
                    return True
                del colors[vertex]
        return False

    return colors if paint() else None


def find_from_a_generator(n, edges, m):
    def extend(colors, used):
        vertex = len(colors)
        if vertex == n:
            yield colors
            return
        taken = {colors[min(a, b)] for a, b in edges if max(a, b) == vertex}
        for c in range(min(m, used + 1)):  # Unused colours are all alike, so one will do.
            if c not in taken:
                yield from extend(colors + (c,), max(used, c + 1))

    return next(extend((), 0), None)


def find_without_recursion(n, edges, m):
    colors, k = [-1] * n, 0
    while 0 <= k < n:
        colors[k] += 1
        if colors[k] >= m:
            colors[k] = -1
            k -= 1
        elif all(colors[a] != colors[b] for a, b in edges if a == k or b == k):
            k += 1
    return colors if k == n else None


def find_by_forward_checking(n, edges, m):
    def narrow(options, vertex):
        if vertex == n:
            return [min(left) for left in options]
        for c in sorted(options[vertex], reverse=True):
            rest = [set(left) for left in options]
            rest[vertex] = {c}
            for a, b in edges:
                if vertex in (a, b):
                    rest[a + b - vertex].discard(c)
            if all(rest) and (found := narrow(rest, vertex + 1)):
                return found
        return None

    return narrow([set(range(m)) for _ in range(n)], 0)


def find_by_brute_force(n, edges, m):
    for colors in product([0], *[range(m)] * (n - 1)):
        for a, b in edges:
            if colors[a] == colors[b]:
                break
        else:
            return colors
    return None
