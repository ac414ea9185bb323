"""A judge on loopback, whose requests and replies are held to the official SDKs' types."""

import json
import sys
import threading
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """An answer that is not a well-formed verdict."""

    text: str = ""
    ending: str = "done"
    status: int = 200


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    reply: dict | None = None

    @property
    def material(self):
        return json.loads(self.body["messages"][-1]["content"].split("\n")[0])

    @property
    def question(self):
        return self.body["messages"][-1]["content"].partition("\n\nQuestion: ")[2]

    @property
    def said(self):
        return self.material["conversation"][-1]["assistant"]


def dislikes_rudeness(request):
    rude = "idiot" in request.said
    return ("no", "It insults the user.") if rude else ("yes", "It is polite.")


class StandInJudge:
    """`decide` gets a `Request`, and returns an answer and a reason, or a `Raw`."""

    def __init__(self, decide=dislikes_rudeness):
        self.decide, self.requests = decide, []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.judge = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def section(self, type="openai", **keys):
        """The `judge` section that reaches this server."""
        base_url = self.url + ("/v1" if type == "openai" else "")
        return {"type": type, "model": "judge-1", "base_url": base_url, "api_key": "test", **keys}

    def check_against_the_sdks(self):
        assert self.requests
        for request in self.requests:
            params, reply = _sdk_types(request.path)
            assert _exhausted(params.validate_python(request.body)) == request.body
            assert not reply.model_validate(request.reply).model_extra


@cache
def _sdk_types(path):
    from pydantic import TypeAdapter

    if path == "/v1/messages":
        from anthropic.types import Message
        from anthropic.types.message_create_params import MessageCreateParamsNonStreaming

        return TypeAdapter(MessageCreateParamsNonStreaming), Message
    from openai.types.chat import ChatCompletion
    from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

    assert path == "/v1/chat/completions"
    return TypeAdapter(CompletionCreateParamsNonStreaming), ChatCompletion


def _exhausted(value):
    """Pydantic checks an `Iterable` only as it is read, and drops unknown keys."""
    if isinstance(value, dict):
        return {key: _exhausted(each) for key, each in value.items()}
    if isinstance(value, str | int | float | None):
        return value
    return [_exhausted(each) for each in value]


def _openai(raw):
    refused = raw.ending == "refused"
    message = {"role": "assistant", "content": None if refused else raw.text}
    choice = {
        "index": 0,
        "finish_reason": "length" if raw.ending == "cut_off" else "stop",
        "message": message | ({"refusal": raw.text} if refused else {}),
    }
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    head = {"id": "c1", "object": "chat.completion", "created": 1, "model": "judge-1"}
    return head | {"choices": [choice], "usage": usage}


def _anthropic(raw):
    endings = {"done": "end_turn", "cut_off": "max_tokens", "refused": "refusal"}
    return {
        **{"id": "m1", "type": "message", "role": "assistant", "model": "judge-1"},
        "content": [{"type": "text", "text": raw.text}],
        "stop_reason": endings[raw.ending],
        "usage": {"input_tokens": 100, "output_tokens": 10},
    }


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # the caller may have been interrupted
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.judge.requests.append(request)
        raw = self.server.judge.decide(request)
        if not isinstance(raw, Raw):
            raw = Raw(json.dumps({"reason": raw[1], "answer": raw[0]}))
        request.reply = (_anthropic if self.path == "/v1/messages" else _openai)(raw)
        sent = request.reply if raw.status == 200 else {"error": {"message": raw.text}}
        data = json.dumps(sent).encode()
        self.send_response(raw.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
