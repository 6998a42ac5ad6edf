"""The kind of meaning that a modifier has: a model-labelled dictionary, and a guess beyond it.

The dictionary is English, and gives each word the one kind of its commonest sense before a noun.
Other words and languages get the kind that a linear classifier finds in their MiniLM vectors.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from adjlib._io.files import DATA
from adjlib.errors import AdjlibError
from adjlib.languages import language_code
from adjlib.phrases import normalise

WEIGHTS = DATA / "kinds" / "weights.safetensors"
KINDS = {
    "age": "how old it is",
    "colour": "its colour",
    "human": "a person's mood, character or lot",
    "material": "what it is made of",
    "opinion": "what the speaker thinks of it",
    "order": "its turn in a series",
    "origin": "the land or people that it comes from",
    "physical": "how it feels, sounds, tastes or moves",
    "place": "where it lies",
    "purpose": "what it is for",
    "quantity": "how many or how much",
    "shape": "its shape",
    "size": "how big it is",
    "status": "how real, usual or central a case it is",
    "time": "when or how often",
    "type": "the field or class that it belongs to",
}


@cache
def dictionary() -> Mapping[str, str]:
    """The kind of each common English modifier. This needs no vectors."""
    _, *lines = (DATA / "kinds" / "english.tsv").read_text(encoding="utf-8").splitlines()
    return MappingProxyType(dict(line.split("\t") for line in lines))


def kinds_of(words: Sequence[str], language: str = "en") -> list[str]:
    """One of `KINDS` for each word. Only a word outside the dictionary needs the encoder.

    >>> kinds_of(["lovely", "old", "Italian", "wooden", "rocking"])
    ['opinion', 'age', 'origin', 'material', 'purpose']
    """
    if isinstance(words, str):
        raise AdjlibError(f"give the words as a list, not as the string {words!r}")
    words = [normalise(word.strip()) for word in words]
    if not all(words):
        raise AdjlibError("a word is empty")
    kinds = dict(dictionary()) if language_code(language) == "en" else {}
    if new := sorted(set(words) - kinds.keys()):
        weights = load_file(WEIGHTS)
        best = (features(new) @ weights["slopes"].T + weights["intercepts"]).argmax(axis=1)
        kinds.update(zip(new, np.array(sorted(KINDS))[best].tolist(), strict=True))
    return [kinds[word] for word in words]


def features(words: Sequence[str]) -> np.ndarray:
    """What the classifier reads: both views of each word in MiniLM, side by side."""
    from adjlib.vectors.hub import VIEWS, EncoderSpace

    space = EncoderSpace()
    return np.hstack([space.embed(words, "en", view) for view in VIEWS])


def classifier() -> Any:
    """The classifier before it is fitted. Every kind weighs the same, however few its words."""
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
