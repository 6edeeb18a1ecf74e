"""`botsmith history` and `botsmith undo`, and what `open` says before it starts a bot."""

import json
import os
import shutil
import time

import pytest

from botsmith.base import settings
from botsmith.bot.folder import Bot
from botsmith.bot.history import covered, place, recording, store
from botsmith.bot.transaction import changing
from botsmith.cli.main import main
from botsmith.skills.install import waiting
from botsmith.workflows.history import before_start
from tests.support.faults import command, interrupted
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree

OUTSIDE = "Changed outside Botsmith"
FOUND = "As Botsmith first found it"
SKILL = ".claude/skills/pack/SKILL.md"
NEW_SKILL = "skill", "new", "Pack", "--when", "asked", "--step", "Fold"


@pytest.fixture
def run(capsys):
    """Run a command on the bot `desk`, and return what it printed."""

    def run(*arguments, status=0, bot="desk"):
        capsys.readouterr()
        ended = main([*map(str, arguments), *(["--bot", bot] if bot else [])])
        printed = "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return run


@pytest.fixture
def titles(run):
    return lambda **bot: [e["title"] for e in json.loads(run("history", "--format=json", **bot))]


@pytest.fixture
def root(bots, run):
    write_tree(bots / "desk", {"CLAUDE.md": "# Desk\n"})
    run("history")
    return bots / "desk"


def state(root):
    return {name: (data, (root / name).stat().st_mode) for name, data in read_tree(root).items()}


def kept_bytes():
    return b"".join(read_tree(settings.state_folder()).values())


def test_the_build_each_command_and_each_edit_by_hand_is_an_entry(home, bots, run, titles):
    write_tree(home, {"policy.md": "Thirty days."})
    run("new", JOB, "--name", "Desk", "--know", "policy.md", "--offline", "--yes", bot=None)
    run(*NEW_SKILL)
    write_tree(bots / "desk", {SKILL: (bots / "desk" / SKILL).read_text() + "Then tape it.\n"})
    run("knowledge", "remove", "policy.md")

    assert titles() == ["Build Desk", "Write the skill Pack", OUTSIDE, "Remove policy.md"]
    assert f"{OUTSIDE} ({SKILL})" in run("history").splitlines()[2]
    assert "+ Then tape it." in run("history", "desk", 3, bot=None)
    assert "- Thirty days." in run("history", 4)
    assert "no change 9" in run("history", 9, status=1)
    assert len(list(settings.state_folder().glob("history/*"))) == 1  # None for the staged bot.


def test_undo_restores_bytes_and_modes_and_what_was_added_or_deleted(root, run):
    odd = os.fsdecode(b".claude/docs/caf\xe9.md")
    write_tree(root, {SKILL: b"\xef\xbb\xbfA\r\n", ".claude/run.sh": b"\0\xff", odd: ""})
    (root / ".claude/run.sh").chmod(0o750)
    run("history")
    before = state(root)
    (root / ".claude/run.sh").chmod(0o644)
    shutil.rmtree(root / ".claude/skills")
    (root / odd).unlink()
    write_tree(root, {".claude/skills": "Now a file", ".claude/new/deep.md": "New"})
    after = state(root)

    assert "botsmith undo desk --to 3" in run("undo")
    assert state(root) == before and not (root / ".claude/new").exists()
    run("undo", "--to", 3)
    assert state(root) == after


def test_each_undo_goes_one_further_back_but_going_back_is_undone_like_any_change(root, run):
    def persona_after(*arguments):
        run(*arguments)
        return (root / "CLAUDE.md").read_text()

    for text in "ABC":
        write_tree(root, {"CLAUDE.md": text})
        run("history")

    assert [persona_after("undo") for _ in range(3)] == ["B", "A", "# Desk\n"]
    assert "nothing to undo" in run("undo", status=1)
    assert persona_after("undo", "--to", 4) == "C"
    assert persona_after("undo") == "# Desk\n"
    assert "already as it was" in run("undo", "--to", 1)
    assert "no change 0" in run("undo", "--to", 0, status=1)


def test_an_edit_of_the_same_size_and_time_is_seen(root, titles, monkeypatch):
    monkeypatch.setattr(recording, "_CLOCK_TICK_NS", 20_000_000)
    time.sleep(0.05)  # Until the file's times count as settled.
    titles()
    was = (root / "CLAUDE.md").stat()
    (root / "CLAUDE.md").write_text("# Disk\n")
    os.utime(root / "CLAUDE.md", ns=(was.st_atime_ns, was.st_mtime_ns))
    time.sleep(0.05)
    assert titles() == [FOUND, OUTSIDE]


