"""The simplest hierarchy that vectors allow: one number per adjective, and no classes."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from adjlib.errors import AdjlibError
from adjlib.model.pairwise import PairwiseOrderer, as_pairs, check_training
from adjlib.phrases import Phrase
from adjlib.vectors.space import Space, vocabulary


class Scalar(PairwiseOrderer):
    """An adjective's distance from the noun is a weighted sum of its vector.

    This is logistic regression on the difference of two vectors, with the L2 `penalty` that
    scikit-learn calls 1 / C. Like MF it serves every language, and mirrors the order after the
    noun. The best weights are unique, so there is no seed.

    >>> from adjlib.vectors import FixedSpace
    >>> vectors = FixedSpace({"big": [1, 0], "huge": [0.9, 0.1], "red": [0, 1]})
    >>> model = Scalar([Phrase("en", "before", "dog", ("big", "red"))], vectors)
    >>> print(model.rank(["red", "huge"])[0][0])
    huge red
    """

    vectors: Space

    def __init__(self, phrases: Sequence[Phrase], vectors: Space, penalty: float = 1.0) -> None:
        check_training(phrases)
        if not 0 < penalty < math.inf:
            raise AdjlibError(f"penalty must be a finite number above 0, not {penalty!r}")
        self.vectors = vectors
        table, outer, inner = self._numbered(as_pairs(phrases))

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            distance = table @ weights
            odds = distance[outer] - distance[inner]
            miss = expit(-odds)
            pull = np.bincount(inner, miss, len(table)) - np.bincount(outer, miss, len(table))
            value = penalty * (weights @ weights) / 2 - log_expit(odds).sum()
            return value, penalty * weights + pull @ table

        start = np.zeros(table.shape[1])
        self.weights = minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-10).x

    def distance(self, words: Sequence[str], language: str = "en") -> np.ndarray:
        """Each word's number. The higher of two words stands farther from the noun."""
        return self.vectors.embed(words, language) @ self.weights

    def log_odds(self, pairs: Sequence[Phrase]) -> np.ndarray:
        table, outer, inner = self._numbered(pairs)
        distance = table @ self.weights
        return (distance[outer] - distance[inner])[None]

    def _numbered(self, pairs: Sequence[Phrase]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The vectors, and the rows of each pair's outer and inner adjective."""
        table, rows = vocabulary((p._replace(adjectives=p.inward) for p in pairs), self.vectors)
        outer, inner = np.array(rows).T
        return table.astype(float), outer, inner
