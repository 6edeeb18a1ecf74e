import threading

import pytest

from botsmith.bot import writes
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from tests.support.sandbox import read_tree, write_tree


def test_a_file_that_is_open_for_a_moment_is_still_replaced(home):
    writes.write(home / "a.md", "old")
    threading.Timer(0.3, (home / "a.md").open("rb").close).start()

    writes.write(home / "a.md", "new")

    assert (home / "a.md").read_text() == "new"


@pytest.mark.parametrize("delete_first", [True, False])
def test_a_file_whose_name_changes_only_in_letter_case_is_kept(bots, delete_first):
    bot = Bot(write_tree(bots / "desk", {"CLAUDE.md": "Hi", "notes.md": "Mine"}))
    with changing(bot, "Respell") as change:
        steps = [lambda: change.write("Notes.md", "Mine"), lambda: change.delete("notes.md")]
        for step in reversed(steps) if delete_first else steps:
            step()
    assert read_tree(bot.root) == {"CLAUDE.md": b"Hi", "Notes.md": b"Mine"}
