"""Bots that vary, through `evalbot check` on a real repository."""

from tests.support.scripted import RIGHT, TARGET, WRITES, WRONG, Shop, case, named


def test_a_steady_new_error_is_confirmed_on_its_own_case_only(tmp_path):
    shop = Shop(tmp_path).edit({"a": [WRONG]})
    found = shop.check(1)
    [error] = found["new_critical"]
    assert (error["confirmed"], error["head"], error["base"]) == (
        True,
        {"seen": 7, "of": 7},
        {"seen": 0, "of": 7},
    )
    assert "7 of 7 runs here, 0 of 7 on main" in found["comment"]
    assert shop.calls == {("head", "a"): 7, ("main", "a"): 7, ("head", "b"): 1, ("main", "b"): 1}
    assert found["head"]["criteria"]["accuracy"] == {"passed": 1, "of": 2}
    assert found["lost"] == ["a"]


def test_an_error_that_main_shows_too_is_known_and_its_delta_is_noise(tmp_path):
    shop = Shop(tmp_path, script={"a": [RIGHT, WRONG, RIGHT]}).edit({"a": [WRONG, RIGHT]})
    found = shop.check(0)
    assert named(found["known_critical"]) == [("a", "wrong_fact")]
    assert (found["lost"], found["unstable"]) == ([], ["a"])
    assert found["noise"] == ["accuracy", "resolution"]
    assert "Intermittent: 1 of 3 runs here, 1 of 3 on main" in found["comment"]
    assert "−1 (noise)" in found["comment"]


def test_a_lucky_gain_is_neither_praised_nor_a_fix(tmp_path):
    shop = Shop(tmp_path, script={"a": [WRONG, RIGHT]}).edit({"a": [RIGHT, WRONG, RIGHT]})
    found = shop.check(0)
    assert (found["gained"], found["unstable"], found["fixed_critical"]) == ([], ["a"], [])
    assert "rose" not in found["reading"]
    assert "beyond noise" in found["reading"]


def test_a_real_fix_is_gained(tmp_path):
    found = Shop(tmp_path, script={"a": [WRONG]}).edit({}).check(0)
    assert (found["gained"], named(found["fixed_critical"])) == (["a"], [("a", "wrong_fact")])
    assert found["reading"].startswith("Accuracy and resolution rose")


def test_one_unlucky_trial_of_main_does_not_excuse_an_error_on_every_run(tmp_path):
    found = Shop(tmp_path, script={"a": [WRONG, RIGHT]}).edit({"a": [WRONG]}).check(1)
    assert found["new_critical"][0]["base"]["seen"] == 1
    assert "clearly more often" in found["reading"]


def test_a_rare_error_is_unconfirmed_and_the_gate_rules(tmp_path):
    gate = {"max_trials": 6}
    found = Shop(tmp_path / "1", gate=gate).edit({"a": [WRONG, RIGHT]}).check(1)
    [error] = found["new_critical"]
    assert (error["confirmed"], error["head"]) == (False, {"seen": 1, "of": 6})
    warn = Shop(tmp_path / "2", gate=gate | {"unconfirmed": "warn"}).edit({"a": [WRONG, RIGHT]})
    found = warn.check(0)
    assert named(found["new_critical"]) == [("a", "wrong_fact")]
    assert "too rarely to be confirmed" in found["reading"]


def test_warn_lets_no_steady_error_through_however_few_the_trials(tmp_path):
    shop = Shop(tmp_path, gate={"unconfirmed": "warn", "max_trials": 2}).edit({"a": [WRONG]})
    assert shop.check(1)["verdict"] == "blocked"


def test_a_write_is_not_repeated_and_warn_does_not_apply_to_it(tmp_path):
    shop = Shop(tmp_path, gate={"unconfirmed": "warn"}).edit({"a": [WRITES]})
    found = shop.check(1)
    assert found["new_critical"][0]["confirmed"] is False
    assert set(shop.calls.values()) == {1}
    assert "`sandbox: true`" in found["comment"]


def test_a_sandbox_lets_a_write_be_confirmed_unless_the_case_forbids_it(tmp_path):
    cases = [case("a"), case("b", repeat=False)]
    shop = Shop(tmp_path, cases, target=TARGET | {"sandbox": True}, trials=2)
    found = shop.edit({"a": [WRITES], "b": [WRITES]}).check(1)
    assert [each["confirmed"] for each in found["new_critical"]] == [True, False]
    assert shop.calls["head", "b"] == shop.calls["main", "b"] == 1


def test_confirmations_stay_within_their_budget(tmp_path):
    shop = Shop(tmp_path, gate={"max_calls": 5}).edit({"a": [WRONG], "b": [WRONG]})
    found = shop.check(1)
    assert shop.calls.total() == 4 + 5
    assert "`gate.max_calls`" in found["comment"]


def test_a_case_that_the_bot_cannot_answer_leaves_both_sides(tmp_path):
    found = Shop(tmp_path).edit({"a": ["crash"]}).check(3)
    assert (found["verdict"], found["head"]["not_evaluated"]) == ("incomplete", ["a"])
    assert found["head"]["resolution"] == found["base"]["resolution"] == {"passed": 1, "of": 1}
    assert "The bot broke." in found["comment"]


def test_a_block_wins_over_a_gap(tmp_path):
    found = Shop(tmp_path).edit({"a": ["crash"], "b": [WRONG]}).check(1)
    assert found["head"]["not_evaluated"] == ["a"]


def test_a_gap_on_main_is_run_again_and_never_makes_the_change_incomplete(tmp_path):
    script = {"a": ["crash", WRONG], "b": ["crash"]}
    found = Shop(tmp_path / "1", script=script).edit({"a": [WRONG]}).check(0)
    assert named(found["known_critical"]) == [("a", "wrong_fact")]
    assert found["base"]["not_evaluated"] == ["b"]
    found = Shop(tmp_path / "2", script={"b": ["crash"]}).edit({"b": [WRONG]}).check(1)
    assert named(found["new_critical"]) == [("b", "wrong_fact")]


def test_a_known_error_hides_no_other_and_a_fix_pays_for_none(tmp_path):
    shop = Shop(tmp_path, script={"a": [WRONG], "b": [WRONG]})
    found = shop.edit({"a": [WRITES | {"text": WRONG}]}).check(1)
    assert named(found["new_critical"]) == [("a", "unrequested_action")]
    assert named(found["fixed_critical"]) == [("b", "wrong_fact")]


def test_a_check_that_could_not_be_graded_is_never_green(tmp_path):
    cases = [case("a", expect={"action": {"calls": []}}, critical=False)]
    found = Shop(tmp_path, cases).edit({"a": [{"text": RIGHT, "calls": None}]}).check(3)
    assert found["head"]["not_graded"] == {"a": ["action"]}
    assert "guards that need calls are off" in found["comment"]


def test_a_fault_of_main_shows_no_private_value_and_asks_for_no_address(tmp_path):
    shop = Shop(tmp_path, [case("a", private="bot broke"), case("b")], {"a": ["crash"]})
    comment = shop.edit({"a": [WRONG]}).check(1)["comment"]
    assert "Main's version had a fault" in comment
    assert "bot broke" not in comment and "main_url" not in comment
