#!/bin/sh
# Give the Python named by $1 spaCy's small English pipeline, which is not on PyPI.
set -eu
"$1" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("en_core_web_sm"))' && exit
command -v micromamba >/dev/null || exec "$1" -m spacy download en_core_web_sm-3.8.0 --direct

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
micromamba create --quiet --yes --no-deps --prefix "$scratch/env" --channel conda-forge \
    spacy-model-en_core_web_sm=3.8.0
find "$scratch/env" -name 'en_core_web_sm*' -prune \
    -exec cp -R {} "$("$1" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')" \;
