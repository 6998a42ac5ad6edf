"""One corpus of an edition: where it is, and its phrases, extracted once and cached."""

import hashlib
import json
import random
import shutil
import tarfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from adjlib._io.downloads import download, from_mirror, is_url
from adjlib._io.files import atomic, cache_folder, code_digest
from adjlib.errors import AdjlibError
from adjlib.phrases import Phrase

PHRASE_FORMATS = ("conllu", "wacky", "triples", "table")
GROUPS = ("annotated", "tagged", "wiki", "web")
WORLD = "world"  # treebanks in more languages: a group and a format apart, so in no pool
_READERS = (
    "corpora/**/*.py",
    "_io/text.py",
    "_io/delimited.py",
    "phrases.py",
    "languages.py",
    "editions/source.py",
)


@dataclass(frozen=True)
class Source:
    """A file, folder or archive, on disk or at a web address."""

    name: str
    path: str
    format: str
    group: str | None = None
    languages: tuple[str, ...] = ()  # empty when only reading it can tell
    lemmas: bool = False
    skip_bad: bool = False
    sample: int | None = None  # keep at most this many phrases per language
    sha256: str | None = None
    mirror_path: str | None = None
    licence: str = ""
    english_nouns: int = 0  # for a table, which holds no sentences to count them in

    @property
    def language(self) -> str | None:
        """The source's language, if it is known to have just one."""
        return self.languages[0] if len(self.languages) == 1 else None

    def may_hold(self, language: str | None) -> bool:
        return language is None or not self.languages or language in self.languages

    def fetch(self) -> Path:
        """The source on disk, downloaded if need be."""
        if (
            self.mirror_path
            and self.sha256
            and (copy := from_mirror(self.mirror_path, self.sha256))
        ):
            return copy
        if is_url(self.path):
            return download(self.path, self.sha256)
        path = Path(self.path)
        if not path.exists():
            raise AdjlibError(f"the corpus {self.name!r} is not at {path}")
        if self.sha256 and path.is_file():
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != self.sha256:
                    raise AdjlibError(f"{path} has changed: its SHA-256 is not {self.sha256}")
        return path

    def files(self, language: str | None = None) -> list[Path]:
        """Single files. A CoNLL-U folder or archive gives those with the language's UD name."""
        path = self.fetch()
        if self.format != "conllu" or not (path.is_dir() or tarfile.is_tarfile(path)):
            return [path]
        prefix = f"{language}_" if language and not self.language else ""
        return sorted((path if path.is_dir() else self._unpack(path)).rglob(f"{prefix}*.conllu*"))

    @cached_property
    def phrases(self) -> dict[str, list[Phrase]]:
        """The phrases of each language."""
        cached = cache_folder() / "phrases" / f"{self._key()}.json"
        try:
            rows = json.loads(cached.read_bytes())
        except (OSError, ValueError):
            rows = self._extract()
            cached.parent.mkdir(parents=True, exist_ok=True)
            with atomic(cached) as scratch:
                scratch.write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")
        return {
            language: [Phrase(language, row[0], row[1], tuple(row[2:])) for row in rows[language]]
            for language in rows
        }

    def _extract(self) -> dict[str, list[list[str]]]:
        from adjlib.corpora.extraction import read_phrases

        rows: dict[str, list[list[str]]] = defaultdict(list)
        seen: Counter[str] = Counter()
        draw = random.Random(0)
        format = "conllu" if self.format == WORLD else self.format
        for phrase in read_phrases(
            self.fetch(), format, self.language, lemmas=self.lemmas, skip_bad=self.skip_bad
        ):
            row, kept = [phrase.side, phrase.noun, *phrase.adjectives], rows[phrase.language]
            seen[phrase.language] += 1
            if self.sample is None or len(kept) < self.sample:
                kept.append(row)
            elif (place := int(draw.random() * seen[phrase.language])) < self.sample:
                kept[place] = row  # reservoir sampling: every phrase has the same chance
        return rows

    def _key(self) -> str:
        """Changes with the data, with how it is read, and with the code that reads it."""
        parts = [repr(self), code_digest(*_READERS)]
        if not (self.sha256 and is_url(self.path)):
            path = self.fetch()
            files = sorted(path.rglob("*")) if path.is_dir() else [path]
            parts += [
                f"{f} {f.stat().st_size} {f.stat().st_mtime_ns}" for f in files if f.is_file()
            ]
        return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:24]

    def _unpack(self, archive: Path) -> Path:
        folder = cache_folder() / "unpacked" / self._key()
        if not (folder / "complete").exists():
            folder.mkdir(parents=True, exist_ok=True)
            with tarfile.open(archive) as members:
                for member in members:
                    if member.name.endswith(".conllu") and (file := members.extractfile(member)):
                        target = folder / Path(member.name).name
                        with atomic(target) as scratch, scratch.open("wb") as copy:
                            shutil.copyfileobj(file, copy)
            (folder / "complete").touch()
        return folder
