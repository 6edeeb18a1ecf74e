import json

import pytest

from botsmith.bot import access
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.claude import skill_needs
from botsmith.claude.disk import Disk
from botsmith.claude.skills import own
from botsmith.markdown import frontmatter
from botsmith.template import engine
from tests.support.api import strings
from tests.support.sandbox import write_tree
from tests.support.skills import make_bot, skill


def granting(root, tools):
    text = skill("note", more=f"allowed-tools: {tools}", body="Write the note down.")
    return write_tree(root, {".claude/skills/note/SKILL.md": text})


def test_the_answering_tools_are_those_of_the_templates_agent():
    tools = frontmatter.read(engine.source("answers-agent.md")).text("tools")
    assert set(tools.split(", ")) == skill_needs.ANSWERING_TOOLS


@pytest.mark.parametrize(
    ("tools", "need"),
    [
        ("Read, Grep", ""),
        ("Read Write", ""),
        ("[Read, 'Edit(notes (old)/*.md)']", ""),
        ("\n  - Read\n  - WebFetch", "uses further tools"),
        ("Bash(git status:*)", "uses further tools"),
        ("mcp__crm__*", "uses further tools"),
        ("'*'", "uses further tools"),
    ],
)
def test_only_a_tool_that_an_answering_bot_lacks_is_a_need(home, tools, need):
    [found] = own(granting(home / "bot", tools))
    assert skill_needs.need(found, Disk()) == need


def test_a_skill_that_writes_works_in_a_bot_that_only_answers_and_still_asks(bots, api, claude):
    root = granting(make_bot(bots).root, "Read, Write")
    with changing(Bot(root), "Only answer") as change:
        access.save(change, "answers")
    note = root / "note.txt"
    writing = "Write", {"file_path": str(note), "content": "Tea."}
    api.replies = [("Skill", {"skill": "note"}), writing, "Done."]

    flags = "--allowedTools=Skill", "--output-format=json"  # The first is a yes to the skill.
    result = json.loads(claude("-p", "Take a note.", *flags, cwd=root).stdout)

    assert "Write the note down." in strings(api.requests[-1]["messages"])
    # With nobody to ask, what would be put to the user is refused.
    assert [each["tool_name"] for each in result["permission_denials"]] == ["Write"]
    assert not note.exists()
