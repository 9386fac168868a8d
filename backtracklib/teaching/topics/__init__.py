"""The topics of the tracing questions, one for each lesson."""

from ...words import listed, shorten
from ..questions import Topic
from .games import ALPHABETA, TICTACTOE
from .searches import COLORING, HAMILTONIAN, KNAPSACK, PARTITION, QUEENS, SUBSETS, TURNPIKE

TOPICS = {
    "subsets": SUBSETS,
    "queens": QUEENS,
    "coloring": COLORING,
    "hamiltonian": HAMILTONIAN,
    "knapsack": KNAPSACK,
    "partition": PARTITION,
    "turnpike": TURNPIKE,
    "tictactoe": TICTACTOE,
    "alphabeta": ALPHABETA,
}


def topic_named(name: object) -> Topic:
    key = "".join(filter(str.isalpha, str(name).lower())).replace("colour", "color")
    if key not in TOPICS:
        raise ValueError(f"There is no topic {shorten(repr(name))}. Use {listed(TOPICS, 'or')}.")
    return TOPICS[key]
