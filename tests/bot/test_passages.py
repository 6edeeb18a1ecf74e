import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import passages
from botsmith.template import writing

TABLE = "| Day | Who |\n|---|:-:|\n| Mon | Ann |\n| Tue | Bob |\n"


def passage(text, words):
    return next(each for each in passages.find(text) if words in each.text)


def reworded(text, old, new):
    """As a user corrects the text that the question offers."""
    meant = passage(text, old)
    return passages.reworded(text, meant, writing.line(meant.text.replace(old, new)))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (TABLE, "Ann", "Cy"),
        ("> One and\n> two.\n", "two", "three"),
        ("Address:  \n12 High St\\\nLeeds\n", "12", "14"),
        ("Use `a   b`, `@me` and <b>this</b>. <!-- private -->\n", "Use", "Prefer"),
        ("1. Be kind,\n   and say please.\n2. Go.\n", "kind,", "kind to all,"),
        ("Not \\@a.md but\nthat.\n", "Not ", ""),
    ],
)
def test_only_the_words_that_were_changed_change(text, old, new, newline):
    text = text.replace("\n", newline)
    assert reworded(text, old, new) == text.replace(old, new)


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("One\ntwo three\n", "two", "#", "One # three\n"),
        ("One\ntwo three\n", "two", "1.", "One 1. three\n"),
        ("One\ntwo\n", "two", "@.env", "One \\@.env\n"),
        ("Number # one\n", "Number ", "", "\\# one\n"),
        ("One\ntwo\n", "One ", "", "two\n"),
    ],
)
def test_new_words_stay_text(text, old, new, expected):
    assert reworded(text, old, new) == expected


def test_a_table_loses_one_row():
    assert passages.without(TABLE, passage(TABLE, "Mon")) == TABLE.replace("| Mon | Ann |\n", "")


def test_an_item_is_not_removed_from_over_its_own():
    text = "- Always:\n  - smile\n- Never:\n  - shout\n"
    with pytest.raises(BotsmithError, match="Remove that first"):
        passages.without(text, passage(text, "Never"))
    assert passages.without(text, passage(text, "smile")) == "- Always:\n- Never:\n  - shout\n"
