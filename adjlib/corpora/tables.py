"""Phrase tables: written as tab-separated UTF-8, read however a spreadsheet saved them."""

import bz2
import csv
import gzip
import io
import lzma
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import IO, Any

from adjlib._io.files import atomic
from adjlib._io.text import Readable, Text, open_text
from adjlib.errors import AdjlibError, quoted
from adjlib.phrases import MOST_ADJECTIVES, Phrase, checked, normalise

ADJECTIVE_COLUMNS = tuple(f"adj{number}" for number in range(1, MOST_ADJECTIVES + 1))
COLUMNS = ("language", "side", "noun", *ADJECTIVE_COLUMNS)
MOST_PHRASES = 50_000_000  # in one table, once counts are expanded
_REQUIRED = ("language", "side", "adj1", "adj2")
_HEADER_WITHIN = 50  # lines
# A spreadsheet would run such a cell as a formula, so it is written behind an apostrophe.
_FORMULA = re.compile(r"'*[=+\-@]")
# Three digits after a comma or a point could be thousands or thousandths, so they are refused.
_COUNT = re.compile(r"[0-9]{1,18}(?:[.,]0{1,2})?|[0-9](?:[.,][0-9]{1,17})?e\+?[0-9]{1,2}")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[ '’][0-9]{3})+")
_KNOWN_COLUMN = re.compile(r"language|side|noun|count|adj[0-9]+")


def read_table(path: Readable) -> list[Phrase]:
    """Read a phrase table. A row with a `count` is repeated that many times."""
    return list(iterate_table(path))


def write_table(phrases: Iterable[Phrase], path: str | Path) -> None:
    """Write a phrase table, compressed if `path` ends in .gz, .bz2 or .xz.

    A file already at `path` is replaced only once the whole table is written.
    """
    path = Path(path).expanduser()
    with atomic(path) as scratch, ExitStack() as stack:
        stream: Any = stack.enter_context(scratch.open("wb"))
        if path.suffix == ".gz":  # no name or date, so that equal tables are equal files
            stream = gzip.GzipFile("", "wb", fileobj=stream, mtime=0)
        elif path.suffix in (".bz2", ".xz"):
            stream = (bz2.BZ2File if path.suffix == ".bz2" else lzma.LZMAFile)(stream, "wb")
        write_rows(phrases, stack.enter_context(io.TextIOWrapper(stream, "utf-8", newline="")))


def write_rows(phrases: Iterable[Phrase], stream: IO[str]) -> None:
    """Write a phrase table to an open text stream."""
    plain, guarded = (
        csv.writer(stream, delimiter="\t", lineterminator="\n", quoting=quoting)
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    )
    plain.writerow(COLUMNS)
    for language, side, noun, adjectives in map(checked, phrases):
        words = ["'" + word if _FORMULA.match(word) else word for word in (noun, *adjectives)]
        row = [language, side, *words, *[""] * (MOST_ADJECTIVES - len(adjectives))]
        (guarded if "\r" in "".join(words) else plain).writerow(row)


def find_header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the column names, if this line is a phrase table's header.

    >>> find_header("Language;Side;Adj 1;ADJ_2")
    (';', ['language', 'side', 'adj1', 'adj2'])
    """
    for delimiter in "\t,;|":
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            continue
        names = [re.sub(r"[\s_#-]", "", cell.lower()) for cell in cells]
        if len(set(names) & set(COLUMNS)) >= 2:
            return delimiter, names
    return None


def iterate_table(path: Readable) -> Iterator[Phrase]:
    """The phrases of a table, one at a time."""
    with open_text(path) as text:
        _allow_windows_text(text)
        lines = iter(text)
        start, delimiter, names = _header(text, lines)
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        columns = {name: at for at, name in enumerate(names) if _KNOWN_COLUMN.fullmatch(name)}
        adjectives = sorted((name for name in columns if name[:3] == "adj"), key=_number)
        words: dict[str, str] = {}  # rows share their strings, and each is cleaned once
        number, total = start + 1, 0
        try:
            for row in rows:
                if "".join(row).strip():
                    if "".join(row[len(names) :]).strip():
                        raise _BadRow(f"{len(row)} cells under a header of {len(names)}")
                    row += [""] * (len(names) - len(row))
                    cells = {
                        name: words.get(row[at]) or words.setdefault(row[at], _word(row[at]))
                        for name, at in columns.items()
                    }
                    if (cells["language"], cells["side"]) != ("language", "side"):  # a header again
                        phrase, count = _phrase(cells, adjectives), _count(cells)
                        if (total := total + count) > MOST_PHRASES:
                            raise _BadRow(f"more than the limit of {MOST_PHRASES:,} phrases")
                        yield from [phrase] * count
                number = start + rows.line_num + 1
        except _BadRow as error:
            raise text.error(number, str(error)) from None
        except csv.Error as error:
            raise text.error(number, f"a stray quotation mark or a huge cell ({error})") from None


class _BadRow(Exception):
    """What is wrong with a row, before the file and the line are added."""


def _allow_windows_text(text: Text) -> None:
    if text.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise AdjlibError(f"{text.name} is a workbook; save it as tab-separated text or CSV")
    warned = False

    def decode(line: bytes) -> str:
        nonlocal warned
        if not warned:
            warnings.warn(
                f"{text.name} is not UTF-8 and was read as Windows-1252 (Western European); "
                "if that is wrong, save it as UTF-8",
                stacklevel=2,
            )
        warned = True
        return line.decode("cp1252", "replace")

    if b"\0" not in text.head:
        text.fallback = decode


def _header(text: Text, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    fault, empty = None, True
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        empty = empty and not line.strip()
        if not (found := find_header(line)):
            continue
        delimiter, names = found
        if missing := [name for name in _REQUIRED if name not in names]:
            fault = fault or text.error(number, f"the header lacks {', '.join(missing)}")
            continue
        for name in names:
            if names.count(name) > 1 and _KNOWN_COLUMN.fullmatch(name):
                raise text.error(number, f"the header has the column {name!r} twice")
        return number, delimiter, names
    if empty:
        raise AdjlibError(f"{text.name} is empty")
    raise fault or AdjlibError(
        f"{text.name} is not a phrase table: no header with {', '.join(_REQUIRED)} "
        f"in its first {_HEADER_WITHIN} lines (`adjlib extract` makes a table from a corpus)"
    )


def _number(column: str) -> int:
    return int(column.removeprefix("adj"))


def _word(cell: str) -> str:
    word = normalise(cell).strip()
    if "\n" in word:
        raise _BadRow("a word runs over the end of the line; is there a stray quotation mark?")
    return word[1:] if word[:1] == "'" and _FORMULA.match(word) else word


def _phrase(cells: dict[str, str], columns: list[str]) -> Phrase:
    adjectives = tuple([cells[name] for name in columns if cells[name]])
    try:
        return checked(Phrase(cells["language"], cells["side"], cells.get("noun", ""), adjectives))
    except AdjlibError as error:
        raise _BadRow(error) from None


def _count(cells: dict[str, str]) -> int:
    if not (cell := cells.get("count")):
        return 1
    text = unicodedata.normalize("NFKC", cell)
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if _COUNT.fullmatch(text) and (count := Decimal(text.replace(",", "."))) == int(count):
        return int(count)
    raise _BadRow(f"the count {quoted(cell)} is not a whole number in plain digits, such as 1200")
