from lsprotocol import types

from botsmith.markdown import untrusted
from tests.support.editor import make_bot, path_of
from tests.support.sandbox import write_tree
from tests.support.skills import skill


def places(editor, locations):
    return [
        (path_of(each.uri).name, editor.covered(path_of(each.uri), each.range))
        for each in locations
    ]


async def test_definition_opens_a_skill_or_an_imported_file(editor, desk, home):
    write_tree(home, {".claude/skills/gift-wrap/SKILL.md": skill("gift-wrap")})
    persona = make_bot(desk, "Use /gift-wrap or the `simplify` skill. @gone.md") / "CLAUDE.md"
    await editor.open(persona)

    [personal] = await editor.ask("definition", persona, "gi|ft")
    assert path_of(personal.uri) == home / ".claude/skills/gift-wrap/SKILL.md"
    assert places(editor, [personal]) == [("SKILL.md", "gift-wrap")]
    [imported] = await editor.ask("definition", persona, "IND|EX")
    assert path_of(imported.uri) == desk / ".claude/docs/INDEX.md"
    assert await editor.ask("definition", persona, "simp|lify") is None
    assert await editor.ask("definition", persona, "go|ne") is None


async def test_references_are_found_from_the_skill_but_not_in_outside_text(editor, desk):
    files = {
        ".claude/docs/notes.md": "Type /decide-refund.",
        ".claude/docs/page.md": untrusted.wrap("Type /decide-refund.", "a.pdf", "2027-01-02"),
    }
    make_bot(desk, "Use the `decide-refund` skill.", files)
    own = desk / ".claude/skills/decide-refund/SKILL.md"
    await editor.open(own)

    async def references(*, declaration):
        context = types.ReferenceContext(declaration)
        return places(editor, await editor.ask("references", own, "deci|de", context=context))

    mentions = [("CLAUDE.md", "decide-refund"), ("notes.md", "decide-refund")]
    assert await references(declaration=False) == mentions
    assert await references(declaration=True) == [("SKILL.md", "decide-refund"), *mentions]


async def test_references_to_a_file_are_its_imports(editor, home):
    files = {"CLAUDE.md": "@a.md @docs/b.md", "docs/b.md": "@../a.md", "a.md": "Text."}
    persona = write_tree(home / "shop", files) / "CLAUDE.md"
    await editor.open(persona)

    found = await editor.ask("references", persona, "@|a", context=types.ReferenceContext(False))

    assert places(editor, found) == [("CLAUDE.md", "@a.md"), ("b.md", "@../a.md")]
