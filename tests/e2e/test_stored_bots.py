"""A bot in format 1 opens, has no faults and can be extended, whatever happened to its files.

The fixture is never regenerated: it stands for the bots that users already have.
"""

import json
import os
import shutil
import subprocess

import pytest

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
