import os

import pytest

from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.claude import loading
from tests.support.checking import (
    INDEX,
    PERSONA,
    bot,
    fixed,
    found,
    messages,
    personal,
    project,
    repaired,
)

PAGE = ".claude/docs/rag/page.md"


@pytest.mark.parametrize(
    "text",
    [
        "Ask @maria or @acme/billing-team, or write to bob@example.com.",
        "Follow us at @example.com or @john.doe, and use @types/node with @next.js.",
        "Mark it @pytest.mark.slow, import from @/lib/utils, and ask @docs.",
        "Write imports as @path/to/file.md or `@gone.md` or \\@gone.md",
        "```\n@gone.md\n```\n\n    @gone.md\n\n<!-- @gone.md -->",
        "- Run `npm i @scope/thing.json now`",
        "See @docs/a.md. Or (see @docs/a.md), or (@docs/a.md) as loaded above.",
    ],
)
def test_mentions_addresses_and_examples_pass(text):
    assert found(project({"CLAUDE.md": f"{text}\n", "docs/a.md": "A"})) == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("@gone.md", "finds no file"),
        ("@./gone", "finds no file"),
        ("@docs/gone.py", "finds no file"),
        ("@docs/", "not folders"),
        ("@docs/*.md", "not folders or patterns"),
        ("@docs/scan.pdf", "does not import .pdf"),
    ],
)
def test_an_import_that_leads_nowhere(typed, cause):
    root = project({"CLAUDE.md": f"Read {typed} first.\n", "docs/a.md": "A", "docs/scan.pdf": "B"})
    assert found(root) == [f"error broken-import: {typed}"]
    assert cause in messages(root)[0]


@pytest.mark.parametrize(
    ("typed", "file", "mended"),
    [
        ("Read @my notes/our tone.md now", "my notes/our tone.md", "@my\\ notes/our\\ tone.md now"),
        ("Read @tone.md。", "tone.md", "@tone.md 。"),
        ("Read @prices.csv.", "prices.csv", "@prices.csv ."),
        ("Read @/notes/tone.md", "notes/tone.md", "@notes/tone.md"),
        ("Read @notes\\tone.md", "notes/tone.md", "@notes/tone.md"),
        ("Read @été.md", "été.md", "@./été.md"),
    ],
)
def test_a_misspelled_import_gets_the_path_that_works(typed, file, mended):
    root = project({"CLAUDE.md": f"{typed}\n", file: "Text"})
    assert len(found(root)) == 1
    assert fixed(root) == f"Read {mended}\n"
    assert root / file in loading.load(root).files


def test_a_path_from_the_root_in_a_nested_file():
    root = project({"CLAUDE.md": "@a/one.md\n", "a/one.md": "@b/two.md\n", "b/two.md": "Two"})
    assert found(root) == ["error broken-import: @b/two.md"]
    assert messages(root)[0].endswith("Write @../b/two.md.")
    assert fixed(root, "a/one.md") == "@../b/two.md\n"


@pytest.mark.parametrize("typed", ["@notes/tnoe.md", "@notes/tone", "@notes/Tone.md"])
def test_a_guess_is_offered_but_not_applied(typed):
    root = project({"CLAUDE.md": f"{typed}\n", "notes/tone.md": "Warm"})
    assert found(root) == [f"error broken-import: {typed}"]
    assert messages(root)[0].endswith("Did you mean @notes/tone.md?")
    assert repaired(root).applied == []


@pytest.mark.parametrize("text", ["Voice (@tone.md)", 'See "@tone.md"', "参照：@tone.md"])
def test_what_only_looks_like_an_import(text):
    root = project({"CLAUDE.md": f"{text}\n", "tone.md": "Warm"})
    assert found(root) == ["warning skipped-import: @tone.md"]


def test_a_name_that_no_import_can_spell():
    root = project({"CLAUDE.md": "@c#.md\n", "c#.md": "Sharp"})
    assert found(root) == ["error broken-import: @c"]
    assert "plainer name" in messages(root)[0]


def test_a_colon_after_an_import_trips_older_versions():
    text = "Follow @notes/tone.md: it sets the voice.\n"
    root = project({"CLAUDE.md": text, "notes/tone.md": "Warm"})
    assert found(root) == ["hint fragile-import: @notes/tone.md"]


