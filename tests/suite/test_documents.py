"""YAML and JSON: as typed, with lines, within limits."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from evalbot.errors import BadInput
from evalbot.formats.documents import parse_json, parse_json_lines, parse_yaml
from evalbot.suite.writing import to_yaml

TEXT = (
    st.text()
    | st.text("ab01.,:#-'\"\n |&*[]{}é\t\xa0")
    | st.sampled_from(["no", "007", "<<", "~", "1"])
)
DATA = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**20), 10**20)
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=10,
)


def refusal(parse, text):
    with pytest.raises(BadInput) as caught:
        parse(text, "f")
    return str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        "no",
        "on",
        "007",
        "1.10",
        "12:30",
        "2026-03-02",
        "1e3",
        "0x1F",
        "+33",
        "1_000",
        ".5",
        ".inf",
        "٣",
    ],
)
def test_what_would_not_print_back_stays_text(typed):
    assert parse_yaml(f"{typed}: [{typed}]", "f").data == {typed: [typed]}


def test_numbers_flags_aliases_and_merges_are_read():
    text = "a: &a {n: 12, x: -1.5, t: true, q: '3', e: }\nb: {<<: *a, n: 0}\nc: [1,2] # 3"
    a = {"n": 12, "x": -1.5, "t": True, "q": "3", "e": None}
    assert parse_yaml(text, "f").data == {"a": a, "b": a | {"n": 0}, "c": [1, 2]}


@given(st.lists(st.dictionaries(TEXT, DATA, min_size=1, max_size=3), min_size=1, max_size=3))
@example([{"<<": {"a": "Two blank lines\n\n\n"}, "b": {"<<": "<<"}, "c": "One\n\n"}])
def test_written_yaml_reads_back_the_same_and_can_be_appended_to(items):
    assert parse_yaml(to_yaml(items) + "\n" + to_yaml(items), "f").data == items * 2


@given(st.lists(DATA, min_size=1, max_size=4))
def test_json_knows_the_line_of_each_item(items):
    text = "[\n" + ",\n".join(f'{{"a": 0,\n"b": {json.dumps(item)}}}' for item in items) + "]"
    document = parse_json(text, "f")
    assert document.data == json.loads(text)
    assert [document.line((n, "b")) for n in range(len(items))] == [
        *range(3, 2 * len(items) + 2, 2)
    ]


@given(st.text("ab1:,-[]{}\"'\\\n &*!<|>?#\t\x00"))
def test_any_text_gives_data_or_a_problem(text):
    for parse in (parse_yaml, parse_json, parse_json_lines):
        with suppress(BadInput):
            assert parse(text, "f").line((0, "a")) >= 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: 1\nb: 2\na: 3", "f:3: The key `a` is already on line 1."),
        ("a: 1\ninput: Où est la commande #123 ?", "f:2: YAML reads what follows `Où est la"),
        ("contains: [4,90 €]", "f:1: YAML cuts `4,90 €` in two at the comma."),
        ("contains: [1,000]", "f:1: YAML cuts `1,000`"),
        ("a: 1\ninput: Note: late", "put it in quotes"),
        ("a:\n\tb: 1", "not tabs"),
        ("a:\xa01\nb: 2", "no-break space of line 1"),
        ("```yaml\na: 1\n```", "Markdown fence"),
        ("a: 'open\nb: 2\nc: 3", "f:1: "),
        ("a: 1\nb: \x07", "f:2: The invisible character U+0007"),
        ("a: *important*", "quote"),
        ("a: &a [*a]", "as an alias"),
        ("a: !!python/name:os.getcwd", "as a tag"),
        ("[" * 100_000, "limit of 64 levels"),
        (
            "\n".join(f"k{n + 1}: &a{n + 1} [*a{n}]" for n in range(99)).replace("*a0", "x"),
            "64 levels",
        ),
        (
            "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "3,000,000 values",
        ),
    ],
    ids=lambda each: each[:20],
)
def test_yaml_that_is_wrong_or_would_be_misread_is_refused(text, said):
    assert said in refusal(parse_yaml, text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[{"a": 1},\n{"b": {"c": 1,\n"c": 2}}]', "f:3: The key `c` is already on line 2."),
        ("[1,\n2,\n]", "f:2: JSON allows no comma after the last item."),
        ("[\n// note\n1]", "f:2: JSON allows neither comments"),
        ('{"a": 1}\n{"a": 1\n', "f:3: This is not valid JSON"),
        ('["ok \\ud83d\\ude00",\n"\\ud83d"]', "f:2: This text holds half of an emoji"),
        ("[" * 65 + "]" * 65, "limit of 64 levels"),
        ("[" * 100_000, "limit of 64 levels"),
        ("1" * 5000, "too many digits"),
    ],
    ids=lambda each: each[:20],
)
def test_wrong_json_is_refused_with_its_line(text, said):
    assert said in refusal(parse_json, text)
