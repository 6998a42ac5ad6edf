"""Small fastText models, trained on text as written or with its adjectives scrambled."""

import random
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from adjlib._io.files import DATA
from adjlib.corpora.rule import Word
from adjlib.errors import AdjlibError
from adjlib.phrases import normalise

SENTENCES = 12_500
# What `python -m tools.bundled.fasttext` trained on Brown and MASC, for the bundled adjectives.
SHIPPED = {
    "Scrambled": DATA / "fasttext" / "scrambled.vec.xz",
    "Unscrambled": DATA / "fasttext" / "unscrambled.vec.xz",
}


def sample_sentences(
    sentences: Iterable[list[Word]], size: int = SENTENCES, seed: int = 0
) -> list[list[Word]]:
    """A random sample in one pass, so that the corpus need not fit in memory."""
    draw = random.Random(seed)
    kept: list[list[Word]] = []
    for seen, sentence in enumerate(sentences, start=1):
        if len(kept) < size:
            kept.append(sentence)
        elif (place := int(draw.random() * seen)) < size:
            kept[place] = sentence
    return kept


def scramble(sentences: Iterable[Sequence[Word]], seed: int = 0) -> list[list[Word]]:
    """The sentences with each run of adjectives put in a random order."""
    draw = random.Random(seed)
    result = []
    for sentence in sentences:
        words: list[Word] = []
        for is_adjective, group in groupby(sentence, lambda word: word.tag == "ADJ"):
            run = list(group)
            words += sorted(run, key=lambda _: draw.random()) if is_adjective else run
        result.append(words)
    return result


def train_fasttext(
    sentences: Iterable[Sequence[Word]], words: Sequence[str], seed: int = 0
) -> dict[str, np.ndarray]:
    """Train skip-gram fastText, and give these words' vectors.

    A word that the text lacks gets the vector of its character n-grams. Subsampling is
    gensim's 1e-3: fastText's own 1e-4 discards so much of a small text that the vectors collapse
    onto three directions. One thread makes a seed give one result.
    """
    try:
        from gensim.models import FastText
    except ImportError:
        raise AdjlibError("training fastText needs gensim: install adjlib[notebooks]") from None
    text = [[normalise(word.form) for word in sentence] for sentence in sentences]
    model = FastText(
        vector_size=100, sg=1, alpha=0.05, sample=1e-3, bucket=200_000, workers=1, seed=seed
    )
    model.build_vocab(text)
    if not len(model.wv):
        raise AdjlibError(f"{len(text)} sentences are too few for fastText: no word occurs 5 times")
    model.train(text, total_examples=len(text), epochs=model.epochs)
    return {word: model.wv[word] for word in words}
