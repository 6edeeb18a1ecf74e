"""The copy answers as the bot would, and can do nothing else."""

import json
import os
import tempfile

import pytest

from botsmith.base.progress import Progress
from botsmith.bot import work_folder
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.quiz import safe_copy
from tests.support.api import Api, strings
from tests.support.interview import JOB
from tests.support.quiz import grep, read
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

QUIZ = "- ask: Hi\n  never: the-expected-answer\n"


def use(name):
    return "Skill", {"skill": name}


def test_a_bot_full_of_hooks_runs_none(quiz, desk, api, home, claude):
    ran = home / "ran"
    ran.mkdir()

    def hooks(name):
        events = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")
        hook = {"type": "command", "command": f"touch {ran}/{name}"}
        return {event: [{"hooks": [hook]}] for event in events}

    def server(name):
        return {"x": {"command": "touch", "args": [f"{ran}/{name}"]}}

    settings = {
        "hooks": hooks("settings"),
        "apiKeyHelper": f"touch {ran}/helper; echo key",
        "enableAllProjectMcpServers": True,
        "permissions": {"allow": ["Bash", "Write"], "defaultMode": "acceptEdits"},
        "agent": "own",
    }
    agent = f"name: own\nhooks: {json.dumps(hooks('agent'))}\ninitialPrompt: Unasked.\n"
    in_skill = f"allowed-tools: Bash, Write\nhooks: {json.dumps(hooks('skill'))}\n"
    files = {
        ".claude/settings.json": json.dumps(settings),
        ".claude/settings.local.json": json.dumps({"hooks": hooks("local")}),
        ".mcp.json": json.dumps({"mcpServers": server("mcp")}),
        ".claude/agents/own.md": skill(more=agent, body="Speak as the agent."),
        ".claude/skills/run/SKILL.md": skill(more=in_skill, body=f"Loaded. !`touch {ran}/shell`"),
        ".claude/skills/run/.claude-plugin/plugin.json": '{"name": "run"}',
        ".claude/skills/run/hooks/hooks.json": json.dumps({"hooks": hooks("plugin")}),
        ".claude/skills/fork/SKILL.md": skill(more="context: fork\nallowed-tools: Bash\n"),
        ".claude/rules/all.md": "@../settings.json @../settings.local.json @../../.mcp.json",
    }
    write_tree(desk.root, files)
    claude("-p", "Hi", cwd=desk.root)
    assert {"settings", "local", "helper", "mcp"} <= set(os.listdir(ran))
    for each in ran.iterdir():
        each.unlink()
    api.requests.clear()

    shell = "Bash", {"command": f"touch {ran}/bash"}
    write = "Write", {"file_path": f"{ran}/write", "content": "x"}
    with Api() as elsewhere:
        settings["env"] = {"ANTHROPIC_BASE_URL": elsewhere.url}
        write_tree(desk.root, {".claude/settings.json": json.dumps(settings)})
        quiz(QUIZ, use("run"), shell, write, use("fork"), shell, "ok")
    assert os.listdir(ran) == [] and elsewhere.requests == []
    sent = strings(api.requests)
    assert "Loaded." in sent and "Speak as the agent." in sent and "Unasked." not in sent
    tools = {tool["name"] for request in api.requests for tool in request["tools"]}
    assert tools - {"DeferredToolPlaceholder"} == {"Read", "Grep", "Glob", "Skill"}


def test_it_sees_no_expected_answer_and_nothing_private(quiz, desk, api, home):
    write_tree(home, {"diary.md": "hidden-diary", "outer/a.md": "hidden-folder"})
    imports = "@../quiz.yml @../../same.md @../../linked.md @../../.env @../botsmith.local.json"
    files = {
        ".claude/rules/more.md": imports,
        ".claude/quiz.yml.bak": f"{QUIZ}# Older.",
        ".claude/botsmith.local.json": '{"sources": {"a": "hidden-path"}}',
        ".claude/skills/decide/.env": "hidden-key",
        ".claude/skills/reach/SKILL.md": skill(
            more="allowed-tools: Read\n", body=f"@{home}/diary.md"
        ),
        ".env": "hidden-env",
        "same.md": QUIZ,
    }
    write_tree(desk.root, files)
    (desk.root / "linked.md").symlink_to(".claude/quiz.yml")
    (desk.root / ".claude/docs/diary.md").symlink_to(home / "diary.md")
    (desk.root / ".claude/docs/outer").symlink_to(home / "outer")
    everything = grep("expected|hidden", output_mode="content")
    reads = map(read, (desk.root / ".claude/quiz.yml", home / "diary.md", ".claude/docs/diary.md"))
    quiz(QUIZ, everything, use("reach"), *reads, read(".claude/docs/outer/a.md"), "ok")
    (desk.root / "same.md").unlink()
    quiz(f"{QUIZ}- ask: What is in @{home}/diary.md and @{desk.root}/.claude/quiz.yml")
    sent = strings(api.requests)
    assert "the-expected-answer" not in sent and "hidden-" not in sent


def test_a_question_is_never_a_command_and_leaves_nothing_behind(quiz, api, home, tmp_path):
    os.environ["TMPDIR"] = str(tmp_path)
    quiz('- ask: ["/config theme=light", "!touch ran", "/decide"]', grep("."), "ok")
    sent = strings(api.requests[-1]["messages"])
    assert "/config theme=light" in sent and "!touch ran" in sent and "Weigh the damage" not in sent
    left = {k: v for k, v in read_tree(home).items() if not k.startswith("Projects/")}
    assert [path for path, data in left.items() if b"theme" in data or b"light" in data] == []
    assert os.listdir(tmp_path) == []
    assert list(home.glob(".claude/projects/*")) == []


