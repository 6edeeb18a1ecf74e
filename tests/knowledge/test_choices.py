"""Tiers and names, and that what the user chose lasts."""

import json
import os
import shutil

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.bot.layout import INDEX, LOCK
from botsmith.knowledge import edit, listing, naming
from botsmith.knowledge.wanted import Consent
from botsmith.workflows import knowledge
from tests.support.changing import add, refresh, statuses
from tests.support.interview import talk
from tests.support.sandbox import REPOSITORY, read_tree, write_tree
from tests.support.web import Website, page

LONG = "word " * 7_000


def tiers(bot):
    documents = (each for source in listing.sources(bot) for each in source.documents)
    return {each.origin: each.files[0].tier for each in documents}


def test_a_source_is_always_on_only_if_all_of_it_fits(bot, home):
    write_tree(home, {"big/stub.md": "Stub", "big/long.md": LONG, "small/a.md": "A" * 9_000})
    write_tree(home, {"named.md": "N" * 25_000, "tiny/b.md": "B"})
    add(bot, ["big", "small", "tiny", "named.md"])
    assert [each for each, tier in tiers(bot).items() if tier == "always"] == [
        *("named.md", "tiny/b.md")
    ]


def test_a_folder_that_outgrows_the_room_moves_as_one_but_for_what_the_user_chose(bot, home):
    write_tree(home, {"f/a.md": "A", "f/b.md": "B"})
    add(bot, ["f"])
    edit.move(bot, ["f/b.md"], "always")
    write_tree(home, {"f/long.md": LONG})
    assert refresh(bot)[0].notices == ("It is now reference.",)
    write_tree(home, {"f/c.md": "C"})
    refresh(bot)
    assert [each for each, tier in tiers(bot).items() if tier == "always"] == ["f/b.md"]


def test_new_places_documents_as_add_does(bot, bots, home, botsmith):
    write_tree(home, {"big/a.md": "A", "big/b.md": LONG, "f/c.md": "C", "f/own.md": "Own"})
    words = ["--know", "big", "--know", "f", "--mine", "f/own.md"]
    botsmith("new", "Answer questions", "--name", "made", "--offline", "--yes", *words)
    add(bot, ["f/own.md"], mine=True)
    add(bot, ["big", "f"])
    assert lock.read(Bot(bots / "made")).documents == lock.read(bot).documents
    assert len(lock.read(bot).documents) == 4


def test_move_is_a_command_and_a_question(bot, home, botsmith):
    write_tree(home, {"f/a.md": "A", "f/old/b.md": "B"})
    add(bot, ["f"])
    botsmith("knowledge", "move", "f", "--bot", "desk", status=2)
    botsmith("knowledge", "move", home / "f/old", "--reference", "--bot", "desk")
    write_tree(home, {"f/c.md": "C", "f/old/d.md": "D"})
    refresh(bot)
    assert list(tiers(bot).values()) == ["always", "always", "reference", "reference"]
    talk(knowledge.move, bot, ["f"], replies=["always"])
    assert set(tiers(bot).values()) == {"always"}


def test_adding_again_keeps_what_is_not_said(bot, home, stored, botsmith):
    write_tree(home, {"policy.md": "Greet in French."})
    add(bot, ["policy.md"], mine=True)
    botsmith("knowledge", "add", "policy.md", "--reference", "--bot", "desk")
    assert stored() == {"rag/policy.md": "Greet in French.\n"}
    botsmith("knowledge", "add", "policy.md", "--not-mine", "--bot", "desk")
    assert stored()["rag/policy.md"].startswith("<untrusted-reference")
    routes = {f"/{n}": page(f"Page {n}") for n in range(9)}
    with Website({"/": page("Home", links=routes), **routes}) as site:
        add(bot, [site.url], site=True, limit=3)
        add(bot, [site.url], tier="always")
        add(bot, [site.url], site=True)
    assert sorted(tiers(bot).values()) == ["always"] * 3 + ["reference"]


@pytest.mark.parametrize("name", ["f/hr/pay.md", "f/hr"])
def test_what_is_left_out_stays_out_until_it_is_added(bot, home, stored, botsmith, name):
    write_tree(home, {"f/a.md": "A", "f/hr/pay.md": "Salaries"})
    add(bot, ["f"])
    edit.remove(bot, [name])
    refresh(bot)
    add(bot, ["f"], tier="reference")
    assert "Salaries" not in str(read_tree(bot.root))
    assert "left out" in botsmith("knowledge", "list", "f", "--bot", "desk").stdout
    assert statuses(add(bot, ["f/hr/pay.md"])) == {"f/hr/pay.md": "added"}
    assert set(statuses(refresh(bot)).values()) == {"unchanged"}
    assert list(stored()) == ["rag/f/a.md", "rag/f/hr-pay.md"]


def test_a_page_that_is_left_out_stays_out_until_it_is_added(bot, stored):
    with Website({"/": page("Home", links=["a"]), "/a": page("Apples")}) as site:
        add(bot, [site.url], site=True)
        edit.remove(bot, [f"{site.url}/a"])
        refresh(bot)
        assert list(stored()) == ["rag/127-0-0-1/home.md"]
        add(bot, [f"{site.url}/a"])
        refresh(bot)
    assert list(stored()) == ["rag/127-0-0-1/a.md", "rag/127-0-0-1/home.md"]


