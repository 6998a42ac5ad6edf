"""Phrases from a user's corpora."""

import warnings
from collections import Counter
from collections.abc import Iterator

from adjlib.api.inputs import Paths, as_list
from adjlib.corpora.extraction import Options
from adjlib.corpora.parallel import read_all
from adjlib.corpora.tally import NOTICES, counted
from adjlib.errors import AdjlibError
from adjlib.languages import language_code
from adjlib.phrases import Phrase


def extract(
    paths: Paths,
    language: str | None = None,
    *,
    format: str | None = None,
    lemmas: bool = False,
    skip_bad: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    tally: Counter[str] | None = None,
) -> list[Phrase]:
    """Find the runs of two to six adjectives beside a noun in files, folders or archives.

    `language` is needed where a file's name does not give it; in a folder or an archive it
    selects that language's files. `format` is conllu, wacky, triples or table, and is otherwise
    told from each file. `lemmas` takes lemmas in place of forms. `skip_bad` drops a malformed
    sentence, which is otherwise an error. Files are shared among `jobs` processes, or among the
    workers of the Dask `scheduler` at that address, with the same result.

    `tally`, a Counter, is given the counts of what was read and dropped. Without one, the counts
    that call for care are raised as warnings.
    """
    return list(
        stream_phrases(
            paths,
            language,
            format=format,
            lemmas=lemmas,
            skip_bad=skip_bad,
            jobs=jobs,
            scheduler=scheduler,
            tally=tally,
        )
    )


def stream_phrases(
    paths: Paths,
    language: str | None = None,
    *,
    format: str | None = None,
    lemmas: bool = False,
    skip_bad: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    tally: Counter[str] | None = None,
) -> Iterator[Phrase]:
    """What `extract` finds, a phrase at a time, for corpora too large for a list."""
    if not (paths := as_list(paths)):
        raise AdjlibError("no corpus was given")
    if jobs < 1:
        raise AdjlibError(f"jobs must be 1 or more, not {jobs}")
    if scheduler and jobs > 1:
        raise AdjlibError("give jobs or a scheduler, not both: the cluster has its own workers")
    code = None if language is None else language_code(language)
    counts: Counter[str] = Counter() if tally is None else tally
    yield from read_all(paths, Options(format, code, lemmas, skip_bad), counts, jobs, scheduler)
    for notice in NOTICES:
        if tally is None and counts[notice]:
            warnings.warn(counted(counts[notice], notice), stacklevel=2)
