"""The committed notebooks: each is its script, executed cleanly on the published edition."""

import json
import re

import nbformat
import pytest

from adjlib.book.results import read_results
from tools.book.contents import PUBLISHED, Book
from tools.execute import read_script

BOOK = Book()
each_script = pytest.mark.parametrize("script", BOOK.scripts(), ids=lambda path: path.stem)


def committed(script):
    return nbformat.read(script.with_suffix(".ipynb"), as_version=4)


def test_every_notebook_is_in_the_contents():
    found = [
        p
        for end in ("py", "ipynb")
        for d in ("notebooks", "book")
        for p in (BOOK.root / d).glob(f"*.{end}")
    ]
    assert {path.with_suffix(".py") for path in found} == set(BOOK.scripts())


@each_script
def test_the_two_halves_agree(script):
    py, ipynb = (
        [(cell.cell_type, cell.source, cell.metadata.get("tags", [])) for cell in notebook.cells]
        for notebook in (read_script(script), committed(script))
    )
    assert ipynb == py, "run `make accept`"


@each_script
def test_the_outputs_are_there_and_clean(script):
    code = [cell for cell in committed(script).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert outputs
    for output in outputs:
        assert output.output_type != "error" and output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert output.metadata["image/png"]["alt"]
            del output.data["image/png"]
    text = json.dumps(outputs)
    assert set(re.findall(r"ran on the \*\*(\w+)\*\* edition", text)) <= {PUBLISHED}
    assert not re.search(r"(?<![\w.])/(home|root|tmp|work|Users)/| at 0x[0-9a-f]+|\bnan\b", text)


def test_the_readme_quotes_the_accepted_results():
    results = {r.cell: r.value for r in read_results(BOOK.accepted / f"{PUBLISHED}.csv")}
    readme = (BOOK.root / "README.md").read_text(encoding="utf-8")
    for cell in [
        ("leung-4", "token", "EF"),
        ("leung-7-mean", "mean", "MF"),
        ("leung-cinque", "cinque", "EF"),
        ("orderers", "mean", "best"),
        ("shipped", "mean", "default"),
        ("shipped", "Cinque", "default"),
    ]:
        assert f"{results[cell]:.3f}" in readme, cell
