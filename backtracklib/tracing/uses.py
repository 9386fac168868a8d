"""What a recursive function does with the results of its own calls."""

import ast

from .syntax import Function, assigned_names, callee, variables_in

IGNORED, TESTED, SUMMED = "ignored", "tested", "summed"
GATHERED, RETURNED, OTHER = "gathered", "returned", "other"


class Uses:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.results = {  # The variables that hold one.
            name for s in function.statements if function.calls_in(s) for name in assigned_names(s)
        }

    def of(self, node: ast.AST) -> str:
        parent = self.function.parents[node]
        match parent:
            case ast.Expr():
                return IGNORED
            case ast.Return():
                return RETURNED
            case ast.BoolOp(ast.And(), values) if (
                sum(bool(self.function.calls_in(v)) for v in values) > 1
            ):
                return OTHER  # Every part must succeed: that is a check, and no search.
            case ast.UnaryOp(ast.Not()) if self._is_a_win(parent):
                return OTHER  # A game, where half of the successes are the opponent's.
            case (
                ast.If()
                | ast.While()
                | ast.BoolOp()
                | ast.UnaryOp(ast.Not())
                | ast.BinOp(op=ast.BitOr())
            ):
                return TESTED
            case ast.Compare(comparators=[ast.Constant(None | True | False)]):
                return TESTED
            case ast.IfExp():
                return TESTED if node is parent.test else self.of(parent)
            case ast.AugAssign(op=operator):
                return {ast.Add: SUMMED, ast.BitOr: TESTED}.get(type(operator), OTHER)
            case ast.BinOp(op=ast.Add()):
                return SUMMED if self._is_sum_of_results(parent) else OTHER
            case ast.For() | ast.comprehension() | ast.YieldFrom() | ast.Starred():
                return GATHERED
            case ast.GeneratorExp() | ast.ListComp() | ast.List():
                return self.of(parent)
            case ast.Call():
                return {"any": TESTED, "sum": SUMMED, "extend": GATHERED}.get(callee(parent), OTHER)
            case ast.Assign([ast.Name(name)]) | ast.NamedExpr(ast.Name(name)):
                reads = [n for n in self.function.nodes if isinstance(n, ast.Name) and n.id == name]
                reads = [n for n in reads if isinstance(n.ctx, ast.Load)]
                if not reads and name in self.function.own_names and not name.startswith("_"):
                    return IGNORED
                uses = {
                    self.of(n)
                    for n in reads
                    if not isinstance(self.function.parents[n], ast.Assign)
                }
                return next(
                    (use for use in (TESTED, SUMMED, GATHERED, OTHER) if use in uses), RETURNED
                )
        return OTHER

    def _is_a_win(self, node: ast.AST) -> bool:
        """Does the function return True when this is true?"""
        match parent := self.function.parents[node]:
            case ast.Return() | ast.If(body=[*_, ast.Return(ast.Constant(True))]):
                return True
            case ast.BoolOp() | ast.GeneratorExp() | ast.Call(ast.Name("any")):
                return self._is_a_win(parent)
        return False

    def picks_the_best(self) -> bool:
        """Are the results weighed against each other, as in a game or a longest path?"""
        function = self.function
        for node in function.nodes:
            match node:
                case ast.Call(ast.Name("max" | "min")) | ast.Compare(ops=[ast.Lt() | ast.Gt()]):
                    if function.calls_in(node) or variables_in(node) & self.results:
                        return True
                case ast.UnaryOp(ast.Not()) if self._is_a_win(node):
                    if function.calls_in(node) or variables_in(node) & self.results:
                        return True
        return False

    def _is_sum_of_results(self, node: ast.AST) -> bool:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return self._is_sum_of_results(node.left) and self._is_sum_of_results(node.right)
        is_result = isinstance(node, ast.Name) and node.id in self.results
        return (
            is_result
            or isinstance(node, ast.Call | ast.IfExp)
            and bool(self.function.calls_in(node))
        )
