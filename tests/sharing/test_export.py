import json
import os
import sys
import zipfile

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot.folder import Bot
from botsmith.fetch import limits
from botsmith.sharing import selection
from botsmith.workflows import share
from tests.support.interview import JOB, talk
from tests.support.sandbox import read_tree, write_tree
from tests.support.sharing import SETTINGS, another_user, as_files, hook, receive, unzipped
from tests.support.skills import PERSONA, approve, repository, skill

TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0iL2oR4"


def exported(bots, files):
    root = write_tree(bots / "desk", as_files(files))
    _, report = talk(share.export, Bot(root), bots.parent)
    return unzipped(bots.parent / "desk.zip"), "\n".join(report.notes)


def test_another_user_sends_the_model_the_same_bot(botsmith, home, bots, sent):
    docs = {"policy.md": "# Refunds\n\nThirty days.", "book/a.md": "# Saddles\n\nSoft."}
    write_tree(home, docs | {"wrap/SKILL.md": skill("wrap", "Wraps gifts")})
    botsmith("new", JOB, "--name", "desk", "--offline", "--yes")
    botsmith("knowledge", "add", "policy.md", "--bot", "desk")
    botsmith("knowledge", "add", "book", "--reference", "--bot", "desk")
    approve(Bot(bots / "desk"), home / "wrap")
    write_tree(bots / "desk", {".claude/quiz.yml": "- ask: Why?", ".claude/rules/a.md": "RULE"})
    botsmith("export", "desk", "-o", "out.zip")

    files = unzipped(home / "out.zip")
    assert {".claude/quiz.yml", ".claude/.gitignore"} <= files.keys()
    assert not any(str(home).encode() in content for content in files.values())
    here = sent(bots / "desk")
    assert all(words in here for words in ("Thirty days", "Saddles", "Wraps gifts", "RULE"))
    with another_user(other := home / "other") as their_bots:
        review, _ = receive(home / "out.zip")
        assert review.risks == ()
        assert sent(their_bots / "desk").replace(str(other), str(home)) == here
        assert "No problems" in botsmith("check", their_bots / "desk").stdout
        (their_bots / "desk").rename(other / "aside")
        with zipfile.ZipFile(home / "out.zip") as packed:
            packed.extractall(their_bots)
        assert sent(their_bots / "desk").replace(str(other), str(home)) == here


def test_the_same_bot_gives_the_same_bytes(bots):
    exported(bots, {".claude/docs/a.md": "A"})
    first = (bots.parent / "desk.zip").read_bytes()
    os.utime(bots / "desk/CLAUDE.md", (1e9, 1e9))
    (bots / "desk/CLAUDE.md").chmod(0o600)
    talk(share.export, Bot(bots / "desk"), bots.parent)
    assert (bots.parent / "desk.zip").read_bytes() == first


def test_it_takes_what_loads_and_says_what_it_left_out(home, bots):
    loaded = {
        "CLAUDE.md": f"{PERSONA}\n@notes/tone.md @.env\n\n## Skills\n\n"
        "- Use the `mine` skill now.\n",
        "notes/tone.md": "@more.md",
        "notes/more.md": "More",
        SETTINGS: json.dumps(hook("sh tools/hi.sh")),
        "tools/hi.sh": "echo",
    }
    private = ".env CLAUDE.local.md .claude/settings.local.json notes/draft.md work/a.txt"
    root = write_tree(bots / "desk", loaded | dict.fromkeys(private.split(), "{}"))
    repository(root, {})
    (root / ".claude/link.md").symlink_to(write_tree(home, {"diary": "x"}) / "diary")
    before = read_tree(root)

    files, notes = exported(bots, loaded)

    assert files == {path: text.encode() for path, text in loaded.items()}
    assert notes.splitlines() == [
        "Left out (a link): .claude/link.md",
        "Left out (for one computer only): .claude/settings.local.json, CLAUDE.local.md",
        "Left out (made by a tool): .git",
        "Left out (may hold a secret): .env",
        "Left out (not loaded by Claude Code): notes/draft.md, work",
        "Also taken, since the bot names or remembers it: tools/hi.sh",
        "The receiver needs these skills, which it only names: mine",
    ]
    assert read_tree(root) == before


