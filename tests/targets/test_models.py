"""Requests and replies are checked against the types of the vendors' own SDKs."""

import asyncio
import json
import os
from collections.abc import Iterator
from functools import cache

import pytest
from pydantic import TypeAdapter

from evalbot.clients.apis.base import Prompt
from evalbot.clients.checkout import Checkout
from evalbot.clients.http import HttpClient, Response, is_exempt, parse_url
from evalbot.clients.model import Model
from evalbot.clients.retry import RateLimiter
from evalbot.errors import BadInput
from evalbot.suite.target import ModelAccess
from evalbot.trace import Call, Usage
from tests.support.bots import HANG_UP, Sent, in_turn, play, serve
from tests.support.project import Project

TOOLS = {
    "get_order": {"description": "Find it", "parameters": {"id": "string"}, "get": "orders.{id}"},
    "create_draft": {"parameters": {"to": "string", "cc": "array?"}, "append": "drafts"},
}
THINKING = {"type": "thinking", "thinking": "Hm", "signature": "c2ln"}
REASONING = {
    "type": "reasoning",
    "id": "rs_1",
    "summary": [{"type": "summary_text", "text": "Hm"}],
    "encrypted_content": "c2ln",
}


def settled(value):
    """The SDKs' lists are validated only as they are read."""
    if isinstance(value, dict):
        return {key: settled(item) for key, item in value.items()}
    return list(map(settled, value)) if isinstance(value, list | Iterator) else value


class Vendor:
    keys, limit = (), "max_tokens"

    def check(self, body):
        """Validation drops unknown keys, so a misspelt one shows as a difference."""
        assert settled(self.request_type().validate_python(body)) == body


class OpenAI(Vendor):
    name, path, header = "openai", "/v1/chat/completions", ("authorization", "Bearer k")
    truncated, refused = "length", "content_filter"
    spent = Sent({"error": {"type": "insufficient_quota", "message": "Pay"}}, 429)

    @staticmethod
    @cache
    def request_type():
        from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

        return TypeAdapter(CompletionCreateParamsNonStreaming)

    def says(self, text=None, *calls, ending=None):
        from openai.types.chat import ChatCompletion

        sent = [
            {
                "id": f"t{n}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(args)},
            }
            for n, (name, args) in enumerate(calls)
        ]
        choice = {
            "index": 0,
            "finish_reason": ending or ("tool_calls" if calls else "stop"),
            "message": {"role": "assistant", "content": text, "tool_calls": sent or None},
        }
        usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 12}
        head = {"id": "1", "created": 1, "model": "m", "object": "chat.completion"}
        whole = ChatCompletion.model_validate(head | {"choices": [choice], "usage": usage})
        return whole.model_dump(mode="json")


class Responses(OpenAI):
    path, keys = "/v1/responses", (("api", "responses"),)
    truncated, limit = "max_output_tokens", "max_output_tokens"

    @staticmethod
    @cache
    def request_type():
        from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming

        return TypeAdapter(ResponseCreateParamsNonStreaming)

    def says(self, text=None, *calls, ending=None):
        from openai.types.responses import Response

        part = {"type": "output_text", "text": text, "annotations": []}
        message = {"type": "message", "id": "m", "role": "assistant", "status": "completed"}
        items = [REASONING, *([message | {"content": [part]}] if text else [])]
        items += [
            {
                "type": "function_call",
                "call_id": f"t{n}",
                "name": name,
                "arguments": json.dumps(args),
            }
            for n, (name, args) in enumerate(calls)
        ]
        usage = {"input_tokens": 10, "output_tokens": 2, "total_tokens": 12}
        usage["input_tokens_details"] = {"cached_tokens": 6, "cache_write_tokens": 0}
        usage["output_tokens_details"] = {"reasoning_tokens": 1}
        head = {"id": "1", "created_at": 1, "model": "m", "object": "response", "usage": usage}
        head |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "error": None}
        head["status"] = "incomplete" if ending else "completed"
        head["incomplete_details"] = ending and {"reason": ending}
        whole = Response.model_validate(head | {"output": items})
        return whole.model_dump(mode="json", exclude_unset=True)


