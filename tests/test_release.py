"""What release 0.1 promised: its names, their arguments, and the files that it wrote.

The files in tests/fixtures come from that release and must never be rewritten. Its saved models
are opened in tests/model/test_saved.py.
"""

import csv
import inspect
from functools import reduce
from pathlib import Path

import pytest

import adjlib
from adjlib import Phrase
from adjlib.editions import load_edition

FIXTURES = Path(__file__).parent / "fixtures"
with (FIXTURES / "names-v1.tsv").open(encoding="utf-8") as file:
    NAMES = list(csv.reader(file, delimiter="\t"))[1:]
PHRASES = [
    Phrase("en", "before", "dog", ("big", "red")),
    Phrase("en", "before", "dog", ("big", "red")),
    Phrase("en", "before", "", ("nice", "big", "old", "round", "red", "wooden")),
    Phrase("es", "after", "camisa", ("negra", "fea")),
    Phrase("ru", "before", "дом", ("старый", "деревянный")),
    Phrase("en", "before", "sum", ("=odd", '"quoted"', "light blue", "na")),
    Phrase("fo", "before", "hús", ("stórt", "reytt")),
]


@pytest.mark.parametrize(("module", "name", "arguments"), NAMES)
def test_a_released_name_imports_and_takes_its_arguments(module, name, arguments):
    """In `arguments`, ? marks one that was optional, and = one that was given by name only."""
    first, *rest = name.split(".")
    found = reduce(getattr, rest, getattr(__import__(module, fromlist=[first]), first))
    if not arguments:
        return
    signature, given = inspect.signature(found), arguments.split()
    own = ["self"] if "self" in signature.parameters else []
    by_place = [argument.rstrip("?") for argument in given if argument[-1] != "="]
    signature.bind(*own, *(argument for argument in given if argument[-1] not in "?="))
    signature.bind(*own, **{argument.rstrip("?="): None for argument in given})
    bound = signature.bind(*own, *by_place).arguments
    assert [bound[argument] for argument in by_place] == by_place


def test_a_phrase_has_four_fields():
    assert Phrase._fields == ("language", "side", "noun", "adjectives")


def test_a_released_phrase_table_opens_whole():
    assert adjlib.read_table(FIXTURES / "phrases-v1.tsv") == PHRASES


def test_a_released_edition_file_opens_whole(empty_cache):
    edition = load_edition(FIXTURES / "edition-v1.toml")
    assert (edition.name, edition.core) == ("released", ("en",))
    assert edition.summary == "every key of format version 1"
    (own,) = edition.corpora("en")
    assert (own.name, own.licence, own.sample, own.skip_bad) == ("a toy table", "MIT", 100, True)
    assert own.phrases == {"en": [phrase for phrase in PHRASES if phrase.language == "en"]}
    assert edition.vectors.known(["big", "red"], "es") == {"big"}
    assert not edition.vectors.covers("de")
    assert edition.corpora("fi")  # from the bundled tables
