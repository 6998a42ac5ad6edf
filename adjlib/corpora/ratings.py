"""People's preferences between the two orders of two adjectives, from Scontras and colleagues."""

from pathlib import Path
from typing import Any

import pandas as pd

from adjlib._io.delimited import Row, read_rows
from adjlib._io.files import DATA
from adjlib.corpora.norms import filled, rating
from adjlib.errors import AdjlibError, quoted
from adjlib.languages import language_code
from adjlib.phrases import normalise

# The side of the noun in each experiment. The Italian file gives it row by row.
RATED = {"en": "before", "it": None, "he": "after", "vi": "after", "tl": "before"}
_CONDITIONS = {"AAN": "before", "NAA": "after", "ANA": "both"}


def read_ratings(path: str | Path, language: str) -> pd.DataFrame:
    """One experiment, with a row for each trial and each of its two adjectives.

    `first` is how far, from 0 to 1, the `person` preferred to hear `word` earlier than `other`.
    The two stood `before` or `after` the `noun`, or one on each side (`both`). `class` is the
    experimenters' class of the word, and `gloss` is our model-labelled English for it.
    """
    if (language := language_code(language)) not in RATED:
        raise AdjlibError(f"there are ratings in {', '.join(RATED)}, and none in {language!r}")
    word = "correctpred1" if language == "en" else "predicate"
    rows = list(read_rows(path, word, "workerid", "noun", "correctresponse"))
    if not rows or len(rows) % 2:
        raise AdjlibError(f"{path} has {len(rows)} rows, but every trial must stand twice")
    ones = [_described(row, word, language) for row in rows]
    twins = ones[len(ones) // 2 :] + ones[: len(ones) // 2]
    for row, one, twin in zip(rows, ones, twins, strict=True):
        same = all(one[key] == twin[key] for key in ("person", "side", "noun"))
        if not same or one["word"] == twin["word"] or abs(one["first"] + twin["first"] - 1) > 1e-6:
            raise row.error("the row half a file away is not the other half of this trial")
    glosses = {
        row.get("word"): row.get("gloss")
        for row in read_rows(DATA / "glosses.tsv", "language", "word", "gloss")
        if row.get("language") == language
    }
    trials = pd.DataFrame(ones).assign(other=[twin["word"] for twin in twins])
    return trials.assign(gloss=trials.word if language == "en" else trials.word.map(glosses))


def _described(row: Row, word: str, language: str) -> dict[str, Any]:
    if not (side := RATED[language] or _CONDITIONS.get(row.get("condition"))):
        raise row.error(f"the condition {quoted(row.get('condition'))} is not AAN, NAA or ANA")
    liking = rating(row, "correctresponse")
    return {
        "language": language,
        "side": side,
        "person": filled(row, "workerid"),
        "noun": normalise(filled(row, "noun")),
        "word": normalise(filled(row, word)),
        "class": row.get("correctclass1" if language == "en" else "correctclass"),
        # The Hebrew and Vietnamese files rate standing farther from the noun, and so later.
        "first": 1 - liking if RATED[language] == "after" else liking,
    }
