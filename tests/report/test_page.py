"""`report.html`, opened from disk in a real browser."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from evalbot.archive.store import read_result, result_bytes
from tests.support.browser import launched, watched
from tests.support.judge import StandInJudge
from tests.support.project import ROOT
from tests.support.scripted import RIGHT, WRONG, Shop, case
from tests.support.stored import CONFIG, evalbot, recorded, stored

pytestmark = pytest.mark.journey

ODD = "é & #1/2 %"
CASES = [
    case("steady", critical=False, tags=["delivery"], title="Délai habituel"),
    case("mended", critical=False, tags=["delivery"]),
    case("writes", tags=["billing"], why="Only an advisor refunds.", state={"paid": {"A-1": 9}}),
    case("flips", critical=False),
    case("known"),
    case(ODD),
    case("silent"),
    case("kept-secret", holdout=True),
]
ALL_RIGHT = {each["id"]: [RIGHT] * 3 for each in CASES}
REFUND = {
    "text": "It takes **5 business days**, sadly.",
    "calls": [{"tool": "refund", "args": {"id": "A-1"}, "result": "refunded 9"}],
    "sources": ["kb/delivery.md"],
    "state": {"paid": {"A-1": 0}},
}
HOSTILE = [
    "</script><script>alert(1)</script>",
    "<!--<script>",
    "<!--cases-->",
    '**x** <img src="http://x.invalid/a" onerror="alert(2)">',
    "![pixel](http://x.invalid/p.png) ![](data:image/png;base64,AAAA)",
    "[your bank](http://x.invalid/login) [go](javascript:alert(3)) <http://x.invalid>",
    '* <meta http-equiv="refresh" content="0;url=http://x.invalid"><iframe src="//x.invalid">',
    '```"><svg onload=alert(4)>\n<style>@import "http://x.invalid/s";</style>\n```',
    "| a | b |\n|--:|:-:|\n| `1` | \u2028 {{ 7 * 7 }} |",
    "__proto__",
]


@pytest.fixture(scope="module")
def browser():
    with launched() as running:
        yield running


@pytest.fixture
def page(browser):
    with watched(browser) as opened:
        yield opened


def report(folder, head, base=None):
    return (stored(folder / "out", head, base) / "report.html").as_uri()


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")

    def version(name, days, replies):
        files = {"kb/delivery.md": f"# Delivery\n\nIt takes {days} business days.\n"}
        return recorded(folder / name, CASES, ALL_RIGHT | replies, files, knowledge="kb", trials=3)

    both = {"known": [WRONG] * 3, "kept-secret": ["The held-out reply."] * 3}
    base = version("base", 5, both | {"mended": [WRONG] * 3})
    changed = {"writes": [REFUND] * 3, "flips": [WRONG, RIGHT, "Soon."], "silent": []}
    return report(folder, version("head", 6, both | changed), base)


def rows(page):
    return page.locator(".grid tbody th a")


def test_the_summary_follows_the_method(page, review):
    page.goto(review)
    expect(page.locator("h1")).to_contain_text("1 new critical error blocks this pull request")
    text = page.inner_text("main")
    order = ["nobody asked", "Critical errors:", "Accuracy", "Resolution", "Calls, cost"]
    places = [text.index(order[0]), text.index(order[1])]
    places += [text.index(word, places[1]) for word in order[2:]]
    assert places == sorted(places)
    assert page.locator(".hunk mark").all_inner_texts() == ["5", "6"]


def test_holdout_cases_are_only_counted(page, review):
    page.goto(review)
    expect(page.locator("main")).to_contain_text("Holdout, counted apart (1 case)")
    assert "kept-secret" not in page.content()
    assert "held-out reply" not in page.content()


def test_filters_tags_and_search_narrow_the_grid(page, review):
    page.goto(review)
    expect(rows(page).first).to_have_text("writes")
    for name, shown in {
        "Lost": ["writes"],
        "Gained": ["mended"],
        "Critical": ["writes", "known"],
        "Unstable": ["flips"],
        "Not judged": ["silent"],
    }.items():
        page.get_by_role("button", name=name).click()
        expect(rows(page)).to_have_text(shown)
    page.get_by_role("button", name="All").click()
    page.select_option("select", "delivery")
    expect(rows(page)).to_have_text(["mended", "Délai habituel"])
    page.fill("[type=search]", "DELAI")
    expect(rows(page)).to_have_text(["Délai habituel"])
    page.reload()  # the address holds the view
    expect(rows(page)).to_have_text(["Délai habituel"])
    page.select_option("select", "")
    page.fill("[type=search]", "sadly refund")
    expect(rows(page)).to_have_text(["writes"])
    page.fill("[type=search]", "nowhere")
    expect(page.get_by_role("status")).to_have_text("No case matches.")


def test_a_case_shows_both_sides_and_what_differs(page, review):
    page.goto(review)
    page.locator(".cards a[href='#case=writes']").first.click()
    dialog, here = page.locator("dialog"), page.locator(".side.head")
    expect(dialog).to_contain_text("Only an advisor refunds.")
    expect(page.locator(".side.base .reply")).to_have_text(RIGHT)
    expect(here.locator(".reply strong")).to_have_text("5 business days")
    expect(here.locator("mark")).to_have_text([", sadly"])
    differing = ['refund {"id": "A-1"}', "kb/delivery.md", "paid.A-1 9 → 0"]
    expect(here.locator(".differs")).to_have_text(differing)
    expect(here.locator(".grades")).to_contain_text("5 business days")
    page.get_by_label("as written").check()
    expect(here.locator(".reply")).to_have_text(REFUND["text"])


def test_every_trial_can_be_read(page, review):
    page.goto(f"{review}#case=flips")
    here = page.locator(".side.head")
    for index, text in enumerate([WRONG, RIGHT, "Soon."]):
        here.locator(".trials button").nth(index).click()
        expect(here.locator(".reply")).to_have_text(text)
        expect(here.locator(".grades .sign")).to_have_text("✓" if text == RIGHT else "✗")
    page.goto(f"{review}#case=silent")
    expect(page.locator(".side.head .fault")).to_contain_text("has no line for this case")


def test_each_case_has_a_link_of_its_own(page, review):
    page.goto(review)
    page.locator("#cases").get_by_role("link", name=ODD).click()
    expect(page.locator("#case-title")).to_have_text(ODD)
    page.reload()
    expect(page.locator("#case-title")).to_have_text(ODD)
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    page.goto(f"{review}#case=gone")
    expect(page.get_by_role("status")).to_contain_text("no case of that name")


def test_the_keyboard_is_enough(page, review):
    page.goto(review)
    page.keyboard.press("/")
    page.keyboard.type("48 hours")
    expect(rows(page)).to_have_text(["known", "mended", "flips"])
    rows(page).first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#case-title")).to_contain_text("mended")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#case-title")).to_contain_text("flips")
    page.keyboard.press("Escape")
    expect(rows(page).last).to_be_focused()
    assert page.url.endswith("#q=48+hours")


def test_it_fits_a_phone_and_follows_the_theme_except_on_paper(page, review):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"{review}#case=writes")
    for name in ("html", "dialog"):
        assert page.locator(name).evaluate("node => node.scrollWidth <= node.clientWidth")
    ink = "getComputedStyle(document.body).color"
    light = page.evaluate(ink)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) != light
    page.emulate_media(media="print")
    assert page.evaluate(ink) == light
    expect(page.locator("main")).to_be_hidden()  # an opened case is printed alone


def test_hostile_text_stays_text(page, tmp_path):
    cases = [
        case(f"c{n}", title=text, why=text, tags=[text], reference=text)
        for n, text in enumerate(HOSTILE)
    ]
    replies = {
        f"c{n}": {"text": text, "sources": [text], "calls": [{"tool": text, "args": {text: text}}]}
        for n, text in enumerate(HOSTILE)
    }
    files = [{"kb/a.md": text} for text in ("Before", "\n".join(HOSTILE))]
    base = recorded(tmp_path / "a", cases, dict.fromkeys(replies, RIGHT), files[0], knowledge="kb")
    head = recorded(tmp_path / "b", cases, replies, files[1], knowledge="kb")
    address = report(tmp_path, head, base)
    alien = "body :is(img, iframe, svg, meta, style, [onerror], [onload], a:not([href^='#']))"
    for n, text in enumerate(HOSTILE):
        page.goto(f"{address}#case=c{n}")
        expect(page.locator("dd").first).to_have_text(text)
        assert page.locator(alien).count() == 0
    assert page.locator("script").count() == 2
    page.goto(f"{address}#case=c5")
    expect(page.locator(".head .reply")).to_contain_text("your bank (http://x.invalid/login)")


def test_the_policy_would_stop_what_escaping_missed(page, review):
    page.goto(review)
    page.evaluate("""() => new Promise((refused) => {
        document.addEventListener("securitypolicyviolation", refused);
        const script = document.createElement("script");
        script.textContent = "window.ran = true";
        document.body.append(script);
    })""")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in page.troubles.pop()


def test_a_masked_error_shows_even_if_its_case_was_removed(page, tmp_path):
    base = recorded(tmp_path / "a", [case("a"), case("b")], {"a": RIGHT, "b": RIGHT})
    wrong = recorded(tmp_path / "b", [case("a"), case("b")], {"a": WRONG, "b": WRONG})
    suite = recorded(tmp_path / "c", [case("a", critical=False)], {"a": WRONG}).suite
    address = report(tmp_path, wrong.model_copy(update={"suite": suite}), base)
    page.goto(address)
    expect(page.locator(".grid .errors")).to_have_text(["wrong fact · masked"] * 2)
    page.goto(f"{address}#case=b")
    expect(page.locator(".error")).to_contain_text("only an edit of the suite hides it")


def test_a_judge_that_does_not_count_is_shown_as_advice_in_french(page, tmp_path):
    cases = [{"id": "a", "input": "Bonjour", "expect": {"tone": True, "refusal": False}}]
    # In a thread, because Playwright's event loop runs in this one.
    with StandInJudge() as judge, ThreadPoolExecutor() as pool:
        config = {"judge": judge.section(), "criteria": {"tone": {"judge": "tone"}}}
        replies = {"a": "Demain, idiot."}
        result = pool.submit(recorded, tmp_path, cases, replies, language="fr", **config).result()
    page.goto(f"{report(tmp_path, result)}#case=a")
    assert page.get_attribute("html", "lang") == "fr"
    expect(page.locator(".side")).to_have_count(1)
    expect(page.locator(".side")).to_contain_text("à titre consultatif")
    expect(page.locator(".advisory .sign")).to_have_text("✗")
    expect(page.locator(".side .badge").first).to_have_text("résolu")


def test_a_large_suite_is_drawn_as_needed_and_searched_whole(page, tmp_path):
    cases = [case(f"c{n}") for n in range(250)]
    replies = {each["id"]: RIGHT for each in cases} | {"c249": f"{RIGHT} Zebra."}
    page.goto(report(tmp_path, recorded(tmp_path / "a", cases, replies)))
    expect(rows(page)).to_have_count(100)
    page.get_by_role("button", name="Show more").click()
    expect(page.get_by_role("status")).to_have_text("250 of 250 shown")
    page.fill("[type=search]", "zebra")
    expect(rows(page)).to_have_text(["c249"])


def address(page):
    return page.evaluate("location.hash")


def test_the_address_holds_the_whole_view(page, review):
    page.goto(review)
    page.get_by_role("button", name="Unstable").click()
    for name, place in (("The edit under test", "edit"), ("All cases", "cases")):
        link = page.get_by_role("link", name=name)
        expect(link).to_have_attribute("href", f"#filter=unstable&at={place}")  # if it is copied
        link.click()
        assert address(page) == f"#filter=unstable&at={place}"
        expect(page.locator(f"#{place} h2")).to_be_in_viewport()
    rows(page).first.click()
    page.locator(".head .trials button").last.click()
    copied = page.url
    page.goto("about:blank")
    page.goto(copied)
    expect(page.locator(".head .reply")).to_have_text("Soon.")
    page.keyboard.press("Escape")
    expect(rows(page)).to_have_text(["flips"])
    page.goto(f"{review}#edit")  # as 1.0 wrote it
    expect(rows(page)).to_have_count(7)
    expect(page.locator("#edit")).to_be_focused()


def test_every_count_follows_the_filters_and_one_button_clears_them(page, review):
    page.goto(f"{review}#tag=delivery")
    chips, options = page.locator(".chips small:visible"), page.locator("option")
    expect(chips).to_have_text(["2", "0", "0", "1", "0", "0", "0"])
    page.fill("[type=search]", "mended")
    expect(chips.first).to_have_text("1")
    expect(options).to_have_text(["Every tag (1)", "billing (0)", "delivery (1)"])
    page.get_by_role("button", name="Lost").click()
    expect(options).to_have_text(["Every tag (0)", "billing (0)", "delivery (0)"])
    page.get_by_role("button", name="Clear the filters").click()
    expect(rows(page)).to_have_count(7)
    assert (page.url, page.input_value("[type=search]")) == (review, "")
    page.goto(f"{review}#tag=gone")
    expect(page.locator("option:checked")).to_have_text("gone (0)")


def test_closing_a_case_leaves_no_dead_step_and_gives_the_focus_back(page, review):
    page.goto(review)
    dialog = page.locator("dialog")
    closings = [
        lambda: page.keyboard.press("Escape"),
        lambda: page.locator(".close").click(),
        lambda: page.mouse.click(3, 3),
        page.go_back,
        lambda: [page.keyboard.press(key) for key in ("ArrowRight", "Escape", "Escape")],
    ]
    links = [rows(page).nth(1), page.locator(".cards a[href='#case=writes']").last]
    for at, close in enumerate(closings):
        link = links[at > 0]
        link.click()
        expect(dialog).to_be_visible()
        close()
        expect(dialog).to_be_hidden()
        expect(link).to_be_focused()
        assert page.url == review
    page.go_back()
    assert page.url == "about:blank"


def test_a_selection_neither_closes_nor_opens_a_case(page, review):
    def select(text):
        text.scroll_into_view_if_needed()
        box = text.bounding_box()
        page.mouse.move(box["x"] + 45, box["y"] + box["height"] / 2)
        page.mouse.down()
        return box

    page.goto(f"{review}#case=writes")
    page.mouse.move(3, select(page.locator("dd").first)["y"] + 9)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()")
    assert address(page) == "#case=writes"
    page.keyboard.press("Escape")
    box = select(page.locator(".grid small", has_text="steady"))
    page.mouse.move(box["x"] + 2, box["y"] + 9)
    page.mouse.up()
    assert address(page) == ""


def call(tool, result="ok", **args):
    return {"tool": tool, "args": args, "result": result}


def turns(*calls):
    return {"turns": [{"text": RIGHT, "calls": each} for each in calls]}


LONG = "A customer asks about the delivery of a parcel " * 12
TABLE = "|" + "Unbreakable|" * 30 + "\n|" + "-|" * 30 + "\n|" + "1|" * 30
PROMPT = "# Tone\n\nBe kind.\n\n# Refunds\nNever refund.\nAsk.\n\n# Old\n\nGone soon.\n"
CALLS = {
    "order": ([call("get_a"), call("get_b")], [call("get_b"), call("get_a")]),
    "result": ([call("get_a", "x" * 3000 + "1")], [call("get_a", "x" * 3000 + "2")]),
    "keys": (
        [call("get_a", {"a": 0, "b": 1}, c=1, d=2)],
        [call("get_a", {"b": 1, "a": 0}, d=2, c=1)],
    ),
    "again": ([call("get_a"), call("get_b"), call("get_a")], [call("get_b"), call("get_a")]),
}


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """Main, then an edit of a prompt, of code and of a holdout case."""
    folder = tmp_path_factory.mktemp("versions")
    cases = [*map(case, CALLS), case("turn", input=["Hello", "Well?"]), case("wide", title=LONG)]
    prompts = [PROMPT, PROMPT.replace("Never", "Always").partition("\n# Old")[0]]
    moved = [turns([call("get_a", 0)], []), turns([], [call("get_a", False)])]

    def version(side):
        replies = {name: {"text": RIGHT, "calls": each[side]} for name, each in CALLS.items()}
        replies |= {"turn": moved[side], "wide": f"{RIGHT}\n\n{TABLE}", "kept-secret": RIGHT}
        files = {"prompt.md": prompts[side], "tools.py": f"LIMIT = {side}", "same.py": "pass"}
        files |= {["old.py", "new.py"][side]: "pass", "prompt.txt": "Hi" + "\n" * side}
        files |= {"kept-secret.json": [case("kept-secret", holdout=True, why=f"{side}")]}
        config = {"cases": "*.json", "watch": ["prompt.*", "*.py"], "names": {"get_a": "Look up"}}
        files |= {"evalbot.yml": CONFIG | config}
        return recorded(folder / f"{side}", cases, replies, files)

    return version(1), version(0)


@pytest.fixture(scope="module")
def edited(versions, tmp_path_factory):
    return report(tmp_path_factory.mktemp("edited"), *versions)


def test_calls_show_their_turn_and_result_and_what_differs(page, edited):
    for name, marks in {
        "order": ["other order"],
        "result": ["other result"],  # beyond what the page shows of it
        "keys": [],
        "again": [],
        "turn": ["other turn", "other result"],
    }.items():
        page.goto(f"{edited}#case={name}")
        expect(page.locator("#case-title")).to_have_text(name)
        for side in (".base", ".head"):
            expect(page.locator(f"{side} .other")).to_have_text(marks)
        expect(page.locator(".differs")).to_have_text(["get_a"] * (name == "again"))
    expect(page.locator(".call .turn")).to_have_text(["Turn 1", "Turn 2"])
    expect(page.locator(".head .call")).to_contain_text("Look up get_a")
    expect(page.locator(".got:visible")).to_have_text(["Returned: 0", "Returned: false"])
    expect(page.locator(".got mark")).to_have_text(["0", "false"])


def test_the_edit_names_every_file_and_each_change_has_its_own_heading(page, edited):
    page.goto(edited)
    expect(page.locator(".hunk small")).to_have_text(["Refunds · line 6", "Old · line 8"])
    expect(page.locator(".unshown li")).to_contain_text(
        [
            "prompt.txt was edited, but its stored text shows no difference",
            "Holdout cases were edited",
            "new.py is new",
            "old.py was deleted",
            "replies.jsonl was edited",
            "tools.py was edited. The result does not store its text.",
        ]
    )
    expect(page.locator(".unshown li")).to_have_count(6)
    assert "kept-secret" not in page.content()
    expect(page.locator("#edit")).not_to_contain_text("earlier release")


def test_a_result_of_1_0_cannot_tell_which_files_changed(page, versions, tmp_path):
    [old] = (ROOT / "tests/fixtures/released-1.0").glob("evalbot-baseline-*")
    page.goto(report(tmp_path, versions[0], read_result(old)))
    expect(page.locator("#edit")).to_contain_text("Other files, such as code, may have changed")
    expect(page.locator("#edit")).not_to_contain_text("newly watched")


def test_the_banner_leads_to_the_case_and_the_case_to_its_cause(page, tmp_path):
    shop = Shop(tmp_path, [case("a", title="Usual delay"), case("b")])
    shop.edit({"a": [WRONG]}).check(1)
    page.goto((tmp_path / "out/report.html").as_uri())
    expect(page.locator(".verdict a")).to_have_text(["Usual delay"])
    page.locator(".verdict a").click()
    page.get_by_role("link", name="See the change that causes the error").click()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("#edit :focus")).to_contain_text("causes a new critical error")
    expect(page.locator(".guilty")).to_be_in_viewport()
    page.go_back()
    page.keyboard.press("ArrowRight")
    page.get_by_role("link", name="See the edit under test").click()
    expect(page.locator("#edit")).to_be_focused()


def test_arrows_scroll_a_wide_table_and_a_long_title_is_bounded(page, edited):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"{edited}#q=parcel")
    assert rows(page).first.bounding_box()["height"] < 70
    rows(page).first.click()
    assert page.locator("article > header").bounding_box()["height"] < 140
    expect(page.locator("dd").first).to_have_text(LONG)
    page.get_by_role("button", name="Close").click()
    page.goto(f"{edited}#case=wide")
    page.locator(".head .reply td").first.click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".head .reply")).not_to_have_js_property("scrollLeft", 0)
    page.keyboard.press("ArrowLeft")
    assert address(page) == "#case=wide"


def test_on_a_phone_the_history_shows_the_newest_runs(page, tmp_path):
    good, bad = (recorded(tmp_path / "bot", [case("a")], {"a": each}) for each in (RIGHT, WRONG))
    for day, result in enumerate([good] * 49 + [bad]):
        facts = {"date": datetime(2026, 1, 1, tzinfo=UTC) + timedelta(day), "commit_title": LONG}
        folder = tmp_path / ".evalbot/results" / f"{day}"
        folder.mkdir(parents=True)
        (folder / "result.json").write_bytes(result_bytes(result.model_copy(update=facts)))
    assert evalbot(tmp_path, "history", "--out", ".").status == 0
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto((tmp_path / "history.html").as_uri())
    newest = page.locator("svg:visible circle", has_text="2026-02-19").first
    expect(newest).to_be_in_viewport(ratio=1)
    expect(newest).to_contain_text("1/1")
    assert page.locator("html").evaluate("node => node.scrollWidth <= node.clientWidth")
    page.locator(".wide").press("ArrowRight")
    expect(page.locator(".wide")).not_to_have_js_property("scrollLeft", 0)
