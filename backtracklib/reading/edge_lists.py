"""Read a list of edges: a table with one to a row, or typed as 1-2, (1, 2) or 1 -> 2."""

import re
from collections.abc import Iterable
from typing import Any

import networkx as nx

from ..graphs import from_edges
from ..problems.network import Network
from ..typed import plain
from ..words import show
from .text import Line, cells_of, delimiter_of, folded

Rows = list[tuple[Line, list[str]]]

_ARROW, _DASH = r"\s*(?:-+>|→)\s*", r"(?<=[^\s,;-])\s*(?:--?|–|—)\s*(?=[^\s,;-])"
_PAIR = r"[(\[{]\s*([^()\[\]{},]+?)\s*,\s*([^()\[\]{},]+?)\s*[)\]}]"
_END = r"(source|target|src|dst|from|to|start|end|origin|destination|head|tail|first|second)"
_THING = r"(node|vertex|region|country|state|city|neighbou?r|name|id)"
_HEADING = re.compile(rf"{_END}( ?{_THING})*|{_THING}( ?[12ab]| ?{_END})?").fullmatch
_TITLE_WORDS = re.compile(r"\b(graph|map|edges?|list|network|borders?|export(ed)?|data)\b").search
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?").fullmatch


def parse_edges(lines: list[Line]) -> nx.Graph:
    """A row with one name is a vertex, which need have no edge. A third cell is ignored."""
    directed = any(re.search(_ARROW, line.text) for line in lines)
    if directed or _uses_dashes(lines):
        rows = [row for line in lines for row in _linked(line, _ARROW if directed else _DASH)]
    elif any(re.search(_PAIR, line.text) and line.text[0] in "([{" for line in lines):
        rows = [row for line in lines for row in _bracketed(line)]
    elif len(lines) == 1 and re.fullmatch(r"(\S+ +\S+ *[,;] *)+\S+ +\S+", lines[0].text):
        rows = [(lines[0], pair.split()) for pair in re.split("[,;]", lines[0].text)]
    else:
        rows = cells_of(lines, delimiter_of(lines))
    rows = _without_headings(rows)
    names = vertex_names(cell for _, cells in rows for cell in cells[:2])
    edges = [(names[cells[0]], names[cells[1]]) for _, cells in rows if len(cells) > 1]
    graph = from_edges([], list(names.values()), directed)
    graph.add_edges_from(edges)
    return graph


def vertex_names(words: Iterable[str]) -> dict[str, Any]:
    """Whole numbers become ints, unless that would lose a leading zero."""
    return {w: int(w) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", w) else w for w in words}


def as_text(graph: Network) -> str:
    """The graph in a form that `parse_edges` reads."""
    names = {vertex: show(vertex) for vertex in graph.vertices}
    linked = {vertex for edge in graph.edges for vertex in edge}
    rows = [[names[a], names[b]] for a, b in graph.edges]
    rows += [[name] for vertex, name in names.items() if vertex not in linked]
    if graph.directed or all(map(str.isalnum, names.values())):
        return ", ".join(("->" if graph.directed else "-").join(row) for row in rows)
    quoted = [[f'"{name.replace(chr(34), chr(34) * 2)}"' for name in row] for row in rows]
    return "\n".join(map(",".join, [["from", "to"], *quoted]))


def _uses_dashes(lines: list[Line]) -> bool:
    """A dash is an edge in "a-b, b-c", but part of a name in a table's "Nord-Est,Nord-Ouest"."""
    sample = [line.text for line in lines[-200:]]
    items = [item for text in sample for item in re.split("[,;\t]", text) if item.strip()]
    dashed = [item for item in items if re.search(_DASH, item)]
    if dashed and all(re.fullmatch(r"[\d\s–—-]+", item) for item in dashed):
        return not any(re.search(r"\d\s+-\d|^\s*-\d", item) for item in dashed)
    table = all(
        re.fullmatch(r"[^,;\t]+[,;\t]\S[^,;\t]*|[^\s,;]+ +[^\s,;]+", text) for text in sample
    )
    return not (table and len(sample) > 1) and 2 * len(dashed) >= len(items)


def _linked(line: Line, link: str) -> Rows:
    """The edges of "a-b, c-d", "a-b c-d" or the chain "a-b-c"."""
    rows = []
    for item in filter(str.strip, re.split("[,;\t]", line.text.strip("{}[]"))):
        joined = re.sub(link, "\0", item.strip())
        words = joined.split()
        for chain in words if all("\0" in word for word in words) else [joined]:
            names = chain.split("\0")
            if link == _ARROW and len(names) == 1 and re.search(_DASH, chain):
                raise line.error("Use arrows for every edge, or for none.")
            if any(name.endswith("-") for name in names):
                raise line.error("An edge needs a vertex at each end.")
            rows += [(line, names[i : i + 2]) for i in range(max(1, len(names) - 1))]
    return rows


def _bracketed(line: Line) -> Rows:
    if re.search(r"[^\s,;()\[\]{}]", re.sub(_PAIR, "", line.text)):
        raise line.error("Write each edge as a pair, such as (1, 2).")
    return [(line, [end.strip("'\"") for end in pair]) for pair in re.findall(_PAIR, line.text)]


def _without_headings(rows: Rows) -> Rows:
    """Drop a title and a header row, and check that the rest are edges."""
    for index, (line, cells) in enumerate(rows[:10]):
        ends = [i for i, cell in enumerate(cells) if _HEADING(folded(cell))]
        if len(ends) >= 2:
            marked = [i for i in ends if re.match(_END, folded(cells[i]))]
            a, b = (marked if len(marked) >= 2 else ends)[:2]
            body = [(line, [*row, *[""] * b]) for line, row in rows[index + 1 :]]
            return _checked(
                [(line, [row[a], row[b]] if row[b] else [row[a]]) for line, row in body]
            )
    while len(rows) > 1:
        line, cells = rows[0]
        later = {cell for other, row in rows if other is not line for cell in row[:2]}
        if (
            later & set(cells)
            or rows[1][0] is line
            or any(map(_NUMBER, cells[:2]))
            and len(cells) < 3
        ):
            break
        wordy = len(cells) > 2 and not _NUMBER(cells[2]) and cells[2] != "{}"
        if not (wordy or _TITLE_WORDS(folded(line.text)) or all(map(_NUMBER, later))):
            if len(cells) == 1 and any(len(row) > 1 for _, row in rows) and " " in cells[0]:
                raise line.error(
                    "If this is a title, put # before it. If it is a vertex, put it last."
                )
            break
        if _NUMBER(cells[0]):
            break
        rows = rows[1:]
    return _checked(rows)


def _checked(rows: Rows) -> Rows:
    for line, cells in rows:
        if not all(cells[:2]):
            raise line.error("An edge needs a vertex at each end.")
        if len(cells) > 3 or len(cells) == 3 and not _NUMBER(cells[2]) and cells[2] != "{}":
            raise line.error("Expected the two ends of one edge. For several, write 1-2, 2-3.")
    spellings: dict[str, str] = {}
    for line, cells in rows:
        for name in cells[:2]:
            other = spellings.setdefault(plain(name).casefold().rstrip("."), name)
            if other != name and len(name) > 1:
                raise line.error(
                    f"Are “{other}” and “{name}” one vertex? Spell them alike, or apart."
                )
    widths = {len(cells) for _, cells in rows}
    if widths >= {2, 3}:
        line = next(line for line, cells in rows if len(cells) == 3)
        raise line.error("Only some rows have a third number. Put one edge on each row.")
    return rows
