"""A check that reuses earlier work finds just what a check from nothing finds."""

import itertools
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.base.cache import cached
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.claude import disk
from tests.support.checking import BLOCK, CLOSE, INDEX, PERSONA, bot, personal, skills
from tests.support.sandbox import write_tree
from tests.support.skills import skill

PAGE = ".claude/docs/rag/page.md"
SKILL = ".claude/skills/pdf/SKILL.md"
LOOSE_SKILL = ".claude/skills/pack.md"
MENTIONS = "Use the `pdf` skill, the `forms` skill, the `mine` skill and /pack."
LONG_STEPS = "Fold the box, tape it shut, and put the label on top."


@pytest.fixture(autouse=True)
def no_file_is_too_new_to_trust(monkeypatch):
    """Otherwise nothing that a test has just written would outlast a refresh."""
    monkeypatch.setattr(disk, "_CLOCK_TICK_NS", 0)


def rules(snapshot):
    return [each.rule for each in check(snapshot)]


def test_unsaved_front_matter_in_a_loose_file_is_seen_by_a_warm_check(home):
    snapshot = Snapshot(write_tree(home / "app", {"CLAUDE.md": "Hello.", LOOSE_SKILL: "Pack."}))
    assert rules(snapshot) == []
    assert rules(snapshot.with_text(snapshot.path(LOOSE_SKILL), skill())) == ["misplaced-skill"]


def test_saving_an_open_file_as_utf8_ends_the_finding_about_its_encoding():
    snapshot = Snapshot(bot({"CLAUDE.md": PERSONA.encode("utf-16")}))
    snapshot = snapshot.with_text(snapshot.path("CLAUDE.md"), PERSONA)
    assert rules(snapshot) == ["wrong-encoding"]
    write_tree(snapshot.root, {"CLAUDE.md": PERSONA})
    assert rules(snapshot.refreshed()) == []


def test_a_linked_skill_is_found_once_its_link_leads_somewhere(home):
    personal(skills("other"))
    (home / ".claude/skills/mine").symlink_to(home / "shared")
    snapshot = Snapshot(bot({"CLAUDE.md": f"{PERSONA}\nUse the `mine` skill."}))
    assert rules(snapshot) == ["unknown-skill"]
    write_tree(home / "shared", {"SKILL.md": skill()})
    assert rules(snapshot.refreshed()) == []


def test_work_is_done_again_only_after_an_edit_to_what_it_read():
    runs = []

    @cached
    def names(snapshot):
        runs.append(sorted(each.name for each in snapshot.skills.all if each.aliases))

    snapshot = Snapshot(bot({SKILL: skill()}))
    for path, text in [(PAGE, "A"), ("CLAUDE.md", "B"), (SKILL, skill(more="name: x\n"))]:
        snapshot = snapshot.with_text(snapshot.path(path), text)
        names(snapshot)
    assert runs == [[], ["pdf"]]


def test_what_one_file_in_focus_gave_is_not_kept_for_the_whole_project():
    snapshot = Snapshot(bot({INDEX: f"- {PAGE} | Page\n", PAGE: CLOSE}))
    assert check(snapshot, only=snapshot.path("CLAUDE.md")) == []
    assert rules(snapshot) == ["stray-marker"]


_SKILL_TEXTS = [
    skill(),
    skill(more="name: forms\n"),
    skill(more="disable-model-invocation: true\n"),
    skill(body=LONG_STEPS),
    "No front matter.\u200b",
]
_PROSE = [
    f"{PERSONA}\n{MENTIONS}",
    f"# Desk\n\n{MENTIONS} @notes.md @.claude/docs/notes.md\n",
    f"{PERSONA}\n(@notes.md) @note.md @{PAGE} <!-- botsmith: ignore broken-import -->",
    "Use the `pdff` skill.\n\n```\n",
]
_DOCUMENTS = [BLOCK, CLOSE, "Plain.", BLOCK.replace("The text", "\u200b"), MENTIONS]
_SETTINGS = ["{}", "{", json.dumps({"skillOverrides": {"pdf": "off", "mine": "off"}})]
_RECORD = {"origin": "https://example.com", "sha256": "0"}
# What each file may come to hold. It starts with the first, if it is among `_AT_FIRST`.
TEXTS = {
    "CLAUDE.md": _PROSE,
    "notes.md": _PROSE,
    ".claude/rules/style.md": [MENTIONS, f"---\npaths: src\n---\n{MENTIONS}"],
    INDEX: [f"- {PAGE} | Page\n", "@notes.md\n", "- .claude/docs/rag/_contents/list-1.md | A\n"],
    ".claude/docs/notes.md": _DOCUMENTS,
    PAGE: _DOCUMENTS,
    ".claude/docs/rag/_contents/list-1.md": [f"- {PAGE} | Page\n", ""],
    SKILL: _SKILL_TEXTS,
    LOOSE_SKILL: [*_SKILL_TEXTS[:2], "Pack."],
    ".claude/commands/pack.md": _SKILL_TEXTS,
    ".claude/settings.json": _SETTINGS,
    ".claude/botsmith.json": ["[]", '{"ignore": ["unknown-skill"]}', '{"ignore": ["nothing"]}'],
    ".claude/botsmith.lock": [
        json.dumps({"format": 1, "documents": {PAGE: _RECORD}}),
        json.dumps({"format": 1, "named_skills": ["mine"]}),
    ],
    ".copier-answers.yml": ["skills:\n  mine: asked\n", "skills:\n  forms: asked\n"],
    "~/.claude/skills/mine/SKILL.md": _SKILL_TEXTS,
    "~/.claude/skills/pdf/SKILL.md": _SKILL_TEXTS,
    "~/.claude/settings.json": _SETTINGS,
}
_AT_FIRST = ["CLAUDE.md", INDEX, PAGE, SKILL, LOOSE_SKILL]
_PLACES = [*TEXTS, ".claude/docs/rag", ".claude/skills/pdf", ".claude/skills/forms", "elsewhere"]
_seconds = itertools.count(1)


