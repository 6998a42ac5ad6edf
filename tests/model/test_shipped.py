"""The shipped models, with the real encoder."""

import pytest

import adjlib
from adjlib._io.files import DATA
from tools import train_shipped


@pytest.fixture(scope="module", params=["default", "mf"])
def model(request):
    return adjlib.load_model(request.param)


def test_they_fit_in_8_mb():
    assert 0 < sum(path.stat().st_size for path in (DATA / "models").iterdir()) <= 8_000_000


@pytest.mark.parametrize(
    ("language", "noun", "best"),
    [
        ("en", "dog", "big red dog"),
        ("de", "katze", "kleine schwarze katze"),
        ("es", "comunidad", "comunidad económica europea"),
    ],
)
def test_everyday_phrases(model, language, noun, best):
    words = sorted(set(best.split()) - {noun}, reverse=True)
    assert str(adjlib.order(words, language, noun=noun, model=model)) == best


@pytest.mark.parametrize("side", ["before", "after"])
def test_six_words_of_an_unknown_language(model, side):
    words = ["stórur", "reyður", "gamal", "vakur", "føroyskur", "zzyzx"]
    orders = adjlib.order(words, "fo", side=side, model=model).orders
    assert len(orders) == 720 and sum(p for _, p in orders) == pytest.approx(1)
    assert orders[0][1] > orders[-1][1]


def test_their_training_data_holds_no_phrase_of_ud(mirror):
    full = train_shipped.load_edition("full")
    in_ud = {p for code in full.languages("annotated") for p in full.phrases(code, "annotated")}
    training = train_shipped.weighted(train_shipped.training_sets())
    assert len(in_ud) > 5_000 and len(training) > 100_000
    assert in_ud.isdisjoint(training)
