import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.document import prepare
from botsmith.markdown import markers

SENTENCE = "Refunds take 14 days - or 3. # weeks, in Zürich. "


def stored(text, origin="a.md"):
    [part] = prepare(Converted(text), origin, "2027-01-02", mine=False).parts
    return part[slice(*markers.blocks(part)[0].body)].strip("\n")


def longest(text):
    return max(len(line.encode()) for line in text.split("\n"))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"In us\-east\-2 \(Ohio\)\.", "In us-east-2 (Ohio)."),
        ('# Oracle UTL\\_MAIL<a name="Oracle.UTL"></a>', "# Oracle UTL_MAIL"),
        (r"Set a\[0\] in C:\\Users", r"Set a[0] in C:\Users"),
        (r"1\. Not a list\.", r"1\. Not a list."),
        (r"\- Not a list\.", r"\- Not a list."),
        (r"`a\-b` a\-b", r"`a\-b` a-b"),
        ("1. One\n\n   ```\n   a\\.b\n   ```\n\n   1. Two\n\n      a\\.b", None),
    ],
)
def test_needless_escapes_go(source, expected):
    assert stored(source) == (expected or source.removesuffix("\\.b") + ".b")


@pytest.mark.parametrize(
    "text",
    [
        '```\na\\.b <a name="x"></a>\n' + "word " * 200 + ".\n```",
        "Code:\n\n    a\\.b",
        r"\*not bold\* \_nor this\_ \[no\](link) | a \| b |",
        r"$\frac{a}{b}\,\{c\}$",
    ],
)
def test_code_and_needed_escapes_stay(text):
    assert stored(text) == text


def test_a_backslash_in_plain_text_stays():
    assert stored(r"Match \d+\.\d+ in C:\.config", "a.txt") == r"Match \d+\.\d+ in C:\.config"


def test_the_users_own_document_stays_as_it_is():
    text = "us\\-east\\-2\n\n" + SENTENCE * 50 + "End.\n"
    assert prepare(Converted(text), "a.md", "2027-01-02", mine=True).parts == (text,)


@pytest.mark.parametrize("lead", ["", "- ", "> ", "1. A\n   - "])
def test_long_prose_is_wrapped_and_reads_the_same(lead):
    text = (lead + SENTENCE * 60).strip()
    assert longest(stored(text)) <= 500
    assert MarkdownIt().render(stored(text)).split() == MarkdownIt().render(text).split()


def test_prose_without_spaces_is_wrapped():
    text = "返品は三十日以内に限ります。" * 100
    assert longest(stored(text)) <= 500
    assert stored(text).replace("。\n", "。") == text


def test_a_long_row_keeps_its_label_and_its_columns():
    table = stored(f"| Plan | Terms | Price |\n| - | - | - |\n| Plus | {SENTENCE * 30} | 24 EUR |")
    assert longest(table) <= 500
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.split("\n")[2:]]
    labels, terms, prices = zip(*rows, strict=True)
    assert (labels[0], set(labels[1:])) == ("Plus", {"Plus (continued)"})
    assert " ".join(filter(None, terms)) == (SENTENCE * 30).strip()
    assert "".join(prices) == "24 EUR"


@given(
    st.lists(st.sampled_from(["W", " ", "|", "\\", "\n", "- ", "語" * 90, "`", "x " * 130, "."]))
)
def test_no_word_is_lost(tokens):
    text = "W" + "".join(tokens[:60])
    assert all(stored(text).count(each) >= text.count(each) for each in "W語x")
