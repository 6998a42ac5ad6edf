"""Train the latent-class model on a user's phrases."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adjlib.api.inputs import Tables, as_list, check_output, gather, with_vectors
from adjlib.errors import AdjlibError

if TYPE_CHECKING:
    from adjlib.model import LatentModel, Recipe

MOST_CLASSES = 200
_TRUTH = {"true": True, "false": False}


def train(
    tables: Tables,
    output: str | Path | None = None,
    *,
    variant: str = "MF",
    classes: int | None = None,
    vectors: str | Path | None = None,
    seed: int = 0,
    recipe: str | Mapping[str, Any] = "paper",
) -> "LatentModel":
    """Train Leung et al.'s model on phrases or phrase tables, and save it to `output` if given.

    `variant` is EL, EF, ML or MF. `vectors` is a hub model, a model folder or a .vec file, and
    defaults to the shipped orderer's. `recipe` is `paper`, or the changes to it, as a mapping or
    as text such as `epochs=5,rate=0.05`. A phrase with a word that has no vector is dropped,
    with a warning.
    """
    tables = as_list(tables)
    if output is not None:
        check_output(output, [*tables, vectors])
    phrases = gather(tables)

    from adjlib.model import fit_many
    from adjlib.model.latent.model import check_variant
    from adjlib.model.saved import save_model
    from adjlib.vectors import load_space

    check_variant(variant := variant.upper(), {phrase.side for phrase in phrases})
    settings = _recipe(recipe, classes)
    space = load_space(vectors)
    model = fit_many([with_vectors(phrases, space)], space, variant, [seed], settings)[0]
    if output is not None:
        save_model(model, Path(output).expanduser())
    return model


def _recipe(recipe: str | Mapping[str, Any], classes: int | None) -> "Recipe":
    from adjlib.model import PAPER

    changes = _parse(recipe) if isinstance(recipe, str) else dict(recipe)
    if classes is not None:
        changes["classes"] = classes
    defaults = dataclasses.asdict(PAPER)
    for name, value in changes.items():
        if name not in defaults:
            raise AdjlibError(f"a recipe has no setting {name!r}; it has {', '.join(defaults)}")
        if isinstance(value, str):
            changes[name] = _converted(name, value, type(defaults[name]))
    result = dataclasses.replace(PAPER, **changes)
    if result.classes > MOST_CLASSES:
        raise AdjlibError(f"classes must be from 2 to {MOST_CLASSES}, not {result.classes}")
    return result


def _parse(recipe: str) -> dict[str, Any]:
    parts = [part.strip() for part in recipe.split(",") if part.strip().lower() != "paper"]
    if not all("=" in part for part in parts):
        raise AdjlibError(
            f"unknown recipe {recipe!r}; give paper, or changes to it such as epochs=5,rate=0.05"
        )
    pairs = (part.partition("=") for part in parts)
    return {name.strip(): value.strip() for name, _, value in pairs}


def _converted(name: str, value: str, kind: type) -> Any:
    try:
        return _TRUTH[value.lower()] if kind is bool else kind(value)
    except (KeyError, ValueError):
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
        raise AdjlibError(f"{name} must be {wanted}, not {value!r}") from None
