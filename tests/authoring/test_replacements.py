"""Which figure took the place of a case's fact, however the page was edited."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.lint.replacements import KnowledgeEdit
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge

TABLE = "| Mode | France | Belgium |\n|-|-|-|\n| Standard | €{} | €{} |\n| Express | €{} | €30 |"
WEIGHTS = "| Up to | Price |\n|-|-|\n| 1 kg | €{} |\n| 2 kg | €{} |"
UNIT_ABOVE = "| Mode | Price (€) |\n|-|-|\n| Standard | 5 |\n| Express | 12 |"
PLANS = "| Plan | Price |\n|-|-|\n| Basic | €2 |\n| {} |"


def lost_facts(old, new, question="What does standard delivery cost?", fact="€5", path="a.md"):
    edit = KnowledgeEdit(Knowledge({"a.md": old}), Knowledge({path: new}))
    case = Case.model_validate(
        {"id": "a", "input": question, "expect": {"accuracy": {"contains": fact}}}
    )
    return list(edit.lost_facts(case))


def successors(*args, **keys):
    return [word for each in lost_facts(*args, **keys) if each.sure for word in each.successors]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Delivery\n\nIt costs €5.", "# Delivery prices\n\nIt costs €6."),
        ("# Standard, €5 a parcel\n\nBy post.", "# Standard, €6 a parcel\n\nBy post."),
        ("It costs €5, and is free from €50.", "It costs €6, and is free from €60."),
        ("Standard is €5 and express €6.", "Standard is €6 and express €9."),
        ("Standard is €5 and express €9.", "Express is €9, and standard is now €6."),
        ("Standard delivery costs €5.", "Standard delivery costs €6 for orders under €50."),
        ("Delivery costs €5.", "Delivery costs €6. Standard returns cost €5."),
        (TABLE.format(5, 7, 9), "| Mode | Spain | France |\n|-|-|-|\n| Standard | €11 | €6 |"),
        (
            "# Standard\n## Price\nIt is €5.",
            "# Slow\n## Price\nIt is €3.\n# Standard\n## Price\nIt is €6.",
        ),
        ("# Old\nDelivery costs €5.", "# Old\nA call costs €1.\n# New\nDelivery costs €6."),
        (TABLE.format(5, 7, 6), TABLE.format(6, 8, 9)),
        (WEIGHTS.format(5, 8), WEIGHTS.format(6, 9)),
        (WEIGHTS.format(3, 5), WEIGHTS.format(4, 6)),
        ("Delivery costs €5.\n\nWrapping is €5.", "Delivery costs €6.\n\nWrapping is €5."),
    ],
)
def test_the_new_figure_is_the_one_in_its_place(old, new):
    assert successors(old, new) == ["€6"]


def test_a_page_may_be_renamed():
    assert successors("It costs €5.", "It costs €6.", path="2027.md") == ["€6"]


def test_a_column_may_give_the_unit():
    moved = "| Mode | Price (€) |\n|-|-|\n| Express | 14 |\n| Standard | 6 |"
    assert successors(UNIT_ABOVE, moved, path="b.md") == ["6"]


@pytest.mark.parametrize(
    ("line", "was", "now"),
    [
        ("Le canapé coûte {}.", "950 €", "1 050 €"),
        ("Nous fermons à {}.", "18h", "18h30"),
        ("Delivery takes {}.", "5 days", "5 to 7 days"),
        ("It is {}.", "free from €50", "free from €60"),
    ],
)
def test_a_figure_is_taken_whole(line, was, now):
    assert successors(line.format(was), line.format(now), "Well?", was) == [now]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PLANS.format("Silver | €5"), PLANS.format("Family | €20")),
        ("Delivery costs €5.", "Delivery is free. Wrapping costs €2."),
        ("Standard delivery costs €5. Express delivery costs €8.", "Express delivery costs €9."),
        ("Delivery costs €5.\n\nWrapping is €5.", "Delivery costs €5.\n\nWrapping is €6."),
        (
            "Standard delivery costs €5.",
            "Standard delivery is free from €60. Otherwise you pay €5.",
        ),
        ("Delivery costs €5.", "Delivery is free for orders over €30."),
        ("# Standard\nIt costs €5 a month.", "# Family\nIt costs €20 a month."),
        ("# A\nDelivery costs €5.", "# A\nExpress delivery costs €9.\n# B\nDelivery costs €5."),
        ("Standard costs €5, express €9.", "Express costs €9, standard €5."),
        ("# One\n\nIt costs €5.", "# Two\n\nIt costs\n€5."),
    ],
)
def test_another_thing_s_figure_is_no_successor(old, new):
    assert successors(old, new) == []


@pytest.mark.parametrize(
    ("other", "new"),
    [
        ("# Gifts\nWrapping is €5.", "Standard delivery is free."),
        ("# What does standard delivery cost, all told?\nIt is €5.", "Standard delivery costs €6."),
    ],
)
def test_a_doubt_is_told(other, new):
    old, now = (f"{each}\n{other}" for each in ("Standard delivery costs €5.", new))
    [lost] = lost_facts(old, now, "What does standard delivery cost, all told?")
    assert not lost.sure


def test_a_row_for_another_weight_is_another_row():
    old = WEIGHTS.format(3, 5)
    assert successors(old, old.replace("2 kg | €5", "3 kg | €7"), "And 2 kg?") == []


@given(st.data())
def test_each_row_is_followed_through_any_new_prices_and_any_order(data):
    names = data.draw(st.sampled_from([["standard", "express", "gift"], ["1 kg", "2 kg", "5 kg"]]))
    prices = st.fixed_dictionaries(dict.fromkeys(names, st.integers(2, 5)))
    old, new = data.draw(prices), data.draw(prices)
    form = data.draw(st.sampled_from(["| {} | €{} |", "- {}: €{}", "The {} fee is €{}."]))

    def page(prices):
        rows = (form.format(name, prices[name]) for name in data.draw(st.permutations(names)))
        return "# Fees\n\n" + "| What | Price |\n|-|-|\n" * form.startswith("|") + "\n".join(rows)

    pages = page(old), page(new)
    for name in names:
        changed = [f"€{new[name]}"] * (new[name] != old[name])
        assert successors(*pages, f"And {name}?", f"€{old[name]}") == changed
