"""Put adjectives in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from adjlib.api.inputs import Model, open_model
from adjlib.errors import AdjlibError, quoted
from adjlib.languages import LANGUAGES, language_code
from adjlib.phrases import Phrase, checked, normalise


@dataclass(frozen=True, repr=False)
class Ordering:
    """Every order with its probability, the likeliest first. It prints as the best order.

    `classes` gives each word's likeliest class, counted from 1 at the greatest distance from the
    noun. It is empty unless the model's classes have a fixed order, as those of MF and EF do.
    """

    orders: list[tuple[Phrase, float]]
    classes: dict[str, int]

    @property
    def best(self) -> Phrase:
        """The likeliest order."""
        return self.orders[0][0]

    def __str__(self) -> str:
        return str(self.best)

    def __repr__(self) -> str:
        return f"<{self.best}: probability {self.orders[0][1]:.3f} among {len(self.orders)} orders>"


def order(
    adjectives: str | Sequence[str],
    language: str = "en",
    *,
    side: str | None = None,
    noun: str = "",
    model: Model = "default",
    vectors: str | Path | None = None,
) -> Ordering:
    """Rank every order of two to six adjectives, given as a list or as one string.

    `side` is `before` or `after` the noun, and defaults to the language's usual side. `model` is
    `default`, `mf`, the path of a saved model, or what `train` or `load_model` returned.
    `vectors` says where a saved model's vectors are, if they have moved.
    """
    given = adjectives.replace(",", " ").split() if isinstance(adjectives, str) else adjectives
    words = tuple(_tidy(word).rstrip(",") for word in given)
    code = language_code(language)
    if side is None and code not in LANGUAGES:
        raise AdjlibError(
            f"adjlib does not know where {code!r} puts its adjectives; "
            "give --side before or --side after (side= in Python)"
        )
    phrase = checked(Phrase(code, LANGUAGES[code].side if side is None else side, "", words))
    orderer = open_model(model, vectors)
    ranked = orderer.rank(words, code, phrase.side, _tidy(noun))
    return Ordering(ranked, orderer.classes(ranked[0][0].adjectives, code))


def _tidy(word: str) -> str:
    if any(letter in "\n\r\t" or "\ud800" <= letter <= "\udfff" for letter in word.strip()):
        raise AdjlibError(f"{quoted(word)} is not a word on one line in UTF-8")
    return normalise(word).strip()
