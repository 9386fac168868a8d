"""Tell a graph's format from its content, and read the two that researchers use."""

import re

import networkx as nx

from ..words import counted
from .edge_lists import parse_edges
from .matrices import parse_matrix
from .text import FilePath, Line, lines_of, read

MOST_VERTICES, MOST_LINES = 100_000, 1_000_000
_DIMACS_HEADER = re.compile(r"p (?:edges?|col) (\d+) (\d+)")


def read_graph(path: FilePath) -> nx.Graph:
    """Read a DIMACS .col or TSPLIB .hcp file, an edge list or a 0/1 adjacency matrix.

    Arrows in an edge list, or a matrix that is not symmetric, give a DiGraph.
    Raises ValueError, with the line and the cause, for a file that is unclear.
    """
    return read(path, parse_graph)


def parse_graph(text: str) -> nx.Graph:
    if text.count("\n") > MOST_LINES:
        raise ValueError(f"The limit is {MOST_LINES:,} lines.")
    lines = lines_of(text)
    if not lines:
        raise ValueError("There is no graph here. List some edges, such as 1-2, 2-3.")
    if "edge_data_section" in text.lower():
        graph = _tsplib(lines)
    elif any(_DIMACS_HEADER.match(" ".join(_words(line))) for line in lines[:1_000]):
        graph = _dimacs(lines)
    else:
        graph = parse_matrix(lines) or parse_edges(lines)
    if len(graph) > MOST_VERTICES:
        raise ValueError(f"The limit is {MOST_VERTICES:,} vertices.")
    return graph


def _words(line: Line) -> list[str]:
    return re.findall(r'[^\s,;:|"]+', line.text.lower())


def _numbered(line: Line, count: str) -> nx.Graph:
    if not count.isdigit() or int(count) > MOST_VERTICES:
        raise line.error(f"Expected a number of vertices, up to the limit of {MOST_VERTICES:,}.")
    return nx.empty_graph(range(1, int(count) + 1))


def _vertices(line: Line, words: list[str], graph: nx.Graph) -> list[int]:
    for word in words:
        if not word.isdecimal() or int(word) not in graph:
            raise line.error(f"“{word[:20]}” is not a vertex. They run from 1 to {len(graph):,}.")
    return list(map(int, words))


def _dimacs(lines: list[Line]) -> nx.Graph:
    graph, header, listed = None, lines[0], 0
    for line in lines:
        kind, *rest = _words(line) or ["c"]
        if graph is None and (match := _DIMACS_HEADER.match(" ".join(_words(line)))):
            graph, header, promised = _numbered(line, match[1]), line, int(match[2])
        elif graph is not None and kind == "e" and len(rest) == 2:
            graph.add_edge(*_vertices(line, rest, graph))
            listed += 1
        elif kind == "e" or graph is not None and kind not in ("c", "n"):
            raise line.error("Expected “p edge N M” once, and then lines “e u v”.")
    assert graph is not None
    if promised not in (listed, graph.number_of_edges()):  # Many files list both directions.
        raise header.error(f"The file has {counted(listed, 'edge')}. Was it cut short?")
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))  # As the published answers assume.
    return graph


def _tsplib(lines: list[Line]) -> nx.Graph:
    start = next((i for i, line in enumerate(lines) if _words(line) == ["edge_data_section"]), 0)
    fields = {words[0]: (line, words[-1]) for line in lines[:start] if (words := _words(line))}
    if "dimension" not in fields:
        raise lines[start].error("Expected a DIMENSION line, and later EDGE_DATA_SECTION alone.")
    graph = _numbered(*fields["dimension"])
    lists = "edge_data_format" in fields and fields["edge_data_format"][1] == "adj_list"
    for line in lines[start + 1 :]:
        words = _words(line)
        if words in (["-1"], ["eof"]):
            continue
        if len(words) < 2 or (words.pop() != "-1" if lists else len(words) != 2):
            raise line.error("Expected vertices, then -1." if lists else "Expected two vertices.")
        nx.add_star(graph, _vertices(line, words, graph))
    return graph
