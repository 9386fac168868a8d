"""Colour everything at once, then keep recolouring a vertex that has a clash.

Where no change helps, the clashing edges are made heavier until one does: the breakout method.
The extra weight fades with time, or old clashes would drown out the new.
It often finds a colouring long before backtracking does, but can never show that there is none.
"""

from itertools import chain

from ...solving.turns import Search
from ...solving.walk import bits


def color_by_repair(adjacent: list[int], m: int) -> Search[list[int]]:
    """Each vertex's colour. If m colours will not do, this goes on for ever."""
    colors: list[int] = []
    weights: list[dict[int, int]] = []  # For each vertex, the weight of its edge to each neighbour.
    cost = [[0] * m for _ in adjacent]  # The weight that would clash, if a vertex had a colour.
    clashes: set[tuple[int, int]] = set()
    for vertex, mask in enumerate(adjacent):
        hue = cost[vertex].index(min(cost[vertex]))
        colors.append(hue)
        weights.append(dict.fromkeys(bits(mask), 1))
        for neighbor in weights[vertex]:
            cost[neighbor][hue] += 1
            if neighbor < vertex and colors[neighbor] == hue:
                clashes.add((neighbor, vertex))
        yield 2 + len(weights[vertex]) / 3

    def weigh(edges: set[tuple[int, int]], more: int) -> None:
        for a, b in edges:
            weights[a][b] = weights[b][a] = weights[a][b] + more
            cost[a][colors[b]] += more
            cost[b][colors[a]] += more

    heavy: set[tuple[int, int]] = set()
    moved_at, step, stuck = [0] * len(adjacent), 0, 0
    while clashes:
        yield 2 + len(clashes) * (0.8 + m / 30)
        # The change that saves most. In a tie, the vertex that has rested longest.
        change, _, vertex = min(
            (min(cost[v]) - cost[v][colors[v]], moved_at[v], v) for v in chain(*clashes)
        )
        if change == 0:
            weigh(clashes, +1)
            heavy, stuck = heavy | clashes, stuck + 1
            if stuck % 3 ** (m - 1) == 0:  # With more colours, it pays to remember far longer.
                weigh(heavy, -1)
                heavy = {(a, b) for a, b in heavy if weights[a][b] > 1}
                yield len(heavy) / 3
            continue
        old, new = colors[vertex], cost[vertex].index(min(cost[vertex]))
        colors[vertex] = new
        moved_at[vertex] = step = step + 1
        for neighbor, weight in weights[vertex].items():
            cost[neighbor][old] -= weight
            cost[neighbor][new] += weight
            if colors[neighbor] in (old, new):  # A clash ends, or one begins.
                clashes ^= {(min(vertex, neighbor), max(vertex, neighbor))}
        yield len(weights[vertex]) / 6
    return colors