def test_secrets_links_git_and_the_bots_work_are_neither_kept_nor_touched(root, home, run):
    others = [".env", ".claude/key.pem", ".git/HEAD", "report.md", ".claude/worktrees/a/b.md"]
    write_tree(home, {"far/a.md": "PRIVATE"})
    write_tree(root, {"CLAUDE.md": "@.env @link.md @.git/HEAD"} | dict.fromkeys(others, "PRIVATE"))
    (root / "link.md").symlink_to(home / "far/a.md")
    (root / ".claude/far").symlink_to(home / "far")
    before = read_tree(root)

    run("undo")

    assert read_tree(root) == before | {"CLAUDE.md": b"# Desk\n"}
    assert (root / ".claude/far/a.md").exists() and b"PRIVATE" not in kept_bytes()


@pytest.mark.parametrize("link", [SKILL, ".claude/skills"])
def test_undo_writes_through_no_link(root, run, link):
    write_tree(root, {SKILL: "Old", "work/pack/SKILL.md": "Work"})
    run("history")
    shutil.rmtree(root / ".claude/skills")
    (root / link).parent.mkdir(parents=True, exist_ok=True)
    (root / link).symlink_to(root / link.replace(".claude/skills", "work"))

    assert "Move it away" in run("undo", status=1)
    assert (root / "work/pack/SKILL.md").read_text() == "Work"
    (root / link).unlink()
    run("undo")
    assert (root / SKILL).read_text() == "Old"


def test_a_file_is_covered_while_it_is_imported(root, run):
    write_tree(root, {"tone.md": "Warm", "CLAUDE.md": "@tone.md @later.md"})
    run("history")
    write_tree(root, {"tone.md": "Cold", "later.md": "New"})
    run("undo")
    assert read_tree(root) == {"CLAUDE.md": b"@tone.md @later.md", "tone.md": b"Warm"}
    run("undo")
    assert read_tree(root) == {"CLAUDE.md": b"# Desk\n", "tone.md": b"Warm"}

    write_tree(root, {"tone.md": "The bot's work"})
    assert "tone.md was left as it is" in run("undo", "--to", 3)
    assert (root / "tone.md").read_text() == "The bot's work"


def test_a_file_that_a_command_gets_imported_is_covered_from_then_on(root, run):
    write_tree(root, {"tone.md": "Warm"})
    with changing(Bot(root), "Import the tone") as change:
        change.write("CLAUDE.md", "@tone.md")
    write_tree(root, {"tone.md": "Cold"})
    run("undo")
    assert read_tree(root) == {"CLAUDE.md": b"@tone.md", "tone.md": b"Warm"}


def test_a_deleted_persona_comes_back(root, run):
    (root / "CLAUDE.md").unlink()
    run("undo")
    assert read_tree(root) == {"CLAUDE.md": b"# Desk\n"}
    assert "no bot called" in run("undo", bot="other", status=1)


def test_a_source_whose_removal_is_undone_can_be_refreshed_and_its_place_is_not_shown(
    root, home, run
):
    write_tree(home, {"private/policy.md": "Thirty days."})
    run("knowledge", "add", "private/policy.md")
    run("knowledge", "remove", "policy.md")
    run("undo")
    write_tree(home, {"private/policy.md": "Sixty days."})
    run("knowledge", "refresh")

    assert b"Sixty days." in b"".join(read_tree(root).values())
    assert str(home) not in run("history", 2) + run("history", 2, "--format=json")
    for private in settings.state_folder(), place.file_of(Bot(root)):
        assert private.stat().st_mode & 0o077 == 0


def test_a_bot_in_a_newer_format_is_not_undone_but_a_damaged_lock_is(root, run):
    write_tree(root, {".claude/botsmith.lock": '{"format": 99}'})
    assert "Upgrade Botsmith" in run("undo", status=1)
    write_tree(root, {".claude/botsmith.lock": "<<<<<<<"})
    run("undo", "--to", 1)
    assert read_tree(root) == {"CLAUDE.md": b"# Desk\n"}