def test_a_developers_own_notes_may_be_absent():
    assert found(project("@~/.claude/mine.md\n")) == ["hint broken-import: @~/.claude/mine.md"]


def test_the_fifth_hop_is_too_deep_unless_the_file_loads_another_way():
    chain = {f"{n}.md": f"@{n + 1}.md\n" for n in range(1, 5)} | {"5.md": "End"}
    assert found(project(chain | {"CLAUDE.md": "@1.md\n"})) == ["error deep-import: @5.md"]
    assert found(project(chain | {"CLAUDE.md": "@1.md @5.md\n"})) == []


def test_a_file_over_four_mebibytes():
    root = project({"CLAUDE.md": "@big.txt\n", "big.txt": "x" * (4 * 2**20 + 1)})
    assert found(root) == ["error large-import: @big.txt"]


def test_only_a_bot_must_not_import_from_outside():
    personal({"shared.md": "Shared"})
    assert found(project("@~/shared.md\n")) == []
    root = bot({"CLAUDE.md": f"{PERSONA}@../../shared.md @link.md\n"})
    (root / "link.md").symlink_to("../../shared.md")
    expected = ["warning outside-import: @../../shared.md", "warning outside-import: @link.md"]
    assert found(root) == expected


@pytest.mark.parametrize("name", [".env", "config/secrets.yaml", "prod.env", ".aws/credentials"])
@pytest.mark.parametrize("line", ["Keys: @{}", "- Run `cat @{} now`"])
def test_a_secrets_file_is_no_longer_imported(name, line):
    root = project({"CLAUDE.md": line.format(name), name: "KEY=hunter2\u200b /oops @gone.md"})
    assert found(root) == [f"error secret-import: @{name}"]
    assert fixed(root) == line.format(name).replace("@", "")


def test_a_link_to_a_secrets_file_and_no_fix_that_would_import_one():
    root = project({"CLAUDE.md": "@notes.md\n", ".env": "KEY=1"})
    (root / "notes.md").symlink_to(".env")
    assert found(root) == ["error secret-import: @notes.md"]
    assert found(project({"CLAUDE.md": "Keys are in (@.env).\n", ".env": "KEY=1"})) == []


def test_an_open_fence_that_swallows_an_import():
    root = project({"CLAUDE.md": "Run:\n\n```sh\nls\n\n@tone.md\n", "tone.md": "Warm"})
    assert found(root) == ["warning unclosed-fence: ```sh"]


def test_knowledge_that_is_never_imported():
    root = bot({".claude/docs/my notes.md": "# Notes\n", ".claude/docs/c#.md": "# Sharp\n"})
    assert found(root) == [f"warning unloaded-knowledge: # {each}" for each in ("Sharp", "Notes")]
    assert "@c.md\n@my\\ notes.md\n" in fixed(root, INDEX)


def test_knowledge_that_is_not_markdown_unless_the_persona_names_it():
    files = {f".claude/docs/{name}": "x" for name in ("a.pdf", "b.csv", "logo.png", ".DS_Store")}
    root = bot(files | {"CLAUDE.md": f"{PERSONA}\nLook prices up in b.csv.\n"})
    assert found(root) == ["warning unloaded-knowledge: "]


def test_a_persona_that_does_not_import_the_index():
    persona = "# Desk\n\n## Changing yourself\n"
    assert found(bot({"CLAUDE.md": persona})) == []
    assert found(bot({"CLAUDE.md": f"{persona}Read {PAGE}\n", PAGE: "Text"})) == []
    root = bot({"CLAUDE.md": persona, PAGE: "Text", INDEX: None})
    assert found(root) == ["warning unloaded-index: # Desk"]
    assert fixed(root).endswith(f"\n\n@{INDEX}\n\n## Changing yourself\n")


@pytest.mark.parametrize("own", ["", "## What You Know\n\nBikes.\n\n"])
def test_the_import_goes_under_what_the_bot_knows_and_not_under_what_it_never_does(own):
    before = "# Desk\n\n## What you never do\n\n- Lie.\n\n"
    root = bot({"CLAUDE.md": f"{before}{own}## Tone\n", ".claude/docs/a.md": "A\n"})
    sections = fixed(root).lower().split("## ")
    assert [each.splitlines()[0] for each in sections if "@" in each] == ["what you know"]