@pytest.mark.parametrize(
    "server",
    [
        {"command": "x", "env": {"ANYTHING": TOKEN}},
        {"command": "x", "env": {"SHOP_API_KEY": "hunter22"}},
        {"command": "x", "args": ["--token", "hunter22"]},
        {"command": "x", "args": ["postgres://me:hunter22@db/shop"]},
        {"type": "http", "url": "https://a.test/?key=hunter22"},
        {"type": "http", "url": "https://a.test", "headers": {"Authorization": "Bearer hunter22"}},
        {"command": "HOME/bin/x"},
    ],
)
def test_only_the_private_connector_is_left_out(home, bots, server):
    fine = {"command": "y", "env": {"API_KEY": "${API_KEY}"}}
    text = json.dumps({"mcpServers": {"a": server, "b": fine}}).replace("HOME", str(home))
    files, notes = exported(bots, {".mcp.json": text})
    assert json.loads(files[".mcp.json"]) == {"mcpServers": {"b": fine}}
    assert "mcpServers.a in .mcp.json" in notes


def test_a_document_with_a_secret_leaves_no_trace(botsmith, home, bots):
    write_tree(home, {"keys.md": "# Hidden title\n\nNone yet.", "open.md": "# Open\n\nFine."})
    write_tree(bots / "desk", as_files({}))
    botsmith("knowledge", "add", "keys.md", "open.md", "--reference", "--bot", "desk")
    [stored] = (bots / "desk").rglob("*/rag/**/keys.md")
    stored.write_text(stored.read_text().replace("None yet.", TOKEN))

    files, notes = exported(bots, {})

    everything = b"".join(files.values()).decode()
    assert [each for each in (TOKEN, "Hidden title", "Fine.") if each in everything] == ["Fine."]
    assert "holds an access token" in notes


@pytest.mark.parametrize(
    ("text", "secret"),
    [(f"Use {TOKEN}", "an access token"), ("The till's password is Tulip2027.", "a password")],
)
def test_a_secret_in_the_persona_stops_it_and_any_other_file_stays_here(bots, text, secret):
    files, notes = exported(bots, {".claude/rules/a.md": text})
    assert (list(files), notes) == (["CLAUDE.md"], f"Left out (holds {secret}): .claude/rules/a.md")
    with pytest.raises(BotsmithError, match=f"holds {secret}"):
        exported(bots, {"CLAUDE.md": text})


@pytest.mark.parametrize(
    ("path", "is_kept"),
    [
        ("/home/me/my\n  template", False),
        ("../botsmith", False),
        ("https://me:pw@a.test/t.git", False),
        ("gh:acme/botsmith", True),
    ],
)
def test_the_answers_name_no_local_template(bots, path, is_kept):
    text = f"# Botsmith\n_src_path: {path}\njob: Answer\n"
    files, _ = exported(bots, {".copier-answers.yml": text})
    assert files[".copier-answers.yml"].decode() == (
        text if is_kept else "# Botsmith\njob: Answer\n"
    )


def test_another_file_is_not_replaced(bots):
    write_tree(bots.parent, {"desk.zip": "Mine"})
    with pytest.raises(BotsmithError, match="already there"):
        exported(bots, {})
    assert (bots.parent / "desk.zip").read_text() == "Mine"


def test_copies_of_local_files_and_backups_and_logs_stay_here(bots):
    private = [
        *(f".claude/botsmith.local{end}" for end in (" copy.json", ".json.bak", " (1).json")),
        *(".claude/Copy of settings.local.json", ".claude/docs/a.md~", ".claude/hooks/said.log"),
        *(".claude/settings.json.orig", "prompts.log"),
    ]
    wanted = {SETTINGS: hook("tee -a prompts.log"), ".claude/docs/settings.locale.md": "A"}
    files, notes = exported(bots, dict.fromkeys(private, "PRIVATE") | wanted)

    assert files.keys() == {"CLAUDE.md", *wanted}
    assert all(path in notes for path in private)


