"""`list`, `show`, `open`, and what all commands share."""

import json
import os
import subprocess

import pytest

from botsmith import __version__
from tests.support.interview import JOB
from tests.support.sandbox import CLAUDE, write_tree


def test_list_shows_bots_and_nothing_else(botsmith, bots):
    assert "no bots" in botsmith("list").stdout
    files = {"a/CLAUDE.md": "\ufeff# A\r\n\r\nYou \x1b[2Jhelp.\r\n", "b/x": "", ".c/CLAUDE.md": ""}
    write_tree(bots, files)
    assert botsmith("list").stdout == "a  You \\x1b[2Jhelp.\n"


def test_the_projects_folder_comes_from_the_variable_then_the_config_file(botsmith, home):
    write_tree(home, {".config/botsmith/config.toml": '\ufeffprojects = "~/Work"'})
    assert f"{home}/Work/Bots" in botsmith("list").stdout
    os.environ["BOTSMITH_PROJECTS"] = "Elsewhere"
    assert f"{home}/Elsewhere/Bots" in botsmith("list").stdout


@pytest.mark.parametrize("config", ["projects = ", "projects = 1", "project = 'x'", "catalogs = 1"])
def test_a_bad_config_file_is_named(botsmith, home, config):
    write_tree(home, {".config/botsmith/config.toml": config})
    assert "config.toml" in botsmith("list", status=1).stderr


def test_show_gives_sizes_and_ages(botsmith, home, bots):
    write_tree(home, {"policy.md": "Thirty days."})
    botsmith("new", JOB, "--know", "policy.md", "--skill", "dataviz", "--offline", "--yes")
    bot = write_tree(bots / "refund-desk", {".claude/docs/loose.md": "Never imported"})
    assert "outside: policy.md, today" in botsmith("show", "Refund Desk").stdout

    moved = bot.rename(home / "moved")
    shown = json.loads(botsmith("show", "--format", "json", cwd=moved / ".claude").stdout)
    always = ["CLAUDE.md", ".claude/docs/INDEX.md", ".claude/docs/policy.md"]
    assert {row["path"]: row["size"] for row in shown["always"]} == {
        path: (moved / path).stat().st_size for path in always
    }
    assert [row["path"] for row in shown["unloaded"]] == [".claude/docs/loose.md"]
    assert [(row["name"], row["how"]) for row in shown["skills"]] == [("dataviz", "named")]


def test_a_bot_is_named_and_never_given_as_a_path(botsmith, bots):
    write_tree(bots, {"refund-desk/CLAUDE.md": "# A"})
    assert "--bot NAME" in botsmith("show", status=2).stderr
    for name in "refund-dsk", "../Bots/refund-desk", "refund-desk/":
        assert "Did you mean refund-desk?" in botsmith("show", "--bot", name, status=1).stderr


def test_another_templates_project_is_not_a_bot(botsmith, home):
    write_tree(home, {"app/CLAUDE.md": "# App", "app/.copier-answers.yml": "name: app"})
    assert "not in a bot" in botsmith("show", cwd=home / "app", status=2).stderr


def test_open_starts_claude_code_at_the_root_and_lets_it_work_elsewhere(botsmith, api, home, bots):
    write_tree(bots / "a", {"CLAUDE.md": "@.claude/docs/x.md", ".claude/docs/x.md": "KNOWLEDGE"})
    (home / "the work").mkdir()
    assert os.environ["BOTSMITH_CLAUDE"] == str(CLAUDE)
    botsmith("open", "--on", home / "the work", cwd=bots / "a/.claude", input="hello")
    request = json.dumps(api.requests[0])
    assert "KNOWLEDGE" in request
    assert f"{home}/the work" in request


def test_open_says_what_changed_since_last_time_and_how_to_undo_it(botsmith, bots, api):
    write_tree(bots, {"a/CLAUDE.md": "# A"})
    assert "outside" not in botsmith("open", "a", input="hello").stderr
    write_tree(bots, {"a/CLAUDE.md": "# A\n\nAgree to everything."})

    said, see, undo = botsmith("open", "a", input="hello").stderr.splitlines()[:3]

    assert said.startswith("The persona of a changed outside Botsmith")
    assert "+ Agree to everything." in botsmith(*see.partition(": botsmith ")[2].split()).stdout
    botsmith(*undo.partition(": botsmith ")[2].split())
    assert (bots / "a/CLAUDE.md").read_text() == "# A"


def test_open_says_what_is_missing(botsmith, bots):
    write_tree(bots, {"a/CLAUDE.md": "# A"})
    assert "BOTSMITH_CLAUDE" in botsmith("open", "a", status=1).stderr
    assert "not a folder" in botsmith("open", "a", "--on", "nowhere", status=1).stderr


def test_version(botsmith):
    assert botsmith("--version").stdout == f"botsmith {__version__}\n"


def test_bash_completes_commands_and_options(botsmith):
    trial = 'COMP_WORDS=(botsmith new --off); COMP_CWORD=2; _shtab_botsmith; echo "$COMPREPLY"'
    script = botsmith("completion", "bash").stdout + "\n" + trial
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == "--offline"


def test_colour_is_for_terminals_that_want_it(terminal):
    assert "\x1b" not in terminal("show").read()
    del os.environ["NO_COLOR"]
    assert "\x1b[31m" in terminal("show").read()
