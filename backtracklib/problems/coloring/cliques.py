"""Cliques: vertices that are all joined, and so need a colour each.

A set of vertices is a bit mask, and `adjacent` has each vertex's neighbours.
"""

from ...solving.progress import Progress
from ...solving.turns import Search
from ...solving.walk import bits

PATIENCE = 100_000  # How many vertices to look at before making do with the best clique so far.


def greedy_clique(adjacent: list[int], m: int, progress: Progress) -> list[int]:
    """The best of a few greedy tries."""
    best: list[int] = []
    for start in range(min(len(adjacent), 30)):
        progress.tick(0)
        best = max(best, clique_round(start, adjacent, len(best)), key=len)
        if len(best) > m:  # Proof enough that m colours will not do.
            break
    return best


def clique_round(start: int, adjacent: list[int], to_beat: int = 0) -> list[int]:
    """Keep adding the vertex that leaves most to choose from."""
    clique, common = [start], adjacent[start]
    while common and len(clique) + common.bit_count() > to_beat:
        vertex = max(bits(common), key=lambda v: (adjacent[v] & common).bit_count())  # noqa: B023
        clique.append(vertex)
        common &= adjacent[vertex]
    return clique


def largest_clique(adjacent: list[int], known: list[int], m: int) -> Search[list[int]]:
    """Branch and bound, to improve on a known clique. It stops at one with more than m vertices."""
    best = known
    untried: list[tuple[list[int], int]] = [([], (1 << len(adjacent)) - 1)]
    looked_at = 0
    while untried and len(best) <= m and looked_at < PATIENCE:
        clique, common = untried.pop()
        best = max(best, clique, key=len)
        # A clique has at most one vertex of each colour, so a quick colouring bounds its size.
        blank, colors, before = common, 0, 0
        while blank:
            free, colors = blank, colors + 1
            while free:
                bit = free & -free
                vertex = bit.bit_length() - 1
                if len(clique) + colors > len(best):
                    untried.append(([*clique, vertex], before & adjacent[vertex]))
                before, blank, free = before | bit, blank ^ bit, free & ~(adjacent[vertex] | bit)
        looked_at += common.bit_count()
        yield 2 + common.bit_count() / 2
    return best


def colors_left(vertex: int, adjacent: list[int], clique: list[int], m: int) -> list[int]:
    """Colours are all alike, so the clique may as well have the first ones, in order."""
    if vertex in clique:
        return [clique.index(vertex)]
    taken = {hue for hue, member in enumerate(clique) if adjacent[vertex] >> member & 1}
    return [hue for hue in range(m) if hue not in taken]
