"""Right answers to lesson 9. A function's name starts with the name of its exercise."""

from math import inf

seen = []


def _max_value(node, alpha, beta):
    if isinstance(node, int):
        seen.append(node)
        return node
    value = -inf
    for child in node:
        value = max(value, _min_value(child, alpha, beta))
        if value >= beta:
            return value
        alpha = max(alpha, value)
    return value


def _min_value(node, alpha, beta):
    if isinstance(node, int):
        seen.append(node)
        return node
    value = inf
    for child in node:
        value = min(value, _max_value(child, alpha, beta))
        if value <= alpha:
            return value
        beta = min(beta, value)
    return value


def leaves_fail_soft_with_a_global(tree):
    seen.clear()
    return _max_value(tree, -inf, inf), seen


def leaves_fail_hard_with_sentinels(tree):
    read = []

    def value(node, depth, alpha, beta):
        if type(node) is not list:
            read.append(node)
            return node
        for child in node:
            result = value(child, depth + 1, alpha, beta)
            if depth % 2 == 0:
                if result >= beta:
                    return beta
                alpha = max(alpha, result)
            else:
                if result <= alpha:
                    return alpha
                beta = min(beta, result)
        return alpha if depth % 2 == 0 else beta

    return [value(tree, 0, 0, 100), tuple(read)]


def leaves_by_negamax(tree, sign=1, alpha=-1000, beta=1000):
    if not isinstance(tree, list):
        return sign * tree, [tree]
    best, read = -1000, []
    for child in tree:
        value, below = leaves_by_negamax(child, -sign, -beta, -max(alpha, best))
        read += below
        best = max(best, -value)
        if best >= beta:
            break
    return best, read


def leaves_without_recursion(tree):
    read, stack = [], [[list(tree), -inf, inf]]
    while True:
        children, alpha, beta = stack[-1]
        if children and alpha < beta:
            value = children.pop(0)
            if isinstance(value, list):
                stack.append([list(value), alpha, beta])
                continue
            read.append(value)
        else:
            value = alpha if len(stack) % 2 else beta
            stack.pop()
            if not stack:
                return value, read
        if len(stack) % 2:
            stack[-1][1] = max(stack[-1][1], value)
        else:
            stack[-1][2] = min(stack[-1][2], value)


def move_first_best(tree):
    best, alpha = None, 0
    for index, child in enumerate(tree):
        value = _min_value(child, alpha, 100)
        if value > alpha:
            best, alpha = index, value
    return best


def move_by_negamax_from_the_right(tree):
    def search(node, sign, alpha, beta):
        if not isinstance(node, list):
            return sign * node, None
        move = None
        for index in range(len(node) - 1, -1, -1):
            value = -search(node[index], -sign, -beta, -alpha)[0]
            if value > alpha:
                alpha, move = value, index
            if alpha >= beta:
                break
        return alpha, move

    return search(tree, 1, -1000, 1000)[1]


def move_last_best_with_a_wider_window(tree):
    best, top = 0, 1
    for index in range(len(tree)):
        value = _min_value(tree[index], top - 1, inf)  # One lower, so that a tie is exact.
        if value >= top:
            best, top = index, value
    return best


def move_using_up_its_tree(tree):
    def value(node, sign, alpha, beta):
        if isinstance(node, int):
            return sign * node
        while node and alpha < beta:
            alpha = max(alpha, -value(node.pop(), -sign, -beta, -alpha))
        return alpha

    values = [0]
    for child in tree:
        values.append(-value(child, -1, -inf, -max(values)))
    return values.index(max(values)) - 1
