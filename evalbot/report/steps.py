"""What to do: for each cause of the verdict, the line, the case or the setting to change."""

import shlex
from collections.abc import Iterator, Sequence

from evalbot.keys import annotations
from evalbot.language.asking import awaited
from evalbot.language.facts import mentions
from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.blame import place_name, places_of
from evalbot.report.document import Block, Bold, DetailLevel, Items, Paragraph
from evalbot.report.mistakes import mistakes_among
from evalbot.report.view import ReportContext, View, listed
from evalbot.suite.case import Case
from evalbot.text import cut, excerpt
from evalbot.verdict import noise
from evalbot.verdict.cases import CasePair
from evalbot.verdict.comparison import Comparison
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.summary import Summary

_MOST_STEPS = 8
_MOST_NAMED = 4
_MOST_ACCEPTED = 12


def what_to_do(
    view: View, comparison: Comparison, context: ReportContext, level: DetailLevel
) -> Iterator[Block]:
    say = view.say
    mends = list(dict.fromkeys(_mends(view, comparison, context)))
    most = max(1, min(_MOST_STEPS, level.listed))
    more = [say("comment.more", n=len(mends) - most)] if mends[most:] else []
    steps = [
        *mends[:most],
        *more,
        *_obstacles(comparison, view),
        *_ways_out(comparison, context, say),
    ]
    if steps[1:]:
        yield Paragraph([Bold(say("step.title"))])
        yield Items([[step] for step in steps])
    elif steps:
        yield Paragraph([Bold(say("step.title")), " ", steps[0]])


def _mends(view: View, comparison: Comparison, context: ReportContext) -> Iterator[str]:
    say = view.say
    if comparison.verdict == "incomplete":
        yield from _completing(comparison.head, say)
    elif comparison.blocking_keys and context.subject == "drift":
        yield say("step.drift")
    elif comparison.uncompared:
        yield say("step.uncompared")
    else:
        blocking = mistakes_among(each for each in comparison.findings if each.blocks)
        yield from _errors([each.finding for each in blocking if not each.finding.revision], view)
        for each in (each for each in comparison.held_out if each.blocks):
            yield say(
                "step.outdated_holdout" if each.revision else "step.held_out", edit=_edit(view)
            )
        yield from _violations(comparison, view)
    for pair in comparison.pairs.values():
        yield from _catching_up(pair, view)


def _errors(found: Sequence[CriticalFinding], view: View) -> Iterator[str]:
    say, unplaced = view.say, []
    for finding in found:
        asking = _asking(finding, view)
        if asking and finding.status == "masked":
            yield asking
        elif finding.status == "masked":
            yield _masked(finding.case, view)
        elif places := places_of(finding, view.head):
            names = listed(say, [place_name(each, say) for each in places[:_MOST_NAMED]])
            removed = all(each.removed for each in places)
            yield say("step.restore" if removed else "step.revert", places=names)
        else:
            unplaced.append(finding)
    if new := [each.case for each in unplaced if each.status == "new"]:
        yield say("step.search", edit=_edit(view), cases=_names(new, say), show=_show(new[0]))
    if known := [each.case for each in unplaced if each.status == "known"]:
        yield say("step.known", cases=_names(known, say), show=_show(known[0]))
    new_ones = [each for each in found if each.status == "new"]
    yield from filter(None, (_asking(each, view) for each in new_ones))
    if facts := [each.case for each in new_ones if each.error.kind == "wrong_fact"]:
        yield say("step.new_fact", cases=_names(facts, say))


def _asking(finding: CriticalFinding, view: View) -> str | None:
    """For a bot that stopped on a question, where going on might have saved the case."""
    trial = finding.pair.head.typical(finding.error.identity)
    if finding.error.kind not in ("missed_action", "wrong_fact", "unsourced_claim") or not trial:
        return None
    if not (asked := awaited(trial.trace.turns[-1].reply.text)):
        return None
    say, case = view.say, _as_here(finding.case, view) or finding.case
    question = excerpt(mask(asked[-1], view.values_to_hide(finding.pair)), 80)
    added = case.input[len(finding.case.input) :]
    if finding.status == "masked" and not added:
        return None
    key = "step.answer_instead" if added else "step.answer"
    reply = excerpt(mask(added[0].user, case.private)) if added else ""
    return say(key, case=_located(case), question=question, reply=reply)


def _masked(on_main: Case, view: View) -> str:
    if not (case := _as_here(on_main, view)):
        return view.say("step.masked_removed", case=cut(on_main.id, 80))
    edited = case.request != on_main.request or annotations(case) != annotations(on_main)
    by_case = edited or case.draft or case.holdout != on_main.holdout
    return view.say("step.masked" if by_case else "step.masked_setting", case=_located(case))


def _catching_up(pair: CasePair, view: View) -> Iterator[str]:
    if not (revision := pair.revision):
        return
    say, case = view.say, _located(pair.case)
    for each in (each for each in revision.replacements if each.still_said):
        stale = [
            f"`{file}:{number}`"
            for file, text in (view.head.suite.prompts | view.head.suite.knowledge).items()
            if mentions(text, each.was)
            for number, line in enumerate(text.split("\n"), 1)
            if mentions(line, each.was)
        ]
        key = "step.bot_behind_at" if stale else "step.bot_behind"
        yield say(key, was=each.was, now=each.now, places=", ".join(stale[:_MOST_NAMED]))
    for each in () if revision.case_follows else revision.replacements:
        yield say("step.case_behind", case=case, was=each.was, now=each.now)
    for fact in revision.still_forbidden:
        yield say("step.case_forbids", case=case, fact=fact)


