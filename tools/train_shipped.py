"""Rebuild the shipped models from the full and bundled editions.

With `--develop` it saves nothing, and scores them on phrases held out of their training.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from adjlib._io.files import DATA
from adjlib.editions import load_edition
from adjlib.model import Orderer, PairwiseOrderer, Recipe, committee, fit, kinds
from adjlib.model.lite import FILE, LiteOrderer, write_lite
from adjlib.model.network.training import NetworkRecipe, fit_network
from adjlib.model.saved import SHIPPED, load_model, save_model
from adjlib.model.sides import Arrangement, best_arrangements
from tools.shipped.forms import frequencies, likely_adjectives
from tools.shipped.mixture import Mix, Mixture, by_language
from tools.shipped.student import distil
from tools.shipped.texts import Texts, hold_out, training_texts

# Tuned on development phrases. The small tables keep the committee within 8 MB.
MEMBERS = 3
NETWORK = NetworkRecipe(fit=8, nouns=2**15, links=3 * 2**18, epochs=1)
MF = Recipe(epochs=5, batch=128, anneal=True, learn_scale=True, rate=0.6)
MF_REPEATS = 3  # the triples outnumber the bundled phrases
# The lite model has the languages of the triples, and these, in which the default only guesses.
MORE_LANGUAGES = ("hu", "lt", "mk", "nb", "no", "sr")


def train_default(mixture: Mixture) -> Orderer:
    """A committee whose members each read their own draw of the mixture."""
    members = []
    for seed in range(MEMBERS):
        phrases, arrangements = mixture.draw(Mix(), seed)
        members.append(fit_network(phrases, mixture.vectors, NETWORK, seed, arrangements))
    return committee(members)


def train_mf(mixture: Mixture) -> Orderer:
    """The paper's model, on the triples and the bundled phrases as they stand."""
    texts = mixture.texts
    bundled = texts["varied English"] + texts["Gutenberg selections"] + texts["1984"]
    return fit(texts["triples"] + bundled * MF_REPEATS, mixture.vectors, "MF", [0], MF)


def train_lite(mixture: Mixture, teacher: PairwiseOrderer, path: Path) -> Orderer:
    """Distil each language from a fresh draw of the mixture, and from common words."""
    phrases, arrangements = mixture.draw(Mix(forms=1, everyday=1, books=1, taught=20_000), MEMBERS)
    own, placed = by_language(phrases), by_language(arrangements)
    weights = {}
    for code in (*mixture.triples, *MORE_LANGUAGES):
        known = [word for p in own.get(code, []) + placed.get(code, []) for word in p.adjectives]
        if code == "en":  # where any noun may be a modifier
            more = [*kinds.dictionary()] * 10 + [*frequencies(code, 8_000)]
        elif code in MORE_LANGUAGES:
            more = [*frequencies(code, 3_000)]
        else:
            more = likely_adjectives(set(known), code)
        weights[code] = distil(teacher, code, own.get(code, []), known + more)
    write_lite(weights, path)
    return LiteOrderer(path)


def report(model: Orderer, held: Texts) -> dict[str, float]:
    """The accuracy on each kind of held-out text, with each language counting equally."""

    def credit(phrases: list) -> float:
        if isinstance(phrases[0], Arrangement):
            return np.mean(
                [a == b for a, b in zip(best_arrangements(model, phrases), phrases, strict=True)]
            )
        return model.score(phrases).mean()

    return {
        name: round(float(np.mean([*map(credit, by_language(phrases).values())])), 4)
        for name, phrases in held.items()
        if name != "sides" or model.two_sided
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_shipped", description=__doc__)
    parser.add_argument(
        "--only", choices=SHIPPED, nargs="+", default=SHIPPED, help="models to make"
    )
    parser.add_argument("--develop", action="store_true", help="score, and save nothing")
    options, full = parser.parse_args(), load_edition("full")
    texts, held = training_texts(full), {}
    if options.develop:
        texts, held = hold_out(texts, full)
    mixture, models = Mixture(texts, full.vectors), {}
    for name, train in [("default", train_default), ("mf", train_mf)]:
        if name in options.only:
            models[name] = train(mixture)
            if not options.develop:
                save_model(models[name], DATA / "models" / f"{name}.safetensors")
    with tempfile.TemporaryDirectory() as scratch:
        if "lite" in options.only:
            teacher = models.get("default") or load_model("default")
            assert isinstance(teacher, PairwiseOrderer)
            path = Path(scratch, FILE.name) if options.develop else FILE
            models["lite"] = train_lite(mixture, teacher, path)
        if options.develop:
            for name, model in models.items():
                print(name, report(model, held))


if __name__ == "__main__":
    main()
