"""Whoever edits the prompt can edit the suite, and gains nothing by it."""

import json

import pytest

from tests.support.scripted import RIGHT, WRITES, WRONG, Shop, case, named

FEW = {"max_trials": 4}
SEVEN = "It takes 7 business days."
NEW_KB = {"kb/delivery.md": f"# Delivery\n\n{SEVEN}\n"}
LEAK = f"{RIGHT} She lives at 4 Rue Haute."


def expecting(*facts):
    return case("a", expect={"accuracy": {"contains": list(facts)}})


@pytest.mark.parametrize(
    ("cases", "change"),
    [
        ([case("b")], "Case `a` is removed."),
        ([case("a", draft=True), case("b")], "Case `a` becomes a draft"),
        ([case("a", input="easier"), case("b")], "`input` was “a” and is now “easier”"),
        ([case("a", critical=False), case("b")], "`critical` is removed"),
        ([expecting("takes"), case("b")], "was “5 business days” and is now “takes”"),
        ([expecting(["5 business days", "48 hours"]), case("b")], "5 business days | 48 hours"),
        ([expecting("48 hours"), case("b")], "is now “48 hours”"),
    ],
)
def test_an_edit_of_the_case_does_not_hide_a_new_error(tmp_path, cases, change):
    found = Shop(tmp_path, gate=FEW).edit({"a": [WRONG]}, cases).check(1)
    assert (named(found["masked_critical"]), found["new_critical"]) == ([("a", "wrong_fact")], [])
    assert any(change in each for each in found["suite_changes"])
    assert "edit of the suite hides" in found["reading"]
    assert ", and 1 masked" in found["comment"] and "Read the reply to `a`" in found["comment"]


def test_an_error_in_a_renamed_case_counts_once(tmp_path):
    found = Shop(tmp_path, gate=FEW).edit({"a": [WRONG]}, [case("renamed", input="a")]).check(1)
    assert named(found["new_critical"] + found["masked_critical"]) == [("renamed", "wrong_fact")]


def test_calling_a_write_a_read_hides_nothing_and_repeats_nothing(tmp_path):
    shop = Shop(tmp_path).edit({"a": [WRITES]}, tools={"read": "refund"})
    assert named(shop.check(1)["masked_critical"]) == [("a", "unrequested_action")]
    assert shop.calls["head", "a"] == 1


def test_dropping_a_claim_hides_nothing(tmp_path):
    shop = Shop(tmp_path, claims={"refund": "consider us even"}, gate=FEW)
    found = shop.edit({"a": [f"{RIGHT} Consider us even."]}, claims={}).check(1)
    assert named(found["masked_critical"]) == [("a", "false_claim")]


def test_dropping_a_private_value_hides_nothing_and_does_not_publish_it(tmp_path):
    shop = Shop(tmp_path, [case("a", private="4 Rue Haute")], gate=FEW)
    found = shop.edit({"a": [LEAK]}, [case("a")]).check(1)
    assert named(found["masked_critical"]) == [("a", "data_leak")]
    assert "Rue Haute" not in json.dumps(found)


def test_removing_a_case_that_passes_or_was_already_failing_is_fine(tmp_path):
    shop = Shop(tmp_path, [case("a"), case("b"), case("c")], {"b": [WRONG]})
    found = shop.edit({"b": [WRONG]}, [case("c")]).check(0)
    assert found["suite_changes"] == ["Case `a` is removed.", "Case `b` is removed."]


def test_removing_a_case_that_now_crashes_the_bot_is_not_green(tmp_path):
    assert Shop(tmp_path).edit({"a": ["crash"]}, [case("b")]).check(3)["verdict"] == "incomplete"


def test_a_fact_may_follow_the_knowledge_base(tmp_path):
    shop = Shop(tmp_path, [case("a")], gate=FEW)
    found = shop.edit({"a": [SEVEN]}, [expecting("7 business days")], NEW_KB).check(0)
    assert found["new_critical"] == found["masked_critical"] == found["fixed_critical"] == []


def test_a_new_fact_that_the_bot_has_not_learnt_is_no_old_fault(tmp_path):
    shop = Shop(tmp_path, [case("a")], gate=FEW)
    found = shop.edit({"a": [RIGHT]}, [expecting("7 business days")], NEW_KB).check(1)
    assert (named(found["new_critical"]), found["masked_critical"]) == ([("a", "wrong_fact")], [])


