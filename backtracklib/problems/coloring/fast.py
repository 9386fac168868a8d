"""Colouring: set the easy vertices aside, then let several searches take turns on each piece."""

from collections.abc import Iterator
from math import perm
from typing import TypeAlias

from ...solving.progress import Progress
from ...solving.turns import Search, first_to_finish
from ...solving.walk import all_solutions
from ...values.network import Vertex
from .clauses import color_by_learning
from .cliques import greedy_clique, largest_clique
from .elimination import color_by_elimination
from .model import Coloring
from .repair import color_by_repair
from .tree import color_by_backtracking, color_by_probing, node_effort, tree

Neighbors: TypeAlias = dict[int, set[int]]

HEAD_START = 2000  # The effort that backtracking spends alone, beyond one path down its tree.
SPARSE = 7  # Below this mean degree, repair and elimination pay best.
DENSE = 0.2  # With more than this part of all possible edges, learning seldom pays.
NAMED = 0.85  # Unless a clique takes this part of the colours. Then few of them are alike.


def solve(problem: Coloring, progress: Progress) -> dict[Vertex, int] | None:
    graph, m = _neighbors(problem), problem.m
    if graph is None:
        return None
    easy = _set_aside(graph, m)
    colors: dict[int, int] = {}
    for piece in _pieces(graph):
        hues = _color(_adjacent(graph, piece, progress), m, progress)
        if hues is None:
            return None
        colors.update(zip(piece, hues))
    for vertex, neighbors in reversed(easy):
        taken = {colors[neighbor] for neighbor in neighbors}
        colors[vertex] = next(hue for hue in range(m) if hue not in taken)
    return problem.answer(tuple(colors[i] for i in range(len(colors))))


def count(problem: Coloring, progress: Progress) -> int:
    graph, m = _neighbors(problem), problem.m
    if graph is None or solve(problem, progress) is None:
        return 0
    total = 1
    for piece in _pieces(graph):
        adjacent = _adjacent(graph, piece, progress)
        clique = greedy_clique(adjacent, m, progress)
        # The search names colours in order of first use. They could have had any other names.
        found = all_solutions(*tree(adjacent, clique, m), progress)
        total *= sum(perm(m, len(used)) for _, used, _ in found)
    return total


def _neighbors(problem: Coloring) -> Neighbors | None:
    """The graph, with its vertices numbered. None if it has a loop, which no colouring allows."""
    graph = {i: set(earlier) for i, earlier in enumerate(problem.earlier)}
    for i, earlier in enumerate(problem.earlier):
        for j in earlier:
            graph[j].add(i)
    return None if any(i in graph[i] for i in graph) else graph


def _set_aside(graph: Neighbors, m: int) -> list[tuple[int, set[int]]]:
    """Remove each vertex with fewer than m neighbours. Coloured last, it will find one free."""
    removed, queue = [], [vertex for vertex in graph if len(graph[vertex]) < m]
    for vertex in queue:
        neighbors = graph.pop(vertex)
        removed.append((vertex, neighbors))
        for neighbor in neighbors:
            graph[neighbor].remove(vertex)
            if len(graph[neighbor]) == m - 1:
                queue.append(neighbor)
    return removed


def _pieces(graph: Neighbors) -> Iterator[list[int]]:
    """The connected pieces, which can be coloured apart. Each lists its busiest vertices first."""
    seen = set()
    for start in graph:
        if start not in seen:
            seen.add(start)
            piece = [start]
            for vertex in piece:
                piece += graph[vertex] - seen
                seen |= graph[vertex]
            yield sorted(piece, key=lambda vertex: (-len(graph[vertex]), vertex))


def _adjacent(graph: Neighbors, piece: list[int], progress: Progress) -> list[int]:
    """Each vertex's neighbours, as a bit mask of their places in the piece."""
    place = {vertex: i for i, vertex in enumerate(piece)}
    adjacent = []
    for vertex in piece:
        progress.tick(0)
        adjacent.append(sum(1 << place[neighbor] for neighbor in graph[vertex]))
    return adjacent


def _color(adjacent: list[int], m: int, progress: Progress) -> list[int] | None:
    """No one method suits every graph, so they take turns, and the likeliest gets most time."""
    clique = greedy_clique(adjacent, m, progress)
    if len(clique) > m:
        return None
    degree = sum(neighbors.bit_count() for neighbors in adjacent) / len(adjacent)
    if degree < SPARSE:
        learning, repair, elimination = 0.5, 1.0, 5.0
    elif degree < DENSE * len(adjacent) or len(clique) > NAMED * m:
        learning, repair, elimination = 0.5, 0.4, 0.5
    else:
        learning, repair, elimination = 0.05, 0.2, 0.1
    shares: dict[Search[list[int] | None], float] = {
        color_by_backtracking(adjacent, clique, m): 1,
        _learn_from_best_clique(adjacent, clique, m): learning,
        color_by_probing(adjacent, m): learning,
        color_by_repair(adjacent, m): repair,
        color_by_elimination(adjacent, clique, m): elimination,
    }
    one_path = len(adjacent) * node_effort(adjacent, m)
    return first_to_finish(shares, one_path + HEAD_START, progress)


def _learn_from_best_clique(
    adjacent: list[int], clique: list[int], m: int
) -> Search[list[int] | None]:
    """Clauses are bad at seeing that m + 1 vertices cannot share m colours, so look first."""
    clique = yield from largest_clique(adjacent, clique, m)
    if len(clique) > m:
        return None
    return (yield from color_by_learning(adjacent, clique, m))
