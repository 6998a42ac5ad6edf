"""Give each row of a user's table a score."""

import math
import warnings
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

import pandas as pd

from adjlib._io.delimited import Header, Row, column_key, write_cells
from adjlib.api import inputs
from adjlib.api.outputs import SCORES, check_output
from adjlib.corpora.tables import BOTH, phrase_in, typed_adjectives, typed_phrase
from adjlib.model.orderer import Orderer
from adjlib.phrases import Phrase, checked

_UNSCORED = (math.nan, math.nan, "", math.nan)


def score(
    table: str | Path | pd.DataFrame | Iterable[Phrase],
    model: inputs.Model = "default",
    *,
    language: str | None = None,
    side: str | None = None,
    vectors: str | Path | None = None,
    output: str | Path | None = None,
) -> pd.DataFrame:
    """The rows of a phrase table or a data frame as they were typed, with four more columns.

    `probability` is that of the row's order among all orders of its adjectives, and `surprisal`
    the same in bits. `best` is the likeliest order, and `correct` is 1 if the row has it, 0 if
    not, and 1/t in a tie of t orders. They are empty in a row with fewer than two adjectives.

    `language` and `side` stand in for missing columns, and the side defaults to the language's
    usual one. `model` and `vectors` are as for `order`. The rows are written to `output` as
    tab-separated text, if that is given.
    """
    if output is not None:
        check_output(output, [table, model, vectors], "scores")
    language, side = inputs.stand_ins(language, side)
    if not (isinstance(table, str | Path) or inputs.is_frame(table)):
        phrases = inputs.as_list(table)
        for phrase in phrases:
            checked(phrase)
        table = pd.DataFrame(phrases, columns=list(Phrase._fields))
    if not (rows := list(inputs.rows_of(table))):
        raise inputs.empty_table(table)
    stimuli = _stimuli(rows, language, side)
    inputs.warn_if_overruled([phrase for _, phrase in stimuli.values()], language, side)
    scored = _scored(stimuli, inputs.open_model(model, vectors))
    result = table.copy() if isinstance(table, pd.DataFrame) else _as_typed(rows)
    columns = zip(*(scored.get(at, _UNSCORED) for at in range(len(rows))), strict=True)
    for name, values in zip(SCORES, columns, strict=True):
        result[_free_name(name, result.columns)] = list(values)
    if output is not None:
        cells = result.astype(object).where(result.notna(), "").to_numpy().tolist()
        write_cells(chain([result.columns], map(_rounded, cells)), output, numbers=True)
    return result


def _stimuli(
    rows: list[Row], language: str | None, side: str | None
) -> dict[int, tuple[Phrase, Phrase]]:
    """Each row that has an order to score, by its place: its phrase as typed and as checked."""
    typed = {
        at: typed_phrase(row, language, side)
        for at, row in enumerate(rows)
        if len(typed_adjectives(row)) > 1
    }
    if around := sum(phrase.side == BOTH for phrase in typed.values()):
        warnings.warn(
            f"gave no score to {around:,} of {len(rows):,} rows for adjectives on both sides",
            stacklevel=3,
        )
    return {at: (own, phrase_in(rows[at], own)) for at, own in typed.items() if own.side != BOTH}


def _scored(stimuli: dict[int, tuple[Phrase, Phrase]], orderer: Orderer) -> dict[int, tuple]:
    counted = [(phrase, 1) for _, phrase in stimuli.values()]
    known = dict(inputs.with_vectors(counted, orderer.vectors, "gave no score to"))
    places = [at for at, (_, phrase) in stimuli.items() if phrase in known]
    judged = orderer.judge([stimuli[at][1] for at in places])
    scored = {}
    for at, probability, best, credit in zip(
        places, judged.probability[0].tolist(), judged.best, judged.credit[0].tolist(), strict=True
    ):
        typed, phrase = stimuli[at]
        words = tuple(typed.adjectives[phrase.adjectives.index(word)] for word in best.adjectives)
        bits = math.log2(1 / probability) if probability else math.inf
        scored[at] = probability, bits, str(typed._replace(adjectives=words)), credit
    return scored


def _as_typed(rows: list[Row]) -> pd.DataFrame:
    """The cells as text. Tables that were joined share the columns that have the same name."""
    names: dict[tuple[str, int], str] = {}
    keys: dict[Header, list[tuple[str, int]]] = {}
    for header in dict.fromkeys(row.header for row in rows):
        keys[header] = [(key, header.keys[:at].count(key)) for at, key in enumerate(header.keys)]
        for key, name in zip(keys[header], header.names, strict=True):
            names.setdefault(key, name)
    found = (dict(zip(keys[row.header], row.cells, strict=True)) for row in rows)
    cells = [[row.get(key, "") for key in names] for row in found]
    return pd.DataFrame(cells, columns=list(names.values()))


def _free_name(name: str, columns: Iterable[object]) -> str:
    taken = {column_key(str(column)) for column in columns}
    names = chain([name], (f"{name}_{number}" for number in count(2)))
    free = next(each for each in names if column_key(each) not in taken)
    if free != name:
        warnings.warn(f"the table has a column {name!r}, so the new one is {free!r}", stacklevel=3)
    return free


def _rounded(cells: list[Any]) -> list[Any]:
    own = len(cells) - len(SCORES)
    return cells[:own] + [cell if isinstance(cell, str) else f"{cell:.9g}" for cell in cells[own:]]
