"""Figures of runs and states, drawn with matplotlib."""
