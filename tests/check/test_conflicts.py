import subprocess

import pytest

from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.bot.layout import ANSWERS, LOCK
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.knowledge import listing
from botsmith.markdown.untrusted import wrap
from tests.support.changing import add, refresh
from tests.support.checking import INDEX, PERSONA, bot, found, repaired
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

CONFLICT = "<<<<<<< HEAD\n14 days\n=======\n30 days\n>>>>>>> main\n"
PAGE = ".claude/docs/rag/page.md"
LISTED = {INDEX: f"- {PAGE} | Page\n"}


def git(root, *arguments, check=True):
    identity = ["-c", "user.name=u", "-c", "user.email=u@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=check, capture_output=True)


def merged(home, style, tier, notes=("", "")):
    """A bot to which two people have each added a document."""
    root = bot({})
    git(root, "init", "-b", "main")
    for name, note in zip(("base", "prices", "returns"), ("", *notes), strict=True):
        if name != "base":
            git(root, "checkout", "-b", name, "main")
        add(Bot(root), [write_tree(home, {f"{name}.md": f"# {name}"}) / f"{name}.md"], tier=tier)
        write_tree(root, {INDEX: (root / INDEX).read_text() + note})
        git(root, "add", "-A")
        git(root, "commit", "-m", name)
    git(root, "-c", f"merge.conflictStyle={style}", "merge", "prices", check=False)
    return root


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("tier", ["always", "reference"])
def test_a_fix_settles_the_index_and_the_lock(home, style, tier):
    root = merged(home, style, tier, ("Ask Sam.\n", ""))
    before = {(each.rule, each.path.name) for each in check(Snapshot(root))}
    assert before == {("merge-conflict", "INDEX.md"), ("merge-conflict", "botsmith.lock")}

    assert repaired(root).findings == []

    text, records = (root / INDEX).read_text(), lock.read(Bot(root))
    assert all(text.count(each) for each in ("base.md", "prices.md", "returns.md", "Ask Sam."))
    assert "=======" not in text
    assert set(records.sources) == {"base", "prices", "returns"}
    assert len(records.documents) == 3


@pytest.mark.parametrize("tiers", [("always", "always"), ("always", "reference")])
def test_after_a_merge_of_namesakes_my_file_never_replaces_theirs(home, tiers):
    root = bot({})
    git(root, "init", "-b", "main")
    add(Bot(root), [write_tree(home, {"base.md": "Base"}) / "base.md"])
    git(root, "add", "-A")
    git(root, "commit", "-m", "base")
    for owner, tier in zip(("theirs", "mine"), tiers, strict=True):
        git(root, "checkout", "-b", owner, "main")
        add(Bot(root), [write_tree(home / owner, {"notes.md": owner}) / "notes.md"], tier=tier)
        git(root, "add", "-A")
        git(root, "commit", "-m", owner)
    git(root, "merge", "theirs", check=False)
    git(root, "checkout", "theirs", "--", ".claude/docs/notes.md")

    assert repaired(root).findings == []
    refresh(Bot(root))

    assert "theirs" in (root / ".claude/docs/notes.md").read_text()
    assert [len(each.documents) for each in listing.sources(Bot(root))] == [1] * (1 + len({*tiers}))


def test_a_conflict_in_the_users_lines_is_left_to_them(home):
    root = merged(home, "merge", "reference", ("Ask Sam.\n", "Ask Kim.\n"))
    [left] = repaired(root).findings
    assert (left.rule, left.fixes) == ("merge-conflict", ())
    assert "Ask Kim.\n=======\nAsk Sam.\n" in (root / INDEX).read_text()
    assert repaired(root).applied == []


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": f"{PERSONA}\n{CONFLICT}"},
        {INDEX: CONFLICT},
        {ANSWERS: CONFLICT},
        {LOCK: CONFLICT},
        {".claude/skills/pack/SKILL.md": skill(body=CONFLICT)},
        {INDEX: "@a.md\n", ".claude/docs/a.md": CONFLICT},
        LISTED | {PAGE: CONFLICT},
        LISTED | {PAGE: f"<<<<<<< a\n{wrap('A', 'a', '')}=======\n{wrap('B', 'a', '')}>>>>>>> b\n"},
    ],
)
def test_a_conflict_in_prose_is_reported_and_never_settled(files):
    root = bot(files)
    before = read_tree(root)
    assert [each.rule for each in repaired(root).findings] == ["merge-conflict"]
    assert read_tree(root) == before


def test_quoted_markers_are_no_conflict():
    quoting = {"CLAUDE.md": f"{PERSONA}\n```\n{CONFLICT}```\n", PAGE: wrap(CONFLICT, "git.md", "")}
    assert found(bot(LISTED | quoting)) == []


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 1, "documents": 3}'])
def test_a_damaged_lock(text):
    assert found(bot({LOCK: text})) == ["error damaged-lock: "]
