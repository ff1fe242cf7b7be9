"""Build a graph on first use, keep it, and run it."""

import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.encoder.shape import WIDTH, position_rows
from gaokao_mc.encoder.weights import Checkpoint, Weights, join
from gaokao_mc.resources import SHIPPED, digest
from gaokao_mc.resources.catalogue import derived_file, fetch

if TYPE_CHECKING:
    from gaokao_mc.encoder.graph import Graph

log = logging.getLogger(__name__)

ACTIVITY = SHIPPED / "activity.safetensors"
_GRAPH_SOURCES = [Path(__file__).with_name(name) for name in ("graph.py", "shape.py", "weights.py")]


def _session(model: Path, unsigned: bool = False) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # else its official builds report their use to Microsoft
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # callers run a stream on each core
    options.enable_mem_pattern = False  # every sequence has another length
    options.log_severity_level = 3
    options.add_session_config_entry("session.x64quantprecision", str(int(unsigned)))
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@cache
def _signed_products_overflow() -> bool:
    """x86 processors without VNNI overflow in signed 8-bit products. They need unsigned ones, which are slower."""

    def build() -> bytes:
        from gaokao_mc.encoder.graph import overflow_probe

        return overflow_probe()

    ones = np.ones((8, WIDTH), np.float32)
    return not np.allclose(_session(derived_file("probe.onnx", build)).run(None, {"vectors": ones})[0], 127 * WIDTH)


class Network:
    """The base model, with trained changes if given. It may be run from several threads at once.

    `assemble` adds the layers to a graph and returns the outputs by name. `version` must change when `assemble`
    or `trained` does; the graph of an earlier one is then deleted.
    """

    def __init__(
        self,
        name: str,
        assemble: Callable[[Graph], dict[str, str]],
        trained: Weights | None = None,
        precision: str = "int8",
        version: str = "",
    ) -> None:
        self._checkpoint = Checkpoint(fetch("model") / "model.safetensors")

        def build() -> bytes:
            from gaokao_mc.encoder.graph import Graph

            log.info("preparing the model; this is done once")
            weights = join(self._checkpoint.weights(), trained or {})
            graph = Graph(weights, load_file(ACTIVITY) if precision == "int8" else None)
            return graph.serialise(assemble(graph))

        file = f"{name}-{precision}-{version}{digest(ACTIVITY, *_GRAPH_SOURCES)}.onnx"
        path = derived_file(file, build, supersedes=f"{name}-*{precision}-*.onnx")
        self._session = _session(path, _signed_products_overflow())

    def word_vectors(self, ids: np.ndarray) -> np.ndarray:
        return np.array(self._checkpoint.words[ids], np.float32)

    def run(self, vectors: np.ndarray, **inputs: np.ndarray) -> list[np.ndarray]:
        rows = position_rows(np.arange(len(vectors), -len(vectors) - 1, -1))
        return self._session.run(None, {"vectors": vectors, "position_rows": rows, **inputs})
