"""What a traced function says at each step, in its own names and lines."""

import ast
import textwrap
from functools import cached_property
from typing import Any

from ..engine import CUT, SOLUTION
from ..tracing.choices import briefly
from ..tracing.conditions import Fact
from ..tracing.snapshots import frozen, text_of
from ..tracing.trace_run import TraceRun
from ..tracing.tree import is_call, is_remembered, is_test
from ..tracing.undoing import has_succeeded
from ..words import counted, listed, shorten
from .story import ReturningStory, Step

# What each comparison says when it holds, and when it does not.
_SIGNS = {
    "Eq": ("equals", "is not"),
    "NotEq": ("is not", "equals"),
    "Lt": ("is less than", "is not less than"),
    "LtE": ("is at most", "is more than"),
    "Gt": ("is more than", "is not more than"),
    "GtE": ("is at least", "is less than"),
    "In": ("is in", "is not in"),
    "NotIn": ("is not in", "is in"),
    "Is": ("is", "is not"),
    "IsNot": ("is not", "is"),
}
_MATH = {"Lt": "<", "LtE": "≤", "Gt": ">", "GtE": "≥", "Eq": "=", "NotEq": "≠"}


class TraceStory(ReturningStory):
    run: TraceRun

    def __init__(self, run: TraceRun) -> None:
        super().__init__(run)
        self.goal = (SOLUTION, "solution") if run.is_search else (0, "")

    def returned(self, node: int) -> bool:
        return self.run.nodes[node].has_returned

    def highlight(self) -> int:
        if self.run.findings:
            return int(self.run.findings[0].step) - 1
        find = self.run.marks.rfind if self.run.improves else self.run.marks.find
        node = find(SOLUTION)
        return self.steps - 1 if node < 0 else self.step_at(node)

    def choice(self, node: int) -> str:
        return self.run.choice(node)

    def result(self, node: int) -> str:
        """What a finished call handed back; nothing for None."""
        call = self.run.nodes[node]
        return "" if call.value is None or is_test(call) else shorten(text_of(call.value), 80)

    def call(self, node: int) -> str:
        call, state = self.run.nodes[node], self.run.state(node)
        if call.arguments is not None:
            name = ast.unparse(call.site.node.func) if call.site else call.plan.name
            return f"{name}({shorten(', '.join(map(text_of, call.arguments)))})"
        if call.plan.name == "the script":
            return "the script"
        names = (call.plan.function or call.plan).parameters
        texts = {name: text_of(state[name]) for name in names if name in state and name != "self"}
        shown = [
            f"{name}={text}" if len(text) <= 24 else _shorter(name, state[name])
            for name, text in texts.items()
        ]
        return f"{call.plan.name}({', '.join(shown)})"

    def candidate(self, node: int) -> str:
        """Such as "`col` = 2"."""
        call = self.run.nodes[node]
        if not (call.site and call.loop):
            return f"“{self.choice(node)}”"
        targets = call.guard.loop if call.guard and not is_call(call) else call.site.loop
        named = listed(f"{ast.unparse(t)} = {text_of(v)}" for t, v in zip(targets, call.loop))
        chosen = self.choice(node).partition(" (")[0]
        return named if chosen in named or not call.site.item else f"{named} ({chosen})"

    def reason(self, node: int) -> str:
        call = self.run.nodes[node]
        if is_test(call):
            return f"`{self.call(node)}` returned {text_of(call.value)}"
        return "; and ".join(map(_told, call.facts)) or "a test turns it down"

    def narrate(self, step: Step) -> str:
        run, node = self.run, step.node
        call, mark = run.nodes[node], run.marks[node]
        error = f" Then: {run.error}" if run.error and node == run.visited - 1 else ""
        returns = f"returns {self.result(node)}".strip()
        if step.leaving:
            return f"{self.call(node)} {returns}.{self._left_behind(node)}"
        if is_remembered(call):
            return f"{self.call(node)} is remembered, and {returns} at once."
        if is_test(call):
            return f"Cut: {self.reason(node)}.{error}"
        tried = f"Try {self.candidate(node)}" if node and run.is_search else ""
        said = f"{tried}: call {self.call(node)}" if tried else f"Call {self.call(node)}"
        said = said if is_call(call) else tried
        if mark == CUT:
            return f"{said}. It is cut, by {self.reason(node)}.{error}"
        if mark == SOLUTION:
            return (
                f"{said}. That is a solution: {shorten(text_of(run.answers(node)[0]), 90)}.{error}"
            )
        return (
            f"{said}, which {returns} at once."
            if self.is_finished(node, step)
            else f"{said}.{error}"
        )

    def _left_behind(self, node: int) -> str:
        before, after = self.run.state(node), self.run.state_on_return(node)
        answers = {record.variable for record in self.run.nodes[node].plan.records}
        changed = [
            f"`{name}`" for name in before if before[name] != after[name] and name not in answers
        ]
        if not changed:
            return ""
        if has_succeeded(self.run, self.run.nodes[node]):
            return f" It has succeeded, so its changes to {listed(changed)} stay."
        return f" It leaves {listed(changed)} changed."

    @cached_property
    def _lines(self) -> dict[tuple[str, int], str]:
        lines: dict[tuple[str, int], str] = {}
        for plan in sorted(self.run.plans, key=lambda plan: not plan.is_recursive):
            if plan.function:
                source, node = self.run.sources[plan.file].split("\n"), plan.function.node
                first, last = getattr(node, "lineno", 1), getattr(node, "end_lineno", len(source))
                block = textwrap.dedent("\n".join(source[first - 1 : last])).split("\n")
                for number, text in enumerate(block, first):
                    lines.setdefault((plan.file, number), f"{number:>2} {shorten(text, 64)}")
        return dict(sorted(lines.items()))

    @cached_property
    def code(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._lines.values())

    def line(self, step: Step) -> int:
        call = self.run.nodes[step.node]
        plan, function = call.plan, call.plan.function
        if step.leaving:
            number = call.exit_line or function and function.node.body[-1].end_lineno
        elif call.answers and self.run.is_search:
            number = call.answers[0].record.statement.lineno
        elif call.guard and self.run.marks[step.node] == CUT:
            number = call.guard.line
        elif self.run.marks[step.node] == SOLUTION and call.exit_line:
            number = call.exit_line
        elif call.site and call.parent and step.node:
            plan, number = call.parent.plan, call.site.node.lineno
        else:
            number = function and getattr(function.node, "lineno", 1)
        places = list(self._lines)
        return places.index((plan.file, number)) if (plan.file, number) in places else -1

    def outcome(self) -> str:
        run, parts = self.run, []
        if run.is_search:
            parts.append(counted(run.marks.count(CUT), "cut"))
            if not run.only_scores:
                parts.append(counted(run.marks.count(SOLUTION), "solution"))
        if not run.complete:
            parts.append(f"{run.error.partition(':')[0]} raised" if run.error else "no result")
        elif run.value is not None or not parts:
            parts.append(f"returned {shorten(text_of(frozen(run.value)), 40)}")
        return ", ".join(parts)

    def facts(self, node: int) -> dict[str, Any]:
        call = self.run.nodes[node]
        return super().facts(node) | {"value": call.value, "remembered": is_remembered(call)}


def _shorter(name: str, value: Any) -> str:
    return f"{name}={value.kind}({briefly(value)}, …)" if hasattr(value, "fields") else name


def _told(fact: Fact) -> str:
    """The part of the condition that decided, with its values."""
    part, truth, values, because = fact
    texts = [shorten(text_of(value), 40) for value in values]
    count = len(part.signs) + 1
    names = [
        f"{name} = {text}"
        for name, value, text in zip(part.names, values[count:], texts[count:])
        if isinstance(value, int | float | str | tuple) and len(text) < 20
    ]
    where = f", with {listed(names)}" if names else ""
    if because:
        return f"`{part.text}`, through {'; and '.join(map(_told, because))}"
    if part.kind != "compare" or ... in values[:count]:
        return f"`{part.text}`: it is {texts[0] if part.kind != 'compare' else truth}{where}"
    if count == 2:
        return f"`{part.text}`: {texts[0]} {_SIGNS[part.signs[0]][not truth]} {texts[1]}{where}"
    chain = texts[0] + "".join(
        f" {_MATH.get(s, _SIGNS[s][0])} {t}" for s, t in zip(part.signs, texts[1:])
    )
    return f"`{part.text}`: {chain} is {'true' if truth else 'false'}{where}"
