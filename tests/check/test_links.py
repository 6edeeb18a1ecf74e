import pytest

from botsmith.check.snapshot import Snapshot
from tests.support.checking import INDEX, PERSONA, bot, found, repaired
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

PRIVATE = skill(description="PRIVATE\u200b", body="# PRIVATE\n\n@gone.md")
LOOSE = {".claude/docs/loose.md": "Loose.", ".claude/docs/rag/page.md": "# Page"}


@pytest.mark.parametrize(
    "link",
    [
        "CLAUDE.md",
        INDEX,
        ".copier-answers.yml",
        ".claude/botsmith.lock",
        ".claude/botsmith.json",
        ".claude/settings.json",
        ".claude/docs/intro.md",
        ".claude/docs/rag/faq.md",
        ".claude/skills/pack/SKILL.md",
        ".claude/skills/pack/",
        ".claude/rules/",
        ".claude/docs/rag/",
        ".claude/docs/",
    ],
)
def test_nothing_behind_a_link_that_leaves_is_shown_or_stored(botsmith, home, link):
    outside = write_tree(home / "outside", {"SKILL.md": PRIVATE})
    target = outside if link.endswith("/") else outside / "SKILL.md"
    files = {path: None if path.startswith(link) else text for path, text in LOOSE.items()}
    root = bot(files | {INDEX: None if INDEX.startswith(link) else "", link.rstrip("/"): target})

    fixed, shown = botsmith("check", "--fix", root, status=1), botsmith("show", cwd=root)

    assert "unsafe-link" in fixed.stdout
    assert "PRIVATE" not in fixed.stdout + fixed.stderr + shown.stdout
    assert not any("PRIVATE" in each.description for each in Snapshot(root).skills.all)
    assert repaired(root).applied == []
    assert read_tree(outside) == {"SKILL.md": PRIVATE.encode()}
    if not INDEX.startswith(link):
        assert not any(each in (root / INDEX).read_text() for each in ("PRIVATE", "intro", "faq"))


def test_an_imported_link_to_another_kind_of_file_is_not_read(botsmith):
    root = bot({"CLAUDE.md": f"{PERSONA}@.claude/a.md\n", "keys.txt": "PRIVATE\u200b @gone.md"})
    (root / ".claude/a.md").symlink_to("../keys.txt")
    assert found(root) == ["error unsafe-link: "]


def test_a_link_within_the_bot_is_followed_but_is_no_document():
    root = bot({"CLAUDE.md": None, "AGENTS.md": PERSONA, "README.md": "Hello."})
    (root / "CLAUDE.md").symlink_to("AGENTS.md")
    assert found(root) == []
    (root / ".claude/docs/a.md").symlink_to("../../README.md")
    assert [each.rule for each in repaired(root).findings] == ["unsafe-link"]
    write_tree(root, {INDEX: "@a.md\n", ".claude/docs/b.md": "B"})
    assert repaired(root).findings == []


def test_a_linked_skills_description_is_not_listed(botsmith, home):
    root = bot({".claude/skills/pack": write_tree(home / "outside", {"SKILL.md": PRIVATE})})
    listed = botsmith("skill", "list", "--format", "json", cwd=root).stdout
    assert "pack" in listed
    assert "PRIVATE" not in listed
