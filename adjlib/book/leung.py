"""The settings and the figures that Leung, Emerson and Cotterell (2020) print."""

import pandas as pd

# A chapter that is run with another value for one of these is no longer a replication.
SETTINGS = {
    "language": "en",
    "classes": 15,
    "train": 10_000,
    "test": 1_000,
    "dev": 1_000,
    "known_share": 0.9,
    "train_each": 5_000,
    "test_each": 1_000,
    "sentences": 12_500,
}


def _table(rows: dict[str, list[float]], columns: list[str]) -> pd.Series:
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).stack()


TABLE_4 = _table(
    {"token": [0.843, 0.823, 0.483], "type": [0.836, 0.829, 0.482]}, ["EL", "EF", "Random"]
)
TABLE_5 = _table(
    {"Scrambled": [0.791, 0.797, 0.483], "Unscrambled": [0.784, 0.797, 0.483]},
    ["EL", "EF", "Random"],
)
