"""Arguments and output that several commands share."""

import json
import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager


def word(argument: str) -> str:
    """Read as UTF-8 what an ASCII locale could not decode."""
    if any("\udc80" <= letter <= "\udcff" for letter in argument):
        return os.fsencode(argument).decode(errors="surrogateescape")
    return argument


def add_model_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", default="default", help="default, mf (which has classes) or a model file")
    add("--vectors", metavar="SOURCE", help="where the model's vectors are, if they have moved")
    add("--json", action="store_true", help="print JSON")


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


@contextmanager
def writing(path: str) -> Iterator[None]:
    """Name the file in an error that names none, as that of a full disk does not."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or f"cannot write {path}"
        raise
