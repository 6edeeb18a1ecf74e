from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.markdown import chunks, parser

PIECES = ["\n", "\n\n", "\r\n", "\r", "# ", "- ", "1. ", "> ", "  ", "    ", "\t", "```", "~~~~"]
PIECES += ["text", "é", "===", "---", "<!--", "-->", "<div>", "[a]: b", "\ufeff", "\0"]
markdown = st.lists(st.sampled_from(PIECES), max_size=50).map("".join)


def shown(text):
    return [(leaf.kind, text[leaf.start : leaf.end]) for leaf in parser.parse(text).leaves()]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_blocks_have_exact_offsets(newline):
    text = "## A title ##\n\nOne\ntwo\n\n> - é item\n\n```\ncode\n```\n\nUnder\n===\n\n~~~\nopen"
    expected = [
        ("heading", "A title"),
        ("paragraph", "One\ntwo"),
        ("item", "é item"),
        ("fence", "```\ncode\n```"),
        ("heading", "Under"),
        ("open fence", "~~~\nopen"),
    ]
    assert shown(text.replace("\n", newline)) == [
        (k, s.replace("\n", newline)) for k, s in expected
    ]


def test_a_section_runs_to_the_next_heading_of_its_level_or_above():
    text = "---\nname: a\n---\n# A\n## B\ntext\n### C\n## D\n"
    headings = parser.parse(text).headings()
    sections = {each.title: text[each.section_start : each.section_end] for each in headings}
    assert sections == {"A": text[16:], "B": "## B\ntext\n### C\n", "C": "### C\n", "D": "## D\n"}


@settings(max_examples=500)
@given(markdown, markdown, markdown, markdown, st.sampled_from([1, 8, 40]))
def test_small_chunks_and_reuse_give_what_one_whole_parse_gives(head, old, new, tail, size):
    with mock.patch.object(parser, "CHUNK_SIZE", 10**6):
        whole = parser.parse(head + new + tail).leaves()
    with mock.patch.object(parser, "CHUNK_SIZE", size):
        assert parser.parse(head + new + tail, parser.parse(head + old + tail)).leaves() == whole


@pytest.mark.parametrize("line", ["A paragraph.\n\n", "- An item.\n"])
def test_a_keystroke_parses_only_the_text_around_it(line):
    text = line * 5_000
    before, middle = parser.parse(text), len(line) * 2_500 + 4
    with mock.patch.object(chunks, "_tokens", wraps=chunks._tokens) as tokens:
        parser.parse(f"{text[:middle]}x{text[middle:]}", before)
    assert 0 < sum(len(call.args[0]) for call in tokens.call_args_list) < 3 * parser.CHUNK_SIZE
