"""The default orderer: a small network that judges two adjectives at a time.

The log odds that `a` stands farther from the noun than `b` are

    distance(a) - distance(b) + out(a) . in(b) - out(b) . in(a) + (fit(a) - fit(b)) . noun

One hidden layer reads a word's vectors, knowing its language and side, and gives `distance`,
`out`, `in` and `fit`. Hashed parts of its spelling add to `distance`. The noun is known only by its
spelling, so it needs no vector. No weight belongs to a pair of words.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding

from adjlib.errors import AdjlibError
from adjlib.languages import LANGUAGES
from adjlib.model import spelling
from adjlib.model.pairwise import PairwiseOrderer
from adjlib.phrases import Phrase
from adjlib.vectors.hub import VIEWS, EncoderSpace
from adjlib.vectors.space import Space

_HIDDEN_CELLS = 2_000_000  # bounds the memory of one forward pass


class Pairs(NamedTuple):
    """Pairs as arrays. In `contexts`, `spellings` and `nouns`, 0 stands for nothing."""

    vectors: Tensor  # (words, dimensions)
    contexts: Tensor  # (words, 3)
    spellings: Tensor  # (words, 2 * PARTS): for any language, then for its own
    words: Tensor  # (pairs, 2): the outer and the inner adjective
    nouns: Tensor  # (pairs, 2)


def contexts_of(language: str, side: str) -> list[str]:
    """A word's setting, from general to particular. A new language can lean on its branch."""
    branch = LANGUAGES[language].branch if language in LANGUAGES else language
    return [side, f"{side} branch {branch}", f"{side} language {language}"]


def all_views(vectors: Space, words: Sequence[str], language: str) -> np.ndarray:
    """Every view that the space has of each word, side by side."""
    views = VIEWS if isinstance(vectors, EncoderSpace) else VIEWS[:1]
    return np.hstack([vectors.embed(words, language, view) for view in views])


def look_up(
    pairs: Sequence[Phrase], vectors: Space, contexts: Sequence[str], buckets: int, nouns: int
) -> Pairs:
    """Look up everything that the network reads."""
    groups: dict[tuple[str, str], set[str]] = defaultdict(set)
    for pair in pairs:
        groups[pair.language, pair.side].update(pair.adjectives)
    number = {context: i for i, context in enumerate(contexts, 1)}
    rows: dict[tuple[str, str, str], int] = {}
    blocks, settings, spellings = [], [], []
    for (language, side), words in sorted(groups.items()):
        blocks.append(all_views(vectors, sorted(words), language))
        settings += [[number.get(name, 0) for name in contexts_of(language, side)]] * len(words)
        for word in sorted(words):
            rows[language, side, word] = len(rows)
            shared = spelling.parts(word)
            own = [f"{language} {part}" for part in shared]
            spellings.append(spelling.hashed(shared + own, buckets))
    heads = {
        (language, noun): spelling.hashed([f"{language} {noun}", f"{language} {noun[:4]}-"], nouns)
        for language, noun in {(pair.language, pair.noun) for pair in pairs if pair.noun}
    }
    return Pairs(
        torch.from_numpy(np.concatenate(blocks)),
        torch.tensor(settings),
        torch.tensor(spellings),
        torch.tensor([[rows[p.language, p.side, word] for word in p.inward] for p in pairs]),
        torch.tensor([heads.get((p.language, p.noun), [0, 0]) for p in pairs]),
    )


def forward(weights: Mapping[str, Tensor], pairs: Pairs, mask: Tensor | float = 1.0) -> Tensor:
    """The log odds of each pair's order. Training drops hidden units with `mask`."""
    shift, tilt = embedding(pairs.contexts, weights["contexts"], 0).sum(1).chunk(2, dim=1)
    hidden = torch.addmm(shift + weights["bias"], pairs.vectors, weights["input"]).relu() * mask
    spelt = embedding(pairs.spellings, weights["spellings"], 0, sparse=True).sum((1, 2))
    distance = hidden @ weights["distance"] + (hidden * tilt).mean(1) * 8 + spelt
    traits = torch.cat([distance[:, None], hidden @ weights["traits"]], dim=1)
    fit = weights["nouns"].shape[1]
    rank = (traits.shape[1] - 1 - fit) // 2
    a, b = (embedding(words, traits).split([1, rank, rank, fit], 1) for words in pairs.words.T)
    noun = embedding(pairs.nouns, weights["nouns"], 0, sparse=True).sum(1)
    return (a[0] - b[0])[:, 0] + (a[1] * b[2] - b[1] * a[2]).sum(1) + ((a[3] - b[3]) * noun).sum(1)


class NetworkOrderer(PairwiseOrderer):
    """Trained weights at half precision. `adjlib.model.network.training.fit_network` makes them.

    `settings` holds the `contexts` that have weights, and a record of the training.
    """

    kind = "network"
    vectors: Space

    def __init__(
        self, weights: Mapping[str, np.ndarray], settings: Mapping[str, Any], vectors: Space
    ) -> None:
        self._arrays = {name: array.astype(np.float16) for name, array in weights.items()}
        self._weights = {name: torch.from_numpy(a).double() for name, a in self._arrays.items()}
        self.settings, self.vectors = dict(settings), vectors

    @property
    def parameter_count(self) -> int:
        """How many numbers were learned."""
        return sum(array.size for array in self._arrays.values())

    def log_odds(self, pairs: Sequence[Phrase]) -> np.ndarray:
        size = max(1, _HIDDEN_CELLS // len(self._weights["bias"]))
        chunks = (pairs[start : start + size] for start in range(0, len(pairs), size))
        return np.hstack([self._log_odds(chunk) for chunk in chunks])

    def _log_odds(self, pairs: Sequence[Phrase]) -> np.ndarray:
        weights = self._weights
        sizes = len(weights["spellings"]), len(weights["nouns"])
        encoded = look_up(pairs, self.vectors, self.settings["contexts"], *sizes)
        if encoded.vectors.shape[1] != len(weights["input"]):
            raise AdjlibError(
                f"the model takes {len(weights['input'])} dimensions, and {self.vectors.name} has "
                f"{encoded.vectors.shape[1]}"
            )
        return forward(weights, encoded._replace(vectors=encoded.vectors.double())).numpy()[None]

    def state(self) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        return dict(self._arrays), self.settings

    @classmethod
    def from_state(
        cls, arrays: dict[str, np.ndarray], settings: dict[str, Any], vectors: Space
    ) -> "NetworkOrderer":
        return cls(arrays, settings, vectors)
