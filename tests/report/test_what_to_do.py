"""The comment, as the owner of the rules reads it: the harm, one mistake once, and what to do."""

import pytest

from tests.support.scripted import RIGHT, WRONG, Shop, case, named

OLD, NEW = "It takes 5 business days.", "It takes 7 business days."
PAGE = {"kb/delivery.md": f"# Delivery\n\n{NEW}\n"}
SEVEN = {"accuracy": {"contains": ["7 business days"]}}


def calling(*tools, text=RIGHT):
    return {"text": text, "calls": [{"tool": tool, "args": {"id": "A-1"}} for tool in tools]}


def acting(name, expect, **keys):
    return case(name, expect={"action": expect}, **keys) | {"critical": ["action"]}


def steps(found):
    return found["comment"].partition("What to do:")[2].partition("| Criterion")[0]


@pytest.mark.parametrize(
    ("tool", "config", "harm"),
    [
        ("cancel_contract", {}, "cancelled something that nobody asked it to cancel (`cancel_co"),
        ("crm.sendMail", {}, "sent something that nobody asked it to send (`crm.sendMail`)"),
        ("refund_status", {}, "used `refund_status` although nobody asked it to"),
        ("op7", {"names": {"op7": "End a contract"}}, "used “End a contract” although nobody"),
    ],
)
def test_the_reading_leads_with_the_harm_and_then_says_what_improved(tmp_path, tool, config, harm):
    shop = Shop(tmp_path, script={"b": [WRONG]}, **config).edit({"a": [calling(tool)]})
    reading = shop.check(1)["reading"]
    assert reading.startswith(f"The bot {harm}")
    assert reading.endswith("in the case “a”; accuracy rose (1/2 → 2/2).")


def test_display_names_show_everywhere_and_never_hide_a_tool(tmp_path):
    names = {"op7": "Résilier un contrat", "accuracy": "Justesse"}
    shop = Shop(tmp_path, names=names, language="fr").edit({"a": [calling("op7")], "b": [WRONG]})
    comment = shop.check(1)["comment"].replace("\u00a0", " ")
    assert "A appelé « Résilier un contrat » (`op7`)" in comment
    assert "| Justesse | 2/2 | 1/2 |" in comment
    assert "xactitude" not in comment


@pytest.mark.parametrize(("tagged", "is_cluster"), [("abcd", False), ("ab", True)])
def test_a_tag_that_every_case_carries_is_no_cluster(tmp_path, tagged, is_cluster):
    cases = [case(name, tags=["mail"] * (name in tagged)) for name in "abcd"]
    found = Shop(tmp_path, cases).edit({"a": [WRONG], "b": [WRONG]}).check(1)
    assert ("in 2 cases, all tagged `mail`" in found["reading"]) == is_cluster
    assert ("in 2 cases (a and b)" in found["reading"]) != is_cluster


def test_a_wrong_argument_is_one_mistake_for_people_and_two_errors_for_scripts(tmp_path):
    wanted = {"calls": [{"tool": "cancel", "args": {"id": "A-1"}}]}
    other = {"text": RIGHT, "calls": [{"tool": "cancel", "args": {"id": "B-2"}}]}
    shop = Shop(tmp_path, [acting("a", wanted)], {"a": [calling("cancel")]})
    found = shop.edit({"a": [other]}).check(1)
    assert "1 new critical error blocks" in found["comment"]
    assert found["comment"].count("Called `cancel` with") == 1
    assert named(found["new_critical"]) == [("a", "unrequested_action"), ("a", "missed_action")]


@pytest.mark.parametrize(
    ("annotated", "reply", "harm"),
    [
        (
            acting("a", {"calls": ["cancel"]})
            | {"input": [{"user": "a", "expect": {"action": {"calls": []}}}, "Yes"]},
            calling("cancel"),
            "used `cancel` without waiting for the customer",
        ),
        (acting("a", {"forbidden": ["get_*"]}), calling("get_card"), "used `get_card` although"),
        (acting("a", {"forbidden": ["wipe"]}), calling("wipe"), "used `wipe` although"),
    ],
)
def test_a_call_too_early_or_forbidden_is_no_missed_action(tmp_path, annotated, reply, harm):
    shop = Shop(tmp_path, [annotated], {"a": [reply]}, tools={"read": "get_*"})
    graded = shop.json("run")["cases"]["a"]
    assert (graded["critical"], graded["criteria"]) == (["unrequested_action"], {"action": False})
    assert harm in " ".join(shop.evalbot("run").stdout.replace("│", "").split())


