"""The figures that Merlo prints, misprints included. Percentages are given as fractions."""

import math

import pandas as pd

from adjlib.universal20.tasks import TASKS, Task

_THEORIES = ["Cinque", "Cysouw", "Dryer"]
_CLASSES = Task("token", 4).class_names
_MOVES = ["not", "np", "of-who-pp", "whose-pp"]


def _confusion(*rows: list[int]) -> pd.DataFrame:
    return pd.DataFrame(rows, _CLASSES, _CLASSES)


def _percentages(rows: list[list[int]], index: list[str], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, index, columns) / 100


#: The paper's tables, by number.
TABLES = {
    2: _percentages(
        [
            [88, 58, 42, 98, 82, 90],
            [67, 21, 38, 96, 91, 38],
            [92, 54, 63, 99, 92, 71],
            [71, 50, 38, 97, 47, 28],
        ],
        [*_THEORIES, "Baseline"],
        [task.name for task in TASKS],
    ),
    3: _percentages(
        [[83, 100, 90], [82, 70, 76], [90, 56, 69], [56, 71, 62], [83, 82, 81]],
        [*_CLASSES, "weighted average"],
        ["precision", "recall", "F"],
    ),
    4: _confusion([101, 0, 0, 0], [21, 50, 0, 0], [0, 11, 19, 4], [0, 0, 2, 5]),
    5: pd.DataFrame([[63, 39, 11, 116], [110, 20, 30, 69]], ["partial", "complete"], _MOVES),
    6: pd.DataFrame(
        [[1, 40, 10, 17], [22, 12, 15, 6], [1, 22, 8, 6], [51, 1, 5, 9]],
        _MOVES,
        ["frequent partial", "frequent complete", "rare partial", "rare complete"],
    ),
    7: _percentages(
        [[94, 94, 94, 94, 82], [88, 91, 89, 91, 91], [96, 97, 96, 96, 92]],
        _THEORIES,
        ["precision", "recall", "F", "WAODE", "Naive Bayes"],
    ),
    8: _confusion([101, 0, 0, 0], [0, 71, 0, 0], [0, 10, 23, 1], [0, 0, 2, 5]),
    9: _confusion([101, 0, 0, 0], [0, 71, 0, 0], [1, 12, 21, 0], [0, 5, 5, 0]),
    10: _confusion([101, 0, 0, 0], [0, 71, 0, 0], [0, 7, 27, 0], [0, 0, 1, 6]),
}


def _as_printed(value: float, number: int) -> int:
    """A count, or a percentage rounded half up."""
    return math.floor(value * (1 if _holds_counts(number) else 100) + 0.5 + 1e-9)


def _holds_counts(number: int) -> bool:
    return pd.api.types.is_integer_dtype(TABLES[number].to_numpy())


def mismatches(ours: pd.DataFrame, number: int) -> list[tuple[str, str]]:
    """The (row, column) of each cell of a table where our value does not round to the paper's."""
    return [
        (row, column)
        for (row, column), theirs in TABLES[number].stack().items()
        if _as_printed(ours.loc[row, column], number) != _as_printed(theirs, number)
    ]


def beside(ours: pd.DataFrame, number: int) -> pd.DataFrame:
    """Our table as text, with the paper's value in brackets and a mark where the two differ."""
    table, differing = TABLES[number].astype(object), mismatches(ours, number)
    for (row, column), theirs in TABLES[number].stack().items():
        value = ours.loc[row, column]
        text = f"{value:.0f}" if _holds_counts(number) else f"{100 * value:.1f}"
        mark = " ≠" if (row, column) in differing else ""
        table.loc[row, column] = f"{text} ({_as_printed(theirs, number)}){mark}"
    return table.rename_axis(index=ours.index.name, columns=ours.columns.name)


def narrow(ours: pd.DataFrame, number: int) -> pd.DataFrame:
    """As `beside`, laid out for a phone: wide tables are turned, and classes take short names."""
    table = beside(ours, number).rename_axis(index=None, columns=None)
    if list(table.columns) == _CLASSES:
        return table.set_axis(["VF", "F", "R", "No"], axis=1)
    return table.T if table.shape[1] > table.shape[0] else table
