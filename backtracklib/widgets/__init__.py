"""The explorer, built from stock ipywidgets."""
