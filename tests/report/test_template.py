"""A team's own template for the comment."""

from dataclasses import replace

import pytest
import yaml

from evalbot.report.comment import ReportContext, comment
from evalbot.report.sections import Sections
from evalbot.resources import TEMPLATES
from evalbot.verdict.summary import RunSummary
from tests.report.test_comment import Rendered, review
from tests.support.project import ROOT, blocks
from tests.support.scripted import RIGHT, WRONG, case
from tests.support.stored import recorded, stored

CONTEXT = ReportContext("pull_request")
DEFAULT = (TEMPLATES / "comment.md.j2").read_text()


def with_template(result, template):
    return result.model_copy(
        update={"suite": result.suite.model_copy(update={"template": template})}
    )


def commented(template, runs=None, limit=60_000):
    runs = runs or review(2, "Wrong.")
    return comment(replace(runs, base=with_template(runs.base, template)), CONTEXT, limit)


def test_the_manual_lists_the_sections_and_its_example_works():
    page = (ROOT / "docs" / "template.md").read_text()
    assert all(f"| `{name}` |" in page for name in Sections._fields)
    (example,) = blocks("template.md", "jinja")
    text = commented(example)
    assert text.startswith("## ❌") and text.count("## ❌") == 1
    assert "\n\nAsk the support team" in text
    assert "<summary>Figures</summary>\n\n| Criterion" in text
    assert "Calls, cost" not in text
    assert Rendered(text).open == []


def test_a_copy_of_the_default_template_gives_the_default_comment():
    assert commented(DEFAULT) == commented(None)


def test_a_change_cannot_choose_its_template_but_a_single_run_has_its_own():
    runs = review(2, "Wrong.")
    head = with_template(runs.head, "{{ headline }} Ours")
    assert comment(replace(runs, head=head), CONTEXT) == comment(runs, CONTEXT)
    assert "Ours" not in comment(replace(runs, head=head, base=None), CONTEXT)
    assert comment(RunSummary.of(head), CONTEXT).endswith("\n\nOurs")


@pytest.mark.parametrize(
    ("template", "why"),
    [
        ("", "could not be read"),
        ("{# nothing #} \n", "gives no text"),
        ("\n{% if %}", "syntax error on line 2"),
        ("{% if false %}{{ score }}{% endif %}x", "uses `score`"),
        ("{{ headline.__class__ }}", "sandbox forbids"),
        ("{% include 'other.md' ignore missing %}x", "includes another file"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ headline * 10**9 }}", "time or memory"),
        ("{{ headline | center(10**10) }}", "time or memory"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "time or memory"),
        ("{% for a in 'x' * 10**6 %}{% for b in 'x' * 10**6 %}{% endfor %}{% endfor %}", "time or"),
        ("{% for a in 'x' * 10**6 %}{{ headline }}{% endfor %}", "too long a comment"),
    ],
)
def test_a_broken_template_gives_the_default_comment_and_says_why(template, why):
    parts = commented(template, limit=10**7).split("\n\n")
    (note,) = (part for part in parts if "report.template" in part)
    assert why in note
    assert [part for part in parts if part != note] == commented(None).split("\n\n")


def test_the_note_is_in_the_suites_language():
    assert "n’est pas une section" in commented("{{ score }}", review(1, "Non.", "fr"))


@pytest.mark.parametrize(
    "template",
    [
        "All is well.",
        "{{ headline | truncate(12) }}",
        "<!-- {{ headline }} -->",
        "<!--\n{{ headline }}",
        "~~~\n{{ headline }}\n~~~",
        "<details><summary>More</summary>{{ headline }}</details>",
        "</details><details/>{{ headline }}",
        "<div title='{{ headline }}'>",
    ],
)
def test_no_template_drops_the_verdict(template):
    text, headline = commented(template), commented(None).partition("\n")[0]
    assert text.startswith(f"{headline}\n\n")
    assert "report.template" not in text


def test_a_visible_headline_stays_where_the_team_put_it():
    text = commented("<!-- ours --><img src='logo.png'>\n{{ costs }}{{ headline }}")
    assert text.startswith("<!-- ours -->") and text.count("## ❌") == 1


def test_a_reply_is_neither_template_nor_html():
    runs = review(1, "{{ 6 * 7 }} {% include 'x' %} <img src=x>", title="<img src=y>")
    page = Rendered(commented("{{ headline }}<div>{{ critical_errors }}{{ cases }}</div>", runs))
    assert "{{ 6 * 7 }}" in page.text
    assert "img" not in page.tags


def test_the_size_limit_holds():
    runs = review(30, "é" * 2000)
    text = commented(f"{DEFAULT}{'é' * 2000}", runs, limit=12_000)
    assert len(text.encode()) <= 12_000 and text.endswith("éé")
    text = commented(f"{DEFAULT}{'é' * 6000}", runs, limit=12_000)
    assert len(text.encode()) <= 12_000 and "too long a comment" in text


def test_the_manuals_configuration_reaches_the_written_comment(tmp_path):
    config = yaml.safe_load(blocks("template.md", "yaml")[0])
    files = {config["report"]["template"]: blocks("template.md", "jinja")[0]}
    base = recorded(tmp_path / "base", [case("a")], {"a": RIGHT}, files, **config)
    head = recorded(tmp_path / "head", [case("a")], {"a": WRONG})
    text = (stored(tmp_path / "out", head, base) / "comment.md").read_text()
    assert "Ask the support team" in text
