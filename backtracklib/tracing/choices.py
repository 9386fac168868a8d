"""What was chosen on the way to a node: the loop's value, the item appended or the cell set."""

import ast
from collections import Counter
from contextlib import suppress
from typing import Any

from ..words import shorten
from .recorder import Node
from .snapshots import Text, Thing, text_of
from .tree import is_call

_SAFE = {f.__name__: f for f in (len, abs, int, str, min, max, sum, divmod, chr, ord, tuple, list)}


def variables_of(node: Node) -> dict[str, Any]:
    return dict(node.plan.variables.restored(node.entry))


def scope_of(node: Node) -> dict[str, Any]:
    """The caller's variables as they were when it came to this candidate. They are all copies."""
    scope = variables_of(node.parent) if node.parent and node.parent.plan else {}
    attributes = {name[5:]: value for name, value in scope.items() if name.startswith("self.")}
    scope = {name: _with_fields(value) for name, value in scope.items()}
    scope["self"] = _with_fields(Thing("self", attributes))
    if node.site:
        targets = node.guard.loop if node.guard and not is_call(node) else node.site.loop
        steps = [
            ast.Assign([target], ast.Name(f"_{i}", ast.Load())) for i, target in enumerate(targets)
        ]
        scope |= {f"_{i}": value for i, value in enumerate(node.loop)} | {"__builtins__": _SAFE}
        noted = {name: _with_fields(value) for name, value in (node.noted or {}).items()}
        for step in [
            *steps,
            *(s for s in node.site.steps if not isinstance(s.targets[0], ast.Subscript)),
        ]:
            if not any(isinstance(part, ast.Subscript) for part in ast.walk(step.targets[0])):
                with suppress(Exception):
                    exec(ast.unparse(ast.fix_missing_locations(step)), scope)
            scope |= noted
        scope |= noted
    return scope


def _with_fields(value: Any) -> Any:
    return type(value.kind, (), dict(value.fields)) if isinstance(value, Thing) else value


def value_in(scope: dict[str, Any], expression: ast.expr) -> Any:
    """Worked out on the copies, so it can change nothing. Gives ... if it cannot be."""
    try:
        value = eval(ast.unparse(expression), scope)
    except Exception:
        return ...
    return ... if isinstance(value, type | Text) else value


def briefly(value: Any) -> str:
    if isinstance(value, Thing):
        return briefly(next(iter(value.fields.values())))
    if type(value) is tuple and len(value) > 1:
        if isinstance(value[0], str) and len(value) > 2:  # A name and a step, as in ("D", 1, 0).
            return value[0]
        return ", ".join(map(briefly, value))
    return value if isinstance(value, str) and value.strip() else text_of(value)


def choices_among(siblings: list[Node]) -> list[str]:
    """A few characters for each, all different."""
    texts = [_choice(node) for node in siblings]
    for clearer in (
        _with_the_loop,
        _with_the_call,
        lambda node, text: f"{text} #{siblings.index(node) + 1}",
    ):
        repeated = {text for text, count in Counter(texts).items() if count > 1}
        texts = [
            clearer(node, text) if text in repeated else text for node, text in zip(siblings, texts)
        ]
    return texts


def chosen(node: Node) -> Any:
    """The item, or else the loops' values. Gives ... if there is neither."""
    site = node.site
    if site and site.item and (item := value_in(scope_of(node), site.item)) is not ...:
        return item
    if not node.loop:
        return ...
    if type(node.loop[-1]) is tuple and _is_enumerated(node):
        return node.loop[-1][-1]
    if name_of_chosen(node) == "_" and type(node.loop[0]) is int:  # As for a judge's test cases.
        return f"case {node.loop[0] + 1}"
    return node.loop[0] if len(node.loop) == 1 else node.loop


def name_of_chosen(node: Node) -> str:
    """What `chosen` gives, as the code writes it."""
    site = node.site
    if not site or not (site.item or site.loop):
        return ""
    if site.item:
        return ast.unparse(site.item)
    if isinstance(site.loop[-1], ast.Tuple) and _is_enumerated(node):
        return ast.unparse(site.loop[-1].elts[-1])
    return ast.unparse(site.loop[0] if len(site.loop) == 1 else ast.Tuple(site.loop))


def _choice(node: Node) -> str:
    if (value := chosen(node)) is not ...:
        return briefly(value)
    site = node.site
    sites = node.parent.plan.sites.values() if node.parent and node.parent.plan else []
    if site and not site.item and any(other.item and not other.loop for other in sites):
        return "skip"
    return _changed_arguments(node)


def _is_enumerated(node: Node) -> bool:
    if not (node.site and node.site.loop and node.parent and node.parent.plan.function):
        return False
    loop = node.parent.plan.function.parents.get(node.site.loop[-1])
    return hasattr(loop, "iter") and "enumerate" in ast.unparse(loop.iter)


def _changed_arguments(node: Node) -> str:
    """The arguments in which this call differs from its siblings, or else from its caller."""
    site, parent = node.site, node.parent
    if node.arguments is not None:
        return briefly(node.arguments if len(node.arguments) != 1 else node.arguments[0])
    mine, theirs = variables_of(node), variables_of(parent) if parent and parent.plan else {}
    names = [n for n in getattr(node.plan.function, "parameters", mine) if n != "self"]
    if site and parent and site.node.args:
        others = [other.node.args for other in parent.plan.sites.values() if other is not site]
        given = dict(zip(names, site.node.args))
        differing = [
            name
            for place, name in enumerate(given)
            if any(
                ast.dump(given[name]) != ast.dump(other[place])
                for other in others
                if place < len(other)
            )
        ]
        if not is_call(node):
            mine = {name: value_in(scope_of(node), argument) for name, argument in given.items()}
            mine = {
                name: Text(ast.unparse(given[name])) if v is ... else v for name, v in mine.items()
            }
        if differing:
            return _named({name: mine[name] for name in differing if name in mine})
    return _named(
        {name: mine[name] for name in names if name in mine and mine[name] != theirs.get(name, ...)}
    )


def _named(values: dict[str, Any]) -> str:
    short = {name: briefly(value) for name, value in values.items()}
    short = {name: text for name, text in short.items() if len(text) <= 14} or short
    return (
        ", ".join(f"{name}={shorten(text, 22)}" for name, text in list(short.items())[:2])
        or "again"
    )


def _with_the_loop(node: Node, text: str) -> str:
    if not node.loop or not node.site:
        return text
    target = (node.guard.loop if node.guard and not is_call(node) else node.site.loop)[-1]
    name, value = ast.unparse(getattr(target, "elts", [target])[0]), node.loop[-1]
    value = value[0] if hasattr(target, "elts") else value
    is_the_same = briefly(value) == text and not node.site.item
    return text if is_the_same else f"{text} ({name}={briefly(value)})"


def _with_the_call(node: Node, text: str) -> str:
    changed = _changed_arguments(node)
    if node.site and not node.loop and changed == text:
        others = (
            [ast.unparse(site.node) for site in node.parent.plan.sites.values()]
            if node.parent
            else []
        )
        arguments = list(map(ast.unparse, node.site.node.args))
        own = [each for each in arguments if not all(each in other for other in others)]
        return shorten(", ".join(own or arguments), 22)
    return text if changed in (text, "again") else f"{text}: {changed}"
