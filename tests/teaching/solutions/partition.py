"""Right answers to lesson 6. A function's name starts with the name of its exercise."""

least = running = 0


def _split(numbers, place):
    global least, running
    if place == len(numbers):
        least = min(least, abs(sum(numbers) - 2 * running))
        return
    running += numbers[place]
    _split(numbers, place + 1)
    running -= numbers[place]
    _split(numbers, place + 1)


def best_with_globals_and_a_sentinel(numbers):
    global least, running
    least = 1000
    running = 0
    _split(numbers, 0)
    return least


def best_with_three_cuts(numbers):
    numbers.sort(reverse=True)
    total = best = sum(numbers)

    def split(place, left, remaining):
        nonlocal best
        if 2 * left > total or total - 2 * (left + remaining) >= best or best == total % 2:
            return
        if place == len(numbers):
            best = total - 2 * left
            return
        split(place + 1, left + numbers[place], remaining - numbers[place])
        split(place + 1, left, remaining - numbers[place])

    split(0, 0, total)
    return best


def best_with_two_piles(numbers, left=(), right=()):
    if not numbers:
        return abs(sum(left) - sum(right))
    return min(
        best_with_two_piles(numbers[1:], left + (numbers[0],), right),
        best_with_two_piles(numbers[1:], left, right + (numbers[0],)),
    )


def best_by_differencing(numbers):
    *rest, largest = sorted(numbers)
    if largest >= sum(rest):
        return largest - sum(rest)
    second = rest.pop()
    apart = best_by_differencing(rest + [largest - second])
    if apart <= 1:
        return apart
    return min(apart, best_by_differencing(rest + [largest + second]))


def best_by_table(numbers):
    half = sum(numbers) // 2
    reached = [True] + [False] * half
    for number in numbers:
        for size in range(half, number - 1, -1):
            reached[size] = reached[size] or reached[size - number]
    return sum(numbers) - 2 * max(size for size in range(half + 1) if reached[size])


def best_by_brute_force(numbers):
    best = 100  # No best split is worse than the largest number.
    for mask in range(2 ** (len(numbers) - 1)):
        best = min(best, abs(sum(x if mask >> i & 1 else -x for i, x in enumerate(numbers))))
    return best
