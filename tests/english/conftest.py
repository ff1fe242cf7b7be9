from pathlib import Path

import pytest

from gaokao_mc.errors import ResourceError
from gaokao_mc.generation.english.pipeline import inflect, load_pipeline
from gaokao_mc.generation.english.triples import Reading
from gaokao_mc.generation.english.wordnet import load_wordnet


@pytest.fixture(scope="session", autouse=True)
def _english_resources():
    try:
        load_pipeline(), load_wordnet(), inflect("be", "VBD")
    except ResourceError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "data/english"


@pytest.fixture(scope="session")
def lighthouse(samples, _english_resources):
    return Reading((samples / "lighthouse.txt").read_text("utf-8"))
