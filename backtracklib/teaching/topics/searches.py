"""The tracing questions of lessons 1 to 7."""

from functools import partial
from itertools import combinations
from random import Random

from ...backtrack import search
from ...problems.coloring import Coloring
from ...problems.hamiltonian import Hamiltonian
from ...problems.knapsack import Knapsack
from ...problems.partition import Partition
from ...problems.queens import Columns, Queens
from ...problems.subsets import SubsetSum
from ...problems.turnpike import Turnpike
from ...run import CUT
from ...search_run import SearchRun
from ...words import listed, show
from ..exercises.inputs import neighbors
from ..questions import Question, Topic
from .stepping import (
    DRILLED,
    best_value,
    how_many_visited,
    is_it_cut,
    passing,
    retreats,
    stepping,
    told,
    what_next,
)

_STEPS = stepping(what_next, is_it_cut)


def _subsets(rng: Random) -> SearchRun:
    numbers = rng.sample(range(1, 16), 4)
    return search(SubsetSum(numbers, sum(rng.sample(numbers, 2))))


SUBSETS = Topic(
    "Subset sums",
    "Decide the numbers in the order given, taking before skipping. Cut a node if its sum is over "
    "the target, or would stay under it with all the undecided numbers. A solution has every "
    "number decided. Search the whole tree.",
    _subsets,
    lambda run: 13 <= run.visited <= 17 and retreats(run, DRILLED),
    lambda run: f"Find the subsets of {run.problem.numbers} that sum to {run.problem.target}.",
    _STEPS,
    lambda run: [passing(run, "sum", sum), how_many_visited(run)],
    "sum so far",
)


class _StartedQueens(Queens):
    """A small subtree of a large board, which gives far more instances than N alone does."""

    def __init__(self, n: int, placed: Columns) -> None:
        super().__init__(n)
        self.root = placed

    def label(self, cols: Columns) -> str:
        return "start" if cols == self.root else super().label(cols)

    def describe(self, cols: Columns) -> str:
        return "The starting board" if cols == self.root else super().describe(cols)

    def level(self, depth: int) -> str:
        return super().level(depth + len(self.root)) if depth else ""


def _queens(rng: Random) -> SearchRun:
    queens, cols = Queens(rng.choice((9, 10))), Queens.root
    for _ in range(queens.n - rng.choice((3, 4))):
        cols = rng.choice([c for c in queens.children(cols) if queens.promising(c)] or [cols])
    return search(_StartedQueens(queens.n, cols))


QUEENS = Topic(
    "N queens",
    "Rows and columns count from 0, from the top left. The root is the board shown. A node's "
    "children put a queen in the next row, in each column from left to right. Cut a node if an "
    "earlier queen shares its column or a diagonal. Search the whole tree.",
    _queens,
    lambda run: 37 <= run.visited <= 41 and retreats(run, DRILLED),
    lambda run: (
        f"The board is {run.problem.n} × {run.problem.n}. The first {len(run.problem.root)} rows "
        f"have queens in the columns {listed(run.problem.root)}."
    ),
    _STEPS,
    lambda run: [passing(run, "column", lambda cols: cols[-1]), how_many_visited(run)],
)


def _graph(rng: Random, n: int, size: int) -> dict[int, list[int]]:
    return neighbors(n, rng.sample(list(combinations(range(n), 2)), size))


def _graph_text(run: SearchRun) -> str:
    graph = run.problem.graph
    edges = ", ".join(f"{a}–{b}" for a, b in graph.edges)
    return f"The vertices are 0 to {len(graph.vertices) - 1}. The edges are {edges}."


def _first_solution(run: SearchRun, text: str) -> Question:
    last = run.visited - 1
    return Question(text, tuple(run.state(last)), "It is the path from the root to the star.")


