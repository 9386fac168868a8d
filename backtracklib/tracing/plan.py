"""Read a recursive function as a search: where it chooses, and where it turns a candidate down."""

import ast
from dataclasses import dataclass, field

from .conditions import Condition
from .items import added, counted_in, first_item, grown, taken_or_left
from .records import Record, records_in
from .snapshots import Variables
from .syntax import (
    COMPREHENSIONS,
    Function,
    assigned_names,
    changed_by,
    targets_of,
    variable_of,
    variables_in,
)
from .uses import Uses


@dataclass(eq=False)
class Site:
    """A recursive call in the source."""

    node: ast.Call
    use: str  # What is done with its result.
    loop: list[ast.expr]  # The variables of the loops round it, the innermost last.
    item: ast.expr | None = None  # What is appended or set before it.
    cell: ast.Subscript | None = None  # Where that is set.
    steps: list[ast.Assign] = field(default_factory=list)  # Work out the names in those two.
    state: str = ""  # The variable that the choice goes into.
    noted: tuple[str, ...] = ()  # Variables that the choice needs, and that no snapshot holds.

    @property
    def has_a_grid(self) -> bool:
        return bool(self.cell and isinstance(self.cell.value, ast.Subscript))


@dataclass(eq=False)
class Guard:
    """A condition that, when it comes out as `outcome`, keeps a recursive call from being made."""

    node: ast.AST
    outcome: bool
    site: Site | None  # The call that is not made. None if the guard ends this whole call.
    loop: list[ast.expr] = field(default_factory=list)
    noted: tuple[str, ...] = ()  # Those of its site's that are worked out by now.
    is_memo: bool = False
    follows_a_change: bool = False
    filters_ahead: bool = False  # It is in a comprehension that makes the list of candidates.
    returns: bool = False
    records: bool = False  # What it leads to records an answer, if that is a new best.
    line: int = 0
    condition: Condition = field(default_factory=lambda: Condition("value"))