class Anthropic(Vendor):
    name, path, header = "anthropic", "/v1/messages", ("x-api-key", "k")
    truncated, refused = "max_tokens", "refusal"
    spent = Sent({"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}, 429)

    @staticmethod
    @cache
    def request_type():
        from anthropic.types.message_create_params import MessageCreateParamsNonStreaming

        return TypeAdapter(MessageCreateParamsNonStreaming)

    def says(self, text=None, *calls, ending=None):
        from anthropic.types import Message

        blocks = [THINKING, *([{"type": "text", "text": text}] if text else [])]
        blocks += [
            {"type": "tool_use", "id": f"t{n}", "name": name, "input": args}
            for n, (name, args) in enumerate(calls)
        ]
        usage = {"input_tokens": 4, "cache_read_input_tokens": 6, "output_tokens": 2}
        head = {"id": "1", "model": "m", "role": "assistant", "type": "message", "usage": usage}
        reason = ending or ("tool_use" if calls else "end_turn")
        whole = Message.model_validate(head | {"content": blocks, "stop_reason": reason})
        return whole.model_dump(mode="json", exclude_unset=True)


@pytest.fixture(
    params=[OpenAI(), Responses(), Anthropic()], ids=lambda vendor: type(vendor).__name__
)
def vendor(request):
    return request.param


@pytest.fixture
def talk(tmp_path):
    files = {"prompt.md": "Be brief.", "kb/delivery.md": "# Delivery\n5 days.", "kb/a.png": b"\0"}
    Project(tmp_path, files)

    def talk(vendor, answers, *cases, **keys):
        with serve(in_turn(*answers)) as server:
            access = {"type": vendor.name, "model": "m", "base_url": f"{server.url}/v1"}
            target = access | {"api_key": "k", "prompt": "prompt.md", "tools": TOOLS}
            target |= dict(vendor.keys) | keys
            return play(tmp_path, target, *cases, knowledge="kb/", concurrency=1), server.seen

    return talk


def test_a_tool_loop_over_two_turns(talk, vendor):
    answers = [
        vendor.says(None, ("get_order", {"id": "A-1"}), ("get_order", {"id": "A-2"})),
        vendor.says("It is late [kb/delivery.md]."),
        vendor.says("One moment.", ("create_draft", {"to": "jo"})),
        vendor.says("Drafted."),
    ]
    state = {"orders": {"A-1": {"status": "late"}}}
    case = {"input": ["Where?", "Tell Jo"], "state": state, "context": {"customer": "C-9"}}
    played, seen = talk(vendor, answers, case)

    first, second = (turn.reply for turn in played.trace.turns)
    assert first.calls == (
        Call(tool="get_order", args={"id": "A-1"}, result={"status": "late"}),
        Call(tool="get_order", args={"id": "A-2"}, error="Not found: A-2."),
    )
    assert (first.sources, first.refused) == (("kb/delivery.md",), None)
    assert first.usage == Usage(input_tokens=20, output_tokens=4)
    assert second.text == "One moment.\n\nDrafted."
    assert played.trace.turns[0].state == state
    assert played.trace.state == state | {"drafts": [{"to": "jo"}]}
    for request in seen:
        vendor.check(request.json)
        assert (request.path, request.headers[vendor.header[0]]) == (vendor.path, vendor.header[1])
        assert "temperature" not in request.json
    last = seen[-1].content.decode()
    assert "kb/delivery.md#delivery" in last
    places = [last.index(text) for text in ("Be brief.", "5 days.", "C-9", "Not found", "Tell Jo")]
    assert places == sorted(places)


def test_the_check_against_the_sdk_can_fail(vendor):
    key = "input" if isinstance(vendor, Responses) else "messages"
    body = {"model": "m", vendor.limit: 1, key: [{"role": "user", "content": "Hi"}]}
    vendor.check(body)
    with pytest.raises(AssertionError):
        vendor.check(body | {"tool": []})


def test_anthropic_gets_its_thinking_back_and_a_prefix_to_cache(talk):
    from anthropic import Anthropic as Client

    vendor = Anthropic()
    answers = [vendor.says(None, ("get_order", {"id": "1"})), vendor.says("No.")]
    _, seen = talk(vendor, answers, {"input": "Hi", "context": {"customer": "C-9"}})
    assert seen[1].json["messages"][1]["content"][0] == THINKING
    assert ["cache_control" in block for block in seen[0].json["system"]] == [True, False]
    official = Client(api_key="k", base_url="http://127.0.0.1").default_headers
    assert seen[0].headers["anthropic-version"] == official["anthropic-version"]


def test_invalid_arguments_are_on_record_and_are_not_echoed(talk):
    vendor = OpenAI()
    broken = vendor.says(None, ("create_draft", {}))
    broken["choices"][0]["message"]["tool_calls"][0]["function"]["arguments"] = '{"to": '
    played, seen = talk(vendor, [broken, vendor.says("Sorry.")])
    assert (played.trace.calls[0].args, played.trace.state) == ('{"to": ', {})
    assert "not a JSON object" in played.trace.calls[0].error
    assert seen[1].json["messages"][2]["tool_calls"][0]["function"]["arguments"] == "{}"


def test_a_truncated_turns_tools_never_run(talk, vendor):
    answer = vendor.says("I will", ("create_draft", {"to": "j"}), ending=vendor.truncated)
    trace = talk(vendor, [answer])[0].trace
    assert (trace.turns[0].reply.truncated, trace.calls, trace.state) == (True, (), {})


def test_a_refusal_signal(talk, vendor):
    assert talk(vendor, [vendor.says(ending=vendor.refused)])[0].trace.turns[0].reply.refused


def test_azures_filtered_prompt_is_a_refusal(talk):
    filtered = Sent({"error": {"code": "content_filter"}}, 400)
    assert talk(OpenAI(), [filtered])[0].trace.turns[0].reply.refused


def test_a_paused_turn_goes_on(talk):
    vendor = Anthropic()
    played, _ = talk(vendor, [vendor.says("One", ending="pause_turn"), vendor.says("Two")])
    assert played.texts == ["One\n\nTwo"]


def test_a_tool_loop_with_no_end_is_an_error(talk, vendor):
    played, seen = talk(vendor, [vendor.says(None, ("get_order", {"id": "1"}))], max_rounds=3)
    assert "still calling tools (`get_order`) after 3 rounds" in played.trace.error
    assert [call.tool for call in played.trace.calls] == ["get_order"] * 3
    assert len(seen) == 3


def test_passing_failures_are_retried(talk, vendor):
    failures = [Sent("", 529), HANG_UP, Sent("", 400, {"x-should-retry": "true"})]
    assert talk(vendor, [*failures, vendor.says("Hi")])[0].texts == ["Hi"]


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (Sent({"error": {"message": "Long"}}, 400, {"request-id": "r1"}), "Long (request r1)"),
        (Sent("", 500, {"x-should-retry": "false"}), "500"),
        ({"choices": []}, "gave no model's answer"),
    ],
)
def test_other_failures_cost_one_trial(talk, vendor, sent, why):
    played, _ = talk(vendor, [sent, vendor.says("Hi")], "One", "Two")
    assert played.texts == [None, "Hi"]
    assert why in played.traces[0].error


