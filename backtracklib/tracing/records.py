"""Which statements of a recursive function record an answer."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .syntax import (
    ADDING,
    REMOVING,
    Function,
    callee,
    changed_by,
    is_a_count,
    method_call,
    targets_of,
    variable_of,
    variables_in,
)
from .uses import Uses

# If one call does several of these, the first has the answer.
KINDS = ("yields", "adds", "keeps", "prints", "counts")
# Only its name tells what an exception or a counter means.
_FAILURE = re.compile("Error$|^No|Not|^Un|Time|Limit|Budget|Exceed|Too")
_SUCCESS = re.compile("Found|Solved|Solution|Success|Done|Finished|Complete|Answer|Result|Goal")
_STATISTIC = re.compile("prun|cut|node|call|visit|backtrack|fail|reject|dead", re.IGNORECASE)
_MESSAGES = ast.Constant | ast.JoinedStr


@dataclass(eq=False)
class Record:
    kind: str
    statement: ast.stmt
    value: ast.expr | None  # The answer, if it is written out.
    variable: str = ""  # What it is stored in.
    is_guarded: bool = (
        False  # If not, every call comes by here, and only a collection is an answer.
    )
    in_loop: bool = False


def records_in(function: Function, helpers: list[Function]) -> list[Record]:
    found, between_calls = [], False
    for record in _candidates(function, helpers):
        statement = record.statement
        if function.calls_in(statement):
            continue
        goes_on = bool(function.calls_in(*function.after(statement)))
        if function.calls_in(*function.before(statement)):  # An undo, or handing answers on.
            between_calls |= goes_on and record.kind in ("prints", "yields")
            continue
        ifs = [node for node in function.ancestors(statement) if isinstance(node, ast.If)]
        record.is_guarded = (
            not goes_on or bool(ifs) and not function.calls_in(*function.block_of(statement))
        )
        record.in_loop = bool(function.loops_round(statement))
        if record.is_guarded or _may_stand_unguarded(record):
            found.append(record)
    if between_calls:  # The towers of Hanoi, or a walk through a tree.
        return []
    # What another record copies, or what is taken back, is the path and not the answers.
    copied = variables_in(*(r.value for r in found if r.value and r.kind != "counts"))
    taken_back = {v for s in function.statements if _takes_back(s) for v in changed_by(s)}
    found = [r for r in found if r.variable not in taken_back]
    returns_a_value = any(isinstance(s, ast.Return) and s.value for s in function.statements)
    if returns_a_value or not all(map(_is_a_statistic, found)):  # Or else it is the only answer.
        found = [r for r in found if not _is_a_statistic(r)]
    found = [r for r in found if r.kind != "adds" or r.variable not in copied]
    if any(record.kind != "prints" for record in found):  # Then printing is only a remark.
        return [record for record in found if record.kind != "prints"]
    return (
        [r for r in found if r.is_guarded and r.value]
        or [r for r in found if r.is_guarded]
        or found
    )


def _candidates(function: Function, helpers: list[Function]) -> Iterator[Record]:
    for statement in function.statements:
        call = method_call(statement, ("update",))
        if call and call.keywords and changed_by(statement):  # As in best.update(cost=c, tour=t).
            for field in call.keywords:
                yield Record("keeps", statement, field.value, changed_by(statement)[0])
        elif record := _as_record(function, statement, helpers):
            yield record


def _may_stand_unguarded(record: Record) -> bool:
    if record.kind == "counts":
        return isinstance(record.value, ast.Compare | ast.BoolOp)
    if record.kind == "keeps":
        return callee(record.value) in ("min", "max")
    is_copy = isinstance(record.value, ast.Call | ast.ListComp | ast.BinOp) or (
        isinstance(record.value, ast.Subscript) and isinstance(record.value.slice, ast.Slice)
    )
    if record.in_loop:
        return (
            record.kind == "yields"
            or callee(record.value) in ("copy", "list", "tuple")
            or (record.value is not None and ast.unparse(record.value).endswith("[:]"))
            or isinstance(getattr(record.value, "right", None), ast.List)  # As in path + [x].
        )
    is_set = callee(getattr(record.statement, "value", None)) == "add"  # Such as `seen`.
    return (
        record.kind == "yields"
        or is_copy
        and not is_set
        or isinstance(record.value, ast.Name | ast.Starred)
        and not is_set
    )


def _is_a_statistic(record: Record) -> bool:
    counters = map(ast.unparse, targets_of(record.statement))
    return record.kind == "counts" and any(map(_STATISTIC.search, counters))


def _takes_back(statement: ast.stmt) -> bool:
    is_minus = isinstance(statement, ast.AugAssign) and isinstance(statement.op, ast.Sub)
    return (
        is_minus or isinstance(statement, ast.Delete) or bool(method_call(statement, REMOVING[:4]))
    )


def _as_record(function: Function, statement: ast.stmt, helpers: list[Function]) -> Record | None:
    value = getattr(statement, "value", None)
    if isinstance(statement, ast.Raise):
        return _by_raising(function, statement)
    if isinstance(statement, ast.Return) and _is_handed_up(function, statement):
        return Record("counts", statement, None)
    if isinstance(statement, ast.Expr):
        if isinstance(value, ast.Yield):
            return Record("yields", statement, value.value)
        if (call := method_call(statement, ADDING)) and call.args and changed_by(statement):
            return Record("adds", statement, call.args[-1], changed_by(statement)[0])
        if isinstance(value, ast.Call) and _prints(value):
            told = [argument for argument in value.args if not isinstance(argument, ast.Constant)]
            return Record("prints", statement, told[-1] if told else None)
        return _by_a_helper(statement, helpers)
    target = next(iter(targets_of(statement)), None)
    if target is None or value is None:
        return None
    variable = variable_of(target)
    is_own = isinstance(target, ast.Name) and variable in function.own_names
    if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Constant | ast.Slice):
        return None  # A cell of the board, or of a memo.
    if isinstance(statement, ast.AugAssign) and isinstance(statement.op, ast.Add):
        if isinstance(value, ast.List) and len(value.elts) == 1:
            return Record("adds", statement, value.elts[0], variable)
        is_one = isinstance(value, ast.Constant) and value.value == 1
        is_count = is_one or isinstance(value, ast.Compare | ast.BoolOp)
        is_total = variable in variables_in(
            *(s for s in function.statements if isinstance(s, ast.Return))
        )
        return (
            Record("counts", statement, value, variable)
            if is_count and (is_total or not is_own)
            else None
        )
    if is_own or not isinstance(statement, ast.Assign):
        return None
    if isinstance(value, ast.BinOp) and ast.unparse(value) == f"{ast.unparse(target)} + 1":
        return Record("counts", statement, value.right, variable)
    return Record("keeps", statement, value, variable)


def _by_raising(function: Function, statement: ast.Raise) -> Record | None:
    """As in `raise Found`, or `raise Stop(path)`. A search may also raise to give up or go back."""
    if statement.exc is None:
        return None
    name = ast.unparse(getattr(statement.exc, "func", statement.exc))
    caught = [n.type for n in function.nodes if isinstance(n, ast.ExceptHandler) and n.type]
    if _FAILURE.search(name) or name in variables_in(*caught):
        return None
    carried = [a for a in getattr(statement.exc, "args", []) if not isinstance(a, _MESSAGES)]
    if _SUCCESS.search(name):
        kind, value = ("adds", carried[0]) if carried else ("counts", None)
        return Record(kind, statement, value)
    built = {v for s in function.statements if not is_a_count(s) for v in changed_by(s)}
    if carried and variables_in(carried[0]) & built:
        return Record("adds", statement, carried[0])
    return None


def _is_handed_up(function: Function, statement: ast.Return) -> bool:
    """As in `return FOUND`, where a caller says `if result == FOUND: return FOUND`."""
    signal = ast.unparse(statement.value) if statement.value else "None"
    if signal in ("None", "True", "False", "0", "1"):  # These mean the same in any function.
        return False
    results = Uses(function).results
    for each in function.statements:
        match each:
            case ast.If(
                ast.Compare(ast.Name(name), [ast.Eq() | ast.Is()], [other]), [ast.Return()]
            ) if name in results and ast.unparse(other) == signal:
                return bool(function.loops_round(each))
    return False


def _prints(call: ast.Call) -> bool:
    return callee(call) in ("print", "pprint", "write")


def _by_a_helper(statement: ast.Expr, helpers: list[Function]) -> Record | None:
    """Such as print_board(board) or save()."""
    for helper in (helper for helper in helpers if helper.name == callee(statement.value)):
        arguments = statement.value.args  # type: ignore[attr-defined]
        value = arguments[0] if arguments else None
        stores = [s for s in helper.statements if method_call(s, ADDING[:1])]
        if shared := [
            v
            for s in stores
            for v in changed_by(s)
            if v not in helper.own_names - set(helper.parameters)
        ]:
            return Record("counts", statement, None, shared[0])
        if any(isinstance(node, ast.Call) and _prints(node) for node in helper.nodes):
            return Record("prints", statement, value)
    return None
