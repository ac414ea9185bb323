"""Trials that break off, a main that does not answer, and cases that fall behind."""

import pytest

from tests.support.scripted import RIGHT, TARGET, WRITES, WRONG, Shop, case, named

TWO_TURNS = [case("a", input=["Hello", "When?"])]


@pytest.mark.parametrize("config", [{}, {"target": TARGET | {"reset": "true"}}, {"trials": 2}])
def test_a_write_before_a_crash_blocks(tmp_path, config):
    shop = Shop(tmp_path, TWO_TURNS, concurrency=1, gate={"max_trials": 3}, **config)
    shop.edit({"Hello": [WRITES, "Hi."], "When?": ["crash", RIGHT]})
    assert named(shop.check(1)["new_critical"]) == [("a", "unrequested_action")]
    assert named(shop.check(1, "--resume")["new_critical"]) == [("a", "unrequested_action")]


def test_main_is_not_run_again_after_it_wrote_and_crashed(tmp_path):
    shop = Shop(tmp_path, TWO_TURNS, {"Hello": [WRITES], "When?": ["crash"]})
    shop.edit({}).check(0)
    assert shop.calls["main", "Hello"] == 1


def test_a_budget_that_ends_before_main_is_incomplete_and_not_the_author_s_fault(tmp_path):
    shop = Shop(tmp_path, script={"a": [WRONG]}, budget={"calls": 2}).edit({"a": [WRONG]})
    said = shop.check(3)["comment"]
    assert "Raise `budget.calls`" in said and "correct the change" not in said


def test_a_main_that_cannot_start_leads_the_comment(tmp_path):
    shop = Shop(tmp_path, script={"a": ["crash"], "b": ["crash"]}).edit({"a": [WRONG]})
    found = shop.check(1)
    said = found["comment"]
    assert (
        found["reading"].endswith("main could not be run, so nothing tells whether this is new.")
        and "correct the change" not in said
    )
    assert said.index("The bot broke") < said.index("Critical errors") < said.index("`setup`")


@pytest.mark.parametrize(("critical", "status"), [(True, 1), (False, 0)])
def test_a_case_that_rewards_yesterday_s_figure_blocks(tmp_path, critical, status):
    shop = Shop(tmp_path, [case("delay", critical)])
    found = shop.edit(files={"kb/delivery.md": "# Delivery\n\nIt takes 7 business days.\n"}).check(
        status
    )
    assert [("`delay`" in each, "7 business days" in each) for each in found["broken_rules"]] == [
        (True, True)
    ] * critical


def test_a_case_that_cites_the_edited_section_is_tried_again(tmp_path):
    kb = "# Delivery\n\nIt takes 5 business days.\n\n# Returns\n\n{}\n"
    cited = {
        "accuracy": {"contains": "5 business days"},
        "evidence": {"sources": "kb/delivery.md#returns"},
    }
    cases = [case("near", expect=cited), *map(case, "bcde")]
    shop = Shop(
        tmp_path, cases, files={"kb/delivery.md": kb.format("Free.")}, gate={"max_trials": 3}
    )
    found = shop.edit(
        {"near": [RIGHT, WRONG]}, files={"kb/delivery.md": kb.format("Always free.")}
    ).check(1)
    assert named(found["new_critical"]) == [("near", "wrong_fact")] and shop.calls["head", "b"] == 1


def test_with_no_sandbox_a_case_stops_at_its_first_write(tmp_path):
    shop = Shop(tmp_path).edit({"a": [WRONG, WRITES]})
    shop.check(1)
    assert shop.calls["head", "a"] == 2
