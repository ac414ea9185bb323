from copy import deepcopy

import pytest

from evalbot.clients.apis.base import ToolCall
from evalbot.suite.target import SandboxTool
from evalbot.targets.prompted import Retriever
from evalbot.targets.sandbox import describe, perform

TOOLS = {
    "get_order": SandboxTool(parameters={"id": "string"}, get="orders.{id}"),
    "update": SandboxTool(
        parameters={"email": "string", "city": "string", "name": "string"}, update="people.{email}"
    ),
    "note": SandboxTool(parameters={"id": "integer", "text": "string"}, append="orders.{id}.notes"),
    "close": SandboxTool(update="people.{context.user}", set={"closed": True}),
    "mine": SandboxTool(get="people.{context.account}"),
    "handoff": SandboxTool(parameters={"summary": "string?"}, returns={"ticket": "T-1"}),
}
STATE = {"orders": [{"id": 7}], "people": {"jo@example.com": {"name": "Jo", "city": "Lyon"}}}


def call(name, state, /, **args):
    return perform(ToolCall("1", name, args), TOOLS, state, {"user": "jo@example.com"})


def test_an_update_changes_only_the_fields_that_it_names():
    state = deepcopy(STATE)
    call("update", state, email="jo@example.com", city="Nice", name=None)
    assert state["people"] == {"jo@example.com": {"name": "Jo", "city": "Nice"}}
    assert describe("update", TOOLS["update"]).schema["required"] == ["email"]


def test_a_result_is_what_the_tool_saw_at_the_time():
    state = deepcopy(STATE)
    before = call("get_order", state, id="7")
    call("note", state, id=7, text="Late")
    assert before.result == {"id": 7}
    assert state["orders"] == [{"id": 7, "notes": [{"text": "Late"}]}]


def test_a_tool_may_act_on_the_users_own_record_with_fixed_fields():
    state = deepcopy(STATE)
    call("close", state)
    assert state["people"]["jo@example.com"] == {"name": "Jo", "city": "Lyon", "closed": True}


def test_a_fixed_result():
    assert call("handoff", {}).result == {"ticket": "T-1"}


@pytest.mark.parametrize(
    ("name", "args", "why"),
    [
        ("mine", {}, "This user has no account."),
        ("refund", {}, "There is no tool refund."),
        ("note", {"id": 7}, "Missing arguments: text."),
        ("note", {"id": 8, "text": "?"}, "Not found: 8."),
        ("update", {"email": "jo@example.com", "vip": True}, "Unknown arguments: vip."),
    ],
)
def test_a_bad_call_is_on_record_and_changes_nothing(name, args, why):
    state = deepcopy(STATE)
    made = call(name, state, **args)
    assert (made.tool, made.args, made.error, state) == (name, args, why, STATE)


def test_citations_are_read_from_brackets_even_when_invented():
    library = Retriever({"kb/a b.md": "A"}, limit=100)
    reply = "Yes [kb/a b.md#x; kb/made-up.md] [sic] [1] [Source: kb/a b.md] [see](kb/c.md)."
    assert library.cited(reply) == ("kb/a b.md#x", "kb/made-up.md", "kb/a b.md")
