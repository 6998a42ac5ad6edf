"""Cut a file with a word on each line into sentences, each a grid of cells, and check them.

A sentence is cut at one stroke and checked a column at a time, which is quick. Only text that
fails this check is gone through line by line.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile
from typing import NamedTuple

from adjlib._io.text import LONGEST_LINE, Text
from adjlib.corpora import layouts
from adjlib.corpora import tally as counts
from adjlib.corpora.layouts import MARKUP, NOT_A_WORD, PENN, UD, Layout
from adjlib.corpora.rule import LONGEST_SENTENCE
from adjlib.corpora.tally import Tally, Wordless
from adjlib.errors import AdjlibError, quoted

_LARGEST_SENTENCE = 8 * LONGEST_LINE  # characters
IDS = [str(number) for number in range(1, LONGEST_SENTENCE + 1)]
_HEADS = {"_", "0", *IDS}
_SAME_TAGS = {"_", *(tag for tag in UD if UD[tag] == tag)} - {"SPACE"}
_LINES = re.compile(r"\s*\n|.*\n")  # a run of blank lines is taken at once
_COMMENTS = re.compile(r"(?:#.*\n)*")
_MARKUP_LINES = re.compile(r"(?:[<#][^\t\n]+\n)*")
_FIRST_ROW = re.compile(r"(?:1|1-[0-9]+|0\.[0-9]+)\s")
_WORD_ROW = re.compile(r"[0-9]+\s")
_SENTENCE_MARK = re.compile(r"<(?:s|sentence)[ >]")
_BOUNDARY = re.compile(r"</?(?:s|sentence|p|paragraph|text|doc|corpus)\b")
# spaCy makes words of tabs and line ends, which break their row and the comment `# text`.
_SPACE_ROW = re.compile(r"(?m)^([0-9]+)\t\s[\s_]*\t(?:SPACE|\w+(?=\t_SP\t))")
_BROKEN_TEXT = re.compile(
    r"(?m)^# text ?=.*\n(?:(?!#|[0-9][-.0-9]*(?:\t|(?: +\S+){7})).*\n){1,50}(?=(?:#.*\n)*1[-\t])"
)


class Grid(NamedTuple):
    """A sound sentence: its cells row after row, each row's line and UD tag, and its comments."""

    layout: Layout
    cells: list[str]
    width: int
    lines: Sequence[int]
    tags: list[str]
    notes: str

    def column(self, name: str) -> list[str]:
        at = self.layout.places.get(name)
        return ["_"] * len(self.tags) if at is None else self.cells[at :: self.width]


_Piece = tuple[int, list[str]]  # the number of the first line, and the lines


def read_grids(
    text: Text, columns: str | Sequence[str] | None, tally: Tally
) -> Iterator[Grid | AdjlibError]:
    """Each sentence, or what is wrong with it."""
    blocks = dropwhile(lambda block: block[1].isspace(), text.blocks())
    number, start = next(blocks, (0, ""))
    if not start:
        raise Wordless(f"{text.name} is empty")
    while start.count("\t") < 10 * layouts.SAMPLE and len(start) < LONGEST_LINE:
        if not (more := next(blocks, None)):
            break
        start += more[1]
    layout = layouts.layout_of(text, start, number, columns)
    if layout.names != layouts.CONLLU:
        tally[counts.LAYOUT.format(" ".join(layout.names))] += 1
    if layout.penn and layout.numbered:
        tally[counts.PENN_TAGS] += 1
    gap = "\n</s>\n" if "\n</s>\n" in start and not layout.numbered else "\n\n"
    starts = [gap + "#", gap + "1\t"] if layout.numbered else [gap]
    stops = not (layout.numbered or gap in start or _SENTENCE_MARK.search(start))
    leading, rest = _COMMENTS if layout.numbered else _MARKUP_LINES, ""
    for block in chain([start], (block for _, block in blocks), [""]):
        rest += block
        cut = next((at for at in map(rest.rfind, starts) if at > 0), -1)
        if block and (cut < 0 or "\n" * 64 in rest):  # no gap to cut at, or far too many
            *pieces, (number, lines) = _split(text, layout, _mended(rest), number, stops)
            yield from _judged(text, layout, pieces)
            rest = "".join(lines)
            continue
        whole, rest = (rest[:cut], rest[cut + len(gap) :]) if block else (rest, "")
        whole = _mended(whole) if "SPACE" in whole or "_SP" in whole else whole
        for paragraph in whole.split(gap):
            notes = leading.match(paragraph)[0]  # type: ignore[index]
            if "global.columns" in notes and not columns:  # files that were joined
                layout = layouts.layout_of(text, paragraph, number, None)
            end = number + paragraph.count("\n") + 1
            if paragraph and not paragraph.isspace():
                rows = range(number + notes.count("\n"), end)
                if not stops and (grid := _grid(layout, paragraph[len(notes) :], rows, notes)):
                    yield grid
                else:
                    pieces = _split(text, layout, _mended(paragraph + "\n"), number, stops)
                    yield from _judged(text, layout, pieces)
            number = end + gap.count("\n") - 1


def _mended(lines: str) -> str:
    """Join what whitespace has broken apart. Empty comments keep the later lines' numbers."""
    lines = _BROKEN_TEXT.sub(
        lambda text: " ".join(text[0].split()) + "\n" + "#\n" * (text[0].count("\n") - 1), lines
    )
    return _SPACE_ROW.sub(lambda row: "#\n" * row[0].count("\n") + f"{row[1]}\t_\t_\tSPACE", lines)


