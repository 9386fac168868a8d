"""Choose the items of greatest profit that fit in a sack."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from ..exact import Exact, amounts, number_list, same_kind
from ..problem import Problem, Rule
from ..words import counted, rounded, show


class Item(NamedTuple):
    number: int  # Its place in the user's lists.
    profit: Exact
    weight: Exact


class Sack(NamedTuple):
    """A node: the first `level` items, in order of profit per weight, are decided."""

    level: int
    taken: tuple[int, ...]  # Item numbers.
    profit: Exact
    weight: Exact
    room: Exact  # Negative when the sack is too heavy.


class Knapsack(Problem):
    """The 0-1 knapsack problem. A solution is the numbers of the items taken, ascending.

    >>> from backtracklib import search
    >>> run = search(Knapsack([40, 30, 50, 10], [2, 5, 10, 5], 16))
    >>> run.value, run.solutions[-1]
    (90, (0, 2))
    """

    rule_name = "weight and bound"

    def __init__(self, profits: Iterable[Any], weights: Iterable[Any], capacity: Any) -> None:
        self.profits = number_list(profits, "The profits")
        self.weights = number_list(weights, "The weights")
        if len(self.profits) != len(self.weights):
            raise ValueError(
                f"There are {counted(len(self.profits), 'profit')} but "
                f"{counted(len(self.weights), 'weight')}. Each item needs one of each."
            )
        [self.capacity] = amounts([capacity], "The capacity")
        self.gains = amounts(self.profits, "A profit")
        self.loads = amounts(self.weights, "A weight")
        self._as_given = same_kind(self.profits)
        self.root = Sack(0, (), 0, 0, self.capacity)

    @cached_property
    def items(self) -> list[Item]:
        """Richest first. Sorting fractions is slow, so it waits until a search needs it."""
        items = map(Item, range(len(self.gains)), self.gains, self.loads)
        return sorted(items, key=_richest_first)

    def children(self, sack: Sack) -> Iterator[Sack]:
        level, taken, profit, weight, room = sack
        if level < len(self.items):
            number, gain, load = self.items[level]
            yield Sack(level + 1, taken + (number,), profit + gain, weight + load, room - load)
            yield Sack(level + 1, taken, profit, weight, room)

    def fill(self, sack: Sack) -> tuple[Exact, Exact, int]:
        """Add whole items while they fit. Returns the profit, the room left and the next item."""
        profit, room, items = sack.profit, sack.room, self.items
        for level in range(sack.level, len(items)):
            _, gain, load = items[level]
            if load > room:
                return profit, room, level
            profit, room = profit + gain, room - load
        return profit, room, len(items)

    def bound(self, sack: Sack) -> Exact:
        """The profit of a sack that fits, once it is filled with whole items and part of one."""
        profit, room, level = self.fill(sack)
        if level == len(self.items):
            return profit
        return profit + Fraction(room * self.items[level].profit, self.items[level].weight)

    def promising(self, sack: Sack, best: Exact) -> bool:
        if sack.room < 0:
            return False
        profit, room, level = self.fill(sack)
        if level == len(self.items):
            return profit > best
        _, gain, load = self.items[level]
        return (profit - best) * load + room * gain > 0  # bound > best, with no division

    def is_solution(self, sack: Sack) -> bool:
        return sack.room >= 0

    def value(self, sack: Sack) -> Exact:
        return sack.profit

    def answer(self, sack: Sack) -> tuple[int, ...]:
        return tuple(sorted(sack.taken))

    def as_given(self, value: Exact) -> Any:
        return self._as_given(value)

    def reason(self, sack: Sack, best: Exact) -> str:
        if sack.room < 0:
            return f"the weight is {show(sack.weight)}, over the capacity of {show(self.capacity)}"
        return (
            f"its bound, {rounded(self.bound(sack))}, does not beat the best so far, {show(best)}"
        )

    def label(self, sack: Sack) -> str:
        bound = "too heavy" if sack.room < 0 else f"bound {rounded(self.bound(sack))}"
        return f"profit {rounded(sack.profit)}\nweight {rounded(sack.weight)}\n{bound}"

    def choice(self, sack: Sack) -> str:
        return "take" if sack.taken[-1:] == (self.items[sack.level - 1].number,) else "skip"

    def describe(self, sack: Sack) -> str:
        if sack.level == 0:
            return "The empty sack"
        verb = "Taking" if self.choice(sack) == "take" else "Skipping"
        return f"{verb} item {self.items[sack.level - 1].number}"

    def level(self, depth: int) -> str:
        return f"item {self.items[depth - 1].number}" if depth else ""

    def rules(self) -> dict[str, Rule]:
        return {"weight only": weight_only} | super().rules()

    def __repr__(self) -> str:
        return f"Knapsack of capacity {show(self.capacity)}, {counted(len(self.items), 'item')}"


def _richest_first(item: Item) -> tuple[bool, Exact]:
    return (True, -Fraction(item.profit, item.weight)) if item.weight else (False, 0)


def weight_only(sack: Sack, best: Exact) -> bool:
    return sack.room >= 0
