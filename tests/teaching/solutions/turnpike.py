"""Right answers to lesson 7. A function's name starts with the name of its exercise."""

from collections import Counter
from itertools import combinations
from math import isqrt


def _take(unused, gaps):
    """Remove all of the gaps, or none."""
    taken = []
    for gap in gaps:
        if gap not in unused:
            unused.extend(taken)
            return False
        unused.remove(gap)
        taken.append(gap)
    return True


def _place(x, unused, left, right):
    if not unused:
        return True
    largest = max(unused)
    for slot, point in (right, largest), (left, x[-1] - largest):
        gaps = [abs(point - other) for other in x[:left] + x[right + 1 :]]
        if _take(unused, gaps):
            x[slot] = point
            rest = (left, right - 1) if slot == right else (left + 1, right)
            if _place(x, unused, *rest):
                return True
            unused.extend(gaps)
    return False


def find_from_both_ends_in_place(distances):
    n = (1 + isqrt(1 + 8 * len(distances))) // 2
    x = [0] * n
    x[-1] = max(distances)
    distances.remove(x[-1])
    return x if _place(x, distances, 1, n - 2) else None


def find_mirrored_from_a_generator(distances):
    width = max(distances)

    def place(points, unused):
        if not unused:
            yield tuple(sorted(width - point for point in points))
            return
        for x in width - max(unused), max(unused):
            needed = Counter(abs(x - point) for point in points)
            if all(unused[gap] >= copies for gap, copies in needed.items()):
                yield from place(points + [x], unused - needed)

    return next(place([0, width], Counter(sorted(distances)[:-1])), None)


table, placed = {}, set()


def _grow(width):
    largest = max((d for d in table if table[d] > 0), default=0)
    if largest == 0:
        return True
    for x in largest, width - largest:
        gaps = [abs(x - point) for point in placed]
        for gap in gaps:
            table[gap] = table.get(gap, 0) - 1
        if min(table.values()) >= 0:
            placed.add(x)
            if _grow(width):
                return True
            placed.remove(x)
        for gap in gaps:
            table[gap] += 1
    return False


def find_as_a_set_with_globals(distances):
    table.clear()
    placed.clear()
    for d in sorted(distances)[:-1]:
        table[d] = table.get(d, 0) + 1
    placed.update((0, max(distances)))
    return placed if _grow(max(distances)) else None


def find_shifted_with_a_stack(distances):
    *rest, width = sorted(distances)
    stack = [([1, width + 1], rest)]
    while stack:
        points, unused = stack.pop()
        if len(unused) == 0:
            return points
        for x in points[0] + unused[-1], points[1] - unused[-1]:
            left = unused.copy()
            for point in points:
                if abs(x - point) not in left:
                    break
                left.remove(abs(x - point))
            else:
                stack.append((points + [x], left))
    return None


def find_by_brute_force(distances):
    wanted = sorted(distances)
    width, inner = wanted[-1], isqrt(2 * len(wanted)) - 1
    places = sorted(d for d in set(wanted) if width - d in wanted)
    for middle in combinations(places, inner):
        points = [0, *middle, width]
        if sorted(b - a for a, b in combinations(points, 2)) == wanted:
            return points
    return None
