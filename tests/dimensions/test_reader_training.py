import pytest

torch = pytest.importorskip("torch")

from training.examples import real_example  # noqa: E402
from training.fit import Claims, Recipe, loss, train  # noqa: E402
from training.model import Depth  # noqa: E402
from training.prepare import prepare  # noqa: E402


def test_averaged_finishes_go_on_learning_and_leave_no_checkpoint(sample_questions, tmp_path):
    arrays = prepare([real_example(question, 0) for question in sample_questions[:2]])
    start = Recipe(({"question": 1},), Depth(0, 1, 1), rank=4)
    finishes = [Recipe(({"question": 1},) * 8, rate=4e-3, seed=seed) for seed in (0, 1)]
    batch = Claims(arrays, "cpu").batch(arrays["unit"].argsort())
    before, after = (loss(train(arrays, start, tmp_path, more).cpu(), batch, start) for more in ((), finishes))
    assert after < before - 0.1
    assert not list(tmp_path.iterdir())
