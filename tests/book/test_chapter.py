"""What a chapter shows is what it records, and each rule of a verdict can go every way."""

import json

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from adjlib import AdjlibError
from adjlib.book import Chapter, above, all_of, beats, holds, matches, plots, reaches, untestable
from adjlib.book.results import Result, read_results
from adjlib.stats import Estimate

ESTIMATES = pd.DataFrame(
    [[0.8, 0.7, 0.9, 1000, 0.01, 0.823], [0.5, 0.4, 0.6, 1000, None, None]],
    pd.MultiIndex.from_tuples([("pl", "MF"), ("pl", "Random")], names=["language", "model"]),
    [*Estimate._fields, "paper"],
)
EVIDENCE = {"where": "Leung Table 4", "paper": "0.8", "ours": "0.7"}


def between(low, high, n=1000):
    return Estimate((low + high) / 2, low, high, n)


@pytest.fixture
def chapter(tmp_path, monkeypatch):
    monkeypatch.setenv("ADJLIB_RESULTS", str(tmp_path))
    InteractiveShell.instance()
    yield Chapter("toy")
    InteractiveShell.clear_instance()


def outputs(show, *arguments, **options):
    with capture_output() as captured:
        show(*arguments, **options)
    return captured.outputs


@pytest.mark.parametrize(
    ("ruling", "grade"),
    [
        (beats(between(0.001, 0.01)), "replicated"),
        (beats(between(-0.01, 0.029)), "not replicated"),
        (beats(between(-0.01, 0.031)), "inconclusive"),
        (matches(between(-0.029, 0.029)), "replicated"),
        (matches(between(-0.1, -0.031)), "not replicated"),
        (matches(between(0.031, 0.1)), "not replicated"),
        (matches(between(-0.1, 0.1)), "inconclusive"),  # not significant, and not shown equal
        (reaches(between(0.75, 0.81), 0.8), "replicated"),
        (reaches(between(0.7, 0.76), 0.8), "not replicated"),
        (reaches(between(0.7, 0.8), 0.8), "inconclusive"),
        (reaches(between(0.45, 0.99), 0.7), "inconclusive"),  # near enough, but may be chance
        (reaches(between(0.8, 1, n=5), 0.8), "inconclusive"),
        (above(between(0.51, 0.6), 0.5, "it"), "replicated"),
        (above(between(0.4, 0.49), 0.5, "it"), "not replicated"),
        (above(between(0.4, 0.6), 0.5, "it"), "inconclusive"),
        (all_of(holds("", True), holds("", False)), "partly replicated"),
        (all_of(holds("", True), holds("", False, False)), "inconclusive"),
        (all_of(holds("", False), holds("", False, False)), "not replicated"),
        (reaches(ESTIMATES.assign(paper=0.8)), "partly replicated"),
        (untestable("No data."), "not testable"),
    ],
)
def test_a_rule(ruling, grade):
    assert ruling.grade == grade


def test_showing_a_table_records_it(chapter, tmp_path):
    caption, table = outputs(chapter.table, "t", ESTIMATES, "Share of phrases.")
    assert read_results(tmp_path / "toy.csv") == [
        Result("t", "pl", "MF", 0.8, 0.7, 0.9, 1000, 0.823),
        Result("t-sd", "pl", "MF", 0.01),
        Result("t", "pl", "Random", 0.5, 0.4, 0.6, 1000),
    ]
    header, first, _ = table.data["text/plain"].splitlines()
    assert header.split()[:2] == ["ours", "paper"]
    assert first.split()[:7] == ["Polish", "MF", "0.800", "0.823", "0.700", "to", "0.900"]
    assert caption.metadata["adjlib"]["csv"].splitlines()[1] == "pl,MF,0.8,0.7,0.9,1000,0.01,0.823"


def test_a_table_shown_again_replaces_its_record(chapter, tmp_path):
    outputs(chapter.table, "t", ESTIMATES, "")
    counts = pd.DataFrame({"count": [3], "example": ["big red"]}, ["en"])
    outputs(chapter.table, "t", counts, "", paper=pd.DataFrame({"count": [4]}, ["en"]))
    assert read_results(tmp_path / "toy.csv") == [Result("t", "en", "count", 3, published=4)]


def test_text_stays_text_on_the_page_and_in_the_spreadsheet(chapter):
    words = pd.DataFrame({"word": ["<b>$x$", "=1+1"], "gap": [-1, -2]}, ["@a", "b"])
    caption, table = outputs(chapter.table, "t", words, "")
    assert "<b>" not in table.data["text/html"]
    assert caption.metadata["adjlib"]["csv"].splitlines()[1:] == ["'@a,<b>$x$,-1", "b,'=1+1,-2"]


def test_a_figure_needs_its_data(chapter):
    with pytest.raises(AdjlibError, match="needs its data"):
        chapter.figure("f", plots.dots(ESTIMATES), "", "")
    image, caption = outputs(chapter.figure, "f", plots.dots(ESTIMATES), "", "Dots", ESTIMATES)
    assert image.metadata["image/png"]["alt"] == "Dots"
    assert caption.metadata["adjlib"]["anchor"] == "figure-f"


@pytest.mark.parametrize(
    ("settings", "grade"),
    [
        ({"language": "en", "classes": 15, "seeds": 3}, "not replicated"),
        ({"language": "de"}, "not graded"),
        ({"classes": 5}, "not graded"),
    ],
)
def test_only_the_papers_settings_are_graded(chapter, tmp_path, settings, grade):
    outputs(chapter.settings, **settings)
    (shown,) = outputs(chapter.claim, "it works", holds("Holds if it does.", False), **EVIDENCE)
    (row,) = json.loads((tmp_path / "toy.json").read_bytes())
    assert (row["verdict"], row["rule"]) == (grade, "Holds if it does.")
    assert f'id="{row["anchor"]}"' in shown.data["text/markdown"]
    assert f"**{grade.capitalize()}:** it works" in shown.data["text/markdown"]


def test_a_readers_edition_is_not_graded_and_its_summary_stays_text(chapter, tmp_path, monkeypatch):
    (mine := tmp_path / "mine.toml").write_text(
        'core = ["en"]\ninclude = ["bundled"]\nsummary = "<img src=x> [a](b) *c*"'
    )
    monkeypatch.setenv("ADJLIB_EDITION", str(mine))
    text = " ".join(out.data["text/markdown"] for out in outputs(Chapter("toy").settings))
    assert "grades no claim" in text and "EDITION=full" in text
    assert not any(markup in text for markup in ("<img", "[a]", "*c*"))
