from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pytest

import backtracklib as bt


def distances_of(points):
    return sorted(abs(a - b) for a, b in combinations(points, 2))


def solutions(distances, rule=None):
    return bt.search(bt.Turnpike(distances), rule).solutions


def test_weiss_example():
    run = bt.search(bt.Turnpike("{1,2,2,2,3,3,3,4,5,5,5,6,7,8,10}"), first=True)
    assert [node.x for node in run.states()] == [10, 8, 7, 6, 4, 3, 6, 5]
    assert run.solutions == [(0, 3, 5, 6, 8, 10)]
    assert [node for node in range(8) if run.reason(node)] == [3, 4]
    assert run.reason(4) == "it is 4 from both 0 and 8, and only one 4 is unused"


def test_the_exam_question():
    run = bt.search(bt.Turnpike("{1,1,2,4,4,5,5,5,6,6,7,9,10,11,12}"))
    tried = [(n, s) for n, s in enumerate(run.states()) if sorted(s.placed) == [0, 1, 2, 12]]
    assert [(s.x, bool(run.reason(n))) for n, s in tried] == [(9, True), (3, True)]
    assert sorted(tried[0][1].unused.elements()) == [4, 4, 5, 5, 5, 6, 6, 7, 9]
    assert run.solutions == [(0, 2, 6, 7, 11, 12), (0, 1, 5, 6, 10, 12)]


def test_none_and_four():
    assert solutions([1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 5, 6, 6, 8]) == solutions([1, 2, 4]) == []
    four = solutions(distances_of((0, 1, 4, 10, 12, 17)))
    assert len(four) == 4 and (0, 1, 8, 11, 13, 17) in four


@pytest.mark.parametrize("n, visited", list(enumerate([18, 57, 150, 339, 706, 1447], start=1)))
def test_zhang(n, visited):
    width, s = 12 * n + 1, [*range(n + 1), *range(2 * n + 1, 3 * n + 1)]
    points = [*s, *(width - p for p in s), *range(n + 2, 2 * n + 1), width - n - 1]
    run = bt.search(bt.Turnpike.from_points(points))
    assert (run.visited, len(run.solutions)) == (visited, 2)


def test_against_brute_force():
    rng = Random(0)
    for _ in range(400):
        n = rng.randint(2, 6)
        distances = distances_of(rng.sample(range(12), n))
        if rng.random() < 0.3:
            distances = sorted([*distances[1:], rng.randint(1, 11)])
        width = distances[-1]
        roads = [(0, *inner, width) for inner in combinations(range(1, width), n - 2)]
        expected = [road for road in roads if distances_of(road) == distances]
        assert sorted(solutions(distances)) == expected
        assert sorted(solutions(distances, bt.never_cut)) == expected


def test_one_point():
    assert solutions([]) == [(0,)]


@pytest.mark.parametrize("kind", [float, Decimal, Fraction])
def test_answers_are_the_kind_of_number_that_went_in(kind):
    found = solutions([kind(text) for text in ("0.1", "0.2", "0.3")])
    assert found[1] == (0, kind("0.1"), kind("0.3"))
    assert {type(point) for point in found[1]} == {kind}


def test_typed_numbers_get_no_tolerance():
    assert solutions([1, 1.0000000001, 2]) == solutions([1, 10**30, 10**30 + 2]) == []


def test_rounding_noise_never_gives_no_solution():
    assert (0, 0.1, 0.3, 0.7) in solutions(distances_of([0, 0.1, 0.3, 0.7]))
    rng = Random(1)
    roads = [[k / 3 for k in rng.sample(range(30), 7)] for _ in range(60)]
    roads += [[1e6 + k / 10 for k in rng.sample(range(30), 6)] for _ in range(60)]
    roads += [[rng.random() * scale for _ in range(25)] for scale in (1e-9, 1, 1e9, 1e14, 1e20)]
    roads += [np.float32(rng.sample(range(30), 6)) / np.float32(7) for _ in range(20)]
    for road in roads:
        expected = sorted(float(point - min(road)) for point in road)
        near = pytest.approx(expected, abs=1e-5 * expected[-1])
        assert sum(list(found) == near for found in solutions(distances_of(road))) == 1


@pytest.mark.parametrize(
    "distances, cause",
    [
        ([1, 2, 3, 4], r"3 \(for 3 points\) and 6 \(for 4\)"),
        ([1, -2, 3], "more than 0"),
        ([0, 1, 1], "more than 0"),
        ([1, 2, float("nan")], "finite"),
        ({1, 2, 3}, "drops repeats"),
        (5, "list of numbers"),
    ],
)
def test_bad_distances_name_the_cause(distances, cause):
    with pytest.raises(ValueError, match=cause):
        bt.Turnpike(distances)
