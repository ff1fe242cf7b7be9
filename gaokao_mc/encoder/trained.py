"""The base model with our adapters and heads, which judges a claim and says where its fault lies."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from gaokao_mc.encoder.reader_layout import FAULT, HINTS, OPTION, ROLE, TRUTH
from gaokao_mc.encoder.runtime import Network
from gaokao_mc.encoder.shape import WIDTH
from gaokao_mc.resources import digest

if TYPE_CHECKING:
    from gaokao_mc.encoder.graph import Graph


@dataclass(frozen=True)
class ReaderInput:
    """[START] context [SEPARATOR] focus option [SEPARATOR]. The arrays have a row for each token."""

    ids: np.ndarray
    hints: np.ndarray
    sentences: np.ndarray
    """The number of a context token's sentence, else -1."""
    offsets: np.ndarray
    """Start and end of a token in its own text."""
    claim_start: int
    """The first token after the context's separator."""

    @property
    def own(self) -> np.ndarray:
        """Which tokens are the option's."""
        return self.hints[:, ROLE] == OPTION

    def log_odds(self, outputs: np.ndarray) -> float:
        """That the option is sound."""
        return float(outputs[self.claim_start :, TRUTH].mean() - np.logaddexp.reduce(outputs[self.own, FAULT]))


class TrainedEncoder:
    """Runs the weights that `training.export` writes. It may be called from several threads."""

    def __init__(self, weights: Path, precision: str = "int8") -> None:
        trained = load_file(weights)
        frozen, full, total = trained.pop("depth").tolist()

        def assemble(graph: Graph) -> dict[str, str]:
            claim_start = graph.input("claim_start", np.int64, [1])
            for layer in range(total):
                if layer == frozen:
                    graph.states = graph.op("Add", graph.states, graph.input("hints", np.float32, ["tokens", WIDTH]))
                graph.add_layer(layer, claim_start if layer >= full else None)
            hidden = graph.op("Relu", graph.exact_product(graph.states, "head_hidden"))
            return {"outputs": graph.exact_product(hidden, "head_output")}

        self.version = digest(weights)
        self._hints = trained["hints"].astype(np.float32)
        self._network = Network(weights.stem, assemble, trained, precision, self.version + digest(Path(__file__)))

    def __call__(self, shown: ReaderInput) -> np.ndarray:
        """The outputs for each token."""
        hints = self._hints[np.arange(HINTS), shown.hints].sum(1)
        return self._network.run(
            self._network.word_vectors(shown.ids), hints=hints, claim_start=np.array([shown.claim_start], np.int64)
        )[0]
