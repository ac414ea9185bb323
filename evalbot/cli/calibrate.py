"""evalbot calibrate"""

import json
import re

from evalbot.archive.store import write_atomically
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption
from evalbot.console import show, tell
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.judge.calibration import examine, prepare, record_text
from evalbot.judge.findings import Findings
from evalbot.judge.labels import read_labels
from evalbot.messages import Say
from evalbot.suite.load import load_suite
from evalbot.suite.text import shown


def calibrate(config: ConfigOption = DEFAULT_CONFIG, format: FormatOption = Format.text) -> None:
    """Compare the judge with people's labels, and write the record that lets it count."""
    suite = load_suite(config, check_sources=False)
    judge, folder, say = suite.config.judge, config.parent, Say(suite.config.language)
    if judge is None:
        fix = "Add `judge`, with its `type` and `model`."
        raise BadInput(Problem("No judge is configured.", fix, shown(config)))
    exam = prepare(suite, read_labels(folder / judge.labels))
    if not exam.problems:
        cause = "No reply has a settled label for the questions that the cases ask."
        fix = "Run `evalbot label RESULT`" + (" with --arbitrate." if exam.disputed else ".")
        raise BadInput(Problem(cause, fix, shown(folder / judge.labels)))

    tell(say("label.asking", model=judge.model, n=len(exam.problems)))
    outcome = examine(exam, judge, suite, folder)
    failures = [each.opinion.reason for each in outcome.heard if each.opinion.failed]
    if len(failures) < len(outcome.heard):
        show(_report(Findings(exam, outcome, judge, suite), format))
    # An outage says nothing of the judge, and must not cost it a good record.
    if len(failures) > judge.thresholds.not_graded * len(outcome.heard):
        raise CannotEvaluate(
            say("label.no_record", n=len(failures), of=len(outcome.heard), cause=failures[0])
        )
    write_atomically(folder / judge.record, record_text(outcome.record).encode())
    tell(say("label.recorded", file=shown(folder / judge.record)))


def _report(findings: Findings, format: Format) -> str:
    if format is Format.json:
        return json.dumps(findings.as_json(), indent=2)
    text = findings.as_text()
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", text)))
    return f"{fence}text\n{text}\n{fence}" if format is Format.markdown else text
