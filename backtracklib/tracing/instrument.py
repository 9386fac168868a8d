"""Rewrite the user's functions so that they tell a recorder what they do, and do nothing else new.

Each part of a condition is still worked out once, and in its turn. The new code is put inside the
user's own function objects for the length of the call, so decorators and closures keep working.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from types import CodeType
from typing import Any

from .conditions import Condition, Origin
from .functions import compiled, twin_of
from .plan import Guard, Plan, Site
from .program import Program
from .records import Record
from .syntax import COMPREHENSIONS, Function, callee, targets_of

_CALL = "_traced_call"  # The variable in which each call keeps its own record.


@contextmanager
def instrumented(program: Program, plans: list[Plan], recorder: Any) -> Iterator[None]:
    # The plans go on pointing at the syntax as it was written, so a copy is rewritten.
    copies: dict[int, Any] = {}
    modules = deepcopy(program.modules, copies)
    constants: dict[str, Any] = {}
    for helper in program.helpers:
        Rewriter(helper, recorder, constants, copies).explain_verdicts()
    for plan in plans:
        Rewriter(plan.function, recorder, constants, copies).record_calls(plan)
    originals = [holder.__code__ for holder in program.holders]
    codes = {code.co_filename: code for code in originals}
    for file, code in codes.items():
        whole = compiled(ast.fix_missing_locations(modules[file]), file, code.co_flags)
        codes[file] = _with_constants(whole, constants)
    try:
        for holder, code in zip(program.holders, originals):
            module = codes[code.co_filename]
            holder.__code__ = (
                module if code.co_name == "<module>" else twin_of(code, module) or code
            )
        yield
    finally:
        for holder, code in zip(program.holders, originals):
            holder.__code__ = code


def _with_constants(code: CodeType, constants: dict[str, Any]) -> CodeType:
    """Put our objects in the place of their names. So the user's globals gain nothing."""

    def replaced(constant: Any) -> Any:
        if isinstance(constant, CodeType):
            return _with_constants(constant, constants)
        return constants.get(constant, constant) if isinstance(constant, str) else constant

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))


