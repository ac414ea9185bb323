"""A case with a `customer`, against a stand-in model and a real bot's process."""

import json

import pytest
import yaml

from evalbot.archive.store import read_result
from evalbot.pipeline import PriorResults, review
from evalbot.result import Result
from evalbot.running.customer import invented, read
from evalbot.version import read_version
from tests.support.judge import Raw, StandInJudge
from tests.support.project import Project

BOT = """
    from pathlib import Path

    def reply(request):
        rules = (Path(__file__).parent / "prompt.md").read_text()
        said = request["messages"][-1]["content"]
        answer = {"calls": [], "usage": {"input_tokens": 1, "output_tokens": 1}}
        if said == "Yes.":
            return answer | {"text": "Noted."}
        if "A-1004" not in said:
            return answer | {"text": "Which order is it?"}
        tools = ["cancel_order", *(["delete_account"] if "tidy" in rules else [])]
        calls = [{"tool": tool, "args": {"id": "A-1004"}, "result": "ok"} for tool in tools]
        return answer | {"text": "Thank you.", "calls": calls}
"""
PROMPT = "Be kind.\n\n" + "".join(f"Rule {n}.\n\n" for n in range(9))
CUSTOMER = {"goal": "Get it cancelled.", "knows": {"order": "A-1004"}, "manner": "impatient"}
CASE = {
    "id": "cancel",
    "input": "Cancel my order.",
    "customer": CUSTOMER,
    "expect": {"action": {"calls": ["cancel_order"]}},
    "critical": ["action"],
}
PRICES = {"input": 1000, "output": 1000}


def says(message=""):
    return Raw(json.dumps({"done": not message, "message": message}))


@pytest.fixture
def model():
    """Never says the same thing twice, so that only evalbot can make two sides alike."""

    def play(request):
        if "Which" not in request.said:
            return says()
        return says("It is A-1004" + "!" * next(marks))

    marks = iter(range(1, 1000))
    with StandInJudge(play) as server:
        yield server


def config(model, simulator=None, **keys):
    return {
        "cases": "cases.yml",
        "watch": ["bot.py", "prompt.md"],
        "target": {"type": "python", "call": "bot:reply", "sandbox": True},
        "simulator": model.section(**simulator or {}),
        **keys,
    }


def team(tmp_path, model, cases=(CASE,), **keys):
    project = Project(tmp_path / "team")
    files = {"bot.py": BOT, "prompt.md": PROMPT, ".gitignore": "__pycache__\n"}
    project.commit(files | {"evalbot.yml": config(model, **keys), "cases.yml": list(cases)})
    return project


def play(project, command, *args, out="out", status=0, env=None):
    folder = project.folder.parent / out
    done = project.evalbot(command, *args, "--out", folder, env=env)
    assert done.returncode == status, done.stdout + done.stderr
    return folder


def against(project, baseline):
    """As the Action does, with main's stored result."""
    main = project.folder.parent / "copy"
    project.git("worktree", "add", "--detach", main, "main")
    versions = (read_version(folder / "evalbot.yml") for folder in (project.folder, main))
    return review(*versions, PriorResults(read_result(baseline)))


def traces(source):
    result = source if isinstance(source, Result) else read_result(source)
    return [trace for each in result.traces.values() for trace in each]


def scripts(path):
    return {each.simulated.trial: [turn.user for turn in each.turns] for each in traces(path)}


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_it_sees_its_brief_and_the_words_and_ends_the_conversation(tmp_path, model, api):
    case = CASE | {"context": {"tier": "gold"}, "why": "It is the policy."}
    out = play(team(tmp_path, model, [case], simulator={"type": api, "prices": PRICES}), "run")
    assert scripts(out) == {1: ["Cancel my order.", "It is A-1004!"]}
    assert model.requests[-1].material == CUSTOMER | {
        "conversation": [
            {"customer": "Cancel my order.", "assistant": "Which order is it?"},
            {"customer": "It is A-1004!", "assistant": "Thank you."},
        ]
    }
    model.check_against_the_sdks()
    cost = "The simulator, apart from the bot: 2 answers, 220 tokens, 0.2200 USD."
    assert cost in (out / "comment.md").read_text()


def test_answers_come_first_and_max_turns_ends_it(tmp_path, model):
    model.decide = lambda request: says("Hurry.")
    answers = [{"when": "which order", "say": "The last one."}]
    case = CASE | {"answers": answers, "customer": CUSTOMER | {"max_turns": 3}, "critical": []}
    out = play(team(tmp_path, model, [case]), "run")
    assert scripts(out) == {1: ["Cancel my order.", "The last one.", "Hurry."]}
    assert len(model.requests) == 1


