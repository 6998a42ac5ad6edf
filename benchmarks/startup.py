"""How long a command takes from start to finish, beside importing the library that it needs."""

import subprocess
import sys

from benchmarks.timing import best_time, met, print_table

# For each library: how many times its own import a command may take, and the commands.
TARGETS = {
    "numpy": (3, ["--help", "order red big --model lite"]),
    "torch": (1.5, ["order red big", "order red big --model mf"]),
}


def timed(*arguments: str) -> float:
    """The best of five, which leaves out a first run that fills the cache."""
    command = [sys.executable, *arguments]
    return best_time(lambda: subprocess.run(command, check=True, capture_output=True), 5)


def main() -> None:
    rows = []
    for library, (most, lines) in TARGETS.items():
        alone = timed("-c", f"import {library}")
        rows.append([f"`import {library}`", f"{alone:.2f} s", "", ""])
        for line in lines:
            seconds = timed("-m", "adjlib", *line.split())
            target = f"{most}: {met(seconds <= most * alone)}"
            rows.append([f"`adjlib {line}`", f"{seconds:.2f} s", f"{seconds / alone:.2f}", target])
    print_table("Starting up, with cached words", ["Command", "Time", "Ratio", "Target"], rows)
