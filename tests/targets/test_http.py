import asyncio
import base64
import datetime
import gzip
import ipaddress
import itertools
import json
import ssl
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.clients.checkout import Checkout
from evalbot.clients.errors import BotError
from evalbot.clients.http import HttpClient
from evalbot.conversations.streams import events_in, from_events
from evalbot.suite.target import Connection
from evalbot.targets.http import free_port
from evalbot.targets.reply import parse_reply
from tests.support.bots import HANG_UP, Sent, in_turn, play, serve


def http(server, **keys):
    return {"type": "http", "url": f"{server.url}/chat", **keys}


def answer(folder, sent, **keys):
    with serve(lambda request: sent) as server:
        return play(folder, http(server, **keys)).trace


def events(*items, end=""):
    lines = [
        item if isinstance(item, str) else f"data: {json.dumps(item, ensure_ascii=False)}"
        for item in items
    ]
    text = "".join(f"{line}\r\n\r\n" for line in lines) + end
    return Sent(iter([text.encode()]), headers={"content-type": "text/event-stream"})


def test_five_trials_are_five_calls(tmp_path):
    count = itertools.count()
    with serve(lambda request: str(next(count))) as server:
        assert sorted(play(tmp_path, http(server), trials=5).texts) == list("01234")
    assert set(server.seen[0].json) == {"messages", "context", "state", "session"}


def test_any_shape_in_and_out_with_the_users_words_kept_as_data(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME_MADE", "leak")
    message = 'He said "{{session}}"\n${HOME_MADE} & é'
    body = {
        "query": "{{message}}",
        "user": {"id": "{{context.id}}", "label": "n°{{context.id}} {{context.none}}!"},
        "pair": "{{context.id}}{{context.id}}",
        "stream": False,
    }
    paths = {
        "text": "data.answer",
        "sources": "data.hits[].doc",
        "calls": "steps[].{tool: action, args: params}",
    }
    sent = {
        "data": {"answer": "Hi", "hits": [{"doc": "kb/a.md"}]},
        "steps": [{"action": "get", "params": {"id": 1}}],
        "state": "COMPLETED",
    }
    with serve(lambda request: sent) as server:
        target = http(server, body=body, reply=paths, url=server.url + "/u/{{context.name}}")
        case = {"input": message, "context": {"id": 9, "name": "a/b?c"}}
        trace = play(tmp_path, target, case).trace
    assert server.seen[0].path == "/u/a%2Fb%3Fc"
    assert server.seen[0].json == {
        "query": message,
        "user": {"id": 9, "label": "n°9 !"},
        "pair": "99",
        "stream": False,
    }
    reply = trace.turns[0].reply
    assert (reply.text, reply.sources, reply.calls[0].args) == ("Hi", ("kb/a.md",), {"id": 1})
    assert trace.state is None


def test_sources_mapped_to_objects_with_a_text_are_passages(tmp_path):
    sent = {"answer": "Hi", "hits": [{"link": "https://help.example/a", "body": "30 days."}]}
    paths = {"text": "answer", "sources": "hits[].{url: link, text: body}"}
    reply = answer(tmp_path, sent, reply=paths).turns[0].reply
    assert reply.sources == ("https://help.example/a",)
    assert [(each.source, each.text) for each in reply.passages] == [(*reply.sources, "30 days.")]


def test_a_form_and_a_login_in_the_url(tmp_path):
    with serve(lambda request: "Hi") as server:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        url = server.url.replace("//", "//jo:p%40ss@")
        play(tmp_path, http(server, url=url, headers=form, body={"q": "{{message}}"}), "a&b")
    assert server.seen[0].content == b"q=a%26b"
    assert base64.b64decode(server.seen[0].headers["authorization"].split()[1]) == b"jo:p@ss"


def test_the_servers_id_and_cookie_last_for_one_trial(tmp_path):
    numbers = itertools.count(1)

    def bot(request):
        if "conversation_id" in request.json:
            told = (
                request.json["conversation_id"],
                request.headers["cookie"],
                request.headers["x-n"],
            )
            return Sent({"text": " ".join(told)}, headers={"x-n": told[2]})
        n = str(next(numbers))
        first = {"text": request.headers.get("cookie", "new"), "conversation_id": n}
        return Sent(first, headers={"set-cookie": f"sid={n}; Path=/", "x-n": n})

    with serve(bot) as server:
        body = {"q": "{{message}}", "conversation_id": "{{previous.conversation_id}}"}
        target = http(server, body=body, headers={"x-n": '{{headers."x-n"}}'})
        traces = play(tmp_path, target, ["a", "b", "c"], trials=2, concurrency=1).traces
    assert [[turn.reply.text for turn in trace.turns] for trace in traces] == [
        ["new", "1 sid=1 1", "1 sid=1 1"],
        ["new", "2 sid=2 2", "2 sid=2 2"],
    ]


def chunk(**delta):
    return {"choices": [{"delta": delta}]}


def lines(*items, kind="application/x-ndjson"):
    text = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items)
    return Sent(text, headers={"content-type": kind})