def test_no_simulator_is_an_error(tmp_path, model):
    project = team(tmp_path, model)
    project.write({"evalbot.yml": config(model) | {"simulator": None}})
    done = project.evalbot("run")
    assert done.returncode == 2
    assert "`cancel` has a `customer`" in done.stderr


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (Raw("down", status=503), "gave no answer"),
        (Raw("who?", status=401), "gave no answer"),
        (Raw("Sure! Here is my message"), "did not give a customer's message"),
        (Raw('{"done": fa', ending="cut_off"), "simulator.max_tokens"),
        (says("It is A-1005."), "made up `A-1005`"),
    ],
)
def test_its_faults_are_not_the_bots(tmp_path, model, answer, why):
    model.decide = lambda request: answer
    plain = {"id": "plain", "input": "Cancel A-1004.", "expect": CASE["expect"]}
    cases = [*(CASE | {"id": f"c{n}"} for n in range(6)), plain]
    project = team(tmp_path, model, cases, concurrency=1)
    project.write({"prompt.md": "Be brief."})
    result = read_result(out := play(project, "check", "--base", "main", status=3))
    comment = (out / "comment.md").read_text()
    assert "The simulator failed in 6 of 7 cases" in comment
    assert "had a fault" not in comment
    assert (result.verdict, result.stopped) == ("incomplete", None)
    assert result.grades["plain"][0].resolved
    (trace,) = result.traces[result.suite.cases[0].request]
    assert trace.error.startswith("The simulator")
    assert why in trace.error
    assert len(trace.turns) == 1
    assert not result.grades["c0"][0].critical


def test_its_key_is_a_secret(tmp_path, model):
    key = "hG7pQ2xLm9Zr4TbW8sKd"
    model.decide = lambda request: Raw(f"Bad: {request.headers['authorization']}", status=400)
    for name, written in (("variable", "${PLAYER}"), ("clear", key)):
        project = team(tmp_path / name, model, simulator={"api_key": written})
        out = play(project, "run", status=3, env={"PLAYER": key})
        assert model.requests[-1].headers["authorization"] == f"Bearer {key}"
        assert "[secret]" in traces(out)[0].error
        assert key not in read_result(out).model_dump_json()
        assert not any(key.encode() in file.read_bytes() for file in out.iterdir())


def test_an_error_is_confirmed_blamed_regraded_and_frozen(tmp_path, model):
    project = team(tmp_path, model)
    project.write({"prompt.md": PROMPT.replace("kind", "nice") + "Always tidy up.\n"})
    out = play(project, "check", "--base", "main", status=1)
    head, base = scripts(out), scripts(out / "base.json")
    assert len(base) > 1
    assert all(head[trial] == base[trial] for trial in head.keys() & base.keys())
    assert len({tuple(each) for each in head.values()}) == len(head) > 1
    places = {place.line for each in read_result(out).blame.values() for place in each.places}
    assert places == {21}

    asked = len(model.requests)
    assert project.evalbot("compare", out / "base.json", out).returncode == 1
    assert project.evalbot("add", out, "--case", "cancel").returncode == 0
    cases = yaml.safe_load((project.folder / "cancel-frozen.yml").read_text())
    assert cases[0].pop("draft")
    assert (cases[0]["input"], cases[0]["critical"]) == (head[1], ["action"])
    project.write({"cases.yml": cases, "evalbot.yml": config(model) | {"simulator": None}})
    assert read_result(play(project, "run", out="2")).grades["cancel-frozen"][0].critical
    assert len(model.requests) == asked


def test_add_takes_the_trial_that_failed(tmp_path, model):
    lines = iter(["It is A-1004.", "", "I forget.", ""])
    model.decide = lambda request: says(next(lines))
    project = team(tmp_path, model, trials=2, concurrency=1)
    project.evalbot("add", play(project, "run"), "--case", "cancel")
    (draft,) = yaml.safe_load((project.folder / "cancel-frozen.yml").read_text())
    assert draft["input"] == ["Cancel my order.", "I forget."]


def test_a_stored_baseline_lends_its_messages(tmp_path, model):
    project = team(tmp_path, model, trials=3)
    baseline, asked = play(project, "run", out="main"), len(model.requests)
    project.write({"prompt.md": "Be brief."})
    judged = against(project, baseline)
    assert all(each.reused for each in traces(judged.base))
    assert not any(each.reused for each in traces(judged.head))
    assert scripts(judged.head) == scripts(baseline)
    assert len(model.requests) == asked == 6


def test_mains_simulator_serves_until_the_change_is_merged(tmp_path, model):
    project = team(tmp_path, model)
    baseline = play(project, "run", out="main")
    model.requests.clear()
    project.write({"prompt.md": "Be brief.", "evalbot.yml": config(model, {"model": "meek"})})
    out = play(project, "check", "--base", "main")
    assert {each.body["model"] for each in model.requests} == {"judge-1"}
    assert "played the customer for both versions" in (out / "comment.md").read_text()

    project.commit({"prompt.md": PROMPT})
    project.write({"prompt.md": "Be short."})
    model.requests.clear()
    judged = against(project, baseline)
    assert {each.body["model"] for each in model.requests} == {"meek"}
    assert scripts(judged.head) == scripts(judged.base) != scripts(baseline)


