"""How each kind of run looks: which face a node has at a step."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Any, NamedTuple

from ..game_run import GameRun
from ..problem import State
from ..run import CUT, LEAF, SOLUTION, Step
from ..search_run import SearchRun
from ..tracing.trace_run import TraceRun
from ..words import shorten, show
from . import faces
from .faces import Face, Kind
from .pictures import Visit, icon

_LONGEST_LABEL = 22


class Ghost(NamedTuple):
    """A node that the search skipped, with as much of its subtree as is drawn."""

    face: Face
    children: list["Ghost"]


class Look:
    """The look of a backtracking search, and the base for the others."""

    path_name = "path to the solution"
    goal = (SOLUTION, "solution")  # What the explorer offers to jump to, besides a cut.
    dot_names: tuple[str, ...] = ("promising", "cut", "solution")
    note = ""  # Explains the text in the nodes.

    def __init__(self, run: Any) -> None:
        self.run = run
        self.legend: list[Kind] = [faces.PROMISING, faces.CUT, faces.SOLUTION]
        if getattr(run, "optimises", False):
            self.legend[2:] = [faces.BEST]
            self.path_name, self.goal = "path to the best", (SOLUTION, "new best")
            self.dot_names = ("promising", "cut", "new best")

    def face(self, node: int, step: Step) -> Face:
        run, mark = self.run, self.run.marks[node]
        if mark & SOLUTION and run.optimises:
            kind = faces.BEST_THEN_CUT if mark & CUT else faces.BEST
        else:
            kind = faces.SOLUTION if mark & SOLUTION else faces.CUT if mark else faces.PROMISING
        state = run.state(node)
        return Face(kind, lines_of(run.problem.label(state)), icon(run.problem, state))

    def every_face(self, node: int) -> Iterator[Face]:
        """The faces that this node has over time, so that its place can fit them all."""
        yield self.face(node, Step(node, node + 1))

    def ghosts(self, node: int, levels: int = 1) -> list[Ghost]:
        return []

    def shows_ghosts(self, node: int, step: Step) -> bool:
        return False

    def level(self, depth: int) -> str:
        return str(self.run.problem.level(depth))

    def name(self, node: int) -> str:
        """A word for this node, in a list of the levels folded away."""
        return self.choice(node) or " ".join(self.face(node, Step(node, node + 1)).lines[:1])

    def choice(self, node: int) -> str:
        return str(self.run.problem.choice(self.run.state(node)))

    def focus(self) -> int | None:
        """The node whose path a picture of the finished run lights."""
        return int(self.run.highlight()) if self.run.solutions else None

    def visit(self, step: Step) -> Visit:
        run, node = self.run, step.node
        mark, best = run.marks[node], run.best(node) if run.optimises else None
        return Visit(run.state(node), bool(mark & CUT), bool(mark & SOLUTION), best)


class GameLook(Look):
    path_name = "best play"
    goal = (LEAF, "leaf")
    dot_names = ("visited", "skipped some children")
    run: GameRun

    def __init__(self, run: GameRun) -> None:
        super().__init__(run)
        self.legend = [faces.MAX, faces.MIN, faces.LEAF] + [faces.GHOST] * run.prunes
        self.note = "[α, β] is under the value" if run.prunes else ""
        self.deepest = max(run.depths)

    def face(self, node: int, step: Step) -> Face:
        run = self.run
        picture = icon(run.problem, run.state(node))
        lines = lines_of(run.known(node, step) or "?")
        if run.marks[node] == LEAF:
            return Face(faces.LEAF, lines, picture)
        if run.prunes:
            lines += lines_of(show(list(run.window(node, step))))
        return Face(faces.MAX if run.player(node) == "MAX" else faces.MIN, lines, picture)

    def every_face(self, node: int) -> Iterator[Face]:
        yield from super().every_face(node)
        for finished in filter(self.run.returned, [*self.run.children(node), node]):
            yield self.face(node, Step(finished, self.run.end(finished), True))

    def ghosts(self, node: int, levels: int = 1) -> list[Ghost]:
        depth = self.run.depths[node] + 1
        return [self._ghost(state, depth, levels) for state in self.run.skipped(node)]

    def _ghost(self, state: State, depth: int, levels: int) -> Ghost:
        game = self.run.problem
        score, picture = game.score(state), icon(game, state)
        if picture:
            return Ghost(Face(faces.GHOST, (), picture), [])
        if score is not None:
            return Ghost(Face(faces.GHOST, lines_of(show(score))), [])
        if levels == 1 or depth == self.run.depth_limit:
            return Ghost(Face(faces.GHOST, ("…",)), [])
        below = list(game.children(state))
        levels = levels if len(below) <= 4 else 2  # Keeps a bushy ghost small.
        return Ghost(Face(faces.GHOST), [self._ghost(c, depth + 1, levels - 1) for c in below])

    def shows_ghosts(self, node: int, step: Step) -> bool:
        return self.run.is_finished(node, step)

    def level(self, depth: int) -> str:
        if depth >= self.deepest:
            return ""
        return "MAX" if self.run.max_moves_at(depth) else "MIN"

    def choice(self, node: int) -> str:
        return ""

    def name(self, node: int) -> str:
        run = self.run
        return show(run.problem.move(run.state(run.parent(node)), run.rank(node)))

    def focus(self) -> int | None:
        return self.run.best_line()[-1] if self.run.complete else None

    def visit(self, step: Step) -> Visit:
        run, node = self.run, step.node
        finished = run.is_finished(node, step)
        return Visit(
            run.state(node),
            cut=finished and run.marks[node] == CUT,
            window=run.window(node, step) if run.prunes else None,
            value=run.values[node] if finished else None,
            estimated=run.marks[node] == LEAF and run.depth_limit is not None,
        )


class TraceLook(Look):
    path_name = "last call"
    goal = (0, "")
    dot_names = ("call", "cut")
    run: TraceRun

    def __init__(self, run: TraceRun) -> None:
        super().__init__(run)
        self.legend = [faces.CALL] + [faces.CUT] * (CUT in run.marks)
        names = list(run.label(min(2, run.visited - 1)))
        self.note = f"in a node: {' over '.join(names)}" if names else ""

    def face(self, node: int, step: Step) -> Face:
        run, function = self.run, self.run.calls[node].function
        named = len(run.functions) > 1 and not function.is_test
        lines = [function.code.co_name] * named + list(run.label(node).values())
        if run.is_finished(node, step) and run.result(node):
            lines.append(f"→ {shorten(run.result(node), 12)}")
        return Face(faces.CUT if run.marks[node] else faces.CALL, lines_of("\n".join(lines)))

    def every_face(self, node: int) -> Iterator[Face]:
        yield self.face(node, Step(node, self.run.end(node), True))

    def level(self, depth: int) -> str:
        return ""

    def choice(self, node: int) -> str:
        return ""

    def focus(self) -> int | None:
        return None if self.run.complete else self.run.visited - 1

    def visit(self, step: Step) -> Visit:
        return Visit(self.run.state(step.node), bool(self.run.marks[step.node]))


def lines_of(label: object) -> tuple[str, ...]:
    return tuple(shorten(line, _LONGEST_LABEL) for line in str(label).splitlines()[:6])


@singledispatch
def look_of(run: object) -> Look:
    raise ValueError(
        f"Expected a run, not {shorten(repr(run))}. Search first, as in draw(search(problem))."
    )


look_of.register(SearchRun, Look)
look_of.register(GameRun, GameLook)
look_of.register(TraceRun, TraceLook)
