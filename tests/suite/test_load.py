"""From files to a suite, or to every problem at once."""

import subprocess
import sys

import pytest

from evalbot.errors import BadInput
from evalbot.formats import limits
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.load import load_config, load_suite
from evalbot.suite.suite import Suite
from tests.support.project import WORKED_EXAMPLE, Project
from tests.support.suites import CASE, CONFIG, cases, load, problems

pytestmark = pytest.mark.usefixtures("here")

KB = {"kb/delivery.md": "# Delivery\n## Délais\nFive days.\n## Gifts\nYes.\n"}


def test_the_worked_example_loads_and_survives_a_result_file():
    suite = load_suite(WORKED_EXAMPLE / "evalbot.yml")
    assert [(case.id, case.file, case.line) for case in suite.cases[:2]] == [
        ("c01", "cases.yml", 1),
        ("c02", "cases.yml", 9),
    ]
    assert (len(suite.cases), len(suite.knowledge), suite.warnings) == (12, 4, ())
    assert suite.files == ("evalbot.yml", "cases.yml")
    assert Suite.model_validate_json(suite.model_dump_json()) == suite


def test_a_small_suite_imports_no_heavy_library():
    Project(".", {"evalbot.yml": CONFIG + "knowledge: kb/**", "cases/a.yml": CASE, **KB})
    Project(".", {"cases/b.csv": "id,input,source\nb,Hi,kb/delivery.md\n"})
    code = (
        "import sys, pathlib; from evalbot.suite.load import load_suite;"
        "print(len(load_suite(pathlib.Path('evalbot.yml')).cases), *sys.modules)"
    )
    count, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"openpyxl", "markdown_it", "jsonschema", "regex", "jmespath", "wcmatch", "httpx"}
    assert (count, heavy & set(modules)) == ("2", set())


def test_every_problem_comes_at_once_with_its_file_and_line():
    files = {
        "cases/a.yml": """\
            - id: a
              input: Hello
              expect:
                accuracy:
                  contain: [hello]
            - id: a
              input: Hello
              expect: {refusal: true}
              critical: [accuracy]
            """,
        "cases/b.json": '[\n{"id": "b",\n "inptu": "x",\n "expect": {"refusal": "perhaps"}}]',
        "cases/c.yml": "- id: [\n",
    }
    *found, last = problems(files, "trails: 3\ntimeout: -1\n")
    assert found == [
        "evalbot.yml:2: Unknown key `trails`. Did you mean `trials`?",
        "evalbot.yml:3: `timeout` must be more than 0, not `-1`.",
        "cases/a.yml:5: Unknown key `contain` in `expect.accuracy`. Did you mean `contains`?",
        "cases/a.yml:6: The id `a` is already used at cases/a.yml:1. Give each case its own.",
        "cases/a.yml:9: `critical` names `accuracy`, which this case does not expect. "
        "Use one of: refusal.",
        "cases/b.json:3: Unknown key `inptu`. Did you mean `input`?",
        "cases/b.json:4: `expect.refusal` must be true or false, not `perhaps`.",
    ]
    assert last.startswith("cases/c.yml:") and "not valid YAML" in last


