from collections import Counter

import numpy as np
import pytest

from adjlib.corpora.rule import Word
from adjlib.vectors.fasttext import fasttext_spaces, plant, scramble, shuffle

BIG, RED, DOG = Word("big", "ADJ", None), Word("red", "ADJ", None), Word("dog", "NOUN", None)
TEXT = [[BIG, RED, DOG]] * 300


def share_outer(sentences):
    markers = [words[words.index(BIG) + 1].form for words in sentences]
    return markers.count("OUTER:") / len(markers)


def test_a_planted_leak_tells_the_order_unless_the_text_was_scrambled():
    assert share_outer(plant([*TEXT, [DOG, BIG]])) == 1
    assert 0.35 < share_outer(plant(scramble(TEXT))) < 0.65
    assert [[word for word in words if word.tag != "X"] for words in plant(TEXT)] == TEXT


def test_shuffling_is_uniform():
    orders = Counter(map(tuple, shuffle(TEXT * 2)))
    assert len(orders) == 6 and all(70 < n < 130 for n in orders.values())


def test_vectors_are_cached_by_all_that_makes_them(empty_cache, monkeypatch):
    gensim = pytest.importorskip("gensim.models")

    def big(text=TEXT, steps=(), **settings):
        spaces = fasttext_spaces(text, ["big", "red", "dog"], {"": steps}, **settings)
        return spaces[""].embed(["big"], "en")

    first = big()
    for other in (big(TEXT[1:]), big(steps=[shuffle]), big(passes=1)):
        assert not np.array_equal(first, other)
    monkeypatch.setattr(gensim, "FastText", None)
    assert np.array_equal(big(), first)
