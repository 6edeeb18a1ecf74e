import json
import os
import re
import subprocess

import pytest

from botsmith.claude import bundled
from botsmith.claude.disk import Disk
from botsmith.claude.skills import discover, own, read_header
from tests.support.sandbox import write_tree
from tests.support.skills import marketplace, skill


@pytest.fixture
def agrees(sent, claude):
    """Assert that we find what the real program lists and can invoke, and return it."""

    def compare(folder):
        found = discover(folder)
        listing = sent(folder).partition("skills are available")[2].split("\n\n")[1]
        listed = dict(re.findall(r"(?m)^- (\S+?)(?: \(\S+\))?(?:: (.*))?$", listing))
        assert listed.keys() == {each.name for each in found.active if each.model_invocable}
        for name, description in listed.items():
            if found.resolve(name).path:
                assert found.resolve(name).description == description
        return found

    return compare


def test_personal_project_and_parent_skills_and_commands(home, agrees):
    write_tree(home / ".claude", {
        "skills/both/SKILL.md": skill("both", "Personal copy"),
        "skills/folder/SKILL.md": skill("alias", "Has two names", "when_to_use: On Mondays"),
        "skills/.dotted/SKILL.md": skill("dotted"),
        "skills/off/SKILL.md": skill("off"),
        "skills/by-hand/SKILL.md": skill("by-hand"),
        "commands/deploy.md": "Personal command",
        "commands/twice.md": "Personal twice",
        "commands/loop.md": "My own loop",
        "commands/a/b/c.md": "Nested",
        "commands/packed/SKILL.md": skill("packed"),
        "commands/packed/notes.md": "Not a command",
        "settings.json": json.dumps({"skillOverrides": {
            "off": "off", "simplify": "off", "by-hand": "user-invocable-only"}}),
    })  # fmt: skip
    write_tree(home / "work", {
        ".claude/skills/near/SKILL.md": skill("near", "Parent copy"),
        ".claude/skills/above/SKILL.md": skill("above"),
        "bot/.claude/skills/near/SKILL.md": skill("near", "Project copy"),
        "bot/.claude/skills/both/SKILL.md": skill("both", "Project copy"),
        "bot/.claude/skills/deploy/SKILL.md": skill("deploy", "Project skill"),
        "bot/.claude/skills/saved/SKILL.md": "\ufeff---\r\ndescription: Use: this\r\n---\r\nGo",
        "bot/.claude/skills/plain/SKILL.md": "# A heading\n\nText",
        "bot/.claude/skills/quiet/SKILL.md": skill("quiet", "Q", "disable-model-invocation: yes"),
        "bot/.claude/skills/lower/skill.md": skill("lower"),
        "bot/.claude/skills/group/deep/SKILL.md": skill("deep"),
        "bot/.claude/skills/loose.md": skill("loose"),
        "bot/.claude/skills/synced/SKILL.md": skill("synced"),
        "bot/.claude/commands/twice.md": "Project twice",
        "elsewhere/SKILL.md": skill("linked"),
    })  # fmt: skip
    (home / "work/bot/.claude/skills/linked").symlink_to(home / "work/elsewhere")

    found = agrees(home / "work/bot")

    assert [each.origin for each in found.all if each.name == "both"] == ["personal", "project"]
    assert found.resolve("alias").name == "folder"
    assert found.resolve("above").origin == "parent"
    assert not found.resolve("off").enabled


def test_the_search_stops_at_the_root_of_a_repository(home, agrees):
    write_tree(home, {
        "work/.claude/skills/outer/SKILL.md": skill("outer"),
        "work/repo/.claude/skills/inner/SKILL.md": skill("inner"),
        "work/repo/part/CLAUDE.md": "",
    })  # fmt: skip
    subprocess.run(["git", "init", "-q", "work/repo"], check=True)

    found = agrees(home / "work/repo/part")

    assert found.resolve("inner") and not found.resolve("outer")


def test_another_configuration_folder_and_no_bundled_skills(home, agrees):
    write_tree(home, {
        ".claude/skills/usual/SKILL.md": skill("usual"),
        "other/skills/moved/SKILL.md": skill("moved"),
        "bot/.claude/settings.json": '\ufeff{"disableBundledSkills": true}',
    })  # fmt: skip
    os.environ["CLAUDE_CONFIG_DIR"] = str(home / "other")

    found = agrees(home / "bot")

    assert found.resolve("moved") and not found.resolve("usual")


@pytest.mark.parametrize("folder", [".claude", "bot/.claude"])
def test_a_settings_file_with_a_fault_switches_nothing_off(home, agrees, folder):
    switches = {"skillOverrides": {"pack": "off"}, "disableBundledSkills": True, "model": 3}
    write_tree(home, {
        "bot/.claude/skills/pack/SKILL.md": skill("pack"),
        f"{folder}/settings.json": json.dumps(switches),
    })  # fmt: skip

    found = agrees(home / "bot")

    assert found.resolve("pack").enabled and found.resolve("dataviz").enabled


