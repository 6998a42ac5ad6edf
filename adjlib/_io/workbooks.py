"""The sheets of an .xlsx workbook, as rows of text."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

from adjlib._io.text import Text
from adjlib.errors import AdjlibError


def read_sheets(text: Text) -> list[tuple[str, Iterator[list[str]]]]:
    """Each sheet's title and rows. A formula gives the value that was saved with it."""
    with _reading(text.name), warnings.catch_warnings(action="ignore"):  # of styles that it drops
        book = openpyxl.load_workbook(
            io.BytesIO(text.stream.read()), read_only=True, data_only=True
        )
    return [(sheet.title, _rows(sheet, text.name)) for sheet in book.worksheets]


def _rows(sheet: Any, name: str) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    with _reading(name):
        for row in sheet.iter_rows():
            yield [_shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception:  # zip, XML and openpyxl each have errors of their own
        raise AdjlibError(
            f"{name} is an archive, a damaged workbook or another kind than .xlsx; "
            "save the table as .xlsx or CSV"
        ) from None
