"""Accuracies and differences whose intervals allow that there are only 24 orders.

The tokens of one order are copies, so the unit of evidence is the order. The functions here group
a frame of answers, as `classify` gives it, and reweigh its orders at random (a Bayesian bootstrap).
Two made-up orders, one right and one wrong, join in at half weight. On types that gives Jeffreys'
interval, and it keeps a perfect score from looking certain.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from adjlib.errors import AdjlibError
from adjlib.stats import ALPHA, RESAMPLES, Estimate
from adjlib.universal20.orders import ORDERS

By = str | Sequence[str] | None


@cache
def _draws(seed: int) -> np.ndarray:
    """A weight for each order, and for the two made-up ones, in each resample."""
    shapes = [1.0] * len(ORDERS) + [0.5, 0.5]
    return np.random.RandomState(seed).standard_gamma(shapes, (RESAMPLES, len(shapes)))


def _resampled(answers: pd.DataFrame, seed: int, swap: bool = False) -> tuple[float, np.ndarray]:
    """The mean credit, and the same in each resample. `swap` exchanges the made-up orders."""
    place = pd.Index(ORDERS).get_indexer(answers.order)
    weights = np.bincount(place, answers.weight, len(ORDERS))
    right = np.bincount(place, answers.weight * answers.credit, len(ORDERS))
    size = weights @ weights / weights.sum()  # of the order to which a random row belongs
    made_up = [0, size] if swap else [size, 0]
    draws = _draws(seed)
    shares = draws @ np.r_[right, made_up] / (draws @ np.r_[weights, size, size])
    return float(right.sum() / weights.sum()), shares


def _estimate(value: float, resampled: np.ndarray, orders: int) -> Estimate:
    low, high = np.quantile(resampled, [ALPHA / 2, 1 - ALPHA / 2])
    return Estimate(value, min(value, float(low)), max(value, float(high)), orders)


def share_right(answers: pd.DataFrame, by: By = None, seed: int = 0) -> Any:
    """The weighted mean of `credit` in each group, or one `Estimate` with no `by`."""
    return _grouped(
        answers, by, lambda rows: _estimate(*_resampled(rows, seed), rows.order.nunique())
    )


def advantage(
    answers: pd.DataFrame, first: Any, second: Any, by: By = None, on: str = "theory"
) -> Any:
    """How far the rows with `first` in the column `on` are ahead of those with `second`.

    Give a list as `first` or `second` for the estimates of each of its members.
    """
    if isinstance(first, list) or isinstance(second, list):
        if isinstance(first, list):
            each = {name: advantage(answers, name, second, by, on) for name in first}
        else:
            each = {name: advantage(answers, first, name, by, on) for name in second}
        if by is None:
            return pd.DataFrame(each.values(), pd.Index(list(each), name=on))
        return pd.concat(each, names=[on])

    def estimate(rows: pd.DataFrame) -> Estimate:
        for wanted in (first, second):
            if not (rows[on] == wanted).any():
                known = ", ".join(map(str, rows[on].unique()))
                raise AdjlibError(f"no row has {wanted!r} as its {on}; there are {known}")
        ones, others = rows[rows[on] == first], rows[rows[on] == second]
        (a, each_a), (b, each_b) = _resampled(ones, 0), _resampled(others, 0, swap=True)
        return _estimate(a - b, each_a - each_b, len({*ones.order, *others.order}))

    return _grouped(answers, by, estimate)


def _grouped(answers: pd.DataFrame, by: By, estimate: Callable[[pd.DataFrame], Estimate]) -> Any:
    if answers.empty:
        raise AdjlibError("there are no answers to estimate from")
    if by is None:
        return estimate(answers)
    found = {key: estimate(rows) for key, rows in answers.groupby(by, sort=False)}
    return pd.DataFrame(found.values(), pd.Index(list(found)).set_names(by))
