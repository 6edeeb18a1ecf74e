from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.markdown import frontmatter

PIECES = [
    "name",
    "a b",
    ": ",
    ":",
    "\n",
    "  ",
    " ",
    "- ",
    "#",
    '"',
    "'",
    "[",
    "]",
    "&a",
    "*a",
    "\\",
]
PIECES += ["\t", "é", "\0", "!!python/object", ">", "? ", "%", "\ufffe", "\\U7fffffff"]
values = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("a: plain words", "plain words"),
        ("a: Use when: asked", "Use when: asked"),
        ("a: cut #here", "cut"),
        ('a: "kept #here"', "kept #here"),
        ("a: >\n  two\n  lines", "two lines"),
        ("a:\ttrue", "true"),
        ("a: [list]", ""),
    ],
)
def test_values_are_read_leniently(entry, value):
    text = f"\ufeff---\n{entry}\n---\n\nBody".replace("\n", "\r\n")
    matter = frontmatter.read(text)
    assert (matter.text("a"), text[matter.end :]) == (value, "Body")


@pytest.mark.parametrize(
    "entry", ["a: b: c\n  d", "just words", "a:\n  " + "[" * 5000, "a: " + "b" * 70_000]
)
def test_what_is_no_table_is_too_deep_or_too_long_is_broken(entry):
    assert frontmatter.read(f"---\n{entry}\n---\n").broken


def test_the_span_of_a_value_is_inside_its_quotes():
    text = "---\r\nother:\r\n  name: no\r\nname: 'pdf' \r\n---\r\nname: no"
    assert text[slice(*frontmatter.value_span(text, "name"))] == "pdf"


@settings(max_examples=500)
@given(values)
def test_the_quick_way_reads_what_the_yaml_parser_reads(value):
    text = f"---\nname: {value}\n---\n"
    with mock.patch.object(frontmatter, "_ONE_LINE_ENTRY", mock.Mock(fullmatch=lambda line: None)):
        slowly = frontmatter.read(text)
    assert frontmatter.read(text) == slowly
