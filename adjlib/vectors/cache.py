"""Vectors on disk, in one SQLite file per source, which several processes can share."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

import numpy as np

from adjlib._io.files import cache_folder, warn_uncached


class VectorCache:
    """Words and their flat float32 vectors. `key` must change whenever the vectors would."""

    def __init__(self, key: str) -> None:
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:20]
        self.path = cache_folder() / "vectors" / f"{digest}.sqlite"

    def get(self, words: Iterable[str]) -> dict[str, np.ndarray]:
        """The vectors of those words that are stored."""
        found = {}
        with suppress(OSError, sqlite3.Error), self._connect() as database:
            for word in words:
                query = database.execute("SELECT vector FROM vectors WHERE word = ?", (word,))
                if row := query.fetchone():
                    found[word] = np.frombuffer(row[0], dtype="<f4")
        return found

    def put(self, vectors: Mapping[str, np.ndarray]) -> None:
        """Store vectors, all or none. A cache that cannot be written costs only time."""
        rows = ((word, vector.astype("<f4").tobytes()) for word, vector in vectors.items())
        try:
            with self._connect() as database:
                database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        except (OSError, sqlite3.Error) as error:
            warn_uncached(self.path, error)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=300)) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, vector BLOB)"
            )
            database.execute("BEGIN")
            yield database
