"""A problem whose one solution lies far deeper than Python can recurse."""

import backtracklib as bt


class Chain(bt.Problem):
    root = 0

    def children(self, depth):
        return [depth + 1]

    def promising(self, depth):
        return True

    def is_solution(self, depth):
        return depth == 20_000
