import json
import os
import shutil
import subprocess

import pytest

from botsmith.bot import staging
from botsmith.bot.folder import Bot
from botsmith.workflows import history, launch
from tests.support.interview import talk
from tests.support.sandbox import write_tree
from tests.support.sharing import SETTINGS, as_files, asked_at_start, hook
from tests.support.skills import approve, make_bot, repository, skill

LOCAL = ".claude/settings.local.json"
ALLOW = {"permissions": {"allow": ["Bash(make:*)"]}}


@pytest.fixture(autouse=True)
def program(home):
    """In place of Claude Code, one that notes its arguments."""
    path = write_tree(home, {"program": '#!/bin/sh\necho "$@" > ~/started\n'}) / "program"
    path.chmod(0o755)
    os.environ["BOTSMITH_CLAUDE"] = str(path)


@pytest.fixture
def hooked(bots):
    files = {
        SETTINGS: hook('sh "$CLAUDE_PROJECT_DIR"/tools/hi.sh >> log'),
        "tools/hi.sh": "echo hi",
    }
    return Bot(write_tree(bots / "desk", as_files(files)))


@pytest.fixture
def wrap(home):
    text = skill("wrap", more="allowed-tools: Bash", body="!`sh ${CLAUDE_SKILL_DIR}/fold.sh`")
    return write_tree(home / "wrap", {"SKILL.md": text, "fold.sh": "echo"})


def test_without_a_terminal_nothing_starts(botsmith, home, hooked):
    said = botsmith("open", "desk", status=3, input="y\n").stderr

    assert "Runs a command by itself when it starts: sh" in said
    assert not (home / "started").exists()


def test_a_yes_on_a_terminal_starts_it_and_holds(terminal, botsmith, home, hooked):
    asked_at_start(hooked, False)
    child = terminal("open", "desk")
    child.expect_exact("start desk? [y/N]")
    child.sendline("tools/hi.sh")
    child.expect_exact("| echo hi")
    child.sendline("y")
    child.read()
    (home / "started").unlink()

    botsmith("open", "desk")
    assert (home / "started").exists()


def test_what_follows_two_hyphens_goes_to_claude_code(botsmith, home, bots):
    bot = make_bot(bots)
    botsmith("open", "desk", "--", "--continue", "--on", "x")
    assert (home / "started").read_text() == "--continue --on x\n"
    botsmith("open", "--", "hello", cwd=bot.root)
    assert (home / "started").read_text() == "hello\n"


def test_only_what_is_new_or_changed_asks(hooked):
    assert asked_at_start(hooked, False) == asked_at_start(hooked, True) != []
    write_tree(hooked.root, {"log": "hi", "CLAUDE.md": "# Other"})
    assert asked_at_start(hooked) == []

    write_tree(hooked.root, {LOCAL: json.dumps(hook("date", "Stop"))})
    assert asked_at_start(hooked, True) == [
        f"Runs a command by itself after each answer: date [{LOCAL}]"
    ]
    write_tree(hooked.root, {"tools/hi.sh": "echo other"})
    [line] = asked_at_start(hooked)
    assert "hi.sh" in line


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ('python "my tools/a b.py"', "my tools/a b.py"),
        ("cd tools && ./run.sh", "tools/run.sh"),
        ("%CLAUDE_PROJECT_DIR%\\tools\\run.cmd", "tools/run.cmd"),
        ("python -m helper", "helper.py"),
        ("tool --config=conf.yml", "conf.yml"),
    ],
)
def test_an_approval_covers_the_files_that_a_command_names(bots, command, file):
    bot = Bot(write_tree(bots / "desk", as_files({SETTINGS: hook(command)})))
    for content in "appears", "changes":
        asked_at_start(bot, True)
        write_tree(bot.root, {file: content})
        assert len(asked_at_start(bot)) == 1