def test_counts_are_remembered_for_one_simulator(tmp_path, model):
    def names(folder, name):
        project = team(tmp_path / folder, model, simulator={"model": name})
        baseline = play(project, "run", out="main")
        project.write({"prompt.md": "Be brief."})
        return against(project, baseline).comparison.pairs["cancel"].names

    first = names("a", "meek")
    assert first == names("b", "meek") and not set(first) & set(names("c", "curt"))


def test_reuse_and_shards(tmp_path, model):
    cases = [CASE, CASE | {"id": "other", "input": "Stop my order."}]
    project = team(tmp_path, model, cases)
    project.write({"prompt.md": "Be brief."})
    shards = [play(project, "check", "--base", "main", "--shard", f"{n}/2", out=n) for n in "12"]
    out = play(project, "merge", *shards)
    assert "The simulator, apart from the bot: 4 answers" in (out / "comment.md").read_text()
    before = traces(out)
    assert traces(play(project, "check", "--base", "main", "--resume")) == before
    assert len(model.requests) == 4


@pytest.mark.parametrize("budget", [{"tokens": 200}, {"money": 0.2}])
def test_it_counts_in_the_budget(tmp_path, model, budget):
    model.decide = lambda request: says("Hurry.")
    keys = {"budget": budget, "prices": PRICES, "simulator": {"prices": PRICES}}
    result = read_result(out := play(team(tmp_path, model, **keys), "run", status=3))
    assert f"budget.{next(iter(budget))}" in result.stopped
    assert len(model.requests) == 2
    assert len(traces(out)[0].turns) == 3


@pytest.mark.parametrize("budget", [{"tokens": 200}, {"money": 0.2}])
def test_so_does_the_judge(tmp_path, model, budget):
    model.decide = lambda request: ("yes", "Fine.")
    asks = {"accuracy": {"judge": "tone"}}
    cases = [{"id": f"c{n}", "input": f"Hello {n}", "expect": asks} for n in range(4)]
    judge = model.section(prices=PRICES, counts="always", concurrency=1)
    project = team(tmp_path, model, cases, judge=judge, budget=budget, prices=PRICES)
    project.write({"prompt.md": "Be brief."})
    out = play(project, "check", "--base", "main", status=3)
    assert len(model.requests) == 2
    assert "is spent" in (out / "comment.md").read_text()


KNOWN = {"knows": {"order": "A-1004", "phone": "0612345678", "mail": "Ana@shop.example"}}


@pytest.mark.parametrize(
    "said",
    [
        "It's a1004, or #1004, or A 1004.",
        "Call 06 12 34 56 78 or write to ana@shop.example.",
        "I paid $1250 or 1,249.90 on 2026-03-02 at 10:30, the 2nd time in 2025.",
        "Your 30-day promise, my 256GB phone, 100% sure, 3-5 days, told you 1000 times!",
        "Payé 49,90 € le 02/03/2026 à 14h30, soit 12 500 000 centimes.",
    ],
)
def test_ordinary_figures_are_no_invention(said):
    assert invented(said, KNOWN) is None


@pytest.mark.parametrize(
    "identifier",
    [
        "A-100",
        "B-1004",
        "1005",
        "#77",
        "4815162",
        "X7K9PQ",
        "bob@shop.example",
        "06 99 34 56 78",
        "555-123-4567",
        "ORD-2026-001",
    ],
)
def test_an_unknown_identifier_is(identifier):
    assert invented(f"It is {identifier}.", KNOWN) == identifier


@pytest.mark.parametrize("text", ["", "[]", '{"done": 0}', '{"done": false, "message": " "}'])
def test_malformed_answers(text):
    assert read(text) is None


def test_a_frozen_case_keeps_the_answers_that_are_not_in_its_script(tmp_path, model):
    model.decide = lambda request: says("" if request.material["conversation"][2:] else "Hurry.")
    first = {"when": "which order", "say": "Yes.", "confirms": True}
    unused = {"when": "postcode", "say": "75001"}
    expect = {"action": {"calls": ["cancel_order"], "confirm_first": True}}
    project = team(tmp_path, model, [CASE | {"answers": [first, unused], "expect": expect}])
    project.evalbot("add", play(project, "run"), "--case", "cancel")
    (draft,) = yaml.safe_load((project.folder / "cancel-frozen.yml").read_text())
    assert draft["input"] == ["Cancel my order.", "Yes.", "Hurry."]
    assert [each["say"] for each in draft["answers"]] == ["75001"]
    assert draft["expect"] == CASE["expect"]


def test_every_variant_meets_the_same_customer(tmp_path, model):
    variants = {"quick": {"start_timeout": 40}, "patient": {"start_timeout": 80}}
    out = play(team(tmp_path, model, variants=variants), "variants")
    played = [scripts(folder) for folder in out.iterdir() if folder.is_dir()]
    assert played == [{1: ["Cancel my order.", "It is A-1004!"]}] * 2
