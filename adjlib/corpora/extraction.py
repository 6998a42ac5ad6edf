"""Phrases and sentences from a file, a folder or an archive, in any format that we read."""

import tarfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from adjlib._io.text import Text
from adjlib.corpora import conllu, tables, triples, wacky
from adjlib.corpora import tally as counts
from adjlib.corpora.rule import Word, phrases_in
from adjlib.corpora.sources import FORMATS, File, format_of, language_of, list_files, texts_in
from adjlib.corpora.tally import Tally
from adjlib.errors import AdjlibError
from adjlib.languages import language_code
from adjlib.phrases import Phrase

_READERS = {"conllu": conllu, "wacky": wacky, "triples": triples}


class Options(NamedTuple):
    """How to read a corpus; see `read_phrases`."""

    format: str | None = None
    language: str | None = None
    lemmas: bool = False
    skip_bad: bool = False


def read_phrases(
    path: str | Path,
    format: str | None = None,
    language: str | None = None,
    lemmas: bool = False,
    skip_bad: bool = False,
    tally: Tally | None = None,
) -> Iterator[Phrase]:
    """The phrases of a file, a folder or an archive.

    `format` is conllu, wacky, triples or table, or None to tell it from each file. `language`
    labels a single file. In a folder or an archive it selects the files named for that language
    and labels those named for none; in a table it selects rows. `tally` counts what was dropped.
    """
    options = Options(format, language, lemmas, skip_bad)
    with _counting(path, options, tally) as counted:
        for file in list_files(path):
            yield from phrases_of(file, options, counted)


def read_sentences(
    path: str | Path, format: str | None = None, language: str | None = None
) -> Iterator[list[Word]]:
    """Every sentence of a file, a folder or an archive, chosen as in `read_phrases`."""
    options = Options(format, language)
    with _counting(path, options, None) as tally:
        for file in list_files(path):
            for text, found, kind in _chosen(file, options, tally):
                if kind == "table":
                    raise AdjlibError(f"{text.name} is a phrase table, which has no sentences")
                with _one_file(text, found, tally):
                    yield from _READERS[kind].read_sentences(text)


def phrases_of(file: File, options: Options, tally: Tally) -> Iterator[Phrase]:
    """The phrases of one file or archive: the unit of work that is spread over processes."""
    for text, found, kind in _chosen(file, options, tally):
        with _one_file(text, found, tally):
            if kind == "table":
                for phrase in tables.iterate_table(text):
                    wanted = options.language in (None, phrase.language)
                    tally[counts.PHRASES if wanted else counts.OTHER_ROWS] += 1
                    if wanted:
                        yield phrase
                continue
            language = _language(text, kind, options, tally)
            for words in _READERS[kind].read_candidates(text, options.skip_bad, tally):
                yield from phrases_in(words, language, tally, options.lemmas)


def check_something_read(path: str | Path, options: Options, tally: Tally) -> None:
    """Raise if a folder or an archive held nothing to read."""
    if not tally[counts.FILES]:
        kind = f"{options.format} " if options.format else "corpus "
        of = f" in the language {options.language!r}" if options.language else ""
        words = " that has its words" if tally[counts.WORDLESS_FILES] else ""
        raise AdjlibError(f"{path} holds no {kind}file{of}{words}")


@contextmanager
def _counting(path: str | Path, options: Options, total: Tally | None) -> Iterator[Tally]:
    tally: Tally = Counter()
    try:
        yield tally
        check_something_read(path, options, tally)
    finally:
        if total is not None:
            total.update(tally)


@contextmanager
def _one_file(text: Text, found: bool, tally: Tally) -> Iterator[None]:
    try:
        yield
        tally[counts.FILES] += 1
    except conllu.Wordless:
        if not found:
            raise
        tally[counts.WORDLESS_FILES] += 1
    except (tarfile.TarError, zipfile.BadZipFile) as error:
        raise AdjlibError(f"{text.name}: the archive cannot be read ({error})") from None


def _chosen(file: File, options: Options, tally: Tally) -> Iterator[tuple[Text, bool, str]]:
    """The texts to read, each with whether it was found and its format."""
    if options.format not in (None, *FORMATS):
        raise AdjlibError(f"unknown format {options.format!r}; choose from {', '.join(FORMATS)}")
    for text, found in texts_in(file):
        if not found:
            yield text, found, options.format or _required_format(text)
            continue
        kind = format_of(text, found)
        # A table in a folder of corpora is most often an earlier extraction of that folder.
        if kind is None or kind not in ([options.format] if options.format else _READERS):
            tally[counts.OTHER_FILES] += 1
        elif options.language and language_of(text.name) not in (None, options.language):
            tally[counts.OTHER_LANGUAGE] += 1
        else:
            yield text, found, kind


def _required_format(text: Text) -> str:
    if not text.head.strip():
        raise AdjlibError(f"{text.name} is empty")
    if kind := format_of(text, found=False):
        return kind
    raise AdjlibError(
        f"{text.name} is not CoNLL-U, a WaCky vertical file, triples or a phrase table; "
        "plain text must be tagged first, and --format overrides the guess"
    )


def _language(text: Text, kind: str, options: Options, tally: Tally) -> str:
    named = language_of(text.name)
    if options.language and named not in (None, options.language):
        tally[counts.RELABELLED] += 1
    if language := options.language or ("en" if kind == "wacky" and not named else None):
        return language
    if named:
        try:
            return language_code(named)
        except AdjlibError as error:
            raise AdjlibError(f"{text.name}: {error}") from None
    raise AdjlibError(
        f"{text.name}: the name does not tell the language, as en_ewt-ud-dev.conllu does; "
        "give its code with --lang (language= in Python)"
    )
