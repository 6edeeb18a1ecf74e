"""Texts as vectors, from the static embeddings that ship inside the wordllama package."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer, Tokenizer

Vectors = NDArray[np.float32]


def embed(texts: Sequence[str]) -> Vectors:
    """A row for each text. The more telling a word is, the longer its vector."""
    tokenizer, table = _model()
    encodings = (tokenizer.encode(text, add_special_tokens=False) for text in texts)
    return np.array([table[each.ids].sum(axis=0, dtype=np.float32) for each in encodings])


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return scaled


@cache
def _model() -> tuple[CompiledTokenizer, NDArray[np.float16]]:
    # The package's own loader misses its bundled tokenizer and downloads one, so it is not used.
    folder = distribution("wordllama").locate_file("wordllama")
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizers/l2_supercat_tokenizer_config.json")
    weights = load_file(f"{folder}/weights/l2_supercat_256.safetensors")
    return tokenizer.compile(), weights["embedding.weight"]
