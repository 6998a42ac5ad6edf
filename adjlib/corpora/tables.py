"""Phrase tables: which columns they have, and what their cells mean."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import IO

from adjlib._io.delimited import (
    Header,
    NoHeader,
    Row,
    column_key,
    read_rows,
    split_line,
    write_cells,
)
from adjlib._io.text import Readable
from adjlib.errors import AdjlibError, quoted
from adjlib.languages import language_code, usual_side
from adjlib.phrases import (
    FEWEST_ADJECTIVES,
    LONGEST_WORD,
    MOST_ADJECTIVES,
    Phrase,
    check_adjectives,
    checked,
)

ADJECTIVE_COLUMNS = tuple(f"adj{number}" for number in range(1, MOST_ADJECTIVES + 1))
COLUMNS = ("language", "side", "noun", *ADJECTIVE_COLUMNS)
BOTH = "both"  # the side of a row whose column `before` says how many words precede the noun
MOST_PHRASES = 50_000_000  # in one table, once counts are expanded
_MISSING = {"NA", "#N/A", "<NA>"}  # an empty cell, as R, a spreadsheet and pandas write it
# Three digits after a comma or a point could be thousands or thousandths, so they are refused.
_COUNT = re.compile(r"[0-9]{1,18}(?:[.,]0{1,2})?|[0-9](?:[.,][0-9]{1,17})?e\+?[0-9]{1,2}")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[ '’][0-9]{3})+")


def read_table(path: Readable) -> list[Phrase]:
    """Read a phrase table. A row with a `count` is repeated that many times."""
    return list(iterate_table(path))


def iterate_table(path: Readable, language: str | None = None) -> Iterator[Phrase]:
    """The phrases of a table, one at a time. `language` stands in for a missing column."""
    needs = () if language else ("language", "side")
    for phrase, count in counted_phrases(table_rows(path, *needs), language):
        yield from repeat(phrase, count)


def table_rows(path: Readable, *needs: str) -> Iterator[Row]:
    """The rows of a table with adjectives and these other columns, as they were typed."""
    if not isinstance(path, Readable):
        raise AdjlibError(f"expected the path of a table, not {quoted(path)}")
    try:
        yield from read_rows(path, *needs, "adj1", "adj2")
    except NoHeader as error:
        raise AdjlibError(
            f"{error}, so it is not a phrase table (`adjlib extract` makes one from a corpus)"
        ) from None


def counted_phrases(
    rows: Iterable[Row], language: str | None = None, side: str | None = None
) -> Iterator[tuple[Phrase, int]]:
    """Each row's phrase and its count."""
    total = 0
    for row in rows:
        count = _count(row)
        for phrase in _each_side(row, typed_phrase(row, language, side)):
            if (total := total + count) > MOST_PHRASES:
                raise row.error(f"more than the limit of {MOST_PHRASES:,} phrases")
            yield phrase_in(row, phrase), count


def typed_phrase(row: Row, language: str | None = None, side: str | None = None) -> Phrase:
    """A row's words as they were typed, with its language and side if it has an order to tell.

    `language` and `side` stand in for cells that are empty or absent. A table with no column of
    sides has each language's usual one.
    """
    places = _places(row.header)
    cells = ["" if at is None else row.cells[at].strip() for at in places]
    if not _MISSING.isdisjoint(cells):
        cells = ["" if cell in _MISSING else cell for cell in cells]
    own_language, own_side, noun = cells[:3]
    if len(words := tuple(filter(None, cells[3:]))) < FEWEST_ADJECTIVES:
        return Phrase(own_language, own_side, noun, words)
    try:
        if not (given := own_language or language):
            raise AdjlibError(
                "no language; give it in a column, or with --lang (language= in Python)"
            )
        code = language_code(given)
        side = own_side.lower() or side or (usual_side(code) if places[1] is None else "")
    except AdjlibError as error:
        raise row.error(error) from None
    return Phrase(code, side, noun, words)


def phrase_in(row: Row, typed: Phrase) -> Phrase:
    """A row's typed phrase, checked."""
    try:
        if len(typed.adjectives) < FEWEST_ADJECTIVES:
            check_adjectives(typed.adjectives)
        return checked(typed)
    except AdjlibError as error:
        runs_on = any("\n" in word for word in (typed.noun, *typed.adjectives))
        hint = "; is there a stray quotation mark?" if runs_on else ""
        raise row.error(f"{error}{hint}") from None


def write_table(phrases: Iterable[Phrase], path: str | Path) -> None:
    """Write a phrase table, compressed if `path` ends in .gz, .bz2 or .xz.

    A file already at `path` is replaced only once the whole table is written.
    """
    write_rows(phrases, path)


def write_rows(phrases: Iterable[Phrase], output: str | Path | IO[str]) -> None:
    """Write a phrase table to a file, to standard output (-) or to an open stream."""
    write_marked(((phrase, ()) for phrase in phrases), output, ())


def write_marked(
    rows: Iterable[tuple[Phrase, Iterable[object]]],
    output: str | Path | IO[str],
    columns: Sequence[str],
) -> None:
    """The same with further `columns`: each phrase comes with its cells in them."""

    def cells(phrase: Phrase, more: Iterable[object]) -> list[str]:
        around = "before" in columns and phrase.side == BOTH
        language, side, noun, adjectives = checked(
            phrase._replace(side="before") if around else phrase
        )
        side = BOTH if around else side
        unused = [""] * (MOST_ADJECTIVES - len(adjectives))
        return [language, side, noun, *adjectives, *unused, *(str(c)[:LONGEST_WORD] for c in more)]

    write_cells(chain([[*COLUMNS, *columns]], (cells(*row) for row in rows)), output)


def find_header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the column names, if this line is a phrase table's header.

    >>> find_header("Language;Side;Adj 1;ADJ_2")
    (';', ['language', 'side', 'adj1', 'adj2'])
    """
    delimiter, cells = split_line(line, COLUMNS)
    names = [column_key(cell) for cell in cells]
    return (delimiter, names) if {"adj1", "adj2"} <= set(names) else None


@lru_cache(maxsize=8)
def _places(header: Header) -> list[int | None]:
    """Where the language, the side, the noun and each adjective stand."""
    adjectives = {key for key in header.keys if re.fullmatch(r"adj[0-9]{1,9}", key)}
    names = [*COLUMNS[:3], *sorted(adjectives, key=lambda name: int(name[3:]))]
    return [header.place(name) for name in names]


def _each_side(row: Row, phrase: Phrase) -> list[Phrase]:
    """The phrase, or for words on both sides of the noun, each side that has two or more."""
    if phrase.side != BOTH:
        return [phrase]
    words, before = phrase.adjectives, row.get("before").removesuffix(".0")
    if before not in map(str, range(1, len(words))):
        raise row.error("the side 'both' needs a column 'before': how many words precede the noun")
    runs = {"before": words[: int(before)], "after": words[int(before) :]}
    return [phrase._replace(side=s, adjectives=run) for s, run in runs.items() if len(run) > 1]


def _count(row: Row) -> int:
    if not (cell := row.get("count")):
        return 1
    text = unicodedata.normalize("NFKC", cell).lower()
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if _COUNT.fullmatch(text) and (count := Decimal(text.replace(",", "."))) == int(count):
        return int(count)
    raise row.error(f"the count {quoted(cell)} is not a whole number in plain digits, such as 1200")
