"""llama.cpp with a model too small to read Chinese: this shows the protocol, and nothing about accuracy."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import replace

import httpx2
import pytest

from gaokao_mc import Question, Solver

KEY = "made-up-for-this-test"
QUESTION = Question("shade", "树冠挡住了阳光。", "正确的一项是", ("树能遮阴", "树会发光"))

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="llama-server is not on the PATH")


def _is_ready(url):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{url}/health", trust_env=False).is_success


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    from smollm import write_gguf

    model = tmp_path_factory.mktemp("llama") / "smollm.gguf"
    write_gguf(model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 4096 --api-key {KEY}"
    with subprocess.Popen(["llama-server", "--model", model, *options.split()]) as process:
        try:
            address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 60
            while not _is_ready(address):
                assert process.poll() is None and time.monotonic() < deadline, "llama-server did not start"
                time.sleep(0.1)
            yield address
        finally:
            process.kill()
            model.unlink()


def test_a_structured_reply_is_read_counted_and_cached(url, monkeypatch):
    monkeypatch.setenv("GAOKAO_MC_LLM_KEY", KEY)
    solver = Solver(engine="llm", llm_url=url, llm_model="smollm")
    verdict = solver.solve(QUESTION)
    assert verdict.answer in ("A", "B"), verdict.skipped
    for span in (span for option in verdict.options for span in option.evidence):
        assert QUESTION.passage[span.start : span.end] == span.text
    assert solver.solve(QUESTION) == verdict
    usage = solver.remote["llm"].usage
    assert (usage.replies, usage.cached) == (1, 1) and min(usage.prompt_tokens, usage.completion_tokens) > 20


@pytest.mark.parametrize(("key", "repeats", "reason"), [("", 1, "no key was sent"), (KEY, 1000, "context")])
def test_the_servers_own_errors_are_reported(url, monkeypatch, key, repeats, reason):
    monkeypatch.setenv("GAOKAO_MC_LLM_KEY", key)
    question = replace(QUESTION, passage=QUESTION.passage * repeats)
    verdict = Solver(engine="llm", llm_url=url, llm_model="smollm").solve(question)
    assert verdict.failed and reason in verdict.skipped