def test_spent_quota_and_a_rejected_key_stop_at_the_first_request(talk, vendor):
    for sent, why in ((vendor.spent, "is spent"), (Sent("", 401), "Check the key")):
        played, seen = talk(vendor, [sent], "One", "Two")
        assert why in played.stopped
        assert len(seen) == 1


def test_options_and_the_usual_variable(talk, vendor, monkeypatch):
    monkeypatch.setenv(f"{vendor.name.upper()}_API_KEY", "k")
    options = {"temperature": "0.70", "user": "007"}
    _, seen = talk(vendor, [vendor.says("Hi")], api_key=None, max_tokens=9, options=options)
    assert seen[0].headers[vendor.header[0]] == vendor.header[1]
    assert {vendor.limit: 9, "temperature": 0.7, "user": "007"}.items() <= seen[0].json.items()


def test_a_missing_prompt_is_bad_input(talk, vendor):
    with pytest.raises(BadInput, match="names no file"):
        talk(vendor, [""], prompt="You are a helpful assistant.")


def test_large_knowledge_is_searched(talk, tmp_path):
    filler = "".join(f"## Article {n}\nLe produit {n} est garanti.\n" for n in range(200))
    Project(
        tmp_path, {"kb/faq.md": f"{filler}## Délais de remboursement\nSous 14 jours.\n{filler}"}
    )
    vendor = OpenAI()
    question = "Quel est le delai pour être remboursé ?"
    _, seen = talk(vendor, [vendor.says("Hi")], question, knowledge_limit=500)
    system = seen[0].json["messages"][0]["content"]
    assert system.split("<document ")[1].startswith('source="kb/faq.md#delais-de-remboursement"')
    assert len(system) < 1200