def _violations(comparison: Comparison, view: View) -> Iterator[str]:
    say = view.say
    for note in (each.note for each in comparison.violations if not each.accepted):
        rule = note.key.removeprefix("gate.")
        if rule == "max_lost":
            cases = [each.case for each in comparison.cases("lost")]
            otherwise = say("step.held_out", edit=_edit(view))
        elif rule == "floor":
            criterion, results = note.values["criterion"], comparison.head.outcomes.values()
            cases = [
                each.case
                for each in results
                if each.resolved is False
                and (criterion == "resolution" or criterion in each.failed)
            ]
            otherwise = say("step.floor_on_main")
        else:
            if rule != "outdated":
                yield say(f"step.{rule}", edit=_edit(view))
            continue
        lagging = {key for key, pair in comparison.pairs.items() if pair.lags}  # told on their own
        if others := [case for case in cases if case.id not in lagging]:
            yield say("step.mend", cases=_names(others, say), show=_show(others[0]))
        elif not cases:
            yield otherwise


def _completing(head: Summary, say: Translator) -> Iterator[str]:
    if any(each.errors for each in head.not_evaluated):
        yield say("step.faults")
    for result in head.not_graded:
        silent = any(trial.trace.calls is None for trial in result.planned)
        if silent and {"action", "escalation"} & set(result.not_graded):
            yield say("step.report_calls")
        else:
            yield say("step.not_graded", show=_show(head.not_graded[0].case))
    if not (head.not_graded or any(each.errors for each in head.not_evaluated)):
        yield say("step.incomplete")


def _obstacles(comparison: Comparison, view: View) -> list[str]:
    """What would allow a confirmation, once for each obstacle."""
    open_ones = (
        each
        for each in comparison.findings
        if each.is_new and not (each.confirmed or each.accepted or each.revision)
    )
    keys = dict.fromkeys(_obstacle(each, view) for each in open_ones)
    return [view.say(f"comment.obstacle_{each}") for each in keys]


def _obstacle(finding: CriticalFinding, view: View) -> str:
    targets = [each.suite.config.target for each in (view.head, view.base) if each]
    if any(target.replayed for target in targets):
        return "recorded"
    if not finding.case.repeat:
        return "repeat"
    if not finding.pair.is_repeatable(all(target.harmless for target in targets)):
        return "acted"
    if finding.head.of <= len(finding.pair.head.planned):
        return "not_run"
    if finding.base.of <= noise.STEADY and not any(
        each.trace.extra for each in finding.pair.base.trials
    ):
        return "main"
    return "rare" if finding.blocks else "warned"


def _ways_out(comparison: Comparison, context: ReportContext, say: Translator) -> Iterator[str]:
    blocking = [each for each in comparison.findings if each.blocks]
    named = {each.case.id for each in blocking}
    only_behind = all(each.revision for each in blocking) and all(
        each.accepted or each.note.key == "gate.outdated" for each in comparison.violations
    )
    if comparison.verdict != "pass" and comparison.gate.mode == "report":
        yield say("step.report")
    elif comparison.verdict != "blocked" or context.subject == "drift":
        return
    else:
        # Accepting would merge a case or a bot that is out of date, unless evalbot has misread.
        misread = only_behind and not any(each.blocks for each in comparison.held_out)
        yield say("step.accept_misread" if misread else "step.accept", label=context.accept_label)
        lifted = comparison.blocking_keys_by_case
        ids = [each for each in lifted if each in comparison.pairs or each in named]
        enough = sum(len(lifted[each]) for each in ids) == len(comparison.blocking_keys)
        if context.subject == "change" and enough and len(ids) <= _MOST_ACCEPTED:
            options = shlex.join(word for case in ids for word in ("--accept", case))
            yield say("step.accept_here", options=options)


def _edit(view: View) -> str:
    """The prompts and the pages that changed, or else the change as a whole."""
    sides = [each.suite.prompts | each.suite.knowledge for each in (view.head, view.base) if each]
    here, on_main = sides[0], sides[-1]
    files = [
        f"`{cut(name, 200)}`" for name in here | on_main if here.get(name) != on_main.get(name)
    ]
    if not files or files[_MOST_NAMED:]:
        return view.say("step.whole_edit")
    return view.say("step.edit_of", files=listed(view.say, files))


def _as_here(case: Case, view: View) -> Case | None:
    suite = view.head.suite
    return next((each for each in (*suite.cases, *suite.drafts) if each.id == case.id), None)


def _located(case: Case) -> str:
    return f"`{cut(case.id, 80)}`" + (f" (`{cut(case.place, 200)}`)" if case.file else "")


def _names(cases: Sequence[Case], say: Translator) -> str:
    ids = list(dict.fromkeys(f"`{cut(case.id, 80)}`" for case in cases))
    others = [say("grading.others", n=len(ids) - _MOST_NAMED + 1)] if ids[_MOST_NAMED:] else []
    return listed(say, [*ids[: _MOST_NAMED - 1], *others] if others else ids)


def _show(case: Case) -> str:
    return shlex.join(["evalbot", "show", cut(case.id, 200)])
