"""Rebuild the two shipped models from the full and bundled editions.

With `--develop` it saves nothing, and scores both on phrases held out of their training.
"""

import argparse
from pathlib import Path

from adjlib._io.files import DATA
from adjlib.corpora.extraction import read_phrases
from adjlib.editions import load_edition
from adjlib.model import Recipe, fit
from adjlib.model.network.committee import committee
from adjlib.model.network.training import NetworkRecipe, fit_network
from adjlib.model.saved import save_model
from adjlib.phrases import Phrase
from adjlib.stats import macro_accuracy
from adjlib.stats.splits import shuffled
from adjlib.vectors import load_space

# The other bundled tables (universal, turku and cess) share sentences with UD.
TABLES = "brown framenet gutenberg inaugural masc multext state_union switchboard"
NOVEL_IN_UD = ("et", "ro", "sk")  # UD treebanks of these languages may quote MULTEXT's novel
REPEATS = 3  # the triples outnumber the bundled phrases, which are the only everyday text

# Tuned on development phrases. The small noun tables keep four members within 8 MB.
MEMBERS = 4
NETWORK = NetworkRecipe(fit=8, nouns=3 * 2**14)
MF = Recipe(epochs=5, batch=128, anneal=True, learn_scale=True, rate=0.6)


def training_sets() -> dict[str, list[Phrase]]:
    """The distinct phrases of each kind of text, less any that is also a phrase of UD."""
    full = load_edition("full")
    triples = {
        phrase
        for group in ("wiki", "web")
        for code in full.languages(group)
        for phrase in full.phrases(code, group)
    }
    bundled = {
        phrase
        for source in load_edition("bundled").sources
        if Path(source.path).stem in TABLES.split()
        for language, phrases in source.phrases.items()
        if language not in NOVEL_IN_UD
        for phrase in phrases
    }
    in_ud = {
        phrase
        for source in full.corpora(group="annotated")
        for lemmas in (False, True)
        for phrase in read_phrases(source.fetch(), "conllu", source.language, lemmas=lemmas)
    }
    english = {phrase for phrase in bundled if phrase.language == "en"}
    sets = {"triples": triples, "varied English": english, "the novel": bundled - english}
    return {name: sorted(phrases - in_ud) for name, phrases in sets.items()}


def hold_out(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """Nine tenths for training, and a tenth for development."""
    drawn = shuffled(phrases)
    return drawn[len(drawn) // 10 :], drawn[: len(drawn) // 10]


def weighted(sets: dict[str, list[Phrase]]) -> list[Phrase]:
    """One list, with the everyday text repeated."""
    return [p for name, found in sets.items() for p in found * (name == "triples" or REPEATS)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_shipped", description=__doc__)
    parser.add_argument("--develop", action="store_true", help="score, and save nothing")
    develop = parser.parse_args().develop
    sets, development, vectors = training_sets(), {}, load_space()
    if develop:
        for name, phrases in sets.items():
            sets[name], development[name] = hold_out(phrases)
    phrases = weighted(sets)
    models = {
        "default": committee([fit_network(phrases, vectors, NETWORK, s) for s in range(MEMBERS)]),
        "mf": fit(phrases, vectors, "MF", [0], MF),
    }
    for name, model in models.items():
        for kind, held in development.items():
            codes = sorted({phrase.language for phrase in held})
            scores = (model.score([p for p in held if p.language == code]) for code in codes)
            print(f"{name} on {kind}: {macro_accuracy(scores)}")
        if not develop:
            (DATA / "models").mkdir(exist_ok=True)
            save_model(model, DATA / "models" / f"{name}.safetensors")


if __name__ == "__main__":
    main()
