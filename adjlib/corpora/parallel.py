"""Spread extraction over processes or a Dask cluster, a file at a time, keeping the order."""

import multiprocessing
import signal
import warnings
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from adjlib._io.progress import on_terminal, progress_bar
from adjlib._io.text import STANDARD_INPUT
from adjlib.corpora.extraction import Options, check_something_read, phrases_of
from adjlib.corpora.sources import File, list_files
from adjlib.corpora.tally import Tally
from adjlib.errors import AdjlibError
from adjlib.phrases import Phrase

_CONNECT_WITHIN = 10  # seconds
_OWN_DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/")
_Outcome = tuple[list[Phrase], Tally, list[str]]  # the last holds warnings


def read_all(
    paths: Sequence[str | Path],
    options: Options,
    tally: Tally,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Phrase]:
    """The phrases of several paths. Neither `jobs` nor `scheduler` changes the result."""
    groups = [list_files(path) for path in paths]
    files = [file for group in groups for file in group]
    with ExitStack() as stack:
        futures: Iterator[Future[_Outcome] | None] = iter([None] * len(files))
        if scheduler:
            # The workers do not share our working folder.
            remote = [file._replace(path=_absolute(file.path)) for file in files]
            futures = _submitted(remote, options, *stack.enter_context(_cluster(scheduler)))
        elif (jobs := min(jobs, len(files))) > 1:
            futures = _submitted(files, options, stack.enter_context(_processes(jobs)), jobs)
        bar = None
        if on_terminal():
            bar = stack.enter_context(progress_bar("Extracting", unit=" phrases"))
        done = 0
        for path, group in zip(paths, groups, strict=True):
            counted: Tally = Counter()
            for file in group:
                done += 1
                if bar is not None:
                    bar.set_postfix_str(f"file {done} of {len(files)}", refresh=False)
                future = next(futures)
                found = _collect(future, counted) if future else phrases_of(file, options, counted)
                for phrase in found:
                    if bar is not None:
                        bar.update()
                    yield phrase
            check_something_read(path, options, counted)
            tally.update(counted)


def _absolute(path: str) -> str:
    return path if path == STANDARD_INPUT else str(Path(path).absolute())


def _submitted(
    files: list[File], options: Options, executor: Executor, workers: int
) -> Iterator[Future[_Outcome] | None]:
    """A future for each file, or None for a pipe, which only this process can read.

    Only a few files are ahead of the one awaited, so that finished results do not pile up.
    """
    ahead: deque[Future[_Outcome] | None] = deque()
    for file in files:
        ours = file.path == STANDARD_INPUT or file.path.startswith(_OWN_DESCRIPTORS)
        shareable = not ours and Path(file.path).is_file()
        ahead.append(executor.submit(_work, file, options) if shareable else None)
        if len(ahead) > 4 * workers:
            yield ahead.popleft()
    while ahead:
        yield ahead.popleft()


def _work(file: File, options: Options) -> _Outcome:
    tally: Tally = Counter()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        phrases = list(phrases_of(file, options, tally))
    return phrases, tally, [str(w.message) for w in caught if w.category is UserWarning]


def _collect(future: Future[_Outcome], tally: Tally) -> list[Phrase]:
    phrases, counted, messages = future.result()
    tally.update(counted)
    for message in messages:
        warnings.warn(message, stacklevel=2)
    return phrases


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    earlier = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_leave_signals_to_parent) as executor:
        try:
            yield executor
        except BrokenExecutor:
            raise AdjlibError("a worker process died, perhaps for lack of memory") from None
        except BaseException:
            # Shutting down would wait for the files in hand, which can take an hour.
            for worker in set(multiprocessing.active_children()) - earlier:
                worker.terminate()
            raise


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on a Dask cluster, and how many files the cluster reads at once."""
    try:
        import distributed
    except ImportError:
        raise AdjlibError("a scheduler needs Dask: pip install 'adjlib[dask]'") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_WITHIN, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise AdjlibError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        try:
            if not client.nthreads():
                warnings.warn(f"waiting for a worker to join {address}", stacklevel=2)
                client.wait_for_workers(1)
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise AdjlibError(f"the Dask cluster at {address} failed: {error}") from None
