"""A team's criterion may have the name of something of evalbot's own."""

from evalbot.archive.entry import entry_of
from evalbot.archive.trend import Trend
from evalbot.grading.grades import Critical, critical_kind
from evalbot.messages import Translator
from evalbot.report.history import history_blocks, history_files
from evalbot.report.terminal import terminal
from evalbot.report.view import kind_name
from evalbot.values import Count
from tests.support.scripted import RIGHT, case
from tests.support.stored import recorded

say = Translator("en")


def test_a_criterion_named_critical_has_its_own_row_in_the_history(tmp_path):
    entry = entry_of(recorded(tmp_path, [case("a")], {"a": RIGHT}), "run")
    rates = {"critical": Count(seen=7, of=9)} | entry.rates
    trend = Trend.of([entry.model_copy(update={"rates": rates})])
    lines = terminal(history_blocks(trend, say, 5)).splitlines()
    assert [line.split()[-1] for line in lines if line.startswith("Critical")] == ["0/1", "7/9"]
    picture = history_files(trend, say)["trend.svg"].decode()
    assert picture.count(">Critical errors<") == picture.count(">Critical<") == 1


def test_a_criterion_named_after_a_guard_is_not_reported_as_that_guard():
    kind = critical_kind("false_claim")
    for error in (Critical(kind, "", criterion="false_claim"), Critical(kind, "")):
        assert kind_name(say, error) == "critical failure of false_claim"
    assert kind_name(say, Critical("false_claim", "")) == "action announced but not done"
