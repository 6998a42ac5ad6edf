"""The replication against the paper's tables and against what Weka 3.6.14 gives."""

import pandas as pd
import pytest

from adjlib import universal20 as u20
from adjlib.book import merlo as paper
from adjlib.universal20.orders import INFERRED

TOKENS = u20.Task("token", 4)
# Rows correct in the six tasks with Naive Bayes, then in token-4 with WAODE.
WEKA = {
    "Cinque": [21, 14, 11, 208, 175, 191, 200],
    "Cysouw": [16, 5, 9, 204, 193, 146, 193],
    "Dryer": [22, 13, 15, 212, 195, 152, 205],
}


@pytest.mark.parametrize("name", WEKA)
def test_the_21_counts_are_wekas(name):
    features = u20.theories()[name]
    runs = [u20.cross_validate(features, task) for task in u20.TASKS]
    runs.append(u20.cross_validate(features, TOKENS, u20.waode))
    assert [run.correct[0] for run in runs] == WEKA[name]


def test_table_2_differs_from_the_paper_in_the_four_known_cells():
    ours = {
        name: {task.name: u20.cross_validate(features, task).accuracy for task in u20.TASKS}
        for name, features in u20.theories().items()
    }
    ours["Baseline"] = {task.name: task.baseline for task in u20.TASKS}
    table = pd.DataFrame(ours).T
    assert paper.mismatches(table, 2) == [
        ("Cinque", "type-7"),
        ("Cysouw", "token-7"),
        ("Dryer", "token-2"),
        ("Baseline", "type-4"),
    ]
    shown = paper.beside(table, 2)
    assert shown.loc["Cysouw", "token-7"] == "68.5 (38) ≠"
    assert shown.loc["Dryer", "type-7"] == "62.5 (63)"


def test_table_3_differs_in_two_f_scores():
    ours = u20.cross_validate(u20.theories()["Cinque"], TOKENS).by_class()
    assert paper.mismatches(ours, 3) == [("very frequent", "F"), ("unattested", "F")]


@pytest.mark.parametrize(
    ("number", "name", "classifier", "differing"),
    [
        (4, "Cinque", u20.naive_bayes, []),
        (8, "Cinque", u20.waode, []),
        (9, "Cysouw", u20.waode, [("unattested", "frequent")]),
        (10, "Dryer", u20.waode, []),
    ],
)
def test_confusion_matrices(number, name, classifier, differing):
    ours = u20.cross_validate(u20.theories()[name], TOKENS, classifier).confusion()
    assert paper.mismatches(ours, number) == differing
    assert ours.to_numpy().sum() == 213


def test_table_5_is_the_token_counts_plus_one_per_class():
    tokens = u20.theories()["Cinque"].iloc[TOKENS.rows]
    for movement, printed in paper.TABLES[5].iterrows():
        assert (tokens[movement].value_counts() + 4).to_dict() == printed.to_dict()


def test_the_vectors_of_figure_1():
    printed = [
        "adjn,numadj,demnum,not,not,very frequent",
        "numn,demnum,adjn,not,not,rare",
        "adjn,demadj,numdem,not,not,unattested",
        "demn,adjdem,numadj,not,not,unattested",
        "numn,demnum,adjdem,not,not,unattested",
        "demn,numdem,adjnum,not,not,unattested",
        "adjn,numadj,demnum,whose-pp,not,frequent",
    ]
    table = u20.theories()["Cinque"].assign(label=[TOKENS.class_names[k] for k in TOKENS.labels])
    assert [",".join(row) for row in table.to_numpy()[:7]] == printed


def test_the_samples_add_up():
    counts = u20.counts()
    assert counts[["languages_2006", "languages_2018", "tokens"]].sum().tolist() == [341, 576, 213]
    assert counts.index[counts.tokens != counts.genera_2006.clip(lower=1)].tolist() == [
        "Dem Adj Num N"
    ]
    assert all(order in counts.index and column in counts for order, column in INFERRED)


def test_a_caller_cannot_change_the_packaged_tables():
    counts, cinque = u20.counts(), u20.theories()["Cinque"]
    counts.iloc[0, 0], cinque.iloc[0, 0] = -1, "changed"
    assert u20.counts().iloc[0, 0] == 74
    assert u20.theories()["Cinque"].iloc[0, 0] == "adjn"
