import os
import shutil

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities

from botsmith.markdown import untrusted
from tests.support.editor import make_bot
from tests.support.sandbox import write_tree
from tests.support.skills import skill

TYPO = "Use the `decide-refnud` skill."


async def test_a_finding_comes_and_goes_as_you_type_and_the_disk_is_left_alone(editor, desk):
    persona = make_bot(desk, "Use the `decide-refund` skill.") / "CLAUDE.md"
    assert await editor.open(persona) == []

    [found] = await editor.replace(persona, "refund", "refnud")

    assert (found.code, found.source) == ("unknown-skill", "botsmith")
    assert found.severity == types.DiagnosticSeverity.Warning
    assert "decide-refund" in found.message
    assert "refnud" not in persona.read_text()
    assert await editor.replace(persona, "refnud", "refund") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_ranges_are_exact_in_open_and_closed_files(start_editor, desk, encoding):
    awkward = f"\ufeffé🚲 {TYPO}\r\n\r\nOne\ftwo\u2028three 🚲€ @missing.md\r\n"
    notes = make_bot(desk, files={".claude/docs/notes.md": awkward}) / ".claude/docs/notes.md"
    editor = await start_editor(desk, encoding=encoding)

    closed = await editor.until(notes, "unknown-skill", "broken-import")
    assert [editor.covered(notes, d.range) for d in closed] == ["decide-refnud", "@missing.md"]

    opened = await editor.open(notes, awkward)
    assert [editor.covered(notes, d.range) for d in opened] == ["decide-refnud", "@missing.md"]

    edited = await editor.replace(notes, "missing", "🚲/gone") + await editor.replace(
        notes, "🚲/", "a"
    )
    assert editor.covered(notes, edited[-1].range) == "@agone.md"


async def test_a_client_may_send_the_whole_text_or_several_changes_at_once(editor, desk):
    persona = make_bot(desk) / "CLAUDE.md"
    await editor.open(persona)
    start = types.Range(types.Position(0, 0), types.Position(0, 0))
    changes = [
        types.TextDocumentContentChangeWholeDocument(f"{TYPO}\n\n{editor.text(persona)}"),
        types.TextDocumentContentChangePartial(start, "One more line.\n"),
    ]

    document = types.VersionedTextDocumentIdentifier(1, persona.as_uri())
    editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    [found] = await editor.until(persona, "unknown-skill")
    assert found.range.start == types.Position(1, 9)


async def test_a_new_claude_md_is_checked_before_it_is_saved(editor, home):
    found = await editor.open(home / "shop/CLAUDE.md", "@docs/gone.md\n")

    assert [each.code for each in found] == ["broken-import"]


async def test_closing_a_file_without_saving_goes_back_to_the_disk(start_editor, desk):
    persona = make_bot(desk, TYPO) / "CLAUDE.md"
    editor = await start_editor(desk)
    await editor.open(persona)
    assert await editor.replace(persona, "refnud", "refund") == []

    editor.close(persona)

    await editor.until(persona, "unknown-skill")


async def test_a_project_is_let_go_with_its_last_open_file(editor, desk):
    persona = make_bot(desk, TYPO) / "CLAUDE.md"
    assert len(await editor.open(persona)) == 1

    editor.close(persona)

    await editor.until(persona)


async def test_unsaved_text_in_one_file_changes_the_findings_of_another(editor, desk):
    persona = make_bot(desk, "Use the `decide-refund` skill.") / "CLAUDE.md"
    skill_file = desk / ".claude/skills/decide-refund/SKILL.md"
    await editor.open(skill_file)

    await editor.replace(skill_file, "description", "disable-model-invocation: true\ndescription")

    await editor.until(persona, "user-only-skill")


async def test_a_personal_skill_is_noticed_though_the_editor_watches_nothing(editor, desk, home):
    persona = make_bot(desk, "Use the `gift-wrap` skill.") / "CLAUDE.md"
    assert [found.code for found in await editor.open(persona)] == ["unknown-skill"]

    write_tree(home, {".claude/skills/gift-wrap/SKILL.md": skill("gift-wrap")})
    await editor.until(persona)

    shutil.rmtree(home / ".claude")
    await editor.until(persona, "unknown-skill")


async def test_a_document_is_noticed_as_it_comes_changes_and_goes(start_editor, desk):
    page = make_bot(desk) / ".claude/docs/rag/page.md"
    contents = desk / ".claude/docs/INDEX.md"
    editor = await start_editor(desk, capabilities=client_capabilities("visual-studio-code"))
    block = untrusted.wrap("Facts.", "page.pdf", "2027-01-02")

    def tell(change):
        params = types.DidChangeWatchedFilesParams([types.FileEvent(page.as_uri(), change)])
        editor.client.workspace_did_change_watched_files(params)

    write_tree(page.parent, {"page.md": block})
    tell(types.FileChangeType.Created)
    await editor.until(contents, "stale-contents")

    page.write_text(block.rpartition("</")[0])
    tell(types.FileChangeType.Changed)
    await editor.until(page, "unclosed-marker")

    page.unlink()
    tell(types.FileChangeType.Deleted)
    await editor.until(page)
    await editor.until(contents)


