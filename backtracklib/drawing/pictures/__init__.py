"""Each problem's own picture. Importing a module here registers it."""

from . import graphs, piles, queens, tictactoe, turnpike, window  # noqa: F401
from .registry import PANEL, Visit, icon, state_picture

__all__ = ["PANEL", "Visit", "icon", "state_picture"]
