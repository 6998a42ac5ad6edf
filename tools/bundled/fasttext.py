"""Write the two small fastText vector sets: `python -m tools.bundled.fasttext NLTK_DATA`."""

import argparse
import lzma
from pathlib import Path

from adjlib._io.files import atomic
from adjlib.editions import load_edition
from adjlib.phrases import adjective_counts
from adjlib.vectors.fasttext import SHIPPED, sample_sentences, scramble, train_fasttext
from tools.bundled.english import english_sentences


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundled.fasttext", description=__doc__)
    parser.add_argument("nltk_data", type=Path, help="the folder that holds corpora/")
    written = sample_sentences(english_sentences(parser.parse_args().nltk_data))
    words = sorted(adjective_counts(load_edition("bundled").phrases("en")))
    for name, sentences in {"Scrambled": scramble(written), "Unscrambled": written}.items():
        vectors = train_fasttext(sentences, words)
        lines = [f"{len(words)} {len(vectors[words[0]])}"]
        lines += [" ".join([word, *(f"{x:.3f}" for x in vectors[word])]) for word in words]
        SHIPPED[name].parent.mkdir(exist_ok=True)
        with atomic(SHIPPED[name]) as scratch:
            scratch.write_bytes(lzma.compress(("\n".join(lines) + "\n").encode()))


if __name__ == "__main__":
    main()
