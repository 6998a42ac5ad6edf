"""Read triples: lines such as `tall/ADJ,green/ADJ,tree/NOUN`."""

import re
from collections import Counter
from collections.abc import Iterator

from adjlib._io.text import Readable, open_text
from adjlib.corpora import tally as counts
from adjlib.corpora.rule import Word, phrases_in
from adjlib.corpora.tally import Tally
from adjlib.errors import quoted
from adjlib.phrases import Phrase

# A lemma may hold slashes and commas, so a line is cut at its tags.
_TAG = re.compile(r"/(ADJ|NOUN)(?:,|$)")


def parse(line: str) -> list[Word] | None:
    """The three words of a line, or None unless they are one noun and two adjectives.

    >>> [word.form for word in parse("1,5/ADJ,and/or/ADJ,litre/NOUN")]
    ['1,5', 'and/or', 'litre']
    """
    parts = _TAG.split(line.strip())
    if len(parts) != 7 or parts[6] or parts[1::2].count("NOUN") != 1:
        return None
    return [Word(parts[at], parts[at + 1], None, parts[at]) for at in (0, 2, 4)]


def read_sentences(
    path: Readable, skip_bad: bool = False, tally: Tally | None = None
) -> Iterator[list[Word]]:
    """Every line of a triples file, as three words."""
    tally = Counter() if tally is None else tally
    first_fault, any_sound = None, False
    with open_text(path) as text:
        for number, line in enumerate(text, 1):
            if words := parse(line):
                any_sound = True
                yield words
            elif line.strip():
                first_fault = first_fault or text.error(
                    number, f"{quoted(line.strip())} is not like 'tall/ADJ,green/ADJ,tree/NOUN'"
                )
                if not skip_bad:
                    raise first_fault
                tally[counts.MALFORMED_LINES] += 1
    if first_fault and not any_sound:
        raise first_fault


def read_candidates(
    path: Readable, skip_bad: bool = False, tally: Tally | None = None
) -> Iterator[list[Word]]:
    """The triples whose adjectives are on the same side of the noun."""
    for words in read_sentences(path, skip_bad, tally):
        if words[1].tag == "ADJ":
            yield words
        elif tally is not None:
            tally[counts.BOTH_SIDES] += 1


def read_triples(path: Readable, language: str, tally: Tally | None = None) -> Iterator[Phrase]:
    """The phrases of a triples file."""
    for words in read_candidates(path, tally=tally):
        yield from phrases_in(words, language, tally)
