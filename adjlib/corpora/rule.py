"""The rule that finds phrases in a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjlib.corpora import tally as counts
from adjlib.corpora.tally import Tally
from adjlib.phrases import FEWEST_ADJECTIVES, MOST_ADJECTIVES, Phrase, normalise

LONGEST_SENTENCE = 20_000  # lines


class Word(NamedTuple):
    """A word with its UD tag. `head` counts from 1, is 0 for the root and None if unparsed.

    `lemma` is empty where the corpus gives none.
    """

    form: str
    tag: str
    head: int | None
    lemma: str = ""


def phrases_in(
    words: Sequence[Word], language: str, tally: Tally | None = None, lemmas: bool = False
) -> Iterator[Phrase]:
    """Walk outward from each noun while the words are adjectives that depend on it.

    A run of two to six different words is a phrase, and each side of a noun is its own run.

    >>> words = [Word("Big", "ADJ", 3), Word("red", "ADJ", 3), Word("dogs", "NOUN", 0)]
    >>> list(phrases_in(words, "en"))
    [Phrase(language='en', side='before', noun='dogs', adjectives=('big', 'red'))]
    """
    tally = Counter() if tally is None else tally
    for position, noun in enumerate(words):
        if noun.tag != "NOUN":
            continue
        heads = (position + 1, None)
        for side, step in (("before", -1), ("after", 1)):
            run = []
            at = position + step
            while 0 <= at < len(words) and words[at].tag == "ADJ" and words[at].head in heads:
                run.append(words[at])
                at += step
            if len(run) < FEWEST_ADJECTIVES:
                continue
            members = [noun, *run[::step]]
            spelt = [normalise(lemmas and word.lemma or word.form).strip() for word in members]
            if fault := _fault(spelt[1:]):
                tally[fault] += 1
                continue
            if lemmas and (missing := sum(not word.lemma for word in members)):
                tally[counts.NO_LEMMA] += missing
            tally[counts.PHRASES] += 1
            yield Phrase(language, side, spelt[0], tuple(spelt[1:]))


def _fault(adjectives: list[str]) -> str | None:
    if len(adjectives) > MOST_ADJECTIVES:
        return counts.TOO_LONG
    if not all(adjectives):
        return counts.EMPTY_WORD
    return counts.REPEATED if len(set(adjectives)) < len(adjectives) else None
