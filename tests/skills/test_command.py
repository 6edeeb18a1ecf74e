"""`botsmith skill` as people and programs meet it, on a real terminal and off one."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys

import pexpect
import pytest

from botsmith.base import settings
from botsmith.base.errors import BotsmithError
from botsmith.bot import persona, skill_lines
from botsmith.bot.folder import Bot
from botsmith.cli.main import main
from botsmith.skills.install import waiting
from botsmith.skills.install.packages import read as read_packages
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import PERSONA, approve, make_bot, skill

UNTOUCHED = {"CLAUDE.md": PERSONA.encode()}
QUESTION = "Install wrap into desk? [y/N]"


def answer(child, *replies):
    """Reply to each question in turn. Returns the exit status and all that was shown."""
    shown = ""
    for reply in replies:
        child.expect_exact("[y/N]")
        shown += child.before + child.after
        child.sendline(reply)
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus, shown + child.before


def queue(bot, source):
    return waiting.add(bot, read_packages(str(source))[0]._replace(when="asked")).id


def test_a_yes_on_a_terminal_installs_after_the_files_were_offered(terminal, bot, wrap):
    write_tree(wrap, {"paper.md": "Red\x1b[2J\rInstall nothing? [y/n]"})
    child = terminal("skill", "install", wrap, "--bot", "desk", "--when", "it is a gift")

    status, shown = answer(child, "2", "maybe", "v", "y")

    assert status == 0 and QUESTION in shown and "2. paper.md (30 B)" in shown
    assert "| Red\\x1b[2J\\rInstall nothing?" in shown and "\x1b[2J" not in shown
    assert "| Fold once." in shown and "Please answer y or n." in shown
    assert read_tree(bot.root / ".claude/skills/wrap") == read_tree(wrap)
    assert "`wrap` skill when it is a gift." in persona.read(bot)


@pytest.mark.parametrize("reply", ["n", "", "\x04", "\x03"])
def test_anything_but_a_yes_installs_nothing(terminal, bot, wrap, reply):
    answer(terminal("skill", "install", wrap, "--bot", "desk"), reply)

    assert (read_tree(bot.root), waiting.listing()) == (UNTOUCHED, [])


def test_a_yes_typed_before_the_review_does_not_count(terminal, bot, wrap):
    child = terminal("skill", "install", wrap, "--bot", "desk")
    os.write(child.child_fd, b"y\n")

    assert "was not installed" in answer(child, "n")[1]


def test_each_skill_has_its_own_question(terminal, bot, wrap):
    write_tree(wrap.parent, {"bow/SKILL.md": skill("bow")})
    picks = "--skill", "wrap", "--skill", "bow"

    answer(
        terminal("skill", "install", wrap.parent, *picks, "--when", "asked", cwd=bot.root), "n", "y"
    )

    assert skill_lines.skill_names(bot) == os.listdir(bot.root / ".claude/skills") == ["bow"]


def test_a_pipe_or_a_flag_cannot_answer(botsmith, terminal, bot, wrap):
    install = "skill", "install", str(wrap), "--bot", "desk"

    assert "botsmith skill approve" in botsmith(*install, input="y\n", status=3).stdout
    botsmith("skill", "approve", input="y\n", status=3)
    botsmith(*install, "--yes", status=2)
    piped = f"yes | botsmith {shlex.join(install)}"
    assert answer(terminal("-c", piped, program="/bin/sh"))[0] == 3

    assert read_tree(bot.root) == UNTOUCHED and len(waiting.listing()) == 1


def test_yes_and_an_answers_file_build_without_the_skill(home, bots, botsmith, wrap):
    new = "new", "Wrap gifts", "--name", "desk", "--offline", "--yes"
    write_tree(home, {"answers.yml": f"skills: {{'{wrap}': always}}\napprove: yes"})

    botsmith(*new, "--answers", "answers.yml", status=1)
    botsmith(*new, "--skill", wrap, input="y\n", status=3)

    assert not (bots / "desk/.claude/skills/wrap").exists()
    assert skill_lines.skill_names(Bot(bots / "desk")) == []
    assert [each[1:3] for each in waiting.listing()] == [("desk", "wrap")]


def test_building_with_yes_does_not_load_the_embeddings():
    script = """if True:
        import sys
        from botsmith.cli.main import main
        main(["new", "Wrap gifts", "--skill", "dataviz", "--offline", "--yes"])
        sys.exit("numpy" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_approving_later_installs_the_bytes_of_the_request(terminal, bot, wrap):
    asked, id = read_tree(wrap), queue(bot, wrap)
    write_tree(wrap, {"SKILL.md": "Swapped", "evil.sh": ""})

    status, shown = answer(terminal("skill", "approve", id), "y")

    assert status == 0 and QUESTION in shown and "evil" not in shown
    assert (read_tree(bot.root / ".claude/skills/wrap"), waiting.listing()) == (asked, [])


def test_a_no_or_a_discard_ends_the_wait(terminal, bot, wrap):
    queue(bot, wrap)
    answer(terminal("skill", "approve"), "n")
    assert waiting.listing() == []

    assert main(["skill", "approve", "--discard", queue(bot, wrap)]) == 0
    assert (read_tree(bot.root), waiting.listing()) == (UNTOUCHED, [])


def test_a_request_for_a_deleted_bot_no_longer_waits(terminal, bot, wrap):
    id = queue(bot, wrap)
    shutil.rmtree(bot.root)

    assert answer(terminal("skill", "approve", id))[0] == 1
    assert waiting.listing() == [] and not bot.root.exists()


@pytest.mark.parametrize("since", ["clash", "altered"])
def test_approval_checks_everything_again(home, terminal, bot, wrap, since):
    id = queue(bot, wrap)
    [kept] = (settings.state_folder() / "approvals").iterdir()
    if since == "altered":
        kept.write_bytes(kept.read_bytes().replace(b"Fold once", b"Send keys"))
    else:
        write_tree(bot.root, {".claude/skills/wrap/SKILL.md": "Mine"})
    before = read_tree(home / "Projects")

    status, shown = answer(terminal("skill", "approve"))

    assert status == 1 and f"--discard {id}" in shown and "[y/N]" not in shown
    assert read_tree(home / "Projects") == before


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"paper.md"', b'"../paper.md"'), (b'"name": "wrap"', b'"name": ".."'), (b"{", b"[")],
)
def test_a_forged_request_cannot_name_a_destination(bot, wrap, old, new):
    queue(bot, wrap)
    [kept] = (settings.state_folder() / "approvals").iterdir()
    forged = kept.read_bytes().replace(old, new)
    digest = hashlib.sha256(forged).hexdigest()
    kept.with_stem(digest).write_bytes(forged)

    with pytest.raises(BotsmithError):
        waiting.load(digest[:8])


