import os
from contextlib import ExitStack
from threading import Thread

import pytest
from mock_server import MockServer

from gaokao_mc import Question, Solver


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder of downloads and caches, and none of the developer's keys."""
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "GAOKAO_MC_LLM"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GAOKAO_MC_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def start_server():
    with ExitStack() as stack:

        def start():
            server = stack.enter_context(MockServer())
            Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def make_solver(server):
    return lambda **changes: Solver(**{"engine": "llm", "llm_url": server.url, "llm_model": "tiny", **changes})


@pytest.fixture(scope="session")
def question():
    passage = "树冠挡住了阳光，路面便不会被晒得滚烫。\n土壤干旱时，许多树木会关闭气孔。这样可以少用3.5升水。"
    options = ("树冠能挡住阳光。", "干旱时所有树木都会关闭气孔。", "树荫下的路面较凉。", "关闭气孔可以省水。")
    return Question("q1", passage, "下列说法不符合文意的一项是", options, "B")
