import nbformat
import pytest

from tests.notebooks import NOTEBOOKS, executed

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def complaints(notebook):
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    return [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]


@every_notebook
def test_it_is_stored_as_run_from_the_top(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert any(cell.outputs for cell in cells) and not complaints(notebook)


@every_notebook
def test_it_runs_and_shows_what_it_showed(path):
    fresh, stored = executed(path), nbformat.read(path, as_version=4)
    assert not complaints(fresh)
    shown = [[bool(cell.outputs) for cell in code_cells(each)] for each in (fresh, stored)]
    assert shown[0] == shown[1]
