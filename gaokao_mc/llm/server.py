"""The server that a user names, and which key may be sent to it. Light to import: the settings check with it."""

import os
import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from gaokao_mc.errors import UsageError

KEY_VARIABLE = "GAOKAO_MC_LLM_KEY"
_OPENAI = "https://api.openai.com"
_PORTS = {"http": 80, "https": 443}
_VISIBLE_ASCII = re.compile(r"[!-~]*")


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        return (parts.scheme, host, parts.port or _PORTS[parts.scheme]) if host and parts.scheme in _PORTS else None
    except ValueError:
        return None


@dataclass(frozen=True)
class Server:
    base_url: str

    @classmethod
    def at(cls, url: str) -> Server:
        """Takes the address as servers print it. No error repeats it, since a mistyped one may hold a secret."""
        url = url.strip()
        if not _origin(url) or not url.isprintable() or " " in url:
            raise UsageError("bad --llm-url: give the server's whole address, as in http://localhost:11434/v1")
        parts = urlsplit(url)
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise UsageError(f"bad --llm-url: leave out any user name, password or ?query; put a key in {KEY_VARIABLE}")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
        return cls(f"{parts.scheme}://{parts.netloc.lower()}{path}")

    @property
    def name(self) -> str:
        """For messages: without the path, where some gateways keep a token."""
        return urlsplit(self.base_url).netloc

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.base_url).hostname or ""
        try:
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return host == "localhost"

    @property
    def owns_openai_variables(self) -> bool:
        """Whether this is the server that the user's OPENAI_* variables were set for."""
        return _origin(self.base_url) == _origin(os.environ.get("OPENAI_BASE_URL") or _OPENAI)

    def key(self) -> str:
        """The key for this server, or nothing."""
        for variable in (KEY_VARIABLE, "OPENAI_API_KEY") if self.owns_openai_variables else (KEY_VARIABLE,):
            if key := os.environ.get(variable, "").strip():
                if not _VISIBLE_ASCII.fullmatch(key):
                    raise UsageError(f"bad key in {variable}: it holds a space or a character that is not ASCII")
                return key
        return ""
