import re
import tracemalloc
from collections import deque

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
    pages = [
        f"[Page {n}]\n\n" + "line line line line\n" * size
        for n, size in enumerate([750, 750, 2250], 1)
    ]
    assert [part.split("\n\n")[:2] for part in bodies("\n".join(pages), "Report")] == [
        ["# Report (part 1 of 3, pages 1-2)", "[Page 1]"],
        ["# Report (part 2 of 3, page 3)", "[Page 3]"],
        ["# Report (part 3 of 3, page 3)", "[Page 3]"],
    ]


def test_a_cut_table_repeats_its_header_and_loses_no_row():
    rows = [f"| item {n} | {n} |" for n in range(6000)]
    parts = bodies("\n".join(["| Item | Price |", "| --- | --- |", *rows]))
    assert len(parts) == 5
    assert all(part.split("\n")[2:4] == ["| Item | Price |", "| --- | --- |"] for part in parts)
    assert [row for part in parts for row in part.split("\n")[4:]] == rows


def test_cut_code_is_closed_and_opened_again():
    pieces = list(split(deque(["```sh\n" + "# a comment\nls\n" * 20 + "```"]), 350))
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
    pieces = [piece.text for piece in split(deque([text]), 30)]
    assert all(len(piece.encode()) <= 30 for piece in pieces)
    assert "".join(pieces).count("W") >= text.count("W")


@pytest.mark.parametrize(
    ("line", "tokens"),
    [("1,2,3,4,5,6,7,8,9,0", 20 + 3), ("返品は三十日以内に限る", 2 * 11 + 3), ("a", 4)],
)
def test_a_part_is_read_in_one_piece_whatever_it_is_made_of(line, tokens):
    parts = bodies(f"{line}\n" * 20_000)
    assert max(part.split("\n").count(line) for part in parts) * tokens < 24_000
    assert sum(part.split("\n").count(line) for part in parts) == 20_000


def test_a_huge_text_is_held_only_a_few_times():
    text = "ab cd\n" * 200_000
    tracemalloc.start()
    prepare(Converted(text), "a.txt", "2027-01-02", mine=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * len(text)


def test_parts_take_their_title_from_front_matter():
    parts = bodies("---\ntitle: Leave\n---\n\n# Introduction\n\n" + "Some words here.\n\n" * 3000)
    assert parts[1].startswith("# Leave (part 2 of 2")
