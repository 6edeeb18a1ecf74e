from botsmith.markdown import untrusted
from tests.support.editor import make_bot


async def test_a_client_learns_of_blocks_and_the_always_on_size_as_they_are_typed(editor, desk):
    persona = make_bot(desk, "Paste here.", {"README.md": "Not loaded."}) / "CLAUDE.md"
    await editor.open(persona)
    await editor.open(desk / "README.md")

    async def status(path):
        ask = editor.client.protocol.send_request_async
        return await ask("botsmith/document", {"uri": path.as_uri()})

    assert await status(desk / "README.md") is None
    checked = editor.client.protocol.wait_for_notification_async("botsmith/didCheck")
    await editor.replace(persona, "Paste here.", untrusted.wrap("Facts.", "a.pdf", "2027-01-02"))
    await checked
    answer = await status(persona)

    [block] = answer.blocks
    assert (block.range.start.line, block.range.end.line, block.source) == (2, 10, "a.pdf")
    loaded = editor.text(persona) + editor.text(desk / ".claude/docs/INDEX.md")
    assert (answer.bot.name, answer.bot.uri) == ("café desk", desk.as_uri())
    assert answer.bot.alwaysOn.characters == len(loaded)
