"""Long runs: resuming, processes and clusters."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import pytest

from gaokao_mc import Solver

COMMAND = [sys.executable, "-m", "gaokao_mc", "solve", "--engine", "vote", "--drop", "hownet,cfn"]
LIGHT = {"engine": "vote", "drop": ["hownet", "cfn"]}


@pytest.fixture(scope="module")
def bank(sample_questions):
    return [replace(question, id=f"{copy}-{question.id}") for copy in range(50) for question in sample_questions]


@pytest.fixture(scope="module")
def expected(bank):
    return [json.loads(json.dumps(verdict.to_dict())) for verdict in Solver(**LIGHT, jobs=1).solve(bank)]


@pytest.fixture
def exam(tmp_path, bank):
    (tmp_path / "bank.jsonl").write_text("".join(json.dumps(question.to_dict()) + "\n" for question in bank))
    return tmp_path / "bank.jsonl"


def run(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_is_resumed_with_nothing_lost_or_repeated(exam, expected, stop):
    output, part = exam.with_name("out.jsonl"), exam.with_name("out.jsonl.part")
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job inherits deafness to it
    command = [*COMMAND, exam, "-o", output, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as first:
        while first.poll() is None and not (part.exists() and part.stat().st_size > 20_000):
            time.sleep(0.005)
        first.send_signal(stop)
        assert b"Traceback" not in first.stderr.read()
    assert not output.exists()
    os.truncate(part, part.stat().st_size - 100)

    assert run(exam, "-o", output, "--resume").returncode == 0
    assert rows(output) == expected
    assert sorted(path.name for path in exam.parent.iterdir()) == ["bank.jsonl", "out.jsonl"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"signature": "other"}, "signature"), ({"id": "other"}, "not at that place"), ({"options": 1}, "not a verdict")],
)
def test_other_results_are_refused_and_left_alone(exam, expected, change, cause):
    output = exam.with_name("out.jsonl")
    output.write_text(json.dumps(expected[0] | change) + "\n")
    refusal = run(exam, "-o", output, "--resume")
    assert refusal.returncode == 2
    assert cause in refusal.stderr
    assert rows(output) == [expected[0] | change]


def test_processes_give_a_single_processs_results(exam, expected):
    assert [json.loads(line) for line in run(exam, "--jobs", "2", "--format", "jsonl").stdout.splitlines()] == expected


def test_a_cluster_that_loses_a_worker_gives_a_single_processs_results(bank, expected):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        found = []
        for verdict in Solver(**LIGHT, scheduler=cluster.scheduler_address).stream(bank):
            found.append(json.loads(json.dumps(verdict.to_dict())))
            if len(found) == 50:
                os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert found == expected