def test_a_structured_answer(tmp_path, vendor):
    schema = {"type": "object", "properties": {"answer": {"enum": ["yes", "no"]}}}

    async def ask(url):
        access = ModelAccess(type=vendor.name, model="m", base_url=url, **dict(vendor.keys))
        client = HttpClient(access, Checkout(tmp_path, os.environ))
        prompt = Prompt("Judge.", [{"role": "user", "content": "Polite?"}], schema=schema)
        completion = await Model(access, client, RateLimiter(), 30, {}).complete(prompt)
        await client.close()
        return completion

    with serve(lambda request: vendor.says('{"answer": "yes"}')) as server:
        completion = asyncio.run(ask(server.url))
    assert (completion.text, completion.ending) == ('{"answer": "yes"}', "done")
    vendor.check(server.seen[0].json)
    assert json.dumps(schema) in server.seen[0].content.decode()


def test_the_tokens_of_a_loop_that_fails_count_against_the_budget(tmp_path, vendor):
    (tmp_path / "prompt.md").write_text("Be brief.")
    with serve(in_turn(vendor.says(None, ("get_order", {"id": "1"})), Sent("", 400))) as server:
        access = {"type": vendor.name, "model": "m", "base_url": server.url, "prompt": "prompt.md"}
        access |= dict(vendor.keys)
        played = play(tmp_path, access, "One", "Two", concurrency=1, budget={"tokens": 1})
    assert "1 tokens is spent" in played.stopped


def test_annotations_and_hidden_files_never_reach_the_model(tmp_path):
    case = [{"id": "a", "input": "Hi", "why": "CANARY", "expect": {"refusal": False}}]
    files = {"kb/faq.md": "Five days.", "p.md": "Help.", "kb/cases.yml": case, "kb/.env": "CANARY"}
    with serve(lambda request: OpenAI().says("Hi")) as server:
        target = {"type": "openai", "model": "m", "base_url": server.url, "prompt": "p.md"}
        config = {"name": "CANARY", "target": target, "cases": "kb/", "knowledge": [".", "kb/.env"]}
        Project(tmp_path, files | {"bot.yml": config}).json("run", "-c", "bot.yml")
    assert b"Five days." in server.seen[0].content
    assert b"CANARY" not in server.seen[0].content


LOOK_UP = ("get_order", {"id": "1"})
TWO_TURNS = {"input": ["Delivery?", "Warranty?"]}


def rejected(message, status=400, **more):
    return Sent({"error": {"message": message} | more}, status)


def asked(access, *answers, schema=None):
    """The requests for one completion, from a client that sends nothing."""
    seen, answers = [], iter(answers)

    class Client:
        async def send(self, method, url, headers, content, timeout):
            seen.append((url, json.loads(content)))
            status, body = next(answers)
            return Response("server", status, {}, json.dumps(body).encode())

    model = Model(ModelAccess(model="m", api_key="k", **access), Client(), RateLimiter(), 9, {})
    asyncio.run(model.complete(Prompt("Hi", [{"role": "user", "content": "Hi"}], schema=schema)))
    return seen


