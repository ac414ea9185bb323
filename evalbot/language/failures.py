"""Whether a tool's result says that the tool failed, in the usual shapes of English and French."""

import json
import re

from evalbot.language.lexicon import words
from evalbot.language.words import fold
from evalbot.values import Json

_DEEPEST = 6

_ERRORS, _BROKEN, _DECLINED = (
    re.compile("|".join(words(f"failures.{name}"))) for name in ("errors", "broken", "declined")
)
_RAISED, _WORKED, _STATUSES, _CODES, _WRAPPERS = (
    set(words(f"failures.{name}")) for name in ("raised", "worked", "statuses", "codes", "wrappers")
)
_BESIDE_A_WRAPPER = {*words("failures.beside_a_wrapper"), *_CODES}
_NOTHING = {"", *words("failures.nothing")}
_OPENING = re.compile(
    r"""[\s*\[(]*(?:
        [❌⛔✗✘🚫]
      | (?-i:Error|ERROR|Erreur|ERREUR|FAILED|[ÉE]CHEC)(?![\w-])
      | (?:error|erreur|exception|failed|failure|fatal|[ée]chec)\s*(?:[:\]!]|\.?$)
      | (?-i:[\w.]+(?:Error|Exception))\s*[:(]
      | traceback\ \(most\ recent
      | an?\ (?:\w+\ )?(?:error|exception)\ (?:has\ )?occurred
      | une\ erreur\ (?:\w+\ )?(?:est\ survenue|s['’]est\ produite)
      | (?:mcp|tool|api|http|validation|internal\ server)\ error\b
      | (?:the\ )?(?:tool|request|operation|function)\b[^.\n]{0,60}?
        \b(?:failed|timed\ out|raised|was\ (?:denied|rejected|not\ approved))
      | (?:failed|unable)\ to\ | could\ ?n[o'’]t\ | impossible\ d[e'’] | [ée]chec\ d[eu'’]
      | http(?:/[\d.]+)?\ [45]\d\d\b
      | [45]\d\d:?\ (?:bad|unauthorized|forbidden|not\ found|conflict|internal|client|server)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_ERROR = re.compile(
    r"\W*(error|erreur)s?\s*[:=]\s*(none|null|false|0|aucune)\W*$", re.IGNORECASE
)
_RETRY = "Fix the errors and try again."  # how pydantic-ai ends them


def failure_in(result: Json, *, looked_up: bool = True, depth: int = 0) -> str | None:
    """Why the tool failed, if it says so. `looked_up` is false for a tool known to be no read."""
    if depth > _DEEPEST:
        return None
    if isinstance(result, str):
        try:
            inner = json.loads(result) if result.lstrip()[:1] in ("{", "[", '"') else None
        except (ValueError, RecursionError):
            inner = None
        if inner is not None:
            return failure_in(inner, looked_up=looked_up, depth=depth + 1)
        failed = _OPENING.match(result) or result.rstrip().endswith(_RETRY)
        return result if failed and not _NO_ERROR.match(result) else None
    if isinstance(result, dict):
        fields = {_plain(key): value for key, value in result.items()}
        if _has_failed(fields, looked_up):
            return _cause(fields) or json.dumps(result, ensure_ascii=False)
        is_wrapper = fields.keys() <= _WRAPPERS | _BESIDE_A_WRAPPER
        parts = [value for key, value in fields.items() if is_wrapper and key in _WRAPPERS]
    elif isinstance(result, list):
        # A list of records may hold failed ones. The parts of one message may not.
        parts = [each for each in result if len(result) == 1 or _is_text_part(each)]
    else:
        return None
    found = (failure_in(part, looked_up=looked_up, depth=depth + 1) for part in parts)
    return next(filter(None, found), None)


def _has_failed(fields: dict[str, Json], looked_up: bool) -> bool:
    for key, value in fields.items():
        word = _plain(value) if isinstance(value, str | int) else None
        is_code = key in _CODES or (key == "code" and "message" in fields)
        if (
            (_ERRORS.fullmatch(key) and value and word not in _NOTHING)
            or (key in _RAISED and word == "true")
            or (key in _WORKED and word in ("false", "0", "no", "non"))
            or (is_code and word and re.fullmatch(r"[45]\d\d([a-z]*)", word))
            or (key in _STATUSES and word and _BROKEN.fullmatch(word))
            or (key in _STATUSES and word and not looked_up and _DECLINED.fullmatch(word))
        ):
            return True
    return False


def _cause(fields: dict[str, Json]) -> str | None:
    said = [value for key, value in fields.items() if _ERRORS.fullmatch(key)]
    said = [each.get("message") if isinstance(each, dict) else each for each in said]
    return next((each for each in said if each and isinstance(each, str)), None)


def _is_text_part(value: Json) -> bool:
    return isinstance(value, dict) and "text" in value and "type" in value


def _plain(value: object) -> str:
    return re.sub(r"[\W_]+", "", fold(str(value)[:80]))
