"""Each method for hard graphs, run alone so that no quicker one can answer in its place."""

from collections import Counter
from itertools import combinations, islice, product
from random import Random

import networkx as nx
import pytest

import backtracklib as bt
from backtracklib.problems.coloring import fast as coloring
from backtracklib.problems.coloring.clauses import color_by_learning
from backtracklib.problems.coloring.cliques import largest_clique
from backtracklib.problems.coloring.elimination import color_by_elimination
from backtracklib.problems.coloring.repair import color_by_repair
from backtracklib.problems.coloring.tree import color_by_backtracking, color_by_probing
from backtracklib.problems.hamiltonian import fast as hamiltonian
from backtracklib.problems.hamiltonian.paths import Paths
from backtracklib.problems.hamiltonian.sweep import Sweep
from backtracklib.solving import learning
from backtracklib.solving.progress import Progress
from backtracklib.solving.turns import first_to_finish
from backtracklib.solving.walk import solutions


def finish(search):
    return first_to_finish({search: 1}, 0, Progress(30))


def masks(graph):
    return [sum(1 << neighbor for neighbor in graph[vertex]) for vertex in range(len(graph))]


def is_colorable(colors, graph, m):
    if colors is not None:
        assert len(colors) == len(graph) and set(colors) <= set(range(m))
        assert all(colors[a] != colors[b] for a, b in graph.edges)
    return colors is not None


def generalised_petersen(n, step):
    edges = [(i, (i + 1) % n) for i in range(n)] + [(i, n + i) for i in range(n)]
    return edges + [(n + i, n + (i + step) % n) for i in range(n)]


@pytest.fixture(scope="module")
def small_graphs():
    """Graphs on the edge of being colourable, with what the textbook search says of them."""
    cases = []
    for seed, (n, edges, m) in product(range(30), [(9, 8, 2), (14, 27, 3), (10, 29, 4)]):
        graph = nx.gnm_random_graph(n, edges, seed)
        cases.append((graph, m, bool(bt.search(bt.Coloring(graph, m), first=True).solutions)))
    assert 20 < sum(colorable for _, _, colorable in cases) < 70
    return cases


@pytest.fixture
def lessons(monkeypatch):
    """Makes the learner restart and forget at once, and counts what it does."""
    monkeypatch.setattr(learning, "RESTART_AFTER", 5)
    monkeypatch.setattr(learning, "CLAUSES_AT_FIRST", 10)
    monkeypatch.setattr(learning, "RECENCY", 1e5)
    counts, learn, forget = Counter(), learning.Learner.learn, learning.Learner.forget

    def counted_learn(self, causes):
        before = len(self.choices)
        learn(self, causes)
        counts.update(learned=1, long_jumps=len(self.choices) < before - 1)

    def counted_forget(self):
        forget(self)
        counts.update(forgot=1)

    monkeypatch.setattr(learning.Learner, "learn", counted_learn)
    monkeypatch.setattr(learning.Learner, "forget", counted_forget)
    return counts


@pytest.mark.parametrize("method", [color_by_learning, color_by_elimination, color_by_backtracking])
def test_a_method_agrees_with_the_textbook_search(small_graphs, lessons, method):
    for graph, m, colorable in small_graphs:
        for clique in ([], list(next(iter(graph.edges)))):
            assert is_colorable(finish(method(masks(graph), clique, m)), graph, m) == colorable
    assert method is not color_by_learning or lessons["learned"] > 500


def test_probing_agrees_with_the_textbook_search(small_graphs):
    for graph, m, colorable in small_graphs:
        assert is_colorable(finish(color_by_probing(masks(graph), m)), graph, m) == colorable


def test_probing_finds_the_one_corner_that_cannot_be_coloured():
    graph = nx.disjoint_union(nx.complete_multipartite_graph(9, 9, 9), nx.wheel_graph(6))
    graph.add_edge(0, 30)
    assert finish(color_by_probing(masks(graph), 3)) is None


def test_learning_agrees_with_backtracking_through_jumps_and_forgetting(lessons):
    answers = set()
    for seed, (n, edges, m) in product(range(20), [(70, 158, 3), (35, 138, 4)]):
        graph = nx.gnm_random_graph(n, edges, seed)
        given = masks(graph), list(next(iter(graph.edges))), m
        colorable = finish(color_by_backtracking(*given)) is not None
        assert is_colorable(finish(color_by_learning(*given)), graph, m) == colorable
        answers.add(colorable)
    assert answers == {True, False} and lessons["long_jumps"] > 30 and lessons["forgot"] > 20


