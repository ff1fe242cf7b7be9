"""Write DeBERTa as an ONNX graph for one unpadded sequence, with 8-bit matrix products.

Plain 8-bit rounding ruins this model, because a few channels are a hundred times larger than the rest. So the largest
input channels are split into smaller ones, and the few feed-forward neurons that reach extreme values stay in float32.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gaokao_mc.encoder.onnx_writer import OnnxWriter
from gaokao_mc.encoder.shape import EPSILON, HEAD_WIDTH, HEADS, SCORE_SCALE, WIDTH
from gaokao_mc.encoder.weights import Weights

_EXTREME_NEURONS, _SPARE_FOR_ATTENTION, _SPARE_FOR_FEED_FORWARD = 32, 32, 64
_END = 2**62


class _Operand(NamedTuple):
    """The input of a product: the channel that each of its columns carries and, if it is to be rounded, their means."""

    name: str
    channels: np.ndarray = np.arange(WIDTH)
    means: np.ndarray | None = None


class Graph(OnnxWriter):
    """`activity` has the peak and the mean of each input channel of each product. Without it, all stays in float32.

    The inputs are `vectors` (tokens × width) and `position_rows`, for the distances from `length` down to `-length`.
    """

    def __init__(self, weights: Weights, activity: Mapping[str, np.ndarray] | None) -> None:
        self._weights, self._activity = weights, activity
        super().__init__()
        table = weights["positions"] - weights["positions"].mean(1, keepdims=True)
        table /= np.sqrt(table.var(1, keepdims=True) + EPSILON)
        self._positions = table * weights["position_norm.weight"] + weights["position_norm.bias"]
        self._rows = self.input("position_rows", np.int64, ["distances"])
        self.states = self._norm(self.input("vectors", np.float32, ["tokens", WIDTH]), "input_norm")

    def _pair(self, module: str) -> tuple[np.ndarray, np.ndarray]:
        return self._weights[f"{module}.weight"], self._weights[f"{module}.bias"]

    def _norm(self, x: str, module: str) -> str:
        return self.op("LayerNormalization", x, *self._pair(module), epsilon=EPSILON)

    def _product(self, x: _Operand, weight: np.ndarray, bias: np.ndarray) -> str:
        if x.means is None:
            return self.op("Gemm", x.name, weight, bias, transB=1)
        scale = np.maximum(abs(weight).max(1), np.float32(1e-12)) / 127
        copies = np.bincount(x.channels)
        # A channel's copies share its weight out between them, so that they round it more finely than one could.
        totals = np.round(weight.T / scale * copies[:, None]).astype(np.int32)
        turn = np.zeros(len(x.channels), int)
        turn[len(copies) :] = [np.sum(x.channels[:i] == x.channels[i]) for i in range(len(copies), len(x.channels))]
        rounded = ((totals[x.channels] + turn[:, None]) // copies[x.channels, None]).astype(np.int8)
        bias = bias + x.means @ (weight.T - totals * scale / copies[:, None])  # undo the mean effect of rounding
        return self.op("DynamicQuantizeMatMul", x.name, rounded, scale, "", bias.astype(np.float32))

    def exact_product(self, x: str, module: str) -> str:
        return self._product(_Operand(x), *self._pair(module))

    def _operand(self, x: str, module: str, spare: int = 0) -> _Operand:
        """Ready the input of a product for rounding: its largest channels are divided among `spare` added ones."""
        if not self._activity:
            return _Operand(x)
        peaks, means = self._activity[module]
        channels, copies = list(range(WIDTH)), np.ones(WIDTH, np.float32)
        for _ in range(spare):
            channels.append(int((peaks / copies).argmax()))
            copies[channels[-1]] += 1
        if spare:
            x = self.op("Mul", x, 1 / copies)
            x = self.op("Concat", x, self.op("Gather", x, channels[WIDTH:], axis=1), axis=1)
        return _Operand(x, np.array(channels), means)

    def _by_distance(self, heads: str, module: str, rows: str) -> str:
        """Each token against the position vector of its distance to every other token.

        One product covers all distances. Reading its rows one element shorter then shifts each by one place.
        """
        weight, bias = self._pair(module)
        table = (SCORE_SCALE * (self._positions @ weight.T + bias)).reshape(-1, HEADS, HEAD_WIDTH).transpose(1, 0, 2)
        scores = self.op("FusedMatMul", heads, self.op("Gather", table, rows, axis=1), transB=1)
        count = self.op("Shape", heads, start=1, end=2)
        shorter = self.op("Sub", self.op("Shape", rows), [1])
        flat = self.op("Slice", self.op("Reshape", scores, [HEADS, -1]), count, [_END], [1])
        shifted = self.op("Reshape", flat, self.op("Concat", [HEADS], count, shorter, axis=0))
        return self.op("Slice", shifted, [0], self.op("Sub", shorter, count), [2])

    def _attend(self, layer: str, x: str, queries_from: str | None) -> tuple[str, str]:
        operand = self._operand(x, f"{layer}.query", _SPARE_FOR_ATTENTION)
        rows = self._rows
        sources = dict.fromkeys(("query", "key", "value"), operand)
        if queries_from:
            sources["query"] = operand._replace(name=self.op("Slice", operand.name, queries_from, [_END], [0]))
            rows = self.op("Slice", rows, [0], self.op("Sub", self.op("Shape", rows), queries_from), [0])
        heads = {}
        for name, source in sources.items():
            split = self.op("Reshape", self._product(source, *self._pair(f"{layer}.{name}")), [-1, HEADS, HEAD_WIDTH])
            heads[name] = self.op("Transpose", split, perm=[1, 0, 2])
        content = self.op("FusedMatMul", heads["query"], heads["key"], transB=1, alpha=SCORE_SCALE)
        to_position = self._by_distance(heads["query"], f"{layer}.key", rows)
        backwards = self.op("Slice", rows, [-1], [-_END], [0], [-1])
        from_position = self.op(
            "Transpose", self._by_distance(heads["key"], f"{layer}.query", backwards), perm=[0, 2, 1]
        )
        attention = self.op("Softmax", self.op("Add", self.op("Add", content, to_position), from_position))
        mixed = self.op("Transpose", self.op("MatMul", attention, heads["value"]), perm=[1, 0, 2])
        joined = self._operand(self.op("Reshape", mixed, [-1, WIDTH]), f"{layer}.mix")
        return self._product(joined, *self._pair(f"{layer}.mix")), attention

    def _feed_forward(self, layer: str, x: str) -> str:
        (expand, expand_bias), (shrink, shrink_bias) = self._pair(f"{layer}.expand"), self._pair(f"{layer}.shrink")

        def through(source: _Operand, neurons: np.ndarray, bias: np.ndarray, means: np.ndarray | None = None) -> str:
            wide = self.op("Gelu", self._product(source, expand[neurons], expand_bias[neurons]))
            return self._product(_Operand(wide, np.arange(len(neurons)), means), shrink[:, neurons], bias)

        if not self._activity:
            return through(_Operand(x), np.arange(len(expand)), shrink_bias)
        peaks, means = self._activity[f"{layer}.shrink"]
        extreme, usual = np.split(np.argsort(-peaks, kind="stable"), [_EXTREME_NEURONS])
        rounded = through(
            self._operand(x, f"{layer}.expand", _SPARE_FOR_FEED_FORWARD), usual, shrink_bias, means[usual]
        )
        return self.op("Add", rounded, through(_Operand(x), extreme, 0 * shrink_bias))

    def add_layer(self, number: int, queries_from: str | None = None) -> str:
        """Advance `states` by a layer, and return the name of its attention (heads × queries × tokens).

        With `queries_from`, only the tokens from there on are computed. The others stay, and are still read.
        """
        layer, x = f"layers.{number}", self.states
        attended, attention = self._attend(layer, x, queries_from)
        own = self.op("Slice", x, queries_from, [_END], [0]) if queries_from else x
        own = self._norm(self.op("Add", own, attended), f"{layer}.mix_norm")
        own = self._norm(self.op("Add", own, self._feed_forward(layer, own)), f"{layer}.shrink_norm")
        self.states = (
            self.op("Concat", self.op("Slice", x, [0], queries_from, [0]), own, axis=0) if queries_from else own
        )
        return attention


def overflow_probe() -> bytes:
    """A graph that multiplies its input by the largest 8-bit weights."""
    graph = OnnxWriter()
    vectors = graph.input("vectors", np.float32, ["tokens", WIDTH])
    product = graph.op("DynamicQuantizeMatMul", vectors, np.full((WIDTH, 64), 127, np.int8), np.ones(64, np.float32))
    return graph.serialise({"product": product})
