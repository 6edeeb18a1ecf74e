import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position, Range, TextDocumentContentChangePartial

from botsmith_lsp.positions import Positions

TEXT = st.text("a é€🚲\r\n\f\u2028\ufeff", max_size=12)
POSITION = st.builds(Position, st.integers(0, 5), st.integers(0, 12))
ENCODING = st.sampled_from(["utf-8", "utf-16", "utf-32"])


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 10), ("utf-16", 5), ("utf-32", 4)])
def test_only_cr_and_lf_end_a_line_and_columns_count_the_clients_units(encoding, column):
    text = "one\r\ntwo\ré\f\u2028🚲x"
    positions = Positions(text, encoding)

    assert positions.position(text.index("x")) == Position(2, column)
    assert positions.offset(Position(2, column)) == text.index("x")


def test_a_position_past_the_end_stands_for_the_end():
    positions = Positions("ab\r\ncd", "utf-16")

    assert positions.offset(Position(0, 99)) == 2
    assert positions.offset(Position(99, 0)) == 6


@given(TEXT, ENCODING, st.randoms())
def test_offsets_come_back_from_their_positions_in_any_order(text, encoding, rng):
    positions = Positions(text, encoding)
    offsets = [n for n in range(len(text) + 1) if text[max(0, n - 1) : n + 1] != "\r\n"]
    rng.shuffle(offsets)

    assert [positions.offset(positions.position(n)) for n in offsets] == offsets


@given(TEXT, ENCODING, st.lists(st.tuples(POSITION, POSITION, TEXT), max_size=5))
def test_lines_stay_right_through_any_changes(text, encoding, changes):
    positions = Positions(text, encoding)
    for start, end, typed in changes:
        positions = positions.changed(TextDocumentContentChangePartial(Range(start, end), typed))

    starts = [0, *(found.end() for found in re.finditer("\r\n|\r|\n", positions.text))]
    found = [positions.offset(Position(line, 0)) for line in range(len(starts) + 1)]
    assert found == [*starts, len(positions.text)]
