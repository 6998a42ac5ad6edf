"""What people say about English adjectives: how subjective each is, and its semantic class."""

from contextlib import suppress
from pathlib import Path

from adjlib._io.delimited import Row, read_rows
from adjlib.errors import AdjlibError, quoted
from adjlib.phrases import normalise


def read_subjectivity(path: str | Path) -> dict[str, float]:
    """Each adjective's mean rating from 0 to 1, as Futrell, Dyer and Scontras (2020) give it."""
    rows = _by_word(path, "predicate", "response")
    return {word: rating(row, "response") for word, row in rows.items()}


def read_classes(path: str | Path) -> dict[str, str]:
    """Each adjective's semantic class, as Scontras, Degen and Goodman (2017) give it."""
    rows = _by_word(path, "x", "class_greg")
    return {word: filled(row, "class_greg") for word, row in rows.items()}


def rating(row: Row, column: str) -> float:
    """A cell that must hold a number from 0 to 1, with a decimal point or comma."""
    text = filled(row, column)
    with suppress(ValueError):
        if 0 <= (value := float(text.replace(",", "."))) <= 1:
            return value
    raise row.error(f"{quoted(text)} is not a rating from 0 to 1")


def filled(row: Row, column: str) -> str:
    """A cell that must not be empty."""
    if not (text := row.get(column)):
        raise row.error(f"{column!r} is empty")
    return text


def _by_word(path: str | Path, key: str, column: str) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for row in read_rows(path, key, column):
        if (word := normalise(filled(row, key))) in rows:
            raise row.error(f"{quoted(word)} is listed twice")
        rows[word] = row
    if not rows:
        raise AdjlibError(f"{path} lists no adjectives")
    return rows
