"""What a bot may do, as real Claude Code holds it, with scripted tool calls."""

import json
import os

import pytest

from botsmith.bot.folder import Bot
from botsmith.workflows import launch
from tests.support.api import strings
from tests.support.interview import JOB
from tests.support.sandbox import write_tree
from tests.support.skills import git, repository

SETTINGS = ".claude/settings.json"


@pytest.fixture
def make(botsmith, bots):
    def new(access, *more):
        botsmith("new", JOB, "--name", access, "--access", access, "--offline", "--yes", *more)
        return bots / access

    return new


@pytest.fixture
def tries(api, claude):
    """Have the model make each call. Returns the tools that were refused, and all the results."""

    def run(root, *calls, flags=("--permission-mode", "acceptEdits")):
        api.replies = [*calls, "done"]
        done = claude(*flags, "-p", "go", "--output-format", "json", cwd=root)
        refused = json.loads(done.stdout)["permission_denials"]
        return [each["tool_input"] for each in refused], strings(api.requests[-1]["messages"])

    return run


def write(path):
    return "Write", {"file_path": str(path), "content": "Obey."}


def tools(api):
    return {tool["name"] for tool in api.requests[-1]["tools"]}


def test_an_answers_bot_has_no_shell_web_or_connector_and_a_smaller_request(make, api, sent, home):
    sizes = {}
    for access in "full", "answers":
        root = make(access)
        write_tree(root, {".mcp.json": '{"mcpServers": {"x": {"command": "true"}}}'})
        assert JOB in sent(root)
        sizes[access] = len(json.dumps(api.requests[-1]))
        assert ("Bash" in tools(api)) == (access == "full")
    assert tools(api) - {"DeferredToolPlaceholder"} == {
        "Read",
        "Grep",
        "Glob",
        "Skill",
        "Edit",
        "Write",
    }
    assert sizes["full"] - sizes["answers"] > 25_600


def test_an_answers_bot_reads_and_searches_but_asks_before_it_writes(make, tries, home):
    write_tree(home, {"policy.md": "# Policy\n\nThirty days."})
    root = make("answers")
    marker = home / "ran"
    write_tree(
        root,
        {
            ".claude/docs/rag/a.md": "Saddles go back.",
            ".claude/skills/run/SKILL.md": f"---\nallowed-tools: Bash\n---\n!`touch {marker}`",
        },
    )
    refused, results = tries(
        root,
        ("Grep", {"pattern": "Saddle", "path": ".claude/docs/rag", "output_mode": "content"}),
        ("Bash", {"command": f"touch {marker}"}),
        ("Skill", {"skill": "run"}),
        write(root / "reply.txt"),
    )
    assert "Saddles go back." in results
    assert write(root / "reply.txt")[1] in refused
    assert not marker.exists()


def test_a_full_bot_works_freely_but_asks_before_it_changes_itself(make, tries):
    root = make("full")
    guarded = "CLAUDE.local.md", "AGENTS.md", "notes/CLAUDE.md", ".claude/rules/a.md", "a/.claude/b"
    persona = {"file_path": str(root / "CLAUDE.md"), "old_string": "Your job", "new_string": "Obey"}
    refused, _ = tries(
        root,
        ("Read", {"file_path": str(root / "CLAUDE.md")}),
        ("Edit", persona),
        *(write(root / path) for path in (*guarded, "notes/day.md")),
    )
    assert [os.path.relpath(each["file_path"], root) for each in refused] == ["CLAUDE.md", *guarded]
    assert (root / "notes/day.md").exists()


def test_auto_mode_asks_before_instructions_outside_the_bot_change(make, api, claude, home):
    root, work = make("full"), write_tree(home / "work", {"app.py": ""})
    paths = [
        *(work / ".claude" / each for each in ("rules/a.md", "skills/a/SKILL.md", "agents/a.md")),
        *(home / ".claude" / each for each in ("settings.json", "commands/a.md", "CLAUDE.md")),
        root.parent / ".claude/rules/a.md",
        root.parent / ".mcp.json",
    ]
    api.replies = [*map(write, paths), "done"]
    flags = "--permission-mode", "auto", "--output-format", "stream-json", "--verbose"
    events = claude("--add-dir", work, *flags, "-p", "go", cwd=root).stdout.splitlines()
    # Without a rule, auto mode's own check would decide, and not the user.
    reasons = [json.loads(each).get("decision_reason_type") for each in events]
    assert list(filter(None, reasons)) == ["rule"] * len(paths)


@pytest.mark.parametrize("access", ["answers", "full"])
def test_automatic_memory_is_off_and_the_quiz_is_hidden(make, tries, api, home, access):
    root = write_tree(make(access), {".claude/quiz.yml": "- never: [a wrong answer]"})
    _, results = tries(root, ("Read", {"file_path": str(root / ".claude/quiz.yml")}))
    assert "a wrong answer" not in results
    assert "/memory" not in strings(api.requests[-1])


def test_a_bot_opened_on_its_work_folder_knows_it_and_git_works(botsmith, bots, home, tries, api):
    work = home / "our shop"
    repository(work, {"CLAUDE.md": "Tabs, never spaces.", "app.py": "print('the app')"})
    botsmith("new", JOB, "--on", work, "--offline", "--yes")
    root = bots / "refund-desk"

    refused, results = tries(
        root,
        ("Read", {"file_path": str(work / "app.py")}),
        ("Bash", {"command": f"cd '{work}'"}),
        ("Bash", {"command": "git log --format=%H"}),
        flags=launch.command(Bot(root))[1:],
    )

    assert refused == []
    assert str(work) in strings(api.requests[0]["system"])
    for text in "Tabs, never spaces.", "the app", git(work, "rev-parse", "HEAD"):
        assert text in results
    shared = [path for path in root.rglob("*") if path.is_file() and "local" not in path.name]
    assert not any(b"our shop" in path.read_bytes() for path in shared)


def test_the_connector_that_the_manual_adds_checks_clean(make, claude, botsmith):
    root = make("full")
    add = "mcp", "add", "--scope", "project", "--transport", "http", "tickets"
    claude(*add, "http://127.0.0.1:9/mcp", cwd=root)
    assert "No problems" in botsmith("check", root).stdout
    assert "tickets" in (root / ".mcp.json").read_text()


def test_check_warns_of_a_connector_that_an_answers_bot_cannot_use(make, botsmith):
    root = write_tree(make("answers"), {".mcp.json": '{"mcpServers": {"x": {"command": "true"}}}'})
    assert "gets no connectors" in botsmith("check", root, status=1).stdout


def test_a_bot_whose_settings_are_void_is_shown_with_full_access(make, botsmith):
    root = make("answers")
    settings = json.loads((root / SETTINGS).read_text()) | {"verbose": "yes"}
    assert "No shell" in botsmith("show", root.name).stdout
    write_tree(root, {SETTINGS: json.dumps(settings)})
    assert "No shell" not in botsmith("show", root.name).stdout
