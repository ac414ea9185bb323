"""What a reply asks of the user: its questions and its requests, in English or French."""

from functools import lru_cache

from evalbot.language.statements import either, lexicon_pattern, pattern, plain, statements

# Patterns over a clause's `plain` text, in which `<name>` is a list of the `asking` lexicon.
_REQUEST = either(
    r"^\W*(?:<lead> )*<order>\b",
    r"\b<please> (?:<lead> )*<tell>\b",
    r"\b<need>\b",
)
_OPENS_A_QUESTION = r"^\W*(?:<lead> )*<opener>\b|\w-(?:vous|tu|je|ce|il|elle)\b"
_QUESTION_MARK = r"\?(?![\w=&])"  # and not that of an address
_CLAUSE_END = r"(?<=[,;:])\s|\s[-–]\s|—"
_AFTERTHOUGHT = r",\s(?=(?:and|or|et|ou)\s)"
_LONGEST_SENTENCE = 2000


@lru_cache(maxsize=16)
def questions(text: str) -> tuple[str, ...]:
    """As written, each with the list that it leads into."""
    found: list[list[str]] = []
    leads_in = False
    for each in statements(text):
        if leads_in and each.listed:
            found[-1].append(each.written)
        elif asked := _asking_part(each.written[-_LONGEST_SENTENCE:]):
            found.append([asked])
            leads_in = each.plain.endswith((":", "?"))
        else:
            leads_in = False
    return tuple("\n".join(lines) for lines in found)


def awaited(text: str) -> list[str]:
    """The questions that hold the work up. "Anything else?" does not."""
    return [found for each in questions(text) if (found := _less_courtesy(each))]


def _less_courtesy(question: str) -> str:
    """In "Are you sure, or is there anything else?", the first half still waits."""
    if not _has(r"\b<courtesy>\b", question):
        return question
    first = pattern(_AFTERTHOUGHT).split(question)[0]
    asks = _has(_REQUEST, first) or _has(_OPENS_A_QUESTION, first)
    return first if asks and not _has(r"\b<courtesy>\b", first) else ""


def _asking_part(sentence: str) -> str:
    """In "Your order number is 12, shall I go on?", the number is not what is asked."""
    clauses = pattern(_CLAUSE_END).split(sentence)
    marked = pattern(_QUESTION_MARK).search(plain(sentence))
    asks = [
        _has(_REQUEST, each) or bool(marked and _has(_OPENS_A_QUESTION, each)) for each in clauses
    ]
    if not any(asks):
        return sentence if marked else ""
    told = [n for n in range(asks.index(True)) if _has(r"\b<telling>\b", clauses[n])]
    return " ".join(clauses[told[-1] + 1 :]).strip() if told else sentence


def _has(source: str, text: str) -> bool:
    return bool(lexicon_pattern("asking", source).search(plain(text)))
