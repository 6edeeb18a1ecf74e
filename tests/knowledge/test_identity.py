"""A source is known for what it is, and not by its name."""

import random
import shutil

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock
from botsmith.bot.layout import LOCAL, LOCK
from botsmith.knowledge import edit, likeness
from botsmith.knowledge.identity import which_page
from botsmith.knowledge.wanted import Consent, WantedSource
from botsmith.workflows import knowledge
from tests.support.changing import add, refresh, save_lock, statuses
from tests.support.interview import talk
from tests.support.sandbox import write_tree
from tests.support.web import Website, page


def prices(amount):
    return page("Prices", f"<p>A widget costs {amount} dollars, delivery included.</p>")


@pytest.mark.parametrize("first_is_there", [True, False])
def test_a_namesake_folder_with_files_in_common_replaces_nothing(bot, home, stored, first_is_there):
    for owner in "ann", "bob":
        files = {"licence.md": "MIT", "readme.md": "Hello", "plan.md": f"The plan of {owner}"}
        write_tree(home / owner / "docs", files)
    add(bot, ["ann/docs"])
    if not first_is_there:
        shutil.rmtree(home / "ann")
    assert "knowledge remove docs`" in add(bot, ["bob/docs"])[0].notices[0]
    assert "plan of ann" in str(stored()) and "plan of bob" in str(stored())


@pytest.mark.parametrize(("reply", "texts"), [("yes", ["New\n"]), ("", ["New\n", "Old\n"])])
def test_a_person_is_asked_whether_a_namesake_replaces_the_old(bot, home, stored, reply, texts):
    write_tree(home, {"may/prices.md": "Old", "june/prices.md": "New"})
    add(bot, ["may/prices.md"], mine=True)
    talk(knowledge.add, bot, [WantedSource("june/prices.md", mine=True)], replies=[reply])
    refresh(bot)
    assert sorted(stored().values()) == texts


def test_a_moved_folder_keeps_its_options_and_what_was_left_out(bot, home, stored):
    write_tree(home, {"old/f/a.md": "A", "old/f/pay.md": "Salaries"})
    add(bot, ["old/f"], mine=True)
    edit.remove(bot, ["f/pay.md"])
    (home / "old").rename(home / "new")
    assert statuses(add(bot, ["new/f"])) == {"f/a.md": "unchanged"}
    assert stored() == {"a.md": "A\n"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("/p?id=1", "/p?id=2"),
        ("/p?id=1&token=a", "/p?id=2&token=b"),
        ("/d/3f2a9c1e7b4d8a053f2a9c1e/view", "/d/9c1e7b4d8a053f2a9c1e3f2a/view"),
    ],
)
def test_another_page_at_a_like_address_replaces_nothing(bot, stored, first, second):
    with Website({first: prices(11), second: prices(22)}) as site:
        add(bot, [site.url + first])
        add(bot, [site.url + second])
        assert [each.status for each in refresh(bot)] == ["unchanged"] * 2
    assert "costs 11" in str(stored()) and "costs 22" in str(stored())


def test_a_renewed_token_updates_its_page_and_another_share_stands_beside_it(bot, stored):
    routes = {"/s?token=a": prices(11), "/s?token=b": prices(22), "/s?token=c": page("Holidays")}
    with Website(routes) as site:
        add(bot, [f"{site.url}/s?token=a"], tier="always")
        del site.routes["/s?token=a"]
        assert add(bot, [f"{site.url}/s?token=b"])[0].status == "updated"
        assert refresh(bot)[0].files[0].tier == "always"
        assert "another source" in add(bot, [f"{site.url}/s?token=c"])[0].notices[0]
    assert [("costs 22" in text, "Holidays" in text) for text in stored().values()] == [
        *((True, False), (False, True))
    ]


def test_a_change_of_letter_case_leaves_one_copy(bot, home, stored):
    write_tree(home, {"Prices.md": "Old", "f/Terms.md": "Old", "f/b.md": "B"})
    add(bot, ["Prices.md", "f"], mine=True)
    for old in "Prices.md", "f/Terms.md":
        (home / old).rename(home / old.lower()).write_text("New")
    add(bot, ["prices.md", "f"])
    assert sorted(stored().values()) == ["B\n", "New\n", "New\n"]


