"""Rebuild the fusion's weights, for every subset of the dimensions, from keyed questions that the reader has not seen.

python -m training.fusion EXAM_FILE...
"""

import argparse
import json
from collections.abc import Callable
from itertools import combinations

import numpy as np
import torch
from torch import Tensor

from gaokao_mc import Solver, read_exam
from gaokao_mc.engine import Scored
from gaokao_mc.fusion.learned import WEIGHTS, features, subset_name
from gaokao_mc.settings import ENGINES

SHRINKAGE = 3.0
"""Pulls the weights of standardised scores towards 0, so that luck cannot make a weak dimension look strong."""


def minimise(loss: Callable[[Tensor], Tensor], size: int) -> Tensor:
    values = torch.zeros(size, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([values], max_iter=100, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        (value := loss(values)).backward()
        return value

    optimiser.step(step)
    return values.detach()


def fit(questions: list[Scored], names: tuple[str, ...]) -> dict[str, object]:
    """Weights that make the keys likely under a softmax over the options, then a logistic curve for `support`."""
    table = torch.tensor(
        np.array([features({n: q.findings[n].scores.astype(float) for n in names}) for q in questions])
    )
    keys = torch.tensor([[label == q.question.answer for label in q.labels] for q in questions])
    negative = torch.tensor([[bool(q.stem and q.stem.negative)] for q in questions])
    spread = table.std((0, 1))
    pull = torch.tensor([SHRINKAGE * (0.1 if name == "entailment" else 10) for name in sorted(names)])

    def surprise(weights: Tensor) -> Tensor:
        preference = (table / spread) @ weights * (1 - 2 * negative)
        return -preference.log_softmax(1)[keys].sum() + (pull * weights**2).sum()

    weights = minimise(surprise, len(names)) / spread
    curve = minimise(
        lambda line: torch.nn.functional.binary_cross_entropy_with_logits(
            line[0].exp() * (table @ weights) + line[1], (keys != negative).double()
        ),
        2,
    )
    return {
        "weights": weights.numpy().round(4).tolist(),
        "slope": round(curve[0].exp().item(), 4),
        "intercept": round(curve[1].item(), 4),
    }


def write_weights(scored: list[Scored]) -> None:
    usable = [
        q for q in scored if q.stem and q.stem.count == 1 and len(q.labels) == 4 and len(q.question.answer or "") == 1
    ]
    dimensions = ENGINES["fused"]
    subsets = [names for size in range(len(dimensions)) for names in combinations(dimensions, size + 1)]
    lines = [f'"{subset_name(names)}": {json.dumps(fit(usable, names))}' for names in subsets]
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exams", nargs="+")
    write_weights(list(Solver().score_all(read_exam(parser.parse_args().exams))))


if __name__ == "__main__":
    main()
