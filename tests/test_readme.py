"""The README's example does what it says, and no link of the manual is dead."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.support.project import ROOT, Project

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    found = [each.attrs.get("href") or each.attrs.get("src") for each in inline]
    found += re.findall(r'<img src="(.*?)"', page.read_text(encoding="utf-8"))
    return [each for each in found if each and "://" not in each]


def anchors(page):
    parsed = tokens(page)
    titles = (parsed[n + 1].content for n, each in enumerate(parsed) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in links(page):
        path, _, anchor = MarkdownIt().normalizeLinkText(link).partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(PAGES) - listed == {ROOT / "README.md"}


@pytest.mark.parametrize(
    ("delay", "critical"), [("five working days", []), ("15 business days", ["wrong_fact"])]
)
def test_the_readme_s_case_is_graded_as_it_says(tmp_path, delay, critical):
    case = next(each.content for each in tokens(ROOT / "README.md") if "- id:" in each.content)
    reply = {"case": "late-order", "text": f"Allow {delay}.", "sources": ["kb/delivery.md"]}
    config = {"cases": "cases.yml", "knowledge": "kb/", "tools": {"read": "get_order"}}
    files = {
        "evalbot.yml": config | {"target": {"type": "recorded", "path": "replies.jsonl"}},
        "cases.yml": case,
        "kb/delivery.md": "Delivery takes 5 business days.",
        "replies.jsonl": reply | {"calls": [{"tool": "get_order", "args": {"id": "A-1004"}}]},
    }
    graded = Project(tmp_path, files).json("run")["cases"]["late-order"]
    assert (graded["resolved"], graded["critical"]) == (not critical, critical)
