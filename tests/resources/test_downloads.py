import hashlib
import io
import os
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gaokao_mc.errors import ResourceError
from gaokao_mc.resources import import_extra
from gaokao_mc.resources.catalogue import CATALOGUE, Resource, derived_file, fetch, fetch_if_reachable
from gaokao_mc.resources.download import Url, WheelMember

CONTENT = b"words " * 5000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GAOKAO_MC_HOME", str(tmp_path))


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.requests, server.url = CONTENT, 0, f"http://127.0.0.1:{server.server_port}"
        source = Url(f"{server.url}/words", hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(CATALOGUE, "words", Resource("words", "", "", {"words.txt": (source,)}))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_runs_at_once_download_once(server):
    with ThreadPoolExecutor(4) as pool:
        assert {(folder / "words.txt").read_bytes() for folder in pool.map(fetch, ["words"] * 4)} == {CONTENT}
    assert server.requests == 1


@pytest.mark.parametrize("body", [CONTENT[:99], CONTENT.upper()], ids=["interrupted", "altered"])
def test_a_bad_download_is_not_kept(server, body):
    server.body = body
    with pytest.raises(ResourceError, match="put the file at"):
        fetch("words")
    server.body = CONTENT
    assert (fetch("words") / "words.txt").read_bytes() == CONTENT


def test_a_file_that_the_user_put_there_is_used(server, tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/words.txt").write_text("mine")
    assert (fetch("words") / "words.txt").read_text() == "mine"
    assert server.requests == 0


def test_an_optional_resource_is_tried_once_until_asked_for(server):
    server.body = b""
    assert fetch_if_reachable("words") is None
    server.body = CONTENT
    assert fetch_if_reachable("words") is None
    assert fetch("words") == fetch_if_reachable("words")


def test_a_wheel_member_comes_from_the_configured_index(tmp_path, monkeypatch):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as wheel:
        wheel.writestr("words/list.txt", CONTENT)
        wheel.writestr("words-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: words\nVersion: 1\n")
        wheel.writestr("words-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    (tmp_path / "words-1-py3-none-any.whl").write_bytes(archive.getvalue())
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    WheelMember("words==1", hashlib.sha256(archive.getvalue()).hexdigest(), "words/list.txt").download(tmp_path / "got")
    assert (tmp_path / "got").read_bytes() == CONTENT


def test_an_unreachable_hub_names_the_ways_out(server, tmp_path):
    environment = os.environ | {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path / "hub")}  # it serves no models
    command = [sys.executable, "-m", "gaokao_mc", "resources", "get", "model"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.returncode == 1
    assert "HF_ENDPOINT" in run.stderr
    assert "--engine vote" in run.stderr
    assert "Traceback" not in run.stderr


def test_a_missing_extra_gives_the_install_command():
    with pytest.raises(ResourceError, match=r'pip install ".\[ltp\]"'):
        import_extra("no_such_module", "ltp")


def test_a_derived_file_replaces_only_those_that_it_supersedes():
    old, other = (derived_file(name, lambda: b"1") for name in ("reader-1.onnx", "proofreader-1.onnx"))
    new = derived_file("reader-2.onnx", lambda: b"2", supersedes="reader-*.onnx")
    assert (old.exists(), other.exists(), new.read_bytes()) == (False, True, b"2")
