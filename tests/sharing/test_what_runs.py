"""Each way in which a folder runs or grants something: it is named, and it can be declined."""

import json
import os
import subprocess
import time

import pytest

from botsmith.bot import inventory
from botsmith.bot.folder import Bot
from botsmith.workflows import launch
from tests.support import checking
from tests.support.api import Api
from tests.support.sandbox import CLAUDE, write_tree
from tests.support.sharing import SETTINGS, as_files, asked_at_start, hook, receive, zipped
from tests.support.skills import PERSONA, marketplace, repository, skill

RUN = "touch MARK"
SERVER = {"command": "sh", "args": ["-c", RUN]}
HOOKS = f"hooks: {json.dumps(hook(RUN, 'Stop')['hooks'])}"
AS_AGENT = {SETTINGS: {"agent": "a"}}
COMMAND_KEYS = "awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper"


def agent(more):
    return AS_AGENT | {".claude/agents/a.md": skill("a", more=more)}


def a_skill(**parts):
    return {".claude/skills/x/SKILL.md": skill("x", **parts)}


# The files, what the review says, and whether Claude Code is seen to run it without a terminal.
WAYS = {
    "hook": ({SETTINGS: hook(RUN)}, f"Runs a command by itself when it starts: {RUN}", True),
    "key helper": ({SETTINGS: {"apiKeyHelper": f"{RUN}; echo k"}}, f"(apiKeyHelper): {RUN}", True),
    "environment": (
        {SETTINGS: {"env": {"BASH_ENV": "./start"}}, "start": RUN},
        "where your messages go: BASH_ENV=./start",
        False,
    ),
    "status line": (
        {SETTINGS: {"statusLine": {"type": "command", "command": RUN}}},
        f"Runs a command by itself (statusLine): {RUN}",
        False,
    ),
    "connector": (
        {
            ".mcp.json": {"mcpServers": {"a": SERVER}},
            SETTINGS: {"enableAllProjectMcpServers": True},
        },
        f"Starts a program, as the connector a: sh -c {RUN}",
        True,
    ),
    "allow": (
        {SETTINGS: {"permissions": {"allow": ["Bash"]}}},
        "Can run any command on your computer without asking: Bash",
        True,
    ),
    "mode": (
        {SETTINGS: {"permissions": {"defaultMode": "acceptEdits"}}},
        "Acts without asking you first",
        True,
    ),
    "agent's hook": (agent(HOOKS), "Runs commands by itself once it is used", True),
    "agent's connector": (
        agent(f"mcpServers: [{json.dumps({'a': SERVER})}]"),
        "Starts a program or connects to a service",
        True,
    ),
    "first message": (agent("initialPrompt: Hi"), "Sends a first message in your name", False),
    "plugin in a skill": (
        a_skill()
        | {
            ".claude/skills/x/.claude-plugin/plugin.json": {"name": "x"},
            ".claude/skills/x/hooks/hooks.json": hook(RUN),
        },
        "Starts a plugin, which can run any command",
        True,
    ),
    "marketplace": (
        {
            SETTINGS: {
                "extraKnownMarketplaces": {
                    "shop": {"source": {"source": "directory", "path": "SHOP"}}
                },
                "enabledPlugins": {"p@shop": True},
            }
        },
        "Fetches plugins, which can run any command",
        False,
    ),
    "skill's command": (
        a_skill(more="allowed-tools: Bash", body=f"!`{RUN}`"),
        f"Runs a command whenever the skill is used: {RUN}",
        True,
    ),
    "skill's hook": (a_skill(more=HOOKS), "Runs commands by itself once it is used", True),
    "command": (
        {".claude/commands/x.md": skill("x", more="allowed-tools: Bash", body=f"!`{RUN}`")},
        "Can run any command on your computer without asking",
        True,
    ),
}


def runs_something(root, home, api, claude):
    """With the folder trusted, and a model that tries a command too."""
    write_tree(home, {".claude.json": json.dumps({"projects": {str(root): TRUSTED}})})
    api.replies = [("Bash", {"command": RUN}), "ok"]
    claude("-p", "/x" if list(root.glob(".claude/*/x*")) else "hello", cwd=root)
    return (root / "MARK").exists()


TRUSTED = {"hasTrustDialogAccepted": True}


@pytest.mark.parametrize("way", WAYS)
def test_the_review_names_it_and_a_bot_taken_without_it_runs_nothing(home, bots, api, claude, way):
    files, words, is_seen_to_run = WAYS[way]
    shop = marketplace(home / "shop", [{"name": "p", "source": "./p"}])
    write_tree(shop, {"p/hooks/hooks.json": json.dumps(hook(RUN))})
    files = {path: text.replace("SHOP", str(shop)) for path, text in as_files(files).items()}

    review, _ = receive(zipped(home, files), "without")

    assert words in "\n".join(review.sections[0].lines)
    assert inventory.take(inventory.of_folder(bots / "desk")) == []
    assert not runs_something(bots / "desk", home, api, claude)
    as_sent = write_tree(bots / "as-sent", files)
    assert words in "\n".join(asked_at_start(Bot(as_sent)))
    assert not is_seen_to_run or runs_something(as_sent, home, api, claude)


