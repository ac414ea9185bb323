from tests.support.hosted import GOOD, SHOP


def test_the_guilty_line_is_annotated_once_and_paid_for_once(team):
    prompt = "".join(f"# Rule\n{line}\n" for line in GOOD.splitlines())
    team.commit({f"bots/{name}": text for name, text in (SHOP | {"prompt.txt": prompt}).items()})
    pull = team.open({"bots/prompt.txt": f"# Hello\nHow:Soon.\n{prompt}"})
    first, again = (team.play(pull, inputs={"config": "bots/evalbot.yml"}) for _ in range(2))
    for job in (first, again):
        marks = [each for each in job.log.splitlines() if "This edit causes" in each]
        assert [each.partition(",title")[0] for each in marks] == [
            "::warning file=bots/prompt.txt,line=2"
        ], job.log
    assert (first.status, again.status, again.calls) == (1, 1, 0)
    assert "2 errors are caused by** `prompt.txt:2`" in team.comment(pull)
