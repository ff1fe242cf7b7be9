"""A small OpenAI-compatible server that does what a test tells it to."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(content, finish_reason="stop", **message):
    text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish_reason}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})


def error(status, message):
    return Response({"error": {"message": message}}, status, {"retry-after-ms": "1"})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.question = json.loads(self.body["messages"][-1]["content"])
        self.server.requests.append(self)
        response = self.server.respond(self)
        if response is None:  # hang up
            return
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        with suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in {"content-type": "application/json", **response.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.respond = lambda _: completion({"answer": ["B"]})