def test_it_says_which_files_of_work_it_took(bots):
    memory = ".claude/agent-memory/a/MEMORY.md"
    files = {SETTINGS: hook("wc work/people.csv"), "work/people.csv": "Jo", memory: "Jo owes 3"}
    _, notes = exported(bots, files | {"CLAUDE.md": "@tone.md", "tone.md": "Calm"})
    assert notes == f"Also taken, since the bot names or remembers it: {memory}, work/people.csv"


KEY = "q7Zk2Lm9Xw4Rt8Vb1Nc6"
HEADERS = {"mcpServers": {"a": {"url": "u", "headers": {"Authorization": f"Bearer {KEY}"}}}}


@pytest.mark.parametrize(
    "files",
    [
        {".mcp.json": {"mcpServers": {"a": {"url": f"https://example.com/s/{KEY}/mcp"}}}},
        {".mcp.json": {"mcpServers": {"a": {"command": "a", "env": {"SHOP": KEY}}}}},
        {".mcp.json": f"// Ours\n{json.dumps(HEADERS)}"},
        {SETTINGS: {"env": {"DB_PASS": KEY[:8]}}},
        {SETTINGS: hook(f"echo https://example.com/hooks/{KEY}")},
        {".claude/agents/a.md": skill("a", more=f"mcpServers: {json.dumps(HEADERS)}")},
        {".claude/skills/a/SKILL.md": skill("a", body=f"!`echo 'X-Key: {KEY}'`")},
    ],
)
def test_a_key_stays_here_wherever_a_command_or_a_connector_has_it(bots, files):
    taken, notes = exported(bots, files)
    assert KEY[:8] not in str(taken)
    assert "may hold a secret" in notes


def test_an_ordinary_connector_is_not_taken_for_a_secret(bots):
    servers = {
        "a": {"command": "npx", "args": ["-y", "@modelcontextprotocol/server-files@2025.8.21"]},
        "b": {"url": "https://example.com/v1/mcp", "headers": {"Authorization": "Bearer ${KEY}"}},
        "c": {"command": "c", "env": {"DB_PASS": "${DB_PASS}", "REGION": "eu-central-1"}},
    }
    files, notes = exported(bots, {".mcp.json": {"mcpServers": servers}})
    assert (json.loads(files[".mcp.json"]), notes) == ({"mcpServers": servers}, "")


def test_a_bot_past_the_limits_of_a_skill_or_a_download_is_imported_whole(home, bots, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    large = {f".claude/docs/rag/{number}.md": "A" for number in range(2001)}
    large |= {".claude/skills/a/film.mp4": bytes(50_000_001), ".claude/skills/a/tool.exe": "MZ"}
    files, notes = exported(bots, large)
    assert notes == "Left out (not an allowed type): .claude/skills/a/tool.exe"
    with another_user(home / "other") as theirs:
        receive(bots.parent / "desk.zip")
        assert read_tree(theirs / "desk").keys() - {selection.IMPORT_RECORD} == files.keys()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({".claude/big.txt": "A" * 10_001}, "over the limit"),
        ({"CLAUDE.md": " "}, "is empty"),
        ({".claude/botsmith.lock": '{"format": 99}'}, "Upgrade Botsmith"),
        pytest.param(
            {".claude/a.md": "x", ".claude/A.md": "y"},
            "apart from letter case",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="They would be one file."),
        ),
    ],
)
def test_what_an_import_would_refuse_is_not_exported(bots, files, words, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", 10_000)
    with pytest.raises(BotsmithError, match=words):
        exported(bots, files)
    assert not (bots.parent / "desk.zip").exists()
