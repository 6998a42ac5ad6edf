"""Adjectives as people type them: with commas, conjunctions and articles."""

import re
import warnings
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from adjlib.errors import quoted
from adjlib.phrases import normalise

_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[\uff0c\u3001\u060c]")  # not the one in 1,000
_ANYWHERE = "& and et und y"
_LITTLE_WORDS = {
    "ca": "i o el la els les un una",
    "cs": "a i nebo",
    "da": "og eller en",
    "de": "oder aber der die das den dem des ein eine einen einem einer eines",
    "en": "or but a an the",
    "es": "e o u pero el la los las un una unos unas",
    "fi": "ja tai",
    "fr": "ou mais le la les un une des",
    "it": "e ed o ma il lo la i gli le un uno una",
    "nl": "en of maar de het een",
    "pl": "i lub oraz",
    "pt": "e ou mas o a os as um uma",
    "ro": "și şi sau un o",
    "ru": "и или но",
    "sv": "och eller en ett",
    "tr": "ve bir",
    "uk": "і й та або",  # noqa: RUF001
}


def little_words(language: str) -> set[str]:
    """The conjunctions and articles that are left out in a language."""
    return {*_ANYWHERE.split(), *_LITTLE_WORDS.get(language, "").split()}


def split_adjectives(given: Any, language: str) -> Any:
    """The adjectives as typed, less conjunctions and articles. What is not text is left alone.

    Spaces part the words of one string unless it has commas to do so.

    >>> split_adjectives("light blue, Big", "en"), split_adjectives("1,000-year-old big", "en")
    (['light blue', 'Big'], ['1,000-year-old', 'big'])
    """
    little = little_words(language)

    def is_little(word: Any) -> bool:
        return isinstance(word, str) and normalise(word, language) in little

    if isinstance(given, str):
        pieces = _pieces(given)
        runs = [(drop, [*run]) for p in pieces for drop, run in groupby(p.split(), is_little)]
        whole = len(pieces) > 1
        words = [w for drop, run in runs for w in ([" ".join(run)] if whole and not drop else run)]
    elif isinstance(given, Iterable):
        words = [
            w
            for item in given
            for w in (_pieces(item) or [""] if isinstance(item, str) else [item])
        ]
    else:
        return given
    if dropped := dict.fromkeys(filter(is_little, words)):
        names = ", ".join(map(quoted, dropped))
        warnings.warn(f"left out {names}: articles and conjunctions are not ordered", stacklevel=3)
    return [word for word in words if not is_little(word)]


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in _COMMA.split(text) if piece.strip()]