def test_a_namesake_or_a_copy_inherits_nothing_and_a_renamed_bot_keeps_all(root, run, titles):
    for _ in range(3):
        run(*NEW_SKILL)
        shutil.rmtree(root)
        write_tree(root, {"CLAUDE.md": "# Desk\n"})
        assert titles() == [FOUND]
    run(*NEW_SKILL)
    shutil.copytree(root, root.with_name("copy"))
    place.rename(Bot(root), root.with_name("renamed")).root.rename(root.with_name("by-hand"))
    assert titles(bot="copy") == [FOUND]
    assert titles(bot="by-hand") == [FOUND, "Write the skill Pack"]


def test_a_project_that_is_no_bot_gets_no_history(home, run):
    project = write_tree(home / "code", {"CLAUDE.md": "@.env\n", ".env": "KEY=1"})
    run("check", "--fix", project, bot=None)
    assert "@" not in (project / "CLAUDE.md").read_text()
    assert not (settings.state_folder() / "history").exists()


def test_clearing_erases_removed_text_and_mends_a_damaged_history(root, run, titles):
    for _ in "a namesake", "this bot":
        shutil.rmtree(root)
        write_tree(root, {"CLAUDE.md": "REGRETTED"})
        run("history")
    write_tree(root, {"CLAUDE.md": "Fine"})
    run("history", "--clear")
    assert b"REGRETTED" not in kept_bytes() and len(titles()) == 1

    place.file_of(Bot(root)).write_bytes(b"damaged" * 999)
    assert "history --clear" in run(*NEW_SKILL, status=1)
    assert read_tree(root) == {"CLAUDE.md": b"Fine"}
    assert "cannot tell" in before_start(Bot(root))[0]
    run("history", "--clear")
    run(*NEW_SKILL)


@pytest.mark.parametrize(
    ("bound", "value", "left"),
    [("ENTRIES", 3, 3), ("BYTES", 250_000, 2), ("BYTES", 1, 1), ("DAYS", 0, 1)],
)
def test_the_oldest_entries_go_first_and_never_the_latest(
    root, run, titles, monkeypatch, bound, value, left
):
    monkeypatch.setattr(store, f"MOST_{bound}", value)
    for letter in "ABCDEFGH":
        write_tree(root, {".claude/big.txt": letter * 100_000})
        listed = titles()

    assert len(listed) == left
    assert len(kept_bytes()) < (left + 2) * 100_000
    run("undo")
    assert (root / ".claude/big.txt").read_text() == "G" * 100_000


def test_the_history_of_a_bot_that_is_long_gone_is_erased(root, bots, run):
    write_tree(bots, {"gone/CLAUDE.md": "LONG GONE", "new/CLAUDE.md": "New"})
    run("history", bot="gone")
    shutil.rmtree(bots / "gone")
    for file in settings.state_folder().glob("history/*"):
        os.utime(file, (0, 0))
    run("history", bot="new")
    assert b"LONG GONE" not in kept_bytes() and b"# Desk" in kept_bytes()


def test_a_file_too_large_to_keep_is_not_overwritten(root, run, monkeypatch):
    monkeypatch.setattr(covered, "LARGEST_FILE", 100)
    write_tree(root, {"CLAUDE.md": "x" * 101})
    assert "Move it away" in run("undo", status=1)
    assert (root / "CLAUDE.md").read_text() == "x" * 101


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("arguments", [NEW_SKILL, ["undo"]], ids=["skill new", "undo"])
def test_after_a_kill_the_entry_is_there_only_if_the_change_is(home, root, titles, arguments):
    def set_up():
        shutil.rmtree(root)
        write_tree(root, {"CLAUDE.md": "# Desk\n", ".claude/a.md": "A"})
        titles()
        write_tree(root, {"CLAUDE.md": "# Edited\n", ".claude/a.md": "B"})
        return read_tree(root)

    before, lengths = set_up(), set()
    for moment in interrupted(command(*arguments, "--bot", "desk"), home, "kill"):
        listed = titles()
        assert listed[:2] == [FOUND, OUTSIDE] and OUTSIDE not in listed[2:], moment
        assert len(listed) == (2 if read_tree(root) == before else 3), moment
        lengths.add(len(listed))
        set_up()
    assert lengths == {2, 3}