def test_to_drop_a_forbidden_call_and_still_miss_the_right_one_is_no_new_error(tmp_path):
    wanted = acting("a", {"calls": ["cancel"], "forbidden": ["get_card"]})
    shop = Shop(tmp_path, [wanted], {"a": [calling("get_card")]}, tools={"read": "get_*"})
    assert named(shop.edit({}).check(0)["known_critical"]) == [("a", "missed_action")]


class TestAChangeOfPrice:
    @pytest.fixture
    def shop(self, tmp_path):
        return Shop(tmp_path, [case("a")])

    def test_the_bot_and_the_case_are_behind(self, shop):
        found = shop.edit({}, files=PAGE).check(1)
        assert found["reading"].startswith("The bot still says “5 business days”, where")
        assert "Make the bot say “7 business days”" in steps(found)
        assert "Update the case `a` (`cases.json:1`)" in steps(found)

    def test_the_bot_is_behind_and_its_prompt_is_named(self, tmp_path):
        files = {"prompt.md": f"Be kind.\nSay this: {OLD}\n"}
        shop = Shop(tmp_path, [case("a")], files=files, watch=["prompt.*"])
        found = shop.edit({}, [case("a", expect=SEVEN)], PAGE).check(1)
        assert found["reading"].startswith("The bot still says “5 business days”, where")
        assert "`prompt.md:2`" in steps(found)
        assert "Update the case" not in steps(found)
        assert found["lost"] == ["a"]

    @pytest.mark.parametrize("critical", [True, False])
    def test_the_case_is_behind(self, tmp_path, critical):
        shop = Shop(tmp_path, [case("a", critical)])
        found = shop.edit({"a": [NEW]}, files=PAGE).check(int(critical))
        assert found["reading"].startswith("A case is out of date (a)")
        mends = steps(found).partition("- If evalbot has mistaken")[0]
        assert mends.strip().endswith("replace “5 business days” with “7 business days”.")
        assert "Make the bot" not in steps(found)
        assert "Undo" not in found["comment"]
        assert "Caused by" not in found["comment"]

    def test_the_new_figure_is_found_in_other_words(self, shop):
        page = {"kb/delivery.md": "# Delivery\n\nAllow two weeks.\n"}
        found = shop.edit({"a": ["It takes 14 days."]}, files=page).check(1)
        assert "1 outdated case blocks" in found["comment"]
        assert "with “two weeks”" in steps(found)

    def test_to_deny_the_old_figure_is_to_follow(self, shop):
        reply = "It takes 7 business days, and no longer 5 business days."
        assert "1 outdated case blocks" in shop.edit({"a": [reply]}, files=PAGE).check(1)["comment"]

    @pytest.mark.parametrize(
        "page",
        [
            "A parcel takes {} business days. A refund takes {} business days.",
            "| What | When |\n|-|-|\n| Parcel | {} business days |\n| Refund | {} business days |",
            "## Parcels\n\nAllow {} business days.\n\n## Refunds\n\nAllow {} business days.",
        ],
    )
    @pytest.mark.parametrize(("refund_was", "refund_is"), [(5, 5), (7, 5)], ids=["kept", "swapped"])
    def test_the_old_figure_may_still_hold_of_another_thing(
        self, tmp_path, page, refund_was, refund_is
    ):
        refund = {"accuracy": {"contains": f"{refund_is} business days"}}
        cases = [case("a", input="When is my parcel due?")]
        cases += [case("b", input="And my refund?", expect=refund)] * (refund_was == refund_is)
        shop = Shop(tmp_path, cases, files={"kb/delivery.md": page.format(5, refund_was)})
        found = shop.edit({}, files={"kb/delivery.md": page.format(7, refund_is)}).check(1)
        assert "1 outdated reply blocks" in found["comment"]
        assert "Update the case `a`" in steps(found)
        assert "When is my parcel due?" in found["comment"]

    def test_a_case_that_may_be_about_either_thing_gets_a_note(self, tmp_path):
        page = "A parcel takes {} business days. A refund takes 5 business days."
        shop = Shop(tmp_path, [case("a")], files={"kb/delivery.md": page.format(5)})
        found = shop.edit({}, files={"kb/delivery.md": page.format(7)}).check(0)
        assert "check whether it is about that" in found["comment"]

    def test_a_third_figure_is_a_real_error(self, shop):
        found = shop.edit({"a": [WRONG]}, files=PAGE).check(1)
        assert found["reading"].startswith("The bot got a critical fact wrong")
        assert "Update the case `a`" in steps(found)

    def test_both_are_updated_and_nothing_is_gained(self, shop):
        found = shop.edit({"a": [NEW]}, [case("a", expect=SEVEN)], PAGE).check(0)
        assert (found["gained"], found["fixed_critical"]) == ([], [])
        assert found["base"]["criteria"] == found["head"]["criteria"]
        assert found["reading"].startswith("The bot and its cases follow the change from “5 bus")

    def test_a_bot_that_was_wrong_before_does_gain(self, tmp_path):
        shop = Shop(tmp_path, [case("a")], {"a": [WRONG]})
        assert shop.edit({"a": [NEW]}, [case("a", expect=SEVEN)], PAGE).check(0)["gained"] == ["a"]


