"""Tables of any kind: read however a spreadsheet saved them, written as tab-separated UTF-8."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from adjlib._io.files import open_output
from adjlib._io.text import Readable, Text, open_text
from adjlib.errors import AdjlibError, quoted

HEADER_WITHIN = 50  # lines
# A spreadsheet would run such a cell as a formula, so it is written behind an apostrophe.
_FORMULA = re.compile(r"'*[=+\-@]")
_RISKY = re.compile(r"\0" + _FORMULA.pattern)  # the same in a whole row, joined by NULs
_SIGNED = re.compile(r"[+-](?:[0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]+)?%?|Inf|inf)?")
Lines = Iterator[tuple[int, list[str]]]


class NoHeader(AdjlibError):
    """No line of a file looks like the header that was asked for."""


@lru_cache(maxsize=1 << 16)
def column_key(name: str) -> str:
    """A column's name without its case, spaces and marks.

    >>> column_key("Adj 1"), column_key("ADJ_2")
    ('adj1', 'adj2')
    """
    return re.sub(r"[\s_#\ufeff-]", "", name.lower())


class Header:
    """The `names` of a table's columns as they were typed, and the line that they stand on."""

    def __init__(self, names: Iterable[str], source: str, line: int, unit: str = "line") -> None:
        self.names, self.source, self.line, self.unit = list(names), source, line, unit
        self.keys = [column_key(name) for name in self.names]

    def place(self, name: str) -> int | None:
        """Where a column is, however its name was typed. None if there is no such column."""
        key = column_key(name)
        if self.keys.count(key) > 1:
            where = f"{self.source}, line {self.line}" if self.line else self.source
            raise AdjlibError(f"{where}: the header has the column {name!r} twice")
        return self.keys.index(key) if key in self.keys else None


class Row(NamedTuple):
    """A row's cells as they were typed, one for each column of its header."""

    header: Header
    line: int
    cells: list[str]

    def get(self, name: str) -> str:
        """The cell in a column, without spaces around it. It is empty if the column is absent."""
        place = self.header.place(name)
        return "" if place is None else self.cells[place].strip()

    def error(self, cause: object) -> AdjlibError:
        """An error that names the file, the line and the cause."""
        return AdjlibError(f"{self.header.source}, {self.header.unit} {self.line}: {cause}")


def read_rows(path: Readable, *needs: str) -> Iterator[Row]:
    """The rows of a text table or an .xlsx workbook, under a header with the columns `needs`.

    Title rows and blank rows are passed over. In tables that were joined, each header applies
    to its own rows.
    """
    wanted = [column_key(name) for name in needs]
    with open_text(path) as text:
        is_workbook = text.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
        lines = _workbook_lines(text, needs) if is_workbook else _text_lines(text, needs)
        header = Header([], text.name, 0)
        for line, cells in lines:
            if not (joined := "".join(cells)).strip():
                continue
            if wanted[0] in map(column_key, cells) and not _lacking(cells, needs):
                header = Header(cells, text.name, line)
                for name in needs:
                    header.place(name)
                continue
            if len(cells) != (width := len(header.names)):
                if "".join(cells[width:]).strip():
                    raise text.error(line, f"{len(cells)} cells under a header of {width}")
                cells = cells[:width] + [""] * (width - len(cells))
            if "'" in joined:
                cells = [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
            yield Row(header, line, cells)


def split_line(line: str, names: Iterable[str]) -> tuple[str, list[str]]:
    """The delimiter that brings out the most of these columns in a line, and the line's cells.

    >>> split_line("Side;Adj 1;notes, if any", ["side", "adj1"])
    (';', ['Side', 'Adj 1', 'notes, if any'])
    """
    splits = []
    for delimiter in "\t,;|":
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            cells = []
        splits.append((delimiter, cells))
    return min(splits, key=lambda split: len(_lacking(split[1], names)))


def write_cells(
    rows: Iterable[Iterable[object]],
    output: str | Path | IO[str],
    numbers: bool = False,
    delimiter: str = "\t",
) -> None:
    """Write rows, the header first, to a file (see `open_output`) or an open stream.

    Text stays text in a spreadsheet. With `numbers`, a cell such as -0.5 is left a number.
    """
    if isinstance(output, str | Path):
        with open_output(output) as stream:
            return write_cells(rows, stream, numbers, delimiter)
    plain, quoting = (
        csv.writer(output, delimiter=delimiter, lineterminator="\n", quoting=how)
        for how in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    )
    for row in rows:
        cells = list(map(str, row))
        if _RISKY.search(joined := "\0" + "\0".join(cells)):
            cells = [_as_text(cell, numbers) for cell in cells]
        (quoting if "\r" in joined else plain).writerow(cells)


def _as_text(cell: str, numbers: bool) -> str:
    is_formula = _FORMULA.match(cell) and not (numbers and _SIGNED.fullmatch(cell))
    return "'" + cell if is_formula else cell


def _lacking(cells: Iterable[str], needs: Iterable[str]) -> list[str]:
    keys = set(map(column_key, cells))
    return [name for name in needs if column_key(name) not in keys]


def _first_header(lines: Lines, needs: Sequence[str], source: str) -> tuple[int, list[str]]:
    misses = []
    for line, cells in islice((each for each in lines if "".join(each[1]).strip()), HEADER_WITHIN):
        if not (lacking := _lacking(cells, needs)) and len(cells) > 1:
            return line, cells
        misses.append((len(lacking) or len(needs), line, lacking))
    if not misses:
        raise AdjlibError(f"{source} is empty")
    missing, line, lacking = min(misses)
    if missing < len(needs):
        raise AdjlibError(f"{source}, line {line}: the header lacks {', '.join(lacking)}")
    raise NoHeader(
        f"{source} has no header with {', '.join(needs)} in its first {HEADER_WITHIN} lines"
    )


def _text_lines(text: Text, needs: Sequence[str]) -> Lines:
    """The header and the rows after it, each with the line on which it starts."""
    text.allow_windows()
    taken: list[int] = []  # the numbers of the lines of the row at hand
    delimiter = ""

    def lines() -> Iterator[str]:
        for first, block in text.blocks():
            if not block.isspace():
                for number, line in enumerate(io.StringIO(block, newline="\n"), first):
                    taken.append(number)
                    yield line

    def opening() -> Lines:
        nonlocal delimiter
        for line in unread:
            delimiter, cells = split_line(line, needs) if line.strip() else ("", [])
            yield taken.pop(), cells

    unread = lines()
    yield _first_header(opening(), needs, text.name)
    try:
        for cells in csv.reader(unread, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield taken[0], cells
            taken.clear()
    except csv.Error as error:
        raise text.error(taken[0], f"a stray quotation mark or a huge cell ({error})") from None


def _workbook_lines(text: Text, needs: Sequence[str]) -> Lines:
    """The same, from the first sheet that has the header."""
    from adjlib._io.workbooks import read_sheets

    found, faults = {}, []
    for title, rows in read_sheets(text):
        lines = enumerate(rows, 1)
        try:
            found[title] = _first_header(lines, needs, text.name), lines
        except AdjlibError as fault:
            faults.append(fault)
    if not found:
        raise faults[0] if faults else AdjlibError(f"{text.name} is empty")
    title, *others = found
    if others:
        warnings.warn(
            f"only the sheet {quoted(title)} of {text.name} was read, "
            f"not {', '.join(map(quoted, others))}",
            stacklevel=2,
        )
    header, lines = found[title]
    yield header
    yield from lines
