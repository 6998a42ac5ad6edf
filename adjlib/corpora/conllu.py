"""Read CoNLL-U, the format of Universal Dependencies.

Every sentence is checked a column at a time, which is quick. When phrases are wanted, only the
few sentences with two adjectives beside a noun go on to be parsed by the `conllu` package.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from conllu.parser import parse_token_and_metadata

from adjlib._io.text import LONGEST_LINE, Readable, Text, open_text
from adjlib.corpora import tally as counts
from adjlib.corpora.rule import LONGEST_SENTENCE, Word
from adjlib.corpora.tally import Tally
from adjlib.errors import AdjlibError, quoted

UD_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_TAGS = {*UD_TAGS.split(), "CONJ", "_"}  # CONJ is UD 1's name for CCONJ
_IDS = [str(number) for number in range(1, LONGEST_SENTENCE + 1)]
_HEADS = {"_": None, "0": 0} | {text: int(text) for text in _IDS}
_LARGEST_SENTENCE = 8 * LONGEST_LINE  # characters
_COMMENTS = re.compile(r"(?:#.*\n)*")
_NOT_A_WORD = re.compile(r"[0-9]+[-.][0-9]+")
_FIRST_ROW = re.compile(r"(?:1|1-[0-9]+|0\.[0-9]+)\s")
_WORD_ROW = re.compile(r"[0-9]+\s")
_FIELDS = ("form", "upos", "head", "lemma")


class Wordless(AdjlibError):
    """A treebank that is distributed without its words."""


class _Columns(NamedTuple):
    forms: list[str]
    tags: list[str]
    heads: list[str]
    lemmas: list[str]


def read_sentences(
    path: Readable, skip_bad: bool = False, tally: Tally | None = None
) -> Iterator[list[Word]]:
    """Every sentence of a CoNLL-U file, without its multiword ranges and empty nodes."""
    for forms, tags, heads, lemmas in _checked(path, skip_bad, tally):
        known = ["" if lemma == "_" else lemma for lemma in lemmas]
        yield list(map(Word._make, zip(forms, tags, map(_HEADS.get, heads), known, strict=True)))


def read_candidates(
    path: Readable, skip_bad: bool = False, tally: Tally | None = None
) -> Iterator[list[Word]]:
    """The sentences that could hold a phrase. The others are checked and counted all the same."""
    for columns in _checked(path, skip_bad, tally):
        tags = " ".join(columns.tags)
        if "ADJ ADJ NOUN" in tags or "NOUN ADJ ADJ" in tags:
            yield _parse(columns)


def _parse(columns: _Columns) -> list[Word]:
    # The package splits on two spaces as well as on tabs, and strips each row, so spaces are
    # hidden as NUL (which no text holds) and a constant column stands at each end.
    rows = "\n".join("\t".join(("_", *row, "_")) for row in zip(*columns, strict=True))
    tokens = parse_token_and_metadata(rows.replace(" ", "\0"), fields=("_", *_FIELDS))
    return [
        Word(
            token["form"].replace("\0", " "),
            token["upos"],
            token["head"],
            "" if token["lemma"] == "_" else token["lemma"].replace("\0", " "),
        )
        for token in tokens
    ]


def _checked(path: Readable, skip_bad: bool, tally: Tally | None) -> Iterator[_Columns]:
    """The sound sentences of a file, and an error if it turns out to be of no use as a whole."""
    tally = Counter() if tally is None else tally
    first_fault = None
    read = wordless = untagged = 0
    with open_text(path) as text:
        for sentence in _sentences(text):
            if isinstance(sentence, AdjlibError):
                if not skip_bad:
                    raise sentence
                first_fault = first_fault or sentence
                tally[counts.MALFORMED] += 1
            elif _blank(sentence.forms):
                wordless += 1
            else:
                read += 1
                untagged += _blank(sentence.tags)
                tally[counts.SENTENCES] += 1
                if _blank(sentence.heads):
                    tally[counts.UNPARSED] += 1
                yield sentence
    if wordless and not read:
        raise Wordless(
            f"{text.name}: every FORM is '_'; this treebank is distributed without its words"
        )
    if first_fault and not read:
        raise first_fault
    if read and untagged == read:
        raise AdjlibError(f"{text.name}: every UPOS is '_'; column 4 must hold UD's tags")
    if wordless:
        tally[counts.WORDLESS_SENTENCES] += wordless


def _blank(column: list[str]) -> bool:
    return column[0] == "_" and column.count("_") == len(column)


def _sentences(text: Text) -> Iterator[_Columns | AdjlibError]:
    """Each sentence's columns, or what is wrong with it."""
    number, rest = 1, ""
    for _, block in text.blocks():
        *paragraphs, rest = (rest + block).split("\n\n")
        for paragraph in paragraphs:
            if columns := _columns(paragraph):
                yield columns
            else:
                yield from _judged(text, _split(text, paragraph, number))
            number += paragraph.count("\n") + 2
        if not paragraphs and rest.strip():  # a file without blank lines must not pile up
            *whole, (number, lines) = _split(text, rest, number)
            yield from _judged(text, whole)
            rest = "\n".join(lines)
        elif not paragraphs:
            number, rest = number + rest.count("\n"), ""
    yield from _judged(text, _split(text, rest, number))


