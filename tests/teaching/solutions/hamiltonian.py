"""Right answers to lesson 4. A function's name starts with the name of its exercise."""

from itertools import permutations

matrix, vindex = [], []


def _promising(i, n):
    if i == n - 1 and not matrix[vindex[n - 1]][vindex[0]]:
        return False
    if i > 0 and not matrix[vindex[i - 1]][vindex[i]]:
        return False
    return all(vindex[i] != vindex[j] for j in range(1, i))


def _extend(i, n):
    if not _promising(i, n):
        return False
    if i == n - 1:
        return True
    for j in range(1, n):
        vindex[i + 1] = j
        if _extend(i + 1, n):
            return True
    return False


def find_with_globals(n, edges):
    global matrix, vindex
    matrix = [[False] * n for _ in range(n)]
    vindex = [0] * n
    for a, b in edges:
        matrix[a][b] = matrix[b][a] = True
    return vindex if _extend(0, n) else None


def find_closed_from_the_last_vertex(n, edges):
    around = [[] for _ in range(n)]
    for a, b in edges:
        around[a].append(b)
        around[b].append(a)
    if min(map(len, around)) < 2:
        return None
    path, visited = [n - 1], {n - 1}

    def extend():
        if len(path) == n:
            return path[0] in around[path[-1]]
        for vertex in around[path[-1]]:
            if vertex not in visited:
                visited.add(vertex)
                path.append(vertex)
                if extend():
                    return True
                path.pop()
                visited.remove(vertex)
        return False

    return path + [path[0]] if extend() else None


def find_backwards_with_a_stack(n, edges):
    stack = [(0,)]
    while stack:
        path = stack.pop()
        exits = [a + b - path[-1] for a, b in edges if path[-1] in (a, b)]
        if len(path) == n and 0 in exits:
            return path[::-1]
        stack += [path + (vertex,) for vertex in exits if vertex not in path]
    return None


def find_by_swapping(n, edges):
    adjacent, order = {frozenset(edge) for edge in edges}, list(range(n))

    def arrange(k):
        if k == n and {order[-1], order[0]} in adjacent:
            yield list(order)
        for i in range(k, n):
            if {order[k - 1], order[i]} in adjacent:
                order[k], order[i] = order[i], order[k]
                yield from arrange(k + 1)
                order[k], order[i] = order[i], order[k]

    return next(arrange(1), None)


def find_by_brute_force(n, edges):
    adjacent = set(edges) | {(b, a) for a, b in edges}
    for rest in permutations(range(1, n)):
        path = [0, *rest]
        if all((path[i - 1], path[i]) in adjacent for i in range(n)):
            return path
    return None
