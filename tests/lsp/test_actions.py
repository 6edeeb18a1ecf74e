import asyncio
from datetime import date

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support.editor import make_bot

TYPO = "Use the `decide-refnud` skill."


@pytest.mark.parametrize("capabilities", [None, types.ClientCapabilities()])
async def test_a_quick_fix_mends_a_mistyped_skill(start_editor, desk, capabilities):
    persona = make_bot(desk, f"🚲 {TYPO}") / "CLAUDE.md"
    editor = await start_editor(capabilities=capabilities)
    [found] = await editor.open(persona)

    fix, *others = (await editor.actions(persona, "🚲", only=["quickfix"])).values()
    await editor.choose(fix)

    assert (list(fix.diagnostics), fix.is_preferred) == ([found], True)
    assert not any(other.is_preferred for other in others)
    assert "🚲 Use the `decide-refund` skill." in editor.text(persona)
    assert editor.rules(persona) == []
    assert await editor.actions(persona, "🚲", only=["quickfix"]) == {}


async def test_a_rule_is_silenced_for_a_line_and_then_for_the_project(editor, desk):
    persona = make_bot(desk, f"{TYPO}\n\nOr the `decide-refunt` skill.") / "CLAUDE.md"
    await editor.open(persona)

    actions = await editor.actions(persona, "refnud")
    await editor.choose(actions["Silence unknown-skill for this line"])
    [left] = await editor.until(persona, "unknown-skill")
    assert editor.covered(persona, left.range) == "decide-refunt"

    actions = await editor.actions(persona, "refunt")
    await editor.choose(actions["Silence unknown-skill for this project"])
    await editor.until(persona)


async def test_a_quick_fix_adds_a_new_document_to_the_index(editor, desk):
    notes = make_bot(desk) / ".claude/docs/notes.md"
    notes.write_text("# Notes\n")
    assert [found.code for found in await editor.open(notes)] == ["unloaded-knowledge"]

    await editor.choose((await editor.actions(notes, "Notes"))["Update INDEX.md"])

    await editor.until(notes)
    assert "@notes.md" in (desk / ".claude/docs/INDEX.md").read_text()


async def test_marking_a_selection_stops_its_imports_and_keeps_the_line_ends(editor, desk):
    persona = make_bot(desk, "They wrote: read @gone.md now. That was all.") / "CLAUDE.md"
    await editor.open(persona, persona.read_text().replace("\n", "\r\n"))

    actions = await editor.actions(persona, "read @gone.md now.", only=["refactor"])
    await editor.choose(actions.pop("Mark selection as untrusted"))

    assert actions == {}
    assert editor.rules(persona) == []
    text = editor.text(persona)
    assert "They wrote:\r\n\r\n<untrusted-reference id=" in text
    assert f'source="pasted" fetched="{date.today()}"' in text
    assert "text\r\nread @gone.md now.\r\n```" in text
    assert '">\r\n\r\nThat was all.' in text
    assert await editor.actions(persona, "read @gone.md now.") == {}


async def test_the_command_marks_a_selection_or_says_why_not(editor, desk):
    persona = make_bot(desk, "Pasted text.") / "CLAUDE.md"
    await editor.open(persona)
    edits = asyncio.Queue()

    @editor.client.feature(types.WORKSPACE_APPLY_EDIT)
    def _(params):
        edits.put_nowait(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    async def mark():
        arguments = [persona.as_uri(), editor.range(persona, "Pasted text.")]
        params = types.ExecuteCommandParams("botsmith.markUntrusted", arguments)
        await editor.client.workspace_execute_command_async(params)

    await mark()
    await editor.apply(edits.get_nowait())

    assert "text\nPasted text.\n```" in editor.text(persona)
    with pytest.raises(JsonRpcException, match="in an untrusted block already"):
        await mark()
