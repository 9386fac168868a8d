"""The ways in which code takes the item that it has chosen."""

import ast

from .syntax import ADDING, Function, assigned_names, changed_by, method_call, variable_of


def grown(argument: ast.expr) -> tuple[str, ast.expr, None] | None:
    """The item in an argument such as path + [x], text + "(" or (*path, x)."""
    match argument:
        case ast.BinOp(
            ast.Name(name), ast.Add() | ast.BitOr(), ast.List([x]) | ast.Tuple([x]) | ast.Set([x])
        ):
            return name, x, None
        case ast.BinOp(ast.Name(name), ast.Add(), ast.Constant(str()) as x):
            return name, x, None
        case ast.BinOp(ast.BinOp(ast.Name(name), ast.Add(), ast.Constant(str()) as sign), add, x):
            return name, ast.BinOp(sign, add, x), None  # As in expression + "*" + number.
        case ast.JoinedStr([ast.FormattedValue(ast.Name(name)), *rest]) if rest:
            return name, ast.JoinedStr(rest), None
        case ast.List([ast.Starred(ast.Name(name)), x]) | ast.Tuple(
            [ast.Starred(ast.Name(name)), x]
        ):
            return name, x, None
    return None


def added(statement: ast.AST) -> tuple[str, ast.expr, ast.Subscript | None] | None:
    """The item in path.append(x), or the value and the cell in board[r][c] = x."""
    if (call := method_call(statement, ADDING[:1])) and call.args:
        return changed_by(statement)[-1] if changed_by(statement) else "", call.args[0], None
    match statement:
        case ast.AugAssign(target, ast.Add(), ast.List([x]) | ast.Tuple([x])):
            return variable_of(target), x, None
        case ast.Assign([ast.Subscript() as cell], value):
            return variable_of(cell), value, cell
        case ast.Assign(
            [ast.Tuple([ast.Subscript() as cell, _])], ast.Tuple([value, _])
        ):  # A swap.
            return variable_of(cell), value, cell
    return None


def counted_in(call: ast.Call, index: ast.expr) -> tuple[str, ast.expr] | None:
    """The item in an argument such as left - numbers[i]. Two, as in a step on a grid, are none."""
    found = {}
    for argument in call.args:
        match argument:
            case ast.BinOp(ast.Name(name), _, ast.Subscript(_, ast.Name(i)) as item):
                if i == ast.unparse(index) and not isinstance(item.value, ast.Subscript):
                    found[ast.unparse(item)] = name, item
    return next(iter(found.values())) if len(found) == 1 else None


def first_item(call: ast.Call, calls: list[ast.Call], steps: list[ast.Assign]) -> ast.expr | None:
    """The `number` that one call passes alone, where another passes expression + "*" + number."""
    worked_out = {name for step in steps for name in assigned_names(step)}
    for other in calls:
        for mine, theirs in zip(call.args, other.args):
            if grown(theirs) and isinstance(mine, ast.Name) and mine.id in worked_out:
                return mine
    return None


def stacks_in(function: Function) -> set[str]:
    """The lists that it appends to on entry, and pops on the way out."""
    pushed, popped = (
        {name for s in function.node.body if method_call(s, (method,)) for name in changed_by(s)}
        for method in ("append", "pop")
    )
    return pushed & popped


def taken_or_left(call: ast.Call, calls: list[ast.Call]) -> ast.expr | None:
    """The item in total + numbers[i], where the other call leaves it out."""
    items = [
        argument.right
        for argument in call.args
        if isinstance(argument, ast.BinOp) and isinstance(argument.right, ast.Subscript)
    ]
    others = "".join(ast.unparse(other) for other in calls if other is not call)
    is_left_out = len(items) == 1 and len(calls) == 2 and ast.unparse(items[0]) not in others
    return items[0] if is_left_out else None
