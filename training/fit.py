"""The reader's losses and training loop."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gaokao_mc.encoder.reader_layout import EVIDENCE, FAULT, OPTION, ROLE, TRUTH, TYPES
from gaokao_mc.encoder.weights import Checkpoint
from gaokao_mc.resources.catalogue import fetch
from training.model import RANK, Depth, Reader

Batch = dict[str, Tensor]
DEPTH = Depth(frozen=6, full=9, total=11)
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_HALVED = DEVICE == "cuda" or torch.backends.cpu.get_cpu_capability() == "AVX512"
"""Other processors take far longer in bfloat16 than in float32."""
_NEVER = -1e4


@dataclass(frozen=True)
class Recipe:
    passes: tuple[Mapping[str, float], ...]
    """For each pass over the data, the share of each kind of example that it takes. Doubtful keys are never taken."""
    depth: Depth = DEPTH
    rank: int = RANK
    batch: int = 16
    rate: float = 4e-4
    decay: float = 1
    """The share of the steps, at the end, over which the rate falls to nothing."""
    span_weight: float = 0.3
    seed: int = 0


def _padded(values: np.ndarray, lengths: np.ndarray, padding: int) -> Tensor:
    table = np.full((len(lengths), lengths.max() + 8, *values.shape[1:]), padding, values.dtype)
    table[np.arange(table.shape[1]) < lengths[:, None]] = values
    return torch.from_numpy(table)


class Claims:
    """The arrays of `training.prepare`, served as padded batches on a device."""

    def __init__(self, arrays: Mapping[str, np.ndarray], device: str) -> None:
        self.arrays, self.device = dict(arrays), device
        self.tensors = {
            name: _padded(arrays[name], arrays["length"], padding).to(device)
            for name, padding in (("ids", 0), ("hints", 0), ("marks", -1))
        } | {
            name: torch.tensor(arrays[name], device=device)
            for name in ("claim_start", "true", "type", "negative", "unit")
        }
        self.units = np.split(np.arange(len(arrays["unit"])), np.flatnonzero(np.diff(arrays["unit"])) + 1)

    def batch(self, rows: np.ndarray) -> Batch:
        length = -(-self.arrays["length"][rows].max() // 8) * 8  # aligned products are much quicker
        index = torch.tensor(rows).to(self.device, non_blocking=True)
        batch = {
            name: (values[index, :length] if values.dim() > 1 else values[index])
            for name, values in self.tensors.items()
        }
        places = torch.arange(batch["ids"].shape[1], device=self.device)
        return batch | {"claim": (places >= batch["claim_start"][:, None]) & (batch["ids"] > 0)}

    def plan(self, recipe: Recipe) -> Iterator[np.ndarray]:
        """The rows of each batch: whole units, of about one length."""
        random, kinds = np.random.default_rng(recipe.seed), self.arrays["kind"]
        for shares in recipe.passes:
            units = [unit for unit in self.units if random.random() < shares.get(kinds[unit[0]], 0)]
            units.sort(key=lambda unit: self.arrays["length"][unit].max() + random.normal(0, 4))
            ends = np.cumsum([len(unit) for unit in units])
            batches = np.split(np.concatenate(units), ends[np.flatnonzero(np.diff(ends // recipe.batch))])
            yield from (batches[number] for number in random.permutation(len(batches)))


def judge(model: Reader, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Log-odds of truth, each token's log-share of the fault, the error types' logits, and evidence log-odds."""
    with torch.autocast(batch["ids"].device.type, torch.bfloat16, enabled=_HALVED):
        outputs = model(model.frozen_states(batch["ids"]), batch["ids"], batch["hints"], batch["claim"])
    faults = outputs[..., FAULT].masked_fill(batch["hints"][..., ROLE] != OPTION, _NEVER)
    truth = (outputs[..., TRUTH] * batch["claim"]).sum(1) / batch["claim"].sum(1) - faults.logsumexp(1)
    types = (faults.softmax(1).detach()[..., None] * outputs[..., TYPES]).sum(1)
    return truth, faults.log_softmax(1), types, outputs[..., EVIDENCE]


