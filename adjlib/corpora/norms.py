"""What people say about English adjectives: how subjective each is, and its semantic class."""

import csv
import math
from collections.abc import Iterator
from pathlib import Path

from adjlib._io.text import open_text
from adjlib.errors import AdjlibError, quoted
from adjlib.phrases import normalise


def read_subjectivity(path: str | Path) -> dict[str, float]:
    """Each adjective's mean rating from 0 to 1, as Futrell, Dyer and Scontras (2020) give it."""
    ratings = {}
    for line, word, text in _rows(path, "predicate", "response"):
        try:
            ratings[word] = float(text)
        except ValueError:
            ratings[word] = math.nan
        if not 0 <= ratings[word] <= 1:
            raise AdjlibError(f"{path}, line {line}: {quoted(text)} is not a rating from 0 to 1")
    return ratings


def read_classes(path: str | Path) -> dict[str, str]:
    """Each adjective's semantic class, as Scontras, Degen and Goodman (2017) give it."""
    return {word: name for _, word, name in _rows(path, "x", "class_greg")}


def _rows(path: str | Path, key: str, column: str) -> Iterator[tuple[int, str, str]]:
    """The line number, the word and the value of each row of a CSV file."""
    seen = set()
    with open_text(path) as text:
        rows = csv.DictReader(text, restval="")
        if not {key, column} <= set(rows.fieldnames or ()):
            raise text.error(1, f"the header needs the columns {key!r} and {column!r}")
        for row in rows:
            word, value = normalise(row[key].strip()), row[column].strip()
            if not word or not value:
                raise text.error(rows.line_num, f"{column if word else key!r} is empty")
            if word in seen:
                raise text.error(rows.line_num, f"{quoted(word)} is listed twice")
            seen.add(word)
            yield rows.line_num, word, value
    if not seen:
        raise AdjlibError(f"{path} lists no adjectives")
