"""Right answers to lesson 5. A function's name starts with the name of its exercise."""

from heapq import heappop, heappush
from itertools import product

maxprofit, p, w = 0, [], []


def _promising(i, profit, weight, capacity):
    if weight >= capacity:
        return False
    j, bound, total = i + 1, profit, weight
    while j < len(p) and total + w[j] <= capacity:
        total += w[j]
        bound += p[j]
        j += 1
    if j < len(p):
        bound += (capacity - total) * p[j] / w[j]
    return bound > maxprofit


def _visit(i, profit, weight, capacity):
    global maxprofit
    if weight <= capacity and profit > maxprofit:
        maxprofit = profit
    if _promising(i, profit, weight, capacity):
        _visit(i + 1, profit + p[i + 1], weight + w[i + 1], capacity)
        _visit(i + 1, profit, weight, capacity)


def best_with_globals(profits, weights, capacity):
    global maxprofit, p, w
    order = sorted(range(len(profits)), key=lambda i: profits[i] / weights[i], reverse=True)
    p, w = [profits[i] for i in order], [weights[i] for i in order]
    maxprofit = 0
    _visit(-1, 0, 0, capacity)
    return maxprofit


def best_by_plain_recursion(profits, weights, capacity):
    if not profits or capacity == 0:
        return 0
    skipping = best_by_plain_recursion(profits[1:], weights[1:], capacity)
    if weights[0] > capacity:
        return skipping
    taking = best_by_plain_recursion(profits[1:], weights[1:], capacity - weights[0])
    return max(skipping, profits[0] + taking)


def best_in_place(profits, weights, capacity):
    sack = {"profit": 0, "weight": 0, "best": 0}

    def add_from(start):
        sack["best"] = max(sack["best"], sack["profit"])
        for i in range(start, len(profits)):
            if sack["profit"] + sum(profits[i:]) <= sack["best"]:
                break
            if sack["weight"] + weights[i] <= capacity:
                sack["profit"] += profits[i]
                sack["weight"] += weights[i]
                add_from(i + 1)
                sack["profit"] -= profits[i]
                sack["weight"] -= weights[i]

    add_from(0)
    return sack["best"]


def best_first_with_a_whole_bound(profits, weights, capacity):
    items = sorted(zip(profits, weights), key=lambda item: item[1] / item[0])

    def bound(level, profit, room):
        for gain, weight in items[level:]:
            if weight > room:
                return profit + gain * room // weight
            profit, room = profit + gain, room - weight
        return profit

    best, heap = 0, [(-bound(0, 0, capacity), 0, 0, capacity)]
    while heap and -heap[0][0] > best:
        _, level, profit, room = heappop(heap)
        gain, weight = items[level]
        for child in (level + 1, profit + gain, room - weight), (level + 1, profit, room):
            if child[2] >= 0:
                best = max(best, child[1])
                heappush(heap, (-bound(*child), *child))
    return best


def best_by_table(profits, weights, capacity):
    table = [0.0] * (capacity + 1)
    for profit, weight in zip(profits, weights):
        for room in range(capacity, weight - 1, -1):
            table[room] = max(table[room], table[room - weight] + profit)
    return table[capacity]


def best_by_brute_force(profits, weights, capacity):
    return max(
        sum(x * profit for x, profit in zip(taken, profits))
        for taken in product((0, 1), repeat=len(profits))
        if sum(x * weight for x, weight in zip(taken, weights)) <= capacity
    )


def best_using_up_its_lists(profits, weights, capacity):
    sacks = {0: 0}
    while profits:
        profit, weight = profits.pop(), weights.pop()
        for used, gained in list(sacks.items()):
            if used + weight <= capacity:
                sacks[used + weight] = max(sacks.get(used + weight, 0), gained + profit)
    return max(sacks.values())
