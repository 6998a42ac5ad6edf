"""Find oddly ordered adjectives in prose."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from adjlib._io.text import open_text
from adjlib.api.inputs import Model, Paths, as_list, open_model
from adjlib.corpora import prose
from adjlib.corpora.formats import format_of
from adjlib.corpora.rule import Rule, Word, matches_in
from adjlib.corpora.sources import File, list_files
from adjlib.errors import AdjlibError
from adjlib.languages import language_code
from adjlib.phrases import FEWEST_ADJECTIVES, Phrase, normalise

if TYPE_CHECKING:
    from adjlib.model.orderer import Orderer

THRESHOLD = 0.91  # tuned on the development books: `python -m benchmarks.checking dev`
IDIOMS = {"en": ("great many", "good many", "good few")}
# A comma tells the reader that the adjectives are a list, whose order is free.
_RULE = Rule(nouns=True, participles=True)


class Oddity(NamedTuple):
    """A phrase in an odd order. `probability` is that of `suggested`, as against `found`."""

    file: str
    line: int
    column: int
    found: str
    suggested: str
    probability: float

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}"
        return f"{place}: {self.found} -> {self.suggested} ({self.probability:.2f})"


class Candidate(NamedTuple):
    """A phrase to judge, all its words in the text, and which of them may move."""

    phrase: Phrase
    words: Sequence[Word]
    movable: list[int]


def check(
    paths: Paths,
    language: str = "en",
    *,
    threshold: float = THRESHOLD,
    allow: str | Iterable[str] = (),
    model: Model = "default",
    vectors: str | Path | None = None,
    pipeline: str | None = None,
) -> list[Oddity]:
    """The phrases of text or Markdown files, or folders of them, that read better another way.

    A phrase is reported if the probability of the best order, as against its own, reaches
    `threshold`, unless it holds the words of one of the phrases to `allow`.
    """
    if not 0.5 <= threshold <= 1:
        raise AdjlibError(f"the threshold must be from 0.5 to 1, not {threshold}")
    language = language_code(language)
    files = {file.path: file for path in as_list(paths) for file in _files(path)}
    prose.load_pipeline(language, pipeline)
    orderer = open_model(model, vectors)
    allowed = as_list(allow)
    oddities = []
    for file in files.values():
        with open_text(file.path, file.name) as text:
            if not prose.is_prose(file.name) and format_of(text, found=True):
                raise AdjlibError(f"{file.name} is not prose; save it as plain text or Markdown")
            text.allow_windows()
            sentences = prose.read_sentences(text, language, pipeline)
            found = [each for s in sentences for each in candidates(s.words, language, allowed)]
        for (phrase, words, movable), best, probability in doubts(found, orderer):
            if probability >= threshold:
                written = [word.form for word in words]
                forms = {a: written[at] for a, at in zip(phrase.adjectives, movable, strict=True)}
                moved = dict(zip(movable, map(forms.__getitem__, best.adjectives), strict=True))
                suggested = " ".join(moved.get(at, form) for at, form in enumerate(written))
                place = (text.name, words[0].line, words[0].column)
                oddities.append(Oddity(*place, " ".join(written), suggested, probability))
    return oddities


def candidates(
    words: Sequence[Word], language: str, allow: Iterable[str] = ()
) -> Iterator[Candidate]:
    """A sentence's phrases. Nouns next to the noun, as in *old stone wall*, stay where they are."""
    for match in matches_in(words, language, _RULE):
        inward = sorted(match.positions, key=lambda at: -abs(at - match.noun))
        while inward and words[inward[-1]].tag == "NOUN":
            inward.pop()
        start, end = min(match.noun, *match.positions), max(match.noun, *match.positions) + 1
        text = _plain(" ".join(word.form for word in words[start:end]))
        exempt = (_plain(item) for item in (*IDIOMS.get(language, ()), *allow))
        if len(inward) >= FEWEST_ADJECTIVES and not any(item in text for item in exempt):
            adjectives = tuple(normalise(words[at].form, language) for at in sorted(inward))
            movable = [at - start for at in sorted(inward)]
            yield Candidate(match.phrase._replace(adjectives=adjectives), words[start:end], movable)


def doubts(
    found: Sequence[Candidate], orderer: "Orderer"
) -> Iterator[tuple[Candidate, Phrase, float]]:
    """Each candidate that another order beats, with that order and its probability."""
    phrases = [each.phrase for each in found]
    known = set(orderer.vectors.keep(phrases) if orderer.vectors else phrases)
    if unknown := sum(phrase not in known for phrase in phrases):
        warnings.warn(f"phrases not checked, for lack of a vector: {unknown:,}", stacklevel=2)
    if found := [each for each in found if each.phrase in known]:
        judged = orderer.judge([each.phrase for each in found])
        shares = judged.best_probability[0] / (judged.best_probability[0] + judged.probability[0])
        for each, best, share in zip(found, judged.best, shares.tolist(), strict=True):
            if best != each.phrase:
                yield each, best, share


def _files(path: str | Path) -> list[File]:
    files = [file for file in list_files(path) if not file.found or prose.is_prose(file.path)]
    if not files:
        raise AdjlibError(f"{path} holds no .txt or .md file")
    return files


def _plain(text: str) -> str:
    """Words between spaces, so that one text is in another only as whole words."""
    return f" {' '.join(normalise(text).replace(',', ' ').split())} "
