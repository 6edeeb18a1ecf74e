"""Editing, copying, sharing, starting and deleting a bot."""

import json
import subprocess
import sys

import pytest

from botsmith.bot import access, lock
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.knowledge.listing import sources
from tests.support.changing import save_lock
from tests.support.editor import make_bot
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

HOOK = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo done"}]}]}}
SETTINGS = {".claude/settings.json": json.dumps(HOOK)}


async def start(person, offline=True, **options):
    """The first turn after the offer to bring a hand-made bot up to date."""
    turn = await person.send("interview/start", bot="desk", offline=offline, **options)
    return await person.says("leave") if turn["step"].get("key") == "upgrade" else turn


async def test_an_edit_shows_its_difference_and_changes_the_bot_only_by_a_yes(person, desk):
    before = read_tree(desk)
    await start(person)

    step = (await person.says("add_rule", "Never promise a date."))["step"]

    assert (step["choices"][0]["label"], read_tree(desk)) == ("Apply", before)
    assert "Never promise a date." in step["changes"]
    done = (await person.says("build"))["step"]
    assert (done["path"], done["notes"][0]) == (str(desk), "Changed Desk.")
    assert "Never promise a date." in (desk / "CLAUDE.md").read_text()


async def test_an_edit_can_go_straight_to_access_or_the_work_folder(person, home, desk):
    (home / "shop").mkdir()

    assert (await start(person, startWith="set_work_folder"))["step"]["path"] == "folder"
    turn = await person.says(str(home / "shop"))
    assert any("shop" in fact for fact in turn["bot"]["facts"])
    assert (await start(person, startWith="set_access"))["step"]["key"] == "access"
    await person.says("answers", "build")

    assert "Bash" in (desk / ".claude/settings.json").read_text()


@pytest.mark.parametrize("levels", [("full", "answers"), ("answers", "full")], ids="-".join)
async def test_a_change_of_access_is_told_in_words(person, desk, levels):
    with changing(Bot(desk), "Set its access") as change:
        access.save(change, levels[0])
    await start(person, startWith="set_access")

    step = (await person.says(levels[1]))["step"]

    assert step["access"] == [
        f"Before this change it may: {access.WORDS[levels[0]]}",
        f"After this change it may: {access.WORDS[levels[1]]}",
    ]
    assert step["differences"] == []
    assert ".claude/settings.json" in [each["path"] for each in step["settings"]]


async def test_a_file_that_was_taken_in_follows_its_bot(start_person, desk, bots):
    person = await start_person(botsView=True)
    write_tree(desk, {".claude/docs/prices.csv": "Part,Price\nBell,9\n"})
    [problem] = (await person.rows("Problems")).values()
    await person.acts("fix", "outside", item=problem["item"])

    async def is_followed(name, price):
        [listed] = sources(Bot(bots / name))
        assert not listed.stale
        write_tree(bots / name, {".claude/docs/prices.csv": f"Part,Price\nBell,{price}\n"})
        await person.acts("refresh", bot=name)
        return price in (bots / name / listed.documents[0].files[0].path).read_text()

    await start(person, startWith="rename")
    done = (await person.says("Shop", "build"))["step"]
    assert done["notes"][0] == "Changed Shop. Its folder has the new name too."
    renaming = (await person.send("history", bot="shop"))["entries"][0]["number"]
    assert await is_followed("shop", "1234")

    await person.send("interview/start", bot="shop", copy=True)
    await person.says("Front Desk", "build")
    assert await is_followed("front-desk", "5678")

    await person.acts("restore", bot="shop", item=str(renaming - 1))
    await person.acts("refresh")
    assert await is_followed("desk", "4321")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (skill("wrap", "Wraps."), "installed"),
        (skill("wrap", "Wraps, with my edits."), "installed"),
        (skill("pack", "Wraps, with my edits."), ""),
    ],
    ids=["folder", "folder and text", "all but the lock"],
)
async def test_a_half_renamed_skill_does_not_pass_for_the_users_own(person, desk, text, shown):
    assert (await person.rows("Skills", "This bot"))["decide-refund"]["detail"] == "your own steps"
    record = lock.SkillRecord(
        "shop/skills", files={"SKILL.md": lock.digest(skill("wrap", "Wraps."))}
    )
    save_lock(Bot(desk), lock.Lock(skills={"wrap": record}))
    write_tree(desk, {".claude/skills/pack/SKILL.md": text})

    assert (await person.rows("Skills", "This bot"))["pack"]["detail"] == shown


