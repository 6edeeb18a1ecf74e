from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.bot.working_copy import WorkingCopy
from tests.support.sandbox import write_tree

FILES = {
    "CLAUDE.md": "# Desk\n",
    ".claude/docs/a.md": "30 days\n",
    ".claude/docs/b.md": "14 days\n",
}


def copy_of(tmp_path):
    (tmp_path / "copy").mkdir()
    return WorkingCopy(Bot(write_tree(tmp_path / "Bots/desk", FILES)), tmp_path / "copy")


def test_an_edit_of_the_same_length_shows_at_once_and_not_when_it_is_taken_back(tmp_path):
    copy = copy_of(tmp_path)
    assert copy.edited() == {}
    for text, edited in [("60 days\n", [".claude/docs/a.md"]), ("30 days\n", [])]:
        with changing(copy.bot, "Edit") as change:
            change.write(".claude/docs/a.md", text)
        assert list(copy.edited()) == edited


def test_a_file_that_is_moved_over_another_of_its_length_shows(tmp_path):
    copy = copy_of(tmp_path)
    with changing(copy.bot, "Move") as change:
        change.delete(".claude/docs/a.md")
        change.move(".claude/docs/b.md", ".claude/docs/a.md")
    now = {path: new and new.data for path, (_, new) in copy.edited().items()}
    assert now == {".claude/docs/a.md": b"14 days\n", ".claude/docs/b.md": None}
