"""Refreshing, moving and removing."""

import json
import shutil
from contextlib import suppress

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock, transaction
from botsmith.bot.layout import INDEX, LOCAL, LOCK
from botsmith.knowledge import edit, listing
from botsmith.knowledge.wanted import Consent
from tests.support.changing import add, private, refresh, save_lock, statuses
from tests.support.faults import interrupted
from tests.support.sandbox import read_tree, write_tree


def test_refresh_rescans_a_folder_and_says_what_changed(bot, home, stored):
    write_tree(home, {f"f/{name}.md": f"# {name}" for name in ("same", "new", "gone", "broken")})
    add(bot, ["f"], mine=True, tier="reference")
    write_tree(home, {"f/new.md": "# Newer", "f/extra.md": "# Extra", "f/broken.md": ""})
    (home / "f/gone.md").unlink()
    assert statuses(refresh(bot)) == {
        "f/broken.md": "failed",
        "f/extra.md": "added",
        "f/gone.md": "removed",
        "f/new.md": "updated",
        "f/same.md": "unchanged",
    }
    assert list(stored().values()) == ["# broken\n", "# Extra\n", "# Newer\n", "# same\n"]
    index = (bot.root / INDEX).read_text()
    assert "Newer" in index
    assert "gone" not in index


@pytest.mark.parametrize("emptied", [True, False])
def test_a_folder_that_is_away_costs_nothing(bot, home, emptied):
    write_tree(home, {"drive/a.md": "A"})
    add(bot, ["drive"])
    before = read_tree(bot.root)
    shutil.rmtree(home / "drive")
    if emptied:
        (home / "drive").mkdir()
    assert statuses(refresh(bot)) == {"drive/": "failed"}
    assert read_tree(bot.root) == before


def test_an_edited_file_is_neither_replaced_nor_deleted(bot, home, stored):
    write_tree(home, {"a.md": "First"})
    add(bot, ["a.md"])
    write_tree(bot.root, {".claude/docs/a.md": "My edit"})
    assert statuses(refresh(bot)) == {"a.md": "unchanged"}
    write_tree(home, {"a.md": "Second"})
    for outcomes in refresh(bot), add(bot, ["a.md"]), edit.remove(bot, ["a"]):
        assert statuses(outcomes) == {"a.md": "kept"}
    assert stored() == {"a.md": "My edit"}
    assert listing.sources(bot)[0].documents[0].edited
    (bot.root / ".claude/docs/a.md").unlink()
    refresh(bot)
    assert "Second" in stored()["a.md"]


def test_other_line_ends_are_no_edit(bot, home, stored):
    write_tree(home, {"a.md": "One\ntwo"})
    add(bot, ["a.md"], mine=True)
    write_tree(home, {"a.md": "Three", bot.root / ".claude/docs/a.md": "\ufeffOne\r\ntwo \r\n"})
    refresh(bot)
    assert stored() == {"a.md": "Three\n"}


@pytest.mark.parametrize("mine", [True, False])
def test_a_shortened_fence_is_no_edit(bot, home, stored, mine):
    write_tree(home, {"a.md": "See @b.md"})
    add(bot, ["a.md"], mine=mine)
    write_tree(bot.root, {".claude/docs/a.md": stored()["a.md"].replace("````", "```").lstrip()})
    assert statuses(edit.remove(bot, ["a"])) == {"a.md": "removed"}


def test_only_refresh_renews_the_date_of_unchanged_text(bot, home, stored):
    write_tree(home, {"a.md": "A"})
    add(bot, ["a.md"])
    fresh, recorded = stored()["a.md"], lock.read(bot)
    [record] = recorded.documents.values()
    old = fresh.replace(record.fetched, "2001-01-01")
    record.fetched, record.digest = "2001-01-01", lock.digest(old)
    save_lock(bot, recorded)
    write_tree(bot.root, {".claude/docs/a.md": old})
    assert (add(bot, ["a.md"])[0].status, stored()["a.md"]) == ("unchanged", old)
    assert (refresh(bot)[0].status, stored()["a.md"]) == ("unchanged", fresh)


def test_a_document_that_grows_or_shrinks_leaves_no_stale_part(bot, home, stored):
    write_tree(home, {"a.md": "Short"})
    add(bot, ["a.md"])
    write_tree(home, {"a.md": "line\n" * 10_000})
    assert refresh(bot)[0].notices == ("It is now reference.",)
    assert list(stored()) == [f"rag/a-part-0{number}.md" for number in (1, 2, 3)]
    write_tree(home, {"a.md": "Short"})
    refresh(bot, consent=Consent(large_changes=True))
    assert list(stored()) == ["rag/a.md"]


def test_moving_needs_no_source_and_keeps_edits(bot, home, stored):
    write_tree(home, {"f/a.md": "A", "f/b.md": "Bb"})
    add(bot, ["f"], tier="reference")
    shutil.rmtree(home / "f")
    write_tree(bot.root, {".claude/docs/rag/f/b.md": "My edit"})
    [moved] = edit.move(bot, [".claude/docs/rag/f/b.md"], "always")
    assert moved.files == ((".claude/docs/f-1.md", "always", 7),)
    assert statuses(edit.move(bot, ["f"], "always")) == {"f/a.md": "moved", "f/b.md": "unchanged"}
    assert list(stored()) == ["f-1.md", "f-2.md"]
    assert stored()["f-1.md"] == "My edit"
    assert "rag/" not in (bot.root / INDEX).read_text()


