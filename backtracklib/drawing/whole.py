"""A small tree, drawn whole. Its nodes stay put from step to step."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from ..run import Step
from . import lettering
from . import style as s
from .faces import BADGE, Face
from .layout import tidy
from .looks import Ghost, Look
from .sketch import Point, Sketch

MOST_NODES = 250  # No larger tree could be read whole, so none is laid out.
_SMALLEST, _LARGEST = 0.72, 1.45  # How far the nodes may be scaled.
_LEAST_GAP, _MOST_GAP = 19, 46  # Between one level and the next.
LEVEL_TEXT, _CHOICE_TEXT = 11, 10


class Spot(NamedTuple):
    node: int  # For a ghost, the node that skipped it.
    parent: int  # A place in the list of spots.
    depth: int
    width: float
    height: float
    ghost: Face | None = None


class WholeTree:
    def __init__(self, look: Look, width: float, height: float, ghost_levels: int) -> None:
        self.look, self.width = look, width
        self.spots = spots = _spots(look, ghost_levels)
        heights = [0.0] * (max(spot.depth for spot in spots) + 1)
        for spot in spots:
            heights[spot.depth] = max(heights[spot.depth], spot.height)
        self.levels = [look.level(depth) for depth in range(len(heights))]
        margin = max(lettering.width(level, LEVEL_TEXT) for level in self.levels) + 10

        xs = tidy([spot.parent for spot in spots], [spot.width for spot in spots], gap=2.5)
        span = max(x + spot.width / 2 for x, spot in zip(xs, spots))
        gaps, solid = len(heights) - 1, sum(heights) + BADGE + 10
        self.scale = min(
            width / (margin + span + 6), height / (solid + gaps * _LEAST_GAP), _LARGEST
        )
        gap = min(_MOST_GAP, (height / self.scale - solid) / max(gaps, 1))
        self.height = (solid + gaps * gap) * self.scale

        room = width / self.scale - margin - 6
        stretch = min(room / span, 2.2)
        self.left = (room - span * stretch) / 2
        tops = list(accumulate((row + gap for row in heights), initial=6.0))
        self.ys = [top + row / 2 for top, row in zip(tops, heights)]
        self.xs = [self.left + margin + x * stretch for x in xs]
        self.choices = self._roomy_choices()

    def sketch(self, step: Step, focus: int | None, lit: bool) -> Sketch:
        look, tree = self.look, Sketch(0, 0)
        faces = [self._face(spot, step) for spot in self.spots]
        path = set(look.run.path(focus)) if focus is not None else set()
        for level, y in zip(self.levels, self.ys):
            tree.text(self.left, y, level, LEVEL_TEXT, s.GREY, align=0)

        edges: dict[str, list[tuple[Point, Point]]] = {"later": [], "seen": [], "ghost": []}
        lit_edges, crosses = [], []
        for place, (spot, face) in enumerate(zip(self.spots[1:], faces[1:]), start=1):
            ends = (self._end(spot.parent, faces, +1), self._end(place, faces, -1))
            edges["later" if face is None else "ghost" if spot.ghost else "seen"].append(ends)
            if spot.node in path and not spot.ghost:
                lit_edges.append(ends)
            if face and spot.ghost and not self.spots[spot.parent].ghost:
                crosses.append([0.35 * a + 0.65 * b for a, b in zip(*ends)])
        tree.segments(edges["later"], s.PALE, 1.2)
        tree.segments(lit_edges, s.GOLD, 5)
        tree.segments(edges["seen"], s.GREY, 0.9)
        tree.segments(edges["ghost"], s.GREY, 0.9, dashed=True)
        self._name_edges(tree, faces)
        for x, y in crosses:
            tree.shape(s.CROSS, x, y, 7, 7, edge=s.RED, weight=1.9)

        if lit and focus is not None and (face := faces[focus]):
            face.halo(tree, self.xs[focus], self.ys[self.spots[focus].depth])
        for spot, face, x in zip(self.spots, faces, self.xs):
            if face is None:
                tree.circle(x, self.ys[spot.depth], 5, fill=s.FAINT)
            else:
                face.draw(tree, x, self.ys[spot.depth])
        sketch = Sketch(self.width, self.height)
        sketch.place(tree, scale=self.scale)
        return sketch

    def _name_edges(self, tree: Sketch, faces: list[Face | None]) -> None:
        for place, word in self.choices.items():
            if faces[place]:
                (x1, y1), (x2, y2) = (
                    self._end(self.spots[place].parent, faces, 1),
                    self._end(place, faces, -1),
                )
                x, y = 0.4 * x1 + 0.6 * x2, 0.45 * y1 + 0.55 * y2
                tree.box(x, y, lettering.width(word, _CHOICE_TEXT) + 3, 11, fill=s.WHITE)
                tree.text(x, y, word, _CHOICE_TEXT, s.GREY)

    def _roomy_choices(self) -> dict[int, str]:
        """The words for the edges, on each level that has room for them."""
        levels: dict[int, list[tuple[float, int, str]]] = {}
        for place, spot in enumerate(self.spots):
            if place and not spot.ghost and (word := self.look.choice(spot.node)):
                x = 0.4 * self.xs[spot.parent] + 0.6 * self.xs[place]
                levels.setdefault(spot.depth, []).append((x, place, word))
        return {
            place: word
            for level in levels.values()
            if all(
                b[0] - a[0] > lettering.width(a[2] + b[2], _CHOICE_TEXT) / 2 + 5
                for a, b in pairwise(level)
            )
            for _, place, word in level
        }

    def _face(self, spot: Spot, step: Step) -> Face | None:
        """None for a node whose turn has not come."""
        if spot.node >= step.seen:
            return None
        if spot.ghost:
            return spot.ghost if self.look.shows_ghosts(spot.node, step) else None
        return self.look.face(spot.node, step)

    def _end(self, place: int, faces: list[Face | None], side: int) -> Point:
        """Where an edge meets the top (-1) or the bottom (+1) of a node."""
        face = faces[place]
        height = face.size[1] if face else 0
        return self.xs[place], self.ys[self.spots[place].depth] + side * height / 2


def whole_tree(look: Look, width: float, height: float) -> WholeTree | None:
    """The tree laid out in this space, or None if its labels would be too small to read."""
    if look.run.visited <= MOST_NODES:
        for ghost_levels in (4, 1):
            tree = WholeTree(look, width, height, ghost_levels)
            if tree.scale >= _SMALLEST:
                return tree
    return None


def _spots(look: Look, ghost_levels: int) -> list[Spot]:
    run, spots = look.run, []
    for node in range(run.visited):
        widths, heights = zip(*(face.size for face in look.every_face(node)))
        spots.append(Spot(node, run.parent(node), run.depths[node], max(widths), max(heights)))

    def add(ghosts: list[Ghost], node: int, parent: int) -> None:
        for face, children in ghosts:
            spots.append(Spot(node, parent, spots[parent].depth + 1, *face.size, face))
            add(children, node, len(spots) - 1)

    for node in range(run.visited):
        add(look.ghosts(node, ghost_levels), node, node)
    return spots