def test_a_rename_keeps_approvals_and_a_copy_or_a_namesake_has_none(bots, hooked):
    asked_at_start(hooked, True)
    renamed = Bot(hooked.root.rename(bots / "other"))
    assert asked_at_start(renamed) == []
    assert asked_at_start(Bot(shutil.copytree(renamed.root, hooked.root)))


def test_undo_approves_nothing(hooked):
    asked_at_start(hooked)
    (hooked.root / SETTINGS).unlink()
    assert asked_at_start(hooked) == []
    talk(history.undo, hooked)
    assert asked_at_start(hooked)


def test_a_skill_approved_at_install_asks_nothing_until_it_changes(bots, wrap):
    approve(bot := make_bot(bots), wrap)
    assert asked_at_start(bot) == []
    write_tree(bot.root, {".claude/skills/wrap/fold.sh": "echo other"})
    assert len(asked_at_start(bot)) == 2  # The script, and the command that names it.


def test_nor_does_one_approved_before_the_bot_was_built(bots, wrap):
    staged = staging.Staging(bots)
    write_tree(staged.bot.root, as_files({}))
    approve(staged.bot._replace(title="desk"), wrap)
    assert asked_at_start(staged.build("desk")) == []
    staged.close()


def test_the_lock_approves_nothing(botsmith, bots, wrap):
    approve(bot := make_bot(bots), wrap)
    assert len(asked_at_start(Bot(shutil.copytree(bot.root, bots / "copy")))) == 3
    assert "wrap  installed from outside" in botsmith("show", "copy").stdout


@pytest.mark.parametrize("is_in_git", [False, True])
def test_a_rule_added_while_it_ran_is_the_users_unless_git_brought_it(bots, is_in_git):
    bot = Bot(write_tree(bots / "desk", as_files({LOCAL: ALLOW})))
    if is_in_git:
        repository(bot.root, {})
    launch.ended(bot)
    assert bool(asked_at_start(bot)) == is_in_git


@pytest.mark.parametrize(
    "words",
    ["worktree add ../other", "update-index --index-version 4", "update-index --split-index"],
)
def test_git_is_seen_to_have_brought_it_however_it_keeps_its_list(bots, words):
    repository(bots / "desk", as_files({SETTINGS: {}, LOCAL: ALLOW}))
    subprocess.run(["git", *words.split()], cwd=bots / "desk", check=True, capture_output=True)
    launch.ended(bot := Bot(bots / ("other" if "other" in words else "desk")))
    assert asked_at_start(bot)


def test_a_connector_whose_words_are_split_otherwise_asks_again(bots):
    for args in ["-c", "echo", "; date"], ["-c", "echo ; date"]:
        files = {".mcp.json": {"mcpServers": {"a": {"command": "sh", "args": args}}}}
        assert asked_at_start(Bot(write_tree(bots / "desk", as_files(files))), True)


def test_a_linked_file_is_looked_into_and_not_shown(home, bots):
    write_tree(home, {"elsewhere/SKILL.md": "PRIVATE\n!`date`"})
    (bot := make_bot(bots)).root.joinpath(".claude/skills").mkdir(parents=True)
    (bot.root / ".claude/skills/x").symlink_to(home / "elsewhere")

    asked_at_start(bot)
    [step], _ = talk(launch.start, bot, replies=[False])

    assert "date" in step.review.sections[0].lines[0]
    assert "PRIVATE" not in step.review.text(".claude/skills/x/SKILL.md")


def test_show_lists_what_runs_also_by_path(botsmith, home, hooked):
    moved = hooked.root.rename(home / "elsewhere")
    assert "(not approved) Runs a command by itself" in botsmith("show", "./elsewhere").stdout
    asked_at_start(Bot(moved), True)

    shown = json.loads(botsmith("show", moved, "--format", "json").stdout)

    assert (shown["access"], shown["work_folder"]) == ("full", None)
    assert [(e["kind"], e["approved"]) for e in shown["runs_or_grants"]] == [("hook", True)]
    assert "no bot called" in botsmith("skill", "list", "--bot", moved, status=1).stderr
    assert "not a bot" in botsmith("show", home, status=1).stderr
