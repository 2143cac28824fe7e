"""Executes notebooks. `python -m tests.notebooks [NAME...]` stores their outputs afresh."""

import os
import sys
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from tests.support import ROOT

FOLDER = ROOT / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))


def executed(path):
    """Run from the top, in an empty folder, by a fresh kernel that imports this checkout."""
    notebook = nbformat.read(path, as_version=4)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    environment.pop("MPLBACKEND", None)
    client = NotebookClient(notebook, kernel_name="python3", timeout=600, record_timing=False)
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder, env=environment)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not _is_spent_progress(output)]
    return notebook


def _is_spent_progress(output):
    return output.get("data") == {"text/plain": ""}


if __name__ == "__main__":
    named = [FOLDER / f"{name.removesuffix('.ipynb')}.ipynb" for name in sys.argv[1:]]
    for path in named or NOTEBOOKS:
        nbformat.write(executed(path), path)
        print(path.relative_to(ROOT))
