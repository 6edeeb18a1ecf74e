import re
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.markdown import hidden

INVISIBLE = re.findall(f"[{hidden.INVISIBLE}]", "".join(map(chr, range(0xE0200))))


def test_the_quick_look_misses_no_hidden_character():
    for character in set(INVISIBLE) - set("\u061c\u200e\u200f"):
        assert list(hidden.find(f"é a{character}b")) == [(3, 4)], hex(ord(character))


@settings(max_examples=1000)
@given(st.text("a1é👩م\u200b\u200c\u200d\u200e\u061c\ufe0f\ufeff\U000e0100", max_size=6))
def test_the_quick_look_changes_no_result(text):
    with mock.patch.object(hidden, "may_hide", return_value=True):
        slowly = list(hidden.find(text))
    assert list(hidden.find(text)) == slowly


def test_hidden_characters_can_be_spelled_out():
    assert hidden.reveal("a\u200bb 👩\u200d👧") == "a\\u200bb 👩\u200d👧"
