import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
collect_ignore = ["lab.py"]  # Only the browser tests need Playwright.


@pytest.fixture
def instances():
    """Public benchmark files, which are other people's and so are not in the repository."""
    folder = Path(os.environ.get("BACKTRACKLIB_INSTANCES", ROOT.parent / "shared/instances"))
    if not folder.is_dir():
        pytest.skip("set BACKTRACKLIB_INSTANCES to a folder of the public instances")
    return folder


@pytest.fixture
def notebooks():
    return ROOT / "notebooks"
