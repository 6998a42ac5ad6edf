"""Whether a space reads a language."""

import random

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from adjlib.editions import load_edition
from adjlib.errors import AdjlibError
from adjlib.phrases import Phrase
from adjlib.vectors import FixedSpace
from adjlib.vectors.coverage import READABLE, commonest, nearest, recognised


def spanish(*words):
    return Phrase("es", "after", "perro", words)


def test_ties_in_frequency_are_broken_by_spelling():
    assert commonest([spanish("z", "c"), spanish("z", "b", "a")], 3) == ["z", "a", "b"]


def test_nearest_agrees_with_scipy():
    table = np.random.RandomState(0).normal(size=(30, 5))
    words = [f"w{i}" for i in range(30)]
    space = FixedSpace(dict(zip(words, table, strict=True)))
    found = nearest(words[:9], "es", words[9:], "en", space)
    cosines = 1 - cdist(table[:9], table[9:], "cosine")
    assert [word for word, _ in found] == [words[9 + i] for i in cosines.argmax(axis=1)]
    assert [cosine for _, cosine in found] == pytest.approx(cosines.max(axis=1), abs=1e-6)


def test_a_word_counts_only_if_it_has_a_vector_near_an_english_one():
    space = FixedSpace({"big": [1, 0], "grande": [9, 1], "rojo": [1, 1], "feo": [0, 1]})
    assert recognised([spanish("rojo", "grande"), spanish("feo", "viejo")], space) == 0.25
    assert recognised([spanish("nuevo", "viejo")], space) == 0


def test_a_space_without_english_cannot_be_judged():
    assert recognised([spanish("rojo", "feo")], FixedSpace({"rojo": [1], "feo": [1]})) is None


@pytest.mark.parametrize(
    "phrases", [[], [spanish("a", "b"), Phrase("de", "before", "", ("a", "b"))]]
)
def test_it_takes_one_language(phrases):
    with pytest.raises(AdjlibError, match="one language"):
        recognised(phrases, FixedSpace({"big": [1]}))


def test_the_encoder_reads_spanish_and_not_its_anagrams():
    edition, draw = load_edition("bundled"), random.Random(0)
    phrases = edition.phrases("es")
    jumbled = [spanish("".join(draw.sample(w, len(w)))) for w in commonest(phrases, 100)]
    assert recognised(phrases, edition.vectors) > READABLE
    assert recognised(jumbled, edition.vectors) < 0.05
