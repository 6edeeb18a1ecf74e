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
        (
            ("euros.", "euros. I "),
            ("9.50", "11"),
            "# Prices\n\nA bell is 11 euros. I \n\nAsk us.",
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


def test_a_number_that_both_changed_is_never_blended():
    text, has_both = merged(SAVED, SAVED.replace("9.50", "9.90"), SAVED.replace("9.50", "11.50"))

    assert has_both
    assert text == "# Prices\n\nA bell is 11.50 euros.\nA bell is 9.90 euros.\n\nAsk us."


_PIECES = st.lists(st.sampled_from(["a", "b", " ", "\n", "\n\n", "😀"]), max_size=12).map("".join)


@given(_PIECES, _PIECES, _PIECES)
def test_no_new_word_of_either_side_is_lost(saved, one, other):
    assert merged(saved, one, saved) == merged(saved, saved, one) == (one, False)
    text, _ = merged(saved, f"{one} typed {saved}", f"{saved} written {other}")
    assert "typed" in text and "written" in text


async def test_the_edits_are_small_and_in_the_clients_columns(person):
    texts = {"saved": "😀 9 euros\n", "typed": "😀 9 euros each\n", "written": "😀 11 euros\n"}

    result = await person.send("merge", **texts)

    span = {"start": {"line": 0, "character": 5}, "end": {"line": 0, "character": 6}}  # UTF-8
    assert result == {"edits": [{"range": span, "text": "11"}], "hasBoth": False}
