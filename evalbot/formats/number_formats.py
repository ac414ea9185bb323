"""A workbook stores numbers; people mean what the cell shows. This applies the cell's format."""

import datetime
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from evalbot.messages import Language

_TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE
)
_PLACEHOLDERS = ("0", "#", "?")
# Excel shows these as its reader's settings say. ISO is what no English reader can mistake.
_LOCAL = {
    "mm-dd-yy": {"en": "yyyy-mm-dd", "fr": "dd/mm/yyyy"},
    "m/d/yy h:mm": {"en": "yyyy-mm-dd hh:mm", "fr": "dd/mm/yyyy hh:mm"},
    "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy": {"en": "dddd, mmmm d, yyyy", "fr": "dddd d mmmm yyyy"},
}
_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
_SHORT_MONTHS = {
    "en": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    "fr": "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
}
_DAYS = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
}
EPOCH = datetime.datetime(1899, 12, 30)


@dataclass(frozen=True, slots=True)
class Formatted:
    value: float | datetime.date | datetime.time | datetime.timedelta
    code: str

    def shown(self, language: Language) -> str:
        code = _LOCAL.get(self.code, {}).get(language, self.code)
        if named := re.search(r"\[\$-(?:[0-9a-f]*0(c|9)|(fr|en)-\w+)\]", code, re.IGNORECASE):
            language = "fr" if (named[1] or named[2]).lower() in ("c", "fr") else "en"
        sections: list[list[str]] = [[]]
        for token in _TOKEN.findall(code):
            sections.append([]) if token == ";" else sections[-1].append(token)
        if not isinstance(self.value, int | float):
            return _moment(_as_datetime(self.value), sections[0], language).strip()
        if self.value < 0 and len(sections) > 1:
            return _number(-self.value, sections[1], language).strip()
        sign = "-" if self.value < 0 else ""
        return sign + _number(abs(self.value), sections[0], language).strip()


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency, then a locale
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in "[_*":  # a colour, a condition, padding
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _number(value: float, tokens: list[str], language: Language) -> str:
    number = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%"))
    point = "," if language == "fr" else "."
    places = [index for index, token in enumerate(tokens) if token in _PLACEHOLDERS]
    exotic = "/" in tokens or any(token.lower().startswith(("e+", "e-")) for token in tokens)
    if exotic or not places:
        plain = f"{number:f}".replace(".", point)
        around = [plain if each.lower() in ("general", "@") else _literal(each) for each in tokens]
        return "".join(around) if plain in around else plain
    start = min(places[0], tokens.index(".")) if "." in tokens else places[0]
    pattern = tokens[start : places[-1] + 1]
    before, after = tokens[:start], tokens[places[-1] + 1 :]
    while after[:1] == [","]:  # counts in thousands
        number, after = number.scaleb(-3), after[1:]
    digits = _digits(number, pattern, point, " " if language == "fr" else ",")
    return "".join([*map(_literal, before), digits, *map(_literal, after)])


def _digits(number: Decimal, pattern: list[str], point: str, group: str) -> str:
    cut = pattern.index(".") if "." in pattern else len(pattern)
    left, right = pattern[:cut], [token for token in pattern[cut:] if token in _PLACEHOLDERS]
    rounded = number.quantize(Decimal(1).scaleb(-len(right)), context=Context(999, ROUND_HALF_UP))
    whole, _, decimals = f"{rounded:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(right.count("0"), "0")
    places = "".join(token for token in left if token in _PLACEHOLDERS)
    whole = whole.lstrip("0").rjust(len(places.lstrip("#?")), "0")
    whole = re.sub(r"\B(?=(\d{3})+$)", group, whole) if "," in left else _filled(whole, left)
    return f"{whole}{point}{decimals}" if decimals else whole


def _filled(digits: str, pattern: list[str]) -> str:
    """From the right, around what stands between them, as in a telephone number."""
    text = ""
    for token in reversed(pattern):
        if token in _PLACEHOLDERS:
            digits, text = digits[:-1], digits[-1:] + text
        else:
            text = _literal(token) + text
    return digits + text


def _as_datetime(value: datetime.date | datetime.time | datetime.timedelta) -> datetime.datetime:
    if isinstance(value, datetime.timedelta):
        return EPOCH + value
    if isinstance(value, datetime.time):
        return datetime.datetime.combine(EPOCH, value)
    if isinstance(value, datetime.datetime):
        return value
    return datetime.datetime.combine(value, datetime.time())


def _moment(when: datetime.datetime, tokens: list[str], language: Language) -> str:
    codes = [token.lower() for token in tokens]
    day = _DAYS[language].split()[when.weekday()]
    hour = (when.hour % 12 or 12) if "am/pm" in codes else when.hour
    elapsed = int((when - EPOCH).total_seconds())
    totals = {"h": elapsed // 3600, "m": elapsed // 60}
    numbers = {"d": when.day, "m": when.month, "h": hour, "s": when.second}
    parts = {
        **{code * size: f"{n:0{size}}" for code, n in numbers.items() for size in (1, 2)},
        **{f"[{code * size}]": f"{n:0{size}}" for code, n in totals.items() for size in (1, 2)},
        "yy": f"{when.year % 100:02}",
        "yyyy": str(when.year),
        "mmm": _SHORT_MONTHS[language].split()[when.month - 1],
        "mmmm": _MONTHS[language].split()[when.month - 1],
        "ddd": day[:3],
        "dddd": day,
        "am/pm": "AM" if when.hour < 12 else "PM",
    }
    units = [code.lstrip("[")[0] if code in parts else "" for code in codes]
    text = ""
    for index, code in enumerate(codes):
        before, after = "".join(units[:index]), "".join(units[index + 1 :])
        if code in ("m", "mm") and (before.endswith("h") or after.startswith("s")):
            text += f"{when.minute:0{len(code)}}"
        else:
            text += parts.get(code) or _literal(tokens[index])
    return text
