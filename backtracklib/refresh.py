"""Store fresh outputs in notebooks, so that they read well before anything is run."""

from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError

_LIVE_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh_all(paths: Iterable[Path]) -> None:
    for path in paths:
        for notebook in sorted(path.rglob("*.ipynb")) if path.is_dir() else [path]:
            if ".ipynb_checkpoints" not in notebook.parts:
                refresh(notebook)
                print(f"refreshed {notebook}")


def refresh(path: Path) -> None:
    """Run a notebook and save it. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, timeout=60, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    try:
        client.execute(cwd=path.parent)
    except (CellExecutionError, CellTimeoutError) as error:
        raise ValueError(f"{path} was not changed, because a cell failed.\n{error}") from None
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # With no kernel behind it, a live view shows an error in place of the still picture.
            output.get("data", {}).pop(_LIVE_VIEW, None)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    nbformat.write(notebook, path)
