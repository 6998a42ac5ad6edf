"""JupyterLab over working copies of the chapters, so that no experiment reaches the book."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from adjlib.errors import AdjlibError
from tools.book.contents import Book
from tools.book.pages import title
from tools.book.published import digest, published
from tools.execute import METADATA, located, read_script

START = "00_start_here.ipynb"
_WELCOME = """# Start here

These are your own copies of the book's chapters, in reading order. Change and run them freely: they
live in the folder `lab`, which git ignores, and nothing that you do here reaches the book.

Each opens with its published results. Edit the settings cell near the top, and choose *Run > Run
All Cells*. A run uses the data that comes with adjlib, so its figures will differ from the
published ones unless you started with `make lab EDITION=full`.

To get a fresh copy of a chapter, delete or rename yours and run `make lab` again.

"""


def make_copies(book: Book) -> list[str]:
    """Fill `lab/`. A copy whose cells were edited is left alone. Returns those that are behind."""
    folder = book.root / "lab"
    manual = shutil.ignore_patterns("*.py", "*.ipynb", "*.toml", "_*", "results")
    shutil.copytree(
        book.root / "book",
        folder / "manual",
        ignore=manual,
        copy_function=_if_absent,
        dirs_exist_ok=True,
    )
    record = folder / ".copied.json"
    copied = json.loads(record.read_bytes()) if record.exists() else {}
    names = {s.stem: f"{i:02}_{s.stem}.ipynb" for i, s in enumerate(book.chapters(), 1)}
    copies = {names[script.stem]: _copy(book, script, names) for script in book.chapters()}
    titles = [f"1. [{title(notebook)}]({name})" for name, notebook in copies.items()]
    start = new_markdown_cell(_WELCOME + "\n".join(titles))
    behind = []
    for name, notebook in {START: new_notebook(cells=[start], metadata=METADATA), **copies}.items():
        path, newest = folder / name, digest(notebook, outputs=False)
        if path.exists() and copied.get(name) == newest:
            continue
        if path.exists() and _edited(path, copied.get(name)):
            behind.append(name)
            continue
        nbformat.write(notebook, path)
        copied[name] = newest
    record.write_text(json.dumps(copied), encoding="utf-8")
    return behind


def open_lab(book: Book, edition: str, own: bool = False) -> None:
    """Become JupyterLab, on the copies or on the book's `own` pairs."""
    os.environ["ADJLIB_EDITION"] = located(edition)
    os.environ["ADJLIB_RESULTS"] = str(book.build / "lab-results")
    if own:
        # Without autosave, a notebook changes only when its author saves it.
        settings = book.build / "lab-settings"
        (plugin := settings / "@jupyterlab" / "docmanager-extension").mkdir(
            parents=True, exist_ok=True
        )
        (plugin / "plugin.jupyterlab-settings").write_text('{"autosave": false}')
        os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(settings)
        root, first = book.root, "notebooks"
    else:
        for name in make_copies(book):
            print(f"lab/{name} has your edits, and was kept although the book's has changed.")
        root, first = book.root / "lab", START
    options = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{first}"]
    sys.stdout.flush()
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *options])


def _copy(book: Book, script: Path, names: dict[str, str]) -> NotebookNode:
    """The published notebook, or failing that its bare script, with links that work in `lab/`."""
    try:
        notebook = published(book, script)
    except AdjlibError:
        notebook = read_script(script)
    text = nbformat.writes(notebook).replace("](../book/", "](manual/")
    text = re.sub(r"\]\((\w+)\.ipynb", lambda link: f"]({names.get(link[1], link[0][2:])}", text)
    return nbformat.reads(text, as_version=4)


def _edited(path: Path, as_copied: str | None) -> bool:
    try:
        return digest(nbformat.read(path, as_version=4), outputs=False) != as_copied
    except ValueError:  # no longer a notebook, but still the reader's
        return True


def _if_absent(source: str, target: str) -> None:
    if not Path(target).exists():
        shutil.copy(source, target)
