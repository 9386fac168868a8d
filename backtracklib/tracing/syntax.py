"""One function's syntax, and the questions that reading a search asks of it."""

import ast
from collections.abc import Iterator
from functools import cached_property

LOOPS = (ast.For, ast.While)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp)
ADDING = ("append", "add", "extend", "appendleft", "insert", "update", "push")
REMOVING = ("pop", "remove", "discard", "popleft", "clear", "difference_update", "subtract")
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Function:
    """A `def`, or a script's top level."""

    def __init__(self, node: ast.FunctionDef | ast.Module, file: str, owner: str = "") -> None:
        self.node, self.file, self.owner = node, file, owner  # The owner is its class's name.
        self.name = getattr(node, "name", "the script")
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes = list(self._walk(node))  # Without those of the functions inside it.
        self.calls: list[ast.Call] = []  # Those that lead into the recursion.
        self.is_recursive = False

    def _walk(self, node: ast.AST) -> Iterator[ast.AST]:
        children = self.node.body if node is self.node else ast.iter_child_nodes(node)
        for child in children:
            self.parents[child] = node
            yield child
            if not isinstance(child, _SCOPES):
                yield from self._walk(child)

    @cached_property
    def parameters(self) -> list[str]:
        if isinstance(self.node, ast.Module):
            return []
        given = self.node.args
        every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
        return [parameter.arg for parameter in every if parameter]

    @cached_property
    def own_names(self) -> set[str]:
        """The variables that each call has for itself."""
        outer = [
            n
            for node in self.nodes
            if isinstance(node, ast.Global | ast.Nonlocal)
            for n in node.names
        ]
        stored = [
            n.id for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        ]
        return {*stored, *self.parameters} - set(outer)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return [node for node in self.nodes if isinstance(node, ast.stmt)]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while (node := self.parents.get(node, self.node)) is not self.node:
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def block_of(self, statement: ast.AST) -> list[ast.stmt]:
        parent = self.parents[statement]
        blocks = [getattr(parent, name, []) for name in ("body", "orelse", "finalbody")]
        return next((block for block in blocks if statement in block), [])

    def calls_in(self, *nodes: ast.AST) -> list[ast.Call]:
        return [c for c in self.calls if any(n is c or n in self._above[c] for n in nodes)]

    @cached_property
    def _above(self) -> dict[ast.Call, set[ast.AST]]:
        return {call: set(self.ancestors(call)) for call in self.calls}

    def is_choice_loop(self, node: ast.AST) -> bool:
        """Does each turn of this loop try a candidate?"""
        if isinstance(node, LOOPS):
            return bool(self.calls_in(*node.body))
        if isinstance(node, COMPREHENSIONS):
            return self.calls_in(node) != self.calls_in(node.generators[0].iter)
        return False

    def loops_round(self, node: ast.AST) -> list[ast.AST]:
        """The loops over candidates that hold this node, the innermost first."""
        path = [node, *self.ancestors(node)]
        return [
            outer
            for inner, outer in zip(path, path[1:])
            if self.is_choice_loop(outer) and (not isinstance(outer, LOOPS) or inner in outer.body)
        ]

    def after(self, statement: ast.AST, block: list[ast.stmt] | None = None) -> Iterator[ast.stmt]:
        """What may run next, up to the next candidate: `block`, and then what follows it."""
        for each in block or []:
            yield each
            if self._ends_the_turn(each):
                return
            if isinstance(each, ast.Break):  # Out of a loop that only checks something.
                statement = next(a for a in self.ancestors(each) if isinstance(a, LOOPS))
                break
        siblings, parent = self.block_of(statement), self.parents[statement]
        for each in siblings[siblings.index(statement) + 1 :] if siblings else []:  # type: ignore[arg-type]
            yield each
            if self._ends_the_turn(each):
                return
        if isinstance(parent, LOOPS) and siblings is parent.body:
            if not self.is_choice_loop(parent):
                yield from self.after(parent, parent.orelse)
        elif parent is not self.node:
            yield from self.after(parent)

    def before(self, statement: ast.AST) -> list[ast.AST]:
        """What has run by now in this turn, the latest first."""
        found: list[ast.AST] = []
        path = [statement, *self.ancestors(statement)]
        for node in path:
            if node is not statement and self.is_choice_loop(node):
                break
            if isinstance(node, ast.If) and node is not statement and node.test not in path:
                found.append(node.test)
            if isinstance(node, ast.For) and node is not statement and node.iter not in path:
                found.append(node.iter)
            if isinstance(node, ast.stmt) and (block := self.block_of(node)):
                earlier = block[: block.index(node)]
                found += [each for each in reversed(earlier) if not self._is_a_way_out(each)]
        return found

    def _is_a_way_out(self, statement: ast.stmt) -> bool:
        """Such as `if done: return f(x)`: whatever comes after it, it has not run."""
        if isinstance(statement, LOOPS) and self.calls_in(statement):  # It looks for a blank.
            inner = {self.loops_round(call)[0] for call in self.calls_in(*statement.body)}
            return statement not in inner and all(map(self.is_last_turn, inner))
        if not isinstance(statement, ast.If) or statement.orelse or self.calls_in(statement.test):
            return False
        return self._ends_the_turn(statement.body[-1])

    def is_last_turn(self, loop: ast.AST) -> bool:
        """Once this loop is done, is the loop round it left?"""
        following = list(self.after(self.statement_of(loop)))
        is_left = bool(following) and isinstance(following[-1], ast.Return | ast.Break)
        return is_left or not isinstance(loop, LOOPS)

    def _ends_the_turn(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Break | ast.Continue):
            return self.is_choice_loop(
                next(a for a in self.ancestors(statement) if isinstance(a, LOOPS))
            )
        if isinstance(statement, ast.If):
            return all(
                block and self._ends_the_turn(block[-1])
                for block in (statement.body, statement.orelse)
            )
        is_exit = isinstance(statement, ast.Expr) and callee(statement.value) in ("exit", "quit")
        return is_exit or isinstance(statement, ast.Return | ast.Raise)