@pytest.mark.parametrize(
    ("expect", "said"),
    [
        ("{}", "Case `a` expects nothing."),
        ("{accuracy: {}}", "`accuracy` checks nothing."),
        ("{accuracy: {contains: []}}", "`accuracy` checks nothing."),
        ("{accuracy: {contains: [[]]}}", "empty list of alternatives"),
        ("{accuracy: {contains: [' ']}}", "An item of `expect.accuracy.contains` is empty."),
        ("{accuracy: {contains: [a: b]}}", "put it in quotes"),
        ("{accuracy: five days}", "Its keys are: judge, contains"),
        ("{action: {ordered: true}}", "`action` checks nothing."),
        ("{action: {calls: []}, refusal: }", "`refusal` checks nothing."),
        ("{evidence: false}", "`evidence` cannot be false."),
        ("{acuracy: {contains: a}}", "Did you mean `accuracy`?"),
        ("{contains: [a]}", "It belongs under `accuracy`."),
        ("{warmth: true}", "declare it under `criteria`"),
        ("{bare: true}", "`bare` checks nothing."),
        ("{bare: {contians: a}}", "Did you mean `contains`?"),
        ("{accuracy: {matches: '(a'}}", "`(a` is not a regular expression"),
        ("{accuracy: {matches: '((a{99}){99}){99}'}}", "more than 100,000 repeats"),
        ("{accuracy: {json: {type: text}}}", "This is not a JSON Schema: at `$.type`"),
        ("{accuracy: {json: 3}}", "`expect.accuracy.json` must be"),
        ("{action: {state: {orders.A-1: x}}}", "`orders.A-1` is not a JMESPath"),
        ("{action: {state: {lenght(a): 1}}}", "there is no function `lenght`"),
        ("{accuracy: {judge: tonne}}", "Write `tone`"),
        ("{accuracy: {judge: reference}}", "needs a `reference`"),
        ("{evidence: {sources: delivery.md}}", "Did you mean `kb/delivery.md`?"),
        ("{evidence: {sources: 'kb/delivery.md#gift'}}", "no section `gift`. Did you mean `gifts`"),
    ],
)
def test_an_annotation_that_cannot_work_is_one_clear_problem(expect, said):
    files = {"cases/a.yml": f"- id: a\n  input: Hi\n  expect: {expect}\n", **KB}
    [problem] = problems(files, "knowledge: kb\ncriteria: {bare: {description: Nothing}}")
    assert problem.startswith("cases/a.yml:3: ") and said in problem


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("gate: {floors: {acuracy: 0.9}}", "Did you mean `accuracy`?"),
        ("gate: {floors: {accuracy: 90}}", "must be at most 1, not `90`"),
        ("gate: {mode: reports}", "Did you mean `report`?"),
        ("mode: report", "It belongs under `gate`."),
        ("criteria: {refusal: {contains: a}}", "`refusal` is built in."),
        ("criteria: {tone: {call: tone.py}}", "Write `module:function`"),
        ("criteria: {tone: {not_matches: '['}}", "not a regular expression"),
        ("budget: {money: 5}", "Add `prices`."),
        ("trials: ${EVALBOT_UNSET}", "`EVALBOT_UNSET` is not set."),
        ("case: elsewhere/", "Did you mean `cases`?"),
    ],
)
def test_a_wrong_setting_is_one_clear_problem(config, said):
    [problem] = problems({"cases/a.yml": CASE}, config)
    assert problem.startswith("evalbot.yml:2: ") and said in problem


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("{type: htpp, url: x}", "Did you mean `http`?"),
        ("{url: x}", "The key `type` is missing in `target`."),
        ("{type: command, rum: x}", "Unknown key `rum` in `target`. Did you mean `run`?"),
        ("{type: http}", "The key `url` is missing in `target`."),
        ("{type: anthropic, model: m, prompt: gone.md}", "No file matches `gone.md`."),
        ("{type: http, url: x, body: {q: {{message}}}}", '"{{message}}"'),
    ],
)
def test_a_wrong_target_is_one_clear_problem(target, said):
    [problem] = problems({"evalbot.yml": f"target: {target}", "cases/a.yml": CASE})
    assert said in problem


def test_files_are_named_from_the_current_folder(here):
    Project("bot", {"evalbot.yml": CONFIG + "cases: ../shared/*.yml", "../shared/a.yml": "- id: a"})
    with pytest.raises(BadInput, match=r"^shared/a\.yml:1: The key `input` is missing"):
        load_suite(here / "bot" / "evalbot.yml")


def test_a_missing_configuration_says_what_to_do(here):
    with pytest.raises(BadInput, match="evalbot init"):
        load_config(here / "evalbot.yml")
    Project(".", {"evalbot.yaml": CONFIG})
    with pytest.raises(BadInput, match=r"--config evalbot\.yaml"):
        load_config(here / "evalbot.yml")


