from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjlib.errors import AdjlibError
from adjlib.phrases import Phrase, adjective_counts
from adjlib.stats.splits import split_by_token, split_by_type

PHRASES = [Phrase("en", "before", "x", pair) for pair in permutations("abcdefghijklmnopqrst", 2)]
SEEDS = st.integers(0, 2**32 - 1)


@given(SEEDS)
def test_a_token_split_is_disjoint_and_ignores_the_order_of_reading(seed):
    split = split_by_token(PHRASES, 200, 50, 30, seed)
    assert list(map(len, split)) == [200, 50, 30]
    assert len({*split.train, *split.test, *split.dev}) == 280
    assert split_by_token(PHRASES[::-1], 200, 50, 30, seed) == split
    assert split_by_token(PHRASES, 200, 50, 30, seed ^ 1) != split


def test_a_small_corpus_keeps_the_proportions():
    assert list(map(len, split_by_token(PHRASES[:120], 10_000, 1_000, 1_000))) == [100, 10, 10]


@given(SEEDS)
def test_every_test_phrase_of_a_type_split_has_an_unseen_word(seed):
    train, test, _ = split_by_type(PHRASES, 0.9, seed)
    known = set(adjective_counts(train))
    assert len(known) == 18
    assert not any(known.issuperset(phrase.adjectives) for phrase in test)
    assert Counter(train + test) == Counter(PHRASES)


def test_too_few_phrases():
    with pytest.raises(AdjlibError, match="too few"):
        split_by_token(PHRASES[:1], 5, 1)
    with pytest.raises(AdjlibError, match="too few"):
        split_by_type(PHRASES[:1])
