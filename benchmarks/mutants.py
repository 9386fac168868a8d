"""The share of small mistakes that `check` catches: mutate right answers, and check each mutant.

A mutant changes behaviour if it raises, hangs or answers wrongly on one of many inputs in the
exercise's domain. Those inputs and their brute-force oracles share nothing with the checker.
This uses fork, so it needs Linux.
"""

import argparse
import ast
import multiprocessing
import resource
import signal
from collections import Counter
from copy import deepcopy
from functools import cache, partial
from itertools import combinations, permutations, product
from operator import not_
from pathlib import Path
from pickle import dumps, loads
from random import Random

import backtracklib as bt

SOLUTIONS = Path(__file__).parents[1] / "tests/teaching/solutions"
SECONDS_A_CALL = 5
PAIRS = "Lt LtE, Gt GtE, Lt GtE, Gt LtE, Eq NotEq, In NotIn, Is IsNot, Add Sub, And Or"
OPERATORS = [[getattr(ast, name) for name in pair.split()] for pair in PAIRS.split(",")]
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}
STEPS = ast.Expr, ast.Assign, ast.AugAssign, ast.Delete, ast.Break, ast.Continue, ast.Return


def changes(node):
    """What one node can be replaced by."""

    def but(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    def others(op):
        return [new() for pair in OPERATORS for old, new in permutations(pair) if type(op) is old]

    match node:
        case ast.Expr(ast.Constant()):  # A docstring.
            return
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield from (but(ops=[*ops[:i], new, *ops[i + 1 :]]) for new in others(op))
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (but(op=new) for new in others(op))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from map(ast.Constant, (value - 1, value + 1))
        case ast.Name(name) if name in NAMES:
            yield but(id=NAMES[name])
        case ast.Call(ast.Name("range"), [*start, stop]) if len(start) < 2:
            for op in ast.Add(), ast.Sub():
                yield but(args=[*start, ast.BinOp(stop, op, ast.Constant(1))])
            yield from [but(args=[ast.Constant(1), stop])] * (not start)
        case (
            ast.Call(ast.Name("list" | "set" | "sorted" | "abs"), [inner])
            | ast.Call(ast.Attribute(inner, "copy"))
            | ast.Subscript(inner, ast.Slice(None, None, None))
            | ast.UnaryOp(ast.Not() | ast.USub(), inner)
        ):
            yield inner
    if isinstance(node, STEPS) or isinstance(node, ast.If) and not node.orelse:
        yield ast.Pass()


def is_table(assignment, names):
    """A constant that the function reads, such as the lines of a board."""
    name = ast.unparse(assignment.targets[0])
    return name.isupper() and name in names


def mutants(module, function):
    """(the change, the source) for each mutant of a function and of the helpers that it names."""
    defined = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    used = [function]
    for known in used:
        names = {node.id for node in ast.walk(known) if isinstance(node, ast.Name)}
        used += [node for name, node in defined.items() if name in names and node not in used]
    kept = ast.Module([n for n in module.body if n in used or n not in defined.values()], [])
    names = {node.id for known in used for node in ast.walk(known) if isinstance(node, ast.Name)}
    tables = [n.value for n in module.body if isinstance(n, ast.Assign) and is_table(n, names)]
    for node in (node for known in used + tables for node in ast.walk(known)):
        for new in changes(node):
            old = ast.unparse(node).splitlines()[0]
            change = f"{function.name}, line {node.lineno}: {old} -> {ast.unparse(new)}"
            yield change, partial(deepcopy, kept, {id(node): new})  # The memo makes the swap.


# Each oracle yields pairs: the arguments, and a test of the answer.


def equals(right):
    return lambda answer: answer == right


def found(exists, is_valid, *case):
    """Colourings, circuits and roads: any valid one will do."""
    return case, lambda answer: is_valid(answer, *case) if exists else answer in (None, False)


def peaceful(cols):
    return all(abs(a - b) not in (0, j - i) for (i, a), (j, b) in combinations(enumerate(cols), 2))


def queens_promising(rng):
    level = [()]
    for _ in range(7):
        level = [cols + (col,) for cols in level if peaceful(cols) for col in range(9)]
        for cols in level:
            yield (cols,), bool if peaceful(cols) else not_


def queens_count(rng):
    for n in range(1, 9):
        yield (n,), equals(sum(map(peaceful, permutations(range(n)))))


def queens_all(rng):
    def is_all(right, answer):
        grids = [[[int(c == col) for c in range(len(cols))] for col in cols] for cols in right]
        texts = [["".join(".Q"[cell] for cell in row) for row in grid] for grid in grids]
        lists = [[[col + first for col in cols] for cols in right] for first in (0, 1)]
        return sorted(map(list, answer)) in map(sorted, (*lists, grids, texts))

    for n in range(1, 9):
        yield (n,), partial(is_all, list(filter(peaceful, permutations(range(n)))))


def graph(rng, least):
    n, density = rng.randint(least, 8), rng.uniform(0.1, 1)
    edges = [e[:: rng.choice((1, -1))] for e in combinations(range(n), 2) if rng.random() < density]
    return n, rng.sample(edges, len(edges))


def coloring_find(rng):
    def is_proper(answer, n, edges, m):
        colors = [answer[v] for v in range(n)]
        palettes = range(m), range(1, m + 1), ["red", "green", "blue", "yellow"]
        allowed = len(set(colors)) <= m and any(set(colors) <= set(p) for p in palettes)
        return len(answer) == n and allowed and all(colors[a] != colors[b] for a, b in edges)

    for _ in range(12_000):
        (n, edges), m, level = graph(rng, 1), rng.randint(1, 4), [(0,)]
        for v in range(1, n):
            earlier = [min(edge) for edge in edges if max(edge) == v]
            level = [cs + (c,) for cs in level for c in {*range(m)} - {cs[u] for u in earlier}]
        yield found(bool(level), is_proper, n, edges, m)


def hamiltonian_find(rng):
    def is_circuit(answer, n, edges):
        path = list(answer)
        steps = {frozenset(step) for step in zip(path, path[1:n] + path[:1])}
        once = sorted(path[:n]) == list(range(n)) and path[n:] in ([], path[:1])
        return once and steps <= set(map(frozenset, edges))

    for _ in range(10_000):
        (n, edges), ends = graph(rng, 3), {(0, 1)}  # The last vertex, and those used as bits.
        arcs = edges + [edge[::-1] for edge in edges]
        for _ in range(n - 1):
            ends = {(b, s | 1 << b) for v, s in ends for a, b in arcs if a == v and not s >> b & 1}
        yield found(any((v, 0) in arcs for v, _ in ends), is_circuit, n, edges)


def some_numbers(rng, length):
    top = rng.choice((3, 10, 25, 99, 99))
    least = rng.choice((1, 1, top // 2, top - 2))
    return [rng.randint(least, top) for _ in range(length)]


def knapsack_best(rng):
    for _ in range(15_000):
        n, sacks = rng.randint(1, 8), [(0, 0)]
        profits, weights = some_numbers(rng, n), some_numbers(rng, n)
        capacity = rng.randint(1, sum(weights) + 5)
        for profit, weight in zip(profits, weights):
            sacks += [(p + profit, w + weight) for p, w in sacks]
        yield (profits, weights, capacity), equals(max(p for p, w in sacks if w <= capacity))


def partition_best(rng):
    for _ in range(10_000):
        numbers = some_numbers(rng, rng.randint(1, 9))
        yield (numbers,), equals(min(abs(sum(s)) for s in product(*((x, -x) for x in numbers))))


def gaps(points):
    return sorted(abs(a - b) for a, b in combinations(points, 2))


def turnpike_find(rng):
    for _ in range(15_000):
        n = rng.randint(2, 7)
        wanted = gaps(rng.sample(range(rng.choice((8, 11, 14, 18, 30, 200))), n))
        for _ in range(rng.choice((0, 0, 1, 2))):
            wanted[rng.randrange(len(wanted))] = rng.randint(1, max(wanted) + 1)
        wanted.sort()
        inner = combinations({d for d in wanted if wanted[-1] - d in wanted}, n - 2)
        exists = any(gaps((0, *points, wanted[-1])) == wanted for points in inner)
        yield found(exists, lambda x, d: gaps(x) == sorted(d), rng.sample(wanted, len(wanted)))


def tictactoe_move(rng):
    best = {}

    @cache
    def worth(board, player, other):
        lines = board[:3], board[3:6], board[6:], board[::4], board[2:7:2]
        if other * 3 in (*lines, board[::3], board[1::3], board[2::3]):
            return -1
        free = [i for i in range(9) if board[i] == "."]
        values = {i: -worth(board[:i] + player + board[i + 1 :], other, player) for i in free}
        best[board] = [i for i in free if values[i] == max(values.values())]
        return max(values.values(), default=0)

    worth("." * 9, "X", "O")
    for board in sorted(best, key=lambda board: board.count(".")):
        if 0 < board.count(".") < 9:
            yield (board,), best[board].__contains__


def trees(rng):
    def grow(depth, values):
        return [
            grow(depth - 1, values) if depth > 1 and rng.random() < 0.8 else rng.choice(values)
            for _ in range(rng.randint(1, 4 if depth < 3 else 3))
        ]

    return (grow(rng.randint(1, 5), some_numbers(rng, rng.randint(2, 20))) for _ in range(10_000))


def minimax(tree, choose=max, other=min):
    return tree if isinstance(tree, int) else choose(minimax(t, other, choose) for t in tree)


def alphabeta_leaves(rng):
    def read(tree, maximizing, lows, highs):
        """By the definition: a node is read if its ancestors' earlier children leave a window."""
        if max(lows) >= min(highs):
            return
        if isinstance(tree, int):
            yield tree
            return
        for child in tree:
            yield from read(child, not maximizing, lows, highs)
            if maximizing:
                lows = [*lows, minimax(child, min, max)]
            else:
                highs = [*highs, minimax(child)]

    for tree in trees(rng):
        right = minimax(tree), list(read(tree, True, [0], [100]))
        yield (tree,), lambda answer, right=right: (answer[0], list(answer[1])) == right


def alphabeta_move(rng):
    for tree in trees(rng):
        values = [minimax(child, min, max) for child in tree]
        yield (tree,), [i for i, value in enumerate(values) if value == max(values)].__contains__


def first_failure(function, trials):
    """The first input on which the function goes wrong, as text; or None."""
    at = multiprocessing.RawValue("i")

    def attempt():
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        for at.value, (case, is_right) in enumerate(trials):
            signal.setitimer(signal.ITIMER_PROF, SECONDS_A_CALL)  # The signal ends the child.
            try:
                if not is_right(function(*loads(dumps(case)))):  # It may change its arguments.
                    return
            except Exception:
                return
        at.value = -1

    child = multiprocessing.get_context("fork").Process(target=attempt)
    child.start()
    child.join()
    return None if at.value < 0 else repr(trials[at.value][0])


def load(module, name):
    namespace = {"__name__": "mutant"}
    exec(ast.unparse(module), namespace)
    return namespace[name]


def measure(exercise, module, functions, sample, seed):
    trials = list(globals()[exercise.replace(".", "_")](Random(f"oracle {seed}")))
    for function in functions:
        failure = first_failure(load(module, function.name), trials)
        assert failure is None, f"The oracle and {function.name} disagree on {failure}."
    every = [(f.name, *mutant) for f in functions for mutant in mutants(module, f)]
    tally = Counter(possible=len(every))
    for name, change, build in Random(seed).sample(every, min(sample, len(every))):
        tree = build()
        try:
            report = bt.check(exercise, load(tree, name))
        except SyntaxError:  # Such as a `nonlocal` whose variable was dropped.
            continue
        passed = report.passed or report.summary.startswith("Every answer is right")
        # Failed mutants go to the oracle too, since one of them may be a right answer.
        failure = first_failure(load(tree, name), trials)
        fates = ("equivalent", "missed") if passed else ("disputed", "caught")
        fate = fates[failure is not None]
        tally.update(("mutants", fate))
        if fate in ("missed", "disputed"):
            print(f"  {fate}: {change}  {failure or ''}", flush=True)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", help="all of them, if none is named")
    parser.add_argument("--sample", type=int, default=150, help="mutants for each exercise")
    parser.add_argument("--seed", type=int, default=0)
    options, total = parser.parse_args(), Counter()
    columns = "possible", "mutants", "caught", "equivalent", "missed", "disputed"
    print(f"A sample of {options.sample} mutants for each exercise, with seed {options.seed}.")
    print("Disputed: check fails it, and the oracle finds no fault. These are not in the share.")
    print(" " * 17, *(f"{column:>10}" for column in columns))
    for path in sorted(SOLUTIONS.glob("*.py")):
        module, answers = ast.parse(path.read_text()), {}
        for node in module.body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                answers.setdefault(f"{path.stem}.{node.name.split('_')[0]}", []).append(node)
        with_an_oracle = [name for name in answers if name.replace(".", "_") in globals()]
        for exercise in (name for name in with_an_oracle if name in (options.exercises or answers)):
            tally = measure(exercise, module, answers[exercise], options.sample, options.seed)
            print(f"{exercise:17}", *(f"{tally[column]:10}" for column in columns), flush=True)
            total += tally
    print(f"{'all':17}", *(f"{total[column]:10}" for column in columns))
    changing = total["caught"] + total["missed"]
    print(f"Caught {total['caught'] / changing:.1%} of {changing} behaviour-changing mutants.")


if __name__ == "__main__":
    main()
