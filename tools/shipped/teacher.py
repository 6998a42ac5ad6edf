"""English pairs drawn from GPT-2, which has read far more than our corpora hold."""

from collections import Counter

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from wordfreq import word_frequency

from adjlib.phrases import Phrase

MODEL = "openai-community/gpt2"
OPENINGS = ("\nWe saw the", "\nThey have some")
FLATTEN = 0.15  # at 0 a pair comes as often as GPT-2 expects it, and at 1 all come alike
_MODIFIER = 1.5e6  # a plain adjective's count in our phrases, over its frequency in English
_BATCH = 256


def pair_logs(words: list[str]) -> tuple[list[str], np.ndarray]:
    """The words that are one token, and log p(a b) after an opening for every two of them.

    One step of the model gives every word that may follow `a`. A word counts with a capital if
    that is likelier.
    """
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL).eval()
    spellings = {w: tokenizer([f" {w}", f" {w.capitalize()}"])["input_ids"] for w in words}
    tables, chosen = [], {}
    with torch.inference_mode():
        for opening in OPENINGS:
            start = torch.tensor([tokenizer(opening)["input_ids"]])
            first = model(start).logits[0, -1].log_softmax(0)
            for word, (lower, upper) in spellings.items():
                if len(lower) == 1 or len(upper) == 1:
                    single = [ids[0] for ids in (lower, upper) if len(ids) == 1]
                    best = max(single, key=lambda token: first[token])
                    chosen.setdefault(word, best)
            tokens, rows = torch.tensor(list(chosen.values())), []
            for batch in tokens.split(_BATCH):
                past = model(start).past_key_values
                past.batch_repeat_interleave(len(batch))
                after = model(batch[:, None], past_key_values=past).logits[:, -1].log_softmax(1)
                rows.append(first[batch, None] + after[:, tokens])
            tables.append(torch.cat(rows))
    return list(chosen), torch.stack(tables).logsumexp(0).numpy()


def drawn_pairs(
    words: list[str], logs: np.ndarray, counts: Counter[str], size: int, seed: int
) -> list[Phrase]:
    """Pairs with no noun. Likely pairs of modifiers come most, in GPT-2's proportions."""
    either = np.logaddexp(logs, logs.T)
    # GPT-2 also expects *very* and *water* here, so a word counts as far as it is a modifier.
    uses = [counts[word] / word_frequency(word, "en", minimum=1e-7) / _MODIFIER for word in words]
    common = np.log(np.minimum(uses, 1))
    weights = np.exp(logs - either * FLATTEN + common + common[:, None], dtype=float)
    np.fill_diagonal(weights, 0)
    cells = np.random.default_rng(seed).choice(
        weights.size, size, p=weights.ravel() / weights.sum()
    )
    pairs = zip(*np.unravel_index(cells, weights.shape), strict=True)
    return [Phrase("en", "before", "", (words[a], words[b])) for a, b in pairs]
