from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.check import projects
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.claude import disk
from tests.support.checking import (
    BLOCK,
    CLOSE,
    INDEX,
    OPEN,
    PERSONA,
    bot,
    personal,
    project,
    repaired,
    skills,
)
from tests.support.sandbox import write_tree
from tests.support.skills import skill

PAGE = ".claude/docs/rag/page.md"
SKILL = ".claude/skills/pdf/SKILL.md"
FILES = {INDEX: f"- {PAGE} | Page\n", PAGE: BLOCK, SKILL: skill()}


@pytest.fixture
def reads(monkeypatch):
    """The files that are read, with nothing counted as changed only for being new."""
    monkeypatch.setattr(disk, "_CLOCK_TICK_NS", 0)
    with mock.patch.object(disk, "read", wraps=disk.read) as read:
        yield read


def rules(snapshot):
    return [each.rule for each in check(snapshot)]


def test_unsaved_text_overrides_the_disk_until_it_is_dropped():
    saved = Snapshot(bot(FILES))
    typed = saved.with_text(saved.path("CLAUDE.md"), f"{PERSONA}Use the `forms` skill.")
    named = typed.with_text(saved.path(SKILL), skill(more="name: forms\n"))
    broken = named.with_text(saved.path(PAGE), CLOSE)
    dropped = typed.with_text(saved.path("CLAUDE.md"), None)
    found = [rules(each) for each in (saved, typed, named, broken, dropped)]
    renamed = ["half-renamed-skill"]
    assert found == [[], ["unknown-skill"], renamed, ["stray-marker", *renamed], []]


def test_a_keystroke_reads_nothing(reads):
    snapshot = Snapshot(bot(FILES))
    check(snapshot)
    reads.reset_mock()
    with mock.patch("os.stat", side_effect=AssertionError):
        assert rules(snapshot.with_text(snapshot.path("CLAUDE.md"), f"{PERSONA}/pdf")) == []
    assert reads.call_count == 0


def test_checking_one_file_reads_no_reference(reads):
    snapshot = Snapshot(bot(FILES))
    check(snapshot, only=snapshot.path("CLAUDE.md"))
    assert str(snapshot.path(PAGE)) not in [call.args[0].path for call in reads.call_args_list]


def test_a_refresh_reads_only_what_changed(reads):
    snapshot = Snapshot(bot(FILES))
    check(snapshot)
    assert snapshot.refreshed() is snapshot
    snapshot.path(PAGE).write_text(CLOSE)
    reads.reset_mock()
    assert rules(snapshot.refreshed()) == ["stray-marker"]
    assert {call.args[0].path for call in reads.call_args_list} == {str(snapshot.path(PAGE))}


def test_a_refresh_notices_a_file_and_a_personal_skill_that_appear():
    snapshot = Snapshot(project("@new/a.md\n\nUse the `mine` skill."))
    assert rules(snapshot) == ["broken-import", "unknown-skill"]
    write_tree(snapshot.root, {"new/a.md": "A"})
    personal(skills("mine"))
    assert rules(snapshot.refreshed()) == []


def test_only_what_claude_code_loads_or_the_bot_reads_is_checked():
    snapshot = Snapshot(bot(FILES | {"README.md": "About", ".claude/docs/loose.md": "Loose"}))
    paths = ["CLAUDE.md", INDEX, PAGE, SKILL, ".claude/docs/loose.md", "README.md"]
    assert [snapshot.checks(snapshot.path(path)) for path in paths] == [True] * 5 + [False]


def test_the_projects_that_a_file_lies_in(home):
    personal(skills("mine"))
    root = project({"CLAUDE.md": "A", "app/CLAUDE.md": "B", ".claude/CLAUDE.md": "C"})
    assert projects.roots_of(root / "app/notes.md") == [root / "app", root]
    assert projects.roots_of(root / ".claude/CLAUDE.md") == [root]
    assert projects.roots_of(home / "notes.md") == []
    desk = bot({".claude/docs/rag/CLAUDE.md": "D"})
    assert projects.roots_of(desk / ".claude/docs/rag/CLAUDE.md") == [desk]


PIECES = [OPEN, CLOSE, BLOCK, "\n", "\n\n", "\r\n", "```", "- ", "# Skills", "|", "`", "**", " "]
PIECES += ["@", "@a b.md", "@.env", "@~", "@/", "@../", "/", "pdf", "pdff", " skill", "Use the "]
PIECES += ["<!--", "-->", "---\n", "description: ", " #", "\ufeff", "\u200b", "\0", "\\", "(", "é"]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=300)
@given(texts, st.sampled_from(["CLAUDE.md", INDEX, PAGE, SKILL]))
def test_half_typed_text_gives_findings_and_fixes_inside_its_file(text, path):
    snapshot = Snapshot(bot(FILES | {"a b.md": "A", ".env": "B"}))
    snapshot = snapshot.with_text(snapshot.path(path), text)
    for finding in check(snapshot):
        for place in [finding, *(edit for fix in finding.fixes for edit in fix.edits)]:
            assert 0 <= place.start <= place.end <= len(snapshot.file(place.path).text)


@pytest.mark.parametrize(
    "unit", ["a", "`", "`a` ", "[", "[a](", "*a ", "<!--", "<a ", "> ", "- ", "@", "\\", '"', "a-"]
)
def test_a_long_awkward_line_is_checked_to_its_end(unit):
    # Nothing is timed: a parser that is not linear would take hours over this.
    line = unit * (400_000 // len(unit))
    root = project(f"## Skills\n\nA skill @x {line}\n\n{line} `-->\n\n@gone.md\n")
    assert rules(Snapshot(root))[-1] == "broken-import"


@settings(max_examples=150)
@given(texts)
def test_fixing_any_text_comes_to_an_end_and_loses_no_word(text):
    words = "".join(f"{piece}WORD{number} " for number, piece in enumerate(text.split(" ")))
    root = bot(FILES | {"CLAUDE.md": words, "a b.md": "A", ".env": "B"})
    repaired(root)
    after = (root / "CLAUDE.md").read_text()
    assert after.count("WORD") == words.count("WORD")
    assert repaired(root).applied == []