@pytest.mark.parametrize(
    ("sent", "paths"),
    [
        (events(": ping", {"text": "5 d"}, {"text": "ays\u2028"}), None),
        (events("data: 5", "data:  days\u2028", "event: end\ndata: bye"), None),
        (events('data: "5 "', 'data: "days\\u2028"', end="data: [DONE]"), None),
        (events(chunk(content="5 days"), chunk(content="\u2028"), "data: [DONE]"), None),
        (
            events(
                'event: think\ndata: {"t": "Hm"}', 'event: say\ndata: {"t":\ndata: "5 days\u2028"}'
            ),
            {"text": "event == 'say' && t", "done": "event == 'say'"},
        ),
        (events({"text": "5 "}, end='data: {"text": "days\\u2028"}'), None),
        (lines({"token": "5 days\u2028", "done": False}, {"done": True}), None),
        (lines({"a": "5 "}, {"a": "days\u2028"}, kind="application/json"), "a"),
        (Sent(gzip.compress("5 days\u2028".encode()), headers={"content-encoding": "gzip"}), None),
        (
            Sent(
                "5 days\u2028".encode("utf-16"),
                headers={"content-type": "text/plain; charset=utf-16"},
            ),
            None,
        ),
    ],
)
def test_streams_and_encodings(tmp_path, sent, paths):
    trace = answer(tmp_path, sent, reply=paths)
    assert (trace.error, trace.text) == (None, "5 days\u2028")


def test_a_stream_adds_up_its_sources_calls_and_usage(tmp_path):
    sent = events(
        {"sources": ["kb/a.md"]},
        chunk(tool_calls=[{"index": 0, "function": {"name": "get", "arguments": '{"id"'}}]),
        chunk(tool_calls=[{"index": 0, "function": {"arguments": ": 1}"}}]),
        {"sources": "kb/b.md", "usage": {"prompt_tokens": 3, "completion_tokens": 1}},
    )
    reply = answer(tmp_path, sent).turns[0].reply
    assert reply.sources == ("kb/a.md", "kb/b.md")
    assert (reply.calls[0].tool, reply.calls[0].args) == ("get", {"id": 1})
    assert reply.usage.input_tokens == 3


def test_a_condition_picks_some_events_and_the_others_erase_nothing(tmp_path):
    sent = events(
        {"type": "docs", "value": ["kb/a.md"]},
        {"type": "handoff"},
        {"type": "token", "value": "Hi", "state": {"step": "writing"}},
    )
    paths = {
        "text": "type == 'token' && value",
        "sources": "type == 'docs' && value",
        "calls": "type == 'tool' && value",
        "escalated": "type == 'handoff'",
        "refused": "type == 'refusal'",
    }
    trace = answer(tmp_path, sent, reply=paths)
    reply = trace.turns[0].reply
    assert (reply.sources, reply.calls, trace.state) == (("kb/a.md",), (), None)
    assert (reply.escalated, reply.refused) == (True, False)


@pytest.mark.parametrize(
    "other",
    [
        {"type": "reasoning-delta", "delta": "Or is it 2?"},
        {"type": "status", "text": "Searching"},
        {"type": "end", "text": "5 days"},
    ],
)
def test_a_stream_gives_only_what_the_user_reads_and_only_once(tmp_path, other):
    assert answer(tmp_path, events({"delta": "5 "}, {"delta": "days"}, other)).text == "5 days"


def test_an_error_beside_an_empty_answer_is_no_wrong_answer(tmp_path):
    assert "Down" in answer(tmp_path, {"answer": "", "error": "Down"}, reply="answer").error
    assert answer(tmp_path, {"answer": "Hi", "error": "Slow"}, reply="answer").text == "Hi"