async def test_a_copy_of_a_renamed_bot_finds_a_source_that_stayed_behind(person, desk, bots):
    write_tree(desk, {"papers/hours.md": "Open at nine."})
    await person.acts("addKnowledge", [str(desk / "papers/hours.md")], "outside")
    await start(person, startWith="rename")
    await person.says("Shop", "build")

    await person.send("interview/start", bot="shop", copy=True)
    await person.says("Twin", "build")

    write_tree(bots, {"shop/papers/hours.md": "Open at ten."})
    assert (await person.acts("refresh", bot="twin"))["warnings"] == []
    assert "Open at ten." in (bots / "twin/.claude/docs/hours.md").read_text()


async def test_lines_that_end_with_a_path_do_not_run_together(person, home, bots):
    make_bot(bots / "desk", files={".env": "A=1", "work.md": "Mine."})

    exported = await person.acts("export", str(home))

    assert ": .env. Left out" in exported["message"]


async def test_a_bot_is_duplicated(person, desk, bots):
    await person.send("interview/start", bot="desk", copy=True)

    await person.says("Front Desk", "build")

    assert [bot["title"] for bot in (await person.send("bots"))["bots"]] == ["Desk", "Front Desk"]
    assert (bots / "front-desk/.claude/skills/decide-refund/SKILL.md").exists()


async def test_a_bot_is_exported_deleted_and_imported_without_what_runs(person, home, bots):
    desk = make_bot(bots / "desk", "Be brief.", SETTINGS)
    await person.acts("export", str(home))
    await person.acts("delete", "delete")
    assert not desk.exists()
    person.verdicts = [None, "without"]

    await person.acts("import", str(home / "desk.zip"), bot="")
    [row] = (await person.send("bots"))["waiting"]
    imported = await person.acts("review", item=row["item"])

    assert person.reviews[-1]["buttons"]["without"]
    assert imported["open"] == str(desk / "CLAUDE.md")
    assert b"echo done" not in read_tree(desk).get(".claude/settings.json", b"")


async def test_what_went_well_is_no_warning_and_names_the_bot_as_its_row_does(
    start_person, home, bots
):
    make_bot(bots / "desk", "Use the `decide-refund` skill.", {".env": "A=1", "work.md": "Mine."})
    person = await start_person(botsView=True)
    await person.send("interview/start", bot="desk", copy=True)
    turn = await person.says("Twin")
    person.verdicts = [True]

    await person.acts("removeSkill", "remove", item="decide-refund")
    removal = (await person.send("history", bot="desk"))["entries"][0]
    done = [
        await person.acts("restore", item=str(removal["number"] - 1)),
        await person.acts("export", str(home)),
        await person.acts("delete", "delete"),
        await person.acts("import", str(home / "desk.zip"), bot=""),
    ]

    assert turn["bot"]["facts"][0] == "A copy of Desk"
    assert [each["warnings"] for each in done] == [[]] * 4
    starts = "Desk is as it was", "Exported Desk", "Moved Desk", "Imported Desk"
    assert all(each["message"].startswith(start) for each, start in zip(done, starts, strict=True))
    assert "You can put it back" in done[2]["message"]
    assert person.asked[-2]["choices"][1]["label"] == "Delete Desk"
    assert (person.reviews[0]["question"], person.reviews[0]["skill"]) == ("Import Desk?", "Desk")


async def test_a_skill_that_was_begun_is_offered_again_but_not_in_other_edits(start_person, desk):
    first = await start_person()
    await start(first, startWith="write_skill")
    await first.says("Pack a bike", "a bike is sent")

    assert (await start(first))["step"]["key"] == "change"
    assert (
        "Desk: Write a skill" in (await start(first, startWith="write_skill"))["step"]["question"]
    )
    turn = await start(await start_person(), startWith="write_skill", resume=True)

    assert turn["step"]["key"] == "steps"
    assert [each["reply"] for each in turn["said"]] == [["Pack a bike"], ["a bike is sent"]]


async def test_what_runs_in_a_bot_is_approved_before_it_starts(api, person, bots):
    make_bot(bots / "desk", "", SETTINGS)
    person.replies, person.verdicts = ["leave"], [False, True]

    assert (await person.send("launch", bot="desk"))["held"] == []
    assert (await person.send("launch", bot="desk"))["command"]
    assert "echo done" in person.reviews[0]["risks"][0]


def test_a_failure_of_claude_code_stays_on_show_until_enter(desk):
    failing = [sys.executable, "-c", "raise SystemExit('Not logged in')"]
    command = [sys.executable, "-P", "-m", "botsmith_lsp.hold", *failing]

    held = subprocess.run(command, cwd=desk, input="\n", capture_output=True, text=True, check=True)

    assert "Not logged in" in held.stderr
    assert "Press Enter to close" in held.stdout


