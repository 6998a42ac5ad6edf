"""What the site gains when the workflow builds it, and so knows its repository."""

import os
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

COLAB_BRANCH = "colab"  # the workflow fills it with the built notebooks
_INSTALL = """import importlib.util

if not importlib.util.find_spec("adjlib"):  # as on Colab
    !git clone --quiet --depth 1 {url} adjlib-book
    %pip install --quiet "./adjlib-book[notebooks]"
    %cd adjlib-book/notebooks"""


def repository_url() -> str | None:
    """The address of the repository that GitHub Actions runs in."""
    name = os.environ.get("GITHUB_REPOSITORY")
    return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}" if name else None


def add_buttons(config: dict[str, Any], url: str) -> None:
    """Turn on the repository and Colab buttons in the settings of _config.yml."""
    config["repository"] = {"url": url, "branch": COLAB_BRANCH}
    config["html"]["use_repository_button"] = True
    config["launch_buttons"]["colab_url"] = "https://colab.research.google.com"


def add_installation(notebook: NotebookNode, url: str) -> None:
    """Put a cell under the title that installs adjlib where it is missing. The page hides it."""
    cell = new_code_cell(_INSTALL.format(url=url), id="install", metadata={"tags": ["remove-cell"]})
    notebook.cells.insert(1, cell)
