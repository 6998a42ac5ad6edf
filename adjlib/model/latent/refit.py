"""Learn the W after the noun afresh, for classes that stay as they are."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from adjlib.errors import AdjlibError
from adjlib.model.latent.model import LatentModel
from adjlib.model.pairwise import as_pairs, check_training
from adjlib.phrases import Phrase
from adjlib.vectors.space import vocabulary


def refit_right(model: LatentModel, phrases: Sequence[Phrase], penalty: float = 1.0) -> LatentModel:
    """An ML with the model's V and left-hand W, and the right-hand W that fits `phrases` best.

    The search starts from zero, which favours no order, and maximises the likelihood of every
    pair of adjectives, less `penalty` times half the sum of the squares of W.
    """
    check_training(phrases)
    if any(phrase.side != "after" for phrase in phrases):
        raise AdjlibError("the right-hand W learns only from phrases after the noun")
    if not 0 < penalty < math.inf:
        raise AdjlibError(f"penalty must be a finite number above 0, not {penalty!r}")
    embedded, rows = vocabulary(as_pairs(phrases), model.vectors)
    first, second = np.array(rows).T
    classes = (softmax(embedded @ v.astype(float), axis=1) for v in model.v)
    right = [_best_w(q[first], q[second], penalty) for q in classes]
    w = np.stack([model.w[:, 0], np.array(right)], axis=1)
    return LatentModel(model.v, w, model.vectors, "ML", model.recipe)


def _best_w(first: np.ndarray, second: np.ndarray, penalty: float) -> np.ndarray:
    size = first.shape[1]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        w = flat.reshape(size, size)
        ahead = expit(w - w.T)
        p = np.einsum("ij,ij->i", first @ ahead, second)
        pull = (first.T @ (second / p[:, None])) * ahead * ahead.T
        return penalty * (flat @ flat) / 2 - np.log(p).sum(), (penalty * w - pull + pull.T).ravel()

    found = minimize(loss, np.zeros(size * size), jac=True, method="L-BFGS-B", tol=1e-10)
    return found.x.reshape(size, size)
