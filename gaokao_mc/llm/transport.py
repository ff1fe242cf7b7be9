"""The official client, set up so that text goes only to the named server, and only its own key with it."""

from typing import Any

import httpx2
import openai

from gaokao_mc.llm.server import Server

_CONNECT_SECONDS = 10
_NEUTRAL_HEADERS = {"accept", "content-type", "user-agent"}


class _Http(openai.DefaultHttpxClient):
    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        """The official client would send a request again after a time-out, tripling the wait and perhaps the bill."""
        try:
            return super().send(request, **options)
        except httpx2.ReadTimeout:
            raise openai.APITimeoutError(request) from None


def connect(server: Server, key: str, timeout: float) -> tuple[openai.OpenAI, dict[str, Any]]:
    """The client, and the headers for each request, which undo what it has read from OPENAI_* variables by itself."""
    client = openai.OpenAI(
        base_url=server.base_url,
        api_key="replaced by the header",
        timeout=openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
        http_client=_Http(follow_redirects=False, trust_env=not server.is_local),  # no proxy for this machine
    )
    unwanted = (
        name
        for name in client.default_headers
        if name.lower() == "authorization" or not (server.owns_openai_variables or name.lower() in _NEUTRAL_HEADERS)
    )
    return client, {**dict.fromkeys(unwanted, openai.omit), "Authorization": f"Bearer {key}" if key else openai.omit}
