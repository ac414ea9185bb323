"""The tables: each criterion over its own denominator, then calls, cost and fluency."""

from collections.abc import Iterator, Sequence, Set

from evalbot.messages import Translator
from evalbot.report.document import (
    Block,
    Bold,
    Delta,
    Folded,
    Paragraph,
    Rate,
    Span,
    Table,
)
from evalbot.report.view import criterion_name
from evalbot.result import Result
from evalbot.text import cut
from evalbot.values import Count
from evalbot.verdict.summary import Figures, Summary

_MOST_TOOLS = 12


def criteria_table(
    head: Summary, base: Summary | None, noisy: Set[str], columns: Sequence[str], say: Translator
) -> Iterator[Block]:
    rows: list[list[Span]] = []
    for name, rate in _rates(head).items():
        label = criterion_name(say, name)
        row: list[Span] = [Bold(label) if name == "resolution" else label, Rate(rate)]
        if base:
            before = _rates(base).get(name, Count())
            delta = Delta(rate.passed - before.passed)
            change = say("comment.noise", delta=delta.text) if name in noisy else delta
            row[1:] = [Rate(before), Rate(rate), change]
        if rate.of:
            rows.append(row)
    if rows:
        yield Table([say("comment.criterion"), *columns, *(["Δ"] if base else [])], rows)
    if head.holdout and head.holdout.critical.of:
        sides = [each.holdout for each in (base, head) if each and each.holdout]
        critical = " → ".join(str(each.critical.seen) for each in sides)
        resolved = " → ".join(str(each.resolution) for each in sides)
        cases = head.holdout.critical.of
        yield Paragraph([say("comment.holdout", n=cases, critical=critical, resolved=resolved)])


def costs(
    result: Result, sides: Sequence[Summary], columns: Sequence[str], say: Translator
) -> Iterator[Block]:
    if not sides[-1].fluent.of:
        return
    rows: list[list[Span]] = [[label, *values] for label, values in _measures(result, sides, say)]
    yield Folded(say("comment.costs"), [Table(["", *columns], rows), *_judge_cost(result, say)])


def _rates(figures: Figures) -> dict[str, Count]:
    return figures.criteria | {"resolution": figures.resolution}


def _measures(
    result: Result, sides: Sequence[Summary], say: Translator
) -> Iterator[tuple[str, Sequence[Span]]]:
    tools = sum((each.calls for each in sides[1:]), sides[0].calls)
    yield say("comment.calls"), [str(each.calls.total()) for each in sides]
    for tool, _ in tools.most_common(_MOST_TOOLS):
        yield f"· `{cut(tool, 60)}`", [str(each.calls[tool]) for each in sides]
    if any(each.failed_calls for each in sides):
        yield say("comment.failed_calls"), [str(each.failed_calls) for each in sides]
    yield say("comment.false_claims"), [str(each.false_claims) for each in sides]
    yield say("comment.turns"), [_number(each.cost.turns, 0, say) for each in sides]
    if any(each.cost.tokens for each in sides):
        yield say("comment.tokens"), [_number(each.cost.tokens, 0, say) for each in sides]
        if prices := result.suite.config.prices:
            money = (prices.of(each.cost.input_tokens, each.cost.output_tokens) for each in sides)
            label = say("comment.money", currency=prices.currency)
            yield label, [_number(each, 4, say) for each in money]
    if any(each.cost.seconds for each in sides):
        yield say("comment.seconds"), [_number(each.cost.seconds, 1, say) for each in sides]
    yield say("comment.fluent"), [Rate(each.fluent) for each in sides]
    for flaw in dict.fromkeys(flaw for each in sides for flaw in each.flaws):
        yield f"· {say(f'comment.flaw_{flaw}')}", [str(each.flaws[flaw]) for each in sides]
    for name in sides[-1].advice:
        if any(each.advice.get(name, Count()).of for each in sides):
            label = say("comment.advice", criterion=criterion_name(say, name))
            yield label, [Rate(each.advice.get(name, Count())) for each in sides]


def _judge_cost(result: Result, say: Translator) -> Iterator[Block]:
    judge = result.suite.config.judge
    if usages := [each.usage for each in result.opinions.values() if each.usage]:
        tokens = (
            sum(each.input_tokens for each in usages),
            sum(each.output_tokens for each in usages),
        )
        prices = judge.prices if judge else None
        money = f", {_number(prices.of(*tokens), 4, say)} {prices.currency}" if prices else ""
        tokens_used = _number(sum(tokens), 0, say)
        yield Paragraph([say("comment.judge_cost", n=len(usages), tokens=tokens_used, money=money)])


def _number(value: float, decimals: int, say: Translator) -> str:
    english = f"{value:,.{decimals}f}"
    return english.replace(",", "\u202f").replace(".", ",") if say.language == "fr" else english
