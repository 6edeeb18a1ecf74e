import shutil

import pytest
from pygls.exceptions import JsonRpcException

from botsmith.skills.install import waiting
from tests.support import sandbox
from tests.support.editor import make_bot
from tests.support.faults import command, interrupted
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill
from tests.support.web import Website, page


async def test_a_bot_is_listed_with_its_parts_and_its_problems(person, home, bots):
    assert (await person.send("bots"))["bots"] == []
    write_tree(home, {".claude/skills/tone/SKILL.md": skill("tone")})
    text = "Use the `tone` skill, and the `decide-refnud` skill."
    desk = make_bot(bots / "desk", text, {".claude/docs/rag/manual.md": "# Manual\n"})

    assert (await person.send("bots"))["bots"] == [
        {"name": "desk", "path": str(desk), "title": "Desk"}
    ]
    assert (await person.send("bot", bot="desk"))["summary"] == "1 problem"
    [problem] = (await person.rows("Problems")).values()
    assert (problem["label"], problem["path"], problem["line"]) == (
        "CLAUDE.md, line 3",
        "CLAUDE.md",
        3,
    )
    assert list(await person.rows("Reference")) == ["manual.md"]
    assert list(await person.rows("Skills", "This bot")) == ["decide-refund"]
    first, bundled = (await person.rows("Skills", "Available")).values()
    assert (first["label"], first["kind"]) == ("tone", "namedSkill")
    assert {row["kind"] for row in bundled["rows"]} == {"userSkill"}


async def test_a_bot_is_named_and_never_given_as_a_path(person, home, desk):
    elsewhere = shutil.copytree(desk, home / "elsewhere")

    for name in str(elsewhere), "../../elsewhere", "":
        with pytest.raises(JsonRpcException, match="There is no bot called"):
            await person.acts("installSkill", bot=name)


async def test_launch_gives_the_program_or_says_that_there_is_none(start_person, desk, request):
    with pytest.raises(JsonRpcException, match="claude"):
        await (await start_person()).send("launch", bot="desk")

    request.getfixturevalue("api")
    launch = await (await start_person()).send("launch", bot="desk")

    assert (launch["command"], launch["cwd"]) == ([str(sandbox.CLAUDE)], str(desk))


async def test_a_site_is_added_and_removed_whole_and_each_failure_is_named(person, desk):
    routes = {"/help/": page("Help", links=["/help/bells"]), "/help/bells": page("Bells")}
    with Website(routes) as site:
        sources = [f"{site.url}/help/", f"{site.url}/gone.pdf"]
        added = await person.acts("addKnowledge", ["/nowhere.md"], sources, "site")

    assert "nowhere.md" in person.asked[1]["error"]
    assert added["message"] == "Documents: 2 added, 1 failed."
    assert "404" in added["warnings"][0]
    [folder] = (await person.rows("Reference")).values()
    first, _ = folder["rows"]
    assert "<untrusted-reference" in (desk / first["path"]).read_text()
    await person.acts("removeDocument", "source", item=first["item"])
    assert await person.rows("Reference") == {}


async def test_my_own_document_is_not_marked_and_is_refreshed(person, home, desk):
    write_tree(home, {"tone.md": "Be brief."})
    await person.acts("addKnowledge", [str(home / "tone.md")], "mine")
    write_tree(home, {"tone.md": "Be kind."})

    assert (await person.acts("refresh"))["message"] == "Documents: 1 updated."
    stored = (desk / ".claude/docs/tone.md").read_text()
    assert "Be kind." in stored
    assert "untrusted" not in stored


async def test_escape_or_the_default_answer_changes_nothing(person, desk):
    before = read_tree(desk)

    for action, replies in [("newSkill", ["Pack", None]), ("removeSkill", [""])]:
        with pytest.raises(JsonRpcException) as failure:
            await person.acts(action, *replies, item="decide-refund")
        assert failure.value.code == -32800

    assert read_tree(desk) == before


async def test_a_skill_is_written_from_steps_and_removed(person, desk):
    steps = "Turn the handlebar.\nTape the box."
    written = await person.acts("newSkill", "", "Pack a bike", "a bike is sent", steps)

    assert person.asked[1]["error"]
    assert person.asked[-1]["kind"] == "text"
    assert written["open"] == str(desk / ".claude/skills/pack-a-bike/SKILL.md")
    assert "2. Tape the box." in (desk / ".claude/skills/pack-a-bike/SKILL.md").read_text()
    await person.acts("removeSkill", "remove", item="pack-a-bike")
    assert "pack-a-bike" not in (desk / "CLAUDE.md").read_text()


