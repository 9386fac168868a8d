"""Keep the time limit of an unrecorded search, and show its progress if it is a long one."""

from decimal import Decimal
from math import inf
from time import monotonic
from typing import Any, Self

from ..exact import exact
from ..limits import LimitReached

QUIET_SECONDS = 4.0  # Shorter work shows no bar.
HOPELESS = 100  # An estimate is rough, so refuse only a tree this many times too large.


class Watch:
    """A context manager. The search calls `tick` often, and that is where it is stopped."""

    def __init__(self, seconds: float | None) -> None:
        self.seconds = inf if seconds in (None, inf) else float(exact(seconds, "seconds"))
        if self.seconds <= 0:
            raise ValueError(f"seconds must be more than 0, not {seconds}. For no limit, use None.")
        self.nodes = 0
        self.expected = 0  # The size of the tree, if there is an estimate.
        self._start = monotonic()
        self._next_look = self._start + min(self.seconds, QUIET_SECONDS)
        self._bar: Any = None

    def tick(self, nodes: int = 1) -> None:
        self.nodes += nodes
        if (now := monotonic()) >= self._next_look:
            elapsed = now - self._start
            if elapsed >= self.seconds:
                raise LimitReached(
                    f"The search stopped at its limit of {self.seconds:g} seconds, so it has no "
                    "answer. Try a smaller input or a larger seconds."
                )
            self._show(elapsed)
            self._next_look = min(now + 0.2, self._start + self.seconds)

    def expect(self, nodes: int, per_second: float) -> None:
        """Take note of a tree's estimated size, and refuse it if there is no hope of finishing."""
        if nodes > HOPELESS * per_second * max(self.seconds, 1):
            mantissa, exponent = f"{Decimal(nodes):.0e}".split("e+")
            raise LimitReached(
                f"Random probes put this tree at about {mantissa} × 10^{exponent} nodes, far too "
                f"many to search in {self.seconds:g} seconds. Try a smaller input, or use solve "
                "to find one solution."
            )
        self.nodes, self.expected = 0, nodes

    def _show(self, elapsed: float) -> None:
        if self._bar is None:
            from tqdm.auto import tqdm  # slow, and seldom needed

            self._bar = tqdm(total=100, leave=False, bar_format="{bar} {desc}")
        # With no estimate of the tree, the bar fills as the time runs out.
        share = min(self.nodes, self.expected) / self.expected if self.expected else None
        self._bar.n = min(99, int(100 * (elapsed / self.seconds if share is None else share)))
        done = "" if share is None else f"about {self._bar.n}% of the tree, "
        limit = f" of {self.seconds:g}" if self.seconds < inf else ""
        self._bar.set_description_str(f"{done}{self.nodes:,} nodes, {elapsed:.0f}{limit} s")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.n = 100  # A notebook keeps an unfinished bar on show.
            self._bar.close()
