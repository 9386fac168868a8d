import os
from pathlib import Path

import pytest
from lab import jupyterlab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("course")) as running:
        yield running


@pytest.fixture
def screenshot():
    """Saves a picture of an element, if SCREENSHOTS names a folder."""

    def save(element, name):
        if folder := os.environ.get("SCREENSHOTS"):
            element.page.wait_for_timeout(500)
            element.screenshot(path=Path(folder) / f"{name}.png")

    return save
