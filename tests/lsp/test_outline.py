from lsprotocol import types

from tests.support.sandbox import write_tree

TEXT = """\
---
owner: support
---
# Desk

## Policy

<untrusted-reference id="a" source="my%20policy.pdf" fetched="last spring">

```text
# Not a heading of ours
```

</untrusted-reference id="a">

##

Tone
----
Be brief.
"""


def tree(symbols):
    return {symbol.name: tree(symbol.children) for symbol in symbols}


async def test_the_outline_nests_headings_and_blocks(editor, home):
    persona = write_tree(home / "shop", {"CLAUDE.md": TEXT}) / "CLAUDE.md"
    await editor.open(persona)

    [desk] = await editor.ask("documentSymbol", persona)

    assert tree([desk]) == {"Desk": {"Policy": {"Untrusted: my policy.pdf": {}}, "Tone": {}}}
    assert editor.covered(persona, desk.selection_range) == "Desk"
    assert editor.covered(persona, desk.children[1].range) == "Tone\n----\nBe brief."


async def test_a_client_without_nesting_gets_a_flat_outline(start_editor, home):
    persona = write_tree(home / "shop", {"CLAUDE.md": TEXT}) / "CLAUDE.md"
    editor = await start_editor(capabilities=types.ClientCapabilities())
    await editor.open(persona)

    symbols = await editor.ask("documentSymbol", persona)

    assert [symbol.location.range.start.line for symbol in symbols] == [3, 5, 7, 17]


async def test_front_matter_sections_blocks_and_fences_fold(editor, home):
    persona = write_tree(home / "shop", {"CLAUDE.md": TEXT}) / "CLAUDE.md"
    await editor.open(persona)

    folds = [(f.start_line, f.end_line) for f in await editor.ask("foldingRange", persona)]

    assert folds == [(0, 2), (3, 19), (5, 13), (7, 13), (9, 11), (17, 19)]
