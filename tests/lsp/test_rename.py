import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.markdown import untrusted
from tests.support.changing import save_lock
from tests.support.editor import make_bot
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

USE = "Use the `decide-refund` skill."


async def test_rename_changes_the_folder_the_front_matter_the_lock_and_every_mention(editor, desk):
    page = untrusted.wrap(f"{USE} .claude/skills/decide-refund/", "a.pdf", "2027-01-02")
    steps = "```sh\nsh .claude/skills/{}/sum.sh ~/.claude/skills/decide-refund/sum.sh\n```\n"
    settings = '{"permissions": {"ask": ["Skill(NAME)"]}, "skillOverrides": {"NAME": "on"}}'
    files = {
        ".claude/settings.json": settings.replace("NAME", "decide-refund"),
        ".claude/skills/decide-refund/sum.sh": "cat .claude/skills/decide-refund/rates.csv",
        ".claude/docs/notes.md": "\ufeff🚲 /decide-refund, not /decide-refunds.\r\n",
        ".claude/docs/page.md": page,
        ".claude/skills/decide-refund/steps.md": steps.format("decide-refund"),
        ".claude/skills/decide-refunds/SKILL.md": skill("decide-refunds") + USE,
    }
    persona = make_bot(desk, "Unsaved.", files) / "CLAUDE.md"
    save_lock(Bot(desk), lock.Lock(skills={"decide-refund": lock.SkillRecord("acme/skills")}))
    await editor.open(persona)
    await editor.replace(persona, "Unsaved.", f"{USE} See .claude/skills/decide-refund/steps.md")

    prepared = await editor.ask("prepareRename", persona, "`deci|de")
    assert editor.covered(persona, prepared) == "decide-refund"
    await editor.apply(await editor.ask("rename", persona, "`deci|de", new_name="settle"))

    assert "Use the `settle` skill. See .claude/skills/settle/steps.md" in editor.text(persona)
    saved = {name: data.decode() for name, data in read_tree(desk / ".claude").items()}
    assert saved["skills/settle/SKILL.md"] == skill("settle", "Decides refunds.")
    assert saved["skills/settle/steps.md"] == steps.format("settle")
    assert saved["skills/decide-refunds/SKILL.md"].endswith("Use the `settle` skill.")
    assert saved["docs/notes.md"] == "🚲 /settle, not /decide-refunds.\r\n"
    assert saved["skills/settle/sum.sh"] == "cat .claude/skills/settle/rates.csv"
    assert saved["settings.json"] == settings.replace("NAME", "settle")
    assert saved["docs/page.md"] == page
    assert lock.read(Bot(desk)).skills["settle"].origin == "acme/skills"
    assert not (desk / ".claude/skills/decide-refund").exists()
    await editor.until(persona, "outdated-bot")


async def test_renaming_frees_a_skill_that_a_personal_one_shadows(editor, desk, home):
    personal = {"decide-refund/SKILL.md": skill("decide-refund", "Mine.")}
    write_tree(home / ".claude/skills", personal)
    persona = make_bot(desk, USE) / "CLAUDE.md"
    await editor.open(persona)

    await editor.apply(await editor.ask("rename", persona, "`deci|de", new_name="404"))

    assert 'name: "404"\n' in (desk / ".claude/skills/404/SKILL.md").read_text()
    assert list(read_tree(home / ".claude/skills")) == list(personal)


async def test_a_bad_or_taken_name_is_refused(editor, desk, home):
    write_tree(home, {".claude/skills/gift-wrap/SKILL.md": skill("wrapping")})
    persona = make_bot(desk, USE) / "CLAUDE.md"
    await editor.open(persona)
    write_tree(desk, {".claude/skills/draft/notes.txt": "Made a moment ago."})

    for name, why in {
        "Settle Up": "such as settle-up",
        "../../out": "cannot be a skill's name",
        "": "cannot be a skill's name",
        "a--b": "cannot be a skill's name",
        "synced": "cannot be a skill's name",
        "gift-wrap": "already your personal skill",
        "wrapping": "already your personal skill",
        "simplify": "already a skill bundled",
        "draft": "already there",
    }.items():
        with pytest.raises(JsonRpcException, match=why):
            await editor.ask("rename", persona, "`deci|de", new_name=name)


async def test_only_a_skill_that_lies_in_the_bot_is_renamed(editor, desk, home):
    write_tree(home, {".claude/skills/gift-wrap/SKILL.md": skill("gift-wrap")})
    write_tree(home, {"shared/SKILL.md": skill("shared")})
    persona = make_bot(desk, "Use /gift-wrap and /shared.") / "CLAUDE.md"
    (desk / ".claude/skills/shared").symlink_to(home / "shared")
    await editor.open(persona)

    for place, why in {"gi|ft": "is your personal skill", "sha|red": "is a link"}.items():
        with pytest.raises(JsonRpcException, match=why):
            await editor.ask("rename", persona, place, new_name="other")
    assert await editor.ask("prepareRename", persona, "IND|EX") is None


async def test_an_editor_that_cannot_rename_folders_gets_no_half_rename(start_editor, desk):
    persona = make_bot(desk, USE) / "CLAUDE.md"
    editor = await start_editor(capabilities=types.ClientCapabilities())
    await editor.open(persona)

    with pytest.raises(JsonRpcException, match="cannot rename a folder"):
        await editor.ask("rename", persona, "`deci|de", new_name="settle")


async def test_a_rename_on_disk_is_one_change_that_undo_takes_back_whole(editor, desk, botsmith):
    persona = make_bot(desk, USE) / "CLAUDE.md"
    persona.write_bytes(b"\xef\xbb\xbf" + persona.read_bytes())
    before = read_tree(desk)
    await editor.open(persona, persona.read_text("utf-8-sig"))
    place = {"uri": persona.as_uri(), "line": 2, "character": 12, "name": "settle"}

    await editor.client.protocol.send_request_async("botsmith/renameSkill", place)

    assert "Use the `settle` skill." in persona.read_text()
    assert "name: settle" in (desk / ".claude/skills/settle/SKILL.md").read_text()
    assert not (desk / ".claude/skills/decide-refund").exists()
    botsmith("undo", desk.name)
    assert read_tree(desk) == before
