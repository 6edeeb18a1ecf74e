from lsprotocol import types

from tests.support.editor import make_bot
from tests.support.sandbox import write_tree
from tests.support.skills import skill


async def offered(editor, path, typed):
    """What the text becomes with each item that is offered at `|`."""
    text = typed.replace("|", "")
    await editor.replace(path, editor.text(path), text)
    found = {}
    for item in await editor.ask("completion", path, typed) or ():
        assert item.text_edit.range.start.line == item.text_edit.range.end.line
        start, end = item.text_edit.range.start, item.text_edit.range.end
        line = text.split("\n")[start.line]
        found[item.label] = (
            line[: start.character] + item.text_edit.new_text + line[end.character :]
        )
    return found


async def test_skills_are_offered_wherever_one_is_being_named(editor, desk):
    persona = make_bot(desk) / "CLAUDE.md"
    await editor.open(persona)

    for typed, completed in {
        "Use the `|": "Use the `decide-refund",
        "Use the dec|": "Use the decide-refund",
        "The `dec|ide-x` skill": "The `decide-refund` skill",
        "The skill **dec|": "The skill **decide-refund",
        "Type /dec| first": "Type /decide-refund first",
        "Type `/|`": "Type `/decide-refund`",
        "See .claude/skills/|": "See .claude/skills/decide-refund",
        "## Skills\n\n- `|": "- `decide-refund",
        "## Skills\n\n- dec|": "- decide-refund",
    }.items():
        assert (await offered(editor, persona, typed)).get("decide-refund") == completed, typed


async def test_nothing_is_offered_in_other_text(editor, desk):
    persona = make_bot(desk) / "CLAUDE.md"
    await editor.open(persona)

    for typed in (
        "Plain dec|",
        "The file `|",
        "Use the `pdf`|",
        "and/|",
        "https://|",
        "maria@|",
        "```\nUse the `|",
        "```\n@|\n```",
    ):
        assert await offered(editor, persona, typed) == {}, typed


async def test_an_item_says_whose_skill_it_is_and_only_usable_ones_come(editor, desk, home):
    manual = "---\ndescription: Deploys.\ndisable-model-invocation: true\n---\n"
    personal = {"gift-wrap/SKILL.md": skill("gift-wrap", "Wraps."), "deploy/SKILL.md": manual}
    write_tree(home / ".claude/skills", personal)
    persona = make_bot(desk, "Use the `x` skill.") / "CLAUDE.md"
    await editor.open(persona)

    items = await editor.ask("completion", persona, "`|x`")

    first, second, *bundled = sorted(items, key=lambda item: item.sort_text)
    assert (first.label, first.detail) == ("decide-refund", "this bot's skill")
    assert (second.detail, second.documentation) == ("your personal skill", "Wraps.")
    assert "simplify" in [item.label for item in bundled]
    assert "deploy" not in [item.label for item in items]
    assert "deploy" in await offered(editor, persona, "Type /|")


async def test_import_paths_are_offered_as_claude_code_needs_them_spelled(editor, home):
    files = ["CLAUDE.md", ".env", "scan.pdf", "my notes.md", "été.md", "old docs/a.md", ".git/x"]
    persona = write_tree(home / "shop", dict.fromkeys(files, "Text.")) / "CLAUDE.md"
    await editor.open(persona)

    assert await offered(editor, persona, "See @|") == {
        "my notes.md": "See @my\\ notes.md",
        "été.md": "See @./été.md",
        "old docs/": "See @old\\ docs/",
    }
    assert await offered(editor, persona, "@old\\ docs/|b.md.") == {
        "old docs/a.md": "@old\\ docs/a.md."
    }
    kinds = {item.kind for item in await editor.ask("completion", persona, "@|")}
    assert kinds == {types.CompletionItemKind.File, types.CompletionItemKind.Folder}


async def test_import_paths_start_from_the_importing_file(editor, desk):
    notes = make_bot(desk, files={".claude/docs/notes.md": "Text."}) / ".claude/docs/notes.md"
    await editor.open(notes)

    assert "INDEX.md" in await offered(editor, notes, "@|")
    assert "../skills/" in await offered(editor, notes, "@../|")
