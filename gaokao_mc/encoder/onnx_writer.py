"""A small builder of ONNX graphs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

MICROSOFT = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "FusedMatMul"}


class OnnxWriter:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._inputs: list[Any] = []

    def input(self, name: str, kind: type, shape: list[Any]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node. An input is the name of another node's output, or a constant."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                array = np.array(value, np.int64) if isinstance(value, list) else np.ascontiguousarray(value)
                self._constants.append(numpy_helper.from_array(array, value := f"c{len(self._constants)}"))
            names.append(value)
        output, domain = f"{kind}{len(self._nodes)}", MICROSOFT if kind in _FUSED else None
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def serialise(self, outputs: Mapping[str, str]) -> bytes:
        nodes = [*self._nodes, *(helper.make_node("Identity", [value], [name]) for name, value in outputs.items())]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(nodes, "graph", self._inputs, results, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()
