import os
import resource
import subprocess
import sys
from unittest import mock

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import transaction
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from tests.support import sandbox
from tests.support.checking import (
    BLOCK,
    CLOSE,
    INDEX,
    OPEN,
    apply,
    bot,
    fixed,
    found,
    personal,
    project,
    repaired,
)
from tests.support.sandbox import read_tree
from tests.support.skills import skill

HAND_MADE = {
    "CLAUDE.md": "# Desk\r\n\r\nYou answer the post.",
    INDEX: None,
    ".claude/docs/our tone.md": "Be WARM.\n",
    ".claude/docs/rag/prices.md": f"{OPEN}\n# Prices\nA bell is FIVE. @../../../.env\n{CLOSE}\n",
    ".claude/skills/sort-post/skill.md": skill(description="Sorts the POST."),
}


def test_a_hand_made_folder_is_adopted_and_then_loads_as_a_bot(sent):
    root = bot(HAND_MADE)
    assert "warning unloaded-index: # Desk" in found(root)

    assert fixed(root).startswith(HAND_MADE["CLAUDE.md"])

    request = sent(root)
    assert all(each in request for each in ("WARM", "rag/prices.md", "POST", "Outside material"))
    assert request.count("FIVE") <= 1  # At most as the entry's first words.
    assert repaired(root).applied == []


def test_fixes_that_uncover_each_other_are_one_change():
    root = bot(HAND_MADE | {".claude/skills/pack.md": skill(body="a\u200bb")})
    with mock.patch.object(transaction, "apply", wraps=transaction.apply) as applying:
        fixed(root, ".claude/skills/sort-post/SKILL.md")
    assert applying.call_count == 1


def test_two_skills_that_want_one_place_do_not_hold_up_the_other_fixes():
    rivals = {
        ".claude/skills/pack.md": skill(description="A."),
        ".claude/skills/old/pack/SKILL.md": skill(description="B."),
    }
    root = bot(HAND_MADE | rivals)
    applied, _, left = repaired(root)
    assert [each.rule for each in left] == ["misplaced-skill"]
    assert left[0].path not in [path for path, _ in applied]
    assert {text.encode() for text in rivals.values()} <= set(read_tree(root).values())


def test_check_first_takes_back_a_change_that_was_killed(botsmith):
    root = bot(HAND_MADE)
    before = read_tree(root)
    killed = """if True:
        import os, pathlib, sys
        from botsmith.check.repair import repair
        from botsmith.check.snapshot import Snapshot
        replace = pathlib.Path.replace
        def die_at_persona(file, target):
            replace(file, target)
            if pathlib.Path(target).name == "CLAUDE.md":
                os._exit(9)
        pathlib.Path.replace = die_at_persona
        repair(Snapshot(pathlib.Path(sys.argv[1])))
    """
    assert subprocess.run([sys.executable, "-c", killed, root], check=False).returncode == 9
    assert read_tree(root) != before
    botsmith("check", root, status=1)
    assert read_tree(root) == before


def test_what_a_bot_added_to_itself_is_taken_in():
    root = bot({".claude/docs/rag/old.md": "# Old\n"})
    index = fixed(root, INDEX)
    added = {".claude/docs/new.md": "New\n", ".claude/docs/rag/page.md": BLOCK.replace(CLOSE, "")}
    sandbox.write_tree(root, added | {INDEX: f"{index}\nAsk Sam about prices.\n"})
    assert all(each in fixed(root, INDEX) for each in ("@new.md", "rag/page.md", "Ask Sam"))


def test_an_import_is_not_added_inside_an_open_fence():
    root = bot({"CLAUDE.md": "# Desk\n\n```\nsample\n", ".claude/docs/a.md": "A"})
    assert fixed(root).endswith("@.claude/docs/INDEX.md\n\n```\nsample\n")


def test_a_file_saved_since_the_check_is_left_alone():
    snapshot = Snapshot(project("a\u200bb"))
    [finding] = check(snapshot)
    finding.path.write_text("Newer text")
    apply(snapshot, list(finding.fixes))
    assert finding.path.read_text() == "Newer text"


def test_nothing_outside_the_project_is_written(home):
    personal({"shared/a.md": "a\u200bb"})
    root = bot({INDEX: "@a.md\n"})
    (root / ".claude/docs/a.md").symlink_to(home / "shared/a.md")
    repaired(root)
    assert (home / "shared/a.md").read_text() == "a\u200bb"


def test_a_bot_in_a_newer_format_is_not_changed():
    root = bot(HAND_MADE | {".claude/botsmith.lock": '{"format": 99}'})
    before = read_tree(root)
    with pytest.raises(BotsmithError, match="Upgrade"):
        repaired(root)
    assert read_tree(root) == before


def test_a_failed_write_loses_nothing_and_the_next_run_works(botsmith):
    root = project("a\u200b" + "b\n" * 5_000)
    before = read_tree(root)

    def tiny_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, 1_000))

    assert "CLAUDE.md" in botsmith("check", "--fix", root, status=1, preexec_fn=tiny_files).stderr
    assert read_tree(root) == before
    assert fixed(root) == "a" + "b\n" * 5_000


def test_cut_off_at_any_write_the_next_run_ends_the_same(monkeypatch):
    whole = bot(HAND_MADE)
    fixed(whole)
    for moment in range(6):
        root, calls = bot(HAND_MADE), iter(range(99))

        def stop_or(real, calls=calls, moment=moment):
            def call(*paths):
                if next(calls) == moment:
                    raise KeyboardInterrupt
                return real(*paths)

            return call

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "replace", stop_or(os.replace))
            patch.setattr(os, "rename", stop_or(os.rename))
            repaired(root)
            raise KeyboardInterrupt
        fixed(root)
        assert read_tree(root) == read_tree(whole)


def test_two_at_once_end_as_one_does():
    whole, root = bot(HAND_MADE), bot(HAND_MADE)
    fixed(whole)
    runs = [subprocess.Popen([sandbox.SCRIPTS / "botsmith", "check", "--fix", root]) for _ in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    assert read_tree(root) == read_tree(whole)
