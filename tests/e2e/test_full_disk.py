"""A disk that is really full: a small tmpfs, in a mount namespace of the test's own."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import count
from pathlib import Path

import pytest

from botsmith.base import settings
from botsmith.bot.folder import Bot
from botsmith.cli.main import main
from botsmith.workflows.history import before_start
from tests.support.interview import JOB
from tests.support.sandbox import REPOSITORY, read_tree, write_tree

STEP = 12_288


@pytest.mark.parametrize("disk", ["Projects", ".local"], ids=["the bot's", "the state folder's"])
def test_with_any_room_left_a_change_is_whole_or_not_made(home, disk):
    command = ["unshare", "-rm", sys.executable, "-m", __name__, home / disk]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def run(*arguments):
    with redirect_stdout(printed := io.StringIO()), redirect_stderr(printed):
        return main(list(arguments)), printed.getvalue()


def write_book(edition, rules):
    chapter = "".join(f"Rule {n} says something of use.\n" for n in range(rules))
    chapters = (f"# Chapter {n}\n\nEdition {edition}.\n\n{chapter}\n" for n in range(4))
    write_tree(Path.home(), {"book.md": "".join(chapters)})


def leave_room(disk, room):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(65_536))
    os.truncate(disk / "filler", (disk / "filler").stat().st_size - room)


def squeeze(disk, bot, *arguments):
    """Run a command with more and more room, until it succeeds."""
    before, history = read_tree(bot), run("history", "desk")[1]
    for room in count(0, STEP):
        leave_room(disk, room)
        status, printed = run(*arguments)
        if not status:
            break
        assert "free space" in printed and "went wrong" not in printed, printed
        assert read_tree(bot) == before
        assert run("history", "desk")[1].endswith(history)
    (disk / "filler").unlink()
    assert room, "it needed no room"
    assert len(run("history", "desk")[1].splitlines()) == len(history.splitlines()) + 1


def scenario(disk):
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=3m", "none", disk], check=True)
    os.chdir(Path.home())
    write_book("A", 500)
    assert run("new", JOB, "--name", "Desk", "--know", "book.md", "--offline", "--yes")[0] == 0
    first = read_tree(bot := settings.bots_folder() / "desk")

    write_book("B", 600)
    squeeze(disk, bot, "knowledge", "refresh", "--bot", "desk")
    text = b"".join(read_tree(bot).values())
    assert b"Edition B." in text and b"Edition A." not in text
    assert run("check", str(bot))[0] == 0

    squeeze(disk, bot, "undo", "desk")
    assert read_tree(bot) == first

    write_tree(bot, {"CLAUDE.md": "Edited by hand. " * 999})
    leave_room(disk, 0)
    [said, *_] = before_start(Bot(bot))
    assert ("cannot tell" if disk.name == ".local" else "changed outside") in said, said
    assert run("history", "desk", "--clear")[0] == 0


if __name__ == "__main__":
    scenario(Path(sys.argv[1]))
