"""Read the 0/1 adjacency matrix that textbooks print, with or without names along its edges."""

import re

import networkx as nx

from .edge_lists import vertex_names
from .text import Line, cells_of, delimiter_of

_BITS = {"0", "1"}


def parse_matrix(lines: list[Line]) -> nx.Graph | None:
    """The graph, or None if these lines are not a matrix."""
    bare = [Line(number, re.sub(r"^[\s\[]+(?=\d)|[\],\s]+$", "", text)) for number, text in lines]
    bare = [line for line in bare if line.text.strip("[")]
    rows = cells_of(bare, delimiter_of(bare))
    rows = [
        (line, [re.sub(r"^([01])\.0*([eE]\+0+)?$", r"\1", c) for c in row]) for line, row in rows
    ]
    if not rows:
        return None
    if re.fullmatch("[01]{3,}", "".join(rows[-1][1][:2])) and len(rows[-1][1]) == 1:  # 0110
        rows = [(line, list(c[0]) if set(c[0]) <= _BITS else c) for line, c in rows]
    last = rows[-1][1]
    if not set(last[1:]) <= _BITS or len(last) < 3:
        bits = [cells for _, cells in rows if len(cells) == 2 and set(cells) <= _BITS]
        if len(rows) == len(bits) == 2 and bits != [["0", "1"], ["1", "0"]]:  # Same either way.
            raise rows[0][0].error("This may be a matrix or two edges. Write edges as 0-1.")
        return None

    # The body is the run of rows at the end that hold only 0 and 1, apart from a first cell.
    start = len(rows)
    while start and len(rows[start - 1][1]) > 1 and set(rows[start - 1][1][1:]) <= _BITS:
        start -= 1
    body = rows[start:]
    named = any(cells[0] not in _BITS for _, cells in body)
    size = len(last) - named
    if len(last) == 3 and named:
        return None  # Edges with weights of 0 or 1.
    for line, cells in reversed(rows[:start]):
        if len(cells) == len(last) and sum(cell in _BITS for cell in cells) > max(2, size / 2):
            raise line.error("An adjacency matrix holds only 0 and 1.")
    for line, cells in body:
        if len(cells) != len(last):
            raise line.error(f"This row has {len(cells)} cells, and the last has {len(last)}.")
    if len(body) != size:
        raise body[0][0].error(f"A matrix must be square, not {len(body)} rows of {size}.")

    heading = rows[start - 1][1] if start else []
    names = [cells[0] for _, cells in body] if named else list(map(str, range(size)))
    if (
        named
        and len(heading) >= size
        and set(heading[-size:]) == set(names)
        and heading[-size:] != names
    ):
        raise rows[start - 1][0].error("The columns must be in the same order as the rows.")
    if not named and len(heading) == size:
        if delimiter_of(bare) == " " and max(map(len, heading)) > 3:
            raise rows[start - 1][0].error(
                "If this is a title, put # before it. If it names the vertices, name the rows too."
            )
        names = heading
    if len(set(names)) < size:
        raise body[0][0].error("Two vertices have the same name.")
    vertices = list(vertex_names(names).values())
    edges = {
        (vertices[i], vertices[j]): None
        for i, (_, cells) in enumerate(body)
        for j, cell in enumerate(cells[named:])
        if cell == "1"
    }
    graph = nx.empty_graph(
        vertices, nx.Graph if all((b, a) in edges for a, b in edges) else nx.DiGraph
    )
    graph.add_edges_from(edges.keys())
    return graph