def loss(model: Reader, batch: Batch, recipe: Recipe) -> Tensor:
    truth, faults, types, evidence = judge(model, batch)
    # Within a unit, the claims that the stem asks for should win a softmax.
    sign, together = 1 - 2 * batch["negative"].float(), batch["unit"][:, None] == batch["unit"]
    log_chances = (sign * truth).expand_as(together).masked_fill(~together, _NEVER).log_softmax(1).diagonal()
    target, wanted = batch["true"].float(), (batch["true"] != batch["negative"]).float()
    choice = -(log_chances * wanted * (together.sum(1) > 2)).mean()
    in_span = (batch["marks"] == 1) & batch["claim"]
    span = -((faults * in_span).sum(1) / in_span.sum(1).clamp(min=1)).mean()
    kind = functional.cross_entropy(types, batch["type"], ignore_index=-1, reduction="sum") / len(types)
    labelled = ((batch["marks"] >= 0) & ~batch["claim"]).float()
    shown = functional.binary_cross_entropy_with_logits(evidence, (batch["marks"] == 1).float(), labelled)
    return (
        functional.binary_cross_entropy_with_logits(truth, target)
        + 2 * choice
        + recipe.span_weight * (span + kind)
        + shown
    )


def fit(model: Reader, claims: Claims, recipe: Recipe, checkpoint: Path | None = None) -> None:
    """With `checkpoint`, progress is saved there and resumed from there."""
    batches = list(claims.plan(recipe))
    new = [value for name, value in model.trained().items() if name.startswith(("head", "hints"))]
    adapters = [value for name, value in model.trained().items() if name.endswith((".up", ".down"))]
    rest = [value for value in model.trained().values() if not any(value is other for other in new + adapters)]
    groups = [
        {"params": new, "lr": 2.5 * recipe.rate},
        {"params": adapters, "lr": recipe.rate},
        {"params": rest, "lr": recipe.rate / 4},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1) * min((1 - step / len(batches)) / recipe.decay, 1)
    )
    parts = {"model": model, "optimiser": optimiser, "schedule": schedule}
    if checkpoint and checkpoint.exists():
        for name, state in torch.load(checkpoint, weights_only=True).items():
            parts[name].load_state_dict(state)
    model.train()
    losses = []
    for step in range(schedule.last_epoch, len(batches)):
        batch = claims.batch(batches[step])
        (value := loss(model, batch, recipe)).backward()
        losses.append(value.detach())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if checkpoint and (step % 50 == 49 or step + 1 == len(batches)):
            torch.save({name: part.state_dict() for name, part in parts.items()}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(
                f"{checkpoint.stem}: step {step + 1} of {len(batches)}, loss {torch.stack(losses[-50:]).mean():.3f}",
                flush=True,
            )


def average(models: Sequence[Reader]) -> Reader:
    """The first model, given the mean weights of all. They must have been trained on from one model."""
    with torch.no_grad():
        for name, value in models[0].trained().items():
            value.copy_(torch.stack([model.trained()[name] for model in models]).mean(0))
    return models[0]


def train(arrays: Mapping[str, np.ndarray], recipe: Recipe, folder: Path, finishes: Sequence[Recipe] = ()) -> Reader:
    """A new model, on a GPU if there is one. Each of `finishes` trains on from it, and the results are averaged.

    Progress is saved in `folder` and resumed from there.
    """
    base, claims = Checkpoint(fetch("model") / "model.safetensors"), Claims(arrays, DEVICE)
    torch.manual_seed(recipe.seed)
    model = Reader(base.weights(), base.words, recipe.depth, recipe.rank).to(DEVICE)
    if _HALVED:
        model.halve_base()
    folder.mkdir(parents=True, exist_ok=True)
    checkpoints = [folder / f"run{number}.pt" for number in range(1 + len(finishes))]
    fit(model, claims, recipe, checkpoints[0])
    finished = [copy.deepcopy(model) for _ in finishes]
    for branch, finish, checkpoint in zip(finished, finishes, checkpoints[1:], strict=True):
        fit(branch, claims, finish, checkpoint)
    for checkpoint in checkpoints:
        checkpoint.unlink()
    return average(finished or [model])
