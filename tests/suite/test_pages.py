"""Knowledge in HTML, MDX, PDF, DOCX, CSV and JSON, and the passages that a bot returns."""

import io
import json
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

import evalbot
from evalbot import keys
from evalbot.errors import BadInput
from evalbot.experiments.mutate_texts import Texts
from evalbot.formats import limits
from evalbot.grading.context import GradingContext
from evalbot.grading.questions import judge_input
from evalbot.messages import Translator
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.load import load_suite
from evalbot.targets.reply import parse_reply
from evalbot.trace import Exchange, Trace
from tests.support.project import Project

CONFIG = "target: {type: command, run: echo hi}\nguards: {amounts: true}\n"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def pdf(*pages, bookmarks=()):
    writer, out = PdfWriter(), io.BytesIO()

    def entries(**values):
        named = {k: NameObject(v) if isinstance(v, str) else v for k, v in values.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})

    for text in pages:
        page, stream = writer.add_blank_page(600, 800), StreamObject()
        font = entries(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = entries(Font=entries(F=font))
        lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
        stream.set_data(f"BT /F 12 Tf 14 TL 50 700 Td {lines} ET".encode())
        page.replace_contents(stream)
    for title, number in bookmarks:
        writer.add_outline_item(title=title, page_number=number)
    writer.write(out)
    return out.getvalue()


def docx(*paragraphs):
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        xml = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", xml)
    return out.getvalue()


FAQ = [{"question": "Returns", "answer": "14 days"}, {"question": "Express", "answer": "€9"}]
PAGES = {
    "a.html": "<head><title>Help</title><style>p{top:77px}</style><script>x=77</script><nav>77"
    "</nav><h2>Returns<a href='#r'>¶</a></h2><p>14&nbsp;days<h2>Express</h2><p>&euro;9",
    "b.mdx": "import A from './77'\n\n# Returns\n\n14 days\n\n<style>77</style>\n\n# Express\n€9",
    "c.pdf": pdf("Returns\n14 days\nExpress", "9 EUR", bookmarks=[("Returns", 0), ("Express", 0)]),
    "d.docx": docx(("Heading1", "Returns"), ("", "14 days"), ("Heading1", "Express"), ("", "€9")),
    "e.csv": 'Question;Réponse\nReturns;"# Note\n14 days"\nExpress;€9\n'.encode("cp1252"),
    "f.json": {"faq": [{"title": "All", "content": FAQ}]},
    "g.jsonl": "\n".join(map(json.dumps, FAQ)),
}


@pytest.fixture
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(pages, expect="true"):
        case = f"- {{id: a, input: Hi, expect: {{evidence: {expect}}}}}"
        files = {f"kb/{name}": page for name, page in pages.items()}
        config = CONFIG + ("knowledge: kb\n" if pages else "")
        Project(tmp_path, {"evalbot.yml": config, "cases/a.yml": case, **files})
        return load_suite(Path("evalbot.yml"))

    return load


def grade(reply, evidence):
    case = {"input": "Hi", "expect": {"evidence": evidence}}
    return evalbot.grade(case, reply, config="evalbot.yml")


@pytest.mark.parametrize("name", PAGES)
def test_each_format_has_sections_and_no_code(suite, name):
    knowledge = Knowledge(suite({name: PAGES[name]}).knowledge)
    returns = " ".join(knowledge.text(f"kb/{name}#returns").split())
    assert "14 days" in returns and "9" not in returns
    assert "9" in knowledge.text(f"kb/{name}#express")
    assert "77" not in knowledge.text(f"kb/{name}")


def test_cells_and_marks_do_not_run_into_a_figure(suite):
    page = "<table><tr><th>Days<th>Fee<tr><td>14<td>€9<sup>1</sup></table>" + "<p>More" * 2000
    assert "| 14 | €9 1 |" in suite({"a.html": page}).knowledge["kb/a.html"]


def test_a_pdf_without_bookmarks_is_cut_at_its_pages(suite):
    suite({"a.pdf": pdf("14 days", "30 days")})
    wanted = {"sources": ["kb/a.pdf#page=2"], "grounded": True}
    assert grade({"text": "30 days", "sources": ["a.pdf#page=2"]}, wanted).resolved
    assert not grade({"text": "14 days", "sources": ["a.pdf#page=1"]}, wanted).resolved


def test_what_stands_beside_a_faq_is_kept_and_other_data_is_untouched(suite):
    pages = {"a.csv": "q,a,Fee\nWrap?,Yes,€3,€4\n", "b.json": '{"fee": 3}', "c.json": "{oops"}
    loaded = suite(pages)
    texts, (warning,) = loaded.knowledge, loaded.warnings
    assert warning.startswith("kb/c.json:1: ") and "read as plain text" in warning
    assert "Fee: €3" in texts["kb/a.csv"] and "€4" in texts["kb/a.csv"]
    assert (texts["kb/b.json"], texts["kb/c.json"]) == ('{"fee": 3}', "{oops")


@pytest.mark.parametrize(
    ("name", "page", "limit", "cause"),
    [
        ("a.pdf", pdf(""), None, "may be a scan"),
        ("a.pdf", b"%PDF-1.4\n\0", None, "damaged"),
        ("a.docx", b"PK", None, "damaged"),
        ("a.html", "<div>" * 3000, None, "nested too deeply"),
        ("a.pdf", PAGES["c.pdf"], "PAGES", "limit of 0 pages"),
        ("a.pdf", PAGES["c.pdf"], "MARKUP_MB", "limit of 0 MB"),
        ("a.docx", PAGES["d.docx"], "UNZIPPED_MB", "limit of 0 MB once unzipped"),
        ("a.docx", docx(("", "a" * 21 * 2**20)), None, "limit of 20 MB"),
    ],
    ids=range(8),
)
def test_a_document_that_is_not_read_is_named(suite, monkeypatch, name, page, limit, cause):
    if limit:
        monkeypatch.setattr(limits, limit, 0)
    loaded = suite({name: page}, f"{{sources: [kb/{name}]}}")
    (warning,) = loaded.warnings
    assert warning.startswith(f"kb/{name}: ") and cause in warning
    assert loaded.knowledge == {f"kb/{name}": ""}


BILLING = "--- \ntitle: 'Paying: a guide'\n---\nCards.\n\n## How long? {#refunds}\n\n10 days.\n"


@pytest.mark.parametrize(
    ("wanted", "cited", "passes"),
    [
        ("kb/a.md#refunds", "kb/a.md#how-long-refunds", True),
        ("kb/a.md#how-long-refunds", "kb/a.md#refunds", True),
        ("How long?", "a.md#how-long", True),
        ("How long?", "kb/a.md", False),
        ("Paying: a guide", "kb/a.md", True),
        ("kb/a.md", "Paying: a guide", True),
        ("Shipping", "kb/b.html", True),
        ("Shipping › Express", "kb/b.html#fast", True),
        ("Shipping", "kb/a.md", False),
        ("https://shop.example/a", "https://www.shop.example/a/#top", True),
        ("https://shop.example/a", "https://shop.example/ab", False),
    ],
)
def test_titles_anchors_and_urls_name_a_source(suite, wanted, cited, passes):
    suite({"a.md": BILLING, "b.html": "<h1>Shipping</h1><h2 id=fast>Express</h2>"})
    assert grade({"text": "Yes.", "sources": [cited]}, {"sources": [wanted]}).resolved is passes


def test_a_title_that_several_sources_bear_is_refused(suite):
    with pytest.raises(BadInput, match=r"Several sources.*kb/a\.md, kb/b\.md"):
        suite({"a.md": "# Fees", "b.md": "# Fees"}, "{sources: [Fees]}")


TEXT, URL = "A return costs €7. Write to returns@acme-shop.com.", "https://help.acme.example/1"


@pytest.mark.parametrize("pages", [{}, {"a.md": "# Other"}])
@pytest.mark.parametrize(
    "source",
    [
        {"page_content": TEXT, "metadata": {"source": URL}},
        {"node": {"text": TEXT, "metadata": {"url": URL}}, "score": 0.5},
        {"id": "c1", "payload": {"content": TEXT, "url": URL}},
    ],
)
def test_a_passage_is_knowledge_for_its_reply(suite, pages, source):
    loaded, wanted = suite(pages), {"sources": [URL], "grounded": True}
    reply = {"text": TEXT, "sources": [source]}
    assert grade(reply, wanted).resolved
    assert not grade(reply, {"sources": [URL + "2"]}).resolved
    for other in ("It costs €11.", "Write to anna.roy@gmail.com."):
        assert grade(reply | {"text": other}, True).critical
    assert len(grade({"text": TEXT, "sources": [URL]}, {"sources": [URL]}).critical) == 2
    trace = Trace(turns=(Exchange(user="Hi", reply=parse_reply(reply)[0]),))
    context = GradingContext(loaded, Knowledge(loaded.knowledge), Translator("en"))
    material = judge_input("True?", loaded.cases[0], trace, context, last_turn=False)
    assert list(material["sources"].values()) == [TEXT]


def test_without_knowledge_a_source_is_matched_against_what_the_bot_returned(suite):
    suite({}, "{sources: [terms.pdf]}")
    for name, passes in [("/data/terms.pdf", True), ("old-terms.pdf", False)]:
        reply = {"text": "Yes.", "sources": [name]}
        assert grade(reply, {"sources": ["terms.pdf"]}).resolved is passes
    assert not grade({"text": "Yes.", "sources": []}, True).resolved


def test_a_passage_does_not_bring_back_a_deleted_file(suite):
    suite({"a.md": "# Other"})
    reply = {"text": "Yes.", "sources": [{"source": "kb/old.md", "text": "Yes."}]}
    assert not grade(reply, True).resolved


def test_a_reply_without_passages_is_hashed_as_before():
    assert "passages" not in keys.stable_dump(parse_reply({"text": "a", "sources": ["b"]})[0])


def test_main_reads_its_own_binary_documents(tmp_path):
    project = Project(tmp_path)
    reply = json.dumps({"text": "14 days.", "sources": ["kb/c.pdf#returns", "kb/d.docx"]})
    project.commit(
        {
            "evalbot.yml": "knowledge: kb\ntarget: {type: command, run: cat reply.json}",
            "reply.json": reply,
            "cases/a.yml": "- {id: a, input: Hi, critical: [evidence], "
            "expect: {evidence: {grounded: true}}}",
            "kb/c.pdf": PAGES["c.pdf"],
            "kb/d.docx": PAGES["d.docx"],
        }
    )
    project.write(
        {"kb/c.pdf": pdf("30 days", bookmarks=[("Returns", 0)]), "kb/d.docx": docx(("", "No."))}
    )
    done = project.evalbot("check", "--base", "main")
    assert done.returncode == 1 and "new critical error" in done.stdout, done.stdout


def test_mutants_pass_over_binary_documents(suite):
    loaded = suite(
        {"a.md": "It takes 14 days.", "c.pdf": PAGES["c.pdf"], "d.docx": PAGES["d.docx"]}
    )
    version = SimpleNamespace(suite=loaded, folder=Path(), environ={})
    assert {mutant.file for mutant in Texts(version).mutants()} == {"kb/a.md"}


def test_init_finds_every_format_and_lists_the_rest(tmp_path):
    others = {"kb/old.doc": b"\0", "kb/stock.json": {"n": 1}, "docs/terms.pdf": pdf("a")}
    project = Project(tmp_path, {f"kb/{name}": page for name, page in PAGES.items()} | others)
    done = project.evalbot("init", "--yes", "--command", "echo hi")
    assert set(load_suite(tmp_path / "evalbot.yml").knowledge) == {f"kb/{name}" for name in PAGES}
    assert all(name in done.stdout for name in others)
