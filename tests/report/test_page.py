"""`report.html`, opened from disk in a real browser."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.browser import launched, watched
from tests.support.judge import StandInJudge
from tests.support.scripted import RIGHT, WRONG, case
from tests.support.stored import recorded, stored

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
    order = ["without being asked", "Critical errors:", "Accuracy", "Resolution", "Calls, cost"]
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