COLORING = Topic(
    "Graph colouring",
    "The root has no vertex coloured. Colour the vertices in order from 0, trying the colours 0, 1 "
    "and 2 in that order. Cut a node if an earlier neighbour has its colour. Stop at the first "
    "solution.",
    lambda rng: search(Coloring(_graph(rng, 6, rng.randint(7, 10)), 3), first=True),
    lambda run: 16 <= run.visited <= 20 and bool(run.solutions) and retreats(run, DRILLED),
    lambda run: f"{_graph_text(run)} There are three colours.",
    _STEPS,
    lambda run: [
        passing(run, "colour", lambda colors: colors[-1]),
        how_many_visited(run),
        _first_solution(run, "List the colours of the vertices 0 to 5 in the first solution."),
    ],
    "colour tried",
)

HAMILTONIAN = Topic(
    "Hamiltonian circuits",
    "The root holds vertex 0. A node's children try each of the vertices 1 to 5 next, in order. "
    "Cut a node if its vertex is not adjacent to the last, is on the path already, or ends a full "
    "path with no edge back to 0. Stop at the first solution.",
    lambda rng: search(Hamiltonian(_graph(rng, 6, rng.randint(7, 10))), first=True),
    lambda run: 21 <= run.visited <= 26 and bool(run.solutions) and retreats(run, DRILLED),
    _graph_text,
    stepping(partial(what_next, levels=True), is_it_cut),
    lambda run: [
        passing(run, "vertex", lambda path: path[-1]),
        how_many_visited(run),
        _first_solution(run, "List the first circuit found. Start with 0, and do not repeat it."),
    ],
    "vertex tried",
)


def _knapsack(rng: Random) -> SearchRun:
    # Whole profits per weight make every bound whole, and different ones fix the order.
    rates, weights = sorted(rng.sample(range(1, 11), 4))[::-1], rng.choices(range(2, 10), k=4)
    profits = [rate * weight for rate, weight in zip(rates, weights)]
    return search(Knapsack(profits, weights, rng.randint(max(weights), sum(weights) - 1)))


def _cuts_both_ways(run: SearchRun) -> bool:
    cut = [sack for sack, mark in zip(run.states(), run.marks) if mark & CUT]
    return any(s.room < 0 for s in cut) and any(s.room >= 0 and s.level < 4 for s in cut)


def _working(run: SearchRun, node: int) -> str:
    problem, sack = run.problem, run.state(node)
    _, room, level = problem.fill(sack)
    terms = [str(sack.profit), *(str(item.profit) for item in problem.items[sack.level : level])]
    terms += [f"{room}/{i.weight} × {i.profit}" for i in problem.items[level : level + 1] if room]
    total = f"{' + '.join(terms)} = " * (len(terms) > 1) + show(problem.bound(sack))
    return f"{problem.describe(sack)} leaves a room of {sack.room}, so the bound is {total}."


def _its_bound(run: SearchRun, node: int) -> Question | None:
    sack = run.state(node)
    if sack.room < 0:
        return None
    text = f"{run.problem.describe(sack)}. What is this node's bound?"
    return Question(text, int(run.problem.bound(sack)), _working(run, node), node=node, shown=True)


def _bounds(run: SearchRun) -> Question:
    nodes = [node for node, sack in enumerate(run.states()) if sack.room >= 0][:5]
    return Question(
        "List the bounds of the first five nodes that are not too heavy. Start with the root.",
        tuple(int(run.problem.bound(run.state(node))) for node in nodes),
        "Fill the room with whole items in order, then with a fraction of the next.",
        whys=(working := tuple(_working(run, node) for node in nodes)),
        working=working,
    )


