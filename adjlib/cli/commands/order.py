"""`adjlib order`."""

from argparse import ArgumentParser, Namespace

import adjlib
from adjlib.cli.common import add_model_options, print_json, word
from adjlib.errors import AdjlibError
from adjlib.phrases import SIDES

SUMMARY = "put adjectives in order"
EXAMPLE = "red big --noun dog"
_LISTED = 24  # every order of four adjectives


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("adjectives", nargs="+", type=word, metavar="ADJECTIVE", help="two to six, in any order")
    add("--lang", default="en", metavar="CODE", help="ISO 639 code (default: en)")
    add("--side", choices=SIDES, help="side of the noun (default: the language's usual one)")
    add("--noun", default="", type=word, help="the noun that they describe")
    add("--top", type=int, metavar="N", help="orders to list (default: 24, or all with --json)")
    add_model_options(parser)


def run(options: Namespace) -> None:
    """Print the best order, then every order's probability and each word's class."""
    if options.top is not None and options.top < 0:
        raise AdjlibError(f"--top must be 0 or more, not {options.top}")
    result = adjlib.order(
        options.adjectives if len(options.adjectives) > 1 else options.adjectives[0],
        options.lang,
        side=options.side,
        noun=options.noun,
        model=options.model,
        vectors=options.vectors,
    )
    if options.json:
        orders = [
            {"adjectives": phrase.adjectives, "probability": probability}
            for phrase, probability in result.orders[: options.top]
        ]
        best = {"best": str(result), **result.best._asdict()}
        print_json(best | {"orders": orders, "classes": result.classes})
        return
    print(result)
    if shown := result.orders[: _LISTED if options.top is None else options.top]:
        for phrase, probability in shown:
            print(f"  {probability:.3f}  {phrase}")
        if rest := [probability for _, probability in result.orders[len(shown) :]]:
            print(f"  {sum(rest):.3f}  ({len(rest)} more)")
        if result.classes:
            classes = ", ".join(f"{name} {number}" for name, number in result.classes.items())
            print(f"classes (1 is farthest from the noun): {classes}")