def test_anthropics_stream(tmp_path):
    sent = events(
        {"type": "message_start", "message": {"content": [], "usage": {"input_tokens": 9}}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": "Hi"}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}},
        {"type": "message_delta", "usage": {"output_tokens": 2}},
        {"type": "message_stop"},
    )
    reply = answer(tmp_path, sent).turns[0].reply
    assert (reply.text, reply.usage.input_tokens, reply.usage.output_tokens) == ("Hi", 9, 2)


GZIP = {"content-encoding": "gzip"}
JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    ("sent", "paths", "why"),
    [
        (events({"text": "a"}, end='data: {"te'), None, "cut short"),
        (events(chunk(content="a")), None, "cut short"),
        (events({"type": "message_start"}, {"delta": {"text": "a"}}), None, "cut short"),
        (events({"text": "a"}), {"done": "last"}, "cut short"),
        (events({"text": "a"}, "event: error\ndata: Overloaded"), None, "Overloaded"),
        (events({"piece": "a"}), None, "`reply.text`"),
        (lines({"token": "a", "done": False}), None, "cut short"),
        (Sent(iter([b"half"]), headers={"content-length": 99}), None, "broke off"),
        (HANG_UP, None, "broke off"),
        (Sent(itertools.repeat(b"x" * 100_000)), None, "over 10 MB"),
        (Sent('{"answer": "a', headers=JSON), None, "not valid JSON"),
        (Sent(gzip.compress(bytes(11_000_000)), headers=GZIP), None, "over 10 MB"),
        (Sent(gzip.compress(b"Hello")[:-9], headers=GZIP), None, "cut short"),
        (Sent(b"caf\xe9"), None, "not valid UTF-8"),
        (Sent("<!DOCTYPE html><title>Log in</title>"), None, "a web page"),
        (Sent("Boom", 500), None, "500 Internal Server Error: Boom"),
        (Sent("", 307, {"location": "/chat/?key=1"}), None, "towards /chat/. Redirects"),
        ({"answer": "Hi"}, None, "`reply: {text: answer}`"),
        ({"answer": "Half an emoji \ud83d"}, "output", "finds nothing"),
        (Sent("[" * 500 + "]" * 500, headers=JSON), "output", "nested"),
        ({"answer": "Hi", "fault": "No index"}, {"text": "answer", "error": "fault"}, "No index"),
    ],
)
def test_a_broken_reply_is_an_error_and_is_not_sent_again(tmp_path, sent, paths, why):
    with serve(in_turn(sent, {"text": "ok", "answer": "ok", "output": "ok", "last": 1})) as server:
        played = play(tmp_path, http(server, reply=paths), "One", "Two", concurrency=1)
    assert why in played.traces[0].error
    assert (played.texts, played.stopped, len(server.seen)) == ([None, "ok"], None, 2)


PIECES = [
    *(
        "data: ",
        "event: ",
        "error",
        "\n",
        "\n\n",
        "\r",
        ":",
        "[DONE]",
        '"a"',
        '"\\ud83d"',
        "{",
        "1",
    ),
    *('{"text": 1}', '{"text": "a"}', '{"choices": 1}', '{"calls": [1]}', '{"messages": 1}'),
    '{"choices": [{"delta": {"tool_calls": [1, {"function": {"name": 2}}]}}]}',
]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["text/event-stream", "text/jsonl"]))
def test_any_stream_is_a_reply_or_a_fault(pieces, kind):
    with suppress(BotError):
        assert parse_reply(from_events(events_in("".join(pieces), kind)))[0].model_dump_json()


def test_json_that_is_the_answer(tmp_path):
    assert answer(tmp_path, {"category": "billing"}).text == '{"category": "billing"}'
    assert answer(tmp_path, {"answer": "yes"}, reply="@").text == '{"answer": "yes"}'


def test_a_connection_is_kept_for_as_long_as_the_server_keeps_it(tmp_path):
    def bot(request):
        closing = {"connection": "close"} if request.message == "last" else {}
        return Sent(threading.current_thread().name, headers=closing)

    with serve(bot) as server:
        first, same, other = play(tmp_path, http(server), "a", "last", "b", concurrency=1).texts
    assert first == same != other is not None


def test_a_reply_that_drips_for_ever_times_out(tmp_path):
    over = threading.Event()

    def drip():
        while not over.wait(0.02):
            yield b"."

    with serve(lambda request: Sent(drip())) as server:
        trace = play(tmp_path, http(server), timeout=0.3).trace
        over.set()
    assert "No reply within 0.3 s" in trace.error


def test_main_answers_at_its_own_url_and_each_side_needs_only_its_variable(tmp_path):
    with serve(lambda request: request.path) as server:
        target = http(server, main_url=f"{server.url}/main")
        assert play(tmp_path, target, main=True).texts == ["/main"]
        assert play(tmp_path, http(server, main_url="${UNSET}")).texts == ["/chat"]
        assert "`main_url` or `start`" in play(tmp_path, http(server), main=True).stopped
        same = http(server, main_url=f"{server.url}/chat")
        assert "same as `url`" in play(tmp_path, same, main=True).stopped


@pytest.mark.parametrize(
    ("url", "why"),
    [("${BOT_URL}", "`BOT_URL` is not set"), ("127.0.0.1:8000/chat", "is not a URL")],
)
def test_a_bad_address_stops_the_run(tmp_path, url, why):
    assert why in play(tmp_path, {"type": "http", "url": url}).stopped


