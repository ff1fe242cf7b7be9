"""The downloaded checkpoint, and our trained changes to it."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from gaokao_mc.encoder.shape import LAYERS, LINEARS, NORMS
from gaokao_mc.errors import ResourceError

Weights = dict[str, np.ndarray]
_WORDS = "deberta.embeddings.word_embeddings.weight"
_MODULES = {
    "input_norm": "embeddings.LayerNorm",
    "position_norm": "encoder.LayerNorm",
    **{
        f"layers.{layer}.{ours}": f"encoder.layer.{layer}.{theirs}"
        for layer in range(LAYERS)
        for ours, theirs in (LINEARS | NORMS).items()
    },
}
_NAMES = {
    "positions": "deberta.encoder.rel_embeddings.weight",
    **{
        f"{ours}.{kind}": f"deberta.{theirs}.{kind}" for ours, theirs in _MODULES.items() for kind in ("weight", "bias")
    },
}


class Checkpoint:
    """The base model's half-precision safetensors file, mapped from disk so that unused rows cost no memory."""

    def __init__(self, path: Path) -> None:
        try:
            data = np.memmap(path, mode="r")
            start = 8 + int.from_bytes(data[:8].tobytes(), "little")
            header = json.loads(data[8 : min(start, 2**20)].tobytes())
            self._tensors = {
                name: data[start:][slice(*header[name]["data_offsets"])].view("<f2").reshape(header[name]["shape"])
                for name in (_WORDS, *_NAMES.values())
            }
        except (ValueError, KeyError) as error:
            raise ResourceError(f"{path} is not the whole base model: delete it to have it downloaded again") from error
        self.words = self._tensors[_WORDS]

    def weights(self) -> Weights:
        """Everything but the table of words, under our names."""
        return {ours: np.array(self._tensors[theirs], np.float32) for ours, theirs in _NAMES.items()}


def join(base: Weights, trained: Mapping[str, np.ndarray]) -> Weights:
    """Add the low-rank changes (`up` times `scale` times `down`) to the base. Other trained tensors replace its own."""
    joined = dict(base)
    for name, tensor in trained.items():
        module, _, kind = name.rpartition(".")
        if kind == "up":
            change = (tensor * trained[f"{module}.scale"]) @ trained[f"{module}.down"].astype(np.float32)
            joined[f"{module}.weight"] = base[f"{module}.weight"] + change
        elif kind not in ("down", "scale"):
            joined[name] = tensor.astype(np.float32)
    return joined
