"""How a traced function's tree looks."""

import ast
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..engine import CUT, SOLUTION
from ..stories.story import Step
from ..tracing.choices import briefly, name_of_chosen, scope_of, value_in
from ..tracing.syntax import variable_of
from ..tracing.trace_run import TraceRun
from ..tracing.tree import is_call, is_remembered
from ..words import shorten
from . import style as s
from . import symbols
from .painters import Painter, lines_of
from .sketch import Sketch
from .symbols import Symbol
from .variables import variables_panel

_MOST_SAMPLED = 400


class TracePainter(Painter):
    """In a search, a node holds its choice. In a plain tree, its arguments and its result."""

    run: TraceRun

    def __init__(self, run: TraceRun) -> None:
        super().__init__(run)
        self._levels = self._named_levels() if run.is_search else {}
        if run.is_search:
            self.note = self._what_is_chosen()
            if run.only_scores:
                self.legend.remove(symbols.SOLUTION)
        else:
            self.legend, self.dot_names = [symbols.CALL], ("call",)
        if any(map(is_remembered, run.nodes)):
            self.legend.append(symbols.REMEMBERED)
        if run.findings:
            self.path_name = "path to the bug"
        elif not run.solutions:
            self.path_name = "last call"
        elif run.improves:
            self.path_name = "path to the best"

    def symbol(self, node: int, step: Step) -> Symbol:
        run, mark = self.run, self.run.marks[node]
        kind = symbols.SOLUTION if mark == SOLUTION else symbols.CUT if mark else self.legend[0]
        kind = symbols.REMEMBERED if is_remembered(run.nodes[node]) else kind
        if run.is_search:
            text = run.choice(node) if node else self._start()
            text = text.replace(" (", "\n(") if len(text) > 6 else text
            if run.only_scores and not mark and self.story.is_finished(node, step):
                text += f"\n→ {shorten(self.story.result(node), 12)}"
            return Symbol(kind, lines_of(text))
        lines = self._arguments(node)
        if self.story.is_finished(node, step) and (result := self.story.result(node)):
            lines.append(f"→ {shorten(result, 18)}")
        return Symbol(kind, lines_of("\n".join(lines)))

    def _start(self) -> str:
        """A walk begins somewhere: where the calls below are given their choice, so is the root."""
        root = self.run.nodes[0]
        site = root.children[0].site if root.children and root.plan.is_recursive else None
        if site and root.plan.function and len(site.loop) == 1 and not site.item:
            names = [name for name in root.plan.function.parameters if name != "self"]
            for name, argument in zip(names, site.node.args):
                if ast.unparse(argument) == ast.unparse(site.loop[0]):
                    return f"start\n{briefly(self.run.state(0)[name])}"
        return "start"

    def _arguments(self, node: int) -> list[str]:
        call = self.run.nodes[node]
        names = [name for name in (call.plan.function or call.plan).parameters if name != "self"]
        given = self.run.state(node) if call.arguments is None else dict(zip(names, call.arguments))
        lines = [call.plan.name] if len({p for p in self.run.plans if p.is_recursive}) > 1 else []
        varying = [name for name in names if name in given and name in self._varying] or names[:1]
        short = [name for name in varying if len(briefly(given.get(name))) < 8]
        return lines + [f"{name}={briefly(given.get(name))}" for name in (short or varying)[:3]]

    @cached_property
    def _varying(self) -> set[str]:
        states = [self.run.state(n) for n in range(min(self.run.visited, 60))]
        memos = {name for plan in self.run.plans for name in plan.memos}
        return {n for state in states for n in state if state[n] != states[0].get(n, ...)} - memos

    def _named_levels(self) -> dict[int, str]:
        """Such as "row = 2": an argument that is the same all along a level, and steps by one."""
        run, values = self.run, dict[str, dict[int, set[Any]]]()
        for node in range(min(run.visited, _MOST_SAMPLED)):
            call = run.nodes[node]
            if call.children and call.plan.function:
                state = run.state(node)
                # Nodes that show their arguments are the calls themselves, and no call's choices.
                below = any(site.item or site.loop for site in call.plan.sites.values())
                for name in call.plan.function.parameters:
                    value = state.get(name) if type(state.get(name)) is int else None
                    values.setdefault(name, {}).setdefault(run.depths[node] + below, set()).add(
                        value
                    )
        for name, levels in values.items():
            numbers = [
                min(level) for level in levels.values() if None not in level and len(level) == 1
            ]
            if len(numbers) == len(levels) > 1 and {abs(a - b) for a, b in pairwise(numbers)} == {
                1
            }:
                return {depth: f"{name} = {number}" for depth, number in zip(levels, numbers)}
        return {}

    def _what_is_chosen(self) -> str:
        named = set(map(name_of_chosen, self.run.nodes[1:_MOST_SAMPLED])) - {"", "_"}
        named = {self.run.chosen_by} if self.run.chosen_by else named
        return f"in a node: {shorten(' or '.join(sorted(named)), 28)}" if named else ""

    def every_symbol(self, node: int) -> Iterator[Symbol]:
        yield self.symbol(node, Step(node, self.run.end(node), True))

    def level(self, depth: int) -> str:
        return self._levels.get(depth, "")

    def choice(self, node: int) -> str:
        return ""

    def focus(self) -> int | None:
        if self.run.findings or self.run.solutions:
            return int(self.story.step(self.story.highlight()).node)
        return None if self.run.complete else self.run.visited - 1

    def panel(self, step: Step) -> Sketch:
        run, node = self.run, step.node
        mark, call = run.marks[node], run.nodes[node]
        color = s.GREEN if mark == SOLUTION else s.RED if mark else s.BLUE
        if step.leaving:
            return variables_panel(run.state_on_return(node), run.state(node), color, self._grids)
        now = run.state(node if call.entry else run.parent(node))
        tried = None
        cell = call.site.cell if call.site and mark == CUT and not is_call(call) else None
        if cell:
            is_nested = isinstance(cell.value, ast.Subscript)
            place = ast.Tuple([cell.value.slice, cell.slice]) if is_nested else cell.slice  # type: ignore[attr-defined]
            tried = variable_of(cell), value_in(scope_of(call), place)
        before = run.state(run.parent(node)) if node else now
        return variables_panel(now, before, color, self._grids, tried)

    @cached_property
    def _grids(self) -> set[str]:
        """The variables that the code reads by row and column."""
        plans = [plan for plan in self.run.plans if plan.function]
        return {
            variable_of(node)
            for plan in plans
            for function in (plan.function, *plan.helpers)
            for node in function.nodes
            if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
        }
