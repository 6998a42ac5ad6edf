"""A report on a reader's language: where its corpus is, and the folder that gets its evidence."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from adjlib._io.files import DATA, atomic
from adjlib.book import export
from adjlib.book.chapter import Chapter, book_root
from adjlib.editions import Edition
from adjlib.errors import AdjlibError, MissingData
from adjlib.languages import language_code, language_name

TOY = DATA / "toy" / "qaa_toy-ud-test.conllu"


def find_corpus(edition: Edition, corpus: Any, language: str | None) -> list[Path]:
    """The reader's paths, or else the edition's treebanks in the language.

    With neither a path nor a language, it gives Welsh, another treebank of the edition, or `TOY`.
    """
    if corpus is not None:
        given = corpus if isinstance(corpus, list | tuple) else [corpus]
        if missing := [path for path in given if not _from_root(path).exists()]:
            raise AdjlibError(
                f"there is no {missing[0]}; a relative path starts from the folder "
                f"{book_root().name!r}"
            )
        return [_from_root(path) for path in given]
    if language is not None:
        wanted = [language_code(language)]
    else:
        others = edition.languages("annotated") if edition.has("conllu") else []
        wanted = ["cy", *(code for code in others if code not in edition.core)]
    for code in wanted:
        for format in filter(edition.has, ("world", "conllu")):
            if files := edition.files(format, code):
                return files
    if language is not None:
        raise MissingData(
            f"The {edition.name} edition has no treebank in {language_name(wanted[0])}. "
            "Give the path of one as CORPUS."
        )
    return [TOY]


class Report:
    """Shows a chapter's tables and figures, and saves them in a folder with a `report.tex`."""

    def __init__(self, chapter: Chapter, folder: str | Path, language: str) -> None:
        self.chapter, self.folder = chapter, _from_root(folder) / language
        self._parts: dict[str, str] = {}
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AdjlibError(f"cannot save the report in {folder}: {error.strerror}") from None

    def table(
        self, name: str, frame: pd.DataFrame, caption: str, measure: str = "accuracy"
    ) -> None:
        """Show a table, and save it."""
        self.chapter.table(name, frame, caption, measure=measure)
        self.save(name, frame, caption, measure)

    def save(self, name: str, frame: pd.DataFrame, caption: str, measure: str = "accuracy") -> None:
        """Save a table as `name`.csv and `name`.tex."""
        export.write_csv(frame, self.folder / f"{name}.csv", measure)
        self._write(f"{name}.tex", export.latex_table(frame, name, caption, measure))
        self._add(f"\\input{{{name}.tex}}\n", f"{name}.tex")

    def figure(
        self,
        name: str,
        figure: Any,
        caption: str,
        alt: str,
        data: pd.DataFrame,
        measure: str = "accuracy",
    ) -> None:
        """Show a figure, and save it as `name`.pdf beside the table of its data."""
        export.write_pdf(figure, self.folder / f"{name}.pdf")
        self._add(export.latex_figure(name, caption), f"{name}.pdf")
        self.save(name, data, caption, measure)
        self.chapter.figure(name, figure, caption, alt, data, measure=measure)

    @property
    def files(self) -> list[str]:
        """`report.tex`, and the names of the files that it gathers."""
        return ["report.tex", *self._parts]

    def _add(self, latex: str, key: str) -> None:
        self._parts[key] = latex
        self._write("report.tex", export.latex_document(self._parts.values()))

    def _write(self, name: str, text: str) -> None:
        with atomic(self.folder / name) as scratch:
            scratch.write_text(text, encoding="utf-8")


def _from_root(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise AdjlibError(f"expected the path of a file or a folder, not {path!r}")
    return book_root() / Path(path).expanduser()
