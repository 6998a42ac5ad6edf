"""Find the corpus files in a folder or an archive, and tell their format and language."""

import os
import re
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from adjlib._io.text import STANDARD_INPUT, Text, open_text, reading
from adjlib.corpora import tables, triples, wacky
from adjlib.errors import AdjlibError
from adjlib.languages import LANGUAGES, language_code

FORMATS = ("conllu", "wacky", "triples", "table")
_UD_NAME = re.compile(r"([a-z]{2,3})_\w+-ud\b")
_CONLLU_NAME = re.compile(r".*\.conllu(\.(gz|bz2|xz))?", re.IGNORECASE)
_CONLLU_ROW = re.compile(r"[0-9][0-9.-]*(\s+\S+){7}")


class File(NamedTuple):
    """A file to read. One that was `found` in a folder or an archive may be passed over."""

    path: str
    found: bool = False


def list_files(path: str | Path) -> list[File]:
    """The file itself, or all the files under a folder in a fixed order, hidden ones apart."""
    if path == STANDARD_INPUT:
        return [File(STANDARD_INPUT)]
    folder = Path(path).expanduser()
    if not folder.exists():
        raise AdjlibError(f"{path}: no such file or folder")
    if not folder.is_dir():
        return [File(str(folder))]
    return [File(str(file), found=True) for file in _walk(folder, set())]


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Links are followed, but no folder is entered twice."""
    seen.add(folder.resolve())
    with reading(str(folder)):
        names = sorted(name for name in os.listdir(folder) if not _hidden(PurePath(name)))
    for path in (folder / name for name in names):
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in seen:
            yield from _walk(path, seen)


def _hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)


def texts_in(file: File) -> Iterator[tuple[Text, bool]]:
    """A file's text, or each text in an archive, with whether it was found and not named.

    Archives are streamed, never unpacked. One that lies in a folder is not opened, since it is
    most often the archive that the folder came from.
    """
    with open_text(file.path) as text:
        try:
            if not file.found and text.head[257:262] == b"ustar":
                yield from ((member, True) for member in _tar_members(text))
            elif not file.found and text.head[:4] == b"PK\3\4" and file.path.endswith(".zip"):
                yield from ((member, True) for member in _zip_members(file.path))
            else:
                yield text, file.found
        except (tarfile.TarError, zipfile.BadZipFile, RuntimeError) as error:
            raise AdjlibError(f"{text.name}: the archive cannot be read ({error})") from None


def _tar_members(text: Text) -> Iterator[Text]:
    with reading(text.name), tarfile.open(fileobj=text.stream, mode="r|") as archive:
        for member in archive:
            if member.isfile() and not _hidden(PurePath(member.name)):
                stream = archive.extractfile(member)
                assert stream is not None
                yield Text(stream, f"{text.name}/{member.name}")
        while text.stream.read(1 << 20):  # the checksum of a compressed archive comes last
            pass


def _zip_members(path: str) -> Iterator[Text]:
    with reading(path), zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if not name.endswith("/") and not _hidden(PurePath(name)):
                with archive.open(name) as stream:
                    yield Text(stream, f"{path}/{name}")


def language_of(name: str) -> str | None:
    """The language that a UD file's name gives, or the folder of a triples file.

    >>> language_of("UD_Czech-PDT/cs_pdt-ud-dev.conllu"), language_of("data/fi/triples.cc")
    ('cs', 'fi')
    """
    path = Path(name).absolute()
    if match := _UD_NAME.match(path.name):
        try:
            return language_code(match[1])
        except AdjlibError:
            return match[1]  # unknown, but it must not pass for the language that was asked for
    if path.name.startswith("triples") and path.parent.name in LANGUAGES:
        return path.parent.name
    return None


def format_of(text: Text, found: bool) -> str | None:
    """Tell a text's format from its name and first lines; None if it is none of ours.

    A text that was `found` must show more than a hint, for a release also holds prose.
    """
    if _CONLLU_NAME.fullmatch(text.name):
        return "conllu"
    lines = [line for line in text.opening() if line.strip()]
    if any(tables.find_header(line) for line in lines[:50]):
        return "table"
    marked = any(line.startswith(("<s>", "<text ")) for line in lines[:5])
    rows = [line for line in lines if line[0] != "#" and not wacky.MARKUP.fullmatch(line)]
    for row in rows[: 1 if found else 20]:
        cells = row.split("\t")
        if _CONLLU_ROW.match(row) and (len(cells) == 10 or not (found or marked)):
            return "conllu"
        if triples.parse(row):
            return "triples"
        if len(cells) in (3, 6) and (marked or wacky.TO_UD.keys() & cells[1:3]):
            return "wacky"
    if marked and not found:
        return "wacky"
    return "conllu" if not found and lines and lines[0].startswith("# ") and not rows else None