KNAPSACK = Topic(
    "Knapsack",
    "The items are in order of profit per weight. The root is the empty sack. Decide the items in "
    "order, taking before skipping. At each node, first record the sack if it fits and beats the "
    "best so far. Then cut if it is over the capacity, or if its bound is no more than the best. "
    "The bound adds undecided items while they fit, and then a fraction of the next.",
    _knapsack,
    lambda run: 11 <= run.visited <= 13 and _cuts_both_ways(run),
    lambda run: (
        f"The items 0 to 3 have the profits {listed(run.problem.profits)}, and the weights "
        f"{listed(run.problem.weights)}. The capacity is {run.problem.capacity}."
    ),
    stepping(what_next, _its_bound, is_it_cut),
    lambda run: [_bounds(run), how_many_visited(run), best_value(run, "best profit")],
)

PARTITION = Topic(
    "Partition",
    "The root has both piles empty. Place the numbers in the order given, left before right. A "
    "leaf has them all placed, and is never cut. Cut any other node if its left pile is over half "
    "the total; or if, with all the undecided numbers, the left pile would still be short of the "
    "right by the best difference so far or more; or if that best is 0, or 1 with an odd total.",
    lambda rng: search(Partition(rng.sample(range(1, 21), 4))),
    lambda run: 15 <= run.visited <= 17 and run.value > 1 and CUT in run.marks[:DRILLED],
    lambda run: f"Split the numbers {listed(run.problem.numbers)}.",
    _STEPS,
    lambda run: [
        passing(run, "left pile's sum", lambda split: split.sum),
        how_many_visited(run),
        best_value(run, "least difference"),
    ],
    "left pile's sum",
)


def _turnpike(rng: Random) -> SearchRun:
    width = rng.randint(12, 24)
    return search(Turnpike.from_points([0, width, *rng.sample(range(1, width), 4)]), first=True)


def _no_repeated_choice(run: SearchRun) -> bool:
    """Books differ on offering a place again, so no question may turn on that."""
    return all(
        state.x not in state.placed
        and (not run.children(node) or len(list(run.problem.children(state))) == 2)
        for node, state in enumerate(run.states())
    )


def _next_place(run: SearchRun, node: int) -> Question | None:
    if node == run.visited:
        return None
    state = run.state(node)
    largest, width = max(state.unused), run.problem.width
    place = "D itself comes first" if state.x == largest else f"{largest} has been tried"
    place += "" if state.x == largest else f", so next is {width} − {largest}"
    why = f"With {listed(sorted(state.placed))} placed, D is {largest}, and {place}."
    return Question("Which place x is tried next?", state.x, why, node=node)


def _turnpike_paper(run: SearchRun) -> list[Question]:
    # The last node that passes and is later taken back.
    wrong = max(n for n in range(run.visited) if not run.marks[n] and run.end(n) < run.visited)
    placed = listed([*run.state(wrong).placed, run.state(wrong).x])
    unused = sorted(run.state(wrong + 1).unused.elements())
    later = range(wrong + 1, run.visited)
    return [
        Question(
            f"At some moment the search has just placed {placed}, in that order. Which place x "
            "does it try next?",
            run.state(wrong + 1).x,
            f"The unused distances are {unused}, and D is tried first.",
        ),
        Question(
            "List every place that it tries from that moment on, cut or not, in order.",
            tuple(run.state(node).x for node in later),
            "When both places are cut, the search backs up.",
            whys=tuple(told(run, node) for node in later),
            working=tuple(told(run, node) for node in later if run.marks[node] & CUT),
        ),
        Question(
            "List the points of the first solution.",
            run.solutions[0],
            "They are the path from the root to the star.",
            ordered=False,
        ),
    ]


TURNPIKE = Topic(
    "Turnpike",
    "The root holds 0 and the width, which is the largest distance. With D the largest unused "
    "distance, try x = D and then x = width − D. Cut a place unless its distances to all the "
    "placed points are unused, counting repeats. Stop at the first solution.",
    _turnpike,
    lambda run: 9 <= run.visited <= 11 and retreats(run) and _no_repeated_choice(run),
    lambda run: f"The distances are {{{', '.join(map(str, run.problem.distances))}}}.",
    stepping(_next_place, is_it_cut),
    _turnpike_paper,
)
