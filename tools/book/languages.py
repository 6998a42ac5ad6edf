"""A page for each language, written from the accepted results."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from adjlib.book import LANGUAGES, escaped, language_name
from adjlib.book.results import Result, read_results
from adjlib.universal20 import order_from_pairs
from tools.book.contents import PUBLISHED, Book
from tools.book.pages import exhibits, title
from tools.book.published import published

INDEX = "languages/index"
_DATA, _ADJECTIVES, _ORDER = "language-data", "language-adjectives", "u20-languages"
_ENGLISH_ONLY = ("leung-4", "leung-5", "leung-cinque")
_PAIRS = "Share of each pair that stands in the order named. Numerals are counted by type."
_GROUPS = {
    "annotated": "Treebanks of UD 2.5",
    "world": "Treebanks of UD 2.15",
    "wiki": "Wikipedia",
    "web": "The web",
}
Tables = dict[str, list[Result]]


class _Home(NamedTuple):
    """Where a table stands in the book."""

    chapter: str
    link: str
    caption: str


def write_pages(book: Book, shown: dict[Path, NotebookNode], source: Path) -> None:
    """Write `languages/` under `source`. A link lands on its table if this build has `shown` it."""
    homes, by_language = {}, set()
    for script in book.chapters():
        notebook = published(book, script)
        present = {exhibit.anchor for exhibit in exhibits(shown[script])}
        for name, anchor, csv, caption in exhibits(notebook):
            link = f"../notebooks/{script.stem}.ipynb" + (f"#{anchor}" if anchor in present else "")
            unlinked = re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", caption)
            homes.setdefault(name, _Home(title(notebook), link, unlinked))
            labels = {line.partition(",")[0] for line in csv.splitlines()}
            if csv.startswith("language,") or len(labels & LANGUAGES.keys()) > 10:
                by_language.add(name)
    homes[_ORDER] = homes[_ORDER]._replace(caption=_PAIRS)  # the chapter's own speaks of colours
    found: dict[str, Tables] = defaultdict(lambda: defaultdict(list))
    for result in read_results(book.accepted / f"{PUBLISHED}.csv"):
        code, _, rest = result.row.partition(", ")
        if result.table in by_language and code in LANGUAGES:
            found[code][result.table].append(result._replace(row=rest))
        elif result.table in _ENGLISH_ONLY:
            found["en"][result.table].append(result)
    (source / "languages").mkdir()
    for code, tables in found.items():
        page = source / "languages" / f"{code}.md"
        page.write_text(_page(code, tables, homes), encoding="utf-8")
    (source / f"{INDEX}.md").write_text(_index(found), encoding="utf-8")


def _index(found: dict[str, Tables]) -> str:
    rows = []
    for code in sorted(found, key=language_name):
        tables = found[code]
        phrases = sum(result.value for result in tables.get(_DATA, []))
        transfer = (f"{r.value:.3f}" for r in tables.get("leung-7", []) if r.column == "MF")
        link, family = f"[{language_name(code)}]({code}.md)", LANGUAGES[code].family
        rows.append([link, family, f"{phrases:,.0f}", next(transfer, ""), _order(tables)])
    return (
        f"# Languages\n\nWhat the book found in each of {len(found)} languages, on the "
        f"{PUBLISHED} edition. Click a heading to sort by it. *Table 7* is the accuracy of the "
        "paper's model, for the twenty languages on which the paper tests it. *Order* is that of "
        "demonstrative, numeral, adjective and noun in the language's treebanks, with braces round "
        "words whose order they leave open.\n\n:::{container} sortable\n"
        + _table(["Language", "Family", "Phrases", "Table 7", "Order"], rows)
        + "\n:::\n"
    )


def _page(code: str, tables: Tables, homes: dict[str, _Home]) -> str:
    name, branch, family, side = LANGUAGES[code]
    kin = ", ".join(dict.fromkeys([branch, family]))
    parts = [
        f"---\norphan: true\n---\n\n# {name}",
        f"{name} (`{code}`; {kin}) usually puts adjectives {side} the noun. This page gathers its "
        f"results on the {PUBLISHED} edition, as others do for [each language](index.md).",
        "## Data",
    ]
    if counts := [[_GROUPS[r.column], f"{r.value:,.0f}"] for r in tables.get(_DATA, []) if r.value]:
        parts.append(_table(["Source", "Phrases of two or more adjectives"], counts))
    else:
        parts.append(f"The book's corpora hold no {name} phrase of two or more adjectives.")
    if words := sorted(tables.get(_ADJECTIVES, []), key=lambda result: result.value):
        parts += [
            "## Its commonest adjectives",
            "From far from the noun to next to it, as "
            f"[the paper's model places them]({homes[_ADJECTIVES].link}):",
            " → ".join(f'&lrm;<bdi lang="{code}">*{escaped(w.row)}*</bdi>' for w in words),
        ]
    parts.append("## Universal 20")
    if order := _order(tables):
        parts.append(
            f"[Its treebanks]({homes[_ORDER].link}) put demonstrative (Dem), numeral (Num), "
            f"adjective (Adj) and noun (N) in this order: **{order}**."
            + (" The order inside the braces is open." if "{" in order else "")
        )
    else:
        parts.append("The book has no treebank that settles its order of modifiers and noun.")
    parts += _scores(tables, homes)
    return "\n\n".join(parts) + "\n"


def _scores(tables: Tables, homes: dict[str, _Home]) -> list[str]:
    parts, chapter = [], None
    for table, results in tables.items():
        if not (estimates := [result for result in results if result.low is not None]):
            continue
        home = homes[table]
        if home.chapter != chapter:
            parts.append(f"### {(chapter := home.chapter)}")
        rows = [
            [
                escaped(f"{r.row}, {r.column}" if r.row else r.column),
                f"{r.value:.3f}",
                "" if r.published is None else f"{r.published:.3f}",
                f"{r.low:.3f} to {r.high:.3f}",
                f"{r.n:,.0f}" if r.n else "",
            ]
            for r in estimates
        ]
        parts.append(f"{home.caption} [See it in the chapter]({home.link}).")
        parts.append(_table(["Score", "Ours", "Paper", "95% interval", "n"], rows))
    return (
        ["## Scores", "The [glossary](../book/glossary.md) has the terms.", *parts] if parts else []
    )


def _order(tables: Tables) -> str:
    pairs = {result.column: result.value for result in tables.get(_ORDER, [])}
    return order_from_pairs(pairs) if pairs else ""


def _table(header: list[str], rows: list[list[str]]) -> str:
    """Markdown, without the columns that are empty."""
    used = [i for i in range(len(header)) if any(row[i] for row in rows)]
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(line[i] for i in used) + " |" for line in lines)
