"""Cinque's (2005) derivations: merge Adj, Num and Dem in turn, and move what holds the noun."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from adjlib.universal20.orders import parse_order

#: A word, the trace of a move, or a pair of trees.
Tree = str | tuple["Tree", "Tree"]
TRACE = "_"
MERGE_SEQUENCE = ("Adj", "Num", "Dem")
NO_MOVE = "not"


def _words(tree: Tree) -> list[str]:
    if isinstance(tree, str):
        return [] if tree == TRACE else [tree]
    return _words(tree[0]) + _words(tree[1])


def _bracketed(tree: Tree) -> str:
    return tree if isinstance(tree, str) else f"[{_bracketed(tree[0])} {_bracketed(tree[1])}]"


class Step(NamedTuple):
    """One merge, the kind of move that follows it, the phrase that moved, and the result."""

    modifier: str
    move: str
    moved: Tree | None
    tree: Tree


class Derivation(NamedTuple):
    """The three steps that build one order. Printed, it shows each merge and move."""

    steps: tuple[Step, ...]

    @property
    def order(self) -> str:
        return " ".join(_words(self.steps[-1].tree))

    @property
    def moves(self) -> list[str]:
        """The kinds of the moves made, from first to last."""
        return [step.move for step in self.steps if step.move != NO_MOVE]

    @property
    def partial(self) -> str:
        """The kind of the last move below Dem."""
        return next((s.move for s in self.steps[-2::-1] if s.move != NO_MOVE), NO_MOVE)

    @property
    def complete(self) -> str:
        """The kind of the move over Dem."""
        return self.steps[-1].move

    def __str__(self) -> str:
        lines = []
        tree: Tree = "N"
        for step in self.steps:
            lines.append((f"merge {step.modifier}", _bracketed((step.modifier, tree))))
            tree = step.tree
            if step.moved is not None:
                lines.append(
                    (f"move {' '.join(_words(step.moved))} ({step.move})", _bracketed(tree))
                )
        width = max(len(action) for action, _ in lines)
        return "\n".join(f"{action:{width}}  {result}" for action, result in lines)


def _extractions(tree: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each constituent that holds the noun, with what is left when it has gone."""
    if "N" not in _words(tree):
        return
    yield tree, TRACE
    if not isinstance(tree, str):
        left, right = tree
        yield from ((moved, (rest, right)) for moved, rest in _extractions(left))
        yield from ((moved, (left, rest)) for moved, rest in _extractions(right))


def _next_steps(modifier: str, previous: Step | None) -> Iterator[Step]:
    complement = previous.tree if previous else "N"
    yield Step(modifier, NO_MOVE, None, (modifier, complement))
    for moved, rest in _extractions(complement):
        if rest == TRACE and (previous is None or previous.move != NO_MOVE):
            move = "whose-pp"
        else:
            move = "np" if _words(moved)[0] == "N" else "of-who-pp"
        yield Step(modifier, move, moved, (moved, (modifier, rest)))


def _markedness(derivation: Derivation) -> tuple[int, int, int]:
    moves = derivation.moves
    return moves.count("of-who-pp"), len(moves), moves.count("np")


@cache
def _enumerate() -> tuple[Derivation, ...]:
    histories: list[tuple[Step, ...]] = [()]
    for modifier in MERGE_SEQUENCE:
        histories = [
            (*steps, step)
            for steps in histories
            for step in _next_steps(modifier, steps[-1] if steps else None)
        ]
    return tuple(sorted(map(Derivation, histories), key=_markedness))


def derivations(order: str | Sequence[str] | None = None) -> list[Derivation]:
    """Every derivation of an order, or of all orders, the least marked first.

    Less marked means fewer `of-who-pp` moves, then fewer moves, then fewer `np` moves. An order
    that Cinque rules out has none.

    >>> print(derivations("Dem N Num Adj")[0])
    merge Adj    [Adj N]
    merge Num    [Num [Adj N]]
    move N (np)  [N [Num [Adj _]]]
    merge Dem    [Dem [N [Num [Adj _]]]]
    >>> derivations("Adj Num Dem N")
    []
    """
    name = None if order is None else parse_order(order)
    return [derivation for derivation in _enumerate() if name in (None, derivation.order)]
