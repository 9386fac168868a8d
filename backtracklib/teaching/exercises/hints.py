"""Hints for known mistakes, when the smallest input that fails cannot tell them apart."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations
from typing import Any

Mistakes = Mapping[str, Callable[..., Any]]


class AnyOf:
    """What a mistake may answer when it leaves a tie. It equals each of those answers."""

    def __init__(self, answers: list[Any]) -> None:
        self.answers = answers

    def __eq__(self, answer: object) -> bool:
        return answer in self.answers


def with_ties(mistakes: Mistakes) -> Mistakes:
    """Add a hint for each group of mistakes, so that a tie names them all and does not guess.

    A group matches an answer only if all its members do, and the first of equal matches wins.
    """
    groups = {
        "Several mistakes give this answer. "
        + " ".join(f"({i}) {hint}" for i, hint in enumerate(group, 1)): partial(
            _AllOf, [mistakes[hint] for hint in group]
        )
        for size in range(len(mistakes), 1, -1)
        for group in combinations(mistakes, size)
    }
    return {**groups, **mistakes}


class _AllOf:
    def __init__(self, models: list[Callable[..., Any]], *case: Any) -> None:
        self.models, self.case = models, case

    def __eq__(self, answer: object) -> bool:
        return all(model(*self.case) == answer for model in self.models)
