"""The base model's measurements, shared by the fast graph and the training model."""

import numpy as np

WIDTH, HEADS, LAYERS = 768, 12, 12
HEAD_WIDTH = WIDTH // HEADS
EPSILON = 1e-7
SCORE_SCALE = (3 * HEAD_WIDTH) ** -0.5
LINEARS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
}
NORMS = {"mix_norm": "attention.output.LayerNorm", "shrink_norm": "output.LayerNorm"}
"""Our names for the parts of a layer, and the checkpoint's."""
_EXACT, _BUCKETS, _FARTHEST = 128, 256, 511


def position_rows(distances: np.ndarray) -> np.ndarray:
    """The row of the position table for each distance from key to query: exact nearby, logarithmic beyond."""
    size = np.maximum(abs(distances), _EXACT)
    far = np.ceil(np.log(size / _EXACT) / np.log(_FARTHEST / _EXACT) * (_EXACT - 1)) + _EXACT
    buckets = np.where(size > _EXACT, far * np.sign(distances), distances)
    return np.clip(buckets + _BUCKETS, 0, 2 * _BUCKETS - 1).astype(np.int64)
