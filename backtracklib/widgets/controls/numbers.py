"""Boxes for a knapsack's items and for a partition's numbers."""

from contextlib import suppress
from typing import Any

from ...problems.knapsack import Knapsack
from ...problems.partition import Partition
from ...reading.numbers import parse_knapsack
from ...typed import parse_number
from ...words import in_full
from ..parts import small_box, text_area
from .base import SearchControls, registered


@registered.register(Knapsack)
class KnapsackControls(SearchControls):
    def __init__(self, problem: Knapsack, **options: Any) -> None:
        super().__init__(problem, **options)
        self.profits = self.watch(text_area("profits", in_full(problem.profits)))
        self.weights = self.watch(text_area("weights", in_full(problem.weights)))
        self.profits.layout.flex = self.weights.layout.flex = "1 1 45%"
        self.capacity = self.watch(small_box("capacity", in_full([problem.capacity]), 160))
        self.inputs = [self.profits, self.weights, self.capacity, self.upload_button(self._load)]

    def _load(self, text: str) -> None:
        typed = self.subject.capacity
        with suppress(ValueError):
            typed = parse_number(self.capacity.value)
        problem = parse_knapsack(text, usual_capacity=typed)
        self.profits.value, self.weights.value = in_full(problem.profits), in_full(problem.weights)
        self.capacity.value = in_full([problem.capacity])

    def build(self) -> Any:
        capacity = parse_number(self.capacity.value)
        return type(self.subject)(self.profits.value, self.weights.value, capacity)


@registered.register(Partition)
class PartitionControls(SearchControls):
    def __init__(self, problem: Partition, **options: Any) -> None:
        super().__init__(problem, **options)
        self.box = self.watch(text_area("numbers", in_full(problem.numbers)))
        self.inputs = [self.box]

    def build(self) -> Any:
        return type(self.subject)(self.box.value)