async def test_a_skill_that_the_user_has_is_named_and_not_copied(person, home, desk):
    for name in "tone", "spelling":
        write_tree(home, {f".claude/skills/{name}/SKILL.md": skill(name)})

    await person.acts("installSkill", "tone", "a reply is written")
    await person.acts("installSkill", str(home / ".claude/skills/spelling"), "a word looks odd")

    persona = (desk / "CLAUDE.md").read_text()
    assert "`tone` skill when a reply is written" in persona
    assert "`spelling`" in persona
    assert list(await person.rows("Skills", "This bot")) == ["decide-refund"]


async def test_each_skill_of_a_collection_has_its_own_approval(person, home, desk):
    names = ["bells", "gift-wrap", "upsell"]
    shop = write_tree(home / "shop", {f"{name}/SKILL.md": skill(name) for name in names})
    person.verdicts = [True, False, None]

    await person.acts("installSkill", str(shop), names, "a bell is sold")

    assert [review["skill"] for review in person.reviews] == names
    assert set(await person.rows("Skills", "This bot")) == {"bells", "decide-refund"}
    assert [each.name for each in waiting.listing()] == ["upsell"]


async def test_a_request_from_the_command_line_waits_for_the_dialog(person, home, desk, botsmith):
    source = write_tree(home / "gift-wrap", {"SKILL.md": skill("gift-wrap")})
    botsmith("skill", "install", source, "--bot", "desk", status=3)
    [row] = (await person.send("bots"))["waiting"]

    with pytest.raises(JsonRpcException, match="There is no option 'approved'"):
        await person.send("act", action="review", item=row["item"], approved=True)
    person.verdicts = [None, True]
    await person.acts("review", item=row["item"])
    assert (await person.send("bots"))["waiting"] == [row]
    await person.acts("review", "an order is a present", item=row["item"])

    assert (await person.send("bots"))["waiting"] == []
    assert (desk / ".claude/skills/gift-wrap/SKILL.md").read_text() == skill("gift-wrap")


async def test_a_request_for_a_deleted_bot_is_not_listed_and_is_refused(person, home, desk):
    person.verdicts = [None]
    source = write_tree(home / "gift-wrap", {"SKILL.md": skill("gift-wrap")})
    await person.acts("installSkill", str(source))
    [request] = waiting.listing()
    shutil.rmtree(desk)

    assert (await person.send("bots"))["waiting"] == []
    with pytest.raises(JsonRpcException, match="There is no bot called"):
        await person.acts("review", item=request.id)
    await person.acts("discard", item=request.id)

    assert waiting.listing() == []
    assert not desk.exists()


async def test_a_bot_deleted_while_a_question_is_open_does_not_come_back(person, desk):
    def delete_the_bot():
        shutil.rmtree(desk)
        return "Tape the box."

    with pytest.raises(JsonRpcException) as failure:
        await person.acts("newSkill", "Pack", "a bike is sent", delete_the_bot)

    assert failure.value.code == -32803
    assert not desk.exists()


async def test_a_new_version_of_a_skill_comes_with_its_difference_as_values(person, home, desk):
    source = write_tree(home / "gift-wrap", {"SKILL.md": skill("gift-wrap")})
    person.verdicts = [True, False]
    await person.acts("installSkill", str(source), "an order is a present")
    write_tree(source, {"SKILL.md": skill("gift-wrap") + "- Tie it.\n"})

    declined = await person.acts("installSkill", str(source))

    review = person.reviews[-1]
    [file] = review["differences"]
    assert (file["path"], file["status"]) == ("SKILL.md", "changed")
    assert file["lines"][-1] == {"kind": "added", "text": "- Tie it."}
    assert review["changes"].endswith("\n+ - Tie it.")
    assert declined == {
        "message": "gift-wrap was not installed.",
        "warnings": [],
        "open": "",
        "remedy": "",
    }


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
async def test_an_action_finds_the_bot_whole_after_a_change_that_was_cut_off(person, desk):
    write = command("skill", "new", "Pack", "--when", "asked", "--step", "Fold", "--bot", "desk")
    before = read_tree(desk)

    for moment in interrupted(write, desk, "kill"):
        assert (await person.acts("refresh"))["message"] == "There was nothing to do."
        is_named = "`pack`" in (desk / "CLAUDE.md").read_text()
        assert is_named == (desk / ".claude/skills/pack/SKILL.md").exists(), moment
        shutil.rmtree(desk)
        write_tree(desk, before)
