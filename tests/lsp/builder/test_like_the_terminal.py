"""One workflow, driven from both front ends with the same replies."""

import re

import pytest
from pygls.exceptions import JsonRpcException

from botsmith.base import next_steps
from botsmith.cli import approval, console, preview, prompts
from botsmith.cli.main import main
from tests.support.editor import make_bot
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

FIELDS = "key", "question", "kind", "help", "error"


def gist(question):
    return [question[field] for field in FIELDS], [each["label"] for each in question["choices"]]


@pytest.fixture
def on_terminal(monkeypatch):
    """Run a command with a person who says yes to each skill, and return its questions."""

    def run(arguments, replies):
        asked, left = [], list(replies)

        def ask(step):
            asked.append(step._asdict() | {"choices": [each._asdict() for each in step.choices]})
            return left.pop(0)

        monkeypatch.setattr(console, "interactive", lambda: True)
        monkeypatch.setattr(prompts, "ask", ask)
        monkeypatch.setattr(approval, "ask", lambda _: True)
        monkeypatch.setattr(preview, "ask", lambda _: "cancel")
        assert (main(arguments), left) == (0, [])
        return list(map(gist, asked))

    return run


async def test_an_action_asks_and_does_what_its_command_does(person, on_terminal, home, bots):
    write_tree(home, {f"shop/{name}/SKILL.md": skill(name) for name in ("bells", "upsell")})
    write_tree(home, {"tone.md": "Be brief.", ".claude/skills/tone/SKILL.md": skill("tone")})
    desk, twin, shop = make_bot(bots / "desk"), make_bot(bots / "twin"), str(home / "shop")
    # The action, its command, and the replies. The command ends with the row's item, if any.
    cases = [
        ("addKnowledge", ["knowledge", "add"], [["/nowhere.md"], [str(home / "tone.md")], "mine"]),
        ("newSkill", ["skill", "new"], ["", "Pack", "a bike is sent", "Fold it.\nTape it."]),
        ("useSkill", ["skill", "name", "tone"], ["a reply is written"]),
        ("installSkill", ["skill", "install", ""], [shop, ["bells"], "a bell is sold"]),
    ]
    person.verdicts = [True]

    for action, command, replies in cases:
        person.asked.clear()
        await person.acts(action, *replies, item=command[-1])
        assert on_terminal([*command, "--bot", "twin"], replies) == list(map(gist, person.asked))

    assert read_tree(desk).keys() == read_tree(twin).keys()
    assert (desk / "CLAUDE.md").read_text() == (twin / "CLAUDE.md").read_text()


async def test_the_interview_asks_the_same(person, on_terminal):
    replies, asked = ["", JOB, "Maria", []], []
    turn = await person.send("interview/start", offline=True)
    for reply in replies:
        asked.append(gist(turn["step"]))
        turn = await person.says(reply)
    assert (await person.says("cancel"))["step"]["path"] == ""

    assert on_terminal(["new", "--offline"], replies) == asked


async def test_a_next_step_is_a_command_unless_the_client_has_the_bots_view(start_person):
    for options, step in ({}, "`botsmith list` shows"), ({"botsView": True}, "The Bots view shows"):
        with pytest.raises(JsonRpcException, match=step):
            await (await start_person(**options)).acts("refresh")


def test_no_step_for_the_editor_names_a_command_or_an_option():
    steps = [each for each in vars(next_steps).values() if isinstance(each, next_steps.NextStep)]

    assert steps
    assert [each for each in steps if re.search("`|--|botsmith ", each.clicked)] == []