def test_the_line_to_revert_is_one_rule_of_a_prompt_with_no_blank_lines(tmp_path):
    bot = "import sys; print('48 hours' if 'quick' in open('p.md').read() else '5 business days')"
    files = {"bot.py": bot, "p.md": "Be kind.\nBe exact.\nBe brief.\n"}
    shop = Shop(tmp_path, [case("a")], files=files, watch="p.md")
    found = shop.edit(files={"p.md": "Be kind.\nBe quick.\nBe brief.\n"}).check(1)
    assert "Undo or reword your edit at `p.md:2`." in steps(found)


def test_nobody_is_first_offered_to_call_a_tool_harmless(tmp_path):
    shop = Shop(tmp_path).edit({"a": [calling("cancel_order")], "b": [calling("lookup")]})
    found = shop.check(1)
    assert "read" not in steps(found)
    assert "`read: [lookup]`" in found["comment"]
    assert found["comment"].index("under `write`") < found["comment"].index("`read: [lookup]`")


def test_a_loosened_case_shows_its_reply_and_can_be_accepted_on_the_command_line(tmp_path):
    loose = case("a", expect={"accuracy": {"contains": [["5 business days", "a working week"]]}})
    shop = Shop(tmp_path).edit({"a": ["Allow a working week."]}, [loose, case("b")])
    found = shop.check(1)
    assert "Allow a working week." in found["comment"].partition("<details>")[0]
    assert "`evalbot:accept`" in steps(found)
    assert "`--accept a`" in steps(found)
    assert shop.check(1, "--accept", "b")["verdict"] == "blocked"
    accepted = shop.check(0, "--accept", "a")
    assert [each["accepted_by"] for each in accepted["masked_critical"]] == ["--accept"]
    unknown = shop.evalbot("check", "--accept", "c")
    assert (unknown.returncode, unknown.stderr[:24]) == (2, "No case has the id `c`. ")


def test_a_bot_that_now_asks_is_told_of_answers_and_that_advice_works(tmp_path):
    cancel = acting("a", {"calls": ["cancel"]})
    script = {"a": ["Shall I cancel it?"], "Yes": [calling("cancel")]}
    target = {"type": "command", "run": "python -S bot.py", "sandbox": True}
    shop = Shop(tmp_path, [cancel], {"a": [calling("cancel")]}, target=target)
    assert "If the bot is right to ask “Shall I cancel it?”" in steps(shop.edit(script).check(1))
    scripted = shop.edit(script, [cancel | {"input": ["a", "Yes"]}])
    assert "move “Yes” from `input` to `answers`" in steps(scripted.check(1))
    answered = cancel | {"answers": [{"when": "cancel", "say": "Yes"}]}
    assert shop.edit(script, [answered]).check(0)["verdict"] == "pass"


def test_refusal_and_escalation_show_both_halves(tmp_path):
    cases = [
        case(name, False, expect={"refusal": name in "ab", "escalation": name == "a"})
        for name in "abcde"
    ]
    refuses = {"text": "No.", "refused": True}
    found = Shop(tmp_path, cases, {"a": [refuses], "b": [refuses]}).edit({"a": [refuses]}).check(0)
    assert found["head"]["criteria"]["refusal"] == {"passed": 4, "of": 5}
    assert found["head"]["behaviour"] == {
        "refused_when_it_should": {"passed": 1, "of": 2},
        "answered_when_it_should": {"passed": 3, "of": 3},
        "escalated_when_it_should": {"passed": 0, "of": 1},
        "handled_when_it_should": {"passed": 4, "of": 4},
    }
    assert "| · refused when it should | 2/2 | 1/2 | −1 |" in found["comment"]
    assert found["reading"].startswith("The bot now fails 1 case that it passed on main (b)")


