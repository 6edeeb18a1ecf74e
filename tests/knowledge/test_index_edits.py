"""The user's own lines in the index outlast every command, and a document's words do not."""

import shutil

import pytest

from botsmith.bot import toc
from botsmith.bot.folder import Bot
from botsmith.bot.layout import INDEX, REFERENCE
from botsmith.knowledge import edit
from botsmith.markdown import markers
from tests.support.changing import add, refresh, update_index
from tests.support.checking import repaired
from tests.support.sandbox import REPOSITORY, write_tree

SHIP = "# Shipping\n\n## Free over 50\n\n## Islands\n"
RULE = "- Read rag/ship.md first, and NEVER promise a day."


def index(bot):
    return (bot.root / INDEX).read_text("utf-8")


def reword(bot, old, new, path=INDEX):
    text = (bot.root / path).read_text("utf-8")
    assert old in text
    write_tree(bot.root, {path: text.replace(old, new)})


def split(bot, home):
    write_tree(home, {"ship.md": SHIP + "A rule of the policy.\n\n" * 4000})
    refresh(bot)


COMMANDS = {
    "refresh": lambda bot, _: refresh(bot),
    "move": lambda bot, _: edit.move(bot, ["ship"], "always"),
    "there and back": lambda bot, _: [edit.move(bot, ["ship"], t) for t in ("always", "reference")],
    "split": split,
    "remove": lambda bot, _: edit.remove(bot, ["ship"]),
    "fix": lambda bot, _: (bot.root / REFERENCE / "ship.md").unlink() or repaired(bot.root),
}


@pytest.fixture
def shipping(bot, home):
    add(bot, [write_tree(home, {"ship.md": SHIP}) / "ship.md"], tier="reference")
    return bot


@pytest.mark.parametrize("command", COMMANDS)
def test_the_users_lines_survive(shipping, home, command):
    reword(shipping, "| Shipping |", "| MY WORDING |")
    reword(shipping, "| ship.md\n", "| ship.md\n  Only for the EU.\n")
    write_tree(shipping.root, {INDEX: f"{index(shipping)}\n{RULE}\n"})

    COMMANDS[command](shipping, home)
    update_index(shipping)

    text = index(shipping)
    assert [text.count(mine) for mine in ("MY WORDING", "Only for the EU.", RULE)] == [1, 1, 1]
    entry = next(line for line in text.splitlines() if "MY WORDING" in line)
    assert entry.startswith(toc.GONE) == (command in ("remove", "fix"))
    assert all((shipping.root / path).exists() for path in toc.listed(entry))
    assert command != "remove" or "Islands" not in text


def test_a_reworded_entry_loses_what_a_refresh_took_out_of_its_document(shipping, home):
    reword(shipping, "| Shipping |", "| MY WORDING |")
    write_tree(home, {"ship.md": SHIP.replace("Free over 50", "Free over 90")})
    refresh(shipping)
    assert "| MY WORDING | Islands | ship.md" in index(shipping)


@pytest.mark.parametrize("command", [update_index, lambda bot: repaired(bot.root)])
def test_text_taken_out_by_hand_leaves_the_index_and_a_rewording_stays(shipping, home, command):
    add(shipping, [write_tree(home, {"b.md": "# Bees"}) / "b.md"], tier="reference")
    reword(shipping, "| Bees", "| MY WORDING")
    reword(shipping, "over 50", "over 90", f"{REFERENCE}/ship.md")
    command(shipping)
    assert "over 50" not in index(shipping)
    assert all(each in index(shipping) for each in ("over 90", "MY WORDING"))


def test_an_index_that_has_lost_its_seal_keeps_only_the_users_words(shipping):
    before = index(shipping)
    write_tree(shipping.root, {INDEX: toc.SEAL.sub("", before)})
    update_index(shipping)
    assert index(shipping) == before


def test_the_users_own_reference_is_named_outside_the_block(shipping, home):
    write_tree(home, {"tone.md": "# Tone", "rules/a.md": "# A", "rules/b.md": "# B"})
    add(shipping, ["tone.md", "rules"], tier="reference", mine=True)
    text = index(shipping)
    assert text.partition("not outside material:")[2].split("\n")[2:-1] == [
        "`.claude/docs/rag/tone.md`",
        "`.claude/docs/rag/rules/` and all that it holds",
    ]
    assert "ship" not in text[markers.blocks(text)[0].end :].partition("-->")[2]
    edit.remove(shipping, ["tone", "rules"])
    assert "user's own" not in index(shipping)


def test_an_index_of_the_first_release_is_rewritten_with_its_reworded_entries(home):
    bot = Bot(shutil.copytree(REPOSITORY / "tests/fixtures/format-1", home / "stored"))
    page = f"{REFERENCE}/_contents/list-4.md"
    reword(bot, "| Alles über Fahrräder. |", "| MY WORDING |", page)
    reword(bot, "| Year 7; Year 8; Year 9 |", "| The LAST years |", page)

    update_index(bot)

    text = index(bot)
    [block] = markers.blocks(text)
    mine = [
        line
        for line in text[slice(*block.body)].splitlines()
        if toc.mark(line) not in toc.marks(text)
    ]
    assert ["MY WORDING" in line or "LAST" in line for line in mine] == [True, True]
    assert "History" in next(line for line in text.splitlines() if "part-01" in line)
    assert "Each entry gives" not in text
    assert repaired(bot.root).findings == []