async def test_each_bot_and_workspace_folder_has_its_own_skills(start_editor, bots, home):
    own = {".claude/skills/gift-wrap/SKILL.md": skill("gift-wrap")}
    first = make_bot(bots / "first", "Use the `gift-wrap` skill. @gone.md", own) / "CLAUDE.md"
    second = make_bot(bots / "second", "Use the `gift-wrap` skill.") / "CLAUDE.md"
    project = write_tree(home / "shop", {"CLAUDE.md": "@docs/gone.md\n"})
    folder = types.WorkspaceFolder(project.as_uri(), "shop")
    editor = await start_editor(bots)

    def change_folders(added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        params = types.DidChangeWorkspaceFoldersParams(event)
        editor.client.workspace_did_change_workspace_folders(params)

    await editor.until(first, "broken-import")
    await editor.until(second, "unknown-skill")
    change_folders([folder], [])
    await editor.until(project / "CLAUDE.md", "broken-import")
    change_folders([], [folder])
    await editor.until(project / "CLAUDE.md")
    assert editor.rules(second) == ["unknown-skill"]


async def test_markdown_is_left_alone_until_claude_code_loads_it(editor, desk, home):
    text = f"# Notes\n\n{TYPO} @gone.md\n"
    readme = make_bot(desk, "Be brief.", {"README.md": text}) / "README.md"
    elsewhere = write_tree(home, {"diary.md": text}) / "diary.md"

    for path in (readme, elsewhere):
        assert await editor.open(path) == []
        for method in ("hover", "completion", "definition", "prepareRename"):
            assert await editor.ask(method, path, "`decide|") is None
        for method in ("foldingRange", "documentSymbol"):
            assert await editor.ask(method, path) is None

    await editor.open(desk / "CLAUDE.md")
    await editor.replace(desk / "CLAUDE.md", "Be brief.", "@README.md")
    await editor.until(readme, "unknown-skill", "broken-import")


async def test_a_nested_project_speaks_for_its_own_files_only(editor, home):
    shop = write_tree(
        home / "shop",
        {
            "CLAUDE.md": "@web/style.md\n",
            "web/style.md": "@gone.md\n",
            "web/CLAUDE.md": "Use the `gift-wrap` skill, and the `gift-wrpa` skill.\n",
            "web/.claude/skills/gift-wrap/SKILL.md": skill("gift-wrap"),
        },
    )

    assert [d.code for d in await editor.open(shop / "web/style.md")] == ["broken-import"]
    assert [d.code for d in await editor.open(shop / "web/CLAUDE.md")] == ["unknown-skill"]


async def test_files_are_named_as_the_editor_reached_them(start_editor, desk, home):
    make_bot(desk, TYPO, {".claude/docs/notes.md": TYPO})
    link = home / "shortcut"
    link.symlink_to(desk)
    editor = await start_editor(link)

    assert len(await editor.open(link / "CLAUDE.md")) == 1
    await editor.until(link / ".claude/docs/notes.md", "unknown-skill")
    assert all("/shortcut/" in uri for uri in editor.client.diagnostics)


async def test_a_file_in_the_wrong_encoding_is_still_reported_once_it_is_open(editor, home):
    text = "# Café\n\nAnswer in the customer's language, and keep it short.\n"
    persona = write_tree(home / "shop", {"CLAUDE.md": text.encode("utf-16")}) / "CLAUDE.md"

    assert [found.code for found in await editor.open(persona, text)] == ["wrong-encoding"]


async def test_bad_files_do_not_stop_it(start_editor, desk, home):
    docs = make_bot(desk, "Be brief. @.claude/docs/loop.md @.claude/docs/pipe.md") / ".claude/docs"
    write_tree(docs, {"binary.md": bytes(range(256)) * 50, "huge.md": "x" * 5_000_000})
    write_tree(home, {".claude/settings.json": "{", ".claude/plugins/installed_plugins.json": "[1"})
    write_tree(
        desk, {".claude/settings.json": '{"enabledPlugins": 3', ".claude/botsmith.lock": "<"}
    )
    (docs / "loop.md").symlink_to("loop.md")
    (desk / ".claude/skills/loop").symlink_to("..")
    os.mkfifo(docs / "pipe.md")
    editor = await start_editor(desk, home / "no such folder")

    await editor.open(docs / "huge.md")
    await editor.open(docs / "binary.md", "\0\ufffd" * 500)
    await editor.open(docs / "loop.md", "")
    await editor.open(docs / "new.md", "[" * 100_000 + "\n\n" + "`" * 100_000)
    item = types.TextDocumentItem("untitled:Untitled-1", "markdown", 0, TYPO)
    editor.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await editor.open(desk / "CLAUDE.md")

    found = await editor.replace(desk / "CLAUDE.md", "Be brief.", TYPO)
    assert "unknown-skill" in [each.code for each in found]


async def test_every_request_is_answered_at_each_letter_of_half_typed_text(editor, desk):
    persona = make_bot(desk) / "CLAUDE.md"
    typing = (
        "---\nname: 'a\n---\n# \n## Skills\n- `decide-refund` @../.claude/ 🚲\n"
        '<untrusted-reference id="a">\n\n```\n# x\n```\n\n</untrusted-reference id="a">\n'
    )
    await editor.open(persona, "$")

    for letter in typing:
        await editor.replace(persona, "$", f"{letter}$")
        await editor.actions(persona, editor.text(persona))
        for method in ("hover", "completion", "definition", "prepareRename"):
            await editor.ask(method, persona, "|$")
        for method in ("foldingRange", "documentSymbol"):
            await editor.ask(method, persona)

    assert editor.text(persona) == f"{typing}$"
    assert "broken-import" in editor.rules(persona)
