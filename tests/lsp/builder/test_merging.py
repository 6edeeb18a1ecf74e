"""Typing that meets a change on disk."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith_lsp.builder.merging import merged

SAVED = "# Prices\n\nA bell is 9.50 euros.\n\nAsk us."


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("typed", "written", "both"),
    [
        (
            ("Prices", "Costs"),
            ("9.50", "11"),
            "# Costs\n\nA bell is 11 euros.\n\nAsk us.",
        ),
        (("us.", "us. Now"), ("us.", "us.\n\n- A skill"), f"{SAVED} Now\n\n- A skill"),
        (("9.50", "11"), ("9.50", "11"), SAVED.replace("9.50", "11")),
        (("Ask us.", ""), ("# Prices\n\n", ""), "A bell is 9.50 euros.\n\n"),
    ],
)
def test_both_changes_are_kept(typed, written, both, newline):
    texts = SAVED, SAVED.replace(*typed), SAVED.replace(*written), both
    *given, expected = (each.replace("\n", newline) for each in texts)

    assert merged(*given) == (expected, False)


def test_a_line_that_is_being_typed_at_the_end_is_not_joined_to_a_new_one():
    assert merged("a\n", "a\nNever prom", "a\n- A skill\n") == ("a\n- A skill\nNever prom", False)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("A bell is 9.90 euros.", "A bell is 11.50 euros."),
        ("A bell is about 9.50 euros.", "A bell is 11 euros."),
        ("A bell is 9.50 euros. Free for members.", "A saddle is 40 euros."),
    ],
)
def test_a_line_that_both_changed_is_never_blended(typed, written):
    line = "A bell is 9.50 euros."

    result = merged(SAVED, SAVED.replace(line, typed), SAVED.replace(line, written))

    assert result == (SAVED.replace(line, f"{written}\n{typed}"), True)


def test_a_clash_brings_back_no_line_but_the_one_that_was_typed_in():
    saved, written = "Bell 9\nLamp 5\nPump 7\n", "Bell 10\nLamp 6\nPump 8\n"

    assert merged(saved, saved.replace("5", "4"), written) == (f"{written}Lamp 4\n", True)
    assert merged(saved, saved.replace("Lamp", "No lamp"), "Pump 7\n") == (
        "No lamp 5\nPump 7\n",
        True,
    )


def test_many_equal_lines_are_not_doubled():
    rows = "| - |\n" * 300
    saved = f"{rows}one\n{rows}two\n{rows}"

    result = merged(saved, saved.replace("one", "1"), saved.replace("two", "2"))

    assert result == (f"{rows}1\n{rows}2\n{rows}", False)


_PIECES = st.lists(st.sampled_from(["a", "b", " ", "\n", "\n\n", "😀"]), max_size=12).map("".join)


@given(_PIECES, _PIECES, _PIECES)
def test_no_new_word_of_either_side_is_lost(saved, one, other):
    assert merged(saved, one, saved) == merged(saved, saved, one) == (one, False)
    text, _ = merged(saved, f"{one} typed {saved}", f"{saved} written {other}")
    assert "typed" in text and "written" in text


@given(_PIECES, _PIECES, _PIECES)
def test_every_line_is_as_one_side_has_it_and_every_new_line_is_there(saved, typed, written):
    text, _ = merged(saved, typed, written)

    old, mine, ours, lines = (set(each.split("\n")) for each in (saved, typed, written, text))
    assert (mine | ours) - old <= lines <= mine | ours | {""}


async def test_the_edits_are_small_and_in_the_clients_columns(person):
    texts = {"saved": "😀 9 euros\n", "typed": "😀 9 euros\nAsk", "written": "😀 11 euros\n"}

    result = await person.send("merge", **texts)

    span = {"start": {"line": 0, "character": 5}, "end": {"line": 0, "character": 6}}  # UTF-8
    assert result == {"edits": [{"range": span, "text": "11"}], "hasBoth": False}
