"""Intervals over the 24 orders, against Jeffreys' interval and by simulation."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from adjlib import universal20 as u20
from adjlib.errors import AdjlibError

TOKENS = u20.Task("token", 4)


def answers(credit, weight=1, **labels):
    return pd.DataFrame({"order": u20.ORDERS, "credit": credit, "weight": weight, **labels})


@pytest.mark.parametrize("right", [1, 5, 13, 22])
def test_on_types_the_interval_is_jeffreys(right):
    found = u20.share_right(answers(np.arange(24) < right))
    expected = stats.beta(right + 0.5, 24.5 - right).ppf([0.025, 0.975])
    assert found[:3] == pytest.approx([right / 24, *expected], abs=0.01)


@pytest.mark.parametrize("credit", [False, True])
def test_a_perfect_score_is_not_certain(credit):
    found = u20.share_right(answers(credit, TOKENS.weights))
    assert 0 <= found.low <= found.value <= found.high <= 1 and found.high - found.low > 0.1


def test_more_copies_of_each_order_are_no_more_evidence():
    once = answers(np.arange(24) % 3 > 0)
    assert u20.share_right(pd.concat([once] * 9))[:4] == pytest.approx(u20.share_right(once)[:4])


@pytest.mark.parametrize("weights", [1, TOKENS.weights], ids=["types", "tokens"])
def test_intervals_cover_the_truth(weights):
    """A is right on an order with chance 0.8 and B with 0.6, mostly on the same orders."""
    covered = []
    for luck in np.random.RandomState(0).rand(100, 24):
        a = answers(luck < 0.8, weights, theory="A")
        b = answers((luck < 0.55) | (luck > 0.95), weights, theory="B")
        share, gap = u20.share_right(a), u20.advantage(pd.concat([a, b]), "A", "B")
        covered.append([share.low <= 0.8 <= share.high, gap.low <= 0.2 <= gap.high])
    assert (np.mean(covered, axis=0) >= 0.9).all()


def test_held_out_types_keep_merlos_ranking():
    unseen = u20.classify(u20.theories(), u20.Task("type", 4), folds=None)
    assert (24 * u20.share_right(unseen, "theory").value).tolist() == pytest.approx([13, 5, 15])
    assert (u20.advantage(unseen, ["Cinque", "Dryer"], "Cysouw").low > 0).all()
    assert u20.advantage(unseen, "Dryer", ["Cinque"]).low["Cinque"] < 0
    with pytest.raises(AdjlibError, match="no row has 'Mine' as its theory; there are Cinque"):
        u20.advantage(unseen, "Mine", "Dryer")


def test_the_frame_agrees_with_the_papers_tables():
    frame = u20.classify(u20.theories(), TOKENS).query("theory == 'Cinque'")
    assert u20.share_right(frame).value == pytest.approx(175 / 213)
    assert frame.weight[frame.too_common].sum() == pytest.approx(34 / 213)