def _grid(layout: Layout, rows: str, lines: Sequence[int], notes: str) -> Grid | None:
    """These rows as a sentence, or None unless they are exactly one, and well formed."""
    cells = rows.replace("\n", "\t").split("\t")
    width, odd = divmod(len(cells), len(lines))
    if odd or width < len(layout.names) or len(lines) > LONGEST_SENTENCE:
        return None
    if not layout.numbered:
        if any(row.count("\t") + 1 != width for row in rows.split("\n")):
            return None
    elif (ids := cells[::width]) != IDS[: len(ids)]:
        others = [at for at, id in enumerate(ids) if not id.isdigit() and NOT_A_WORD.fullmatch(id)]
        lines = _without(others, cells, width, lines)
        if not lines or cells[::width] != IDS[: len(lines)]:
            return None
    if "HEAD" in layout.places and not _HEADS.issuperset(cells[layout.places["HEAD"] :: width]):
        return None
    tags = cells[layout.tag :: width]
    if layout.penn or not _SAME_TAGS.issuperset(tags):
        meaning, other = (PENN, "X") if layout.penn else (UD, "")
        tags = [meaning.get(tag, tag if tag == "_" else other) for tag in tags]
        if "" in tags or (width > len(layout.names) and 2 * tags.count("X") > len(tags)):
            return None
        if "SPACE" in tags:
            spaces = [at for at, tag in enumerate(tags) if tag == "SPACE"]
            lines, tags = _without(spaces, cells, width, lines), [t for t in tags if t != "SPACE"]
    return Grid(layout, cells, width, lines, tags, notes)


def _without(rows: list[int], cells: list[str], width: int, lines: Sequence[int]) -> list[int]:
    """Take some rows out of the cells, and give the lines of the others."""
    kept = list(lines)
    for at in reversed(rows):
        del cells[at * width : (at + 1) * width], kept[at]
    return kept


def _split(text: Text, layout: Layout, chunk: str, number: int, stops: bool) -> list[_Piece]:
    """Cut lines into sentences: at blank lines and markup, and where the numbering starts again.

    With `stops`, for a file that has none of these, a full stop ends a sentence too.
    """
    pieces: list[_Piece] = [(number, [])]
    words = size = 0  # the lines up to the last word, and the characters, of the last piece
    for line in _LINES.findall(chunk):
        start, lines = pieces[-1]
        blank = line.isspace()
        if blank or (line[0] == "<" and _BOUNDARY.match(line)):
            pieces.append((number + blank * line.count("\n"), []))
            words = size = 0
        elif words and layout.numbered and _FIRST_ROW.match(line):
            while words < len(lines) and lines[words][0] != "#":
                words += 1
            pieces.append((start + words, lines[words:]))  # the comments go with what follows
            del lines[words:]
            words = size = 0
        number += line.count("\n")
        if blank:
            continue
        start, lines = pieces[-1]
        lines.append(line)
        words = len(lines) if layout.numbered and _WORD_ROW.match(line) else words
        if len(lines) > LONGEST_SENTENCE or (size := size + len(line)) > _LARGEST_SENTENCE:
            raise text.error(
                start,
                f"a sentence longer than the limit of {LONGEST_SENTENCE:,} lines "
                f"or {_LARGEST_SENTENCE:,} characters",
            )
        if stops and line[:-1].split("\t")[layout.tag :][:1] in (["SENT"], ["."]):
            pieces.append((number, []))
            size = 0
    return pieces


def _judged(text: Text, layout: Layout, pieces: Iterable[_Piece]) -> Iterator[Grid | AdjlibError]:
    for number, lines in pieces:
        rows, notes = {}, ""
        for at, line in enumerate(lines, number):
            comment = line[0] == "#" and (layout.numbered or "\t" not in line)
            if comment or (line[0] == "<" and MARKUP.fullmatch(line)):
                notes += line
            else:
                rows[at] = line[:-1]
        if rows:
            grid = _grid(layout, "\n".join(rows.values()), list(rows), notes)
            yield grid or _by_row(text, layout, rows, notes)


def _by_row(text: Text, layout: Layout, rows: dict[int, str], notes: str) -> Grid | AdjlibError:
    """The first thing wrong with a sentence; or the sentence, if some rows only run on."""
    width, expected, trimmed = len(layout.names), 1, []
    for number, row in rows.items():
        cells = row.split("\t")
        trimmed.append("\t".join(cells[:width]))
        if len(cells) == 1 and len(row.split()) >= width:
            return text.error(number, "the columns are separated by spaces; they need tabs")
        if len(cells) >= width and layout.numbered and NOT_A_WORD.fullmatch(cells[0]):
            continue
        tagged = len(cells) > layout.tag and cells[layout.tag] in (PENN if layout.penn else UD)
        if len(cells) < width or (len(cells) > width and not tagged):
            cause = f"{len(cells)} tab-separated columns where there should be {width}"
            return text.error(number, f"{cause}; a word may hold whitespace, or a tab be lost")
        if layout.numbered and cells[0] != str(expected):
            return text.error(number, f"the ID is {quoted(cells[0])} where {expected} should come")
        if not (tagged or layout.penn or cells[layout.tag] == "_"):
            tag = quoted(cells[layout.tag])
            return text.error(number, f"the tag {tag} is not one of UD's ({layouts.UD_TAGS})")
        if "HEAD" in layout.places and (head := cells[layout.places["HEAD"]]) not in _HEADS:
            return text.error(number, f"the HEAD {quoted(head)} is neither a word's ID, 0 nor '_'")
        expected += 1
    return _grid(layout, "\n".join(trimmed), list(rows), notes) or text.error(
        min(rows), "a sentence with only ranges or empty nodes, and no word"
    )
