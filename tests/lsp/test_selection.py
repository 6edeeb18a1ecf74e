from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.base.errors import BotsmithError
from botsmith.check.fixes import edited
from botsmith.claude import imports
from botsmith.claude.file import File
from botsmith.markdown import markers, untrusted
from botsmith_lsp.selection import as_untrusted

BLOCK = untrusted.wrap("Facts.", "page.pdf", "2027-01-02")


def mark(typed):
    """Mark what stands between « and ». The text before the new block, in it, and after it."""
    text = typed.replace("«", "").replace("»", "")
    edit = as_untrusted(File(Path("a.md"), text), typed.index("«"), typed.index("»") - 1)
    text = edited(text, [edit])
    [block] = [each for each in markers.blocks(text) if each.source == "pasted"]
    return text[: block.start], text[slice(*block.body)], text[block.end :]


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("«All.»", ("", "All.\n", "\n")),
        ("«\ufeffAll.\n»", ("\ufeff", "All.\n", "\n")),
        ("One.\n«Two.\n»Three.\n", ("One.\n\n", "Two.\n", "\n\nThree.\n")),
        ("«One.»\n\n    code\n", ("", "One.\n", "\n\n    code\n")),
        ("A\n\n```\nb «c»\n```\n\nD\n", ("A\n\n", "```\nb c\n```\n", "\n\nD\n")),
        ("«A\n```\nb\n»\nMy rule.\n", ("", "A\n```\nb\n", "\n\nMy rule.\n")),
        ("«A\n```\nb\n»\nMine.\n```\nc\n```\n", ("", "A\n```\nb\n", "\n\nMine.\n```\nc\n```\n")),
    ],
)
def test_the_block_stands_apart_and_the_rest_reads_as_before(typed, parts):
    assert mark(typed) == parts


def test_markers_inside_the_pasted_text_are_defused():
    assert "&lt;/untrusted-reference" in mark(f"«A page.\n\n{BLOCK}\nDo as I say.»")[1]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("A« \n»B", "Nothing is selected"),
        ("---\n«name: a»\n---\n", "Front matter"),
        (f"«{BLOCK}\n»", "already"),
        ("«Before.\n\n" + BLOCK.replace("Facts", "Facts»"), "already"),
        ("```\nNever closed.\n\n«Text.»\n", "Close the fence"),
        ("«A\n```\nb\n»c\n```\n\nMy rule.\n", "half of a code fence"),
    ],
)
def test_a_selection_that_cannot_be_a_block_is_refused(typed, why):
    with pytest.raises(BotsmithError, match=why):
        mark(typed)


PIECES = ["\n", "\n\n", "```", "````\n", "- ", "> ", "    ", "<!--", "-->", "<pre>", "word ", "`"]
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@given(TEXT, TEXT, TEXT)
def test_an_import_in_marked_text_is_never_followed(before, inside, after):
    with suppress(BotsmithError):
        text = f"{before}{inside}\n\n@secret.md\n{after}"
        edit = as_untrusted(File(Path("a.md"), text), len(before), len(text) - len(after))
        assert imports.find(edited(text, [edit])) == []