def test_each_request_starts_with_the_last_one_and_its_reasoning(talk, vendor, tmp_path):
    Project(tmp_path, {"kb/warranty.md": "# Warranty\nTwo years.", "kb/more.md": "More. " * 20})
    answers = [vendor.says(None, LOOK_UP), vendor.says("Soon."), vendor.says("Yes.")]
    if type(vendor) is OpenAI:
        for answer in answers:
            answer["choices"][0]["message"]["reasoning_content"] = "Hm"
    played, seen = talk(vendor, answers, TWO_TURNS, knowledge_limit=99)
    bodies = [request.json for request in seen]
    first, second, third = (body.pop("input", None) or body.pop("messages") for body in bodies)
    assert bodies[0] == bodies[1] == bodies[2]
    assert (second[: len(first)], third[: len(second)]) == (first, second)
    assert json.dumps(third).count('"Hm"') == 2
    assert "Two years." in third[-1]["content"]
    assert "5 days." not in third[-1]["content"]
    reply = played.trace.turns[0].reply
    assert (reply.text, reply.reasoning, reply.unread) == ("Soon.", "Hm\n\nHm", ())


def test_what_might_be_an_action_is_said(talk, vendor):
    answer, odd = vendor.says("Done."), {"type": "mcp_call", "name": "cancel_order"}
    if "choices" in answer:
        answer["choices"][0]["message"]["tool_calls"] = [odd]
    else:
        (answer.get("output") or answer["content"]).append(odd)
    reply = talk(vendor, [answer])[0].trace.turns[0].reply
    assert (reply.text, reply.unread) == ("Done.", (json.dumps(odd),))


def test_tools_that_need_responses_get_it_with_their_options(talk, caplog):
    vendor = Responses()
    answers = [rejected("To use function tools, use /v1/responses."), vendor.says(None, LOOK_UP)]
    shape = {"name": "a", "schema": {"type": "object"}}
    options = {
        "reasoning_effort": "low",
        "verbosity": "low",
        "max_completion_tokens": 99,
        "seed": 1,
    }
    options["response_format"] = {"type": "json_schema", "json_schema": shape}
    options["tool_choice"] = {"type": "function", "function": {"name": "get_order"}}
    played, seen = talk(OpenAI(), [*answers, vendor.says("Hi")], options=options)
    assert played.texts == ["Hi"]
    assert [request.path for request in seen] == [OpenAI.path, vendor.path, vendor.path]
    vendor.check(body := seen[-1].json)
    assert (body["reasoning"], body["max_output_tokens"]) == ({"effort": "low"}, 99)
    assert body["text"] == {"verbosity": "low", "format": {"type": "json_schema"} | shape}
    assert caplog.text.count("no `seed`") == 1


def test_a_chosen_api_is_kept(talk):
    played, seen = talk(OpenAI(), [rejected("Use /v1/responses.")], api="chat")
    assert ("Use /v1/responses" in played.trace.error, len(seen)) == (True, 1)


def test_openai_itself_gets_responses_unless_the_configuration_needs_chat():
    chat, responses = (200, OpenAI().says("Hi")), (200, Responses().says("Hi"))
    assert asked({"type": "openai"}, responses)[0][0].endswith("/v1/responses")
    for options in ({"seed": 1}, {"reasoning_effort": "low"}, {"max_completion_tokens": 9}):
        [(url, body)] = asked({"type": "openai", "options": options}, chat)
        assert url.endswith("/chat/completions")
        assert options.items() <= body.items()
    no_scope = (401, {"error": {"message": "Missing scopes: api.responses.write."}})
    assert asked({"type": "openai"}, no_scope, chat)[1][0].endswith("/chat/completions")


def test_the_token_limit_is_one_that_the_server_takes(talk):
    vendor = OpenAI()
    answers = [rejected("Unsupported parameter: 'max_tokens'."), vendor.says("Hi")]
    _, seen = talk(vendor, answers, "One", "Two", max_tokens=9)
    assert [request.json.get("max_completion_tokens") for request in seen] == [None, 9, 9]
    _, seen = talk(vendor, answers[1:], max_tokens=9, options={"max_completion_tokens": 5})
    assert "max_tokens" not in seen[0].json
    _, seen = talk(Anthropic(), [rejected("max_tokens: 16384 > 8192"), Anthropic().says("Hi")])
    assert [request.json["max_tokens"] for request in seen] == [16_384, 4096]


