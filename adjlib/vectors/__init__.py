"""Words to vectors, in a space that several languages share."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from adjlib.errors import AdjlibError
from adjlib.vectors.hub import MINILM, EncoderSpace
from adjlib.vectors.space import FixedSpace, Space
from adjlib.vectors.vec_space import VecSpace

__all__ = ["FixedSpace", "Space", "load_space"]


def load_space(source: str | Path | Mapping[str, Any] | Space | None = None) -> Space:
    """Open a vector space; multilingual MiniLM unless told otherwise.

    `source` is a hub model, a model folder, a .vec file or address (with `{language}` for the
    language's code), or the `[vectors]` table of an edition file.
    """
    if isinstance(source, Space):
        return source
    if isinstance(source, Mapping):
        if set(source) == {"model"} and isinstance(source["model"], str):
            return EncoderSpace(source["model"])
        if set(source) - {"languages"} == {"files"} and isinstance(source["files"], str | Mapping):
            return VecSpace(source["files"], source.get("languages", ()))
        raise AdjlibError(
            f"vectors need a name under either 'model' or 'files', not {dict(source)}"
        )
    name = MINILM if source is None else str(source)
    is_vec = re.search(r"\.(vec|txt|bin)(\.(gz|bz2|xz))?$|\{language\}|^https?://", name)
    return VecSpace(name) if is_vec or Path(name).is_file() else EncoderSpace(name)
