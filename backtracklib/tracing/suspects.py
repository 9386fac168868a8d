"""A bug that has been found, and one that a trial run has yet to confirm."""

from typing import NamedTuple

from .repairs import Repair
from .trace_run import TraceRun

NOT_UNDONE, NOT_COPIED, RESULT_IGNORED, GIVES_UP = (
    "not undone",
    "not copied",
    "result ignored",
    "gives up",
)


class Finding(NamedTuple):
    kind: str
    variable: str
    line: int
    step: int  # Counted from 1, as the explorer does.
    text: str

    def __repr__(self) -> str:
        return f"Line {self.line}: {self.text} See step {self.step:,}."


class Suspect(NamedTuple):
    finding: Finding
    repairs: list[Repair]  # Any one of them may be the cure.


def step_of(run: TraceRun, node: int, leaving: bool = True) -> int:
    return int(run.story.step_at(node, leaving)) + 1
