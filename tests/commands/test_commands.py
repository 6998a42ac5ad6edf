import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.stats
import toy

import adjlib
from adjlib.cli.parser import build_parser
from adjlib.model import Recipe

MANUAL = Path(__file__).parents[2] / "book"


def test_order_prints_the_best_then_the_rest_then_the_classes(run):
    status, out, _ = run("order Green --model model big --noun dog")
    best, first, second, classes = out.splitlines()
    assert (status, best) == (0, "big Green dog")
    assert re.fullmatch(r"  0\.[5-7]\d\d  big Green dog", first) and second.endswith(
        "Green big dog"
    )
    assert re.fullmatch(r"classes .*: big \d+, [Gg]reen \d+", classes)


@pytest.mark.parametrize(
    ("side", "best"), [("", "greenes biges"), ("--side before", "biges greenes")]
)
def test_the_side_defaults_to_the_languages_own(run, side, best):
    found = json.loads(run(f"order biges greenes --lang es --model model --json {side}")[1])
    assert found["best"] == best
    assert sum(order["probability"] for order in found["orders"]) == pytest.approx(1)


def test_extract_writes_the_table_and_a_summary(run, desk):
    status, out, err = run("extract en_toy-ud-dev.conllu")
    assert (status, out) == (0, (desk / "table.tsv").read_text())
    assert "300 phrases kept" in err


def test_extract_selects_a_language_from_a_release(run, desk):
    toy.ud_release(desk / "ud.tgz")
    assert run("extract ud.tgz --lang es -o es.tsv.gz")[0] == 0
    assert adjlib.read_table("es.tsv.gz") == toy.phrases("es")


def test_train_saves_its_options(run):
    line = "train table.tsv -o new --vectors en.vec --variant el --classes 4 --recipe rate=0.5"
    assert run(line)[0] == run(line.replace("new", "other") + " --seed 1")[0] == 0
    model = adjlib.load_model("new")
    assert (model.variant, model.recipe) == ("EL", Recipe(classes=4, rate=0.5))
    assert (model.w != adjlib.load_model("other").w).all()


def test_evaluate_scores_each_language(run):
    spanish = toy.phrases("es", 50)
    wrong = [phrase._replace(adjectives=phrase.adjectives[::-1]) for phrase in spanish]
    unknown = adjlib.Phrase("es", "after", "", ("biges", "absent"))
    adjlib.write_table([*wrong, unknown], "es.tsv")
    _, out, err = run("evaluate table.tsv es.tsv --model model --json")
    found = json.loads(out)
    assert "dropped 1 of 351" in err
    assert (found["n"], found["dropped"], found["random"]) == (
        350,
        1,
        pytest.approx(0.45 + 0.1 / 6),
    )
    english = found["languages"]["en"]
    assert english["accuracy"] > 0.9 > 0.1 > found["languages"]["es"]["accuracy"]
    interval = scipy.stats.binomtest(round(found["accuracy"] * 350), 350).proportion_ci(
        method="wilson"
    )
    assert (found["low"], found["high"]) == pytest.approx(tuple(interval))
    assert english["p"] < 0.001
    assert set(english) == set(found) - {"dropped", "languages"}
    assert found["word_low"] < found["low"] < found["high"] < found["word_high"]


def test_evaluate_tests_against_guessing_and_shows_word_length(run, desk):
    triples = [p for p in toy.phrases() if len(p.adjectives) == 3][:10]
    wrong = [phrase._replace(adjectives=phrase.adjectives[::-1]) for phrase in triples]
    result = adjlib.evaluate(wrong, "model")
    # A guess is as far from 10/6 right when it gets none right, or four and more.
    guess = scipy.stats.binom(10, 1 / 6)
    assert (result.accuracy, result.p) == pytest.approx((0, guess.pmf(0) + guess.sf(3)), abs=0.02)
    pairs = [("big", "green"), ("green", "big"), ("big", "green"), ("blue", "tiny")]
    phrases = [adjlib.Phrase("en", "before", "", pair) for pair in pairs]
    assert adjlib.evaluate(phrases, "model").length == (1 + 0 + 1 + 0.5) / 4
    assert "<0.0001" in run("evaluate table.tsv --model model")[1]


def test_a_count_is_as_many_rows(desk):
    (desk / "counted.csv").write_text("adj1,adj2,count\nbig,green,70\ngreen,tiny,30\ntiny,big,0\n")
    rows = [("big", "green")] * 70 + [("green", "tiny")] * 30
    counted = adjlib.evaluate("counted.csv", "model", language="en")
    assert counted == adjlib.evaluate([adjlib.Phrase("en", "before", "", r) for r in rows], "model")
    assert (counted.n, counted.accuracy) == (100, 0.7)


