"""Each problem's own controls. Importing a module here registers them."""

from . import gametree, graphs, numbers, queens, tictactoe, turnpike  # noqa: F401
from .base import Controls, controls_for

__all__ = ["Controls", "controls_for"]
