"""The atlas's reader, patterns of sides, the jackknife, and Levy's coding."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from adjlib import universal20 as u20
from adjlib.errors import AdjlibError

LANGUAGES = """ID,Name,Glottocode,ISO_codes,Genus,Family,Macroarea,Latitude,Longitude
aa,Aa,aaaa1234,,One,Big,Africa,1,2
bb,Bb,,xxx bbb,Two,Big,Africa,1,2
cc,Cc,,,Three,Big,Africa,1,2
dd,Dd,,,One,Big,Africa,1,2
ee,Ee,,,Five,Small,Eurasia,1,2
ff,Ff,,,Six,Small,Eurasia,1,2
family-big,Big,,,,,,,
"""
SAMPLE = pd.DataFrame(
    {
        "name": ["First", "Second", "Cc"],
        "glottocode": ["aaaa1234", "", ""],
        "iso": ["", "bbb", ""],
        "genus": "Another name",
    }
)
# The values of 87A (Adj), 88A (Dem) and 89A (Num). The last two languages lack a side.
VALUES = {"aa": "111", "bb": "222", "cc": "211", "dd": "221", "ee": "131", "ff": "11"}


def test_sides_and_overlap_with_the_sample(tmp_path):
    codes = [f"{feature}A-{value}" for feature in (87, 88, 89) for value in "123"]
    rows = [
        (f"{feature}A-{language}", codes.index(f"{feature}A-{value}"))
        for language, values in VALUES.items()
        for feature, value in enumerate(values, 87)
    ]
    (tmp_path / "languages.csv").write_text(LANGUAGES)
    pd.DataFrame({"id": codes}).to_csv(tmp_path / "domainelement.csv", index_label="pk")
    pd.DataFrame(rows, columns=["id", "domainelement_pk"]).to_csv(tmp_path / "value.csv")
    atlas = u20.read_wals(tmp_path.iterdir(), SAMPLE)
    assert atlas.pattern.dropna().to_dict() == {
        "aa": "{Dem, Num, Adj} N",
        "bb": "N {Dem, Num, Adj}",
        "cc": "{Dem, Num} N Adj",
        "dd": "Num N {Dem, Adj}",
    }
    assert atlas.sampled.tolist() == [True] * 3 + [False] * 3
    assert atlas.genus_sampled.tolist() == [True] * 4 + [False] * 2


def test_the_24_orders_fall_into_eight_patterns():
    assert sorted(Counter(map(u20.side_pattern, u20.ORDERS)).values()) == [2] * 6 + [6] * 2


def test_with_equal_groups_the_jackknife_is_the_t_interval_of_their_means():
    values = pd.Series(np.random.RandomState(0).randn(30))
    groups = pd.Series(np.arange(30) % 6)
    expected = stats.ttest_1samp(values.groupby(groups).mean(), 0).confidence_interval()
    assert u20.jackknife(values, groups)[1:4] == pytest.approx([*expected, 6])
    with pytest.raises(AdjlibError, match="at least two groups"):
        u20.jackknife(values, groups * 0)


def test_the_atlas_agrees_with_dryers_sample_where_they_meet(mirror):
    sample = u20.read_languages(mirror.glob("cldf-datasets/dryerorder/*/cldf/*"))
    atlas = u20.read_wals(mirror.glob("cldf-datasets/wals/*/*/*"), sample).dropna()
    both = atlas[atlas.glottocode != ""].merge(sample, on="glottocode")
    assert len(both) > 300 and both.sampled.all()
    assert (both.pattern == both.order.map(u20.side_pattern)).mean() > 0.95


def test_levys_coding_flags_the_orders_that_our_grammar_cannot_derive(mirror):
    levy = u20.read_levy(mirror.glob("Futrell/nporder/*/data/*"))
    underivable = [not u20.derivations(order) for order in u20.ORDERS]
    assert (levy.AlternativeMergeOrder == "TRUE").tolist() == underivable
    assert u20.regress(levy).log_likelihood == pytest.approx(-65.1, abs=0.05)