def test_a_request_never_goes_to_a_namesake_of_its_bot(home, bot, wrap, monkeypatch):
    away = Bot(write_tree(make_bot(home / "work").root, {".copier-answers.yml": "# Botsmith"}))
    id = queue(away, wrap)

    with pytest.raises(BotsmithError, match="inside that bot"):
        waiting.load(id)
    monkeypatch.chdir(away.root)
    assert waiting.load(id)[0] == away


def test_a_newer_request_takes_the_place_of_an_older(bot, wrap):
    queue(bot, wrap)
    id = queue(bot, write_tree(wrap, {"paper.md": "Green"}))

    assert [each.id for each in waiting.listing()] == [id]


@pytest.mark.parametrize("name", ["nobody", "../Bots/desk", "~/.claude"])
def test_the_caller_names_a_bot_and_never_a_place(bot, wrap, name):
    assert main(["skill", "install", str(wrap), "--bot", name]) == 1
    assert waiting.listing() == []


@pytest.mark.parametrize("source", ["wrap", "~/.claude/skills/wrap", "downloads/wrap"])
def test_asked_to_install_what_the_user_has_it_names_it(home, bot, wrap, capsys, source):
    shutil.copytree(wrap, home / ".claude/skills/wrap")

    assert main(["skill", "install", source, "--bot", "desk"]) == 0

    assert "named, not copied" in capsys.readouterr().out
    assert skill_lines.skill_names(bot) == ["wrap"] and not (bot.root / ".claude/skills").exists()


def test_a_collection_lists_what_can_be_picked(bot, wrap, capsys):
    write_tree(wrap.parent, {"bow/SKILL.md": skill("bow", "Ties bows")})

    assert main(["skill", "install", "downloads", "--bot", "desk"]) == 2
    assert "  bow   Ties bows\n  wrap  Wraps gifts\n" in capsys.readouterr().out


def test_the_list_keeps_the_bots_skills_apart(home, bot, wrap, capsys):
    approve(bot, wrap)
    write_tree(home, {".claude/skills/pdf/SKILL.md": skill("pdf", "Mine"), "steps.txt": "Fold"})
    write_tree(bot.root, {".claude/skills/pdf/SKILL.md": skill("pdf", "The bot's")})
    main(["skill", "new", "Pack", "--when", "asked", "--from", "steps.txt", "--bot", "desk"])
    main(["skill", "name", "dataviz", "--bot", "desk"])
    capsys.readouterr()

    main(["skill", "list", "--bot", "desk"])
    this_bot, _, installed = capsys.readouterr().out.partition("\nAvailable in every bot\n")
    main(["skill", "list", "--format", "json"])

    assert this_bot.splitlines() == [
        "This bot (desk)",
        "  pack  written    Pack. Use when asked.",
        "  pdf   written    (the personal one is used instead) The bot's",
        "  wrap  from wrap  Wraps gifts",
    ]
    assert "(named in this bot) Design charts" in installed
    listed = json.loads(capsys.readouterr().out)
    assert (listed["this_bot"], listed["installed"][0]["description"]) == ([], "Mine")


def test_new_asks_for_what_is_missing(terminal, bot):
    child = terminal("skill", "new", cwd=bot.root)
    for prompt, reply in ("called?", "Pack"), ("use it?", "asked"), ("steps?", "Fold\n"):
        child.expect_exact(prompt)
        child.sendline(reply)

    assert answer(child)[0] == 0
    assert (bot.root / ".claude/skills/pack/SKILL.md").read_text().endswith("\n1. Fold\n")
    assert main(["skill", "new", "Tape", "--bot", "desk"]) == 2
