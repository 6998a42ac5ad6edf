"""Progress bars, shown on a terminal and nowhere else."""

import sys
from typing import Any


def on_terminal() -> bool:
    """Whether standard error is a terminal; never so in a notebook or a log."""
    return sys.stderr is not None and sys.stderr.isatty()


def progress_bar(description: str, **options: Any) -> Any:
    """A tqdm bar that appears once the work has taken a second."""
    from tqdm import tqdm

    return tqdm(desc=description, disable=not on_terminal(), delay=1, leave=False, **options)
