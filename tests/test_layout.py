"""Imports run one way, and the heavy libraries stay in their own rooms."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import adjlib

ROOT = Path(adjlib.__file__).parent
LAYERS = (
    "errors languages phrases _io stats corpora vectors model universal20 editions api cli book"
)
ROOMS = {
    "matplotlib": ("book/",),
    "torch": ("model/latent/", "model/network/", "vectors/encoder.py"),
}
FILES = [path.relative_to(ROOT).as_posix() for path in sorted(ROOT.rglob("*.py"))]


def imports(file):
    """Every module that a file imports, inside functions too, as its dotted parts."""
    for node in ast.walk(ast.parse((ROOT / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "import by the full name"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("file", [f for f in FILES if not f.startswith(("__", "_released"))])
def test_a_module_imports_only_from_the_layers_above_it(file):
    layers = LAYERS.split()
    below = layers[layers.index(file.split("/")[0].removesuffix(".py")) + 1 :]
    for package, *rest in imports(file):
        if package == "adjlib" and rest:
            layer = "api" if rest[0] in adjlib.__all__ else rest[0]
            assert layer not in below, f"{file} imports from {layer}"
        assert file.startswith(ROOMS.get(package, "")), f"{file} imports {package}"


@pytest.mark.parametrize("file", [file for file in FILES if file.endswith("__init__.py")])
def test_each_package_says_its_job(file):
    assert ast.get_docstring(ast.parse((ROOT / file).read_text(encoding="utf-8")))


def test_a_chapter_need_not_load_torch():
    program = "import sys, adjlib.book, adjlib.stats; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_counting_and_loading_need_no_torch():
    program = (
        "import sys, adjlib.model.saved, adjlib.model.baselines;"
        "from adjlib.model import Blend, fit; from adjlib import Phrase;"
        "fit([Phrase('en', 'before', '', ('big', 'red'))], None, 'back-off');"
        "sys.exit('torch' in sys.modules or 'matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
