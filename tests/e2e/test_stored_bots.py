"""A bot in format 1 opens, has no faults and can be extended, whatever happened to its files.

The fixture is never regenerated: it stands for the bots that users already have.
"""

import json
import os
import shutil
import subprocess

import pexpect
import pytest

from botsmith.bot.layout import INDEX, NOTES
from tests.support.sandbox import MACHINE_ENVIRONMENT, REPOSITORY, read_tree, write_tree
from tests.support.template import commit


@pytest.fixture
def stored(home):
    return shutil.copytree(REPOSITORY / "tests/fixtures/format-1", home / "stored")


def move(bot):
    target = bot.parent / "Mes bots préférés" / "vélo 自転車"
    target.parent.mkdir()
    return bot.rename(target)


def clone_with_crlf(bot):
    commit(bot)
    subprocess.run(["git", "clone", "-qc", "core.autocrlf=true", bot, "clone"], check=True)
    assert b"\r\n" in (bot.parent / "clone/CLAUDE.md").read_bytes()
    return bot.parent / "clone"


def prettier(bot):
    if not (program := shutil.which("prettier", path=MACHINE_ENVIRONMENT["PATH"])):
        pytest.skip("prettier is not on PATH")
    before, path = read_tree(bot), {"PATH": MACHINE_ENVIRONMENT["PATH"]}
    subprocess.run([program, "--write", "."], cwd=bot, env=os.environ | path, check=True)
    assert read_tree(bot) != before
    return bot