def test_a_deleted_document_leaves_the_index():
    root = bot({INDEX: "@gone.md\n\nMy own line.\n"})
    assert found(root) == ["error broken-import: @gone.md"]
    assert "My own line." in fixed(root, INDEX)


def test_reference_imported_whole():
    root = bot({INDEX: f"- {PAGE} | Page\n\n@rag/page.md\n", PAGE: "Long"})
    assert found(root) == ["warning imported-reference: @rag/page.md"]


def test_a_stale_table_of_contents():
    root = bot({INDEX: "# Index\n\n- .claude/docs/rag/old.md | Old\n", PAGE: "# New\n"})
    assert found(root) == ["warning stale-contents: # Index", "warning stale-contents: rag/old.md"]
    assert "rag/page.md | New" in fixed(root, INDEX)


def test_further_pages_of_contents_count_only_while_the_index_leads_to_them():
    root = bot({f".claude/docs/rag/page-{n}.md": f"# {'Title ' * 15}\n" for n in range(700)})
    index = fixed(root, INDEX)
    (root / INDEX).write_text(index.replace("- .claude/docs/rag/_contents/list-1.md", "", 1))
    assert [each.rule for each in check(Snapshot(root))] == ["stale-contents"]


def test_layout_rules_leave_other_projects_alone():
    files = {".claude/docs/a.md": "A", ".claude/docs/rag/CLAUDE.md": "B", "CLAUDE.md": "Hello"}
    assert found(project(files)) == []


def test_always_on_text_past_the_warning_size():
    files = {f"{n}.md": "word " * 7_900 for n in range(4)}
    assert found(project(files | {"CLAUDE.md": "@0.md @1.md @2.md"})) == []
    root = project(files | {"CLAUDE.md": "@0.md @1.md @2.md @3.md"})
    assert found(root) == ["warning always-on-size: @0.md @1.md @2.md @3.md"]
    assert found(project("# Long\n" + "word " * 8_000)) == ["hint always-on-size: # Long"]


def test_utf16_is_saved_again_but_a_guessed_encoding_is_not():
    root = project({"CLAUDE.md": "Café @tone.md\r\n".encode("utf-16"), "tone.md": "Warm"})
    assert found(root) == ["error wrong-encoding: Café @tone.md"]
    assert fixed(root) == "Café @tone.md\r\n"
    legacy = "Répondez à chaque client très poliment.\n@my tone.md\n".encode("cp1252")
    root = project({"CLAUDE.md": legacy, "my tone.md": "Warm"})
    assert [each.rule for each in repaired(root).findings] == [
        "wrong-encoding",
        "broken-import",
    ]
    assert (root / "CLAUDE.md").read_bytes() == legacy


def test_pipes_loops_and_binary_files_are_reported_and_stop_nothing():
    root = bot({"CLAUDE.md": f"{PERSONA}@pipe.md @loop.md\n", PAGE: bytes(range(256)) * 9})
    for name in (
        "pipe.md",
        ".claude/botsmith.lock",
        ".claude/botsmith.json",
        ".copier-answers.yml",
    ):
        os.mkfifo(root / name)
    (root / "loop.md").symlink_to("loop.md")
    (root / ".claude/docs/rag/again").symlink_to("..")
    (root / ".claude/rules").symlink_to(".")
    rules = {each.rule for each in check(Snapshot(root))}
    assert rules == {"broken-import", "stale-contents", "unreadable-file"}


def test_broken_settings():
    files = {".claude/settings.json": '{"a": 1,}', ".claude/botsmith.json": '{"ignore": 3}'}
    expected = ['warning broken-settings: {"ignore": 3}', "warning broken-settings: "]
    assert found(project(files | {"CLAUDE.md": "Hello"})) == expected


@pytest.mark.parametrize("name", ["CLAUDE.md", "INDEX.md", "notes.md"])
def test_what_a_setting_excludes_does_not_load_and_lacks_no_import(name):
    root = bot({INDEX: "# Index\n\n@notes.md\n", ".claude/docs/notes.md": "Notes.\n"})
    personal({".claude/settings.json": f'{{"claudeMdExcludes": ["**/{name}"]}}'})
    assert not {name, "notes.md"} & {path.name for path in loading.load(root).files}
    assert found(root) == []
