"""Variants side by side: what differs, what chance explains, and what could not be run."""

import json

import pytest

from evalbot.version import read_version
from tests.support.project import Project, blocks
from tests.support.scripted import RIGHT, WRITES, WRONG, Shop, case

PRICES = {"input": 1000, "output": 0}


def recording(wrong=0, tokens=100, cases=12):
    usage = {"input_tokens": tokens, "output_tokens": 0}
    lines = (
        {"case": f"c{n}", "text": WRONG if n < wrong else RIGHT, "calls": [], "usage": usage}
        for n in range(cases)
    )
    return "\n".join(map(json.dumps, lines))


def recorded(folder, recordings, cases=None, **config):
    variants = {name: {"path": f"{n}.jsonl"} for n, name in enumerate(recordings)}
    files = {f"{n}.jsonl": text for n, text in enumerate(recordings.values()) if text}
    target = {"type": "recorded", "path": "0.jsonl"}
    config = {"cases": "cases.json", "target": target, "variants": variants} | config
    cases = cases or [case(f"c{n}") for n in range(12)]
    return Project(folder, files | {"evalbot.yml": config, "cases.json": cases})


def test_one_table_marks_what_chance_explains(tmp_path):
    three = {"large": recording(), "mid": recording(1), "mini": recording(10, tokens=50)}
    project = recorded(tmp_path, three, prices=PRICES)
    found = project.json("variants", "--out", "out")["variants"]
    assert [each["critical"]["cases"] for each in found.values()] == [0, 1, 10]
    noise = [each["noise"] for each in found.values()]
    assert noise == [[], ["accuracy", "critical", "resolution"], []]
    assert (found["mini"]["cost"]["money"], found["mini"]["latency"]) == (0.6, None)
    table = (tmp_path / "out/variants.md").read_text()
    assert "--:|\n| Cases with a critical error | 0/12 | ≈ 1/12 | 10/12 |\n| Accuracy" in table
    assert "| 1.2000 USD | 1.2000 USD | 0.6000 USD |" in table and "latency is unknown" in table
    assert project.evalbot("compare", "out/1-large", "out/3-mini").returncode == 1


def test_what_did_not_run_is_said_and_only_shared_cases_count(tmp_path):
    three = {"gone": None, "whole": recording(12), "short": recording(cases=10)}
    done = recorded(tmp_path, three, language="fr").evalbot("variants")
    assert done.returncode == 3
    for text in ("`gone` n’a pas pu être exécutée", "n’a pas répondu à 2 cas", "10/10", "c11"):
        assert text in done.stdout


def test_names_stay_text_and_held_out_cases_are_only_counted(tmp_path):
    cases = [case("c0", holdout=True), case("c1")]
    project = recorded(tmp_path, {"a|<b>": recording(), "../b": recording(1)}, cases)
    text = project.evalbot("variants", "--format", "markdown", "--out", "out").stdout
    assert r"a\|\<b\>" in text and "critical error | 0/1 | 1/1 |" in text
    assert "c0" not in text + (tmp_path / "out/variants.json").read_text()
    assert (tmp_path / "out/2-..-b/result.json").exists()


def test_one_budget_covers_all_variants(tmp_path):
    shop = Shop(tmp_path, variants={"x": {}, "y": {}, "z": {}}, budget={"calls": 4})
    found = shop.json("variants", status=3)["variants"]
    assert shop.calls.total() == 4 and [each["ran"] for each in found.values()] == [1, 1, 0]
    assert "budget" in found["z"]["why_not"]
    assert 0 < found["x"]["latency"]["median"] <= found["x"]["latency"]["p95"]


def test_only_planned_trials_run_and_a_lone_variant_meets_the_target(tmp_path):
    cases = [case("a", repeat=False), case("b"), case("c")]
    shop = Shop(tmp_path, cases, {"b": [WRITES]}, variants={"x": {}}, trials=2)
    found = shop.json("variants", "--case", "a", "--case", "b")
    assert list(found["variants"]) == ["target", "x"]
    assert shop.calls == {("main", "a"): 2, ("main", "b"): 4}


def test_secrets_of_overrides_reach_no_output(tmp_path):
    secret, other = "hunter2hunter2x9", "Zq81mmTTpw0a77Lk"
    url = f"https://me:{secret}@localhost/"
    variants = {
        "echo": {"run": f"echo {url} ${{OTHER}} >&2; exit 1"},
        "unset": {"run": "echo ${NOT_SET_ANYWHERE}"},
        "fine": {},
    }
    shop, out = Shop(tmp_path, variants=variants), tmp_path / "out"
    done = shop.evalbot("variants", "--out", out, env={"OTHER": other})
    assert done.returncode == 3 and "`echo` could not be run" in done.stdout
    assert shop.evalbot("run", "--out", out / "run").returncode == 0
    written = "".join(each.read_text() for each in out.rglob("*") if each.is_file())
    assert not any(each in written + done.stdout + done.stderr for each in (secret, other))


MODEL = "cases: cases.json\ntarget: {type: openai, model: m, prompt: p.md}\n"
FILES = {"cases.json": [case("a")], "p.md": "Be kind."}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("modle: x", ":5: Unknown key `modle` in `variants.mini`. Did you mean `model`?"),
        ("max_tokens: lots", ":5: `variants.mini.max_tokens` must be"),
        ("prices: {input: 1}", ":5: The key `output` is missing"),
        ("{type: command, run: x}", "take it out with `model: null`"),
        ("gpt", ":4: `variants.mini` must be"),
    ],
)
def test_a_bad_override_is_explained(tmp_path, keys, said):
    config = f"{MODEL}variants:\n  mini:\n    {keys}\n"
    done = Project(tmp_path, FILES | {"evalbot.yml": config}).evalbot("variants")
    assert done.returncode == 2 and said in done.stderr


def test_variants_are_no_part_of_the_bot(tmp_path):
    project = Project(tmp_path, FILES | {"evalbot.yml": MODEL})
    assert "no `variants`" in project.evalbot("variants").stderr
    before = read_version(tmp_path / "evalbot.yml")
    project.write({"evalbot.yml": MODEL + blocks("variants.md", "yaml")[0]})
    after = read_version(tmp_path / "evalbot.yml")
    assert list(after.suite.config.variants) == ["mini", "large"]
    assert (after.fingerprint, after.suite.model_dump()) == (
        before.fingerprint,
        before.suite.model_dump(),
    )
