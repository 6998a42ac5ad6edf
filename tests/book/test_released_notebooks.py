"""A notebook copied from release 0.1 still runs, and finds what it found then."""

import subprocess
import tomllib

import pytest

from adjlib.book.results import read_results
from tools.book.contents import Book
from tools.book.regression import differences
from tools.execute import execute

pytestmark = pytest.mark.slow
RELEASE = "ade9783"


def released(path, folder):
    shown = subprocess.run(
        ["git", "show", f"{RELEASE}:{path}"], capture_output=True, cwd=Book().root
    )
    if shown.returncode:
        pytest.skip("this copy of the repository lacks its history")
    (copy := folder / path.replace("/", "-")).write_bytes(shown.stdout)
    return copy


@pytest.mark.parametrize(
    "name",
    [
        "leung_4_data",
        "leung_6_3_classes",
        "leung_7_2_languages",
        "merlo_5_6_results",
        "u20_4_own_theory",
        "beyond_2_controls",
    ],
)
def test_a_released_notebook(name, tmp_path):
    execute(released(f"notebooks/{name}.py", tmp_path), "bundled", tmp_path)
    now = read_results(tmp_path / f"{name}.csv")
    tables = {result.table for result in now}
    then = [
        r for r in read_results(released("book/results/bundled.csv", tmp_path)) if r.table in tables
    ]
    rules = tomllib.loads(released("book/results/tolerances.toml", tmp_path).read_text())["rule"]
    assert then and differences(then, now, rules) == []
