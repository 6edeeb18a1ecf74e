import os
import sys
from pathlib import Path

import pytest

from botsmith.base import programs
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.fetch import git
from tests.support.sandbox import WINDOWS, stand_in


def test_the_current_folder_never_supplies_a_program(home):
    stand_in(home / "git")
    stand_in(home / "tools/git")
    os.environ["PATH"] = os.pathsep.join(["", ".", "tools"])

    assert programs.find("git") is None
    with (
        pytest.raises(BotsmithError, match="git is not installed"),
        git.repository(str(home), Progress()),
    ):
        pass


def test_path_comes_before_other_folders(home):
    first, second = stand_in(home / "a/tool"), stand_in(home / "b/tool")
    assert programs.find("tool", [second.parent]) == second

    os.environ["PATH"] = str(first.parent)

    assert programs.find("tool", [second.parent]) == first
    assert programs.named("tool") == first
    assert programs.named("b/tool") == programs.named(f"~/b/{second.name}") == second


def test_only_windows_takes_a_batch_file_and_only_for_want_of_a_program(home):
    batch = home / "a/tool.cmd"
    stand_in(home / "a/other").rename(batch)
    os.environ["PATH"] = str(batch.parent)
    assert programs.find("tool") == (batch if WINDOWS else None)

    real = stand_in(home / "b/tool")

    assert programs.find("tool", [real.parent]) == real


@pytest.mark.unix
@pytest.mark.parametrize("has_tools", [True, False])
def test_the_git_of_a_mac_counts_only_with_the_developer_tools(home, monkeypatch, has_tools):
    stub = stand_in(home / "bin/git", "exit 1")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(programs, "_APPLE_STAND_IN", stub)
    select = stand_in(home / "xcode-select", f"exit {0 if has_tools else 2}")
    monkeypatch.setattr(programs, "_XCODE_SELECT", select)
    os.environ["PATH"] = str(stub.parent)

    assert programs.git() == (stub if has_tools else None)


@pytest.mark.unix
def test_a_bot_is_made_without_running_git(home, botsmith, bots):
    stub = stand_in(home / "bin/git", f"echo > {home}/ran; exit 1")
    os.environ["PATH"] = str(stub.parent)

    botsmith("new", "Answer refund requests", "--name", "Desk", "--offline", "--yes")

    assert (bots / "desk/CLAUDE.md").is_file()
    assert not Path("ran").exists()
