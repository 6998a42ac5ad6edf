"""Theories of Greenberg's Universal 20, and ways to test them against the world's languages."""

from adjlib.universal20.classifiers import naive_bayes, waode
from adjlib.universal20.comparison import compare
from adjlib.universal20.encoding import encode
from adjlib.universal20.features import theories
from adjlib.universal20.genera import read_languages
from adjlib.universal20.movement import derivations
from adjlib.universal20.orders import ORDERS, counts, obeys_universal_20
from adjlib.universal20.poisson import regress, regress_held_out
from adjlib.universal20.tasks import TASKS, Task
from adjlib.universal20.validation import cross_validate, hold_out_orders, shuffle_null

__all__ = [
    "ORDERS",
    "TASKS",
    "Task",
    "compare",
    "counts",
    "cross_validate",
    "derivations",
    "encode",
    "hold_out_orders",
    "naive_bayes",
    "obeys_universal_20",
    "read_languages",
    "regress",
    "regress_held_out",
    "shuffle_null",
    "theories",
    "waode",
]