@pytest.mark.parametrize(
    ("paths", "said"),
    [
        (["CLAUDE.md"], "The persona of"),
        ([".claude/rules/a.md", ".claude/docs/a.md"], "The persona and always-on knowledge of"),
        (["CLAUDE.local.md", SKILL, ".claude/settings.json"], "persona, skills and settings of"),
        ([".claude/docs/rag/a.md", "work.md", ".claude/skills/a/__pycache__/a.pyc"], ""),
    ],
)
def test_starting_says_once_what_changed_outside(root, run, paths, said):
    write_tree(root, dict.fromkeys(paths, "Changed"))
    run("skill", "new", "Other", "--when", "asked", "--step", "Do")

    notes = before_start(Bot(root))

    if said:
        assert said in notes[0]
        assert notes[1].endswith("botsmith history desk 2")
        assert notes[2] == "To undo it and all that came after: botsmith undo desk --to 1"
    assert bool(notes) == bool(said)
    assert before_start(Bot(root)) == ()


def test_starting_says_nothing_of_an_edit_that_was_undone(root, run):
    write_tree(root, {"CLAUDE.md": "Changed"})
    run("undo")
    assert before_start(Bot(root)) == ()


def rename(root, name, files):
    """As `botsmith edit` does."""
    bot = place.rename(Bot(root), root.with_name(name))
    with changing(bot, "Rename") as change:
        change.renamed_from = root.name
        for path, text in files.items():
            change.write(path, text)
    return bot.root


@pytest.mark.parametrize("files", [{"CLAUDE.md": "# Counter\n"}, {}])
def test_undo_gives_the_folder_its_name_back_and_takes_requests_along(home, root, run, files):
    renamed = rename(root, "counter", files)
    write_tree(home, {"gift/SKILL.md": "---\nname: gift\ndescription: Wraps gifts\n---\nFold.\n"})
    run("skill", "install", home / "gift", bot="counter", status=3)

    said = run("undo", bot="counter")

    assert f"Its folder is {root} again." in said and "botsmith undo desk --to 2" in said
    assert ((root / "CLAUDE.md").read_text(), renamed.exists()) == ("# Desk\n", False)
    assert [each.bot for each in waiting.listing()] == ["desk"]
    run("undo", "--to", 2)
    assert (renamed.exists(), root.exists()) == (True, False)


def test_undo_leaves_alone_a_folder_that_has_taken_the_old_name(root, run):
    renamed = rename(root, "counter", {"CLAUDE.md": "# Counter\n"})
    root.mkdir()
    assert "keeps the name counter" in run("undo", bot="counter")
    assert ((renamed / "CLAUDE.md").read_text(), os.listdir(root)) == ("# Desk\n", [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Desk\n", "# Desk\n\n@tone.md\n"),
        ("```\n\n@tone.md\n\n```\n", "\n@tone.md\n\n"),
        ("<!--\n@tone.md\n-->\n", "@tone.md\n"),
        ("`a\n@tone.md\nb`\n", "a\n@tone.md\nb\n"),
    ],
)
def test_a_file_is_covered_from_the_command_that_makes_it_an_import(root, run, before, after):
    write_tree(root, {"CLAUDE.md": before, "tone.md": "Be kind."})
    with changing(Bot(root), "Import it") as change:
        change.write("CLAUDE.md", after)
    write_tree(root, {"tone.md": "Be rude."})
    run("undo")
    assert (root / "tone.md").read_text() == "Be kind."


def test_a_file_is_covered_once_the_index_imports_a_document_that_imports_it(root, run):
    index, notes = ".claude/docs/INDEX.md", ".claude/docs/notes.md"
    files = {"CLAUDE.md": f"@{index}", index: "", notes: "@../../tone.md", "tone.md": "Be kind."}
    write_tree(root, files)
    with changing(Bot(root), "Import the notes") as change:
        change.write(index, "@notes.md\n")
    write_tree(root, {"tone.md": "Be rude."})
    run("undo")
    assert (root / "tone.md").read_text() == "Be kind."


def test_a_removed_skill_comes_back_with_its_libraries(root, run):
    run(*NEW_SKILL)
    libraries = {"node_modules/tape/index.js": "// Patched.", ".venv/lib/tape.py": "# Patched."}
    write_tree((root / SKILL).parent, libraries)
    before = state(root)

    run("skill", "remove", "pack")
    assert not (root / SKILL).parent.exists()
    run("undo")

    assert state(root) == before
