"""The 250 phrases with which Leung et al. compare their model to Cinque's hierarchy."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product

from adjlib.phrases import Phrase

# The paper does not list its words. These are from an earlier course project of its first author
# (github.com/junyenle/cinque), which pairs them in the same way. We infer that they are the same.
CINQUE_WORDS = {
    "value": ("nice", "excellent", "great", "worst", "unpleasant"),
    "size": ("big", "little", "large", "miniscule", "tiny"),
    "shape": ("round", "square", "flat", "pointy", "sharp"),
    "colour": ("green", "blue", "pink", "yellow", "orange"),
    "provenance": ("chinese", "indian", "iraqi", "asian", "british"),
}


def cinque_phrases(words: Mapping[str, Sequence[str]] = CINQUE_WORDS) -> list[Phrase]:
    """Every pair of words from two classes, in the order of the classes. They have no noun.

    >>> len(cinque_phrases()), str(cinque_phrases()[0])
    (250, 'nice big')
    """
    return [
        Phrase("en", "before", "", pair)
        for outer, inner in combinations(words.values(), 2)
        for pair in product(outer, inner)
    ]
