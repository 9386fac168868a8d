"""A graph as the graph problems keep it, from any of the forms that users have."""

from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any, TypeAlias

from ..words import counted, shorten

Vertex: TypeAlias = Any  # Any hashable name.


class Network:
    """Vertices in search order, and the vertices that each one has an edge to."""

    def __init__(self, graph: Any) -> None:
        self.directed = False
        self.name = ""
        self.attributes: dict[Vertex, dict[str, Any]] = {}  # "pos" and "outline" guide a picture.
        if hasattr(graph, "is_directed"):  # networkx, which is slow to import just to ask
            self.directed, self.name = graph.is_directed(), str(graph.name)
            self.attributes = {vertex: dict(data) for vertex, data in graph.nodes(data=True)}
            vertices, edges = list(graph), list(graph.edges())
        elif isinstance(graph, Mapping):
            edges = [(vertex, other) for vertex in graph for other in graph[vertex]]
            vertices = [*graph, *(other for _, other in edges)]
        elif isinstance(graph, Iterable) and not isinstance(graph, str):
            edges = list(map(_pair, graph))
            vertices = in_order(vertex for edge in edges for vertex in edge)
        else:
            raise ValueError(
                f"Expected a networkx graph or a list of edges, not {shorten(repr(graph))}. "
                "To load a file, use read_graph(path)."
            )
        self.exits: dict[Vertex, set[Vertex]] = {vertex: set() for vertex in vertices}
        self.vertices = tuple(self.exits)
        self.edges: list[tuple[Vertex, Vertex]] = []  # Each one once.
        for a, b in edges:
            if b not in self.exits[a]:
                self.edges.append((a, b))
                self.exits[a].add(b)
                if not self.directed:
                    self.exits[b].add(a)

    def __str__(self) -> str:
        vertices = counted(len(self.vertices), "vertex", "vertices")
        return shorten(self.name, 40) or f"{vertices} and {counted(len(self.edges), 'edge')}"


def in_order(vertices: Iterable[Vertex]) -> list[Vertex]:
    """Whole numbers are sorted. Names come as first seen."""
    distinct = list(dict.fromkeys(vertices))
    return sorted(distinct) if all(isinstance(v, Integral) for v in distinct) else distinct


def _pair(edge: Any) -> tuple[Vertex, Vertex]:
    ends = tuple(edge) if isinstance(edge, Iterable) else ()
    if len(ends) != 2 or not all(isinstance(end, Hashable) and end == end for end in ends):
        raise ValueError(
            f"An edge is a pair of vertices, such as (1, 2), not {shorten(repr(edge))}. "
            "For an adjacency matrix, use read_graph or networkx.from_numpy_array."
        )
    return ends
