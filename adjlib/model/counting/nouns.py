"""Orderers that ask only which adjective belongs with the noun. `Blend` adds them to a model."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence

import numpy as np

from adjlib.model.pairwise import PairwiseOrderer, check_training
from adjlib.phrases import Phrase


class _Attraction(PairwiseOrderer):
    """The adjective that the noun attracts more stands nearer to it, on either side."""

    @abstractmethod
    def attraction(self, adjective: str, noun: str, language: str = "en") -> float:
        """On a log scale, and 0 for a noun that is empty or new."""

    def log_odds(self, pairs: Sequence[Phrase]) -> np.ndarray:
        pulls = [[self.attraction(word, p.noun, p.language) for word in p.inward] for p in pairs]
        return np.diff(np.reshape(pulls, (-1, 2))).T


class MutualInformation(_Attraction):
    """Pointwise mutual information, log p(adjective | noun) / p(adjective). It is blind to order.

    Each noun gets one extra adjective, shared out by frequency. Two adjectives that were never
    seen with a noun therefore tie, however rare they are.
    """

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        check_training(phrases)
        seen = [(p.language, word, p.noun) for p in phrases if p.noun for word in p.adjectives]
        self._together = Counter(seen)
        self._adjectives = Counter((language, word) for language, word, _ in seen)
        self._nouns = Counter((language, noun) for language, _, noun in seen)
        self._totals = Counter(language for language, _, _ in seen)

    def attraction(self, adjective: str, noun: str, language: str = "en") -> float:
        together = self._together[language, adjective, noun]
        lift = (
            together and together * self._totals[language] / self._adjectives[language, adjective]
        )
        return math.log1p(lift) - math.log1p(self._nouns[language, noun])


class Collocation(_Attraction):
    """How often the adjective stood next to this very noun, against farther off; one added to each.

    >>> model = Collocation([Phrase("en", "before", "service", ("new", "secret"))])
    >>> print(model.rank(["secret", "italian"], noun="service")[0][0])
    italian secret service
    """

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        check_training(phrases)
        named = [phrase for phrase in phrases if phrase.noun]
        self._next = Counter((p.language, p.inward[-1], p.noun) for p in named)
        self._far = Counter((p.language, word, p.noun) for p in named for word in p.inward[:-1])

    def attraction(self, adjective: str, noun: str, language: str = "en") -> float:
        key = language, adjective, noun
        return math.log1p(self._next[key]) - math.log1p(self._far[key])
