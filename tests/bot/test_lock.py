import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import LOCK
from botsmith.bot.transaction import changing
from tests.support.sandbox import write_tree

KEYS = st.sampled_from(
    ["sources", "documents", "skills", "named_skills", "files", "origin", "mine"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


def test_a_digest_ignores_how_a_file_was_saved():
    assert lock.digest("a\n\nb\n") == lock.digest(b"\xef\xbb\xbfa  \r\n\r\nb\r\n\r\n")
    assert lock.digest("a\n\nb\n") != lock.digest("a\nb\n")


@given(st.dictionaries(KEYS, VALUES))
def test_whatever_is_read_is_written_back_the_same(values):
    if parsed := lock.parse(json.dumps({"format": 1, **values}).encode()):
        assert lock.parse(json.dumps(msgspec.to_builtins(parsed)).encode()) == parsed


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"<<<<<<< HEAD", b"\xff\x00\x01", b"[" * 100_000, b'{"format": 1, "skills": []}'],
    ids=lambda data: repr(data[:12]),
)
def test_a_damaged_lock_is_empty_to_read_and_never_overwritten(tmp_path, data):
    bot = Bot(write_tree(tmp_path, {LOCK: data}))
    assert lock.read(bot) == lock.Lock()
    with pytest.raises(BotsmithError, match="damaged"):
        lock.read_for_change(Change(bot))


def test_private_places_are_ignored_by_git_before_they_are_written(tmp_path):
    bot = Bot(write_tree(tmp_path, {".claude/.gitignore": "mine"}))
    for _ in range(2):
        with changing(bot, "Add") as change:
            lock.save_private(change, {"a": "/somewhere"})
    assert (tmp_path / ".claude/.gitignore").read_text().split() == [
        *("mine", "botsmith.local.json")
    ]
    assert lock.read_private(Change(bot)) == {"a": "/somewhere"}
