"""Work a widget's controls with no browser."""

import re
from html import unescape

import ipywidgets as w


def widgets_in(widget, kind=w.Widget):
    inside = [
        found for child in getattr(widget, "children", ()) for found in widgets_in(child, kind)
    ]
    return [widget, *inside] if isinstance(widget, kind) else inside


def control(widget, name):
    """The control with this description or tooltip."""
    return next(c for c in widgets_in(widget) if name in (getattr(c, "description", ""), c.tooltip))


def press(widget, name):
    control(widget, name).click()


def words(html_widget):
    return unescape(re.sub("<[^>]+>", "", html_widget.value))