def test_frames_and_stand_ins_serve_as_tables_do(run, desk):
    frame = pd.read_csv("table.tsv", sep="\t")
    bare = frame.drop(columns=["language", "side"])
    bare.to_excel("bare.xlsx")
    expected = adjlib.evaluate("table.tsv", "model")
    for table in (frame, pd.DataFrame(toy.phrases()), bare, "bare.xlsx"):
        assert adjlib.evaluate(table, "model", language="English") == expected
    assert adjlib.evaluate(bare, "model", language="en", side="after").accuracy < 0.1
    with pytest.warns(UserWarning, match="another side"):
        assert adjlib.evaluate(frame, "model", side="after") == expected
    assert run("train bare.xlsx --lang en -o new --vectors en.vec --classes 5 --seed 1")[0] == 0
    model = adjlib.train(
        bare, language="en", vectors="en.vec", classes=np.int64(5), seed=np.int8(1)
    )
    assert np.array_equal(
        model.probability(toy.phrases()), adjlib.load_model("new").probability(toy.phrases())
    )


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        (("en", "before", None, ("big", "red")), "the noun is None"),
        ((None, "before", "", ("big", "red")), "unknown language None"),
        (("en", None, "", ("big", "red")), "the side None"),
        (("en", "before", "", ("big", float("nan"))), "an adjective is nan"),
        (("en", "before", "", "big"), "a tuple or a list"),
        (("en", "before", "", None), "a tuple or a list"),
        (("en", "before", "", ("big", "Big ")), "repeated"),
        (("en", "before", "", ("big", "r\ned")), "one line"),
        (("en", "before", "", ("big", "r" * 200_000)), "limit"),
    ],
)
def test_a_faulty_phrase_is_refused_at_every_door(tmp_path, phrase, cause):
    def write(phrases):
        adjlib.write_table(phrases, tmp_path / "table.tsv")

    for door in (adjlib.evaluate, adjlib.train, adjlib.score, write):
        with pytest.raises(adjlib.AdjlibError, match=cause):
            door([adjlib.Phrase(*phrase)])


def test_none_is_no_model_and_no_table():
    for call in (lambda: adjlib.evaluate(toy.phrases(), None), lambda: adjlib.evaluate(None)):
        with pytest.raises(adjlib.AdjlibError, match="None"):
            call()


def test_fetch_downloads_an_edition(run, paper_inputs):
    status, out, _ = run("fetch paper")
    assert status == 0
    archive = Path(out.splitlines()[0])
    assert archive.read_bytes() == (paper_inputs.folder / archive.name).read_bytes()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("order big", "2 to 6 adjectives, not 1"),
        ("order b c d e f g h", "not 7"),
        ("order big Big", "'big' is repeated"),
        ("order big red --lang elvish", "unknown language 'elvish'"),
        ("order big red --lang fo", "--side"),
        ("order big absent --model model", "no vector for 'absent'"),
        ("order big red --model absent", "no such model"),
        ("order big red --model table.tsv", "not an adjlib model"),
        ("order big red --colour", "unrecognized arguments"),
        ("extract absent.conllu -o table.tsv", "no such file"),
        ("extract en_toy-ud-dev.conllu en_bad-ud-dev.conllu -o table.tsv", "line 2"),
        ("extract en_toy-ud-dev.conllu en_bad-ud-dev.conllu", "line 2"),
        ("extract en_bad-ud-dev.conllu -o en_toy-ud-dev.conllu", "holds a corpus"),
        ("extract en_toy-ud-dev.conllu --jobs 0", "1 or more"),
        ("train empty.tsv -o model", "empty table"),
        ("train table.tsv -o table.tsv", "also an input"),
        ("train table.tsv -o absent/model", "no folder"),
        ("train table.tsv -o model --variant XX", "unknown variant"),
        ("train table.tsv -o model --recipe epochs=many", "whole number"),
        ("train table.tsv -o model --classes 1", "from 2 up"),
        ("train table.tsv -o model --vectors es.vec", "no vector"),
        ("evaluate empty.tsv", "empty table"),
        ("evaluate absent.tsv", "absent.tsv"),
        ("score empty.tsv", "empty table"),
        ("score en.vec", "not a phrase table"),
        ("score table.tsv --lang elvish", "unknown language"),
        ("score table.tsv --model model -o new.xlsx", "no workbooks"),
        ("fetch nonsense", "unknown edition"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(run, desk, line, cause):
    (desk / "empty.tsv").write_text("language\tside\tadj1\tadj2\n")
    (desk / "en_bad-ud-dev.conllu").write_text(toy.conllu(toy.phrases()).replace("two\t", "", 1))

    def files():
        return {path: path.read_bytes() for path in desk.iterdir() if path.is_file()}

    before = files()
    status, out, err = run(line)
    assert status and not out
    assert len(err.splitlines()) == 1 and cause in err
    assert files() == before


def test_the_manual_has_every_option_and_public_name():
    from adjlib import universal20

    commands = build_parser()._subparsers._group_actions[0].choices.values()
    options = {flag for parser in commands for flag in parser._option_string_actions}
    for page, names in {
        "commands.md": options - {"-h", "--help"},
        "api.md": adjlib.__all__,
        "universal20.md": universal20.__all__,
    }.items():
        text = (MANUAL / page).read_text(encoding="utf-8")
        assert set(names) - set(re.findall(r"`([\w-]+)", text)) == set()
