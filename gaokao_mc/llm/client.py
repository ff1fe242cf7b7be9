"""One chat completion, or in plain words the reason why there is none."""

import re
import time
from threading import BoundedSemaphore
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from gaokao_mc.errors import QuestionFailed
from gaokao_mc.llm.server import KEY_VARIABLE, Server
from gaokao_mc.llm.transport import connect
from gaokao_mc.llm.usage import Usage

FAULTS_BEFORE_PAUSE, PAUSE_SECONDS = 8, 30
_LONGEST_MESSAGE = 200
_ABOUT_FORMAT = re.compile(r"response.format|schema|json.(?:object|mode)|grammar|structured", re.IGNORECASE)


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    """The parts that we read. The official client does not check what a server sends."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class Client:
    def __init__(self, server: Server, model: str, concurrency: int, timeout: float, usage: Usage) -> None:
        self._server, self._model, self._timeout, self._usage = server, model, timeout, usage
        self._key = server.key()
        self._openai, self._headers = connect(server, self._key, timeout)
        self._slots = BoundedSemaphore(concurrency)
        self._unsupported: frozenset[str] = frozenset()
        self._faults, self._last_fault, self._paused_until = 0, "", 0.0

    def complete(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
        """The reply's text. Raises `QuestionFailed`, without the client's own error, which holds the key."""
        with self._slots:
            if time.monotonic() < self._paused_until:
                raise QuestionFailed(f"not sent, after {FAULTS_BEFORE_PAUSE} failures in a row: {self._last_fault}")
            try:
                body = self._send(messages, schema)
            except openai.APIError as error:
                reason = self._reason(error)
                self._count_fault(error, reason)
            else:
                self._faults = 0
                return self._text(body)
        raise QuestionFailed(reason)

    def _send(self, messages: Any, schema: dict[str, Any]) -> bytes:
        """Asks with less where the server rejects a parameter: first a schema, then any JSON, then plain text."""
        formats = {
            "json_schema": {"json_schema": {"name": "judgement", "strict": True, "schema": schema}},
            "json_object": {},
        }
        unsupported = self._unsupported
        while True:
            form = next((name for name in formats if name not in unsupported), None)
            parameters: dict[str, Any] = {} if "temperature" in unsupported else {"temperature": 0}
            if form:
                parameters["response_format"] = {"type": form, **formats[form]}
            try:
                response = self._openai.chat.completions.with_raw_response.create(
                    model=self._model, messages=messages, extra_headers=self._headers, **parameters
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if "temperature" in parameters and "temperature" in error.message:
                    unsupported |= {"temperature"}
                elif form and _ABOUT_FORMAT.search(error.message):
                    unsupported |= {form}
                else:
                    raise
            else:
                self._unsupported |= unsupported
                return response.content

    def _text(self, body: bytes) -> str:
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            raise QuestionFailed("unusable reply: it is not a chat completion; check --llm-url") from None
        tokens, choice = completion.usage or _Tokens(), completion.choices[0]
        self._usage.add_reply(tokens.prompt_tokens, tokens.completion_tokens)
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise QuestionFailed("the model refused to answer")
        if choice.finish_reason == "length":
            raise QuestionFailed("unusable reply: it was cut off; give the server a longer context or output limit")
        content = choice.message.content or ""
        return content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")

    def _count_fault(self, error: openai.APIError, reason: str) -> None:
        """A server that is down, or a wrong key or model, would fail each question of a large bank slowly in turn."""
        lasting = type(error) in (openai.APIConnectionError, openai.AuthenticationError, openai.NotFoundError)
        self._faults = self._faults + 1 if lasting else 0
        if self._faults >= FAULTS_BEFORE_PAUSE:
            self._last_fault, self._paused_until = reason, time.monotonic() + PAUSE_SECONDS

    def _reason(self, error: openai.APIError) -> str:
        name = self._server.name
        if isinstance(error, openai.APITimeoutError):
            return f"timed out: no reply from {name} (--llm-timeout is {self._timeout:g} s)"
        if not isinstance(error, openai.APIStatusError):
            return f"cannot reach {name} ({self._printable(str(error.__cause__ or error))})"
        status = error.status_code
        if status in (401, 403):  # what servers say here often shows part of the key
            remedy = "check the key" if self._key else f"no key was sent; put it in {KEY_VARIABLE}"
            return f"{name} denied access (HTTP {status}): {remedy}"
        if status < 400:
            return f"{name} redirects elsewhere (HTTP {status}), which is not followed: give the final address"
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        remedies = {404: "; check --llm-url and --llm-model", 429: "; run again later, or lower --llm-concurrency"}
        what = "rate limit" if status == 429 else "error"
        message = self._printable(str(said or "no message"))
        return f"{what} from {name} (HTTP {status}: {message}){remedies.get(status, '')}"

    def _printable(self, text: str) -> str:
        """Others' words on one short line, without the key."""
        text = text.replace(self._key, "[key]") if self._key else text
        return " ".join("".join(c if c.isprintable() else " " for c in text[:_LONGEST_MESSAGE]).split())
