"""What only the notebooks of release 0.1 call. They held their results in nested dicts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd
from IPython.display import Markdown, display
from numpy.typing import ArrayLike

from adjlib.book import chapter, plots, tables
from adjlib.book.prose import p_text, signed
from adjlib.book.rules import Ruling
from adjlib.stats import ALPHA, Estimate, difference, holm, paired_test


def grade(*held: Any) -> str:
    """The verdict on a claim with several parts, from which of them held."""
    return Ruling("", tuple("replicated" if part else "not replicated" for part in held)).grade


class Chapter(chapter.Chapter):
    """A chapter that records its numbers apart from showing them."""

    def record(
        self, table: str, row: Any, column: Any, value: Any, published: Any = None, n: Any = None
    ) -> None:
        """Record one number or estimate."""
        estimate = value if isinstance(value, Estimate) else (value, None, None, n, None)
        self.record_table(table, {row: {column: estimate}}, {row: {column: published}})

    def record_table(self, table: str, values: Any, published: Any = None) -> None:
        """Record a frame, or `{row: {column: value}}`, of numbers or estimates."""
        found = tables.results(table, _frame(values, published), "")
        self._results[table] = list(
            {r.cell: r for r in [*self._results.get(table, []), *found]}.values()
        )
        self._save()

    def verdict(self, claim: str, where: str, published: str, ours: str, verdict: str) -> str:
        """Put a claim on the scorecard, and return it as Markdown."""
        row = {"where": where, "published": published, "ours": ours, "verdict": verdict}
        self._keep({"chapter": self.name, "claim": claim, **row})
        return f"**{verdict.capitalize()}:** {claim}. The paper: {published}. Here: {ours}.\n\n"


def _frame(values: Any, published: Any = None) -> pd.DataFrame:
    ours, theirs = (
        given.to_dict("index") if isinstance(given, pd.DataFrame) else given or {}
        for given in (values, published)
    )
    cells = {
        (row, column): (
            *(value if isinstance(value, tuple) else (value, None, None, None, None)),
            theirs.get(row, {}).get(column),
        )
        for row, found in ours.items()
        for column, value in found.items()
    }
    index = pd.MultiIndex.from_tuples(cells, names=[None, None])
    return pd.DataFrame(list(cells.values()), index, [*Estimate._fields, "paper"], dtype=float)


def estimates_table(estimates: Any, published: Any = None) -> pd.DataFrame:
    """`{row: {column: estimate}}` with one line per estimate, beside the paper's value."""
    return tables.readable(_frame(estimates, published), "ours")


def show(figure: Any, caption: str, alt: str) -> None:
    """Show a figure with its caption."""
    display(plots.image(figure, alt), Markdown(f"*Figure.* {caption}"))


def dots(
    estimates: Any,
    published: Any = None,
    chance: Any = None,
    label: str = "Accuracy",
    axes: Any = None,
) -> Any:
    """`plots.dots` for `{row: {series: estimate}}`."""
    return plots.dots(_frame(estimates, published), chance, label, axes)


def curves(
    estimates: Any, setting: str, label: str = "Accuracy", log: bool = True, axes: Any = None
) -> Any:
    """`plots.curves` for `{setting's value: {series: estimate}}`."""
    return plots.curves(_frame(estimates), setting, label, log, axes)


class Comparison(NamedTuple):
    """How far one set of scores is ahead of another, with its p before and after Holm."""

    gap: Estimate
    p: float
    corrected: float

    @property
    def sign(self) -> int:
        """1 if significantly ahead after the correction, -1 if behind, and otherwise 0."""
        return 0 if self.corrected >= ALPHA else 1 if self.gap.value > 0 else -1

    def says(self, ahead: str, behind: str, level: str) -> str:
        """The wording that fits the outcome, followed by the evidence."""
        return f"{[level, ahead, behind][self.sign]} ({self})"

    def __str__(self) -> str:
        return f"{signed(self.gap.value)}, {p_text(self.corrected)}"


def compare(pairs: Mapping[Any, tuple[ArrayLike, ArrayLike]]) -> dict[Any, Comparison]:
    """Test each `(first, second)` pair of scores, and correct over the whole family.

    >>> found = compare({"a against b": ([1] * 30, [0, 1] * 15)})
    >>> found["a against b"].says("wins", "loses", "draws")
    'wins (+0.500, p < 0.001)'
    """
    p_values = [paired_test(*pair) for pair in pairs.values()]
    corrected = holm(p_values) if pairs else []
    return {
        name: Comparison(difference(*pair), p, adjusted)
        for (name, pair), p, adjusted in zip(pairs.items(), p_values, corrected, strict=True)
    }


def comparisons_table(comparisons: Mapping[Any, Comparison]) -> pd.DataFrame:
    """One line for each comparison."""
    lines = {
        name: {
            "difference": signed(gap.value),
            "95% interval": f"{signed(gap.low)} to {signed(gap.high)}",
            "n": f"{gap.n:,}",
            "p": p_text(p).removeprefix("p ").removeprefix("= "),
            "p after Holm": p_text(corrected).removeprefix("p ").removeprefix("= "),
        }
        for name, (gap, p, corrected) in comparisons.items()
    }
    return pd.DataFrame.from_dict(lines, orient="index")


def gaps(comparisons: Mapping[Any, Comparison]) -> dict[str, dict[str, Estimate]]:
    """The differences, as `Chapter.record_table` takes them. A resampled p is not recorded."""
    return {
        ", ".join(map(str, name)) if isinstance(name, tuple) else str(name): {"difference": c.gap}
        for name, c in comparisons.items()
    }
