"""Blame names the guilty part of an edit, or says why it cannot, and changes nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.experiments.parts import _stretches, blocks_of
from tests.support.project import Project
from tests.support.scripted import OPENING, case

BOT = """
print(question, file=open(os.environ["CALLS"], "a"))
prompt = open("prompt.md").read()
if "NEEDS" in prompt:
    open("extra.txt")
wrong = {
    "a": "BAD" in prompt or "cheap" in sys.argv or "Be exact." not in prompt,
    "b": "BAD" in prompt or ("ONE" in prompt and "TWO" in prompt),
    "c": "GAIN" not in prompt,
}[question]
calls = [{"tool": "refund"}] * (question == "a" and "WRITE" in prompt)
print(dump({"text": "48 hours" if wrong else "5 business days", "calls": calls}))
"""
BOT = OPENING + BOT
PROMPT = "# Rules\n\nBe kind,\nalways.\n\n- Be exact.\n- Be brief.\n\n"
PROMPT += "| When | Say |\n|---|---|\n| Late | Sorry |\n"
TARGET = {"type": "command", "run": "python -S bot.py"}


class Bot(Project):
    def __init__(self, folder, **config):
        super().__init__(folder / "bot")
        self.log = folder / "calls"
        self.config = {
            "cases": "cases.json",
            "watch": ["prompt.md", "*.txt"],
            "target": TARGET,
        } | config
        cases = [case("a"), case("b"), case("c", critical=False)]
        self.commit(
            {"bot.py": BOT, "prompt.md": PROMPT, "cases.json": cases, "evalbot.yml": self.config}
        )

    def check(self, *args, status=1, **edits):
        prompt = PROMPT
        for old, new in edits.items():
            prompt = prompt.replace(old, new)
        self.write({"prompt.md": prompt})
        self.log.write_text("")
        out = self.folder.parent / "out"
        found = self.json("check", "--out", out, *args, status=status, env={"CALLS": str(self.log)})
        self.comment, self.page = (
            (out / name).read_text() for name in ("comment.md", "report.html")
        )
        self.calls = len(self.log.read_text().split())
        self.found = found
        return {
            each["case"]: [tuple(one.values()) for one in each["blame"]]
            for each in found["new_critical"]
        }


def test_the_guilty_line_is_named_once_and_paid_for_once(tmp_path):
    bot, edits = Bot(tmp_path), {"brief": "BAD", "always": "GAIN", "Sorry": "Oops"}
    blamed = bot.check(**edits)
    assert blamed == {"a": [("prompt.md", 7, 7)], "b": [("prompt.md", 7, 7)]}
    said = "These 2 errors are caused by** `prompt.md:7`: "
    said += "4 of 4 runs with this edit, 0 of 4 without it."
    assert said in bot.comment and "The case gained survives without it." in bot.comment
    assert "- - Be brief.\n+ - Be BAD." in bot.comment
    assert bot.page.count('class="guilty"') == 1
    counts, calls = [each["head"] for each in bot.found["new_critical"]], bot.calls
    assert (bot.check("--resume", **edits), bot.calls) == (blamed, 0)

    bot.write({"evalbot.yml": bot.config | {"blame": False}})
    assert bot.check(**edits) == {"a": [], "b": []} and "narrowed" not in bot.comment
    assert [each["head"] for each in bot.found["new_critical"]] == counts
    assert calls - bot.calls <= 25


def test_a_single_part_costs_no_call(tmp_path):
    bot = Bot(tmp_path, blame={"max_calls": 0})
    assert bot.check(always="BAD and GAIN")["a"] == [("prompt.md", 3, 4)]
    assert "Without it, `c` is no longer gained." in bot.comment


def test_two_parts_that_only_fail_together(tmp_path):
    blamed = Bot(tmp_path).check(kind="ONE", brief="short", Sorry="TWO")
    assert blamed == {"b": [("prompt.md", 3, 4), ("prompt.md", 11, 11)]}


def test_a_removed_rule_is_blamed_where_it_stood(tmp_path):
    bot = Bot(tmp_path)
    assert bot.check(**{"- Be exact.\n": "", "Sorry": "Oops"}) == {"a": [("prompt.md", 6, 6)]}
    assert "- - Be exact." in bot.comment


def test_a_key_of_the_target_is_a_part(tmp_path):
    bot = Bot(tmp_path)
    target = "target:\n  type: command\n  run: python -S bot.py cheap\n"
    bot.write({"evalbot.yml": f"cases: cases.json\nwatch: [prompt.md, '*.txt']\n{target}"})
    assert bot.check(kind="nice") == {"a": [("evalbot.yml", 5, 5)]}
    assert "`target.run`" in bot.comment


def test_a_version_that_cannot_start_is_no_evidence(tmp_path):
    bot = Bot(tmp_path)
    bot.write({"extra.txt": "Needed."})
    assert bot.check(kind="NEEDS", brief="BAD", Sorry="Oops")["a"] == [("prompt.md", 7, 7)]


@pytest.mark.parametrize(
    ("config", "edit", "why"),
    [
        ({"blame": {"max_calls": 3}}, "BAD", "`blame.max_calls`"),
        ({"trials": 4}, "WRITE", "may not be run again"),
        ({"budget": {"calls": 33}}, "BAD", "the budget was spent"),
    ],
)
def test_it_never_guesses(tmp_path, config, edit, why):
    bot = Bot(tmp_path, **config)
    assert bot.check(brief=edit, Sorry="Oops")["a"] == []
    assert "could not be narrowed" in bot.comment and why in bot.comment


TEXTS = st.lists(
    st.sampled_from(["", "", "One.", "Two  words", "- item", "1. first", "| a |", "# Title"]),
    max_size=12,
)


@given(TEXTS, TEXTS, st.sampled_from(["\n", "\r\n"]))
def test_parts_make_up_both_texts(old, new, end):
    old, new = ("".join(line + end for line in lines).encode() for lines in (old, new))
    assert b"".join(blocks_of(new)) == new
    was, now = (
        b"".join(side)
        for side in zip((b"", b""), *_stretches(blocks_of(old), blocks_of(new)), strict=True)
    )
    assert (was.split(), now) == (old.split(), new)


def test_a_change_of_line_endings_is_no_part(tmp_path):
    bot = Bot(tmp_path, blame={"max_calls": 0})
    assert bot.check(**{"brief": "BAD", "\n": "\r\n"})["a"] == [("prompt.md", 7, 7)]
    assert "- - Be brief.\n+ - Be BAD.\n" in bot.comment


def test_a_deleted_file_and_a_file_of_code_are_one_part_each(tmp_path):
    bot = Bot(tmp_path)
    code = BOT.replace('"b": ', '"b": not os.path.exists("rule.txt") or ')
    bot.commit({"bot.py": code, "rule.txt": "One.\n\nTwo.\n"})
    bot.write({"rule.txt": None, "bot.py": code.replace('"a": ', '"a": True or ')})
    blamed = bot.check(kind="nice")
    assert blamed == {"a": [("bot.py", 1, code.count("\n"))], "b": [("rule.txt", 1, 1)]}
    assert "`rule.txt` (removed)" in bot.comment and "- One." in bot.comment


@pytest.mark.parametrize(
    ("before", "edit", "advice"),
    [
        ({"blame": {"max_calls": 3}}, "BAD", {"blame": True}),
        ({"trials": 4}, "WRITE", {"target": TARGET | {"sandbox": True}}),
    ],
)
def test_following_the_advice_searches_again(tmp_path, before, edit, advice):
    bot = Bot(tmp_path, **before)
    assert bot.check(brief=edit, Sorry="Oops")["a"] == []
    assert (bot.check("--resume", brief=edit, Sorry="Oops")["a"], bot.calls) == ([], 0)
    bot.write({"evalbot.yml": bot.config | advice})
    assert bot.check("--resume", brief=edit, Sorry="Oops")["a"] == [("prompt.md", 7, 7)]


def test_a_write_is_not_repeated_on_a_mix_that_may_lack_the_reset(tmp_path):
    bot = Bot(tmp_path, trials=4)
    bot.write({"evalbot.yml": bot.config | {"target": TARGET | {"reset": "true"}}})
    assert bot.check(brief="WRITE") == {"a": []} and "may not be run again" in bot.comment


def test_quoted_lines_stay_text_and_held_out_cases_unnamed(tmp_path):
    bot, key = Bot(tmp_path), "sk-" + "a1B2" * 8
    bot.commit({"cases.json": [case("a"), case("b", id="held", holdout=True)]})
    blamed = bot.check(brief=f"BAD {key}\n```\n</details> @all \x1b[2J", Sorry="Oops")
    assert blamed == {"a": [("prompt.md", 7, 9)]}
    assert "````text\n- - Be brief.\n+ - Be BAD [secret]\n+ ```\n+ </details> @all" in bot.comment
    assert "\x1b" not in bot.comment and "`held`" not in bot.comment and key not in bot.page


def test_a_stored_answer_does_not_name_a_case_that_is_now_held_out(tmp_path):
    bot = Bot(tmp_path)
    bot.check(always="BAD and GAIN")
    bot.write({"cases.json": [case("a"), case("b"), case("c", critical=False, holdout=True)]})
    assert bot.check("--resume", always="BAD and GAIN")["a"] and "gained." not in bot.comment
