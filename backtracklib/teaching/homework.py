"""What a homework notebook calls: the student's own questions, visible checks and marking."""

import builtins
import os
from collections.abc import Callable, Sequence
from html import escape
from string import ascii_lowercase
from types import FunctionType
from typing import Any

from ..words import counted
from .checking import check
from .exercise import Exercise, Wrong
from .questions import Question, Verdict
from .report import BLANK, PARTLY, PASSED, WRONG, Report
from .rule_exercise import RuleExercise
from .topics import topic_named

FEEDBACK = "backtracklib_feedback"  # In an output's metadata: this may be shown to the student.


def student() -> str:
    """Whose instance to use. `assign` and `grade` put each student's seed in place of this call."""
    return os.environ.get("BACKTRACKLIB_STUDENT", "instructor")


class Quiz:
    """Tracing questions on the instance that this seed gives. Display it to see them."""

    def __init__(self, topic: str, seed: object) -> None:
        self._topic = topic_named(topic)
        self._run = self._topic.instance(seed)
        self._questions = dict(zip(ascii_lowercase, self._topic.paper(self._run)))

    def _lines(self) -> list[str]:
        asked = [f"({letter}) {question.text}" for letter, question in self._questions.items()]
        return [self._topic.statement(self._run), self._topic.conventions, *asked]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from ..drawing.canvas import to_figure
        from ..drawing.sketch import stacked
        from .question_pictures import given

        statement, *rest = map(escape, self._lines())
        html = "".join(f"<p>{line}</p>" for line in (f"<b>{statement}</b>", *rest))
        display({"text/plain": repr(self), "text/html": html}, raw=True)
        if sketch := given(self._run.problem, self._run):
            display(to_figure(stacked([sketch], 8), "A picture of the instance above."))

    def check_form(self, answers: Any) -> Report:
        """Are the answers complete and readable? This does not say whether they are right."""
        answers = self._one_each(answers)
        if all(answer in (None, ...) for answer in answers):
            return Report("tracing", BLANK, "Write your answers, then run this cell again.")
        faults = {}
        for (letter, question), answer in zip(self._questions.items(), answers):
            try:
                question.judge("" if answer in (None, ...) else answer)
            except ValueError as error:
                faults[f"({letter})"] = str(error)
        if faults:
            return Report("tracing", WRONG, "Some answers cannot be read.", faults)
        summary = "Every answer can be read. Whether it is right is judged after you hand in."
        return Report("the form of your answers", PASSED, summary, score=1.0)

    def _one_each(self, answers: Any) -> list[Any]:
        given = list(answers) if isinstance(answers, list | tuple) else []
        return (given + [None] * len(self._questions))[: len(self._questions)]

    def mark(self, answers: Any, points: float) -> float:
        """For a hidden test: give the feedback, and return the points earned."""
        verdicts = list(map(_verdict, self._questions.values(), self._one_each(answers)))
        right = sum(verdict.right for verdict in verdicts)
        details = {
            f"({letter})": f"{question.text} {'Right.' if verdict.right else verdict.words}"
            for (letter, question), verdict in zip(self._questions.items(), verdicts)
        }
        status = PASSED if right == len(verdicts) else PARTLY if right else WRONG
        statement = self._topic.statement(self._run)
        report = Report("tracing", status, statement, details, right / len(verdicts))
        if not report.passed:
            report.draw = self._solved_tree
        wrong = [letter for letter, verdict in zip(self._questions, verdicts) if not verdict.right]
        return _publish(report, [f"Question ({letter}) is wrong." for letter in wrong], points)

    def _solved_tree(self) -> Any:
        from ..drawing.figures import draw

        return draw(self._run)


def _verdict(question: Question, answer: Any) -> Verdict:
    try:
        return question.judge("" if answer in (None, ...) else answer)
    except ValueError:
        return Verdict(False, f"No answer could be read. The answer is {question.key}.")


def examples(function: Callable[..., Any], cases: Sequence[tuple[Any, ...]]) -> Report:
    """A visible check. Each case is the arguments, followed by the right answer."""
    expected = {repr(case[:-1]): case[-1] for case in cases}

    def judge(answer: Any, *arguments: Any) -> None:
        right = expected[repr(arguments)]
        if (bool(answer) if isinstance(right, bool) else _listed(answer)) != _listed(right):
            raise Wrong(f"It should return {right!r}.")

    name = getattr(function, "__name__", "examples")
    report = check(Exercise(name, lambda: [case[:-1] for case in cases], judge), function)
    if report.passed:
        report.summary = f"Right on {counted(len(cases), 'example')}. Marking tries many more."
    return report


def _listed(value: Any) -> Any:
    return list(map(_listed, value)) if isinstance(value, list | tuple) else value


def mark(
    exercise: Callable[[], Exercise | RuleExercise], function: Callable[..., Any], points: float
) -> float:
    """For a hidden test: judge `function`, give the feedback, and return the points earned.

    `exercise` builds the exercise, and must import all that it uses. It is cut off from the
    notebook's variables, so a student who names something `sum` cannot break it.
    """
    report = check(FunctionType(exercise.__code__, {"__builtins__": builtins})(), function)
    raised = report.details.get("What is wrong", "").partition(":")[0]
    known = (raised.startswith("It raised") and raised) or report.details.get("Hint")
    first = f"A wrong answer to {report.details.get('Smallest input that fails')}."
    mistake = "Not done." if report.verdict == BLANK else report.summary or known or first
    return _publish(report, [] if report.passed else [mistake], points)


def _publish(report: Report, mistakes: list[str], points: float) -> float:
    from IPython.display import display

    text = {"text/plain": str(report), "text/html": report.html()}
    display(text, metadata={FEEDBACK: mistakes}, raw=True)
    if figure := report.figure():
        data, metadata = figure.bundle()
        display(data, metadata=metadata | {FEEDBACK: []}, raw=True)
    return round(points * report.score, 2)
