"""Training's time and memory as the bundled phrases are repeated up to a million."""

import tracemalloc
from itertools import cycle, islice

from adjlib.editions import load_edition
from adjlib.model import fit
from adjlib.stats.splits import shuffled
from benchmarks.timing import best_time, met, print_table

SIZES = (10_000, 100_000, 1_000_000)
SLACK = 1.25  # how far the cost per phrase may rise and still be called linear


def main() -> None:
    edition = load_edition("bundled")
    english = shuffled(edition.phrases("en"))
    fit(english, edition.vectors, "MF", [0])  # fill the caches
    costs = {}
    for size in SIZES:
        phrases = list(islice(cycle(english), size))
        seconds = best_time(lambda p=phrases: fit(p, edition.vectors, "MF", [0]), 1)
        tracemalloc.start()
        fit(phrases, edition.vectors, "MF", [0])
        costs[size] = seconds, tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
    rows = [[f"{size:,}", f"{s:.1f} s", f"{mb:.0f} MB"] for size, (s, mb) in costs.items()]
    growth = [large / small for small, large in zip(*list(costs.values())[-2:], strict=True)]
    rows.append(["Linear", *(met(factor <= SLACK * SIZES[-1] / SIZES[-2]) for factor in growth)])
    print_table("Training MF on more phrases", ["Phrases", "Time", "Peak allocation"], rows)
