"""The trained part of a reader, in the compact form that is shipped."""

import numpy as np

from gaokao_mc.encoder.weights import Weights
from training.model import Reader


def _rounded(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scale = np.maximum(abs(rows).max(1), 1e-12) / 127
    return np.round(rows / scale[:, None]).astype(np.int8), scale


def export(model: Reader) -> Weights:
    """Adapters in 8 bits, with one scale for each of their ranks; the small tensors in half precision."""
    trained = {name: value.detach().cpu().numpy() for name, value in model.trained().items()}
    shipped = {name: value.astype(np.float16) for name, value in trained.items()}
    for module in (name.removesuffix(".up") for name in trained if name.endswith(".up")):
        (up, up_scale), (down, down_scale) = _rounded(trained[f"{module}.up"].T), _rounded(trained[f"{module}.down"])
        shipped |= {f"{module}.up": up.T.copy(), f"{module}.down": down, f"{module}.scale": up_scale * down_scale}
    return shipped | {"depth": np.array(model.depth)}
