"""The committed notebooks, and the proof that their outputs are those of the accepted run."""

import hashlib
import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from adjlib.errors import AdjlibError
from tools.book.contents import PUBLISHED, Book


def digest(notebook: NotebookNode, outputs: bool = True) -> str:
    """Of what a reader sees, and not of the metadata that JupyterLab rewrites on saving."""
    seen = [
        [cell.source, [out.get("data") or out.get("text") for out in cell.get("outputs", [])]]
        if outputs
        else cell.source
        for cell in notebook.cells
    ]
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]


def seal(book: Book) -> None:
    """Note the committed notebooks as they stand, just after a run was accepted."""
    digests = {script.stem: digest(_read(script)) for script in book.scripts()}
    _seals(book).write_text(json.dumps(digests, indent=1) + "\n", encoding="utf-8")


def published(book: Book, script: Path) -> NotebookNode:
    """A script's committed notebook, or an error if it is not the one that was accepted."""
    notebook = _read(script)
    if digest(notebook) != json.loads(_seals(book).read_bytes()).get(script.stem):
        pair = script.relative_to(book.root).with_suffix("").as_posix()
        raise AdjlibError(
            f"{pair}.ipynb does not hold the accepted run, so its page could contradict the "
            f"scorecard. Restore it with `git restore {pair}.ipynb`, or publish your changes "
            "with `make accept`. For experiments, `make lab` opens copies."
        )
    return notebook


def _seals(book: Book) -> Path:
    return book.accepted / f"{PUBLISHED}-notebooks.json"


def _read(script: Path) -> NotebookNode:
    if not (path := script.with_suffix(".ipynb")).exists():
        raise AdjlibError(f"{path} is missing; run `make accept`")
    return nbformat.read(path, as_version=4)