def test_no_learned_clause_rules_out_a_planted_solution():
    rng, checked, claims = Random(1), 0, range(1, 121)
    for _ in range(40):
        groups = [list(claims[i : i + 3]) for i in range(0, len(claims), 3)]
        planted = {rng.choice(group) for group in groups}
        pairs = [pair for pair in combinations(claims, 2) if not planted.issuperset(pair)]
        clashes = nx.empty_graph(claims)
        clashes.add_edges_from(rng.sample(pairs, 400))
        learner = learning.Learner(len(claims), groups, nx.to_dict_of_lists(clashes).get)
        held = finish(learner.search())
        assert not clashes.subgraph(held).edges and all(set(g) & set(held) for g in groups)
        for _, clause in learner.learned:
            assert any((abs(literal) in planted) == (literal > 0) for literal in clause)
            checked += 1
    assert checked > 200


def test_repair_finds_a_colouring_only_if_there_is_one(small_graphs):
    for graph, m, colorable in small_graphs:
        search = color_by_repair(masks(graph), m)
        if colorable:
            assert is_colorable(finish(search), graph, m)
        else:
            assert len(list(islice(search, 200))) == 200


def test_the_largest_clique():
    for seed in range(30):
        graph = nx.gnp_random_graph(25, 0.6, seed)
        clique = finish(largest_clique(masks(graph), [0], 25))
        assert all(graph.has_edge(a, b) for a, b in combinations(clique, 2))
        assert len(clique) == max(map(len, nx.find_cliques(graph)))


def test_solve_agrees_when_backtracking_has_no_head_start(small_graphs, monkeypatch):
    monkeypatch.setattr(coloring, "HEAD_START", -1e9)
    for graph, m, colorable in small_graphs:
        colors = bt.solve(bt.Coloring(graph, m))
        assert is_colorable(colors and list(colors.values()), graph, m) == colorable


def test_a_chain_of_dead_ends_that_backtracking_meets_again_and_again():
    """Hajós's construction keeps a graph in need of four colours, and leaves it no 4-clique."""
    rng, graph = Random(0), nx.complete_graph(4)
    for new in range(4, 184, 3):
        a, b = rng.choice(list(graph.edges))
        graph.remove_edge(a, b)
        graph.add_edges_from(combinations(range(new, new + 3), 2))
        graph.add_edges_from([(b, new), (a, new + 1), (a, new + 2)])
    assert finish(color_by_learning(masks(graph), [], 3)) is None
    assert bt.solve(bt.Coloring(graph, 3)) is None
    graph.remove_edge(b, new)
    assert is_colorable(list(bt.solve(bt.Coloring(graph, 3)).values()), graph, 3)


@pytest.mark.parametrize("directed", [False, True])
def test_the_sweep_agrees_with_the_textbook_search(monkeypatch, directed):
    monkeypatch.setattr(hamiltonian, "HEAD_START", -1e9)  # The random tries get no turn.
    graphs = [nx.gnm_random_graph(10, 32 if directed else 19, seed, directed) for seed in range(80)]
    graphs += [generalised_petersen(n, 2) for n in range(5, 12) if not directed]
    answers = set()
    for problem in map(bt.Hamiltonian, graphs):
        route = bt.solve(problem)
        assert route is None or problem.is_solution(route)
        assert (route is not None) == bool(bt.search(problem, first=True).solutions)
        answers.add(route is None)
    assert answers == {True, False}


def test_states_that_the_sweep_takes_for_the_same_have_the_same_circuits_ahead():
    repeats = 0

    def circuits_below(node):
        nonlocal repeats
        children = Paths.expand(sweep, node)  # This remembers nothing, so it walks the whole tree.
        if not children:
            return int(children is None)
        rest = sweep.what_is_left(children[0][1])
        circuits = sum(map(circuits_below, children))
        repeats += rest in known
        assert known.setdefault(rest, circuits) == circuits
        return circuits

    for seed, (degree, n) in product(range(8), [(3, 30), (4, 14), (5, 10)]):
        edges, known = list(nx.random_regular_graph(degree, n, seed).edges), {}
        sweep, plain = Sweep(n, edges, []), Paths(n, edges, [])
        expected = sum(1 for _ in solutions(plain.root, plain.expand, Progress(30)))
        assert circuits_below(sweep.root) == expected
    assert repeats > 500


@pytest.mark.parametrize("n", [35, 36, 37, 59])
def test_long_generalised_petersen_graphs(n):
    """GP(n, 2) has no circuit just when n is 5 more than a multiple of 6 (Alspach)."""
    assert (bt.solve(bt.Hamiltonian(generalised_petersen(n, 2))) is None) == (n % 6 == 5)
