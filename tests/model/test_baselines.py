import math
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from adjlib.errors import AdjlibError
from adjlib.model.counting import baselines
from adjlib.model.counting.baselines import Backoff, PairEvidence, Positional, TransitiveClosure
from adjlib.model.counting.scalar import Scalar
from adjlib.phrases import SIDES, Phrase
from adjlib.vectors import FixedSpace

WORDS = list("abcdefgh")
VECTORS = FixedSpace(dict(zip(WORDS, np.random.RandomState(0).normal(size=(8, 4)), strict=True)))
COUNTERS = [PairEvidence, Positional, Backoff, TransitiveClosure]
METHODS = [*COUNTERS, lambda train: Scalar(train, VECTORS)]


def phrases(longest):
    adjectives = st.lists(st.sampled_from(WORDS), min_size=2, max_size=longest, unique=True)
    languages, sides = st.sampled_from(["en", "es"]), st.sampled_from(SIDES)
    return st.builds(Phrase, languages, sides, st.just("n"), adjectives.map(tuple))


corpora = st.lists(phrases(3), min_size=1, max_size=40)


def english(*texts):
    return [Phrase("en", "before", "", tuple(text)) for text in texts]


def sightings(train, like, a, b):
    """How often a is left of b, by scanning the phrases."""
    alike = [p.adjectives for p in train if p[:2] == like[:2]]
    return sum(a in words and b in words[words.index(a) :] for words in alike if a != b)


def direct(train, like, a, b):
    return sightings(train, like, a, b) + 1


def positional(train, like, a, b):
    def first(word):
        left = sum(sightings(train, like, word, other) for other in WORDS)
        right = sum(sightings(train, like, other, word) for other in WORDS)
        return (left + 1) / (left + right + 2)

    return first(a) * (1 - first(b))


def backoff(train, like, a, b):
    tied = sightings(train, like, a, b) == sightings(train, like, b, a)
    return (positional if tied else direct)(train, like, a, b)


def closure(train, like, a, b):
    if sightings(train, like, a, b) != sightings(train, like, b, a):
        return direct(train, like, a, b)
    graph = nx.DiGraph()
    graph.add_nodes_from(WORDS)
    for x, y in permutations(WORDS, 2):
        if m := sightings(train, like, x, y):
            n = m + sightings(train, like, y, x)
            graph.add_edge(x, y, weight=-math.log(sum(math.comb(n, i) for i in range(m)) / 2**n))
    return 1 + math.exp(-nx.single_source_bellman_ford_path_length(graph, a).get(b, math.inf))


@pytest.mark.parametrize(
    ("method", "weight"), list(zip(COUNTERS, [direct, positional, backoff, closure], strict=True))
)
@given(train=corpora, phrase=phrases(5))
def test_probabilities_match_a_literal_count(method, weight, train, phrase):
    pair = {ab: weight(train, phrase, *ab) for ab in permutations(phrase.adjectives, 2)}
    every = list(permutations(phrase.adjectives))
    products = np.array([math.prod(pair[ab] for ab in combinations(o, 2)) for o in every])
    found = method(train).probability([phrase._replace(adjectives=o) for o in every])
    np.testing.assert_allclose(found[0], products / products.sum(), rtol=1e-7)


def test_each_method_reaches_as_far_as_it_should():
    train, test = english("ab", "bc", "de"), english("ab", "ac", "ae", "ag", "gh")
    credits = [method(train).score(test)[0].tolist() for method in COUNTERS]
    assert credits == [
        [1, 0.5, 0.5, 0.5, 0.5],
        [1, 1, 1, 1, 0.5],
        [1, 1, 1, 1, 0.5],
        [1, 1, 0.5, 0.5, 0.5],
    ]


@pytest.mark.parametrize("method", COUNTERS)
def test_counts_say_nothing_of_another_language_or_side(method):
    others = [Phrase("de", "before", "", ("a", "b")), Phrase("en", "after", "", tuple("abcdef"))]
    assert method(english("ab")).score(others).tolist() == [[1 / 2, 1 / 720]]


def test_a_link_seen_thousands_of_times_is_still_a_link():
    model = TransitiveClosure(english("ab", "bc") * 3000 + english("ba"))
    assert model.score(english("ac")).tolist() == [[1]]


def test_searching_in_pieces_changes_nothing(monkeypatch):
    model = TransitiveClosure(english("ab", "bc", "cd", "de", "ea", "ab", "fg", "ch"))
    test = english(*permutations(WORDS, 2))
    whole = model.probability(test)
    monkeypatch.setattr(baselines, "_PATH_CELLS", 24)
    np.testing.assert_array_equal(model.probability(test), whole)


@given(train=corpora, penalty=st.sampled_from([0.1, 1.0, 10.0]))
def test_scalar_is_logistic_regression_on_differences(train, penalty):
    outer, inner = zip(*(ab for p in train for ab in combinations(p.inward, 2)), strict=True)
    gaps = VECTORS.embed(outer, "en").astype(float) - VECTORS.embed(inner, "en")
    theirs = LogisticRegression(C=0.5 / penalty, fit_intercept=False, tol=1e-10, max_iter=1000)
    theirs.fit(np.vstack([gaps, -gaps]), np.repeat([1, 0], len(gaps)))
    ours = Scalar(train, VECTORS, penalty)
    np.testing.assert_allclose(ours.weights, theirs.coef_[0], atol=1e-3)
    found = ours.probability(english(*zip(outer, inner, strict=True)))[0]
    np.testing.assert_allclose(found, theirs.predict_proba(gaps)[:, 1], atol=1e-3)


def test_scalar_sorts_by_distance_and_mirrors_after_the_noun():
    model = Scalar(english("ab", "bc", "cd", "fe"), VECTORS)
    inward = tuple(WORDS[i] for i in np.argsort(-model.distance(WORDS[:6])))
    for side in SIDES:
        assert model.rank(WORDS[:6], side=side)[0][0].inward == inward


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("train", "message"),
    [
        ([], "no phrases"),
        (english("aa"), "'a' is repeated"),
        (english("a"), "not 1"),
        ([Phrase("en", "left", "", ("a", "b"))], "unknown side 'left'"),
    ],
)
def test_bad_training_phrases_are_named(method, train, message):
    with pytest.raises(AdjlibError, match=message):
        method(train)


@pytest.mark.parametrize("penalty", [0, -1, math.nan, math.inf])
def test_a_bad_penalty_is_named(penalty):
    with pytest.raises(AdjlibError, match="penalty must be"):
        Scalar(english("ab"), VECTORS, penalty)
