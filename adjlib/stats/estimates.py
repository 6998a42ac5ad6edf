"""Estimates from arrays of scores on items that are independent of each other.

*Scores* hold the credit that a model earned on each test phrase, from 0 to 1: one row per
seed, or a single vector. Phrases share words, so the book estimates from `frames` instead.
"""

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from adjlib.errors import AdjlibError

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)


class Estimate(NamedTuple):
    """A mean over `n` items, its 95% interval, and its standard deviation over seeds."""

    value: float
    low: float
    high: float
    n: int
    spread: float | None = None

    def __str__(self) -> str:
        return f"{self.value:.3f} [{self.low:.3f}, {self.high:.3f}]"


def by_seed(scores: ArrayLike) -> np.ndarray:
    """Scores as a checked table with a row for each seed."""
    table = np.atleast_2d(np.asarray(scores, dtype=float))
    if table.ndim != 2 or table.size == 0:
        raise AdjlibError(f"scores must be a non-empty vector or matrix, not shape {table.shape}")
    if not np.isfinite(table).all():
        raise AdjlibError("scores hold a value that is not a finite number")
    return table


def _spread(table: np.ndarray) -> float | None:
    return float(table.mean(axis=1).std(ddof=1)) if len(table) > 1 else None


def wilson(share: float, n: float) -> tuple[float, float]:
    """Wilson's 95% interval, which lies within 0 and 1 and is never a point."""
    centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    half = Z * math.sqrt(max(0, share * (1 - share)) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))


def proportion(scores: ArrayLike) -> Estimate:
    """The mean credit with Wilson's interval over phrases.

    Ties and averaging over seeds only lower the variance, so the interval errs on the wide side.

    >>> print(proportion([1] * 80 + [0] * 20))
    0.800 [0.711, 0.867]
    """
    table = by_seed(scores)
    if table.min() < 0 or table.max() > 1:
        raise AdjlibError("an accuracy needs scores between 0 and 1")
    mean, n = float(table.mean()), table.shape[1]
    return Estimate(mean, *wilson(mean, n), n, _spread(table))


def macro_accuracy(groups: Iterable[ArrayLike]) -> Estimate:
    """The mean of the groups' accuracies, each language say counting once.

    The interval is Wilson's, for as many equally weighted phrases as would be just as precise.
    """
    tables = [by_seed(scores) for scores in groups]
    if not tables:
        raise AdjlibError("there are no groups to average")
    means = np.stack([table.mean(axis=1) for table in tables], axis=1)
    mean, sizes = float(means.mean()), np.array([table.shape[1] for table in tables])
    effective = len(sizes) ** 2 / float((1 / sizes).sum())
    return Estimate(mean, *wilson(mean, effective), int(sizes.sum()), _spread(means))


def paired_gaps(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """The first score less the second on each item, averaged over seeds."""
    a, b = by_seed(first).mean(axis=0), by_seed(second).mean(axis=0)
    if len(a) != len(b):
        raise AdjlibError(f"paired scores need the same phrases, not {len(a)} and {len(b)}")
    return a - b


def difference(first: ArrayLike, second: ArrayLike) -> Estimate:
    """How far `first` is ahead of `second` on the same phrases, with a paired t interval."""
    from scipy.special import stdtrit

    gaps = paired_gaps(first, second)
    mean, n = float(gaps.mean()), len(gaps)
    if n == 1:
        return Estimate(mean, -1.0, 1.0, 1)
    half = float(stdtrit(n - 1, 1 - ALPHA / 2) * gaps.std(ddof=1) / math.sqrt(n))
    return Estimate(mean, mean - half, mean + half, n)
