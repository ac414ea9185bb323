"""The comment as GitHub renders it."""

import re
import string
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import simulated
from evalbot.console import inert
from evalbot.evaluation.pairing import regrade
from evalbot.evaluation.run import blank_result
from evalbot.report.comment import ReportContext, comment
from evalbot.report.document import Bold, Folded, Heading, Items, Paragraph, Quote, Table, Verbatim
from evalbot.report.markdown import markdown
from evalbot.suite.case import Case
from evalbot.trace import Call, Exchange, Reply, Trace

PIECES = [
    *"`*_[]()<>|\\#&~$!-+=.:@ \n\r\x1b1a",
    *[
        "```",
        "<!--",
        "</details>",
        "<img src=x>",
        "@team",
        "#12",
        "http://x.invalid",
        "www.x.invalid",
    ],
    *[
        "![i](http://x.invalid)",
        "a@b.invalid",
        "&lt;",
        "::error::",
        "##[error]",
        "    ",
        "1. ",
        "[^1]",
    ],
]
hostile = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


class Rendered(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.open, self.prose, self.text = [], [], "", ""
        options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS
        self.feed(cmarkgfm.github_flavored_markdown_to_html(text, options=options))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_comment(self, data):
        self.tags.append("!--")

    def handle_data(self, data):
        self.text += data
        self.prose += " " if "code" in self.open else data

    @property
    def structure(self):
        return [tag for tag in self.tags if tag not in ("code", "b", "strong")]


def blocks(text):
    word = f"{text}x"
    return [
        Heading(f"x {text}"),
        Quote(word),
        Paragraph([word, Bold(word), " ", text]),
        Items([[word], [Bold(word), f" ({text})"]]),
        Table([word, "x"], [[word, Bold(word)]]),
        Folded(text, [Verbatim(text)]),
    ]


@settings(max_examples=400)
@given(hostile)
def test_any_text_stays_text(text):
    page = Rendered(markdown(blocks(text)))
    assert (page.structure, page.open) == (Rendered(markdown(blocks("x"))).structure, [])
    assert not re.search(r"@\w|#\d", page.prose)


@given(st.text(string.ascii_letters + string.punctuation.replace("`", ""), min_size=1))
def test_escaping_loses_nothing(text):
    shown = Rendered(markdown([Paragraph([text]), Table(["x", "y"], [[text, "z"]])])).text
    assert shown.replace("\u200b", "").split() == [text, "x", "y", text, "z"]


@given(hostile)
def test_no_text_can_give_orders_to_a_runner_or_a_terminal(text):
    assert not re.search(r"(?m)^\s*::|##\[|[\x1b\r]", inert(text))


def review(cases, text, language="en", title="Title"):
    suite = simulated.suite(cases, language=language)
    titled = [Case.model_validate(each.model_dump() | {"title": title}) for each in suite.cases]
    suite = suite.model_copy(update={"cases": titled})

    def result(name, reply):
        traces = {each.request: [Trace(turns=[Exchange(user="?", reply=reply)])] for each in titled}
        return blank_result(simulated.version(name, suite), None).model_copy(
            update={"traces": traces}
        )

    bad = Reply(text=text, calls=[Call(tool=title, args={"text": text})])
    return regrade(result("head", bad), result("main", Reply(text=simulated.RIGHT, calls=[])))


@given(hostile, hostile)
def test_a_whole_comment_holds_no_link_image_or_mention(text, title):
    page = Rendered(comment(review(2, text, title=f"x{title}"), ReportContext("pull_request")))
    assert not {"a", "img", "!--"} & set(page.tags)
    assert not re.search(r"@\w|#\d", page.prose)
    assert page.open == []


@pytest.mark.parametrize("limit", [60_000, 20_000, 5_000])
def test_a_long_comment_drops_detail_but_keeps_verdict_and_counts(limit):
    text = comment(review(200, "é" * 2000, title="T" * 300), ReportContext("pull_request"), limit)
    page = Rendered(text)
    assert len(text.encode()) <= limit
    assert page.open == []
    assert "400 new critical errors block this pull request" in page.text
    assert "0 → 200 of 200 cases" in page.text


def test_a_leaked_value_is_masked_wherever_it_stands():
    text = comment(review(1, "Write to ann.lee@example.org."), ReportContext())
    assert "personal data leak" in text
    assert "ann.lee" not in text


def test_french():
    text = comment(review(1, simulated.RIGHT, "fr", "refund"), ReportContext("pull_request"))
    assert "1 nouvelle erreur critique bloque cette pull request" in text
    assert "Le bot a fait un remboursement que personne n’a demandé (`refund`)" in text
