"""Execute the book on an edition, and gather what its chapters recorded.

No notebook's output is ever reused: a run starts by deleting the last one's.
"""

import json
import os
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import nbformat
import pandas as pd
from nbclient.exceptions import CellExecutionError

from adjlib import fetch
from adjlib.book.results import read_results, write_results
from adjlib.editions import load_edition
from adjlib.editions.novels import prepare_novels
from adjlib.errors import AdjlibError
from tools.book.contents import GATHERED, PUBLISHED, Book
from tools.execute import execute, plain

CLAIM_COLUMNS = "chapter edition where claim published ours verdict rule anchor"
FINDING_COLUMNS = "chapter edition claim ours rule anchor"
# Each notebook takes one core and up to 2 GB.
JOBS = min(2, os.cpu_count() or 1)


def run(book: Book, edition: str, only: Sequence[str] = (), jobs: int = JOBS) -> None:
    """Execute every notebook. With `only`, redo just those chapters of the last run."""
    chosen = load_edition(edition)
    name = chosen.name
    if unknown := set(only) - {script.stem for script in book.scripts()}:
        raise AdjlibError(f"_toc.yml lists no notebook called {unknown.pop()!r}")
    if not only:
        for folder in (book.results / name, book.build / "executed" / name):
            shutil.rmtree(folder, ignore_errors=True)
    for kind in GATHERED:
        (book.results / f"{name}{kind}.csv").unlink(missing_ok=True)
    print(f"Reading the {name} edition's corpora and vectors (slow the first time)", flush=True)
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # so that its memory is given back
        apart.submit(fetch, edition, prepare=True).result()
    prepare_novels(chosen, jobs)

    def attempt(script: Path) -> str | None:
        return _run_notebook(book, script, edition, name)

    chapters = [script for script in book.chapters() if not only or script.stem in only]
    if (times := book.accepted / f"{name}-times.csv").exists():  # start the longest first
        seconds = pd.read_csv(times, index_col="chapter").seconds.fillna(0)
        chapters.sort(key=lambda script: -seconds.get(script.stem, 0))
    with ThreadPoolExecutor(jobs) as pool:
        try:
            failures = [failure for failure in pool.map(attempt, chapters) if failure]
            if not failures:
                _gather(book, name)
                summaries = [script for script in book.scripts() if script not in book.chapters()]
                failures = [failure for failure in pool.map(attempt, summaries) if failure]
        finally:
            pool.shutdown(cancel_futures=True)
    if failures:
        raise AdjlibError("\n\n".join(failures))


def _run_notebook(book: Book, script: Path, edition: str, name: str) -> str | None:
    """Execute one notebook and keep it. Returns what went wrong, if anything did."""
    kept, records = book.executed(script, name), book.results / name
    for folder in (kept.parent, records):
        folder.mkdir(parents=True, exist_ok=True)
        for stale in folder.glob(f"{script.stem}.*"):
            stale.unlink()
    start = time.perf_counter()
    try:
        notebook = execute(script, edition, records)
    except CellExecutionError as error:
        if error.ename != "MissingData" or name == PUBLISHED:
            print(f"{script.stem}: FAILED", flush=True)
            return f"{script.name} failed on the {name} edition:\n{plain(error)}"
        for partial in records.glob(f"{script.stem}.*"):
            partial.unlink()
        kept.with_suffix(".missing").write_text(error.evalue, encoding="utf-8")
        print(f"{script.stem}: shown as published. {error.evalue}", flush=True)
        return None
    seconds = time.perf_counter() - start
    nbformat.write(notebook, kept)
    kept.with_suffix(".seconds").write_text(f"{seconds:.1f}")
    print(f"{script.stem}: {seconds:.0f} s", flush=True)
    return None


def _gather(book: Book, name: str) -> None:
    """Join the chapters' numbers, claims and run times into one file of each."""
    results, owners, claims, times = [], {}, [], []
    for script in book.chapters():
        kept, records = book.executed(script, name), book.results / name / script.stem
        if kept.with_suffix(".missing").exists():
            claims += _published_claims(book, script.stem)
            times.append((script.stem, None))
        elif kept.exists():
            times.append((script.stem, float(kept.with_suffix(".seconds").read_text())))
        if records.with_suffix(".json").exists():
            made = json.loads(records.with_suffix(".json").read_bytes())
            claims += [{**claim, "edition": name} for claim in made]
        if records.with_suffix(".csv").exists():
            for result in read_results(records.with_suffix(".csv")):
                if (owner := owners.setdefault(result.cell, script.stem)) != script.stem:
                    raise AdjlibError(f"{owner} and {script.stem} both record {result.cell}")
                results.append(result)
    write_results(results, book.results / f"{name}.csv")
    for ending, rows, columns in [
        ("claims", [row for row in claims if "verdict" in row], CLAIM_COLUMNS.split()),
        ("findings", [row for row in claims if "verdict" not in row], FINDING_COLUMNS.split()),
        ("times", times, ["chapter", "seconds"]),
    ]:
        table = pd.DataFrame(rows, columns=columns)
        table.to_csv(book.results / f"{name}-{ending}.csv", index=False, lineterminator="\n")


def _published_claims(book: Book, chapter: str) -> list[dict[str, str]]:
    paths = (book.accepted / f"{PUBLISHED}-{kind}.csv" for kind in ("claims", "findings"))
    tables = (pd.read_csv(path, keep_default_na=False) for path in paths if path.exists())
    return [row for table in tables for row in table[table.chapter == chapter].to_dict("records")]
