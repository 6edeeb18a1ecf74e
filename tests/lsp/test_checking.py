import asyncio
import os
from unittest import mock

from botsmith_lsp import checking
from botsmith_lsp.buffers import Buffer
from botsmith_lsp.checking import Checking
from botsmith_lsp.positions import Positions
from botsmith_lsp.projects import Projects
from tests.support.editor import make_bot, persona


def typist(path):
    """A function that types a persona's text, and returns the findings or the fault."""
    projects, heard = Projects(), asyncio.Queue()
    checks = Checking(projects, lambda _, found: heard.put_nowait(found), list, heard.put_nowait)
    checks.later = lambda *_: None  # The typing never pauses.
    checks.start()

    async def type_in(*texts):
        for text in texts:
            buffer = Buffer(path.as_uri(), path, path, 0, Positions(persona(text), "utf-16"))
            projects.put(buffer)
            checks.edited(buffer)
        return await heard.get()

    return type_in


async def test_a_keystroke_does_not_read_the_bot_again(desk):
    files = {".claude/docs/notes.md": "# Notes", ".claude/docs/rag/page.md": "# Page"}
    type_in = typist(make_bot(desk, files=files) / "CLAUDE.md")
    await type_in("Use the `decide-refun` skill.")

    with mock.patch.multiple(os, stat=None, lstat=None, open=None, scandir=None):
        found = await type_in("Use the `decide-refunt` skill.")

    assert [each.rule for each in found] == ["unknown-skill"]


async def test_of_keystrokes_that_pile_up_only_the_last_is_checked(desk):
    type_in = typist(make_bot(desk) / "CLAUDE.md")

    assert await type_in("@a.md", "@b.md", "Mended.") == []
    assert len(await type_in("@c.md @d.md")) == 2


async def test_checking_goes_on_after_a_fault_in_a_rule(desk):
    type_in = typist(make_bot(desk) / "CLAUDE.md")

    with mock.patch.object(checking, "check", side_effect=RecursionError):
        assert isinstance(await type_in("One."), RecursionError)

    assert await type_in("Two.") == []
