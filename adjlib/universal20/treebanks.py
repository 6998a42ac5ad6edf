"""The order of demonstrative, numeral, adjective and noun in Universal Dependencies treebanks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from conllu.parser import parse_dict_value

from adjlib import stats
from adjlib._io.text import Readable, Text, open_text
from adjlib.universal20.orders import ELEMENTS, ORDERS

Pair = tuple[str, str]
#: The six pairs of elements, each in the sequence of Dem Num Adj N.
PAIRS: tuple[Pair, ...] = tuple(combinations(ELEMENTS, 2))

_RELATIONS = ("det", "amod", "nummod")
_Word = tuple[int, str, str]  # position, element, form


class NounPhrase(NamedTuple):
    """A noun with its demonstratives, numerals and adjectives, from left to right."""

    elements: tuple[str, ...]
    words: tuple[str, ...]

    def without_digits(self) -> "NounPhrase":
        """The phrase less its numerals in digits, which are often labels, as in *page 5*."""
        if "Num" not in self.elements:
            return self
        kept = [
            (element, word)
            for element, word in zip(self.elements, self.words, strict=True)
            if element != "Num" or not any(map(str.isdigit, word))
        ]
        return NounPhrase(*zip(*kept, strict=True))


def read_noun_phrases(path: Readable) -> list[NounPhrase]:
    """Every NOUN of a CoNLL-U file that heads a demonstrative, a numeral or an adjective.

    Dem is a `det` or `amod` with PronType=Dem; Num is a NUM that is a `nummod` and not an
    ordinal; Adj is any other ADJ that is an `amod`. A subtype counts as its base relation.
    """
    with open_text(path) as text:
        return [
            NounPhrase(*list(zip(*sorted([nouns[head], *words]), strict=True))[1:])
            for nouns, modifiers in _sentences(text)
            for head, words in modifiers.items()
            if head in nouns
        ]


def _sentences(text: Text) -> Iterator[tuple[dict[str, _Word], dict[str, list[_Word]]]]:
    """Each sentence's nouns by their ID, and its modifiers by their head's ID."""
    nouns: dict[str, _Word] = {}
    modifiers: dict[str, list[_Word]] = {}
    for number, line in enumerate(text, 1):
        if line[0] == "#" or line.isspace():
            continue
        cells = line.split("\t")
        if len(cells) != 10:
            raise text.error(number, f"{len(cells)} tab-separated columns where CoNLL-U has 10")
        place, form, _, upos, _, features, head, relation, _, _ = cells
        if place == "1":
            yield nouns, modifiers
            nouns, modifiers = {}, {}
        if not place.isdecimal():  # a multiword range or an empty node
            continue
        if upos == "NOUN":
            nouns[place] = (int(place), "N", form)
        elif relation.startswith(_RELATIONS) and (element := _element(upos, features, relation)):
            modifiers.setdefault(head, []).append((int(place), element, form))
    yield nouns, modifiers


@lru_cache(maxsize=1 << 16)
def _element(upos: str, feats: str, deprel: str) -> str | None:
    relation, features = deprel.partition(":")[0], parse_dict_value(feats) or {}
    if relation in ("det", "amod") and "Dem" in (features.get("PronType") or "").split(","):
        return "Dem"
    if (relation, upos) == ("nummod", "NUM") and features.get("NumType") != "Ord":
        return "Num"
    return "Adj" if (relation, upos) == ("amod", "ADJ") else None


def count_pairs(phrases: Iterable[NounPhrase], side: str | None = None) -> Counter[Pair]:
    """How often a word of one element comes before a word of another in the same phrase.

    With `side` "before" or "after", only pairs of modifiers on that side of the noun count.

    >>> count_pairs([NounPhrase(("Num", "N", "Adj"), ("deux", "chats", "noirs"))])["N", "Adj"]
    1
    """
    pairs: Counter[Pair] = Counter()
    for elements, n in Counter(phrase.elements for phrase in phrases).items():
        noun = elements.index("N")
        span = {None: elements, "before": elements[:noun], "after": elements[noun + 1 :]}[side]
        for first, second in combinations(span, 2):
            if first != second:
                pairs[first, second] += n
    return pairs


def precedence(pairs: Mapping[Pair, int]) -> dict[Pair, stats.Estimate]:
    """For each of `PAIRS` that occurs, the share of cases in which its first element leads."""
    shares = {}
    for pair in PAIRS:
        leads, follows = pairs.get(pair, 0), pairs.get((pair[1], pair[0]), 0)
        if leads + follows:
            shares[pair] = stats.accuracy(np.arange(leads + follows) < leads)
    return shares


def compatible_orders(shares: Mapping[Pair, stats.Estimate]) -> list[str]:
    """The orders that agree with every pair whose 95% interval lies to one side of a half.

    >>> shares = precedence({("Dem", "Num"): 9, ("Num", "N"): 40, ("N", "Adj"): 90})
    >>> compatible_orders(shares)
    ['Dem Num N Adj']
    """
    settled = {pair for pair, share in shares.items() if share.low > 0.5}
    settled |= {(second, first) for (first, second), share in shares.items() if share.high < 0.5}
    return [order for order in ORDERS if settled <= set(combinations(order.split(), 2))]
