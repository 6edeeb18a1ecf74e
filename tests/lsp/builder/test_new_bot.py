import asyncio
import json
import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from botsmith.skills.install import waiting
from tests.support import sandbox
from tests.support.editor import Editor, make_bot, prepare
from tests.support.interview import JOB, draft
from tests.support.skills import skill
from tests.support.web import Website, silence

DESK = {"job": JOB, "name": "Desk", "offline": True}


async def test_it_previews_unless_told_to_build(person, home, bots):
    policy = sandbox.write_tree(home, {"policy.md": "# Policy\n\nThirty days."}) / "policy.md"

    preview = await person.new_bot(DESK | {"know": [str(policy)]})

    assert (preview["built"], preview["path"]) == (False, str(bots / "desk"))
    assert JOB[1:] in preview["files"]["CLAUDE.md"]
    assert "Thirty days." in preview["files"][".claude/docs/policy.md"]
    assert not bots.exists()

    built = await person.new_bot(DESK | {"know": [str(policy)], "build": True})

    assert (built["built"], built["path"]) == (True, str(bots / "desk"))
    assert {path: (bots / "desk" / path).read_text() for path in preview["files"]} == preview[
        "files"
    ]


async def test_the_example_in_the_docs_builds_a_bot_that_checks_clean(person, botsmith):
    page = (sandbox.REPOSITORY / "docs/protocol.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])

    built = await person.new_bot(*example["arguments"])

    assert botsmith("check", built["path"], "--format", "json").stdout.strip() == "[]"


async def test_claude_drafts_it_unless_it_is_offline(api, start_person):
    api.replies = [draft()]
    person = await start_person()

    assert (await person.new_bot(DESK))["cost"] == 0
    assert api.requests == []
    assert (await person.new_bot({"job": JOB}))["name"] == "Bike Refunds"


async def test_an_outside_skill_waits_and_is_never_installed_by_argument(person, home, bots):
    source = sandbox.write_tree(home / "gift-wrap", {"SKILL.md": skill("gift-wrap")})

    built = await person.new_bot(DESK | {"skills": [str(source)], "build": True})

    assert [(each.id, each.name) for each in waiting.listing()] == [
        (*built["waiting"], "gift-wrap")
    ]
    assert not (bots / "desk/.claude/skills/gift-wrap").exists()
    assert person.reviews == []


async def test_bad_arguments_get_one_line_and_nothing_is_written(person, bots):
    refusals = [
        ([], "There is no job."),
        ([JOB], "Send one object"),
        ([{"job": 7}], "Send job as a string."),
        ([DESK | {"approve": True}], "There is no option 'approve'."),
        ([DESK | {"build": "no"}], "Send build as true or false."),
        ([DESK | {"know": "policy.md"}], "Send know as a list of strings."),
        ([DESK | {"know": [7]}], "Send know as a list of strings."),
        ([DESK | {"know": ["/nowhere/policy.md"], "build": True}], "policy.md"),
        ([DESK | {"answers": {"colour": "red"}, "build": True}], "colour"),
    ]
    for arguments, message in refusals:
        with pytest.raises(JsonRpcException) as failure:
            await person.new_bot(*arguments)
        assert message in failure.value.message
        assert (failure.value.code, failure.value.message.count("\n")) == (-32803, 0)
    assert not bots.exists()


async def test_a_slow_source_blocks_no_diagnostics_and_can_be_cancelled(connect, bots):
    other = make_bot(bots / "other", "Use the `decide-refnud` skill.")
    client = await connect(prepare=prepare)
    with Website({"/slow.pdf": silence}) as site:
        arguments = [DESK | {"know": [f"{site.url}/slow.pdf"], "build": True}]
        params = types.ExecuteCommandParams("botsmith.newBot", arguments)
        answer = asyncio.ensure_future(client.workspace_execute_command_async(params))
        while not any(len(reports) > 1 for reports in client.progress_reports.values()):
            await client.wait_for_notification(types.PROGRESS)

        [finding] = await Editor(client, "utf-16").open(other / "CLAUDE.md")
        [token] = client.progress_reports
        client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))

        with pytest.raises(JsonRpcException, match="Cancelled"):
            await answer
    assert finding.code == "unknown-skill"
    assert list(bots.iterdir()) == [other]