class Rewriter:
    def __init__(
        self, function: Function, recorder: Any, constants: dict[str, Any], copies: dict[int, Any]
    ) -> None:
        self.function, self.recorder, self.constants, self.copies = (
            function,
            recorder,
            constants,
            copies,
        )
        self.temporaries: list[str] = []
        self.conditions: dict[ast.AST, Condition] = {}
        self.wrappers: dict[ast.AST, list[Any]] = {}  # For a node of the copy, what to wrap it in.

    # Pieces of syntax

    def constant(self, thing: Any) -> ast.expr:
        name = f"\0traced {len(self.constants)}"
        self.constants[name] = thing
        return ast.Constant(name)

    def hook(self, name: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(
            ast.Attribute(self.constant(self.recorder), name, ast.Load()), list(arguments), []
        )

    def wrap(self, node: ast.AST, wrapper: Any) -> None:
        self.wrappers.setdefault(self.copies[id(node)], []).append(wrapper)

    def kept(self, node: ast.expr) -> ast.expr:
        """An expression that gives this node's value again, without working it out again."""
        if isinstance(node, ast.Constant | ast.Name):
            return deepcopy(node)
        path = [node, *self.function.ancestors(node)]
        if any(
            isinstance(b, ast.comprehension) and a is b.iter or isinstance(b, ast.Lambda)
            for a, b in zip(path, path[1:])
        ):
            return ast.Constant(...)  # Python allows no := there.
        name = f"_traced_{len(self.temporaries)}"
        self.temporaries.append(name)
        self.wrap(node, lambda inner: ast.NamedExpr(ast.Name(name, ast.Store()), inner))
        return ast.Name(name, ast.Load())

    def finish(self) -> Any:
        node = self.copies[id(self.function.node)]
        _Wrapping(self.wrappers).generic_visit(node)
        if self.temporaries:
            names: list[ast.expr] = [ast.Name(name, ast.Store()) for name in self.temporaries]
            node.body.insert(0, ast.Assign(names, ast.Constant(None)))
        return node

    # Conditions

    def condition(self, node: ast.expr) -> Condition:
        if node not in self.conditions:
            self.conditions[node] = self._new_condition(node)
        return self.conditions[node]

    def _new_condition(self, node: ast.expr) -> Condition:
        if isinstance(node, ast.BoolOp):
            return Condition(type(node.op).__name__.lower(), list(map(self.condition, node.values)))
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return Condition("not", [self.condition(node.operand)])
        part, sides = Condition("value", text=ast.unparse(node), names=_names_to_tell(node)), []
        items = next(iter(getattr(node, "args", ())), None)
        if isinstance(node, ast.Compare):
            part.kind, part.signs = "compare", [type(sign).__name__ for sign in node.ops]
            part.origin = callee(node.left)
            sides = [self.kept(side) for side in (node.left, *node.comparators)]
        elif callee(node) in ("any", "all") and isinstance(items, ast.GeneratorExp):
            part.kind, part.parts = callee(node), [self.condition(items.elt)]
        else:
            part.origin = node.id if isinstance(node, ast.Name) else callee(node)
        values = ast.Tuple(
            [*sides, *(ast.Name(name, ast.Load()) for name in part.names)], ast.Load()
        )
        self.wrap(node, lambda inner: self.hook("observe", self.constant(part), inner, values))
        return part

    def explain_verdicts(self) -> None:
        """In a helper: note which condition each returned value comes from."""
        for statement in self.function.statements:
            if isinstance(statement, ast.Return) and statement.value:
                self._note_origin(self.function.name, statement, statement.value)
        self._explain_flags()
        self.finish()

    def _explain_flags(self) -> None:
        """As in `ok = False` under a test, and later `if ok`."""
        asked = {condition.origin for condition in self.conditions.values()}
        for statement in self.function.statements:
            if isinstance(statement, ast.Assign) and not self.function.calls_in(statement):
                for target in statement.targets:
                    if isinstance(target, ast.Name) and target.id in asked:
                        self._note_origin(target.id, statement, statement.value)

    def _note_origin(self, name: str, statement: ast.stmt, value: ast.expr) -> None:
        origin, parent, block = (
            Origin(None, None),
            self.function.parents[statement],
            self.function.block_of(statement),
        )
        previous = block[block.index(statement) - 1] if block.index(statement) else None
        if not isinstance(value, ast.Constant):
            origin = Origin(self.condition(value), None)
        elif isinstance(parent, ast.If) and not self.function.calls_in(parent.test):
            origin = Origin(self.condition(parent.test), block is parent.body)
        elif (
            isinstance(previous, ast.If)
            and isinstance(statement, ast.Return)
            and not previous.orelse
        ):
            origin = Origin(self.condition(previous.test), False)
        self.wrap(
            value,
            lambda inner: self.hook(
                "note_origin", ast.Constant(name), self.constant(origin), inner
            ),
        )

    # Calls, guards and records

    def record_calls(self, plan: Plan) -> None:
        call = ast.Name(_CALL, ast.Load())
        for guard in plan.guards:
            self._guard(guard, call)
        self._explain_flags()
        for site in plan.sites.values():
            self._site(site, call)
        for statement in self.function.statements:
            if isinstance(statement, ast.Return):
                self.wrap(statement, lambda inner: self._returning(inner, call))
        for record in plan.records:
            self._record(record, call)
        node = self.finish()
        enter = ast.Assign([ast.Name(_CALL, ast.Store())], self.hook("enter", self.constant(plan)))
        on_error: list[ast.stmt] = [ast.Expr(self.hook("fail", call)), ast.Raise()]
        leave: list[ast.stmt] = [ast.Expr(self.hook("leave", call))]
        futures = [
            s for s in node.body if isinstance(s, ast.ImportFrom) and s.module == "__future__"
        ]
        body = [statement for statement in node.body if statement not in futures]
        node.body = [
            *futures,
            enter,
            ast.Try(body, [ast.ExceptHandler(None, None, on_error)], [], leave),
        ]

    def _returning(self, statement: ast.Return, call: ast.expr) -> ast.stmt:
        line, value = ast.Constant(statement.lineno), statement.value or ast.Constant(None)
        return ast.copy_location(ast.Return(self.hook("returns", call, line, value)), statement)

    def _guard(self, guard: Guard, call: ast.expr) -> None:
        node, loop = guard.node, _loaded(guard.loop)

        def checked(test: ast.expr) -> ast.expr:
            return self.hook("guard", call, self.constant(guard), test, loop)

        if isinstance(node, ast.BoolOp):
            count = next(i for i, value in enumerate(node.values) if self.function.calls_in(value))
            kind = type(node.op).__name__.lower()
            guard.condition = Condition(kind, list(map(self.condition, node.values[:count])))
            self.wrap(
                node,
                lambda inner: ast.BoolOp(
                    inner.op,
                    [checked(_joined(inner.op, inner.values[:count])), *inner.values[count:]],
                ),
            )
        elif isinstance(node, ast.comprehension):
            guard.condition = Condition("and", list(map(self.condition, node.ifs)))
            self.wrap(
                node,
                lambda g: ast.comprehension(
                    g.target, g.iter, [checked(_joined(ast.And(), g.ifs))], g.is_async
                ),
            )
        else:
            test = getattr(node, "value" if isinstance(node, ast.Return) else "test")
            guard.condition = self.condition(test)
            self.wrap(test, checked)

    def _site(self, site: Site, call: ast.expr) -> None:
        given = [a for a in site.node.args if not isinstance(a, ast.Starred)]
        arguments = ast.Tuple([self.kept(argument) for argument in given], ast.Load())
        details = call, self.constant(site), _loaded(site.loop)
        if given and given[-1] is site.node.args[-1]:  # An argument may hold a call of its own.
            self.wrap(given[-1], lambda inner: self.hook("before", *details, inner))
            first: ast.expr = ast.Constant(None)
        else:
            first = self.hook("before", *details, ast.Constant(None))
        self.wrap(site.node, lambda inner: self.hook("after", call, first, inner, arguments))

    def _record(self, record: Record, call: ast.expr) -> None:
        statement, value = record.statement, record.value
        value = value.value if isinstance(value, ast.Starred) else value
        if record.kind == "keeps" and value and targets_of(statement):
            # It is an answer only if it changes what is kept.
            old = ast.Lambda(
                ast.arguments([], [], None, [], [], None, []), _loaded(targets_of(statement)[:1])
            )
            self.wrap(
                value, lambda inner: self.hook("keeps", call, self.constant(record), inner, old)
            )
        elif value is not None:
            self.wrap(value, lambda inner: self.hook("records", call, self.constant(record), inner))
        else:
            noted = ast.Expr(self.hook("records", call, self.constant(record), ast.Constant(True)))
            self.wrap(statement, lambda inner: [noted, inner])


class _Wrapping(ast.NodeTransformer):
    def __init__(self, wrappers: dict[ast.AST, list[Any]]) -> None:
        self.wrappers = wrappers

    def visit(self, node: ast.AST) -> Any:
        result = self.generic_visit(node)
        for wrapper in self.wrappers.get(node, []):
            result = wrapper(result)
            result = ast.copy_location(result, node) if isinstance(result, ast.AST) else result
        return result


def _joined(operator: ast.boolop, values: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(operator, values) if len(values) > 1 else values[0]


def _loaded(targets: list[ast.expr]) -> ast.expr:
    """A tuple of the values that these targets hold now."""
    parts = [ast.parse(ast.unparse(target), mode="eval").body for target in targets]
    for node in (node for part in parts for node in ast.walk(part)):
        for place in ("lineno", "end_lineno", "col_offset", "end_col_offset"):
            vars(node).pop(place, None)
    return ast.Tuple(parts, ast.Load())


def _names_to_tell(node: ast.AST, is_hidden: bool = False) -> list[str]:
    """The names used as indexes or arguments, whose values the sides alone do not show."""
    if isinstance(node, ast.Name):
        return [node.id] if is_hidden else []
    if isinstance(node, ast.Subscript):
        return list(dict.fromkeys(_names_to_tell(node.value) + _names_to_tell(node.slice, True)))
    if isinstance(node, (*COMPREHENSIONS, ast.Lambda, ast.IfExp, ast.BoolOp, ast.NamedExpr)):
        return []  # Their names may be unbound.
    if callee(node) == "len":
        return []
    parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    # A sum speaks for itself, but a remainder or a mask does not.
    is_opaque = isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add | ast.Sub)
    is_hidden = is_hidden or is_opaque or isinstance(node, ast.Call)
    return list(dict.fromkeys(name for part in parts for name in _names_to_tell(part, is_hidden)))
