import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.document import prepare
from botsmith.knowledge.split import split
from botsmith.markdown import markers


def bodies(text, title=""):
    parts = prepare(Converted(text, title), "a.md", "2027-01-02", mine=False).parts
    return [part[slice(*markers.blocks(part)[0].body)].strip() for part in parts]


def test_a_long_text_is_cut_at_its_headings():
    chapters = (f"## Chapter {n}\n\n" + "Some words here.\n\n" * 1500 for n in range(1, 4))
    parts = bodies("# Manual\n\n" + "".join(chapters))
    assert [part.split("\n\n")[:2] for part in parts] == [
        [f"# Manual (part {n} of 3)", f"## Chapter {n}"] for n in range(1, 4)
    ]


def test_a_part_says_which_section_it_goes_on_with():
    parts = bodies("# Manual\n\n## Returns\n\n" + "Some words here.\n\n" * 3000)
    assert parts[1].startswith("# Manual (part 2 of 2, Returns)\n\nSome words")


def test_pages_stay_whole_and_a_cut_page_repeats_its_number():
    pages = [f"[Page {n}]\n\n" + "line\n" * lines for n, lines in enumerate([3000, 3000, 9000], 1)]
    assert [part.split("\n\n")[:2] for part in bodies("\n".join(pages), "Report")] == [
        ["# Report (part 1 of 3, pages 1-2)", "[Page 1]"],
        ["# Report (part 2 of 3, page 3)", "[Page 3]"],
        ["# Report (part 3 of 3, page 3)", "[Page 3]"],
    ]


def test_a_cut_table_repeats_its_header_and_loses_no_row():
    rows = [f"| item {n} | {n} |" for n in range(6000)]
    parts = bodies("\n".join(["| Item | Price |", "| --- | --- |", *rows]))
    assert len(parts) == 4
    assert all(part.split("\n")[2:4] == ["| Item | Price |", "| --- | --- |"] for part in parts)
    assert [row for part in parts for row in part.split("\n")[4:]] == rows


def test_cut_code_is_closed_and_opened_again():
    pieces = split("```sh\n" + "# a comment\nls\n" * 20 + "```", 200)
    assert len(pieces) == 2
    assert all(re.fullmatch(r"```sh\n[^`]+\n```", piece.text) for piece in pieces)


@pytest.mark.parametrize("mine", [True, False])
@pytest.mark.parametrize(
    "unit", ["`", "語", "[", "# 😀", "<system-reminder> ", "| - ", "@x `````\n"]
)
def test_no_file_is_over_40_kb_with_its_block(unit, mine):
    text = unit * (150_000 // len(unit))
    parts = prepare(Converted(text), "é" * 300, "2027-01-02", mine=mine).parts
    assert max(len(part.encode()) for part in parts) <= 40_000
    assert "".join(parts).count(unit.strip("< \n")) >= 150_000 // len(unit) - len(parts)


@given(
    st.lists(st.sampled_from(["# ", "\n", "\n\n", "```", "~~~\n", "| - |\n", " ", "é", "|", "W"]))
)
def test_splitting_keeps_the_limit_and_every_word(tokens):
    text = "".join(tokens * 3)
    pieces = [piece.text for piece in split(text, 30)]
    assert all(len(piece.encode()) <= 30 for piece in pieces)
    assert "".join(pieces).count("W") >= text.count("W")
