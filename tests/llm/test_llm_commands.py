import json
import logging
import sys
from dataclasses import replace

import pytest
from mock_server import completion, error
from typer.testing import CliRunner

from gaokao_mc.cli.app import app
from gaokao_mc.errors import ResourceError, UsageError


@pytest.fixture
def run(server, question, tmp_path, monkeypatch):
    """Runs a command on two questions, of which the server fails the second."""
    for name in ("handlers", "propagate"):  # the command sets these
        log = logging.getLogger("gaokao_mc")
        monkeypatch.setattr(log, name, getattr(log, name))
    questions = [question, replace(question, id="q2", stem="下列说法正确的一项是")]
    exam = tmp_path / "exam.jsonl"
    exam.write_text("\n".join(json.dumps(one.to_dict()) for one in questions))
    reply = {"options": [{"label": "B", "error_type": "scope", "wrong_span": "不在选项里"}], "answer": ["B"]}
    server.respond = lambda request: completion(reply) if "不" in request.question["stem"] else error(429, "wait")
    model = ["--llm-url", server.url, "--llm-model", "tiny"]
    return lambda command, *more, engine="llm": CliRunner().invoke(
        app, [command, str(exam), "--engine", engine, *model, *map(str, more)]
    )


def test_solve_reports_failures_and_tokens(run):
    result = run("solve", "--format", "jsonl")
    answered, failed = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, answered["answer"], failed["answer"], failed["failed"]) == (1, "B", None, True)
    assert "error: q2: llm: rate limit" in result.stderr and "110 tokens used" in result.stderr
    assert ": 0 tokens used" in run("solve").stderr


@pytest.mark.parametrize("form", ["table", "markdown", "csv", "html"])
def test_explain_shows_the_models_findings(run, form):
    result = run("explain", "--format", form)
    assert result.exit_code == 1 and "以偏概全" in result.stdout and "作答失败" in result.stdout


@pytest.mark.parametrize("engines", ["vote,llm", "llm,vote"])
def test_a_failure_counts_only_against_the_engine_that_failed(run, engines):
    result = run("evaluate", "--drop", "hownet,cfn,word2vec", "--format", "jsonl", engine=engines)
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    failures = {row["signature"].partition("@")[0]: (row["n"], row["failed"]) for row in rows}
    assert failures == {"engine:llm": (2, 1), "engine:vote": (2, 0)}
    assert result.exit_code == 1 and "q2: llm: rate limit" in result.stderr and "110 tokens used" in result.stderr


def test_ablate_survives_a_failure(run):
    result = run("ablate", "--format", "json")
    assert result.exit_code == 1 and [row["correct"] for row in json.loads(result.stdout)["rows"]] == [1]


def test_naming_a_server_without_the_engine_sends_nothing(run, server):
    assert isinstance(run("solve", engine="vote").exception, UsageError) and not server.requests


def test_a_missing_extra_is_named(make_solver, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(ResourceError, match=r"\[llm\]"):
        make_solver()
