"""How often `adjlib check` flags an author's own phrase, and how often it catches a swapped one.

`python -m benchmarks.checking [dev|test] [MODEL]`, on the books that no shipped model trained on.
Each sentence that holds a run is parsed as written. Two neighbouring modifiers of each phrase are
then swapped in the text, and the sentence is parsed again, so a slip of the parser is a miss.
"""

import random
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from adjlib import load_model
from adjlib.api.checking import THRESHOLD, Candidate, candidates, doubts
from adjlib.corpora.passages import passages
from adjlib.corpora.prose import load_pipeline, tagged
from adjlib.editions import load_edition
from adjlib.editions.novels import novels
from adjlib.stats import accuracy
from benchmarks.timing import print_table

# `THRESHOLD` is the lowest of these whose share flagged in the development books shows below 0.020.
TRIED = [percent / 100 for percent in range(76, 100)]


class Trial(NamedTuple):
    """An author's phrase, and what is found at its place after a swap."""

    own: Candidate
    swapped: list[Candidate]


def parsed(texts: list[str]) -> list[list[Candidate]]:
    """The candidates in each of these sentences."""
    found: list[list[Candidate]] = [[] for _ in texts]
    lines = (line for text in texts for line in (text, ""))
    for sentence in tagged(passages(lines), load_pipeline("en")):
        found[sentence.line // 2] += candidates(sentence.words, "en")
    return found


def sentences(split: str) -> Iterator[str]:
    """The sentences in which the tagger saw a phrase, with their punctuation closed up again."""
    for book in novels(load_edition("full"), split):
        for words in book.sentences():
            if any(candidates(words, "en")):
                glued = (
                    (w.form, w.form[0] in ",.;:!?’”)" or w.form in ("'s", "n't", "n’t"))
                    for w in words
                )
                yield "".join(form if glue else f" {form}" for form, glue in glued).replace(
                    "“ ", "“"
                )


def trials(split: str) -> list[Trial]:
    draw = random.Random(0)
    texts = list(sentences(split))
    own, swapped = [], []
    for text, found in zip(texts, parsed(texts), strict=True):
        for each in found:
            at = draw.choice(each.movable[:-1])
            first, second = each.words[at : at + 2]
            before, after = text[: first.column - 1], text[second.column - 1 + len(second.form) :]
            own.append(each)
            swapped.append(f"{before}{second.form} {first.form}{after}")
    return [
        Trial(each, [other for other in found if _overlap(each, other)])
        for each, found in zip(own, parsed(swapped), strict=True)
    ]


def _overlap(one: Candidate, other: Candidate) -> bool:
    return one.words[0].column <= other.words[0].column < one.words[-1].column


def report(found: list[Trial], split: str, model: str) -> None:
    everything = [each for trial in found for each in (trial.own, *trial.swapped)]
    doubt = {each.phrase: share for each, _, share in doubts(everything, load_model(model))}
    own = np.array([doubt.get(trial.own.phrase, 0) for trial in found])
    swapped = np.array([max([0, *(doubt.get(e.phrase, 0) for e in t.swapped)]) for t in found])
    thresholds = TRIED if split == "dev" else [THRESHOLD]
    print_table(
        f"`adjlib check --model {model}` on {len(found):,} phrases of the {split} books",
        ["Threshold", "Authors' phrases flagged", "Swapped phrases caught"],
        [(p, accuracy(own >= p), accuracy(swapped >= p)) for p in thresholds],
    )
    print(
        f"The parser found no phrase after {np.mean([not t.swapped for t in found]):.1%} of swaps."
    )


def main(split: str = "test", model: str = "default") -> None:
    report(trials(split), split, model)


if __name__ == "__main__":
    main(*sys.argv[1:])