def ascii_locale(bot):
    if not str(REPOSITORY).isascii():
        pytest.skip("in this locale Python cannot load compiled modules from a path with an accent")
    os.environ.update(LANG="C", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    return bot


@pytest.mark.parametrize("event", [lambda bot: bot, move, clone_with_crlf, prettier, ascii_locale])
def test_it_loads_checks_clean_and_can_be_extended(stored, botsmith, sent, home, event):
    bot = event(stored)

    def findings():
        found = json.loads(botsmith("check", "--format", "json", cwd=bot).stdout)
        return [(each["severity"], each["rule"]) for each in found]

    assert findings() == [("hint", "outdated-bot")]
    write_tree(home, {"new.md": "Grüße aus Köln.", "long.md": "# Später\n\nMehr."})
    botsmith("knowledge", "add", home / "new.md", cwd=bot)
    botsmith("knowledge", "add", home / "long.md", "--reference", cwd=bot)
    botsmith("knowledge", "remove", "prices.csv", cwd=bot)
    botsmith("skill", "new", "Pack", "--when", "a parcel goes out", "--step", "Fold", cwd=bot)
    assert findings() == [("hint", "outdated-bot")]
    botsmith("check", "--fix", cwd=bot)
    assert findings() == []

    request = sent(write_tree(bot, {".claude/docs/canary.md": "CANARY-SANG"}))
    for text in [
        *("# Refund Desk", "We close at five", "thirty days", "Write as a mechanic talks"),
        *("Help article 27", "Grüße aus Köln.", "- decide-a-refund: ", "- gift-wrap: ", "- pack: "),
    ]:
        assert text in request
    for text in "CANARY-SANG", "REFERENCE-TEXT", "Torque wrench", "botsmith: wrote":
        assert text not in request


@pytest.mark.parametrize(
    "arguments",
    [
        ["knowledge", "add", "../new.md"],
        ["knowledge", "refresh"],
        ["knowledge", "remove", "prices.csv"],
        ["skill", "new", "Pack", "--when", "asked", "--step", "Fold"],
        ["skill", "remove", "gift-wrap"],
        ["check", "--fix"],
    ],
    ids=" ".join,
)
def test_a_newer_format_is_read_but_never_written(stored, botsmith, home, arguments):
    write_tree(home, {"new.md": "New."})
    write_tree(
        stored, {".claude/botsmith.lock": '{"format": 99}', ".claude/docs/loose.md": "Loose."}
    )
    before = read_tree(stored)
    assert "Upgrade Botsmith" in botsmith(*arguments, cwd=stored, status=1).stderr
    assert read_tree(stored) == before
    assert "CLAUDE.md" in botsmith("show", cwd=stored).stdout


BY_HAND = {
    "CLAUDE.md": "\n## Ann's corner\n\nSign   with *Ann*.  \n\n* Smile, also on Mondays.\n",
    INDEX: "\nAsk Ann before you guess.\n",
    NOTES: "\nNo dogs in the workshop.\n",
    ".claude/skills/decide-a-refund/SKILL.md": "\nOver $50, ask Bob.\n",
}
# The bot adds a line to one of Botsmith's paragraphs, and rewords another.
BY_ITSELF = {
    "say that too.\n": "say that too.\nQuote the passage in full.\n",
    "Wrap anything fetched": "Wrap each page that you fetch",
}


def test_the_users_lines_outlast_edit_upgrade_rename_copy_and_undo(
    stored, bots, botsmith, terminal, api, claude, sent
):
    bots.mkdir(parents=True)
    bot = stored.rename(bots / "refund-desk")
    for path, text in BY_HAND.items():
        with (bot / path).open("a") as file:
            file.write(text)
    persona = {"file_path": str(bot / "CLAUDE.md")}
    edits = [persona | {"old_string": old, "new_string": new} for old, new in BY_ITSELF.items()]
    api.replies = [("Read", persona), *(("Edit", each) for each in edits), "Done."]
    claude("-p", "Remember this", "--permission-mode", "acceptEdits", cwd=bot)
    before = read_tree(bot)

    def is_whole(root, *also):
        for path, text in BY_HAND.items():
            assert text in (root / path).read_text("utf-8")
        request = sent(root)
        for text in [
            *(*also, *BY_ITSELF.values(), BY_HAND["CLAUDE.md"].strip(), "Ask Ann", "No dogs"),
            *("The accounts team", "thirty days", "Help article 27", "- gift-wrap: "),
        ]:
            assert text in request
        assert "REFERENCE-TEXT" not in request

    def edit(*exchanges):
        child = terminal("edit", "refund-desk", "--offline")
        for question, reply in [*exchanges, ("Apply it?", "y")]:
            child.expect_exact(question)
            child.expect_exact(">")
            child.send(f"{reply}\r")
        child.expect_exact("Changed ")
        child.expect(pexpect.EOF)

    is_whole(bot, "# Refund Desk")
    rule = "- Never promise a date."
    edit(("up to date now?", "3"), ("should change?", "never do"), ("never do?", "promise a date"))
    is_whole(bot, "# Refund Desk", rule)
    edited = read_tree(bot)
    assert edited["CLAUDE.md"].replace(f"{rule}\n".encode(), b"") == before["CLAUDE.md"]

    assert "No problems found" in botsmith("check", "--fix", bot).stdout
    upgraded = rule, "Give the search the path", "So does whatever comes from"
    is_whole(bot, *upgraded)

    edit(("should change?", "its name"), ("called?", "Bike Returns"))
    is_whole(bot := bots / "bike-returns", "# Bike Returns", *upgraded)

    botsmith("new", "--from", "bike-returns", "--name", "Warranty", "--yes")
    is_whole(bots / "warranty", "# Warranty", *upgraded)
    assert "No problems found" in botsmith("check", bots).stdout

    for expected in None, edited, before:
        botsmith("undo", bot.name)
        is_whole(bot := bots / "refund-desk", "# Refund Desk")
        assert expected in (None, read_tree(bot))


def test_a_bot_in_format_2_loads_checks_clean_and_keeps_its_choices(botsmith, sent, home):
    bot = shutil.copytree(REPOSITORY / "tests/fixtures/format-2", home / "stored")
    assert json.loads(botsmith("check", "--format", "json", cwd=bot).stdout) == []
    write_tree(home, {"new.md": "Grüße aus Köln."})
    botsmith("knowledge", "add", home / "new.md", cwd=bot)

    listed = json.loads(botsmith("knowledge", "list", "--format", "json", cwd=bot).stdout)
    assert [each["left_out"] for each in listed if each["name"] == "handbook"] == [
        ["handbook/old.md"]
    ]
    request = sent(bot)
    for text in "# Refund Desk", "thirty days", "Grüße aus Köln.", "returns.md | ", "- pack: ":
        assert text in request
    assert "REFERENCE-TEXT" not in request
