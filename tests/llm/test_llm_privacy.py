import logging

import pytest
from mock_server import Response, completion, error

from gaokao_mc.errors import UsageError
from gaokao_mc.llm.server import Server
from gaokao_mc.settings import Settings

SECRET = "sk-made-up-for-this-test"


def test_openai_variables_do_not_reach_another_server(server, start_server, make_solver, question, monkeypatch):
    other = start_server()
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, SECRET)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {SECRET}\nauthorization: Bearer {SECRET}")
    assert make_solver().solve(question).answer == "B"
    headers = server.requests[0].headers
    assert SECRET not in str(headers) and "authorization" not in headers and not other.requests
    make_solver(llm_url=other.url).solve(question)
    assert other.requests[0].headers.get_all("authorization") == [f"Bearer {SECRET}"]


def test_which_key_belongs_to_which_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    urls = ["https://api.openai.com/v1", "http://api.openai.com/v1", "https://api.openai.com.example/v1"]
    assert [Server.at(url).key() for url in urls] == ["theirs", "", ""]
    monkeypatch.setenv("GAOKAO_MC_LLM_KEY", " ours\n")
    assert {Server.at(url).key() for url in urls} == {"ours"}
    monkeypatch.setenv("GAOKAO_MC_LLM_KEY", f"“{SECRET}”")
    with pytest.raises(UsageError, match="bad key") as caught:
        Server.at(urls[0]).key()
    assert SECRET not in str(caught.value)


@pytest.mark.parametrize(
    "response", [error(401, SECRET[:12] + "***"), error(500, f"bad {SECRET}"), completion(f"{SECRET}\n答案是B。")]
)
def test_the_key_is_sent_but_never_shown_or_kept(server, make_solver, question, home, monkeypatch, caplog, response):
    monkeypatch.setenv("GAOKAO_MC_LLM_KEY", SECRET)
    caplog.set_level(logging.DEBUG)
    server.respond = lambda _: response
    verdict = make_solver().solve(question)
    assert server.requests[0].headers["authorization"] == f"Bearer {SECRET}"
    kept = [path.read_text("utf-8") for path in (home / "llm").iterdir()]
    assert SECRET[:12] not in f"{verdict}{caplog.text}{kept}"


def test_text_goes_to_no_proxy_or_redirect(server, start_server, make_solver, question, monkeypatch):
    other = start_server()
    monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.respond = lambda _: Response({}, 307, {"location": other.url + "/chat/completions"})
    assert "redirects" in make_solver().solve(question).skipped
    assert (len(server.requests), other.requests) == (1, [])


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_an_address_is_taken_as_servers_print_it(path):
    assert Server.at(f"http://localhost:8080{path}").base_url == "http://localhost:8080/v1"


@pytest.mark.parametrize(
    "changes",
    [
        {"engine": "vote"},
        {"llm_url": None},
        {"llm_model": " "},
        {"llm_url": "localhost:8080"},
        {"llm_url": SECRET},
        {"llm_url": "http://localhost:port"},
        {"llm_url": f"http://me:{SECRET}@localhost/v1"},
        {"llm_url": f"http://localhost/v1?key={SECRET}"},
        {"llm_concurrency": 0},
        {"llm_timeout": float("nan")},
    ],
)
def test_bad_settings_are_refused_without_repeating_secrets(changes):
    with pytest.raises(UsageError, match="llm") as caught:
        Settings(**{"engine": "llm", "llm_url": "http://localhost/v1", "llm_model": "tiny", **changes})
    assert SECRET not in str(caught.value)
