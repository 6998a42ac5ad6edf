"""`adjlib evaluate`."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

import adjlib
from adjlib.cli.common import add_model_options, print_json

SUMMARY = "score a model on phrase tables"
EXAMPLE = "test.tsv --model mf"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "tables", nargs="+", metavar="TABLE", help="a phrase table; - is standard input"
    )
    add_model_options(parser)


def run(options: Namespace) -> None:
    """Print the accuracy in each language and over all."""
    result = adjlib.evaluate(options.tables, options.model, vectors=options.vectors)
    if options.json:
        print_json(asdict(result))
        return
    print(f"{'language':8}  {'n':>10}  accuracy  95% interval    random  p")
    for name, score in [*result.languages.items(), ("overall", result)]:
        print(
            f"{name:8}  {score.n:>10,}  {score.accuracy:8.3f}  {score.low:.3f} to {score.high:.3f}"
            f"  {score.random:6.3f}  {score.p:.4f}"
        )