def test_a_glob_that_matches_nothing_exits_2_before_any_call():
    """A peer's fault: a run of no case was green."""
    config = "cases: [cases/, more/*.yml]\ntarget: {type: command, run: touch called}"
    project = Project(".", {"evalbot.yml": config, "cases/a.yml": CASE})
    done = project.evalbot("run")
    assert done.returncode == 2
    assert done.stderr.startswith("evalbot.yml:1: No file of cases matches `more/*.yml`.")
    assert not (project.folder / "called").exists()


def test_an_empty_suite_is_an_error_unless_allowed():
    assert "holds no case" in problems({"cases/a.yml": "# Later.\n"})[0]
    assert load({}, cases_required=False).files == ("evalbot.yml", "cases/a.yml")


def test_drafts_stand_apart_and_need_no_annotation():
    draft = "- {id: d, input: Hi, draft: yes, expect: {accuracy: }}\n"
    assert "drafts (1)" in problems({"cases/d.yml": draft})[0]
    suite = load({"cases/a.yml": CASE})
    assert ([case.id for case in suite.cases], [case.id for case in suite.drafts]) == (["a"], ["d"])


def test_turns_may_carry_the_checks():
    text = "- {id: a, input: [{user: Hi, expect: {refusal: no}}, Bye], critical: refusal}"
    assert load({"cases/a.yml": text}).cases[0].criteria == ["refusal"]


def test_sources_may_go_unchecked():
    files = {"cases/a.yml": "- {id: a, input: Hi, expect: {evidence: {sources: gone.md}}}"}
    assert "under `knowledge`" in problems(files, "knowledge: nowhere")[0]
    assert len(load(files, "knowledge: nowhere", check_sources=False).cases) == 1


def test_variables_expand_in_the_configuration_but_never_hold_a_secret(monkeypatch):
    for name, value in {"N": "3", "KIND": "http", "KEY": "hush", "MODEL": "m1"}.items():
        monkeypatch.setenv(name, value)
    config = """\
        trials: ${N}
        target: {type: "${KIND}", url: "${UNSET_URL}", headers: {Authorization: "${KEY}"}}
        judge: {type: openai, model: "${MODEL}", api_key: "${KEY}"}
        """
    suite = load({"evalbot.yml": config, "cases/a.yml": CASE.replace("Hello", "'${KEY}'")})
    assert (suite.config.trials, suite.config.judge.model) == (3, "m1")
    assert "hush" not in suite.model_dump_json()


def test_only_files_of_cases_are_read_from_a_folder():
    others = ("~$a.xlsx", ".~lock.a.csv#", "._a.yml", "README.md", "cases.schema.json")
    files = dict.fromkeys((*others, "replies.jsonl", "judge/labels.yml"), "{")
    suite = load({**files, "a.yml": CASE}, "cases: .\njudge: {type: openai, model: m}")
    assert suite.files == ("evalbot.yml", "judge/calibration.json", "judge/labels.yml", "a.yml")
    assert (
        "Save it as .xlsx or .csv." in problems({"old.xls": b"\xd0"}, "cases: [a.yml, '*.xls']")[0]
    )


def test_warnings_name_what_would_go_unnoticed():
    files = {
        "cases/a.yml": "- {id: a, input: Hi, expect: {accuracy: {contains: a, judge: tone}}}",
        "kb/logo.png": b"\x89PNG\r\n\x1a\n\0\0",
        "kb/.env": "KEY=hush",
        "kb/faq.md": "Délai : 5 jours\r\n".encode("cp1252"),
    }
    suite = load(files, "knowledge: kb\nwatch: [promts/**]")
    assert suite.knowledge == {"kb/faq.md": "Délai : 5 jours\n"}
    binary, idle, unasked = suite.warnings
    assert binary.startswith("kb/logo.png: This is not text")
    assert idle.startswith("evalbot.yml:3: `promts/**`, under `watch`, matches no file.")
    assert "1 case has questions for a judge" in unasked