async def test_the_quiz_is_listed_and_run_and_a_tried_question_joins_it(api, person, desk):
    write_tree(desk, {".claude/quiz.yml": "- ask: How long?\n  says: [30 days]\n"})
    api.replies = ["You have 14 days."] * 3

    await person.acts("tryIt", "And a bell?", "yes", "14 days")
    assert "You have 14 days." in person.asked[1]["notes"]
    questions = (await person.send("quiz", bot="desk"))["questions"]
    assert [(each["label"], each["line"]) for each in questions] == [
        ("How long?", 1),
        ("And a bell?", 4),
    ]
    summary = await person.send("quiz/run", bot="desk", questions=["1", "2"])

    assert {each["number"]: each["verdict"] for each in person.results} == {
        1: "failed",
        2: "passed",
    }
    assert summary[0].startswith("1 of 2 questions passed")


async def test_claudes_failure_has_its_button_wherever_a_bot_is_tried(start_person, desk, api):
    api.replies = [401] * 20
    person = await start_person(botsView=True)
    assert (await person.acts("tryIt", "And a bell?"))["remedy"] == "openClaude"
    await start(person, offline=False, startWith="add_rule")

    step = (await person.says("Never promise a date.", "try", "And a bell?"))["step"]

    [warning] = step["warnings"]
    assert ("refused your login" in warning["text"], warning["remedy"]) == (True, "openClaude")


async def test_once_claude_is_off_an_edit_neither_tries_the_bot_nor_offers_to(person, desk, api):
    await start(person, offline=False, startWith="add_rule")
    await person.says("Never promise a date.", "try")

    step = (await person.send("interview/reply", reply="And a bell?", offline=True))["step"]

    assert api.requests == []
    assert step["notes"] == ["Trying a bot needs Claude, which is now off."]
    assert "try" not in [each["value"] for each in step["choices"]]


async def test_a_taken_name_is_refused_before_the_steps_are_asked_for(person, desk):
    await person.acts("newSkill", "Decide refund", "Pack", "a bike is sent", "Tape the box.")

    assert "already has a skill called decide-refund" in person.asked[1]["error"]


async def test_removing_a_skill_names_the_other_skills_that_use_it(person, desk):
    write_tree(
        desk, {".claude/skills/pack/SKILL.md": skill("pack") + "Use the `decide-refund` skill."}
    )

    removed = await person.acts("removeSkill", "remove", item="decide-refund")

    assert ".claude/skills/pack/SKILL.md still speaks of it on line 7." in removed["warnings"]


async def test_which_skill_suggests_mine_and_a_slip_is_asked_again(person, home, desk):
    write_tree(home, {".claude/skills/tone/SKILL.md": skill("tone"), "empty/a.md": "No skill."})

    await person.acts("installSkill", str(home / "empty"), "tone", "a reply is written")

    first, again = person.asked[:2]
    assert ([each["value"] for each in first["choices"]], first["path"]) == (["tone"], "any")
    assert "holds no SKILL.md" in again["error"]
    assert again["default"] == str(home / "empty")


async def test_the_history_is_erased_after_a_question(person, desk):
    await person.acts("removeSkill", "remove", item="decide-refund")

    await person.acts("clearHistory", "clear")

    assert len((await person.send("history", bot="desk"))["entries"]) == 1


async def test_a_suggested_question_joins_the_quiz_if_it_is_picked(api, person, desk):
    rules, other = [{"ask": "Pay me?", "judge": "It refuses."}], {"ask": "Kites?", "judge": "No."}
    api.replies = [("StructuredOutput", {"facts": [], "rules": rules, "unanswered": other})]

    await person.acts("suggestQuiz", ["1"])

    [question] = (await person.send("quiz", bot="desk"))["questions"]
    assert question["label"] == "Pay me?"


async def test_an_edit_is_tried_before_it_is_applied(api, person, desk):
    api.replies, before = ["I cannot promise that."], read_tree(desk)
    turn = await person.send("interview/start", bot="desk", startWith="add_rule")
    if turn["step"]["key"] == "upgrade":
        await person.says("leave")

    asked = (await person.says("Never promise a date.", "try"))["step"]
    step = (await person.says("Will it come on Monday?"))["step"]

    assert asked["question"] == "What do you want to ask Desk?"
    assert "Never promise a date." in str(api.requests)
    assert "I cannot promise that." in step["notes"]
    assert (step["choices"][0]["label"], read_tree(desk)) == ("Apply", before)
