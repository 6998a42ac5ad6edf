"""Encode words one at a time with a transformer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

_LONGEST = 32  # word pieces; no real word comes near
_BATCH = 256


def embed_words(
    tokenizer: Any, network: Any, words: Sequence[str]
) -> Iterator[tuple[list[str], np.ndarray]]:
    """Yield batches of words with an array of shape (words, 2, dimensions).

    A word has two views: the mean of the network's output, and the mean of its pieces' input
    embeddings. Words are batched by length, so that nothing is padded.
    """
    encoded = tokenizer(
        list(words), truncation=True, max_length=_LONGEST, return_special_tokens_mask=True
    )
    by_length = defaultdict(list)
    for i, pieces in enumerate(encoded["input_ids"]):
        by_length[len(pieces)].append(i)
    for same_length in by_length.values():
        for start in range(0, len(same_length), _BATCH):
            batch = same_length[start : start + _BATCH]
            pieces = torch.tensor([encoded["input_ids"][i] for i in batch])
            own = 1 - torch.tensor([encoded["special_tokens_mask"][i] for i in batch])[..., None]
            with torch.inference_mode():
                output = network(input_ids=pieces, attention_mask=torch.ones_like(pieces))
                embedded = network.get_input_embeddings()(pieces) * own
                views = [
                    output.last_hidden_state.mean(1),
                    embedded.sum(1) / own.sum(1).clamp(min=1),
                ]
            yield [words[i] for i in batch], torch.stack(views, dim=1).float().numpy()