class Plan:
    is_test = False

    def __init__(self, function: Function, helpers: list[Function], choice: str | None) -> None:
        self.function, self.name, self.file = function, function.name, function.file
        self.helpers, self.choice = helpers, choice
        self.is_recursive = function.is_recursive
        self.is_generator = any(isinstance(n, ast.Yield | ast.YieldFrom) for n in function.nodes)
        self.uses = Uses(function)
        self.records: list[Record] = records_in(function, helpers) if self.is_recursive else []
        self.sites = {call: self._site(call) for call in function.calls}
        self.memos = self._memos()
        self.guards = [guard for node in function.nodes for guard in self._guards_at(node)]
        self.picks_the_best = self.is_recursive and self.uses.picks_the_best()
        self.marks_on_entry = self._marks_on_entry()
        named = variables_in(*(f.node for f in (function, *helpers)))
        loaded = [
            n.id
            for f in (function, *helpers)
            for n in f.nodes
            if isinstance(n, ast.Name) and n.id not in f.own_names
        ]
        answers = {record.variable for record in self.records if record.kind == "adds"}
        self.variables = Variables(function.parameters, list(dict.fromkeys(loaded)), named, answers)

    # Calls

    def _site(self, call: ast.Call) -> Site:
        function = self.function
        site = Site(call, self.uses.of(call), self._loop_variables(call))
        earlier = []
        for statement in function.before(call):
            if function.calls_in(statement):
                break
            earlier.append(statement)
        site.steps = [s for s in reversed(earlier) if isinstance(s, ast.Assign)]
        in_loop = variables_in(*site.loop)
        in_this_turn = function.before(call) if site.loop else []
        in_loop |= {name for s in (*site.steps, *in_this_turn) for name in assigned_names(s)}
        if not site.loop and len(function.calls) > 1:  # What precedes them all is no choice.
            others = [function.before(other) for other in function.calls if other is not call]
            earlier = [s for s in earlier if not all(_stands_for(other, s) for other in others)]
        earlier = [s for s in earlier if all(s is not r.statement for r in self.records)]
        choices = [*map(grown, call.args), *map(added, reversed(earlier))]
        for state, item, cell in filter(None, choices):
            if not site.state or cell and isinstance(cell.value, ast.Subscript) and not site.cell:
                site.state, site.cell = state, cell
            is_an_item = not cell or isinstance(item, ast.Subscript | ast.Name)
            if not site.item and (not site.loop or is_an_item and variables_in(item) & in_loop):
                site.item = item
                site.state = site.state if site.has_a_grid else state
        if site.loop and not site.item and (found := counted_in(call, site.loop[-1])):
            site.state, site.item = site.state if site.has_a_grid else found[0], found[1]
        if not site.loop and not site.item:
            site.item = taken_or_left(call, function.calls)
        site.item = site.item or first_item(call, function.calls, site.steps)
        needed = {self.choice or ""} | (variables_in(site.item) if site.item else set())
        known = {*function.parameters, *variables_in(*site.loop)}
        site.noted = tuple(needed & function.own_names - known)
        return site

    def _loop_variables(self, node: ast.AST) -> list[ast.expr]:
        found: list[ast.expr] = []
        for loop in reversed(self.function.loops_round(node)):
            if isinstance(loop, ast.For):
                found.append(loop.target)
            elif isinstance(loop, COMPREHENSIONS):
                is_first = [not self.function.calls_in(g.iter) for g in loop.generators]
                inside = [g for g in loop.generators if g in (node, *self.function.ancestors(node))]
                count = (
                    loop.generators.index(inside[0]) + (node is inside[0])
                    if inside
                    else len(is_first)
                )
                found += [g.target for g in loop.generators[:count]]
            elif isinstance(loop, ast.While):
                found += self._turning_variable(loop, node)
        return found

    def _turning_variable(self, loop: ast.While, node: ast.AST) -> list[ast.expr]:
        """A counter that the loop steps, or else the first thing that it works out."""
        for statement in ast.walk(loop):
            is_step = isinstance(statement, ast.AugAssign) and isinstance(
                statement.value, ast.Constant
            )
            if is_step and variables_in(statement.target) & variables_in(loop.test):  # type: ignore[attr-defined]
                return [statement.target]  # type: ignore[attr-defined]
        first = loop.body[0]
        return targets_of(first)[:1] if first in self.function.before(node) else []

    def _marks_on_entry(self) -> bool:
        """Does a call mark its own place as used? Then a guard's 0 means "not here"."""
        function = self.function
        asked = variables_in(*(getattr(g.node, "test", g.node) for g in self.guards if not g.site))
        copies = [s for s in function.node.body if asked & set(assigned_names(s))]
        asked |= variables_in(*copies)  # As in `gold = grid[r][c]` and `if not gold`.
        return any(
            asked & set(changed_by(statement)) - set(assigned_names(statement)) - self.memos
            and function.calls_in(*function.after(statement)) == function.calls
            for statement in function.node.body
        )

    def _memos(self) -> set[str]:
        """The tables that results are stored in, and handed back from."""
        function = self.function
        stored = {
            variable_of(target)
            for statement in function.statements
            for target in targets_of(statement)
            if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Constant)
        }
        returned = [s.value for s in function.statements if isinstance(s, ast.Return) and s.value]
        return stored & {
            variable_of(value) for value in returned if isinstance(value, ast.Subscript)
        }

    # Guards

    def _guards_at(self, node: ast.AST) -> list[Guard]:
        function = self.function
        if isinstance(node, ast.BoolOp):
            first = next((i for i, v in enumerate(node.values) if function.calls_in(v)), 0)
            before = node.values[:first]
            if before and not variables_in(*before) & self.uses.results:
                return self._guard(node, isinstance(node.op, ast.Or), function.calls_in(node))
        elif (
            isinstance(node, ast.comprehension)
            and node.ifs
            and not function.calls_in(*node.ifs, node.iter)
        ):
            return self._filter(node)
        elif isinstance(node, ast.If | ast.IfExp):
            if not function.calls_in(node.test) and not variables_in(node.test) & self.uses.results:
                return self._branching(node)
        elif isinstance(node, ast.Return) and self.is_recursive and not function.calls_in(node):
            value = node.value.test if isinstance(node.value, ast.IfExp) else node.value
            if isinstance(value, ast.Compare | ast.BoolOp) and value is node.value:
                return [Guard(node, False, None, line=node.lineno)]
        return []

    def _branching(self, node: ast.If | ast.IfExp) -> list[Guard]:
        function = self.function
        if isinstance(node, ast.If):
            ways = {
                True: list(function.after(node, node.body)),
                False: list(function.after(node, node.orelse)),
            }
        else:
            ways = {True: [node.body], False: [node.orelse]}  # type: ignore[list-item]
        calls = {outcome: function.calls_in(*way) for outcome, way in ways.items()}
        for outcome in (True, False):
            if set(calls[outcome]) < set(calls[not outcome]):
                lost = [call for call in calls[not outcome] if call not in calls[outcome]]
                guards = self._guard(node, outcome, lost)
                for guard in guards:
                    guard.records = any(
                        record.statement in ways[outcome] for record in self.records
                    )
                    guard.returns = isinstance(
                        ways[outcome][-1] if ways[outcome] else None, ast.Return
                    )
                return guards
        if calls[True] or calls[False] or function.calls_in(*function.before(node)):
            return []
        # At the bottom: the test that a full candidate must pass to count.
        outcomes = [o for o, way in ways.items() if not any(map(self._succeeds, way))]
        return (
            [Guard(node, outcomes[0], None, line=node.lineno)]
            if len(outcomes) == 1 and self.is_recursive
            else []
        )

    def _succeeds(self, node: ast.AST) -> bool:
        value = node.value if isinstance(node, ast.Return) else node
        if isinstance(value, ast.Constant):
            return bool(value.value)
        is_filled = isinstance(value, ast.List) and bool(value.elts)
        return is_filled or any(r.statement in ast.walk(node) for r in self.records)

    def _filter(self, node: ast.comprehension) -> list[Guard]:
        function, whole = self.function, self.function.parents[node]
        if lost := function.calls_in(whole):
            return self._guard(node, False, lost)
        statement = function.statement_of(whole)
        names = (
            set(assigned_names(statement)) if getattr(statement, "value", None) is whole else set()
        )
        for loop in filter(function.is_choice_loop, function.nodes):
            source = (
                loop.iter if isinstance(loop, ast.For) else getattr(loop, "generators", [loop])[0]
            )
            source = getattr(source, "iter", source)
            if (source is whole or variable_of(source) in names) and len(whole.generators) == 1:  # type: ignore[attr-defined]
                site = self.sites[function.calls_in(loop)[0]]
                return [
                    Guard(
                        node,
                        False,
                        site,
                        [node.target],
                        filters_ahead=True,
                        line=node.target.lineno,
                    )
                ]
        return []

    def _guard(self, node: ast.AST, outcome: bool, lost: list[ast.Call]) -> list[Guard]:
        function = self.function
        line = node.target.lineno if isinstance(node, ast.comprehension) else node.lineno  # type: ignore[attr-defined]
        loops = function.loops_round(node)
        if not loops and not self.is_recursive:
            return []
        is_memo = bool(variables_in(getattr(node, "test", ast.Pass())) & self.memos)
        if not loops and (len(lost) == len(function.calls) or is_memo):
            return [Guard(node, outcome, None, is_memo=is_memo, line=line)]
        inner = function.loops_round(lost[0])[:1]
        if loops and inner != loops[:1] and function.is_last_turn(inner[0] if inner else lost[0]):
            return []  # The outer loop only looks for the next blank.
        changes = any(changed_by(s) for s in function.before(node) if not assigned_names(s))
        site, loop = self.sites[lost[0]], self._loop_variables(node)
        later = [step for step in site.steps if step not in function.before(node)]
        noted = tuple(set(site.noted).difference(*map(assigned_names, later)))
        return [Guard(node, outcome, site, loop, noted, follows_a_change=changes, line=line)]


def _stands_for(earlier: list[ast.AST], change: ast.AST) -> bool:
    """Is this change among the earlier statements, and not taken back since?"""
    since = earlier[: earlier.index(change)] if change in earlier else [change]
    return change in earlier and not any(
        set(changed_by(s)) & set(changed_by(change)) for s in since
    )