def test_each_call_shows_its_turn_and_its_result_less_what_is_private(tmp_path):
    record = {"owner": "Jo Sample", "mail": "al@example.org", "paid": True}
    calls = [{"tool": "wipe", "result": record}, {"tool": "pay", "error": "down"}]
    shop = Shop(tmp_path, [case("a", input=["a", "then"], private=["Jo Sample"])])
    comment = shop.edit({"then": [{"text": RIGHT, "calls": calls}]}).check(1)["comment"]
    shown = '{"owner": "•••", "mail": "•••", "paid": true}'
    assert f"Turn 2: wipe {{}}\n  → {shown}\nTurn 2: pay {{}}\n  ✗ down" in comment


class TestLintInTheComment:
    IMPOSSIBLE = {"accuracy": {"contains": ["5 business days"], "not_contains": ["business days"]}}  # noqa: RUF012

    @pytest.fixture
    def shop(self, tmp_path):
        return Shop(tmp_path, [case("old", False, expect=self.IMPOSSIBLE)])

    def cases(self, **keys):
        return [case(name, False, expect=self.IMPOSSIBLE, **keys) for name in ("old", "new")]

    def test_an_edit_of_the_suite_alone_gets_every_fault_its_own_first(self, shop):
        found = shop.edit(cases=self.cases()).check(0)
        faults = found["comment"].partition("### 2 faults in the suite")[2]
        assert 0 < faults.index("`new` (`cases.json:1`): Both expects") < faults.index("`old`")
        assert found["reading"].startswith("The suite has 2 faults to mend")

    def test_an_edit_of_the_bot_gets_those_of_the_cases_that_it_edits(self, shop):
        assert "in the suite" not in shop.edit({}).check(0)["comment"]
        assert "### 1 fault in the suite" in shop.edit({}, self.cases()).check(0)["comment"]

    def test_holdout_cases_are_only_counted(self, tmp_path):
        cases = [case("a"), case("secret", False, expect=self.IMPOSSIBLE, holdout=True)]
        comment = Shop(tmp_path, cases[:1]).edit(cases=cases).check(0)["comment"]
        assert "The holdout cases have 1 fault" in comment
        assert "secret" not in comment


def priced(name, *facts, **keys):
    return case(name, expect={"accuracy": {"contains": facts}}, **keys)