def test_a_link_is_followed_to_where_it_points_now(bot, home, stored):
    write_tree(home, {"v1.md": "Ten", "v2.md": "Twenty", ".env": "KEY=1"})
    link = home / "latest.md"
    link.symlink_to("v1.md")
    add(bot, ["latest.md"], mine=True)
    for target, status in ("v2.md", "updated"), (".env", "failed"):
        link.unlink()
        link.symlink_to(target)
        assert refresh(bot)[0].status == status
        assert stored() == {"latest.md": "Twenty\n"}


def test_after_a_lost_lock_a_source_takes_up_its_documents_again(bot, home, stored):
    write_tree(home, {"a.md": "Old a", "f/b.md": "Old b", "f/c.md": "Old c", "own.md": "Old own"})
    add(bot, ["a.md", "f"])
    add(bot, ["own.md"], mine=True)
    (bot.root / LOCK).unlink()
    write_tree(bot.root, {".claude/docs/f-2.md": stored()["f-2.md"].replace("Old", "Edited")})
    write_tree(home, dict.fromkeys(["a.md", "f/b.md", "f/c.md", "own.md"], "New"))
    assert list(statuses(add(bot, ["a.md", "f"])).values()) == ["updated", "updated", "kept"]
    assert "you may have edited .claude/docs/own.md" in add(bot, ["own.md"], mine=True)[0].message
    assert {name: text for name, text in stored().items() if "own" in name} == {
        "own.md": "Old own\n"
    }


@pytest.mark.parametrize("mine", [True, False])
def test_a_document_that_was_moved_by_hand_is_still_refreshed_and_removed(bot, home, stored, mine):
    write_tree(home, {"a.md": "Fifty"})
    add(bot, ["a.md"], mine=mine)
    (bot.root / ".claude/docs/rag").mkdir()
    (bot.root / ".claude/docs/a.md").rename(bot.root / ".claude/docs/rag/a.md")
    write_tree(home, {"a.md": "Sixty"})
    refresh(bot)
    assert [(name, "Sixty" in text) for name, text in stored().items()] == [("rag/a.md", True)]
    (bot.root / ".claude/docs/rag/a.md").rename(bot.root / ".claude/docs/b.md")
    edit.remove(bot, ["a"])
    assert stored() == {}


@pytest.mark.parametrize("replaced", [True, False])
def test_my_file_never_replaces_a_namesake_that_came_with_a_pull(bot, home, stored, replaced):
    write_tree(home, {"mine/notes.md": "My salary", "hers/notes.md": "Refunds take 14 days"})
    add(bot, ["mine/notes.md"])
    ignored_by_git = (bot.root / LOCAL).read_bytes()
    if replaced:
        talk(knowledge.add, bot, [WantedSource("hers/notes.md")], replies=["yes"])
    else:
        shutil.rmtree(bot.root / ".claude")
        add(bot, ["hers/notes.md"])
    write_tree(bot.root, {LOCAL: ignored_by_git})
    assert "another computer" in refresh(bot)[0].message
    assert "salary" not in str(stored())


POLICY = "# Leave\n\nEveryone has {} days of leave a year, and asks a week ahead.\n"


@pytest.mark.parametrize("lost", [[LOCK], [LOCK, LOCAL]])
@pytest.mark.parametrize("tier", ["always", "reference"])
@pytest.mark.parametrize("source", ["f", "f/hr/leave.md"])
@pytest.mark.parametrize(("reply", "days"), [("yes", 30), ("no", 25)])
def test_after_a_lost_lock_my_changed_document_is_asked_about_and_never_doubled(
    bot, home, stored, lost, tier, source, reply, days
):
    write_tree(home, {"f/hr/leave.md": POLICY.format(25)})
    add(bot, [source], mine=True, tier=tier)
    for path in lost:
        (bot.root / path).unlink()
    write_tree(home, {"f/hr/leave.md": POLICY.format(30)})
    talk(knowledge.add, bot, [WantedSource(source, mine=True)], replies=[reply])
    assert list(stored().values()) == [POLICY.format(days)]