class Editor:
    """A bot that is open in an editor, with a snapshot that has lived through every step."""

    def __init__(self):
        shutil.rmtree(Path.home() / ".claude", ignore_errors=True)
        self.root = bot({name: TEXTS[name][0] for name in _AT_FIRST})
        self.warm, self.unsaved = Snapshot(self.root), {}

    def type(self, name, text):
        self._show(self.warm.disk.real(self._path(name)), text)

    def close(self, name):
        self.type(name, None)

    def save(self, name, text, encoding):
        path = self._path(name)
        self._on_disk(lambda: write_tree(path.parent, {path.name: text.encode(encoding)}), path)

    def delete(self, name):
        path = self._path(name)
        is_folder = path.is_dir() and not path.is_symlink()
        self._on_disk(lambda: shutil.rmtree(path) if is_folder else path.unlink(), path)

    def move(self, name, other):
        old, new = self._path(name), self._path(other)
        self._on_disk(lambda: os.renames(old, new), old, new)

    def link(self, name, other):
        path = self._path(name)
        self._on_disk(lambda: path.symlink_to(self._path(other)), path)

    def fresh(self):
        snapshot = Snapshot(self.root)
        for path, text in self.unsaved.items():
            snapshot = snapshot.with_text(path, text)
        return snapshot

    def _path(self, name):
        return self.root / os.path.expanduser(name)  # noqa: PTH111

    def _show(self, path, text):
        self.warm = self.warm.with_text(path, text)
        self.unsaved = {k: v for k, v in (self.unsaved | {path: text}).items() if v is not None}

    def _on_disk(self, change, *paths):
        """A clock is coarse, so whatever has changed is given a time of its own."""
        places = {each for path in paths for each in (path, *path.parents[:-3])}
        before = {place: _held(place) for place in places}
        with suppress(OSError):
            change()
        for place in places:
            if (held := _held(place)) is not None and held != before[place]:
                os.utime(place, (0, next(_seconds)))
        # A buffer goes by its real path, which a new link would take from it.
        for path in [each for each in self.unsaved if os.path.realpath(each) != str(each)]:
            self._show(path, None)
        self.warm = self.warm.refreshed()


def _held(path):
    with suppress(OSError):
        return sorted(path.iterdir()) if path.is_dir() else path.read_bytes()
    return None


_files = st.sampled_from([(name, text) for name, texts in TEXTS.items() for text in texts])
_places = st.sampled_from(_PLACES)
_encodings = st.sampled_from(["utf-8", "utf-8", "utf-8", "utf-16"])
_typing = _files.map(lambda file: ("type", *file))
_steps = st.one_of(
    _typing,
    _typing.map(tuple),  # Twice as often.
    st.builds(lambda file, encoding: ("save", *file, encoding), _files, _encodings),
    st.tuples(st.sampled_from(["close", "delete"]), _places),
    st.tuples(st.sampled_from(["move", "link"]), _places, _places),
)


@settings(max_examples=120)
@given(st.lists(st.tuples(_steps, st.sampled_from([None, *_AT_FIRST])), min_size=8, max_size=16))
def test_a_warm_check_equals_a_fresh_one(steps):
    editor = Editor()
    check(editor.warm)
    for (action, *arguments), focus in steps:
        getattr(editor, action)(*arguments)
        if only := focus and editor.root / focus:
            assert check(editor.warm, only) == check(editor.fresh(), only)
        assert check(editor.warm) == check(editor.fresh())
