"""A phrase: a run of adjectives on one side of a noun."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adjlib.errors import AdjlibError, quoted
from adjlib.languages import language_code

SIDES = ("before", "after")
FEWEST_ADJECTIVES = 2
MOST_ADJECTIVES = 6


class Phrase(NamedTuple):
    """Adjectives in surface order, `before` or `after` a noun, which may be empty.

    >>> print(Phrase("es", "after", "camisa", ("negra", "fea")))
    camisa negra fea
    """

    language: str
    side: str
    noun: str
    adjectives: tuple[str, ...]

    def __str__(self) -> str:
        words = " ".join(self.adjectives)
        return (f"{words} {self.noun}" if self.side == "before" else f"{self.noun} {words}").strip()

    @property
    def inward(self) -> tuple[str, ...]:
        """The adjectives from the farthest from the noun to the nearest."""
        return self.adjectives if self.side == "before" else self.adjectives[::-1]


def normalise(word: str) -> str:
    """A word as phrases hold it: lower case and NFC."""
    return unicodedata.normalize("NFC", word.lower())


def check_adjectives(adjectives: Sequence[str]) -> None:
    """Raise unless these are two to six different words."""
    if not FEWEST_ADJECTIVES <= len(adjectives) <= MOST_ADJECTIVES:
        raise AdjlibError(
            f"a phrase takes {FEWEST_ADJECTIVES} to {MOST_ADJECTIVES} adjectives, "
            f"not {len(adjectives)}"
        )
    if len(set(adjectives)) < len(adjectives):
        repeated = Counter(adjectives).most_common(1)[0][0]
        raise AdjlibError(f"the adjective {repeated!r} is repeated")
    if not all(word.strip() for word in adjectives):
        raise AdjlibError("an adjective is empty")


def checked(phrase: Phrase) -> Phrase:
    """The phrase with its language as a code, or an error if no table could hold it."""
    if phrase.side not in SIDES:
        raise AdjlibError(f"the side {quoted(phrase.side)} is neither 'before' nor 'after'")
    check_adjectives(phrase.adjectives)
    code = language_code(phrase.language)
    return phrase if code == phrase.language else phrase._replace(language=code)


def adjective_counts(phrases: Iterable[Phrase]) -> Counter[str]:
    """How often each adjective occurs; its length is the number of adjective types."""
    return Counter(word for phrase in phrases for word in phrase.adjectives)
