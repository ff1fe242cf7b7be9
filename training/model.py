"""The reader in PyTorch: the base model with low-rank adapters, hints about each token, and its heads."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gaokao_mc.encoder.reader_layout import HINT_VALUES, HINTS, OUTPUTS
from gaokao_mc.encoder.shape import EPSILON, HEAD_WIDTH, HEADS, SCORE_SCALE, WIDTH, position_rows
from gaokao_mc.encoder.weights import Weights

RANK = 64
_LONGEST = 4096


class Depth(NamedTuple):
    """Layers below `frozen` stay the base model's, and the hints enter above them. From `full` on only the claim
    advances, reading the context's states as they then stood. Layers from `total` on are not used."""

    frozen: int
    full: int
    total: int


class Adapted(nn.Module):
    """A frozen matrix plus, with a rank, a trained low-rank change."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.rank = rank
        self.register_buffer("weight", torch.empty(outputs, inputs))
        self.bias = nn.Parameter(torch.empty(outputs))
        if rank:
            self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, x: Tensor) -> Tensor:
        plain = functional.linear(x, self.weight, self.bias)
        return torch.addmm(plain, x @ self.down.T, self.up.T) if self.rank else plain


def _heads(x: Tensor) -> Tensor:
    return x.unflatten(-1, (HEADS, HEAD_WIDTH)).movedim(-2, 0).contiguous()


def _by_distance(heads: Tensor, table: Tensor, columns: int) -> Tensor:
    """As in the fast graph: one product over all distances, then each row is shifted by one place."""
    _, batch, length, _ = heads.shape
    scores, span = heads.flatten(1, 2) @ _heads(table).mT, len(table)
    return scores.as_strided(
        (HEADS, batch, length, columns), (batch * length * span, length * span, span - 1, 1), length - 1
    )


class Layer(nn.Module):
    def __init__(self, rank: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (Adapted(WIDTH, WIDTH, rank) for _ in range(4))
        self.expand, self.shrink = Adapted(WIDTH, 4 * WIDTH, rank), Adapted(4 * WIDTH, WIDTH, rank)
        self.mix_norm, self.shrink_norm = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)

    def forward(self, x: Tensor, positions: Tensor, padding: Tensor, advancing: Tensor, first: int) -> Tensor:
        """`x` has a row for each place of the padded batch. Only rows in `advancing` change, none before `first`."""
        batch, length = padding.shape
        own, queries = x.index_select(0, advancing), length - first
        places = advancing - first * (advancing // length + 1)
        asked = SCORE_SCALE * self.query(own)
        query = _heads(asked.new_zeros(batch * queries, WIDTH).index_copy(0, places, asked).view(batch, -1, WIDTH))
        key, value = (_heads(part(x).view(batch, length, WIDTH)) for part in (self.key, self.value))
        towards = SCORE_SCALE * self.query(positions.roll(1, 0).flip(0)[first:])
        scores = (
            (query @ key.mT)
            .add_(_by_distance(query, self.key(positions[: length + queries]), length))
            .add_(_by_distance(key, towards, queries).mT)
            .add_(padding[:, None].to(key.dtype), alpha=-1e4)
        )
        mixed = scores.softmax(-1, key.dtype) @ value
        mixed = mixed.movedim(0, -2).reshape(-1, WIDTH).index_select(0, places)
        own = self.mix_norm(own + self.mix(mixed))
        own = self.shrink_norm(own + self.shrink(functional.gelu(self.expand(own))))
        return x.index_copy(0, advancing, own)


class Reader(nn.Module):
    def __init__(self, base: Weights, words: np.ndarray, depth: Depth, rank: int = RANK) -> None:
        super().__init__()
        self.depth = depth
        self.register_buffer("words", torch.tensor(words), persistent=False)
        rows = torch.tensor(position_rows(np.arange(_LONGEST, -_LONGEST - 1, -1)))
        self.register_buffer("rows", rows, persistent=False)
        self.register_buffer("positions", torch.empty(base["positions"].shape))
        self.input_norm, self.position_norm = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer(rank * (n >= depth.frozen)) for n in range(depth.total))
        self.hints = nn.Parameter(torch.zeros(HINTS, HINT_VALUES, WIDTH))
        self.head_hidden = nn.Linear(WIDTH, 256)
        self.head_output = nn.Linear(256, OUTPUTS)
        self.load_state_dict({name: torch.tensor(value) for name, value in base.items()}, strict=False)
        for part in (self.input_norm, self.position_norm, self.layers[: depth.frozen]):
            part.requires_grad_(False)

    def trained(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def halve_base(self) -> None:
        """Keep the frozen matrices in bfloat16, in which training multiplies them anyway."""
        for module in self.modules():
            if isinstance(module, Adapted):
                module.weight = module.weight.bfloat16()

    def _advance(self, x: Tensor, layers: nn.Module, padding: Tensor, advancing: Tensor) -> Tensor:
        length = padding.shape[1]
        positions = self.position_norm(self.positions[self.rows[_LONGEST - length + 1 : _LONGEST + length + 1]])
        rows, x = advancing.flatten().nonzero()[:, 0], x.flatten(0, 1)
        first = int(advancing.any(0).int().argmax()) // 8 * 8
        for layer in layers.children():
            x = layer(x, positions, padding, rows, first)
        return x.unflatten(0, padding.shape)

    def frozen_states(self, ids: Tensor) -> Tensor:
        """Id 0 is padding."""
        return self._advance(
            self.input_norm(self.words[ids].float()), self.layers[: self.depth.frozen], ids == 0, ids > 0
        )

    def forward(self, states: Tensor, ids: Tensor, hints: Tensor, claim: Tensor) -> Tensor:
        """The outputs for each token, from `frozen_states`. `claim` marks the tokens after the context."""
        chosen = hints[..., None] == torch.arange(HINT_VALUES, device=ids.device)
        x = states + chosen.flatten(2).float() @ self.hints.flatten(0, 1)
        x = self._advance(x, self.layers[self.depth.frozen : self.depth.full], ids == 0, ids > 0)
        x = self._advance(x, self.layers[self.depth.full :], ids == 0, claim)
        return self.head_output(functional.relu(self.head_hidden(x))).float()
