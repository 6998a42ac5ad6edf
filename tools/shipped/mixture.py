"""Mix the texts, their inflected forms, their translations and GPT-2's pairs for one network."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from adjlib.languages import usual_side
from adjlib.model import as_pairs
from adjlib.model.sides import Arrangement
from adjlib.phrases import SIDES, Phrase, adjective_counts
from adjlib.vectors import Space
from adjlib.vectors.coverage import NEAR, nearest
from tools.shipped import teacher
from tools.shipped.forms import Forms, forms_of
from tools.shipped.texts import TWO_SIDED, Texts

ENGLISH = ("varied English", "books", "books, with commas")


@dataclass(frozen=True)
class Mix:
    """How much of each thing a network reads. It was tuned on the development phrases."""

    lemmas: int = 1  # passes over the triples as they stand
    forms: int = 2  # passes with each word inflected at random
    everyday: int = 4  # passes over the varied English and *1984*
    books: int = 3
    commas: int = 1
    taught: int = 100_000  # English pairs from GPT-2
    translated: int = 2_000  # everyday English pairs, for each other language


class Mixture:
    """Each seed draws its own forms, translations and pairs."""

    def __init__(self, texts: Texts, vectors: Space) -> None:
        self.texts, self.vectors = texts, vectors
        self.triples = by_language(texts["triples"])

    def draw(self, mix: Mix, seed: int) -> tuple[list[Phrase], list[Arrangement]]:
        """The phrases and the arrangements for one pass of training."""
        texts, draw = self.texts, random.Random(seed)

        def passes(items: list[Any]) -> list[Any]:
            return items * mix.lemmas + [self.inflected(p, draw) for p in items * mix.forms]

        phrases = passes(texts["triples"]) + texts["books"] * mix.books
        phrases += (texts["varied English"] + texts["1984"]) * mix.everyday
        phrases += texts["books, with commas"] * mix.commas
        if mix.taught:
            phrases += teacher.drawn_pairs(*self.lessons, self.modifiers, mix.taught, seed)
        if mix.translated:
            for pairs in self.translations:
                chosen = draw.choices(pairs, k=min(mix.translated, 2 * len(pairs)))
                phrases += [self.inflected(pair, draw) for pair in chosen]
        return [p for p in phrases if len(set(p.adjectives)) == len(p.adjectives)], passes(
            texts["sides"]
        )

    def inflected(self, phrase: Any, draw: random.Random) -> Any:
        """Each word in one of its forms. They need not agree: the network reads them apart."""
        forms = self.forms[phrase.language]

        def form(word: str) -> str:
            known = forms.get(word)
            return (
                draw.choices([*known], [share**0.5 for share in known.values()])[0]
                if known
                else word
            )

        if isinstance(phrase, Phrase):
            return phrase._replace(
                noun=form(phrase.noun), adjectives=(*map(form, phrase.adjectives),)
            )
        language, before, noun, after = phrase
        return Arrangement(language, (*map(form, before),), form(noun), (*map(form, after),))

    @cached_property
    def forms(self) -> dict[str, Forms]:
        """The forms of the triples' words. English adjectives do not inflect."""
        return {
            code: {}
            if code == "en"
            else forms_of({w for p in found for w in (p.noun, *p.adjectives)}, code)
            for code, found in by_language(self.texts["triples"] + self.texts["sides"]).items()
        }

    @cached_property
    def modifiers(self) -> Counter[str]:
        """How often each English word modifies a noun."""
        return adjective_counts(
            self.triples["en"] + [p for name in ENGLISH for p in self.texts[name]]
        )

    @cached_property
    def lessons(self) -> tuple[list[str], np.ndarray]:
        """GPT-2's opinion of every two modifiers that occur more than once."""
        return teacher.pair_logs(sorted(word for word, n in self.modifiers.items() if n > 1))

    @cached_property
    def translations(self) -> list[list[Phrase]]:
        """For each other language, the everyday English pairs whose words have near neighbours."""
        pairs = as_pairs(self.texts["books"] + self.texts["varied English"])
        english = [word for word, n in self.modifiers.items() if n >= 5]
        found = []
        for code, phrases in self.triples.items():
            if code != "en":
                counts = adjective_counts(phrases)  # among them stray English words
                theirs = [w for w, n in counts.items() if n >= 3 and self.modifiers[w] < 5]
                matches = zip(
                    english, nearest(english, "en", theirs, code, self.vectors), strict=True
                )
                glossary = {word: match for word, (match, cosine) in matches if cosine >= NEAR}
                found.append(_translated(pairs, glossary, code))
        return found


def by_language(phrases: Iterable[Any]) -> dict[str, list[Any]]:
    """The phrases of each language."""
    groups = defaultdict(list)
    for phrase in phrases:
        groups[phrase.language].append(phrase)
    return dict(groups)


def _translated(pairs: Sequence[Phrase], glossary: dict[str, str], language: str) -> list[Phrase]:
    known = [[glossary.get(word, "") for word in pair.adjectives] for pair in pairs]
    sides = SIDES if language in TWO_SIDED else [usual_side(language)]
    return [
        Phrase(language, side, "", (a, b) if side == "before" else (b, a))
        for a, b in known
        if a and b and a != b
        for side in sides
    ]
