from pathlib import Path

import pytest
from hypothesis import settings

from gaokao_mc import Solver, read_exam

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "data/exams/sample.jsonl"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Other people's data, which is not part of the project."""
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip("the development data is not here")
    return folder


@pytest.fixture(scope="session")
def sample_path():
    return SAMPLE


@pytest.fixture(scope="session")
def sample_questions():
    return read_exam(SAMPLE)


@pytest.fixture(scope="session")
def vote_solver():
    return Solver(engine="vote")


@pytest.fixture(scope="session")
def fused_solver():
    return Solver()
