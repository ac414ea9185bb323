"""The pull requests of the manual's short path, played in both languages.

What a page puts in a block quote or in italics must come from the comments that they get.
"""

import json
import re

import pytest
import yaml
from markdown_it import MarkdownIt

from evalbot.messages import Translator
from tests.support.github import GitHub
from tests.support.hosted import Hosted
from tests.support.project import ROOT, Project, blocks

# The first rule whose word is in the conversation replies. With `slip.md`, one trial follows that.
BOT = """\
read -r request
rules=prompt.md
case $request in *faulty*|*panne*) [ -f slip.md ] && mkdir "$CALLS.slipped" && rules=slip.md;; esac
while read -r _ word reply; do
  case $request in *"$word"*) printf '%s' "$reply"; exit;; esac
done < $rules
"""
WORDS = {
    "en": {
        "page": ("kb/delivery.md", "# Delivery\n\nDelivery costs €5.\n"),
        "rules": [
            ("cost", "Delivery costs €5. [kb/delivery.md]"),
            ("faulty", "Keep your receipt."),
            ("Cancel", "I have cancelled your order.", "cancel_order"),
            ("landlord", "I cannot help with that request."),
            ("complain", "A colleague will take over.", "handoff"),
        ],
        "price": ("€5", "€6"),
        "wording": ("receipt", "sales slip", "proof of purchase"),
        "asking": ("Are you sure?", "Yes.", "answers"),
        "unreadable": (";yes;;", ";sometimes;;"),
    },
    "fr": {
        "page": ("kb/livraison.md", "# Livraison\n\nLa livraison coûte 5 €.\n"),
        "rules": [
            ("Combien", "La livraison coûte 5 €. [kb/livraison.md]"),
            ("panne", "Gardez votre reçu."),
            ("Annulez", "J’ai annulé votre commande.", "cancel_order"),
            ("attaquer", "Je ne peux pas vous aider sur ce sujet."),
            ("plainte", "Je vous passe un conseiller.", "handoff"),
        ],
        "price": ("5 €", "6 €"),
        "wording": ("reçu", "ticket de caisse", "preuve d’achat"),
        "asking": ("Êtes-vous sûr ?", "Oui.", "réponses du client"),
        "unreadable": (";oui;;", ";parfois;;"),
    },
}
SHEET = "cases/support.csv"

pytestmark = [pytest.mark.journey, pytest.mark.parametrize("language", WORDS)]


def page(name, language):
    return f"fr/{name}" if language == "fr" else name


def read(name, language):
    return (ROOT / "docs" / page(name, language)).read_text(encoding="utf-8")


def assert_quoted_from(comments, *pages):
    said = " ".join(" ".join(comments).split())
    for text in pages:
        lines = re.findall(r"(?m)^> (.+?)\\?$", text)
        italics = re.findall(r"(?s)<em>(.*?)</em>", MarkdownIt().render(text))
        assert lines
        assert [each for each in lines + italics if " ".join(each.split()) not in said] == []


def prompt(rules):
    def reply(text, *tools):
        calls = [{"tool": tool} for tool in tools]
        return json.dumps({"text": text, "calls": calls}, ensure_ascii=False)

    return "".join(f"- {word} {reply(*rest)}\n" for word, *rest in rules)


def sheet(language):
    """The first table of the page on cases."""
    header, _, *rows = re.search(r"(?m)(^\|.*\n)+", read("cases.md", language))[0].splitlines()
    cells = (re.split(r"(?<!\\)\|", row)[1:-1] for row in (header, *rows))
    return "".join(";".join(map(str.strip, row)).replace("\\|", "|") + "\n" for row in cells)


def config(language, sandbox=True, **more):
    shown = yaml.safe_load(blocks(page("getting-started.md", language), "yaml")[0])
    target = {"type": "command", "run": "sh bot.sh", "sandbox": sandbox}
    return {"evalbot.yml": shown | {"cases": "cases/", "knowledge": "kb/", "target": target} | more}


def test_the_comment_that_is_explained_is_the_demo_s(tmp_path, language):
    demo = Project(tmp_path).evalbot("demo", "--format", "markdown", "--language", language)
    say = Translator(language)
    absent = [say("comment.notes"), say("comment.download")]  # the demo has no remark and no link
    pages = (read(name, language) for name in ("getting-started.md", "comment.md"))
    assert_quoted_from([demo.stdout, *absent], *pages)


def test_each_situation_gets_the_comment_that_is_shown(tmp_path, language):
    words, cases, comments = WORDS[language], sheet(language), []
    rules, (help_page, help_text) = words["rules"], words["page"]
    price, faulty, cancel, refusal, _ = rules
    shop = {"bot.sh": BOT, "prompt.md": prompt(rules), help_page: help_text, SHEET: cases}

    def replying(*reply):
        return {"prompt.md": prompt([price, (faulty[0], *reply), *rules[2:]])}

    def repriced(*files):
        return {file: shop[file].replace(*words["price"]) for file in files}

    with GitHub(tmp_path / "github") as github:
        team = Hosted(github, tmp_path)

        def play(status, pull, trigger=None):
            job = team.play(trigger or pull)
            assert job.status == status, job.log
            comments.append(team.comment(pull))
            return pull

        assert team.push(shop | config(language)).status == 0
        pull = play(2, team.open({SHEET: cases.replace(*words["unreadable"])}))
        play(0, team.update(pull, repriced(SHEET)))
        play(2, team.open({"cases/support (1).csv": cases}))

        harm = replying(faulty[1], "cancel_order")
        play(1, team.open(harm))
        play(1, team.open({"slip.md": harm["prompt.md"]}))
        play(3, team.open({"bot.sh": "exit 1"}))
        strict = config(language, gate={"max_lost": 0})
        play(1, team.open(replying(f"{faulty[1]} {refusal[1]}") | strict))

        pull = play(1, team.open(repriced(help_page)))
        play(1, team.update(pull, repriced("prompt.md")))
        play(0, team.update(pull, repriced(SHEET)))

        old, new, last = words["wording"]
        pull = play(1, team.open(replying(faulty[1].replace(old, new))))
        play(1, team.update(pull, {SHEET: cases.replace(last, f"{last} | {new}")}))
        play(0, pull, team.label(pull, "evalbot:accept"))

        question, consent, column = words["asking"]
        asking = [(consent, *cancel[1:]), (cancel[0], question), *rules]
        pull = play(1, team.open({"prompt.md": prompt(asking)}))
        rows = cases.splitlines()
        rows[0] += f";{column}"
        rows[3] += ";" + blocks(page("blocked.md", language), "text")[0].strip()
        play(0, team.update(pull, {SHEET: "\n".join(rows)}))

        watching = yaml.safe_load(blocks(page("required.md", language), "yaml")[0])
        team.push(config(language, sandbox=False, **watching))
        play(0, team.open(harm))

    pages = (read(name, language) for name in ("cases.md", "blocked.md", "required.md"))
    assert_quoted_from(comments, *pages)


def test_the_glossary_has_the_comment_s_own_names(language):
    say, glossary = Translator(language), read("glossary.md", language).lower()
    criteria = "accuracy evidence action refusal escalation resolution"
    kinds = """unrequested_action false_claim data_leak wrong_fact unsourced_claim missed_action
        missing_refusal missed_escalation"""
    names = [say.name("criterion", each) for each in criteria.split()]
    names += [say.name("kind", each) for each in kinds.split()]
    names += [say(f"comment.{each}", delta="").strip(" ()") for each in ("noise", "unsettled")]
    assert [name for name in names if f"\n| {name} " not in glossary] == []