def _columns(sentence: str) -> _Columns | None:
    """The columns that we use, or None unless this is exactly one well-formed sentence."""
    comments = _COMMENTS.match(sentence)
    rows = sentence[comments.end() :] if comments else sentence
    cells = rows.replace("\n", "\t").split("\t")
    ids = cells[::10]
    if len(cells) != 10 * (rows.count("\n") + 1) or len(ids) > LONGEST_SENTENCE:
        return None
    columns = _Columns(cells[1::10], cells[3::10], cells[6::10], cells[2::10])
    if ids != _IDS[: len(ids)]:
        is_word = [cell.isdigit() or not _NOT_A_WORD.fullmatch(cell) for cell in ids]
        ids = list(compress(ids, is_word))
        if not ids or ids != _IDS[: len(ids)]:
            return None
        columns = _Columns(*(list(compress(column, is_word)) for column in columns))
    sound = _TAGS.issuperset(columns.tags) and _HEADS.keys() >= set(columns.heads)
    return columns if sound else None


def _split(text: Text, paragraph: str, number: int) -> list[tuple[int, list[str]]]:
    """Cut lines into sentences, at blank lines and wherever the numbering starts again."""
    pieces: list[tuple[int, list[str]]] = [(number, [])]
    has_words, size = False, 0
    for at, line in enumerate(paragraph.removesuffix("\n").split("\n"), number):
        blank = not line.strip()
        if blank or (has_words and _FIRST_ROW.match(line)):
            pieces.append((at + blank, []))
            has_words, size = False, 0
        if not blank:
            start, lines = pieces[-1]
            lines.append(line)
            has_words = has_words or bool(_WORD_ROW.match(line))
            size += len(line)
            if len(lines) > LONGEST_SENTENCE or size > _LARGEST_SENTENCE:
                raise text.error(
                    start,
                    f"a sentence longer than the limit of {LONGEST_SENTENCE:,} lines "
                    f"or {_LARGEST_SENTENCE:,} characters",
                )
    pieces[-1][1].append("")  # so that the last piece, joined again, ends its last line
    return pieces


def _judged(text: Text, pieces: list[tuple[int, list[str]]]) -> Iterator[_Columns | AdjlibError]:
    for number, lines in pieces:
        rows = {at: line for at, line in enumerate(lines, number) if line and line[0] != "#"}
        if rows:
            yield _columns("\n".join(rows.values())) or text.error(*_fault(rows))


def _fault(rows: dict[int, str]) -> tuple[int, str]:
    """The first bad line of a sentence, and what is wrong with it."""
    expected = 1
    for number, row in rows.items():
        cells = row.split("\t")
        if len(cells) == 1 and _WORD_ROW.match(row) and len(row.split()) >= 8:
            return number, "the columns are separated by spaces; CoNLL-U needs tabs"
        if len(cells) != 10:
            return number, (
                f"{len(cells)} tab-separated columns where CoNLL-U has 10; "
                "mend the row, or drop such sentences with --skip-bad"
            )
        if _NOT_A_WORD.fullmatch(cells[0]):
            continue
        if cells[0] != str(expected):
            return number, f"the ID is {quoted(cells[0])} where {expected} should come"
        if cells[3] not in _TAGS:
            return number, f"the tag {quoted(cells[3])} is not one of UD's ({UD_TAGS})"
        if cells[6] not in _HEADS:
            return number, f"the HEAD {quoted(cells[6])} is neither a word's ID, 0 nor '_'"
        expected += 1
    return min(rows), "a sentence with only ranges or empty nodes, and no word"
