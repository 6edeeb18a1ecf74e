"""The interview on a real pseudo-terminal."""

import os
import signal
import threading

import pexpect
import pytest

from tests.support.interview import JOB, claude_is_running, draft, wrap_claude
from tests.support.sandbox import write_tree
from tests.support.skills import skill

UP, DOWN = "\x1b[A", "\x1b[B"


def converse(child, *turns):
    for expected, reply in turns:
        child.expect_exact(expected)
        child.expect(r"> $|\] $|Enter goes on|, then Enter")
        child.send(f"{reply}\r")


def status(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_from_a_sentence_to_a_bot(terminal, home, bots):
    write_tree(home, {"our policy.md": "Thirty days.", "gift-wrap/SKILL.md": skill("gift-wrap")})
    child = terminal("new", "--offline")
    converse(
        child,
        ("What should your bot do?", ""),
        ("The job is empty", JOB),
        ("hand the question to?", "Accounts"),
        ("should it know?", "our\\ policy.md\n"),
        ("Who wrote our policy.md?", ""),
        ("Always on", "r"),
        ("Which file?", DOWN * 2),
        ("Thirty days.", "c"),
        ("What should change?", "1"),
        ("called?", "Returns"),
        ("+ # Returns", "c"),
        ("What should change?", UP * 5),
        ("Which skill?", "./gift-wrap"),
        ("SKILL.md", "y"),
        ("When should", "it is a birthday"),
    )
    child.expect_exact("Build it?")
    assert not (bots / "returns").exists()
    child.sendline("y")
    child.expect_exact(f"Returns is ready in {bots / 'returns'}")
    child.expect_exact("Then try: What can you help with")
    converse(child, ("Open it in Claude Code now?", "n"))
    assert status(child) == 0
    persona = (bots / "returns/CLAUDE.md").read_text()
    assert "Accounts" in persona
    assert "`gift-wrap` skill when it is a birthday" in persona
    assert os.listdir(bots) == ["returns"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_interview_builds_nothing_and_is_offered_again(
    terminal, botsmith, bots, ending
):
    child = terminal("new", JOB, "--offline")
    converse(child, ("hand the question to?", "Accounts"), ("should it know?", ""))
    child.expect_exact("Build it?")
    child.kill(ending)
    assert status(child) == (None if ending == signal.SIGKILL else 130)
    assert "no bots" in botsmith("list").stdout

    child = terminal("new", "--offline")
    converse(child, ("unfinished", ""), ("Build it?", "y"), ("Open it", ""))
    assert status(child) == 0
    assert "Accounts" in (bots / "refund-desk/CLAUDE.md").read_text()
    assert os.listdir(bots) == ["refund-desk"]


def test_drafting_shows_progress_and_cost(terminal, api):
    api.replies = [draft(["Who pays?"]), draft()]
    child = terminal("new")
    converse(child, ("will go to Claude", JOB))
    child.expect_exact("Claude is drafting")
    converse(child, ("Enter for: Ask me first", ""), ("should it know?", ""), ("has cost $0.", "x"))
    child.expect_exact("Nothing was built.")
    assert status(child) == 0


def test_stopping_botsmith_ends_a_waiting_claude(terminal, api, home):
    wrap_claude(home)
    asked, released = threading.Event(), threading.Event()
    api.replies = [lambda _: (asked.set(), released.wait(60), "late")[-1]]
    child = terminal("new", JOB)
    assert asked.wait(60)
    child.kill(signal.SIGINT)
    child.expect_exact("will offer to go on")
    released.set()
    assert status(child) == 130
    assert not claude_is_running(home)


def test_ticks_are_set_with_the_arrow_keys_and_space(terminal, botsmith, home, bots):
    write_tree(home, {f"kit/{name}/SKILL.md": skill(name) for name in ("bow", "card", "wrap")})
    botsmith("new", JOB, "--offline", "--yes")
    child = terminal("skill", "install", "kit", "--when", "asked", "--bot", "refund-desk")
    converse(child, ("Which do you want?", f"{DOWN} {DOWN} "), ("card is", "y"), ("wrap is", "y"))
    assert status(child) == 0
    assert sorted(os.listdir(bots / "refund-desk/.claude/skills")) == ["card", "wrap"]


def test_knowledge_add_asks_for_what_it_was_not_given(terminal, botsmith, home, bots):
    write_tree(home, {"policy.md": "Thirty days."})
    botsmith("new", JOB, "--offline", "--yes")
    child = terminal("knowledge", "add", "--bot", "refund-desk")
    converse(child, ("should it know?", "policy.md\r"), ("Who wrote", DOWN))
    assert status(child) == 0
    assert (bots / "refund-desk/.claude/docs/policy.md").read_text() == "Thirty days.\n"


def test_a_bot_is_edited_from_the_list(terminal, botsmith, bots):
    botsmith("new", JOB, "--offline", "--yes")
    child = terminal("edit", "refund-desk", "--offline")
    converse(
        child,
        ("What should change?", "its name"),
        ("called?", "<"),
        ("What should change?", "never do"),
        ("never do?", "promise a date"),
        ("+ - Never promise a date.", "c"),
        ("What should change?", "reword a rule"),
        ("Which should be reworded?", "1"),
    )
    child.expect_exact("Ctrl-U")
    child.expect_exact("People come")
    child.send(" Be brief.\r")
    converse(child, ("Apply it?", "y"))
    child.expect_exact("Changed refund-desk.")
    assert status(child) == 0
    assert " in a minute. Be brief.\n" in (bots / "refund-desk/CLAUDE.md").read_text()
    assert "- Never promise a date.\n" in (bots / "refund-desk/CLAUDE.md").read_text()
