from evalbot.language.edits import Change, changed_lines


def test_changes_come_alone_or_with_the_lines_around_them():
    old, new = "a\nb\nc\nd", "a\nb\nC\nd"
    change = Change(3, ["c"], ["C"])
    assert changed_lines(old, old) == []
    assert changed_lines(old, new) == [[change]]
    assert changed_lines(old, new, 1) == [
        [Change(2, ["b"], ["b"]), change, Change(4, ["d"], ["d"])]
    ]