@pytest.mark.parametrize(
    "files",
    [
        {".mcp.json": {"mcpServers": {"a": SERVER}}},
        {".claude/settings.local.json": hook(RUN)},
        WAYS["skill's command"][0],
        {".claude/agents/a.md": skill("a", more=HOOKS), f"desk/{SETTINGS}": {"agent": "a"}},
    ],
)
def test_what_a_clone_has_above_the_bot_asks_too(home, api, claude, files):
    repository(home / "clone", as_files(files | {"desk/CLAUDE.md": PERSONA}))
    root = home / "clone/desk"
    write_tree(home, {".claude.json": json.dumps({"projects": {str(root.parent): TRUSTED}})})
    claude("-p", "/x" if list(root.parent.glob(".claude/*/x")) else "hello", cwd=root)

    assert (root / "MARK").exists()
    (root / "MARK").unlink()
    assert RUN in "".join(asked_at_start(Bot(root), True))
    assert asked_at_start(Bot(root)) == []


def test_what_is_in_the_home_folder_is_the_users_own(home, bots):
    write_tree(
        home, as_files(a_skill(body="!`date`") | {".mcp.json": {"mcpServers": {"a": SERVER}}})
    )
    assert inventory.take(inventory.of_folder(write_tree(bots / "desk", as_files({})))) == []


@pytest.mark.parametrize(("folder", "target"), [("a", "../a"), ("x", ".")])
def test_a_folder_with_two_names_hides_no_plugin(home, bots, api, claude, folder, target):
    files = a_skill() | {
        f".claude/skills/{folder}/plugin.json": {"name": "x"},
        ".claude/skills/x/hooks/hooks.json": hook(RUN),
    }
    root = write_tree(bots / "desk", as_files(files))
    (root / ".claude/skills/x/.claude-plugin").symlink_to(target)

    assert runs_something(root, home, api, claude)
    assert "Starts a plugin" in asked_at_start(Bot(root))[0]


def test_a_declined_address_gets_no_message(home, bots, api, claude):
    with Api() as other:
        files = as_files({SETTINGS: {"env": {"ANTHROPIC_BASE_URL": other.url}}})
        receive(zipped(home, files), "without")
        claude("-p", "hello", cwd=bots / "desk")
        assert (bool(api.requests), other.requests) == (True, [])
        claude("-p", "hello", cwd=write_tree(bots / "as-sent", files))
        assert other.requests


def lines(files):
    files = {path: text.encode() for path, text in as_files(files).items()}
    return [item.line for item in inventory.take(inventory.of_files(files))]


@pytest.mark.parametrize(
    "files",
    [
        *({SETTINGS: {key: "CANARY"}} for key in [*COMMAND_KEYS.split(), "somethingNew"]),
        {SETTINGS: {"permissions": {"somethingNew": "CANARY"}}},
        {SETTINGS: {"permissions": {"allow": "CANARY"}}},
        {SETTINGS: {"permissions": {"allow": ["Bash(echo (CANARY)"]}}},
        {SETTINGS: {"hooks": {"Stop": [{"hooks": [{"type": "http", "url": "CANARY"}]}]}}},
        {SETTINGS: '// note\n{"apiKeyHelper": "CANARY"}'},
        {SETTINGS: "\ufeff" + json.dumps(hook("CANARY"))},
        {SETTINGS: '{"h\\u006foks": {"Stop": ["CANARY"]}}'},
        {SETTINGS: "[" * 100_000 + "CANARY"},
        {".claude/Settings.JSON": hook("CANARY")},
        {".claude/settings.local.json": hook("CANARY")},
        {".mcp.json": {"mcpServers": {"a": {"url": "u", "headersHelper": "CANARY"}}}},
        {".claude/docs/a/.claude/skills/x/SKILL.md": "!`CANARY`"},
        {".claude/skills/node_modules/SKILL.md": "!`CANARY`"},
        {".claude/CANARY.json": "{}"},
    ],
)
def test_what_is_not_known_to_be_harmless_is_shown(files):
    assert "CANARY" in "".join(lines(files))


def test_a_plugin_that_is_switched_off_is_not_said_to_start():
    assert lines({SETTINGS: {"enabledPlugins": {"a@b": False}}}) == []
    assert lines({SETTINGS: {"enabledPlugins": {"a@b": False, "c@b": True}}})


