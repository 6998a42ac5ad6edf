"""Score a model on a user's phrases."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from adjlib import stats
from adjlib.api.inputs import Model, Tables, gather, open_model, with_vectors


@dataclass(frozen=True)
class Score:
    """The share of `n` phrases put in their attested order, with its 95% interval.

    `random` is the exact accuracy of a random order, and `p` that of a two-sided paired
    permutation test against it.
    """

    accuracy: float
    n: int
    low: float
    high: float
    random: float
    p: float


@dataclass(frozen=True)
class Evaluation(Score):
    """The score over all phrases and in each language. `dropped` phrases lacked a vector."""

    dropped: int
    languages: dict[str, Score]


def evaluate(
    tables: Tables, model: Model = "default", *, vectors: str | Path | None = None
) -> Evaluation:
    """Score a model on phrases or phrase tables. `model` and `vectors` are as for `order`."""
    given = gather(tables)
    orderer = open_model(model, vectors)
    phrases = with_vectors(given, orderer.vectors)
    credit, chance = orderer.score(phrases), stats.random_scores(phrases)
    codes = np.array([phrase.language for phrase in phrases])
    return Evaluation(
        **vars(_score(credit, chance)),
        dropped=len(given) - len(phrases),
        languages={
            str(code): _score(credit[:, codes == code], chance[codes == code])
            for code in np.unique(codes)
        },
    )


def _score(credit: np.ndarray, chance: np.ndarray) -> Score:
    value, low, high, n, _ = stats.accuracy(credit)
    return Score(value, n, low, high, float(chance.mean()), stats.paired_test(credit, chance))
