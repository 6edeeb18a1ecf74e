import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith.skills.install import waiting
from tests.support.interview import JOB, draft
from tests.support.sandbox import write_tree
from tests.support.skills import skill
from tests.support.web import Website, silence


async def reach(person, key):
    """Start, and take the defaults until the question `key`, or else the preview."""
    await person.send("interview/start", offline=True)
    turn = await person.says(JOB)
    while turn["step"].get("key", key) != key:
        turn = await person.says("")
    return turn


async def ask_for_gift_wrap(person, home):
    files = {"SKILL.md": skill("gift-wrap"), "wrap.sh": "echo \x1b[2J wrapped\n"}
    await reach(person, "preview")
    return await person.says("change", "skill", str(write_tree(home / "gift-wrap", files)))


def skills(turn):
    return {row["label"]: row["detail"] for row in turn["bot"]["rows"][-1]["rows"]}


def labels(rows):
    return {row["label"]: labels(row["rows"]) for row in rows}


async def test_the_bot_can_be_read_at_each_step_and_is_built_only_by_a_yes(person, home, bots):
    write_tree(home, {"policy.md": "# Policy\n\nThirty days."})
    await reach(person, "know")
    glance = await person.send("interview/bot")
    assert "refund" in await person.send("interview/file", path=glance["rows"][0]["path"])

    turn = await person.says([str(home / "policy.md")])
    while turn["step"]["type"] == "ask":
        turn = await person.says("")

    assert labels(turn["bot"]["rows"]) == {
        "Persona": {},
        "Knowledge": {"Table of contents": {}, "Policy": {}},
        "Reference": {},
        "Skills": {},
    }
    assert [(each["source"], each["state"]) for each in turn["sources"]] == [
        ("policy.md", "stored")
    ]
    assert list(bots.glob("[!.]*")) == []
    done = (await person.says("build"))["step"]
    assert [str(each) for each in bots.iterdir()] == [done["path"]]
    assert "Thirty days." in await person.send("interview/file", path=".claude/docs/policy.md")


async def test_only_the_bots_own_files_can_be_read(person, home):
    write_tree(home, {"diary.md": "Private."})
    await reach(person, "preview")

    for path in str(home / "diary.md"), "../../../../diary.md", "":
        with pytest.raises(JsonRpcException, match="The bot has no file"):
            await person.send("interview/file", path=path)


async def test_a_reply_out_of_place_is_refused_and_loses_nothing(person):
    with pytest.raises(JsonRpcException, match="No interview is going on"):
        await person.says(JOB)
    await person.send("interview/start", offline=True)

    with pytest.raises(JsonRpcException, match="Send reply as a string"):
        await person.says(True)
    assert (await person.says(""))["step"]["error"]
    assert (await person.says(JOB))["step"]["key"] != "job"


async def test_a_yes_in_the_dialog_installs_the_files_that_it_could_read(person, home):
    async def read_then_approve(review):
        texts.append(await person.send("skillFile", id=review["id"], path="wrap.sh"))
        (home / "gift-wrap/SKILL.md").write_text("Changed since.")
        return True

    texts, person.verdicts = [], [read_then_approve]

    await ask_for_gift_wrap(person, home)
    turn = await person.says("an order is a present")

    [review] = person.reviews
    assert texts == ["echo \\x1b[2J wrapped\n"]
    assert "wrap.sh" in " ".join(review["risks"])
    assert skills(turn) == {"gift-wrap": "installed from outside"}
    installed = await person.send("interview/file", path=".claude/skills/gift-wrap/SKILL.md")
    assert installed == skill("gift-wrap")


@pytest.mark.parametrize(("verdict", "waits"), [(False, 0), (None, 1), ("yes", 1)])
async def test_anything_but_true_installs_nothing(person, home, bots, verdict, waits):
    person.verdicts = [verdict]

    await ask_for_gift_wrap(person, home)
    assert (await person.says("build"))["step"]["path"]

    assert list(bots.rglob("wrap.sh")) == []
    assert len(waiting.listing()) == waits


async def test_a_client_with_no_dialog_leaves_the_skill_waiting(person, home):
    del person.client.protocol.fm.features["botsmith/approve"]

    turn = await ask_for_gift_wrap(person, home)

    assert skills(turn) == {"gift-wrap": "to install, once you approve"}


async def test_no_reply_answers_an_open_dialog_and_stop_withdraws_it(person, home, bots):
    async def reply_instead(_):
        for reply in True, "yes":
            with pytest.raises(JsonRpcException) as refusal:
                await person.says(reply)
            refusals.append(refusal.value.code)
        person.notify("interview/cancel")
        await asyncio.Future()

    refusals, person.verdicts = [], [reply_instead]

    turn = await ask_for_gift_wrap(person, home)

    assert refusals == [-32803, -32803]
    assert skills(turn) == {"gift-wrap": "to install, once you approve"}
    assert list(bots.rglob("wrap.sh")) == []