def test_plugins_that_the_real_program_installed(home, claude, sent, agrees):
    entries = [
        *({"name": name, "source": f"./{name}"} for name in ("usual", "custom", "solo", "off")),
        {"name": "picked", "source": "./", "strict": False, "skills": ["./skills/a"]},
    ]
    write_tree(marketplace(home / "market", entries), {
        "usual/.claude-plugin/plugin.json": '{"name": "renamed"}',
        "usual/skills/one/SKILL.md": skill("uno", body="The body of uno"),
        "usual/commands/ns/go.md": skill("go"),
        "custom/.claude-plugin/plugin.json": json.dumps(
            {"name": "custom", "skills": ["./more", "./single"], "commands": ["./x/z.md"]}),
        "custom/skills/d/SKILL.md": skill("d"),
        "custom/more/e/SKILL.md": skill("e"),
        "custom/single/SKILL.md": skill("alone"),
        "custom/x/z.md": skill("z"),
        "custom/commands/replaced.md": skill("replaced"),
        "solo/SKILL.md": skill("only"),
        "off/skills/idle/SKILL.md": skill("idle"),
        "skills/a/SKILL.md": skill("a"),
        "skills/b/SKILL.md": skill("b"),
    })  # fmt: skip
    claude("plugin", "marketplace", "add", home / "market")
    for entry in entries:
        claude("plugin", "install", f"{entry['name']}@shop")
    write_tree(home, {
        "market/usual/skills/later/SKILL.md": skill("later"),
        ".claude/skills/kit/.claude-plugin/plugin.json": '{"name": "kit"}',
        ".claude/skills/kit/skills/tool/SKILL.md": skill("tool"),
        "bot/.claude/settings.local.json": '{"enabledPlugins": {"off@shop": false}}',
    })  # fmt: skip

    found = agrees(home / "bot")

    assert found.resolve("uno") is found.resolve("renamed:uno") is found.resolve("renamed:one")
    assert "The body of uno" in sent(home / "bot", "/uno")
    assert not found.resolve("one")
    assert not found.resolve("off:idle").enabled
    assert discover(None).resolve("off:idle").enabled

    (home / "market").rename(home / "gone")
    assert discover(None).resolve("renamed:one").path.is_relative_to(home / ".claude/plugins")


def test_every_name_that_the_real_program_takes_is_known(home, claude):
    output = claude("-p", "hi", "--output-format", "stream-json", "--verbose").stdout
    start = next(e for e in map(json.loads, output.splitlines()) if e.get("subtype") == "init")
    internal = {"__remote-workflow", "workflow-launch-exec"}

    assert set(start["slash_commands"]) - internal <= discover(None).by_name.keys()
    assert bundled.UNLISTED.keys() <= set(start["skills"])


def test_synced_skills_lose_to_the_users_own(home):
    write_tree(home / ".claude/skills", {
        "synced/pdf/SKILL.md": skill("pdf"),
        "synced/account/xlsx/SKILL.md": skill("xlsx"),
        "pdf/SKILL.md": skill("pdf"),
    })  # fmt: skip
    found = discover(None)

    assert (found.resolve("pdf").origin, found.resolve("xlsx").origin) == ("personal", "synced")


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "[" * 100_000,
        '{"plugins": {"a@b": 3, "c": [null, {"installPath": "\\u0000"}]}, "b": 1}',
        '{"enabledPlugins": [], "skillOverrides": 3, "b": {"installLocation": "/", "source": 1}}',
    ],
    ids=range(5),
)
def test_broken_files_loops_and_pipes_hide_no_other_skill(home, text):
    names = ["settings.json", "plugins/installed_plugins.json", "plugins/known_marketplaces.json"]
    config = write_tree(home / ".claude", {
        **dict.fromkeys(names, text),
        "skills/good/SKILL.md": skill("good"),
        "skills/binary/SKILL.md": bytes(range(256)),
        "skills/binary/.claude-plugin/plugin.json": text,
        "skills/folder/SKILL.md/x": "",
        "skills/pipe/x": "",
        "commands/go.md": "Go",
    })  # fmt: skip
    os.mkfifo(config / "skills/pipe/SKILL.md")
    (config / "skills/loop").symlink_to("loop")
    (config / "commands/again").symlink_to(".")

    found = [each.name for each in discover(home).all if each.origin == "personal"]

    assert found == ["binary", "good", "go"]


def test_unsaved_text_counts(home):
    write_tree(home, {"bot/.claude/skills/a/SKILL.md": skill("a", "Saved")})
    disk = Disk().with_text(home / "bot/.claude/skills/a/SKILL.md", skill("a", "Typed"))

    assert [each.description for each in own(home / "bot", disk)] == ["Typed"]


def test_a_wrapped_description_is_one_text():
    assert read_header("---\ndescription: >\n  One\n  two\n---\n").description == "One two"
