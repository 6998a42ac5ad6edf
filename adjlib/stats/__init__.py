"""Splits, frames of scores, intervals and tests."""

from adjlib.stats.estimates import ALPHA, Estimate, difference, macro_accuracy
from adjlib.stats.frames import accuracy, lead, permutation_p, score
from adjlib.stats.significance import RESAMPLES, chance_test, holm, paired_test, random_scores
from adjlib.stats.splits import Split, shuffled, split_by_token, split_by_type

__all__ = [
    "ALPHA",
    "RESAMPLES",
    "Estimate",
    "Split",
    "accuracy",
    "chance_test",
    "difference",
    "holm",
    "lead",
    "macro_accuracy",
    "paired_test",
    "permutation_p",
    "random_scores",
    "score",
    "shuffled",
    "split_by_token",
    "split_by_type",
]
