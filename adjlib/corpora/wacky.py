"""Read WaCky vertical files: ukWaC, which is tagged, and PukWaC, which is also parsed."""

import re
from collections import Counter
from collections.abc import Iterator

from adjlib._io.text import Readable, Text, open_text
from adjlib.corpora import tally as counts
from adjlib.corpora.rule import LONGEST_SENTENCE, Word
from adjlib.corpora.tally import Tally
from adjlib.errors import AdjlibError, quoted

_TREETAGGER = {
    "ADJ": "JJ JJR JJS",
    "NOUN": "NN NNS",
    "PROPN": "NP NPS NNP NNPS",
    "ADP": "IN",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NUM": "CD",
    "PART": "POS RP TO",
    "PRON": "EX PP PP$ PRP PRP$ WP WP$",
    "PUNCT": "SENT . , : ( ) `` '' \"",
    "SCONJ": "IN/that",
    "SYM": "SYM $ #",
    "VERB": " ".join(f"V{verb}{form}" for verb in "BHV" for form in ("", *"DGNPZ")),
    "X": "FW LS",
}
TO_UD = {tag: ud for ud, tags in _TREETAGGER.items() for tag in tags.split()}
# The columns of the tag and the lemma, by the number of columns: ukWaC, then PukWaC.
_LAYOUTS = {3: (1, 2), 6: (2, 1)}
# A token row has tabs, so the word "<" is never taken for markup.
MARKUP = re.compile(r"<text [^\t]*=.*|<[/?!]?[A-Za-z][^\t]*")
_BOUNDARY = re.compile(r"</?(?:s|p|text|doc|corpus)\b")
_SAMPLE = 1000  # words by which the tag set is judged

_Rows = list[list[str]]


def read_sentences(
    path: Readable, skip_bad: bool = False, tally: Tally | None = None
) -> Iterator[list[Word]]:
    """Every sentence of a vertical file, with TreeTagger's tags turned into UD's."""
    return map(_words, _checked(path, skip_bad, tally))


def read_candidates(
    path: Readable, skip_bad: bool = False, tally: Tally | None = None
) -> Iterator[list[Word]]:
    """The sentences that could hold a phrase. The others are checked and counted all the same."""
    for rows in _checked(path, skip_bad, tally):
        tag, _ = _LAYOUTS[len(rows[0])]
        if sum(row[tag].startswith("JJ") for row in rows) > 1:
            yield _words(rows)


def _words(rows: _Rows) -> list[Word]:
    tag, lemma = _LAYOUTS[len(rows[0])]
    parsed = len(rows[0]) == 6
    positions = {row[3]: at for at, row in enumerate(rows, 1)} if parsed else {}
    return [
        Word(
            row[0],
            TO_UD.get(row[tag], "X"),
            positions.get(row[4], 0) if parsed else None,
            "" if row[lemma] in ("<unknown>", "_") else row[lemma],
        )
        for row in rows
    ]


def _checked(path: Readable, skip_bad: bool, tally: Tally | None) -> Iterator[_Rows]:
    tally = Counter() if tally is None else tally
    first_fault = None
    sample: list[str] = []
    with open_text(path) as text:
        text.fallback = lambda line: line.decode("latin-1")
        for rows, fault in _sentences(text):
            if fault:
                if not skip_bad:
                    raise fault
                first_fault = first_fault or fault
                tally[counts.MALFORMED] += 1
                continue
            if len(sample) < _SAMPLE:
                sample += [row[_LAYOUTS[len(row)][0]] for row in rows]
                if len(sample) >= _SAMPLE:
                    _check_tags(text, sample)
            tally[counts.SENTENCES] += 1
            if len(rows[0]) == 3:
                tally[counts.UNPARSED] += 1
            yield rows
    if first_fault and not sample:
        raise first_fault
    _check_tags(text, sample)


def _check_tags(text: Text, tags: list[str]) -> None:
    strange = [tag for tag in tags if tag not in TO_UD]
    if 2 * len(strange) > len(tags):
        raise AdjlibError(
            f"{text.name}: tags such as {quoted(strange[0])} are not TreeTagger's English ones "
            "(JJ, NN, NNS, ...); convert the corpus to CoNLL-U"
        )


def _sentences(text: Text) -> Iterator[tuple[_Rows, AdjlibError | None]]:
    """Each sentence's rows, with the first thing wrong with it, if any."""
    rows: _Rows = []
    fault = None
    width = 0
    inside = False  # between <s> and </s>; elsewhere the tag SENT ends a sentence
    for first, block in text.blocks():
        for number, line in enumerate(block[:-1].split("\n"), first):
            cells = line.split("\t")
            if line[:1] == "<" and MARKUP.fullmatch(line):
                if ends := bool(_BOUNDARY.match(line)):
                    inside = line.startswith(("<s>", "<s "))
            elif len(cells) == width or (not width and len(cells) in _LAYOUTS):
                width = len(cells)
                rows.append(cells)
                ends = not inside and cells[_LAYOUTS[width][0]] == "SENT"
                if width == 6 and not (cells[3].isdigit() and cells[4].isdigit()):
                    fault = fault or text.error(number, "the index or the head is not a number")
                if len(rows) > LONGEST_SENTENCE:
                    raise text.error(
                        number, f"a sentence longer than the limit of {LONGEST_SENTENCE:,} lines"
                    )
            elif not (ends := not line.strip()):
                fault = fault or text.error(number, _wrong_width(line, width))
            if ends and (rows or fault):
                yield rows, fault
                rows, fault = [], None
    if rows or fault:
        yield rows, fault


def _wrong_width(line: str, width: int) -> str:
    found = line.count("\t") + 1
    if found == 1 and len(line.split()) in _LAYOUTS:
        return "the columns are separated by spaces; a vertical file needs tabs"
    return (
        f"{found} tab-separated columns where there should be {width or '3 or 6'}; "
        "mend the row, or drop such sentences with --skip-bad"
    )
