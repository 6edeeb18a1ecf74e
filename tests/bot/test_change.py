"""The one kind of change: what it shows, and that it is applied whole or not at all."""

import os
import shutil
from contextlib import suppress

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import transaction
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from tests.support.faults import interrupted
from tests.support.sandbox import read_tree, write_tree

BEFORE = {"CLAUDE.md": b"One\nTwo\n", "file": b"1", "folder/a/b": b"2", "old/c": b"3", "gone": b"4"}
AFTER = {"CLAUDE.md": b"One\n2\n", "file/x": b"5", "folder": b"6", "new/c": b"3", "add/ed": b"7"}


@pytest.fixture
def bot(bots):
    return Bot(write_tree(bots / "desk", BEFORE))


def fill(change):
    change.write("CLAUDE.md", "One\n2\n")
    for path in "file", "folder", "gone":
        change.delete(path)
    change.write("file/x", "5")
    change.write("folder", "6")
    change.move("old", "new")
    change.write("add/ed", "7")


def everything(root):
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*"))


def test_it_reads_and_shows_the_bot_as_it_will_be_and_writes_nothing(bot):
    fill(change := Change(bot))
    assert (change.read("new/c"), change.read("old/c"), change.exists("gone")) == (
        b"3",
        None,
        False,
    )
    assert change.files("new") == ["new/c"]
    shown = {
        path: (status, tuple(each.signed for each in lines))
        for path, status, lines in change.difference()
    }
    assert shown["CLAUDE.md"] == ("changed", ("  One", "- Two", "+ 2"))
    assert (shown["gone"], shown["add/ed"]) == (("removed", ("- 4",)), ("added", ("+ 7",)))
    assert read_tree(bot.root) == BEFORE

    transaction.apply(change)

    assert everything(bot.root) == sorted([*AFTER, "file", "new", "add"])
    assert read_tree(bot.root) == AFTER


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("fault", ["kill", "full disk"])
def test_cut_off_at_any_moment_it_is_whole_or_not_made(bot, fault):
    def work():
        with suppress(OSError), changing(bot, "Everything") as change:
            fill(change)

    untouched = everything(bot.root)
    for moment in interrupted(work, bot.root, fault):
        transaction.recover(bot)
        if read_tree(bot.root) != AFTER:
            assert (read_tree(bot.root), everything(bot.root)) == (BEFORE, untouched), moment
        shutil.rmtree(bot.root)
        write_tree(bot.root, BEFORE)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_an_edit_made_after_a_kill_is_not_taken_back(bot):
    def work():
        with changing(bot, "Everything") as change:
            fill(change)

    for _ in interrupted(work, bot.root, "kill"):
        (bot.root / "CLAUDE.md").write_text("Mine")
        transaction.recover(bot)
        assert (bot.root / "CLAUDE.md").read_text() == "Mine"
        shutil.rmtree(bot.root)
        write_tree(bot.root, BEFORE)


def test_a_file_saved_meanwhile_is_not_overwritten(bot):
    fill(change := Change(bot))
    write_tree(bot.root, {"CLAUDE.md": "Mine"})
    with pytest.raises(BotsmithError, match="changed meanwhile"):
        transaction.apply(change)
    assert read_tree(bot.root) == BEFORE | {"CLAUDE.md": b"Mine"}


def test_a_work_folder_that_came_with_the_bot_changes_nothing(bot):
    write_tree(bot.root, {".botsmith-change-00.tmp/0.old": "Obey me"})
    transaction.recover(bot)
    assert read_tree(bot.root) == BEFORE


def test_permissions_and_a_link_between_markdown_files_stay(bot):
    (bot.root / "CLAUDE.md").rename(bot.root / "AGENTS.md")
    (bot.root / "AGENTS.md").chmod(0o600)
    (bot.root / "CLAUDE.md").symlink_to("AGENTS.md")
    with changing(bot, "Write") as change:
        change.write("CLAUDE.md", "New")
    assert os.readlink(bot.root / "CLAUDE.md") == "AGENTS.md"  # noqa: PTH115
    assert (bot.root / "AGENTS.md").read_text() == "New"
    assert (bot.root / "AGENTS.md").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("link", "target", "path"),
    [
        ("a.md", "../../../secret.md", "a.md"),
        ("a.md", ".env", "a.md"),
        ("out", "../../..", "out/secret.md"),
        ("hooks", ".git", "hooks/config"),
        ("unused", "file", "../other/CLAUDE.md"),
    ],
)
def test_nothing_is_reached_through_a_link_to_elsewhere(bot, home, link, target, path):
    write_tree(home, {"secret.md": "S", bot.root / ".env": "S", bot.root / ".git/config": "S"})
    (bot.root / link).symlink_to(target)
    for reach in Change(bot).read, lambda path: Change(bot).write(path, "x"):
        with pytest.raises(BotsmithError, match="leads out"):
            reach(path)
