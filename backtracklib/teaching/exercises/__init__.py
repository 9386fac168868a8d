"""The lessons' exercises, by name. Each lesson states its own, with the inputs that they get."""

from ..exercise import Exercise
from ..rule_exercise import RuleExercise
from . import (
    alphabeta,
    coloring,
    hamiltonian,
    knapsack,
    partition,
    queens,
    subsets,
    tictactoe,
    turnpike,
)

_TOPICS = (
    subsets,
    queens,
    coloring,
    hamiltonian,
    knapsack,
    partition,
    turnpike,
    tictactoe,
    alphabeta,
)

EXERCISES: dict[str, Exercise | RuleExercise] = {
    exercise.name: exercise for topic in _TOPICS for exercise in topic.EXERCISES
}
