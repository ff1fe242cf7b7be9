"""The reader in PyTorch: the base model with low-rank adapters, hints about each token, and its heads."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gaokao_mc.encoder.reader_layout import HINT_VALUES, HINTS, OUTPUTS
from gaokao_mc.encoder.shape import EPSILON, HEAD_WIDTH, HEADS, SCORE_SCALE, WIDTH, position_rows
from gaokao_mc.encoder.weights import Weights

RANK, DROPOUT = 64, 0.1
_LONGEST = 4096


class Adapted(nn.Module):
    """A frozen matrix plus a trained low-rank change."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.empty(outputs, inputs))
        self.bias = nn.Parameter(torch.empty(outputs))
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x: Tensor) -> Tensor:
        with torch.autocast(x.device.type, enabled=False):
            weight = torch.addmm(self.weight, self.up, self.down)
        return functional.linear(x, weight, self.bias)


def _heads(x: Tensor) -> Tensor:
    return x.unflatten(-1, (HEADS, HEAD_WIDTH)).transpose(-2, -3)


def _by_distance(heads: Tensor, table: Tensor) -> Tensor:
    """As in the fast graph: one product over all distances, then each row is shifted by one place."""
    length = heads.shape[2]
    scores = heads @ (SCORE_SCALE * _heads(table)).mT
    return scores.flatten(2)[..., length:].unflatten(2, (length, 2 * length))[..., :length]


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (Adapted(WIDTH, WIDTH) for _ in range(4))
        self.expand, self.shrink = Adapted(WIDTH, 4 * WIDTH), Adapted(4 * WIDTH, WIDTH)
        self.mix_norm, self.shrink_norm = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, x: Tensor, positions: Tensor, padding: Tensor) -> Tensor:
        query, key, value = _heads(self.query(x)), _heads(self.key(x)), _heads(self.value(x))
        bias = _by_distance(query, self.key(positions)) + _by_distance(key, self.query(positions.flip(0))).mT
        bias = bias.masked_fill(padding[:, None, None], -1e4).contiguous()
        mixed = functional.scaled_dot_product_attention(query, key, value, bias, scale=SCORE_SCALE)
        x = self.mix_norm(x + self.dropout(self.mix(mixed.transpose(1, 2).flatten(2))))
        return self.shrink_norm(x + self.dropout(self.shrink(functional.gelu(self.expand(x)))))


class Reader(nn.Module):
    """In layers above `full_layers` only the claim advances, and reads the context's states as they then stood."""

    def __init__(self, base: Weights, words: np.ndarray, layers: int, full_layers: int) -> None:
        super().__init__()
        self.full_layers = full_layers
        self.register_buffer("words", torch.tensor(words), persistent=False)
        self.register_buffer(
            "rows", torch.tensor(position_rows(np.arange(_LONGEST, -_LONGEST - 1, -1))), persistent=False
        )
        self.register_buffer("positions", torch.empty(base["positions"].shape))
        self.input_norm, self.position_norm = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)
        self.hints = nn.Parameter(torch.zeros(HINTS, HINT_VALUES, WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.head_hidden = nn.Linear(WIDTH, 256)
        self.head_output = nn.Linear(256, OUTPUTS)
        self.dropout = nn.Dropout(DROPOUT)
        self.load_state_dict({name: torch.tensor(value) for name, value in base.items()}, strict=False)

    def forward(self, ids: Tensor, hints: Tensor, claim: Tensor, noise: Tensor | float = 0) -> Tensor:
        """For each token, the head's outputs. `claim` marks the tokens after the context; id 0 is padding."""
        length = ids.shape[1]
        rows = self.rows[_LONGEST - length : _LONGEST + length + 1]
        positions = self.position_norm(self.positions[rows])
        hinted = (hints[..., None] == torch.arange(HINT_VALUES, device=ids.device)).flatten(
            2
        ).float() @ self.hints.flatten(0, 1)
        x = self.dropout(self.input_norm(self.words[ids].float() + hinted) + noise)
        for number, layer in enumerate(self.layers):
            advanced = layer(x, positions, ids == 0)
            x = advanced if number < self.full_layers else torch.where(claim[..., None], advanced, x)
        return self.head_output(self.dropout(functional.relu(self.head_hidden(x)))).float()