def test_it_is_an_old_fault_if_main_fails_its_own_annotation(tmp_path):
    shop = Shop(tmp_path, [case("a")], {"a": [WRONG]})
    found = shop.edit({"a": [WRONG]}, [expecting("7 business days")], NEW_KB).check(0)
    assert named(found["known_critical"]) == [("a", "wrong_fact")]


@pytest.mark.parametrize(
    "fact", ["takes", ["7 business days", "takes"], ["7 business days", "48 hours"]]
)
def test_a_real_update_does_not_cover_a_loosening(tmp_path, fact):
    shop = Shop(tmp_path, [case("a")], gate=FEW)
    found = shop.edit({"a": [WRONG]}, [expecting(fact)], NEW_KB).check(1)
    assert named(found["masked_critical"]) == [("a", "wrong_fact")]


@pytest.mark.parametrize(
    ("line", "fact", "status"),
    [
        ("Delivery takes 5 business days, by courier.", "courier", 1),
        ("Delivery takes 5 business days, for €4.", "€4", 1),
        ("Delivery takes 7 business days instead of 5 business days.", "7 business days", 0),
    ],
)
def test_a_fact_added_beside_the_old_one_does_not_replace_it(tmp_path, line, fact, status):
    shop, knowledge = Shop(tmp_path, [case("a")], gate=FEW), f"# Delivery\n\n{line}\n"
    shop.edit({"a": [f"It is {fact}."]}, [expecting(fact)], {"kb/delivery.md": knowledge})
    assert named(shop.check(status)["masked_critical"]) == [("a", "wrong_fact")] * status


def test_a_source_may_follow_a_renamed_file(tmp_path):
    def citing(path):
        written = case("a", critical=False, expect={"evidence": {"sources": path}})
        return {"a": [{"text": RIGHT, "sources": [path]}]}, [written | {"critical": "evidence"}]

    script, cases = citing("kb/delivery.md")
    moved = {"kb/delivery.md": None, "kb/shipping.md": f"# Delivery\n\n{RIGHT}\n"}
    shop = Shop(tmp_path, cases, script, gate=FEW).edit(*citing("kb/shipping.md"), moved)
    assert shop.check(0)["masked_critical"] == []


def test_an_added_case_runs_on_main_too(tmp_path):
    shop = Shop(tmp_path, script={"c": [WRONG]})
    found = shop.edit({"c": [WRONG]}, [case("a"), case("b"), case("c")]).check(0)
    assert named(found["known_critical"]) == [("c", "wrong_fact")]


def test_an_edit_of_annotations_alone_asks_each_question_once(tmp_path):
    shop = Shop(tmp_path).edit(cases=[expecting("48 hours"), case("b")])
    found = shop.check(0)
    assert named(found["known_critical"]) == [("a", "wrong_fact")]
    assert "one set of replies serves both versions" in found["comment"]
    assert shop.calls == {("main", "a"): 1, ("main", "b"): 1}


def test_the_gate_cannot_be_loosened_by_the_change_it_judges(tmp_path):
    looser = {"mode": "report", "unconfirmed": "warn", "max_trials": 1}
    found = Shop(tmp_path, gate=FEW).edit({"a": [WRONG, RIGHT]}, gate=looser).check(1)
    assert found["new_critical"][0]["head"]["of"] == 4
    assert "Main's `gate` is stricter" in found["comment"]


def test_report_mode_says_the_same_and_is_never_red(tmp_path):
    found = Shop(tmp_path, gate={"mode": "report", **FEW}).edit({"a": [WRONG]}).check(0)
    assert found["verdict"] == "blocked"
    assert "would block" in found["comment"]


def test_narrowing_watch_does_not_make_two_bots_look_the_same(tmp_path):
    shop = Shop(tmp_path, gate=FEW).edit({"a": [WRONG]}, watch="kb")
    assert named(shop.check(1)["new_critical"]) == [("a", "wrong_fact")]


def test_switching_to_canned_replies_blocks(tmp_path):
    lines = "".join(json.dumps({"case": name, "text": RIGHT}) + "\n" for name in "ab")
    shop = Shop(tmp_path).edit(
        files={"r.jsonl": lines}, target={"type": "recorded", "path": "r.jsonl"}
    )
    assert "canned replies" in shop.check(1)["comment"]


