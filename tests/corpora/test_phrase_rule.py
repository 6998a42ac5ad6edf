import re
from collections import Counter

import pytest
from corpus_samples import before
from hypothesis import given, settings
from hypothesis import strategies as st

from adjlib.corpora import tally as counts
from adjlib.corpora.rule import Word, phrases_in
from adjlib.errors import AdjlibError
from adjlib.languages import language_code
from adjlib.phrases import Phrase


def found(text, tally=None):
    items = [item.split("/") for item in text.split()]
    return list(phrases_in([Word(f, tag, int(head)) for f, tag, head in items], "en", tally))


def test_each_side_is_its_own_phrase_in_surface_order():
    assert found("a/ADJ/3 b/ADJ/3 n/NOUN/0 c/ADJ/3 d/ADJ/3") == [
        before("a", "b", "n"),
        Phrase("en", "after", "n", ("c", "d")),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "big/ADJ/4 and/CCONJ/3 red/ADJ/1 dog/NOUN/0",
        "dark/ADJ/2 red/ADJ/3 dog/NOUN/0",
        "big/ADJ/3 old/ADJ/3 Paris/PROPN/0",
        "כלב/NOUN/0 ה/DET/3 גדול/ADJ/1 ה/DET/5 אדום/ADJ/1",
    ],
)
def test_what_is_not_a_phrase(text):
    assert found(text) == []


def test_words_are_lower_case_and_nfc():
    assert found("Cafe\u0301/ADJ/3 RED/ADJ/3 Dog/NOUN/0") == [before("caf\u00e9", "red", "dog")]


def test_dropped_runs_are_counted_by_reason():
    tally = Counter()
    assert found("Big/ADJ/3 big/ADJ/3 dog/NOUN/0", tally) == []
    assert found(" ".join(f"{word}/ADJ/8" for word in "abcdefg") + " n/NOUN/0", tally) == []
    assert tally == {counts.REPEATED: 1, counts.TOO_LONG: 1}


@settings(max_examples=200)
@given(st.text("AAAANX", max_size=25))
def test_the_rule_agrees_with_a_regular_expression_over_tags(tags):
    names = {"A": "ADJ", "N": "NOUN", "X": "X"}
    words = [Word(str(at), names[tag], None) for at, tag in enumerate(tags)]
    patterns = {"before": r"(?<!A)A{2,6}(?=N)", "after": r"(?<=N)A{2,6}(?!A)"}
    assert {(p.side, p.adjectives) for p in phrases_in(words, "en")} == {
        (side, tuple(map(str, range(*match.span()))))
        for side, pattern in patterns.items()
        for match in re.finditer(pattern, tags)
    }


@pytest.mark.parametrize(
    ("text", "code"), [("eng", "en"), ("ger", "de"), ("en_GB", "en"), ("fo", "fo"), ("qaa", "qaa")]
)
def test_language_codes(text, code):
    assert language_code(text) == code


@pytest.mark.parametrize("text", ["xx", "xxx", "klingon", "", "e1"])
def test_unknown_languages(text):
    with pytest.raises(AdjlibError, match=f"unknown language {text!r}"):
        language_code(text)
