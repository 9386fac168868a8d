"""Drawing 8-queens against `draw_networkx`, and a step in a big tree against one in a small."""

from io import BytesIO
from random import Random
from statistics import median

import networkx as nx
from matplotlib.figure import Figure
from recording import seconds

import backtracklib as bt

small, big = bt.explore(bt.Queens(4)), bt.explore(bt.Queens(8))


def step_seconds(explorer, start):
    explorer.transport.go(start)
    return seconds(lambda: explorer.transport.go(start + 1))


pick = Random(0).randrange
pairs = [(step_seconds(small, 7 * k % 60), step_seconds(big, pick(15_720))) for k in range(200)]
in_small, in_big = map(median, zip(*pairs))
print(f"a step in 15,721 nodes costs {in_big / in_small:.2f}× one in 61 ({in_small * 1e3:.0f} ms)")

run = bt.search(bt.Queens(8))
ours = seconds(lambda: bt.draw(run).savefig(BytesIO(), format="png"))
tree, ax = run.to_networkx(), Figure().add_subplot()
# Positions are given, so networkx is not charged for its slow default layout.
positions = {node: (node, -depth) for node, depth in tree.nodes(data="depth")}
theirs = seconds(lambda: (nx.draw_networkx(tree, positions, ax=ax), ax.figure.savefig(BytesIO())))
print(f"draw: {ours:.2f} s; draw_networkx: {theirs:.0f} s; {theirs / ours:.0f}× faster")