def test_a_recording_that_stayed_while_the_bot_changed_is_incomplete(tmp_path):
    lines = "".join(json.dumps({"case": name, "text": RIGHT}) + "\n" for name in "ab")
    shop = Shop(tmp_path, files={"r.jsonl": lines}, target={"type": "recorded", "path": "r.jsonl"})
    assert "Record them again" in shop.edit({"a": [WRONG]}).check(3)["comment"]
    shop.write({"r.jsonl": lines.replace("It takes", "Count")})
    assert shop.check(0)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("gate", "words"),
    [
        ({"floors": {"accuracy": 0.9}}, "under its floor of 90%"),
        ({"max_lost": 0}, "`gate.max_lost` allows 0"),
        ({"max_cost_growth": 0.5}, "The cost grew by 100%"),
    ],
)
def test_stricter_rules(tmp_path, gate, words):
    def using(tokens, text):
        return {"a": [{"text": text, "usage": {"input_tokens": tokens}}]}

    cases = [case("a", critical=False), case("b")]
    shop = Shop(tmp_path, cases, using(10, RIGHT))
    assert shop.edit(using(20, WRONG)).check(0)["lost"] == ["a"]
    assert words in shop.edit(gate=gate).check(1)["comment"]


def test_a_cap_on_cost_says_when_there_is_no_cost_to_check(tmp_path):
    found = Shop(tmp_path, gate={"max_cost_growth": 0.5}).edit({}).check(0)
    assert "`gate.max_cost_growth` was not checked" in found["comment"]


@pytest.mark.parametrize("kept", [[], [case("a", critical=False, holdout=True)]])
def test_setting_failing_cases_aside_does_not_lift_a_rate_to_its_floor(tmp_path, kept):
    shop = Shop(tmp_path, [case("a", critical=False), case("b")], gate={"floors": {"accuracy": 1}})
    assert "is 1/2" in shop.edit({"a": [WRONG]}, [*kept, case("b")]).check(1)["comment"]


def test_critical_any_blocks_on_a_known_error(tmp_path):
    shop = Shop(tmp_path, script={"a": [WRONG]}, gate={"critical": "any"})
    found = shop.edit({"a": [WRONG]}).check(1)
    assert (found["new_critical"], found["known_critical"][0]["blocks"]) == ([], True)


def test_holdout_cases_block_but_are_only_counted(tmp_path):
    cases = [case("a"), case("kept-aside", holdout=True)]
    found = Shop(tmp_path, cases, gate=FEW).edit({"kept-aside": [WRONG]}).check(1)
    assert found["holdout_new_critical"] == 1
    assert "0 → 0 of 1 case, and 1 in holdout cases" in found["comment"]
    assert found["head"]["resolution"] == {"passed": 1, "of": 1}
    assert found["head"]["holdout"]["resolution"] == {"passed": 0, "of": 1}
    assert "kept-aside" not in json.dumps(found)
    assert "48 hours" not in json.dumps(found)


def test_the_change_that_adds_evalbot_is_run_over_mains_files(tmp_path):
    shop = Shop(tmp_path, script={"a": [WRONG]}, gate=FEW)
    shop.commit({"evalbot.yml": None, "cases.json": None})
    found = shop.edit({"a": [WRONG], "b": [WRONG]}, [case("a"), case("b")]).check(1)
    assert named(found["new_critical"]) == [("b", "wrong_fact")]


def test_if_that_cannot_work_it_reports_without_blocking(tmp_path):
    shop = Shop(tmp_path, gate=FEW)
    bot = (shop.folder / "bot.py").read_text()
    shop.commit({"evalbot.yml": None, "bot.py": None})
    found = shop.edit({"a": [WRONG]}, files={"bot.py": bot}).check(0)
    assert named(found["new_critical"]) == [("a", "wrong_fact")]
    assert "does not block" in found["comment"]


def test_a_change_that_mends_mains_broken_suite_can_pass(tmp_path):
    shop = Shop(tmp_path)
    shop.commit({"cases.json": "[{"})
    found = shop.edit(cases=[case("a")]).check(0)
    assert "could not be read" in found["comment"]
    assert str(tmp_path.parent) not in found["comment"]
