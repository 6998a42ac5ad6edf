"""Which words a trained model puts in which class, as a table and as a figure."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from adjlib.book import plots

if TYPE_CHECKING:  # it needs torch, which many chapters do without
    from adjlib.model import LatentModel


def class_table(
    model: "LatentModel", words: Sequence[str], language: str = "en", run: int = 0
) -> pd.DataFrame:
    """Each word's likeliest `class` in one run, and its expected class, `position`, over all.

    Classes count from 1. With a fixed W, class 1 stands farthest from the noun.
    """
    q = model.class_probabilities(words, language)
    position = q @ np.arange(1, q.shape[2] + 1)
    columns = {"class": q[run].argmax(axis=1) + 1, "position": position.mean(axis=0)}
    return pd.DataFrame(columns, index=pd.Index(words, name="word"))


def class_figure(table: pd.DataFrame) -> Axes:
    """Draw a `class_table` as bands of words, by their expected class to the nearest whole one.

    Under a fixed W most words are spread thinly over the classes, so the likeliest class alone
    would show two large bands and hide the order within them.
    """
    bands = {
        number: textwrap.wrap(", ".join(members.sort_values("position").index), 61)
        for number, members in table.groupby(table["position"].round().astype(int))
    }
    heights = np.array([len(lines) + 0.8 for lines in bands.values()])
    middles = np.cumsum(heights) - heights / 2
    _, axes = plt.subplots(figsize=(plots.WIDTH, 0.3 + 0.19 * heights.sum()))
    for i, (lines, middle) in enumerate(zip(bands.values(), middles, strict=True)):
        colour = (plots.SKY, plots.ORANGE)[i % 2]
        axes.barh(middle, 1, height=heights[i] - 0.15, color=colour, alpha=0.18)
        axes.text(0.01, middle, "\n".join(lines), va="center", linespacing=1.35, parse_math=False)
    axes.set_yticks(middles, [str(number) for number in bands])
    axes.set(xticks=[], xlim=(0, 1), ylim=(heights.sum(), 0))
    axes.set_ylabel("Expected class")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return axes
