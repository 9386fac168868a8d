"""The record of a traced function."""

import ast
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from ..engine import CUT, PASSED, SOLUTION, Run
from . import tree
from .choices import briefly, choices_among, chosen, scope_of, variables_of
from .items import stacks_in
from .recorder import Node
from .records import KINDS
from .uses import GATHERED, SUMMED


class Traced:
    """Stands where a run's problem would."""

    def __init__(self, title: str) -> None:
        self.title = title

    def __repr__(self) -> str:
        return self.title


class TraceRun(Run):
    """What `trace` returns. A state is a dict of variables, and `value` is what was returned."""

    def __init__(
        self,
        title: str,
        top: Node,
        search: bool | None = None,
        solution: Callable[[dict[str, Any]], object] | None = None,
        choice: str | None = None,
    ) -> None:
        super().__init__(Traced(title))
        self.value, self.error, self.chosen_by = None, "", choice
        self.sources: dict[str, str] = {}
        self.look_for_bugs: Callable[[], list[Any]] = list
        root = tree.root_of(top)
        nodes, depths = tree.walk(root)
        plans = dict.fromkeys([node.plan for node in nodes])
        is_tested = any(plan.is_test for plan in plans)
        if is_tested:
            tree.apply_test(nodes)
        self.plans = [plan for plan in plans if not plan.is_test]
        self.use = tree.how_results_are_used(self.plans)
        guess = is_tested or solution is not None or tree.is_a_search(self.plans, nodes)
        self.is_search = guess if search is None else search
        if not self.is_search:
            for node in nodes:
                node.children = [
                    c for c in node.children if tree.is_call(c) or tree.is_remembered(c)
                ]
        is_filtered = any(guard.filters_ahead for plan in self.plans for guard in plan.guards)
        if is_filtered:
            tree.put_filtered_candidates_in_order(nodes)
        if is_tested or is_filtered or not self.is_search:
            nodes, depths = tree.walk(root)

        self.nodes = nodes
        self.depths.extend(depths)
        self.marks.extend(
            tree.marks_for(self.nodes, self.use) if self.is_search else bytes(len(nodes))
        )
        if solution:
            for number, node in enumerate(self.nodes):
                others = self.marks[number] & CUT if tree.is_call(node) else CUT
                is_solution = tree.is_call(node) and solution(self.state(number))
                self.marks[number] = SOLUTION if is_solution else others or PASSED
        self._choices: dict[Node, str] = {}
        self._chosen: dict[int, Any] = {}
        self.solutions = [
            a for n, mark in enumerate(self.marks) if mark == SOLUTION for a in self.answers(n)
        ]

    def finish(self, value: Any) -> None:
        self.value, self.complete = value, True
        # Answers that are built on the way back up are whole only at the top.
        whole = self.nodes[0].value if isinstance(self.nodes[0].value, list) else value
        if (
            self.use in (GATHERED, SUMMED)
            and isinstance(whole, list)
            and len(whole) == len(self.solutions)
        ):
            self.solutions = list(whole)

    @property
    def improves(self) -> bool:
        """Does each solution replace the one before, as a new best does?"""
        kinds = {record.kind for plan in self.plans for record in plan.records}
        return kinds == {"keeps"} and len(self.solutions) > 1

    @cached_property
    def only_scores(self) -> bool:
        """Does it hand back a best value, as minimax does, and record no solution?"""
        return not self.solutions and any(
            plan.picks_the_best and not plan.records for plan in self.plans
        )

    def state(self, node: int) -> dict[str, Any]:
        """The variables as the call began, or as the candidate was turned down."""
        return variables_of(self.nodes[self.checked(node)])

    def state_on_return(self, node: int) -> dict[str, Any]:
        call = self.nodes[node]
        return dict(call.plan.variables.restored(call.exit or call.entry))

    def states(self) -> Iterator[dict[str, Any]]:
        return map(self.state, range(self.visited))

    def choice(self, number: int) -> str:
        node = self.nodes[number]
        if self.chosen_by:
            state = self.state(number)
            if self.chosen_by not in state:  # Then it may be a variable of the caller's loop.
                state = scope_of(node)
            elif not tree.is_call(node):
                state = {}
            if self.chosen_by in state or tree.is_call(node):
                return briefly(state.get(self.chosen_by, "?"))
        if node not in self._choices:
            siblings = self.nodes[self.parent(number)].children
            self._choices.update(zip(siblings, choices_among(siblings)))
        return self._choices[node]

    def answers(self, number: int) -> list[Any]:
        """What a solution recorded or returned; failing that, its board or path; or its choices."""
        node = self.nodes[number]
        if node.answers:
            first = min(
                node.answers,
                key=lambda a: (
                    KINDS.index(a.record.kind),
                    ".add(" in ast.unparse(a.record.statement),
                    isinstance(a.value, int | float),  # The best tour, rather than its length.
                ),
            ).record
            values = [answer.value for answer in node.answers if answer.record is first]
            is_written_out = first.kind != "counts" and first.value and values[0] is not True
            if first.kind == "prints" and is_written_out and len(values) > 1:
                return [values]  # The rows of one board.
            if is_written_out:
                return values
        elif not isinstance(node.value, int | None):
            is_list = self.use in (GATHERED, SUMMED)
            return list(node.value) if is_list else [node.value]
        state = self.state(number)
        kept_in = node.site.state if node.site else ""
        if isinstance(state.get(kept_in), list | tuple | str | dict) and self._holds_the_choices(
            node
        ):
            return [state[kept_in]]
        stacks = stacks_in(node.plan.function) & state.keys() if node.plan.function else set()
        if len(stacks) == 1 and (path := self.state_on_return(number)[min(stacks)]):
            return [path]
        return [self.choices_to(number)]

    def _holds_the_choices(self, node: Node) -> bool:
        """A list of flags says too little to be the answer."""
        site = node.site
        return bool(site and (site.item or site.has_a_grid))

    def choices_to(self, number: int) -> tuple[Any, ...]:
        return tuple(map(self._chosen_at, self.path(number)[1:]))

    def _chosen_at(self, number: int) -> Any:
        if number not in self._chosen:  # Solutions share the upper part of their paths.
            value = chosen(self.nodes[number])
            self._chosen[number] = self.choice(number) if value is ... else value
        return self._chosen[number]

    @cached_property
    def findings(self) -> list[Any]:  # type: ignore[override]
        """The classic bugs that this run shows. Each has a variable, a line and a step."""
        return self.look_for_bugs()
