from datetime import date, timedelta

from lsprotocol import types

from botsmith.markdown import untrusted
from tests.support.editor import make_bot
from tests.support.sandbox import write_tree
from tests.support.skills import skill


async def shown(editor, path, place):
    return (await editor.ask("hover", path, place)).contents.value.split("\n\n")


async def test_a_skill_shows_its_description_and_origin(editor, desk):
    persona = make_bot(desk, "🚲 Use the `decide-refund` skill.") / "CLAUDE.md"
    await editor.open(persona)

    assert await shown(editor, persona, "deci|de") == [
        "**decide-refund**",
        "Decides refunds.",
        "It is this bot's skill (.claude/skills/decide-refund/SKILL.md).",
    ]
    hover = await editor.ask("hover", persona, "deci|de")
    assert editor.covered(persona, hover.range) == "decide-refund"
    assert await editor.ask("hover", persona, "U|se") is None


async def test_it_says_which_copy_wins(editor, desk, home):
    write_tree(home, {".claude/skills/decide-refund/SKILL.md": skill("decide-refund", "Mine.")})
    persona = make_bot(desk, "Use the `decide-refund` skill.") / "CLAUDE.md"
    own = desk / ".claude/skills/decide-refund/SKILL.md"
    await editor.open(persona)
    await editor.open(own)

    _, description, origin, winner = await shown(editor, persona, "deci|de")
    assert description == "Mine."
    assert origin.startswith("It is your personal skill")
    assert winner.startswith("This copy wins over this bot's skill")
    loser = (await shown(editor, own, "deci|de"))[-1]
    assert loser.startswith("It never runs, because your personal skill")


async def test_a_description_stays_text(start_editor, desk):
    files = {".claude/skills/pixel/SKILL.md": skill("pixel", "See ![a](http://a.test/p) <img>")}
    persona = make_bot(desk, "Use the `pixel` skill.", files) / "CLAUDE.md"
    rich, plain = await start_editor(), await start_editor(capabilities=types.ClientCapabilities())
    await rich.open(persona)
    await plain.open(persona)

    assert (await shown(rich, persona, "pi|xel"))[1] == "See !\\[a\\](http://a.test/p) \\<img>"
    contents = (await plain.ask("hover", persona, "pi|xel")).contents
    assert contents.kind == types.MarkupKind.PlainText
    assert contents.value.startswith("pixel\n\nSee ![a](http://a.test/p) <img>")


async def test_an_import_shows_its_size_or_why_it_is_not_loaded(editor, home):
    files = {"CLAUDE.md": "@a.md @gone.md", "a.md": "é" * 1494 + " @b.md", "b.md": "Tone. @a.md"}
    persona = write_tree(home / "shop", files) / "CLAUDE.md"
    await editor.open(persona)

    assert await shown(editor, persona, "@|a.md") == [
        "**a.md**",
        "3.0 KB, 1,500 characters. It imports 1 file: 11 characters more.",
        "Claude Code loads it with this file.",
    ]
    assert (await shown(editor, persona, "@|gone"))[1:] == ["Not loaded: there is no such file."]


async def test_a_block_shows_its_source_and_age(editor, desk):
    day = str(date.today() - timedelta(days=40))
    files = {".claude/docs/rag/a.md": untrusted.wrap("Facts.", "Prix d'été.pdf", day)}
    page = make_bot(desk, files=files) / ".claude/docs/rag/a.md"
    await editor.open(page)

    for place in ("<untr|usted", "Fac|ts."):
        assert await shown(editor, page, place) == [
            "**Untrusted reference**",
            "Source: Prix d'été.pdf",
            f"Fetched: {day}, 40 days ago",
        ]