def test_options_join_the_schema_but_another_format_replaces_it():
    schema, plain = {"type": "object"}, {"response_format": {"type": "json_object"}}
    access = {"type": "anthropic", "options": {"output_config": {"effort": "low"}}}
    [(_, body)] = asked(access, (200, Anthropic().says("Hi")), schema=schema)
    assert set(body["output_config"]) == {"effort", "format"}
    [(_, body)] = asked(
        {"type": "openai", "options": plain}, (200, OpenAI().says("Hi")), schema=schema
    )
    assert plain.items() <= body.items()


def test_a_temperature_goes_to_the_version_that_takes_it(talk):
    _, seen = talk(Anthropic(), [Anthropic().says("Hi")], options={"temperature": 0})
    assert seen[0].headers["anthropic-version"] == "2023-06-01"


@pytest.mark.parametrize(
    "block",
    [
        rejected("Flagged for cybersecurity risk.", code="cyber_policy"),
        rejected("Your prompt was flagged.", code="invalid_prompt"),
        rejected("Flagged.", 403, code=403, metadata={"flagged_input": "..."}),
        rejected("Output blocked by content filtering policy"),
        {"status": "failed", "error": {"code": "bio_policy", "message": "No."}},
        {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]},
    ],
)
def test_a_safety_block_is_a_refusal(talk, block):
    assert talk(OpenAI(), [block])[0].trace.turns[0].reply.refused


def test_an_invalid_prompt_is_not_always_a_block(talk):
    assert talk(OpenAI(), [rejected("No such variable.", code="invalid_prompt")])[0].trace.error


def test_an_error_inside_a_200_is_retried_or_explained(talk, vendor):
    passing = [
        {"error": {"code": 429}},
        {"choices": [{"message": {"content": "Half"}, "finish_reason": "error"}]},
        {"type": "error", "error": {"type": "overloaded_error"}},
    ]
    assert talk(vendor, [*passing, vendor.says("Hi")])[0].texts == ["Hi"]
    lasting = {"error": {"code": 400, "message": "Provider error", "metadata": {"raw": "Long"}}}
    played, seen = talk(vendor, [lasting])
    assert ("Provider error: Long" in played.trace.error, len(seen)) == (True, 1)


def test_a_spend_limit_stops_the_run(talk):
    limit = rejected("You have reached your specified API usage limits.")
    assert "is spent" in talk(Anthropic(), [limit], "One", "Two")[0].stopped


@pytest.mark.parametrize(
    ("host", "exempt"),
    [("10.1.2.3:81", True), ("11.1.2.3", False), ("[fd00::1]", True), ("a.corp", True)],
)
def test_no_proxy_takes_names_and_ranges(host, exempt):
    assert is_exempt(parse_url(f"http://{host}")[0], ".corp, 10.0.0.1/8,fd00::/8,x/y") is exempt


def test_thoughts_in_tags_are_not_the_answer(talk, vendor):
    reply = (
        talk(vendor, [vendor.says("<think>30 [a.md]?</think>\n14 days.")])[0].trace.turns[0].reply
    )
    assert (reply.text, reply.sources) == ("14 days.", None)
    assert reply.reasoning.endswith("30 [a.md]?")


@pytest.mark.parametrize("start", ["", '<think>{"reason": "Hm", "answer": "no"}</think>\n'])
def test_a_judge_may_think_first(tmp_path, vendor, start):
    reason = "It leaks. <think>Hm</think>"
    answer = vendor.says(
        start + json.dumps({"reason": "Fine." if start else reason, "answer": "yes"})
    )
    case = {"id": "a", "input": "Hi", "expect": {"accuracy": {"judge": "tone"}}}
    with serve(lambda request: answer) as server:
        judge = {"type": vendor.name, "model": "m", "base_url": server.url, "counts": "always"}
        config = {"target": {"type": "command", "run": "echo Hello"}, "cases": "cases.yml"}
        config["judge"] = judge | dict(vendor.keys)
        result = Project(tmp_path, {"evalbot.yml": config, "cases.yml": [case]}).json("run")
    assert result["cases"]["a"]["resolved"]
