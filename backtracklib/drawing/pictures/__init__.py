"""Each problem's own picture. Importing a module here registers it."""

from . import queens, tictactoe, turnpike, window
from .registry import PANEL, Visit, icon, state_picture

__all__ = ["PANEL", "Visit", "icon", "queens", "state_picture", "tictactoe", "turnpike", "window"]