def test_a_link_brings_no_secret_into_the_knowledge_base(here):
    Project(here, {".git/config": "token", ".env": "token", "cases/a.yml": CASE, **KB})
    (here / "kb" / "a.md").symlink_to("../.git/config")
    (here / "kb" / "b.md").symlink_to("../.env")
    assert list(load({}, "knowledge: kb").knowledge) == ["kb/delivery.md"]


def test_an_id_is_the_same_as_a_number_or_as_text():
    text = CASE.replace("id: a", "id: 0") + CASE.replace("id: a", "id: '0'")
    assert "The id `0` is already used" in problems({"cases/a.yml": text})[0]


def test_prompts_are_prose_and_never_code_or_keys():
    names = ["prompts/system.md", "prompts/keywords.txt", "bot/greeting.j2", "bot/requirements.txt"]
    names += ["prompts/build.py", "prompts/.env.txt", "prompts/api_key.txt", "prompts/app.yml.j2"]
    files = dict.fromkeys(names, "Be kind.") | {"prompts/long.md": "a" * 300_000}
    files["cases/a.yml"] = CASE
    assert list(load(files).prompts) == ["prompts/keywords.txt", "prompts/system.md"]
    assert list(load({}, "watch: bot").prompts) == ["bot/greeting.j2"]
    target = "watch: cases\ntarget: {type: openai, model: m, prompt: prompts/system.md}"
    assert load({"evalbot.yml": target}).prompts == {"prompts/system.md": "Be kind."}


def test_a_function_is_an_annotation_unless_the_bot_may_use_it():
    config = "criteria: {tone: {call: 'checks.tone:calm'}}\n"
    before = load({"cases/a.yml": CASE, "checks/tone.py": "1"}, config)
    after = load({"checks/tone.py": "2"}, config + "watch: checks")
    assert before.functions["tone"] != after.functions["tone"]
    assert "checks/tone.py" in before.files and "checks/tone.py" not in after.files


def test_the_judges_record_is_read_or_refused():
    config, path = "judge: {type: openai, model: m}", "judge/calibration.json"
    record = {"date": "2026-03-02", "model": "m", "setup": "s", "compared": []}
    assert load({"cases/a.yml": CASE, path: record}, config).calibration.model == "m"
    assert problems({path: "{}"}, config)[0].endswith(
        "Delete this file, then run `evalbot calibrate`."
    )


def test_a_list_may_be_wrapped_split_or_a_single_case():
    one = "id: {}\ninput: Hi\nexpect: {{evidence: {{grounded: yes}}}}\n"
    for text in (one.format("a"), f"cases:\n{CASE}", f"---\n{one.format('a')}---\n"):
        assert [case["id"] for case in cases("a.yml", text)] == ["a"]
    suite = load({"cases/a.yml": f"{CASE}---\n{one.format('b')}"})
    assert [(case.id, case.line) for case in suite.cases] == [("a", 1), ("b", 3)]
    assert "init --from cases/a.yml" in problems({"cases/a.yml": "tests: []"})[0]


def test_past_the_limits_the_answer_is_short(monkeypatch):
    found = problems({"cases/a.json": [{"id": number} for number in range(5000)]})
    assert len(found) == limits.PROBLEMS + 1 and "more problems" in found[-1]
    monkeypatch.setattr(limits, "CASES", 1)
    files = {"cases/a.json": None, "cases/a.yml": CASE, "cases/b.yml": CASE}
    assert "more cases than the limit" in problems(files)[0]


def test_a_section_covers_its_own_subsections_only():
    text = "#\xa0FAQ\n## Delay\n### Abroad\n## Delay\n## [Gifts](gifts.md)\n"
    knowledge = Knowledge({"a.md": text})
    assert [each.anchor for each in knowledge.under("a.md#delay")] == ["delay", "abroad"]
    assert [each.line for each in knowledge.under("a.md#delay-1")] == [4]
    assert knowledge.under("a.md#gifts")[0].label == "FAQ › Gifts"
