import time

import pytest

from tests.support.bots import Sent, in_turn, play, serve

COMMIT = "1a2b3c4d5e6f708192a3b4c5d6e7f8091a2b3c4d"


class Shop:
    """A bot and its real tool, which every trial shares."""

    def __init__(self, chat=lambda request: {"text": "Done", "state": {"drafts": "lies"}}):
        self.drafts = ["left over"]
        self.chat = chat

    def __call__(self, request):
        if request.path.endswith("/reset"):
            self.drafts = request.json["state"].get("drafts", [])
            return Sent(status=200)
        if request.path.endswith("/state"):
            return {"data": {"drafts": self.drafts}}
        self.drafts = [*self.drafts, request.message]
        time.sleep(0.005)
        return self.chat(request)


def target(server, **keys):
    hooks = {"reset": f"{server.url}/reset", "state": {"url": "/state", "pick": "data"}}
    return {"type": "http", "url": f"{server.url}/chat", **hooks, **keys}


def test_the_real_tools_state_outweighs_the_bots_word_and_trials_never_overlap(tmp_path):
    case = {"input": ["a", "b"], "state": {"drafts": ["old"]}}
    with serve(Shop()) as server:
        traces = play(tmp_path, target(server), case, trials=4).traces
    one_trial = ["/reset", "/state", "/chat", "/state", "/chat", "/state"]
    assert [request.path for request in server.seen] == one_trial * 4
    for trace in traces:
        assert trace.state_before == {"drafts": ["old"]}
        assert trace.turns[0].state == {"drafts": ["old", "a"]}
        assert trace.state == {"drafts": ["old", "a", "b"]}


def test_hooks_may_be_commands(tmp_path):
    commands = {"run": "echo 1 > count; echo Done", "reset": "echo 0 > count", "state": "cat count"}
    traces = play(tmp_path, {"type": "command", **commands}, trials=2).traces
    assert [(trace.state_before, trace.state) for trace in traces] == [(0, 1), (0, 1)]


def test_the_bots_key_goes_to_its_own_server_only(tmp_path):
    with serve(Shop()) as server, serve(lambda request: {"sent": []}) as mailbox:
        play(tmp_path, target(server, headers={"x-key": "k"}, state=mailbox.url))
    assert {request.headers.get("x-key") for request in server.seen} == {"k"}
    assert {request.headers.get("x-key") for request in mailbox.seen} == {None}


def test_hooks_follow_main_to_its_server(tmp_path):
    with serve(Shop()) as head, serve(Shop()) as main:
        play(tmp_path, target(head, main_url=f"{main.url}/chat"), main=True)
    assert (len(head.seen), len(main.seen)) == (0, 4)


def test_a_command_is_told_which_server_is_meant(tmp_path):
    with serve(Shop()) as server:
        keys = {"main_url": f"{server.url}/main", "reset": "echo $EVALBOT_URL > meant"}
        play(tmp_path, target(server, **keys), main=True)
    assert (tmp_path / "meant").read_text() == f"{server.url}/main\n"


def test_a_trial_that_broke_off_starts_again_from_a_reset(tmp_path):
    with serve(Shop(in_turn(Sent("Boom", 500), "Done"))) as server:
        trace = play(tmp_path, target(server), "a").trace
    assert (trace.error, trace.state) == (None, {"drafts": ["a"]})


@pytest.mark.parametrize(
    ("keys", "case"),
    [({"reset": None, "sandbox": True}, "a"), ({}, {"input": "a", "repeat": False})],
)
def test_it_never_does_without_a_reset_or_against_the_cases_wish(tmp_path, keys, case):
    with serve(Shop(in_turn(Sent("Boom", 500), "Done"))) as server:
        assert play(tmp_path, target(server, **keys), case).texts == [None]
    assert [request.path for request in server.seen].count("/chat") == 1


@pytest.mark.parametrize(
    ("hook", "why"),
    [
        ({"reset": "echo Locked; false"}, "`reset` failed. The command exited with status 1."),
        ({"state": "echo Oops"}, "`state` did not give JSON, but: Oops"),
        ({"state": {"run": "echo {}", "pick": "data"}}, "`state` found nothing"),
    ],
)
def test_the_bot_is_not_called_when_its_environment_is_unknown(tmp_path, hook, why):
    played = play(tmp_path, {"type": "command", "run": "touch called", **hook})
    assert why in played.stopped
    assert not (tmp_path / "called").exists()


@pytest.mark.parametrize(
    ("served", "check", "matches"),
    [
        (COMMIT, {}, True),
        ({"build": f"main-{COMMIT[:7]}"}, {}, True),
        ({"now": "fedcba9", "before": COMMIT}, {"pick": "now"}, False),
        (COMMIT[:4], {}, False),
        ("", {}, False),
        ({"version": "v1.2"}, {"expect": "1.2"}, True),
        ({"version": "1.2.1"}, {"expect": "1.2"}, False),
        (Sent("", 404), {}, False),
    ],
)
def test_a_bot_that_serves_another_version_is_not_tested(tmp_path, served, check, matches):
    with serve(lambda request: served if request.method == "GET" else "Hi") as server:
        bot = {"type": "http", "url": server.url, "version": {"url": "/version", **check}}
        played = play(tmp_path, bot, commit=COMMIT)
    assert played.texts == ["Hi"] * matches
    assert matches or "version" in played.stopped