def callee(node: ast.AST | None) -> str:
    """The last name in `f(...)` or `x.f(...)`."""
    function = node.func if isinstance(node, ast.Call) else None
    return function.id if isinstance(function, ast.Name) else getattr(function, "attr", "")


def variable_of(node: ast.AST) -> str:
    """`board` for board[r][c], and `self.path` for self.path[0]."""
    while (
        isinstance(node, ast.Subscript)
        or isinstance(node, ast.Attribute)
        and not isinstance(node.value, ast.Name)
    ):
        node = node.value
    return ast.unparse(node) if isinstance(node, ast.Name | ast.Attribute) else ""


def variables_in(*nodes: ast.AST) -> set[str]:
    parts = [part for node in nodes for part in ast.walk(node)]
    return {variable_of(part) for part in parts if isinstance(part, ast.Name | ast.Attribute)}


def targets_of(statement: ast.AST) -> list[ast.expr]:
    if isinstance(statement, ast.Assign | ast.Delete):
        return [part for target in statement.targets for part in getattr(target, "elts", [target])]
    return [statement.target] if isinstance(statement, ast.AugAssign | ast.AnnAssign) else []


def method_call(statement: ast.AST, methods: tuple[str, ...]) -> ast.Call | None:
    value = getattr(statement, "value", None)
    is_method = isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute)
    return value if is_method and callee(value) in methods else None


def changed_by(statement: ast.AST) -> list[str]:
    """The variables that a simple statement assigns, or changes in place."""
    changed = [variable_of(target) for target in targets_of(statement)]
    if call := method_call(statement, ADDING + REMOVING):
        changed.append(variable_of(call.func.value))  # type: ignore[attr-defined]
    return list(filter(None, changed))


def assigned_names(statement: ast.AST) -> list[str]:
    return [target.id for target in targets_of(statement) if isinstance(target, ast.Name)]


def is_a_count(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.AugAssign) and isinstance(statement.value, ast.Constant)
