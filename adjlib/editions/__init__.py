"""Editions: small TOML files that name the corpora and vectors that the book runs on."""

from adjlib.editions.edition import Edition
from adjlib.editions.file import BUILT_IN, load_edition

__all__ = ["BUILT_IN", "Edition", "load_edition"]
