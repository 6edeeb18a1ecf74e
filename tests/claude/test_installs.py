"""Every program here is a stand-in in the made-up home folder, and none is run."""

import os
from urllib.parse import parse_qs, urlsplit

import pytest

from botsmith.bot.folder import Bot
from botsmith.claude import installs, program
from botsmith.workflows import launch
from tests.support import checking
from tests.support.interview import talk
from tests.support.sandbox import WINDOWS, stand_in, write_tree


@pytest.fixture(autouse=True)
def _nothing_of_this_machine(home, monkeypatch):
    monkeypatch.setattr(installs, "_IN_SYSTEM", ())
    monkeypatch.setattr(installs, "_MAC_APPS", ("~/Applications",))
    os.environ["PATH"] = os.pathsep.join([".", str(home / "bin")])
    del os.environ["BOTSMITH_CLAUDE"]
    for opener in "open", "xdg-open":
        stand_in(home / "bin" / opener)


def test_it_is_found_where_its_installer_puts_it_and_never_in_the_current_folder(home):
    stand_in(home / "claude")
    with pytest.raises(program.ClaudeUnavailable, match="was not found"):
        program.find()

    installed = stand_in(home / ".local/bin/claude")

    assert program.find() == str(installed)


def test_the_program_behind_npms_batch_file_is_taken_on_windows(home):
    npm = home / "AppData/Roaming/npm"
    real = "node_modules/@anthropic-ai/claude-code/bin/claude.exe"
    write_tree(npm, {"claude.cmd": "", real: ""})

    assert installs.command() == (npm / real if WINDOWS else None)


def test_with_only_an_app_its_link_is_used_and_not_its_own_copy(home):
    bot = home / "R&D bots" / "desk"
    stand_in(home / ".vscode/extensions/anthropic.claude-code-2.1/resources/native-binary/claude")
    command, notes = program.through_app(bot, None)
    assert command[-1].startswith("vscode://file/")
    assert command[-1].endswith("/R%26D%20bots/desk/?windowId=_blank")

    (home / "Applications/Claude.app").mkdir(parents=True)
    command, notes = program.through_app(bot, home / "work")
    assert command[-1].startswith("claude://code/new?")
    assert parse_qs(urlsplit(command[-1]).query) == {"folder": [str(bot)]}
    assert str(home / "work") in notes[-1]
    with pytest.raises(program.ClaudeUnavailable, match="apps do not bring"):
        program.find()

    stand_in(home / ".local/bin/claude")
    assert program.through_app(bot, None) is None


def test_someone_with_only_the_app_is_told_what_to_do_there(home):
    (home / "Applications/Claude.app").mkdir(parents=True)
    _, started = talk(launch.start, Bot(checking.bot({})), home)
    assert str(home) in started.notes[-1]