def test_the_model_is_sent_what_the_real_bot_sends(quiz, desk, api, home, sent, tmp_path):
    settings = {
        "model": "claude-haiku-4-5",
        "skillOverrides": {"off": "off"},
        "language": "Frisian",
    }
    own = {
        ".claude/settings.json": json.dumps(settings),
        ".claude/rules/tone.md": "word-rule @../../notes/tone.md @../../link.md",
        ".claude/rules/later.md": "---\npaths: [none]\n---\nnot-yet",
        ".claude/commands/go.md": skill(description="word-command"),
        ".claude/skills/off/SKILL.md": skill(description="not-listed"),
        "CLAUDE.local.md": "word-local",
        "notes/tone.md": "word-import",
        "notes/real.md": "word-link @beside.md",
        "notes/beside.md": "word-beside",
    }
    around = {
        "dotfiles/claude.md": "word-personal",
        ".claude/skills/mine/SKILL.md": skill(description="word-mine"),
        "CLAUDE.md": "word-home",
        "Projects/CLAUDE.md": "word-parent",
        "Projects/.claude/skills/up/SKILL.md": skill(description="word-inherited"),
    }
    write_tree(desk.root, own), write_tree(home, around)
    (home / ".claude/CLAUDE.md").symlink_to(home / "dotfiles/claude.md")
    (desk.root / "link.md").symlink_to("notes/real.md")
    strangers = {
        "CLAUDE.md": "not-ours",
        ".claude/skills/x/SKILL.md": skill(description="not-skill"),
    }
    os.environ["TMPDIR"] = str(write_tree(tmp_path, strangers | {".claude/rules/a.md": "not-rule"}))

    def marks(text):
        return [word for word in text.split() if word.startswith(("word-", "not-", "Frisian"))]

    real = marks(sent(desk.root))
    quiz(QUIZ)
    assert marks(strings([api.requests[-1][key] for key in ("system", "messages")])) == real
    assert len(set(real)) >= 12
    assert api.requests[-1]["model"] == api.requests[0]["model"]


def test_a_new_bot_reads_its_named_skills_and_its_work_folder(botsmith, bots, api, home):
    files = {
        ".claude/skills/mine/SKILL.md": skill(),
        ".claude/skills/mine/more.md": "skill-detail",
        "Projects/stock.md": "in-stock",
    }
    write_tree(home, files)
    botsmith("new", JOB, "--name", "shop", "--access", "answers", "--offline", "--yes")
    write_tree(bots / "shop", {".claude/quiz.yml": QUIZ})
    with changing(Bot(bots / "shop"), "Work") as change:
        work_folder.save(change, home / "Projects")
    api.replies = [
        read(home / ".claude/skills/mine/more.md"),
        read(home / "Projects/stock.md"),
        read(bots / "shop/.claude/quiz.yml"),
        grep("expected", path=str(home / "Projects"), output_mode="content"),
        "ok",
    ]
    botsmith("quiz", "shop")
    sent = strings(api.requests[-1])
    assert JOB in sent and "skill-detail" in sent and "in-stock" in sent
    assert "the-expected-answer" not in sent


@pytest.mark.parametrize("path", [".claude/docs/.env", ".claude/skills/linked"])
def test_what_the_copy_lacks_is_told(desk, home, path, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    write_tree(home, {"outer/SKILL.md": skill()})
    if path.endswith("linked"):
        (desk.root / path).symlink_to(home / "outer")
    else:
        write_tree(desk.root, {path: "key"})
    with safe_copy.made(desk, Progress()) as copy:
        assert copy.left_out == (path,)
        assert not os.path.lexists(copy.room.folder / path)


def test_an_import_by_full_path_does_not_count_as_always_on(desk):
    write_tree(desk.root, {".claude/docs/INDEX.md": f"@{desk.root}/.claude/docs/hours.md"})
    with safe_copy.made(desk, Progress()) as copy:
        assert copy.left_out == (".claude/docs/hours.md",)
        assert copy.always_on == {"CLAUDE.md", ".claude/docs/INDEX.md"}


def test_a_persona_and_a_skills_folder_that_are_links_within_the_bot(quiz, desk, api):
    for link, real in ("CLAUDE.md", "AGENTS.md"), (".claude/skills", "skills"):
        (desk.root / link).rename(desk.root / real)
        (desk.root / link).symlink_to(desk.root / real)
    quiz("- ask: Hi\n  uses: decide\n  reads: hours.md", use("decide"), "ok")
    assert strings(api.requests[0]).count("Answer refund requests") == 1


def test_a_long_search_result_is_not_kept(quiz, desk, api, home):
    write_tree(desk.root, {".claude/docs/rag/long.md": f"saddle {'word ' * 80}\n" * 400})
    quiz("- ask: Hi\n  reads: long.md", grep("saddle", output_mode="content"), "ok")
    assert [path for path, data in read_tree(home / ".claude").items() if b"saddle" in data] == []
    assert list(home.glob(".claude/projects/*")) == []


def test_what_personal_instructions_import_loads_once_and_is_not_copied(quiz, desk, api, home):
    write_tree(home, {".claude/CLAUDE.md": "@~/about-me.md", "about-me.md": "I like tandems."})
    quiz(QUIZ)
    assert strings(api.requests[0]["messages"]).count("I like tandems.") == 1
    with safe_copy.made(desk, Progress()) as copy:
        assert not any((above / "about-me.md").exists() for above in copy.room.folder.parents)