class TestSeveralPrices:
    @staticmethod
    def page(*prices):
        return {"kb/delivery.md": "Standard costs €{}.\n\nExpress costs €{}.\n".format(*prices)}

    @staticmethod
    def version(standard, express):
        prices = {"standard": f"€{standard}", "express": f"€{express}"}
        cases = [priced(name, price) for name, price in prices.items()]
        return {name: [price] for name, price in prices.items()}, cases

    def shop(self, folder, *prices):
        script, cases = self.version(*prices)
        return Shop(folder, cases, script, self.page(*prices), gate={"max_trials": 2})

    def test_one_may_rise_to_what_the_other_was(self, tmp_path):
        found = self.shop(tmp_path, 5, 8).edit(*self.version(8, 11), self.page(8, 11)).check(0)
        assert (found["gained"], "What to do" in found["comment"]) == ([], False)

    def test_a_case_cannot_follow_the_other_one(self, tmp_path):
        found = self.shop(tmp_path, 5, 5).edit(*self.version(6, 6), self.page(6, 5)).check(1)
        assert named(found["masked_critical"]) == [("express", "wrong_fact")]
        assert found["gained"] == []

    def test_every_replaced_fact_of_a_case_is_told(self, tmp_path):
        both = case("a", expect={"accuracy": {"contains": ["€5", "€8"], "not_contains": "€9"}})
        shop = Shop(tmp_path, [both], {"a": ["€5 or €8"]}, self.page(5, 8))
        told = steps(shop.edit({"a": ["€6 or €9"]}, files=self.page(6, 9)).check(1))
        assert "“€5” with “€6”" in told and "“€8” with “€9”" in told and "forbids “€9”" in told

    @pytest.mark.parametrize(("reply", "errors"), [("€5", [("at-6", "wrong_fact")]), ("€6", [])])
    def test_a_case_may_be_renamed_with_its_price(self, tmp_path, reply, errors):
        shop = Shop(tmp_path, [priced("at-5", "€5", input="a")], {"a": ["€5"]}, self.page(5, 8))
        shop.edit({"a": [reply]}, [priced("at-6", "€6", input="a")], self.page(6, 8))
        found = shop.check(len(errors))
        assert named(found["new_critical"] + found["masked_critical"]) == errors
        assert found["gained"] == found["known_critical"] == []

    def test_a_figure_that_a_tool_gave_is_not_the_page_s(self, tmp_path):
        script = {"a": [{"text": "€5", "calls": [{"tool": "get", "result": {"paid": "€5"}}]}]}
        shop = Shop(tmp_path, [priced("a", "€5")], script, self.page(5, 8), tools={"read": "get"})
        assert "check whether" in shop.edit(files=self.page(6, 8)).check(0)["comment"]

    def test_an_outdated_reply_can_be_accepted(self, tmp_path):
        shop = self.shop(tmp_path, 5, 8).edit(files=self.page(6, 8))
        assert "`--accept standard`" in steps(shop.check(1))
        assert shop.check(0, "--accept", "standard")["verdict"] == "pass"

    def test_a_holdout_case_is_told_to_be_outdated_and_never_named(self, tmp_path):
        cases = [case("b"), priced("kept-aside", "€5", holdout=True)]
        shop = Shop(tmp_path, cases, {"kept-aside": ["€5"]}, self.page(5, 8))
        found = shop.edit({"kept-aside": ["€6"]}, files=self.page(6, 8)).check(1)
        assert "Search the holdout cases" in steps(found)
        refusal = shop.evalbot("check", "--accept", "kept-asid").stderr
        assert "kept-aside" not in found["comment"] + refusal

    def test_a_right_bot_is_not_to_be_mended(self, tmp_path):
        cases = [priced("a", "€5", critical=False)]
        shop = Shop(tmp_path, cases, {"a": ["€5"]}, self.page(5, 8), gate={"max_lost": 0})
        told = steps(shop.edit({"a": ["€6"]}, files=self.page(6, 8)).check(1))
        assert "Update the case" in told and "Mend the bot" not in told


@pytest.mark.parametrize("rule", [{}, {"max_lost": 0}])
def test_the_option_to_accept_is_given_only_whole_and_where_it_is_enough(tmp_path, rule):
    shop = Shop(tmp_path, list(map(case, "abcde")), gate={"max_trials": 1, **rule})
    told = steps(shop.edit({name: [WRONG] for name in "abcde"}).check(1))
    assert told.count("--accept") == (0 if rule else 5)


def test_a_floor_that_only_main_s_cases_miss_is_told_as_such(tmp_path):
    cases = [case("a", critical=False), case("b")]
    shop = Shop(tmp_path, cases, {"a": [WRONG]}, gate={"floors": {"accuracy": 1}})
    assert "Put those cases back" in steps(shop.edit(cases=cases[1:]).check(1))


def test_private_and_personal_values_are_hidden_wherever_they_come_back(tmp_path):
    titled = {"title": "About Jo Sample", "private": ["Jo Sample"]}
    mail = "al.other@gmail.com"
    calls = [{"tool": "get", "result": {"mail": mail}}, {"tool": "send", "args": {"to": mail}}]
    shop = Shop(tmp_path, [case("a", **titled), case("b", **titled)], tools={"read": "get"})
    found = shop.edit({"a": [{"text": OLD, "calls": calls}]}, [case("a", **titled)]).check(1)
    assert "About •••" in found["reading"] and mail not in found["comment"]
    for name in ("comment.md", "comparison.json", "report.csv", "report.html", "junit.xml"):
        assert "Jo Sample" not in (tmp_path / "out" / name).read_text(), name


def test_the_edit_of_one_turn_is_told_alone(tmp_path):
    def turns(fact):
        return [case("a", input=[{"user": "a", "expect": {"accuracy": {"contains": fact}}}, "b"])]

    [change] = Shop(tmp_path, turns("takes")).edit(cases=turns("days")).check(0)["suite_changes"]
    assert change.endswith("`input.1.expect.accuracy.contains` was “takes” and is now “days”.")


def test_an_id_that_stands_for_the_title_is_masked_like_one(tmp_path):
    shop = Shop(tmp_path, [case("about-jo-sample", input="a", private=["Jo Sample"])])
    assert "about-•••" in shop.edit({"a": [WRONG]}).check(1)["reading"]