def test_a_chosen_tier_outlasts_a_refresh(bot, home, stored):
    write_tree(home, {"f/a.md": "A"})
    add(bot, ["f"])
    add(bot, ["f"], tier="reference")
    write_tree(home, {"f/a.md": "Changed", "f/b.md": "B"})
    refresh(bot)
    assert list(stored()) == ["rag/f/a.md", "rag/f/b.md"]


@pytest.mark.parametrize(
    "name", ["my-files", "My Files", "My Files/", "./My Files", "My Files/a.md"]
)
def test_remove_takes_the_index_entries_and_the_records_along(bot, home, stored, name):
    write_tree(home, {"My Files/a.md": "# Apples"})
    add(bot, ["My Files"], tier="reference")
    assert statuses(edit.remove(bot, [name, name])) == {"My Files/a.md": "removed"}
    assert (stored(), listing.sources(bot), private(bot)) == ({}, [], {})
    assert "Apples" not in (bot.root / INDEX).read_text()


def test_one_unknown_name_removes_nothing(bot, home, stored):
    write_tree(home, {"a.md": "A"})
    add(bot, ["a.md"])
    with pytest.raises(BotsmithError, match="no source b"):
        edit.remove(bot, ["a", "b"])
    assert list(stored()) == ["a.md"]


def test_a_large_folder_keeps_the_index_small(bot, home, stored):
    write_tree(home, {f"f/{n}.md": f"# Topic {n}\n\nAbout number {n}." for n in range(400)})
    add(bot, ["f"], tier="reference")
    assert len(stored()) == 400
    index = (bot.root / INDEX).read_text()
    assert len(index) < 32_000
    assert all(f"| Topic {n} |" in index for n in range(400))


@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("change", ["refresh", "move", "remove"])
def test_a_change_that_is_cut_off_is_whole_or_not_made(bot, home, fault, change):
    write_tree(home, {"f/a.md": "# A", "f/b.md": "# B", "f/long.md": "line\n" * 10_000})
    add(bot, ["f"])
    write_tree(home, {"f/a.md": "# New", "f/c.md": "# C", "f/long.md": "# Short"})
    (home / "f/b.md").unlink()
    work = {
        "refresh": lambda: refresh(bot),
        "move": lambda: edit.move(bot, ["f"], "reference"),
        "remove": lambda: edit.remove(bot, ["f"]),
    }[change]

    def tried():
        with suppress(OSError):
            work()

    def restore():
        shutil.rmtree(bot.root)
        write_tree(bot.root, before)

    before = read_tree(bot.root)
    work()
    after, cuts = read_tree(bot.root), 0
    restore()
    for _ in interrupted(tried, bot.root, fault):
        if fault == "kill":
            transaction.recover(bot)
        assert read_tree(bot.root) in (before, after)
        restore()
        cuts += 1
    assert cuts > 3


@pytest.mark.parametrize(
    "path",
    [
        "CLAUDE.md",
        "../../../victim.md",
        "{home}/victim.md",
        ".claude/docs/../../CLAUDE.md",
        ".claude/docs/link.md",
        ".claude/docs/linked/victim.md",
        ".claude/docs/\0.md",
        ".claude/docs/\ud800.md",
        ".claude/docs/a\ud800.md",
    ],
)
def test_a_cloned_lock_cannot_steer_a_write_or_a_delete(bot, home, path):
    text = (bot.root / "CLAUDE.md").read_text()
    write_tree(home, {"victim.md": text, "a.md": "A"})
    add(bot, ["a.md"])
    (bot.root / ".claude/docs/link.md").symlink_to(bot.root / "CLAUDE.md")
    (bot.root / ".claude/docs/linked").symlink_to(home)
    recorded = lock.read(bot)
    recorded.documents[path.format(home=home)] = lock.DocumentRecord("a.md", lock.digest(text), "a")
    save_lock(bot, recorded)
    write_tree(home, {"a.md": "Changed"})
    refresh(bot)
    edit.move(bot, ["a"], "reference")
    edit.remove(bot, ["a"])
    assert (home / "victim.md").read_text() == (bot.root / "CLAUDE.md").read_text() == text


@pytest.mark.parametrize("kind", ["file", "folder", "page", "site"])
def test_a_cloned_bot_cannot_make_refresh_read_a_local_file(bot, home, stored, kind):
    write_tree(home, {"diary/a.md": "Dear diary"})
    place = str(home / ("diary" if kind == "folder" else "diary/a.md"))
    sources = {
        "a": {"origin": place, "kind": kind},
        "b": {"origin": f"file://{place}", "kind": kind},
    }
    write_tree(
        bot.root,
        {
            LOCK: json.dumps({"format": 1, "sources": sources}),
            LOCAL: json.dumps({"sources": {"a": place, "a#seal": "0" * 64}}),
        },
    )
    assert [each.status for each in refresh(bot)] == ["failed", "failed"]
    assert stored() == {}


def test_nothing_is_written_through_a_linked_folder(bot, home):
    write_tree(home, {"a.md": "A", "elsewhere/.keep": ""})
    (bot.root / ".claude").mkdir()
    (bot.root / ".claude/docs").symlink_to(home / "elsewhere")
    with pytest.raises(BotsmithError, match="link"):
        add(bot, ["a.md"])
    assert list(read_tree(home / "elsewhere")) == [".keep"]