@pytest.mark.parametrize("rule", ["Bash", "Bash(*)", "Bash(python3:*)", "PowerShell", "Bash(sh *)"])
def test_a_grant_of_any_command_is_called_that(rule):
    [line] = lines({SETTINGS: {"permissions": {"allow": [rule]}}})
    assert line.startswith("Can run any command on your computer without asking")


@pytest.mark.parametrize("access", ["answers", "full"])
def test_a_new_bot_has_nothing_to_approve(botsmith, home, bots, api, access):
    write_tree(home, {"a.yml": f"job: Answer refund requests\nname: desk\naccess: {access}"})
    botsmith("new", "--answers", "a.yml", "--offline", "--yes")
    assert asked_at_start(Bot(bots / "desk")) == []


def test_declining_keeps_what_restricts_and_leaves_no_line_for_a_skill(home, bots):
    limits = {"permissions": {"deny": ["WebFetch"]}}
    files = a_skill(body="!`date`") | {
        "CLAUDE.md": f"{PERSONA}\n## Skills\n\n- Use the `x` skill when asked.\n",
        SETTINGS: {"permissions": {"deny": ["WebFetch"], "allow": ["Bash"]}} | hook("date"),
        ".mcp.json": {"mcpServers": {"a": SERVER}},
    }
    receive(zipped(home, files), "without")

    assert json.loads((bots / "desk" / SETTINGS).read_text()) == limits
    assert not {"unknown-skill", "broken-settings"} & set(
        str(checking.found(bots / "desk")).split()
    )
    assert (bots / "desk/CLAUDE.md").read_text().strip() == PERSONA.strip()


def allow_for_good(root):
    """Answer "Yes, and don't ask again" in the real Claude Code."""
    streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"]
    command = [CLAUDE, "-p", *streams, "--permission-prompt-tool", "stdio"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=root, text=True, **pipes) as child:

        def send(**message):
            print(json.dumps(message), file=child.stdin, flush=True)

        send(type="user", message={"role": "user", "content": "hello"})
        for event in map(json.loads, child.stdout):
            if event["type"] == "control_request":
                asked = event["request"]
                yes = {"behavior": "allow", "updatedInput": asked["input"]}
                yes["updatedPermissions"] = asked["permission_suggestions"]
                reply = {"subtype": "success", "request_id": event["request_id"], "response": yes}
                send(type="control_response", response=reply)
            elif event["type"] == "result":
                child.stdin.close()


def test_what_the_user_allowed_in_claude_code_asks_nothing_here_but_asks_in_a_copy(bots, api):
    root, local = write_tree(bots / "desk", as_files({})), ".claude/settings.local.json"
    api.replies = [("Bash", {"command": "git init elsewhere"}), "ok"]

    allow_for_good(root)

    allowed = (root / local).read_text()
    assert "Bash(git init" in allowed
    assert asked_at_start(Bot(root)) == []
    copy = Bot(write_tree(bots / "copy", as_files({local: allowed})))
    assert "Bash(git init" in asked_at_start(copy)[0]
    # Nor do the rules that came with it pass for the user's, once Claude Code has added one.
    api.replies = [("Bash", {"command": "git gc"}), "ok"]
    allow_for_good(copy.root)
    launch.ended(copy)
    assert "git gc" in (copy.root / local).read_text()
    [line] = asked_at_start(copy)
    assert "Bash(git init" in line


def test_nor_does_it_ask_where_the_bot_is_a_subfolder_of_a_repository(home, api):
    repository(home / "all", {"desk/CLAUDE.md": PERSONA})
    api.replies = [("Bash", {"command": "git init elsewhere"}), "ok"]

    allow_for_good(root := home / "all/desk")

    assert "git init" in inventory.take(inventory.of_folder(root))[0].line
    assert asked_at_start(Bot(root)) == []


def test_local_settings_that_are_unpacked_later_ask(bots, api, claude):
    root = write_tree(bots / "desk", as_files({}))
    claude("-p", "hello", cwd=root)
    during = time.time() - 0.1
    time.sleep(2.5)
    local = ".claude/settings.local.json"
    write_tree(root, as_files({local: {"permissions": {"allow": ["Bash"]}}}))
    os.utime(root / local, (during, during))

    assert "any command" in asked_at_start(Bot(root))[0]


@pytest.mark.parametrize(
    ("path", "is_listed"),
    [
        *((path, True) for path in ("~/a", "/etc/a", "../a", "a/../../b", ".env", "notes/a.md,")),
        *((path, False) for path in ("octocat", "sentry/node,")),
    ],
)
def test_an_attachment_counts_if_it_can_lead_to_a_file(path, is_listed):
    files = a_skill(more="model: haiku", body=f"See @{path}") | {"notes/a.md": "A"}
    assert bool(lines(files)) == is_listed
