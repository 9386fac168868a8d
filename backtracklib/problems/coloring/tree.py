"""The colouring tree: forward checking, fewest colours first, and colour symmetry."""

from collections import defaultdict
from math import inf
from typing import Any, TypeAlias

from ...solving.turns import GAVE_UP, Search, depth_first
from ...solving.walk import Expand, bits
from .cliques import clique_round

# The blank vertices; for each colour in use, the vertices it is allowed on; and the latest
# choice, as (the choice before it, vertex, colour). A set of vertices is a bit mask.
Node: TypeAlias = tuple[int, list[int], Any]

PROBE = 20  # The dead ends after which a probe gives up.
DEGREE_POWER = 1.5  # A vertex's weight is its degree to this power, which was found by trial.


def color_by_backtracking(
    adjacent: list[int], clique: list[int], m: int
) -> Search[list[int] | None]:
    """Each vertex's colour, or None."""
    node = yield from depth_first(*tree(adjacent, clique, m), node_effort(adjacent, m))
    return _colors_at(node, len(adjacent))


def color_by_probing(adjacent: list[int], m: int) -> Search[list[int] | None]:
    """A short search from each part of the graph, since the trouble may lie all in one corner."""
    started: set[int] = set()
    effort = node_effort(adjacent, m)
    for vertex in range(len(adjacent)):
        if vertex not in started:
            clique = clique_round(vertex, adjacent)
            started.update(clique)
            yield len(adjacent) / 3 + len(clique) * adjacent[vertex].bit_count() / 5
            node = yield from depth_first(*tree(adjacent, clique, m), effort, PROBE)
            if node is not GAVE_UP:
                return _colors_at(node, len(adjacent))
    while True:
        yield inf  # Ask for no more turns.


def _colors_at(node: Node | None, size: int) -> list[int] | None:
    if node is None:
        return None
    colors, choice = [0] * size, node[2]
    while choice:
        choice, vertex, hue = choice
        colors[vertex] = hue
    return colors


def node_effort(adjacent: list[int], m: int) -> float:
    return 5 + m / 4 + len(adjacent) / 30


def tree(adjacent: list[int], clique: list[int], m: int) -> tuple[Node, Expand]:
    """The root, with the clique coloured already, and the function that expands a node."""
    weights = [neighbors.bit_count() ** DEGREE_POWER for neighbors in adjacent]
    as_busy: dict[float, int] = defaultdict(int)  # The vertices of each degree.
    for vertex, weight in enumerate(weights):
        as_busy[weight] |= 1 << vertex

    def expand(node: Node) -> list[Node] | None:
        blank, allowed, choice = node
        if len(allowed) > m:
            return []
        if not blank:
            return None
        allowed = allowed.copy()
        while len(allowed) == m:  # With every colour in use, some vertices may have no choice.
            one = two = 0  # The vertices with at least one colour left, and at least two.
            for mask in allowed:
                two |= one & mask
                one |= mask
            if blank & ~one:
                return []
            if not (forced := blank & ~two):
                break
            for hue, mask in enumerate(allowed):
                while bit := forced & mask & -(forced & mask):
                    vertex = bit.bit_length() - 1
                    allowed[hue] = mask = mask & ~(adjacent[vertex] | bit)
                    blank, choice = blank ^ bit, (choice, vertex, hue)
            if not blank:
                return [(blank, allowed, choice)]
        vertex, group = _most_constrained(blank, allowed, len(allowed) < m, weights)
        if len(allowed) == m and (tied := group & as_busy[weights[vertex]]) != 1 << vertex:
            vertex = _most_forcing(tied, [mask & group for mask in allowed], adjacent)
        bit, others = 1 << vertex, ~adjacent[vertex]
        children = []
        for hue, mask in enumerate(allowed):
            if mask & bit:
                after = allowed.copy()
                after[hue] = mask & others
                children.append((blank ^ bit, after, (choice, vertex, hue)))
        if len(allowed) < m:  # The unused colours are all alike, so try just one.
            children.append(
                (blank ^ bit, [*allowed, blank & others], (choice, vertex, len(allowed)))
            )
        return children

    choice: Any = None
    blank, allowed = (1 << len(adjacent)) - 1, []
    for hue, vertex in enumerate(clique):
        blank, choice = blank ^ 1 << vertex, (choice, vertex, hue)
        allowed.append(blank & ~adjacent[vertex])
    return (blank, allowed, choice), expand


def _most_constrained(
    blank: int, allowed: list[int], unused: bool, weights: list[float]
) -> tuple[int, int]:
    """The blank vertex with most weight per colour left, and all that have as many colours."""
    # Count for all vertices at once: digits[i] holds binary digit i of every vertex's count.
    digits = [0] * len(allowed).bit_length()
    for carry in allowed:
        i = 0
        while carry:
            digits[i], carry = digits[i] ^ carry, digits[i] & carry
            i += 1
    digits.reverse()
    best, most, busiest = (-1, 0), -1.0, weights[(blank & -blank).bit_length() - 1]
    while blank:  # Take the vertices in groups, those with the fewest colours first.
        group, left = blank, 0
        for digit in digits:
            fewer = group & ~digit
            group, left = (fewer, 2 * left) if fewer else (group, 2 * left + 1)
        left += unused
        vertex = (group & -group).bit_length() - 1  # The first of a group is its busiest.
        if weights[vertex] / left >= most:
            best, most = (vertex, group), weights[vertex] / left
        if busiest / (left + 1) < most:  # No later group can do better.
            break
        blank ^= group
    return best


def _most_forcing(tied: int, allowed: list[int], adjacent: list[int]) -> int:
    """The vertex whose colours are most wanted by its neighbours that are as short of them."""
    best, most = -1, -1
    for vertex in bits(tied):
        wanted = 0
        for mask in allowed:
            if mask >> vertex & 1:
                wanted += (mask & adjacent[vertex]).bit_count()
        if wanted > most:
            best, most = vertex, wanted
    return best
