"""Each problem's own controls. Importing a module here registers them."""

from . import gametree, queens, tictactoe, turnpike
from .base import Controls, controls_for

__all__ = ["Controls", "controls_for", "gametree", "queens", "tictactoe", "turnpike"]
