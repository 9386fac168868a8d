"""The sack with the items that make its bound, and the two piles of a partition."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import Any

from ...problems.knapsack import Item, Knapsack, Sack
from ...problems.partition import Partition, Split
from ...words import rounded, shorten, show
from .. import style as s
from ..sketch import Sketch
from .registry import PANEL, Visit, state_picture

_FLOOR, _MOST_BLOCKS = 270, 40

Block = tuple[Any, str]  # Its size and its name.


def _stack(
    sketch: Sketch, x: float, width: float, top: float, blocks: list[Block], unit: Any, **style: Any
) -> float:
    """Pile blocks up from `top`, `unit` pixels to a unit of size. Returns the new top."""
    if len(blocks) > _MOST_BLOCKS:
        blocks = [(sum(size for size, _ in blocks), f"{len(blocks):,} of them")]
    for size, name in blocks:
        height = min(float(size * unit), top - 2)
        sketch.box(x, top - height / 2, width, height, **style)
        if height > 11:
            sketch.text(x, top - height / 2, name, min(12, height - 2), room=width - 8)
        top -= height
    return top


def _facts(sketch: Sketch, lines: Iterable[str]) -> None:
    for line in lines:
        sketch.text(0, sketch.height + 10, line, 13.5, align=0, room=PANEL)
        sketch.height += 21


def _best(visit: Visit) -> list[str]:
    if visit.best is None:
        return []
    return [f"best so far {'none yet' if abs(visit.best) == inf else rounded(visit.best)}"]


@state_picture.register
def _sack(problem: Knapsack, visit: Visit) -> Sketch:
    sack: Sack = visit.state
    sketch, x, width, rim = Sketch(PANEL, _FLOOR + 14), 82, 140, 80
    unit = Fraction(_FLOOR - rim) / (problem.capacity or 1)

    def blocks(items: Iterable[Item]) -> list[Block]:
        return [
            (item.weight, f"item {item.number}: profit {rounded(item.profit)}") for item in items
        ]

    def note(low: float, high: float, text: str, color: str) -> None:
        if low - high > 13:
            sketch.text(x + width / 2 + 12, (low + high) / 2, text, 12, color, align=0, room=94)

    numbers = set(sack.taken)
    taken = blocks(item for item in problem.items[: sack.level] if item.number in numbers)
    fill, edge = (s.LIGHT_RED, s.RED) if sack.room < 0 else ("#a9d6f2", s.BLUE)
    top = _stack(sketch, x, width, _FLOOR, taken, unit, fill=fill, edge=edge)
    note(_FLOOR, max(top, rim), "taken", edge)
    bound = ["too heavy, so no bound"]
    if sack.room >= 0:
        profit, room, level = problem.fill(sack)
        extra = blocks(problem.items[sack.level : level])
        filled = _stack(sketch, x, width, top, extra, unit, fill=s.PALE, edge=s.GREY)
        note(top, filled, "would fit", s.GREY)
        terms = [rounded(sack.profit)] + [rounded(profit - sack.profit)] * bool(extra)
        if level < len(problem.items) and room:
            item = problem.items[level]
            share = f"{rounded(room)}/{rounded(item.weight)}"
            _stack(sketch, x, width, filled, [(item.weight, "")], unit, edge=s.GREY, dashed=True)
            _stack(
                sketch, x, width, filled, [(room, blocks([item])[0][1])], unit, fill=s.LIGHT_GOLD
            )
            note(filled, rim, f"{share} of it fits", s.INK)
            terms.append(f"{share} × {rounded(item.profit)}")
        working = [f"  = {' + '.join(terms)}"] if len(terms) > 1 else []
        bound = [f"bound {rounded(problem.bound(sack))}", *working]
    left, right = x - width / 2 - 4, x + width / 2 + 4
    walls = [(left, rim), (left, _FLOOR + 3), (right, _FLOOR + 3), (right, rim)]
    sketch.line([(left - 6, rim - 5), *walls, (right + 6, rim - 5)], s.INK, 3)
    sketch.text(right + 10, rim - 10, f"capacity {rounded(problem.capacity)}", 12, align=0, room=92)
    load = f"profit {rounded(sack.profit)}, weight {rounded(sack.weight)}"
    _facts(sketch, [*_best(visit), load, *bound])
    return sketch


@state_picture.register
def _two_piles(problem: Partition, visit: Visit) -> Sketch:
    split: Split = visit.state
    sketch, numbers, chosen = Sketch(PANEL, _FLOOR + 36), problem.numbers, set(split.left)
    unit = Fraction(_FLOOR - 10) / (sum(max(n, -n) for n in numbers) or 1)
    for x, side, on_left in ((52, "left", True), (150, "right", False)):
        pile = [numbers[i] for i in range(split.level) if (i in chosen) == on_left]
        blocks = [(abs(number), show(number)) for number in pile]
        fill = s.LIGHT_GREEN if visit.solution else s.LIGHT_BLUE if on_left else s.PALE
        _stack(
            sketch, x, 84, _FLOOR, blocks, unit, fill=fill, edge=visit.color if on_left else s.GREY
        )
        sketch.text(x, _FLOOR + 16, f"{side} {rounded(sum(pile))}", 13.5, font="bold", room=92)
    sketch.line([(0, _FLOOR), (202, _FLOOR)], s.INK, 2)
    if min(numbers, default=0) >= 0:  # Otherwise a pile's height is not its sum.
        half = Fraction(problem.total, 2)
        y = _FLOOR - float(half * unit)
        sketch.segments([((a, y), (b, y)) for a, b in ((0, 10), (94, 108), (192, 204))], s.RED, 2)
        sketch.text(207, y, f"half {rounded(half)}", 12, s.RED, align=0, room=52)
    waiting = shorten(", ".join(map(show, numbers[split.level : split.level + 15])), 26)
    status = f"to place: {waiting}" if waiting else f"difference {rounded(problem.value(split))}"
    _facts(sketch, [status, *_best(visit)])
    return sketch
