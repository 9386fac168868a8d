"""A colouring with its clashing edge lit, and a path growing through a graph."""

from itertools import pairwise

from ...problems.coloring import Coloring
from ...problems.hamiltonian import Hamiltonian
from ...problems.network import Network, Vertex
from .. import style as s
from ..sketch import Sketch
from .graph_view import view_of
from .registry import Visit, state_picture

_PAINTS = ("#8fcdf2", "#f6c26b", "#8fdcbc", "#e8b3d3", "#f4ee8c", "#c3b8f0", "#f2a688", "#c8ced6")


@state_picture.register
def _coloring(problem: Coloring, visit: Visit) -> Sketch:
    colors = problem.answer(visit.state)
    newest = problem.vertices[max(0, len(colors) - 1) :][:1]
    clashes = problem.clashes(visit.state) if visit.cut else []
    view = view_of(problem.graph, [*newest, *clashes, *_neighbors(problem.graph, newest)])
    paints = {v: _PAINTS[colors[v] % len(_PAINTS)] if v in colors else s.WHITE for v in view.places}

    sketch = view.sketch()
    for vertex, outline in view.outlines.items():
        sketch.shape(outline, fill=paints[vertex] if vertex in colors else s.PALE, edge=s.GREY)
    view.draw_edges(sketch, view.edges, s.GREY)
    view.draw_edges(sketch, [(newest[0], other) for other in clashes], s.RED, 5)
    for vertex in view.places:
        view.draw_vertex(sketch, vertex, paints[vertex], s.INK, vertex in newest and bool(colors))
    # The colour's number too, for readers who cannot tell the paints apart.
    for vertex, (x, y) in view.places.items():
        if vertex in colors and view.size > 0.5:
            x, y = x + (view.widths[vertex] / 2 + 1) * view.size, y + 12 * view.size
            sketch.box(x, y, 13 * view.size, 14 * view.size, fill=s.INK)
            number = str(colors[vertex])
            sketch.text(x, y, number, 12 * view.size, s.WHITE, font="bold", room=12 * view.size)
    return sketch


@state_picture.register
def _circuit(problem: Hamiltonian, visit: Visit) -> Sketch:
    path, exits = visit.state, problem.exits
    near = [*path[-2:], *path[-3:-2], *_neighbors(problem.graph, path[-2:][:1])]
    view = view_of(problem.graph, near)
    steps = list(pairwise(path))
    wrong = []
    if visit.cut and steps and (path[-1] in path[:-1] or path[-1] not in exits[path[-2]]):
        wrong = [steps.pop()]
    elif visit.cut and len(path) == problem.n > 1:
        wrong = [(path[-1], path[0])]
    elif visit.solution:
        steps.append((path[-1], path[0]))

    sketch = view.sketch()
    for outline in view.outlines.values():
        sketch.shape(outline, fill=s.PALE, edge=s.FAINT)
    view.draw_edges(sketch, view.edges, s.FAINT if steps else s.GREY)
    view.draw_edges(sketch, steps, s.GREEN if visit.solution else s.BLUE, 4 * max(view.size, 0.6))
    view.draw_edges(sketch, wrong, s.RED, 2.5, dashed=True)
    on_path = set(path[:-1] if visit.cut and wrong and wrong[0][1] == path[-1] else path)
    fill = s.LIGHT_GREEN if visit.solution else s.LIGHT_BLUE
    for vertex in view.places:
        newest = vertex == path[-1]
        edge = visit.color if newest else s.INK
        view.draw_vertex(sketch, vertex, fill if vertex in on_path else s.WHITE, edge, newest)
    return sketch


def _neighbors(graph: Network, vertices: tuple[Vertex, ...]) -> list[Vertex]:
    return [other for vertex in vertices for other in sorted(graph.exits[vertex], key=str)]
