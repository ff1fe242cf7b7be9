"""What the base model sees in a plain text: its states and its attention."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gaokao_mc.encoder.runtime import Network
from gaokao_mc.encoder.tokens import SEPARATOR, START

if TYPE_CHECKING:
    from gaokao_mc.encoder.graph import Graph


class TextEncoder:
    """Runs the model as far as the last of `layers`, which count from 1. It may be called from several threads."""

    def __init__(self, layers: Sequence[int]) -> None:
        def assemble(graph: Graph) -> dict[str, str]:
            outputs = {}
            for layer in range(1, max(layers) + 1):
                attention = graph.add_layer(layer - 1)
                if layer in layers:
                    outputs[f"states{layer}"] = graph.states
                    outputs[f"attention{layer}"] = graph.op("ReduceMean", attention, [0], keepdims=0)
            return outputs

        self._network = Network(f"text-{'-'.join(map(str, layers))}", assemble)

    def __call__(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """States (layers × tokens × width) and attention averaged over heads (layers × tokens × tokens).

        Time and memory grow with the square of the length: give it a few hundred tokens at a time.
        """
        outputs = self._network.run(self._network.word_vectors(np.array([START, *ids, SEPARATOR])))
        return np.stack(outputs[0::2])[:, 1:-1], np.stack(outputs[1::2])[:, 1:-1, 1:-1]
