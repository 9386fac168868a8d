"""A graph from a menu, a box or a file; and the number of colours."""

from typing import Any

from ...graphs import PRESETS
from ...problems.coloring import Coloring
from ...problems.hamiltonian import Hamiltonian
from ...problems.network import Network
from ...reading.edge_lists import as_text
from ...reading.graph_files import parse_graph
from ...typed import parse_number
from ..parts import menu, small_box, text_area
from .base import SearchControls, registered

_YOURS, _MOST_EDGES_SHOWN = "yours", 500


@registered.register(Hamiltonian)
class GraphControls(SearchControls):
    def __init__(self, problem: Any, **options: Any) -> None:
        super().__init__(problem, **options)
        self.preset = menu("graph", [_YOURS, *PRESETS])
        for name, make in PRESETS.items():
            if vars(Network(make())) == vars(problem.graph):
                self.preset.value = name
        self.preset.observe(self._choose, "value")
        self.box = self.watch(text_area("edges", ""))
        self.box.layout.flex = "1 1 55%"
        self.inputs = [self.preset, self.box, self.upload_button(self._load)]
        self._hold(problem.graph)
        self._yours = problem.graph

    def _hold(self, graph: Network) -> None:
        """Text loses a graph's order and places, so keep the graph until the text is edited."""
        small = len(graph.edges) <= _MOST_EDGES_SHOWN
        self._held, self._held_text = graph, as_text(graph) if small else f"# {graph}"
        with self.quietly():
            self.box.value = self._held_text

    def _choose(self, change: Any) -> None:
        if not self._quiet:
            self._hold(self._yours if change.new == _YOURS else Network(PRESETS[change.new]()))
            self.changed()

    def _load(self, text: str) -> None:
        self._hold(self._own(text))

    def _own(self, text: str) -> Network:
        self._yours = graph = Network(parse_graph(text))
        with self.quietly():
            self.preset.value = _YOURS
        return graph

    def graph(self) -> Network:
        return self._held if self.box.value == self._held_text else self._own(self.box.value)

    def build(self) -> Any:
        return type(self.subject)(self.graph())


@registered.register(Coloring)
class ColoringControls(GraphControls):
    def __init__(self, problem: Coloring, **options: Any) -> None:
        super().__init__(problem, **options)
        self.m = self.watch(small_box("colours, m", str(problem.m)))
        self.inputs.append(self.m)

    def build(self) -> Any:
        return type(self.subject)(self.graph(), parse_number(self.m.value))