def test_localhost_in_the_container_says_why_and_what_to_write(tmp_path, monkeypatch):
    target = {"type": "http", "url": f"http://localhost:{free_port()}/chat?key=hidden"}
    plain = play(tmp_path, target).stopped
    assert (
        plain == f"Nothing answers at {target['url'].partition('/chat')[0]} (connection refused)."
    )
    monkeypatch.setenv("GITHUB_WORKSPACE", "/github/workspace")
    assert "`localhost` is the container itself" in play(tmp_path, target).stopped


def test_proxies(tmp_path, monkeypatch):
    with serve(lambda request: request.path) as proxy, serve(lambda request: "direct") as server:
        assert play(tmp_path, http(server, proxy=proxy.url)).texts == [f"{server.url}/chat"]
        monkeypatch.setenv("HTTP_PROXY", proxy.url.replace("//", "//jo:pw@"))
        assert play(tmp_path, http(server)).texts == ["direct"]
        remote = "http://bot.invalid/chat"
        assert play(tmp_path, {"type": "http", "url": remote}).texts == [remote]
    assert proxy.seen[-1].headers["proxy-authorization"] == "Basic am86cHc="


def test_https_goes_through_the_proxys_tunnel(tmp_path):
    with serve(lambda request: Sent("", 407)) as proxy:
        played = play(tmp_path, {"type": "http", "url": "https://bot.invalid", "proxy": proxy.url})
    assert (proxy.seen[0].method, proxy.seen[0].path) == ("CONNECT", "bot.invalid:443")
    assert "407 Proxy Authentication Required" in played.stopped


def write_certificate(path):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Private")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(address, critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)


def test_a_private_authority_and_a_client_certificate(tmp_path):
    write_certificate(pem := tmp_path / "private.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with serve(lambda request: "Hi", tls) as server:
        assert "name its PEM file in `ca_bundle`" in play(tmp_path, http(server)).stopped
        assert "`no.pem` is not" in play(tmp_path, http(server, ca_bundle="no.pem")).stopped
        trusting = http(server, ca_bundle="private.pem")
        assert play(tmp_path, trusting).texts == ["Hi"]
        tls.load_verify_locations(pem)
        tls.verify_mode = ssl.CERT_REQUIRED
        assert play(tmp_path, trusting).texts == [None]
        assert play(tmp_path, trusting | {"client_cert": "private.pem"}).texts == ["Hi"]


@pytest.mark.parametrize(
    ("sent", "path"),
    [
        (Sent("Hi", headers={"content-type": "text/plain; charset=undefined"}), None),
        (Sent({"n": "inf"}), "ceil(to_number(n))"),
        (Sent("", 503, {"retry-after": f"1 Jan 2030 {'9' * 400}:00:00 GMT"}), None),
    ],
    ids=["charset", "expression", "date"],
)
def test_an_answer_that_cannot_be_read_costs_only_its_trial(tmp_path, sent, path):
    with serve(lambda request: sent) as server:
        played = play(tmp_path, http(server, reply=path))
    assert (played.texts, played.stopped) == ([None], None)


def test_a_proxy_comes_from_the_given_environment_and_not_from_ours(tmp_path, monkeypatch):
    async def ask(environ):
        client = HttpClient(Connection(), Checkout(tmp_path, environ))
        try:
            return (await client.send("GET", "http://bot.invalid/", {}, None, 60)).text
        finally:
            await client.close()

    with serve(lambda request: "given") as given, serve(lambda request: "ours") as ours:
        monkeypatch.setenv("http_proxy", ours.url)
        assert asyncio.run(ask({"HTTP_PROXY": given.url, "no_proxy": "other.invalid"})) == "given"


@pytest.mark.parametrize("kind", ["application/json", "text/plain"])
@pytest.mark.parametrize(
    "whole",
    [
        {"candidates": [{"content": {"role": "model", "parts": [{"text": "Hi"}]}}]},
        {
            "output": {"message": {"role": "assistant", "content": [{"text": "Hi"}]}},
            "stopReason": "end_turn",
        },
        {"type": "message", "role": "assistant", "content": [{"type": "text", "text": "Hi"}]},
        {"role": "assistant", "parts": [{"type": "text", "text": "Hi"}]},
        [{"recipient_id": "1", "text": "Hi"}],
        [{"type": "ai", "content": "Hi"}],
        [{"author": "bot", "content": {"role": "model", "parts": [{"text": "Hi"}]}}],
        [{"kind": "response", "parts": [{"part_kind": "text", "content": "Hi"}]}],
    ],
)
def test_a_whole_response_needs_no_path(tmp_path, whole, kind):
    trace = answer(tmp_path, Sent(json.dumps(whole), headers={"content-type": kind}))
    assert (trace.error, trace.text) == (None, "Hi")
