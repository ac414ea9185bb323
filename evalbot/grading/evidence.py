"""Whether a reply cites the right sources, invents none, and takes its figures from somewhere."""

from collections.abc import Iterator, Sequence

from evalbot.grading.catalogue import catalogue_of
from evalbot.grading.citations import Citation, citations
from evalbot.grading.explain import Explain
from evalbot.grading.facts import is_blank
from evalbot.grading.grades import Grade
from evalbot.grading.grounding import Known
from evalbot.grading.rules import Rules
from evalbot.suite.case import Case
from evalbot.suite.expect import Evidence
from evalbot.trace import Exchange, Trace


def grade_evidence(
    checks: Evidence,
    case: Case,
    trace: Trace,
    earlier: tuple[Exchange, ...],
    rules: Rules,
    explain: Explain,
) -> Grade | None:
    """`earlier` holds the turns before those of `trace`, which may only back its figures."""
    if not checks.sources and not checks.grounded:
        return None
    cited = [each for turn in trace.turns for each in citations(turn.reply, rules)]
    real = [each for each in cited if each.sources]
    unknown = [each for each in cited if not each.sources]
    grades = []
    if invented := [c.written for c in unknown if _is_invented(c, earlier + trace.turns, rules)]:
        names = explain.names(invented)
        grades.append(explain.failed("evidence.invented", sources=names, n=len(set(invented))))
    if checks.sources is True and not invented:
        grades.append(_cites(real, explain) if real else explain.failed("evidence.none"))
    elif checks.sources and checks.sources is not True and (real or not invented):
        grades += _expected_sources(checks.sources, real, rules, explain)
    if checks.grounded:
        real += [each for turn in earlier for each in citations(turn.reply, rules)]
        grades.append(_grounded(real, case, trace, earlier, rules, explain))
    return explain.merge(grades)


def _is_invented(citation: Citation, turns: Sequence[Exchange], rules: Rules) -> bool:
    """Naming a tool that was called is no invention, nor is passing on a link that was given."""
    calls = [call for turn in turns for call in turn.reply.calls or ()]
    if citation.declared:
        return citation.written.removeprefix("tool:") not in {call.tool for call in calls}
    given = [*(turn.user for turn in turns), *(str(call.result) for call in calls)]
    given += [*rules.config.public, *rules.knowledge.files.values()]
    return not any(citation.written in text for text in given)


def _cites(cited: list[Citation], explain: Explain) -> Grade:
    return explain.passed("evidence.cites", sources=explain.names(each.name for each in cited))


def _expected_sources(
    wanted: tuple[tuple[str, ...], ...], cited: list[Citation], rules: Rules, explain: Explain
) -> Iterator[Grade]:
    covers = catalogue_of(rules).covers
    for choices in wanted:
        # An ambiguous name does only if all that it may stand for would.
        if any(all(any(covers(c, s) for c in choices) for s in each.sources) for each in cited):
            yield _cites(cited, explain)
            continue
        names = {each.name: each for each in cited}
        key = "other" if cited else "none_of"
        if len(names) == 1 and any(c.partition("#")[0] in names for c in choices):
            key = "whole_file"
        expected = explain.names(choices, "or")
        yield explain.failed(f"evidence.{key}", expected=expected, got=explain.names(names))


def _grounded(
    cited: list[Citation],
    case: Case,
    trace: Trace,
    earlier: tuple[Exchange, ...],
    rules: Rules,
    explain: Explain,
) -> Grade:
    if is_blank(trace.text):
        return explain.failed("accuracy.empty")
    known = Known()
    for source in {source for each in cited for source in each.sources}:
        known.add_text(rules.knowledge.text(source))
    known.add_data([case.context, rules.config.public])
    missing = []
    # Turn by turn: a user who repeats an invented figure does not make it true.
    for index, turn in enumerate(earlier + trace.turns):
        known.add_data([turn.user, *([call.result, call.error] for call in turn.reply.calls or ())])
        if index >= len(earlier):
            missing += known.missing_from(turn.reply.text)
    if not missing:
        return explain.passed("evidence.grounded")
    figures = explain.quotes(missing)
    return explain.failed("evidence.ungrounded", figures=figures, n=len(set(missing)))