async def test_a_request_cancelled_at_the_dialog_ends_the_interview(person, home, bots):
    async def cancel_the_request(_):
        person.client.cancel_request(types.CancelParams("asking"))
        await asyncio.Future()

    person.verdicts = [cancel_the_request]
    source = write_tree(home / "gift-wrap", {"SKILL.md": skill("gift-wrap")})
    await reach(person, "preview")
    await person.says("change", "skill")

    send = person.client.protocol.send_request
    with pytest.raises(JsonRpcException):
        params = {"reply": str(source)}
        await asyncio.wrap_future(send("botsmith/interview/reply", params, msg_id="asking"))
    with pytest.raises(JsonRpcException, match="This interview is over"):
        await person.says("yes")


async def test_a_slow_source_shows_its_progress_and_stopping_it_keeps_the_answers(person):
    await reach(person, "preview")
    await person.says("change", "know")
    with Website({"/slow.pdf": silence}) as site:
        answer = asyncio.ensure_future(person.says([f"{site.url}/slow.pdf"]))
        report = await person.reports.get()
        person.notify("interview/cancel")
        turn = await answer

    assert [each["state"] for each in report["sources"]] == ["working"]
    assert [each["state"] for each in turn["sources"]] == ["failed"]
    assert turn["step"]["type"] == "preview"


async def test_another_server_goes_on_from_the_answers_and_no_staging_is_left(start_person, bots):
    first = await start_person()
    await reach(first, "detail")
    before = await first.says("Refunds over 200 euros go to Maria.")
    await first.send("interview/bot")
    first.client._server.stdin.close()
    await first.client._server.wait()
    await first.client.stop()
    assert list(bots.iterdir()) == []

    second = await start_person()
    after = await second.send("interview/start", offline=True, resume=True)

    assert after["step"]["question"] == before["step"]["question"]
    await second.send("interview/bot")
    assert "go to Maria" in await second.send("interview/file", path="CLAUDE.md")


async def test_a_skill_that_was_left_undecided_and_then_declined_does_not_wait(person, home):
    person.verdicts = [None, False]
    assert "gift-wrap" in skills(await ask_for_gift_wrap(person, home))

    turn = await person.says("change", "skill", str(home / "gift-wrap"))

    assert "gift-wrap" not in skills(turn)
    await person.says("build")
    assert waiting.listing() == []


async def test_once_claude_is_switched_off_no_reply_reaches_it(api, person):
    api.replies = [draft(["Who approves?"]), draft()]
    await person.send("interview/start")
    await person.says(JOB)
    sent = len(api.requests)

    turn = await person.send("interview/reply", reply="Maria", offline=True)
    while turn["step"]["type"] == "ask":
        turn = await person.says("")

    assert (await person.says("change"))["step"]["kind"] == "choice"
    assert len(api.requests) == sent


async def test_claudes_failure_is_a_warning_with_a_remedy(person):
    await person.send("interview/start")

    step = (await person.says(JOB))["step"]

    [warning] = step["warnings"]
    assert warning["remedy"] == "getClaude"
    assert warning["text"] in step["notes"]


async def test_a_talk_is_taken_up_in_the_middle_of_a_skill_with_all_that_was_said(person):
    await reach(person, "preview")
    await person.says("change", "procedure", "Pack a bike", "a bike is sent")

    turn = await person.send("interview/start", offline=True, resume=True)

    assert turn["step"]["key"] == "steps"
    replies = [each["reply"] for each in turn["said"]]
    assert replies[0] == [JOB]
    assert replies[-3:] == [
        ["Write a skill from my own steps"],
        ["Pack a bike"],
        ["a bike is sent"],
    ]
    back = await person.send("interview/reply", back=True)
    assert (back["step"]["key"], back["said"]) == ("when", turn["said"][:-1])


@pytest.mark.parametrize(("forget", "first"), [(False, "resume"), (True, "job")])
async def test_the_answers_are_dropped_only_when_asked(person, forget, first):
    await reach(person, "know")

    person.notify("interview/close", forget=forget)

    assert (await person.send("interview/start", offline=True))["step"]["key"] == first


async def test_with_claude_the_bot_can_be_tried_and_the_list_of_changes_is_named(api, person):
    api.replies = [draft(), "You have 30 days."]
    await person.send("interview/start")
    turn = await person.says(JOB)
    while turn["step"]["type"] == "ask":
        turn = await person.says("")
    assert turn["step"]["choices"][-1]["value"] == "try"

    assert "You have 30 days." in (await person.says("try", "How long?"))["step"]["notes"]
    assert (await person.says("change"))["step"]["ifEmpty"] == "Choose from a list"
