"""Searches that take turns, for when nobody can tell beforehand which of them suits the input.

A search is a generator. It yields the effort that it has just spent, and returns its answer.
Effort is a rough count of microseconds. No clock is read, so an input always gets the same answer.
"""

from collections.abc import Generator
from math import inf
from typing import Any, TypeAlias, TypeVar

from .progress import Progress
from .walk import Expand

Answer = TypeVar("Answer")
Search: TypeAlias = Generator[float, None, Answer]

TURN = 100  # The effort of one turn. Changing turns more often would cost more than it saves.
GAVE_UP: Any = object()  # What `depth_first` returns when it runs out of patience.


def first_to_finish(
    shares: dict[Search[Answer], float], head_start: float, progress: Progress
) -> Answer:
    """The first answer from any of these searches, each of which gets its share of the effort.

    The first search has a head start, so that an easy input never pays for setting up the others.
    """
    searches = list(shares)
    spent = [-head_start] + [0.0] * (len(searches) - 1)
    while True:
        turn = spent.index(min(spent))
        search, effort = searches[turn], 0.0
        try:
            while effort < TURN:
                progress.tick()
                effort += next(search)
            spent[turn] += effort / shares[search]
        except StopIteration as finished:
            answer: Answer = finished.value
            return answer


def depth_first(root: Any, expand: Expand, effort: float, patience: float = inf) -> Search[Any]:
    """The first solution node or None, at `effort` a node. Gives up after `patience` dead ends."""
    untried = [root]
    while untried:
        node = untried.pop()
        children = expand(node)
        if children is None:
            return node
        if not children and (patience := patience - 1) < 0:
            return GAVE_UP
        untried += reversed(list(children))
        yield effort
    return None
