"""`mutate` says what a suite protects, what it misses, and what it could not find out."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.experiments.mutate_texts import _figures, _rules
from tests.support.browser import launched, watched
from tests.support.project import Project
from tests.support.scripted import OPENING

BOT = """
print(question, file=open(os.environ["CALLS"], "a"))
asked = open(os.environ["CALLS"]).read().split().count(question)
prompt, page = open("prompt.md").read(), open("kb.md", encoding="utf-8").read()
if os.environ.get("FRAGILE") and "brief" not in prompt and question in os.environ["FRAGILE"]:
    sys.exit("The bot broke.")
text = {
    "refund": "No." if "Never promise" in prompt else "Yes.",
    "greet": "Hello." if "Greet" in prompt else "What?",
    "delivery": page.splitlines()[2],
    "moody": "Hello." if asked % 2 else "What?",
}[question]
print(dump({"text": text, "sources": ["kb.md"]}))
"""
BOT = OPENING + BOT
PROMPT = "# Rules\n\n- Never promise a refund.\n- Greet people.\n- Be <b>brief</b>.\n"
KB = "# Help\n\nDelivery takes 5 days.\n\nWrapping costs €3.\n"
TARGET = {"type": "command", "run": "python -S bot.py", "sandbox": True}


def case(name, word, **keys):
    return {"id": name, "input": name, "expect": {"accuracy": {"contains": [word]}}} | keys


CASES = [
    case("greet", "Hello"),
    case("refund", "No", critical=["accuracy"]),
    # It names no figure, so only grading against the true page can fail it.
    {"id": "delivery", "input": "delivery", "expect": {"evidence": {"grounded": True}}},
]
FOUND = {
    ("prompt.md", 3): ("rule", ["refund"], True),
    ("prompt.md", 4): ("rule", ["greet"], False),
    ("prompt.md", 5): ("rule", [], False),
    ("kb.md", 3): ("figure", ["delivery"], False),
    ("kb.md", 5): ("figure", [], False),
}


class Bot(Project):
    def __init__(self, folder, cases=CASES, **config):
        super().__init__(folder / "bot")
        self.log, self.out = folder / "calls", folder / "out"
        self.config = {"cases": "cases.json", "knowledge": "kb.md", "target": TARGET} | config
        files = {"bot.py": BOT, "prompt.md": PROMPT, "kb.md": KB, "cases.json": cases}
        self.commit(files | {"evalbot.yml": self.config})

    def mutate(self, *args, status=0, out=None, **env):
        self.log.write_text("")
        env |= {"CALLS": str(self.log)}
        self.data = self.json("mutate", "--out", out or self.out, *args, status=status, env=env)
        self.calls = self.log.read_text().split()
        self.unknown = {
            (one["file"], one["line"]): one["why"] for one in self.data["not_evaluated"]
        }
        return {
            (each["file"], each["line"]): (each["kind"], each["caught_by"], each["blocks"])
            for each in self.data["mutants"]
        }


@pytest.fixture(scope="module")
def mutated(tmp_path_factory):
    bot = Bot(tmp_path_factory.mktemp("mutated"))
    bot.found = bot.mutate()
    return bot


def test_it_tells_what_blocks_what_is_noticed_and_what_survives(mutated):
    assert mutated.found == FOUND
    assert mutated.git("status", "--short", "--ignored") == ""
    report = (mutated.out / "mutants.md").read_text()
    assert "`kb.md:5` Changing “€3” to “€4” fails no case." in report
    assert "a question, not a fault" in report and "<b>" not in report.replace("\\<", "")


def test_the_likeliest_case_comes_first_and_its_catch_is_the_end(mutated):
    # After the true bot's three answers: the first mutant, its confirmation, and the second.
    assert mutated.calls[3:17] == ["refund"] * 13 + ["greet"]


def test_the_page_shades_each_line(mutated):
    with launched() as browser, watched(browser) as page:
        page.goto((mutated.out / "mutants.html").as_uri())
        lines = page.locator(".hunk").first.locator("> div")
        shades = lines.evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
        assert shades[0] == shades[1] and len(set(shades)) == 4
        assert "Be <b>brief</b>." in lines.nth(4).inner_text()


def test_a_case_that_fails_by_itself_catches_nothing(tmp_path):
    bot = Bot(tmp_path, [case("moody", "Hello", critical=["accuracy"])], concurrency=1)
    assert bot.mutate("--shard", "1/3") == {
        ("prompt.md", 3): ("rule", [], False),
        ("kb.md", 3): ("figure", [], False),
    }
    assert bot.data["mutants"][0]["noisy"] == ["moody"]


def test_a_spent_budget_is_said_and_the_rest_is_resumed(tmp_path):
    bot = Bot(tmp_path, budget={"calls": 25})
    assert bot.mutate(status=3) == {("prompt.md", 3): FOUND["prompt.md", 3]}
    assert len(bot.calls) <= 25 and [*bot.unknown.values()] == ["stopped"] * 4
    bot.write({"evalbot.yml": bot.config | {"budget": {"calls": 100}}})
    assert bot.mutate("--resume") == FOUND
    assert bot.calls.count("refund") == 4  # once for each mutant that was left
    assert bot.mutate("--resume") == FOUND and bot.calls == []
    bot.write({"cases.json": CASES[:1]})
    assert bot.mutate("--resume", "--shard", "1/5") == {("prompt.md", 3): ("rule", [], False)}


def test_shards_share_the_mutants_and_are_joined_with_no_call(tmp_path):
    bot = Bot(tmp_path)
    out = bot.folder / "out"  # where everything is watched
    first, second = (bot.mutate("--shard", f"{n}/2", out=out / str(n)) for n in (1, 2))
    assert (len(first), len(second), first | second) == (3, 2, FOUND)
    assert bot.mutate("--resume", out=out) == FOUND and bot.calls == []


@pytest.mark.parametrize(
    ("broken", "why"), [("greet refund delivery", "no_start"), ("greet", "no_answer")]
)
def test_a_mutant_that_breaks_the_bot_is_neither_caught_nor_a_survivor(tmp_path, broken, why):
    bot = Bot(tmp_path)
    assert bot.mutate("--shard", "3/5", status=3, FRAGILE=broken) == {}
    assert bot.unknown == {("prompt.md", 5): why}


def test_one_failure_that_cannot_be_repeated_is_no_catch(tmp_path):
    bot = Bot(tmp_path, gate={"max_trials": 1})
    assert bot.mutate("--shard", "1/5", status=3) == {}
    assert bot.unknown == {("prompt.md", 3): "unconfirmed"}


def test_only_what_the_branch_added_is_tried(tmp_path):
    bot = Bot(tmp_path, language="fr")
    bot.git("branch", "work")
    bot.commit({"prompt.md": PROMPT.replace("- Greet people.\n", "")})
    bot.git("checkout", "work")
    assert bot.mutate("--changed", "main") == {} and bot.calls == []
    bot.write(
        {"prompt.md": PROMPT.replace("- Never", "- Smile.\n- Never"), "kb.md": f"{KB}\n9 kg."}
    )
    assert [*bot.mutate("--changed", "main")] == [("prompt.md", 3), ("kb.md", 7)]
    assert "Retirer « Smile. » ne fait échouer aucun cas." in (bot.out / "mutants.md").read_text()
    done = bot.evalbot("mutate", "--changed", "nowhere")
    assert done.returncode == 2 and "`--changed`" in done.stderr


def test_holdouts_and_secrets_are_not_shown_and_nothing_forbidden_is_repeated(tmp_path):
    cases = [CASES[0] | {"repeat": False}, CASES[1] | {"holdout": True}]
    bot, secret = Bot(tmp_path, cases), "sk-q8Zr41xTw77bnM20"
    bot.write({"prompt.md": PROMPT.replace("refund", f"refund {secret}")})
    found = bot.mutate("--shard", "1/5", SHOP_API_KEY=secret)
    assert found == {("prompt.md", 3): ("rule", ["(holdout)"], True)}
    assert "greet" not in bot.calls and bot.data["left_out"] == {"not_repeatable": ["greet"]}
    assert not any(secret in file.read_text() for file in bot.out.iterdir())


@pytest.mark.parametrize(
    ("floors", "blocks"),
    [
        ({"accuracy": 0.6}, True),
        ({"accuracy": 0.5}, False),
        ({"resolution": 0.7}, True),
        ({"evidence": 1}, False),
    ],
)
def test_a_rate_that_falls_under_its_floor_blocks(tmp_path, floors, blocks):
    found = Bot(tmp_path, gate={"floors": floors}).mutate("--shard", "2/5")
    assert found == {("prompt.md", 4): ("rule", ["greet"], blocks)}


def test_a_gate_that_only_reports_is_mentioned_in_french(tmp_path):
    bot = Bot(tmp_path, gate={"mode": "report"}, language="fr")
    bot.mutate("--shard", "1/5")
    assert bot.data["gate_mode"] == "report"
    assert "le contrôle reste vert" in (bot.out / "mutants.md").read_text(encoding="utf-8")
    assert "aucun commit `x`" in bot.evalbot("mutate", "--changed", "x").stderr


def test_a_limit_on_lost_cases_blocks_too(tmp_path):
    found = Bot(tmp_path, gate={"max_lost": 0}).mutate("--shard", "2/5")
    assert found == {("prompt.md", 4): ("rule", ["greet"], True)}


@pytest.mark.parametrize(
    ("config", "status", "said"),
    [
        ({"target": TARGET | {"sandbox": False}}, 2, "sandbox: true"),
        ({"target": {"type": "recorded", "path": "cases.json"}}, 2, "remote or recorded"),
        ({"target": TARGET | {"run": "python -S -c exit(1)"}}, 3, "no mutant was tried"),
    ],
)
def test_it_refuses_what_it_cannot_try(tmp_path, config, status, said):
    bot = Bot(tmp_path, **config)
    done = bot.evalbot("mutate", env={"CALLS": str(bot.log)})
    assert (done.returncode, done.stdout) == (status, "") and said in done.stderr
    assert not bot.log.exists()


def test_rules_leave_the_layout_alone():
    text = "# A\r\n\r\nBe kind,\r\nalways.\r\nBe brief.\r\n\r\n|If|Say|\n|-|-|\n|Late|Sorry|"
    assert [(each.line, each.end_line, each.was) for each in _rules("p", text, str)] == [
        (3, 4, "Be kind, always."),
        (5, 5, "Be brief."),
        (9, 9, "|Late|Sorry|"),
    ]


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("1. It takes five days, for one model B12.", ["6 days"]),
        ("Comptez 3 à 5 jours et 1 200,50 €.", ["3 à 6 jours", "2 200,50 €"]),
        ("Until 31 March, at 23:00. See https://example.com/2", ["30 March", "22:00"]),
    ],
)
def test_a_figure_stays_of_its_sort(text, changed):
    assert [each.now for each in _figures("kb", text, str)] == changed


PIECES = ["\n", "\r\n", "- ", "# ", "|", "é", "Go.", " ", "5", "09", " days", "€", ":", "two", "½"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_a_mutant_changes_the_lines_that_it_names(text):
    for each in (*_rules("p", text, str), *_figures("kb", text, str)):
        start, end = each.span
        assert text[start:end] != each.now
        assert len(re.findall("\n", text[:start])) + 1 == each.line <= each.end_line