def test_a_file_written_by_hand_is_not_taken_for_a_namesake_of_mine(bot, home, stored):
    write_tree(bot.root, {".claude/docs/leave.md": "Who is away in May: Ann and Bob."})
    write_tree(home, {"f/leave.md": POLICY.format(25)})
    assert ".claude/docs/leave.md, of no known" in add(bot, ["f"], mine=True)[0].notices[0]
    assert len(stored()) == 2


def test_a_refresh_without_a_lock_says_what_it_could_not_read(bot, home, botsmith):
    write_tree(home, {"a.md": "A"})
    add(bot, ["a.md"])
    (bot.root / LOCK).unlink()
    assert "1 file of no known source" in botsmith("knowledge", "refresh", "--bot", "desk").stdout


@pytest.fixture
def pulled(bot, home):
    """A format-1 bot in git, in which a teammate's `notes.md` has taken the place of mine."""
    write_tree(home, {"mine/notes.md": POLICY.format(25)})
    add(bot, ["mine/notes.md"])
    records, local = lock.read(bot), (bot.root / LOCAL).read_text()
    (bot.root / LOCAL).write_text(local.replace(records.sources["notes"].id, ""))
    records.sources["notes"].id = ""
    save_lock(bot, records)
    (bot.root / ".git").mkdir()
    write_tree(home, {"mine/notes.md": "My salary is 90,000, and I have asked for more of it."})


def test_a_source_without_an_id_is_refreshed_only_if_it_says_much_the_same(
    bot, home, stored, pulled
):
    assert statuses(refresh(bot, consent=Consent(True, True))) == {"notes.md": "failed"}
    assert "salary" not in str(stored())
    write_tree(home, {"mine/notes.md": POLICY.format(30)})
    assert statuses(refresh(bot)) == {"notes.md": "updated"}


@pytest.mark.parametrize(("reply", "left"), [("yes", 1), ("no", 2)])
def test_adding_a_namesake_of_a_source_without_an_id_asks(bot, stored, pulled, reply, left):
    talk(knowledge.add, bot, [WantedSource("mine/notes.md")], replies=[reply])
    refresh(bot)
    assert (len(stored()), str(stored()).count("salary")) == (left, 1)


@pytest.mark.parametrize(("old", "new"), [("f", "handbook"), ("f/leave.md", "f/leave-2027.md")])
def test_a_renamed_source_points_to_its_old_form(bot, home, old, new):
    write_tree(home, {"f/leave.md": POLICY.format(25)})
    [first] = add(bot, [old])
    write_tree(home, {"f/leave.md": POLICY.format(30)})
    (home / old).rename(home / new)
    assert f"knowledge remove {first.source}`" in add(bot, [new])[0].notices[0]


def test_an_address_with_another_query_value_removes_nothing(bot, stored):
    with Website({"/p?id=1&token=a": prices(11)}) as site:
        add(bot, [f"{site.url}/p?id=1&token=a"])
    with pytest.raises(BotsmithError, match="has no source"):
        edit.remove(bot, [f"{site.url}/p?id=2&token=a"])
    edit.remove(bot, [f"{site.url}/p?id=1&token=b"])
    assert stored() == {}


def test_two_long_texts_are_not_alike_for_having_their_words_in_common():
    words = [f"word{number}" for number in range(100)]
    one, other = (" ".join(random.Random(seed).choices(words, k=3000)) for seed in (1, 2))
    assert not likeness.are_alike(one, other)
    assert likeness.are_alike(one, one[:-500] + other[:500])


@pytest.mark.parametrize("name", ["PHPSESSID", "cfid", "password", "token", "X-Amz-Date"])
def test_what_only_lets_one_in_does_not_tell_pages_apart(name):
    assert which_page(f"https://shop.test/a?articlekey=7&{name}=a1") == [("articlekey", "7")]