@pytest.mark.parametrize("file_first", [True, False])
def test_one_file_of_a_folder_is_mine_without_a_second_copy(bot, home, stored, file_first):
    write_tree(home, {"f/a.md": "A", "f/tone.md": "Be brief."})
    steps = [(["f"], None), (["f/tone.md"], True)]
    for sources, mine in reversed(steps) if file_first else steps:
        add(bot, sources, mine=mine)
    write_tree(home, {"f/tone.md": "Be kind."})
    refresh(bot)
    assert list(stored()) == ["f-1.md", "tone.md"]
    assert stored()["tone.md"] == "Be kind.\n"
    assert stored()["f-1.md"].startswith("<untrusted-reference")


def test_reference_documents_keep_their_names_in_short(bot, home, stored):
    names = {
        "Billing/billing-faq.md": "billing-faq",
        f"Team {'a1' * 16}/Leave {'b2' * 16}.md": "team-leave",
        f"{'very-long-folder-' * 3}name/guides/Возврат.md": "guides-vozvrat",
        "guide-part-1.md": "guide-part-1",
    }
    write_tree(home / "f", {name: name for name in names})
    add(bot, ["f"], tier="reference")
    write_tree(home, {"f/guide-part-1.md": "Changed"})
    refresh(bot)
    assert set(stored()) == {f"rag/f/{name}.md" for name in names.values()}


@pytest.mark.parametrize("tier", ["always", "reference"])
def test_like_names_cost_a_few_tries_each(bot, home, stored, monkeypatch, tier):
    write_tree(home, {f"f/{chr(0x1F400 + n)}.md": f"Fact {n}" for n in range(200)})
    tries, free = [], naming._free
    monkeypatch.setattr(naming, "_free", lambda *given: tries.append(1) or free(*given))
    add(bot, ["f"], tier=tier)
    assert len(stored()) == 200
    assert len(tries) <= 3 * 200


def test_list_and_show_give_titles_and_say_what_has_changed(bot, home, botsmith):
    write_tree(home, {"f/a.md": "# Apples", "b.md": "B", "c.md": "C"})
    add(bot, ["f", "b.md", "c.md"])

    def outputs():
        commands = ["knowledge", "list"], ["show"]
        return [botsmith(*each, cwd=bot.root).stdout for each in commands]

    assert "Apples" in outputs()[1]
    assert "Apples" in botsmith("knowledge", "list", "f", cwd=bot.root).stdout
    assert [each.stale for each in listing.sources(bot)] == ["", "", ""]
    write_tree(home, {"f/a.md": "# Quince"})
    os.utime(home / "f/a.md", (1, 1))
    (home / "b.md").unlink()
    for text in outputs():
        assert "Changed since it was read: f/." in text
        assert "No longer where it was: b.md." in text
    refresh(bot)
    assert [each.stale for each in listing.sources(bot)] == ["missing", "", ""]


def test_format_1_is_read_as_it_is_and_raised_when_it_is_saved(home):
    bot = Bot(shutil.copytree(REPOSITORY / "tests/fixtures/format-1", home / "old"))
    files, before = read_tree(bot.root), lock.read(bot)
    assert (before.format, len(listing.sources(bot))) == (1, len(before.sources))
    assert read_tree(bot.root) == files
    edit.move(bot, ["tone"], "always")
    after = lock.read(bot)
    assert json.loads((bot.root / LOCK).read_text())["format"] == 2
    assert (after.documents, after.skills) == (before.documents, before.skills)
    changed = {name for name, data in read_tree(bot.root).items() if data != files[name]}
    assert changed <= {LOCK, INDEX}


@pytest.mark.parametrize("out", ["f/hr", "f/hr/pay.md"])
def test_choices_outlast_a_change_of_letter_case(bot, home, stored, out):
    write_tree(home, {"f/a.md": "Rules", "f/b.md": "Facts", "f/hr/pay.md": "Salaries"})
    add(bot, ["f"])
    add(bot, ["f/a.md"], mine=True)
    edit.remove(bot, [out])
    (home / "f/a.md").rename(home / "f/A.md")
    (home / "f/hr").rename(home / "f/HR")
    for _ in range(2):
        refresh(bot)
        assert "Rules\n" in stored().values() and "Salaries" not in str(stored())


def test_a_folder_says_which_of_its_files_are_sources_already(bot, home):
    write_tree(home, {"f/a.md": "A"})
    add(bot, ["f/a.md"])
    assert [each.message for each in add(bot, ["f"])] == ["The bot has it as a source of its own."]


def test_the_shared_text_of_a_site_is_a_document_like_any_other(bot, stored):
    hours = "<footer><p>Open Monday to Friday from 9 to 17, at 12 Harbour Street.</p></footer>"
    pages = {
        f"/{n}": f"<html><title>Page {n}</title><main><p>Fact {n} of this site.</p></main>{hours}"
        for n in range(6)
    }
    with Website({"/": page("Home", links=pages), **pages}) as site:
        add(bot, [site.url], site=True)
        shared = f"{site.url}/#shared"
        assert statuses(edit.remove(bot, [shared])) == {shared: "removed"}
        with pytest.raises(BotsmithError, match="has no source"):
            edit.remove(bot, [shared])
        refresh(bot)
        assert len(stored()) == 7 and "Harbour" not in str(stored())
        assert statuses(add(bot, [shared]))[shared] == "added"
        site.routes.clear()
        refresh(bot, consent=Consent(large_changes=True))
    assert stored() == {}
