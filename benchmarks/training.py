"""Training with a learned W, against the two enumerations on the same phrases."""

from collections.abc import Sequence

import numpy as np

from adjlib.editions import load_edition
from adjlib.model import fit
from adjlib.phrases import Phrase, adjective_counts
from adjlib.stats.splits import shuffled
from adjlib.vectors import Space
from benchmarks import enumeration
from benchmarks.timing import best_time, met, print_table


def race(
    phrases: Sequence[Phrase], vectors: Space, rival: enumeration.Likelihood, repeats: int
) -> tuple[float, float]:
    """The rival's time and ours. Both must end with the same W."""
    found: list[np.ndarray] = []
    theirs = best_time(lambda: found.append(enumeration.train(phrases, vectors, rival)), repeats)
    ours = best_time(lambda: found.append(fit(phrases, vectors, "EL", [0]).w[0, 0]), 5)
    np.testing.assert_allclose(found[-1], found[0], atol=1e-3)
    return theirs, ours


def main() -> None:
    edition = load_edition("bundled")
    english = shuffled([p for p in edition.phrases("en") if p.side == "before"])
    pairs = [phrase for phrase in english if len(phrase.adjectives) == 2][:10_000]
    short = [phrase for phrase in english if len(phrase.adjectives) <= 3][:640]
    # Real phrases of five are too rare to fill batches, so we deal real adjectives into fives.
    words = list(adjective_counts(english))
    fives = [Phrase("en", "before", "", tuple(words[i : i + 5])) for i in range(0, 640, 5)]
    rows = []
    for label, phrases, rival, repeats, target in [
        ("Scalar loop, 640 phrases of two or three", short, enumeration.scalar_loop, 1, 3000),
        ("Dense, 10,000 phrases of two", pairs, enumeration.dense, 5, 1),
        ("Dense, 128 made-up phrases of five", fives, enumeration.dense, 2, 20),
    ]:
        theirs, ours = race(phrases, edition.vectors, rival, repeats)
        times = [f"{theirs:.3g} s", f"{ours:.3g} s", f"{theirs / ours:,.1f}"]
        rows.append([label, *times, f"{target:,}: {met(theirs / ours >= target)}"])
    print_table("Training", ["Against", "Its time", "Ours", "Times as fast", "Target"], rows)

    one, twenty = (
        best_time(lambda n=n: fit(english[:10_000], edition.vectors, "EL", range(n)))
        for n in (1, 20)
    )
    print_table(
        "Twenty seeds, on 10,000 English phrases",
        ["One seed", "Twenty", "Ratio", "Target"],
        [
            [
                f"{one:.2f} s",
                f"{twenty:.2f} s",
                f"{twenty / one:.1f}",
                f"5: {met(twenty <= 5 * one)}",
            ]
        ],
    )
