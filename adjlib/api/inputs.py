"""Checks and conversions of the arguments that several functions share.

Nothing here imports torch until it must, so that bad input is refused at once.
"""

import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from adjlib._io.text import open_text
from adjlib.corpora.formats import format_of
from adjlib.corpora.tables import read_table
from adjlib.errors import AdjlibError
from adjlib.phrases import Phrase, checked, normalise

if TYPE_CHECKING:
    from adjlib.model.orderer import Orderer
    from adjlib.vectors import Space

Paths = str | Path | Iterable[str | Path]
Tables = Paths | Iterable[Phrase]
Model: TypeAlias = "str | Path | Orderer"


def as_list(items: Any) -> list[Any]:
    """One path as a list of one, and any other collection as a list."""
    return [items] if isinstance(items, str | Path) else list(items)


def gather(tables: Tables) -> list[Phrase]:
    """The phrases of some tables, or the phrases themselves as a table would hold them."""
    phrases: list[Phrase] = []
    for item in as_list(tables):
        if isinstance(item, Phrase):
            words = tuple(map(normalise, item.adjectives))
            tidy = checked(Phrase(item.language, item.side, normalise(item.noun), words))
            phrases.append(item if tidy == item else tidy)
        elif not isinstance(item, str | Path):
            raise AdjlibError(f"expected a Phrase or the path of a table, not {item!r}")
        elif rows := read_table(item):
            phrases += rows
        else:
            raise AdjlibError(f"{item} is an empty table: it has a header and no phrases")
    if not phrases:
        raise AdjlibError("there are no phrases")
    return phrases


def with_vectors(phrases: list[Phrase], space: "Space | None") -> list[Phrase]:
    """The phrases whose adjectives all have a vector, with a warning if some have not."""
    kept = phrases if space is None else space.keep(phrases)
    if space is not None and len(kept) < len(phrases):
        cause = f"an adjective with no vector in {space.name}"
        if not kept:
            raise AdjlibError(f"every phrase has {cause}")
        dropped = len(phrases) - len(kept)
        warnings.warn(f"dropped {dropped:,} of {len(phrases):,} phrases for {cause}", stacklevel=3)
    return kept


def open_model(model: Model, vectors: str | Path | None) -> "Orderer":
    """A model given by name or path, or the model itself."""
    if isinstance(model, str | Path):
        from adjlib.model.saved import load_model

        return load_model(model, vectors)
    if vectors is not None:
        raise AdjlibError("a loaded model has its vectors already; give them to load_model")
    return model


def check_output(output: str | Path, inputs: Iterable[Any], is_table: bool = False) -> None:
    """Refuse, before any long work, an output that cannot be written or would replace data.

    A slip such as `-o *.conllu` must not cost a corpus, nor `train -o *.tsv` a table.
    """
    target = Path(output).expanduser()
    if target.is_dir():
        raise AdjlibError(f"{output} is a folder; the output must be a file")
    if not target.parent.is_dir():
        raise AdjlibError(f"cannot write {output}: there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        return  # a device or a pipe
    if not all(os.access(path, os.W_OK) for path in (target.parent, target) if path.exists()):
        raise AdjlibError(f"cannot write {output}: permission denied")
    if not target.exists():
        return
    for path in (Path(item).expanduser() for item in inputs if isinstance(item, str | Path)):
        if path.exists() and target.samefile(path):
            raise AdjlibError(f"{output} is also an input; choose another name for the output")
    if (kind := _format(target)) and not (is_table and kind == "table"):
        held = "a phrase table" if kind == "table" else "a corpus"
        raise AdjlibError(f"{output} holds {held}; choose another name for the output")


def _format(path: Path) -> str | None:
    with suppress(AdjlibError), open_text(path) as text:
        return format_of(text, found=True)
    return None
