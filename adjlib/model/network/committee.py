"""Join several trained networks into one, whose log odds are the mean of theirs."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag

from adjlib.errors import AdjlibError
from adjlib.model.network.model import NetworkOrderer


def committee(networks: Sequence[NetworkOrderer]) -> NetworkOrderer:
    """One wide network in which each member keeps its own hidden units."""
    if not networks:
        raise AdjlibError("a committee needs at least one network")
    first, size = networks[0], len(networks)
    if any(network.settings["recipe"] != first.settings["recipe"] for network in networks):
        raise AdjlibError("a committee's networks must share their recipe")
    contexts = sorted({name for network in networks for name in network.settings["contexts"]})
    members = [network.state()[0] for network in networks]
    for member, network in zip(members, networks, strict=True):
        # Row 0 is all zeros, and stands for a context that this member never met.
        row = {name: i for i, name in enumerate(network.settings["contexts"], 1)}
        member["contexts"] = member["contexts"][[0, *(row.get(name, 0) for name in contexts)]]

    def each(name: str) -> list[np.ndarray]:
        return [member[name].astype(float) for member in members]

    fit = members[0]["nouns"].shape[1]
    rank = (members[0]["traits"].shape[1] - fit) // 2
    shifts, tilts = zip(*(np.hsplit(table, 2) for table in each("contexts")), strict=True)
    outs, ins, fits = zip(*(np.hsplit(t, [rank, 2 * rank]) for t in each("traits")), strict=True)
    weights = {
        "input": np.hstack(each("input")),
        "bias": np.hstack(each("bias")),
        "contexts": np.hstack([*shifts, *tilts]),
        "distance": np.hstack(each("distance")) / size,
        "traits": np.hstack([block_diag(*outs) / size, block_diag(*ins), block_diag(*fits) / size]),
        "nouns": np.hstack(each("nouns")),
    }
    for table in {"spellings", "links"}.intersection(members[0]):
        weights[table] = np.mean(each(table), axis=0)
    seeds = [network.settings["seed"] for network in networks]
    settings = first.settings | {"contexts": contexts, "seed": seeds}
    return NetworkOrderer(weights, settings, first.vectors)
