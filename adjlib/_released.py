"""Where the modules of release 0.1 went, so that a copied notebook still finds its imports."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# An old module, and the modules that now hold its names.
MOVED = {
    "chapter": ("book.released",),
    "cinque": ("book.cinque_phrases",),
    "comparisons": ("book.released",),
    "corpora.runs": ("corpora.rule",),
    "curves": ("book.released",),
    "display": ("book.released", "book.prose"),
    "model.baselines": ("model.counting.baselines",),
    "model.blend": ("model.counting.blend",),
    "model.classes": ("book.classes",),
    "model.committee": ("model.network.committee",),
    "model.exact": ("model.latent.exact",),
    "model.network_training": ("model.network.training",),
    "model.nouns": ("model.counting.nouns",),
    "model.refit": ("model.latent.refit",),
    "model.scalar": ("model.counting.scalar",),
    "model.total_order": ("model.latent.total_order",),
    "model.training": ("model.fitting", "model.latent.training"),
    "norms": ("corpora.norms",),
    "plots": ("book.released", "book.plots"),
    "results": ("book.results",),
    "splits": ("stats.splits",),
    "universal20.paper": ("book.merlo",),
}


class _Forwarder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        package, _dot, rest = name.partition(".")
        return ModuleSpec(name, self) if package == "adjlib" and rest in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        for home in reversed(MOVED[module.__name__.removeprefix("adjlib.")]):
            names = vars(import_module(f"adjlib.{home}"))
            vars(module).update({name: names[name] for name in names if name[0] != "_"})


def forward_old_paths() -> None:
    """Let Python import each old path in `MOVED`."""
    sys.meta_path.append(_Forwarder())
