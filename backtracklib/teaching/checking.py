"""`check`: judge a student's function at once."""

import pickle
from difflib import get_close_matches
from typing import Any

from ..words import listed, shorten
from .exercise import Exercise
from .exercises import EXERCISES
from .report import BLANK, WRONG, Report
from .rule_exercise import RuleExercise
from .sandbox import Sandbox
from .student_code import UNWRITTEN, blank_in


def check(name: str | Exercise | RuleExercise, function: Any) -> Report:
    """Judge `function` as the answer to an exercise, given by name or as an `Exercise`.

    The function runs in a child process, so it cannot hang or harm the caller.

    >>> report = check("queens.count", lambda n: n)
    >>> report.passed, report.details["Smallest input that fails"]
    (False, 'f(2)')
    """
    exercise = name if isinstance(name, Exercise | RuleExercise) else _named(name)
    if function is None or function is ...:
        return Report(exercise.name, BLANK, UNWRITTEN)
    if not callable(function):
        summary = (
            f"check needs the function itself, but got {shorten(repr(function))}. "
            "Leave off the brackets after its name."
        )
        return Report(exercise.name, WRONG, summary)
    try:
        sandbox = Sandbox(function)
    except (pickle.PicklingError, TypeError) as error:
        summary = (
            f"It uses a global variable that cannot be copied for the test ({error}). "
            "Let it work from its arguments alone."
        )
        return Report(exercise.name, WRONG, summary)
    with sandbox:
        report = exercise.assess(sandbox)
    if not report.passed and (blank := blank_in(function)):
        return Report(exercise.name, BLANK, blank)
    if report.details.get("What is wrong", "").startswith("It raised NotImplementedError"):
        return Report(exercise.name, BLANK, UNWRITTEN)
    return report


def _named(name: object) -> Exercise | RuleExercise:
    key = str(name).strip().lower().replace("colour", "color")
    if key not in EXERCISES:
        nearest = get_close_matches(key, EXERCISES, n=3, cutoff=0)
        raise ValueError(
            f"There is no exercise {shorten(repr(name))}. Did you mean {listed(nearest, 'or')}?"
        )
    return EXERCISES[key]
