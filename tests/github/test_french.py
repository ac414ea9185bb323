"""With `language: fr`, the Action logs, annotates and posts in French."""

from tests.github.test_forks import follow
from tests.support.github import READ_ONLY
from tests.support.hosted import BAD, CONFIG, GOOD

FRENCH = {"evalbot.yml": f"language: fr\n{CONFIG}"}
SHEET = "question;doit contenir;doit refuser\nHow long is delivery?;5 days;non\n"


def test_a_broken_sheet_gets_one_comment_which_a_mended_one_replaces(team):
    team.commit({"evalbot.yml": FRENCH["evalbot.yml"].replace("cases.yml", "cas.csv")})
    team.commit({"cas.csv": SHEET})
    pull = team.open({"cas.csv": SHEET + "How long is the warranty?;2 years;parfois\n"})
    job = team.play(pull)
    shown = team.comment(pull).partition("\n")[2]
    assert (job.status, job.calls) == (2, 0)
    assert "un fichier est à corriger" in shown
    assert (
        "- `cas.csv:3` : Ligne 3, colonne `doit refuser` : `parfois` n’est ni oui ni non. Écrivez"
    ) in " ".join(shown.split())
    assert "::error file=cas.csv,line=3," in job.log

    job = team.play(team.update(pull, {"cas.csv": SHEET + "And the warranty?;2 years;non\n"}))
    assert job.status == 0
    assert "✅" in team.comment(pull) and "corriger" not in team.comment(pull)


def test_the_actions_own_mistakes_follow_the_configuration_that_it_was_given(team):
    team.commit({"bots/evalbot.yml": FRENCH["evalbot.yml"]})
    job = team.play(team.pushing(), inputs={"config": "bots/evalbot.yml", "merge": "oui"})
    assert job.status == 2
    assert "Le paramètre `merge` vaut `oui`. Écrivez" in job.log


def test_a_bots_fault_and_a_missing_permission(team):
    team.commit(FRENCH)
    team.permissions = READ_ONLY
    job = team.play(team.open({"hook.sh": "exit 4", "prompt.txt": BAD}))
    assert "Le bot a pris fin avec le code de sortie 4." in job.summary
    assert "Le workflow a besoin de la permission `pull-requests: write`." in job.log


def test_a_follow_up_with_no_checkout_speaks_as_the_result_and_then_as_the_comment(team):
    team.commit(FRENCH)
    pull = team.open({"prompt.txt": BAD}, fork=True)
    job = team.play(pull)
    assert "ajoutez le workflow de suivi" in job.log
    assert follow(team, job).outputs["reading"] == job.outputs["reading"]
    done = follow(team, team.play(team.update(pull, {"prompt.txt": GOOD})))
    assert "pas de rapport pour le dernier commit" in team.comment(pull)
    assert "pas de nouveau résultat" in done.log
