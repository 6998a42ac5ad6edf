"""Progress bars, shown on a terminal and in a live notebook, and nowhere else."""

import os
import sys
from typing import Any


def on_terminal() -> bool:
    """Whether standard error is a terminal; never so in a notebook or a log."""
    return sys.stderr is not None and sys.stderr.isatty()


def progress_bar(description: str, **options: Any) -> Any:
    """A tqdm bar that appears once the work has taken a second, and goes when it is done."""
    from tqdm.auto import tqdm

    live = "ipykernel" in sys.modules and os.environ.get("ADJLIB_PROGRESS") != "0"
    return tqdm(
        desc=description, disable=not (live or on_terminal()), delay=1, leave=False, **options
    )
