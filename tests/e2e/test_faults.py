"""Each command that writes, killed or refused space at every change that it makes."""

import shutil

import pytest

from botsmith.bot.folder import all_bots
from botsmith.claude import loading
from botsmith.cli.main import main
from tests.support.faults import command, interrupted
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree

pytestmark = [
    pytest.mark.parametrize("fault", ["kill", "full disk"]),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
NEW = "new", JOB, "--know", "policy.md", "--skill", "dataviz", "--offline", "--yes"
EDITS = {"CLAUDE.md": b"\nAlways smile.\n", ".claude/docs/INDEX.md": b"\nAsk before you guess.\n"}


def visible(root):
    return {name: data for name, data in read_tree(root).items() if "/.botsmith-" not in f"/{name}"}


def test_new_leaves_a_whole_bot_or_none(home, bots, fault):
    write_tree(home, {"policy.md": "Thirty days."})
    assert command(*NEW)() == 0
    whole = read_tree(bots)
    shutil.rmtree(bots)
    for _ in interrupted(command(*NEW), bots, fault):
        if not all_bots():
            assert visible(bots) == {}
            assert command(*NEW)() == 0
            assert read_tree(bots) == whole
        assert visible(bots) == whole
        shutil.rmtree(bots)


@pytest.mark.parametrize(
    "arguments",
    [
        ["knowledge", "add", "handbook", "--reference"],
        ["knowledge", "add", "policy.md", "--reference"],
        ["knowledge", "refresh"],
        ["knowledge", "remove", "policy.md"],
        ["skill", "new", "Pack", "--when", "asked", "--step", "Fold"],
        ["skill", "name", "simplify"],
        ["skill", "remove", "decide"],
        ["check", "--fix"],
    ],
    ids=" ".join,
)
def test_a_change_is_whole_or_not_made(home, bots, fault, arguments):
    answers = "procedures: [{name: Decide, when: asked, steps: Think}]"
    write_tree(home, {"policy.md": "Thirty days.", "answers.yml": answers})
    assert command(*NEW, "--answers", "answers.yml")() == 0
    bot = bots / "refund-desk"
    write_tree(bot, {name: (bot / name).read_bytes() + edit for name, edit in EDITS.items()})
    write_tree(bot, {".claude/docs/own.md": "Written by hand."})
    write_tree(home, {"policy.md": "Sixty days.", "handbook/a.md": "# A", "handbook/b.md": "# B"})
    arguments = [*arguments, *([str(bot)] if arguments[0] == "check" else ["--bot", bot.name])]
    before = read_tree(bot)

    def restore():
        shutil.rmtree(bot)
        write_tree(bot, before)

    assert main(arguments) == 0
    after = read_tree(bot)
    restore()
    for moment in interrupted(command(*arguments), bot, fault):
        # Before Botsmith runs again, Claude Code finds a bot that has lost nothing of the user's.
        files = read_tree(bot)
        assert all(edit in files[name] for name, edit in EDITS.items()), moment
        assert files[".claude/docs/own.md"] == b"Written by hand."
        assert bot / ".claude/docs/INDEX.md" in loading.load(bot).files
        if fault == "kill":
            assert main(["show", bot.name]) == 0
        assert read_tree(bot) in (before, after), moment
        restore()
