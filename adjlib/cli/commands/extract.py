"""`adjlib extract`."""

import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter

import adjlib
from adjlib._io.text import STANDARD_INPUT
from adjlib.api.inputs import check_output
from adjlib.cli.common import writing
from adjlib.corpora.tables import write_rows
from adjlib.corpora.tally import summary
from adjlib.errors import AdjlibError

SUMMARY = "make a phrase table from corpora"
EXAMPLE = "corpus.conllu --lang fo"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file, folder or archive; - is standard input")
    add("-o", "--output", metavar="FILE", help="the table to write (default: standard output)")
    add(
        "--lang",
        metavar="CODE",
        help="ISO 639 code (default: from a UD file name); selects files in a folder or archive",
    )
    add("--lemmas", action="store_true", help="take lemmas in place of word forms")
    add("--format", help="conllu, wacky, triples or table (default: told from each file)")
    add("--skip-bad", action="store_true", help="drop and count malformed sentences")
    add("--jobs", type=int, default=1, metavar="N", help="read N files at once (default: 1)")
    add("--scheduler", metavar="ADDRESS", help="read the files on this Dask cluster")


def run(options: Namespace) -> None:
    """Write a phrase table, and a summary to standard error."""
    if not options.paths and sys.stdin.isatty():
        raise AdjlibError("give a file, a folder or an archive, or pipe a corpus in")
    tally: Counter[str] = Counter()
    phrases = adjlib.stream_phrases(
        options.paths or STANDARD_INPUT,
        options.lang,
        format=options.format,
        lemmas=options.lemmas,
        skip_bad=options.skip_bad,
        jobs=options.jobs,
        scheduler=options.scheduler,
        tally=tally,
    )
    if options.output in (None, "-"):
        # Held back until it is whole, so that no later command in a pipe takes a part for all.
        with tempfile.SpooledTemporaryFile(1 << 20, "w+", encoding="utf-8", newline="") as table:
            write_rows(phrases, table)
            table.seek(0)
            shutil.copyfileobj(table, sys.stdout)
        sys.stdout.flush()
    else:
        check_output(options.output, options.paths, is_table=True)
        with writing(options.output):
            adjlib.write_table(phrases, options.output)
    print(summary(tally), file=sys.stderr)
