"""Stored text goes only on proof, and a change that looks like an outage waits for a yes."""

import shutil

import pytest

from botsmith.bot import lock
from botsmith.bot.layout import INDEX, LOCK
from botsmith.knowledge import listing
from botsmith.knowledge.wanted import Consent
from botsmith.workflows import knowledge
from tests.support.changing import add, refresh, save_lock, statuses
from tests.support.interview import talk
from tests.support.sandbox import read_tree, write_tree
from tests.support.web import Reply, Website, page, redirect

YES = Consent(large_changes=True)
NOTICES = {
    "en": ("We'll be back soon", "We are performing scheduled maintenance. Try again later."),
    "de": ("Wartungsarbeiten", "Wir sind in Kürze wieder für Sie da."),
    "ja": ("メンテナンス中", "ただいまメンテナンスを行っております。"),
}


def contracts(home, folder, number):
    write_tree(home, {f"{folder}/{n}.md": f"Contract {n} of {folder}" for n in range(number)})


def article(number, fact="some days"):
    return page(f"Article {number}", f"<p>Refunds of kind {number} take {fact} to arrive.</p>")


def help_centre(number=6):
    articles = {f"/help/{n}": article(n) for n in range(number)}
    return Website({"/help/": page("Help", links=articles), **articles})


def notice(language):
    title, text = NOTICES[language]
    return Reply(page(title, f"<p>{text}</p>"), type="text/html; charset=utf-8")


@pytest.mark.parametrize(("away", "left_empty"), [(30, True), (30, False), (2, True)])
def test_an_unplugged_subfolder_is_kept_until_the_user_agrees(
    bot, home, stored, botsmith, away, left_empty
):
    contracts(home, "share/nas", away)
    contracts(home, "share", 9)
    add(bot, ["share"])
    shutil.rmtree(home / "share/nas")
    write_tree(home, {"share/nas/.DS_Store": ""} if left_empty else {})
    write_tree(home, {"share/0.md": "Renewed"})
    said = botsmith("knowledge", "refresh", "--bot", "desk", status=1).stdout
    assert "share/nas/0.md" in said and "refresh share --yes" in said
    assert len(stored()) == away + 9
    assert "Renewed" in str(stored())
    botsmith("knowledge", "refresh", "share", "--yes", "--bot", "desk")
    assert len(stored()) == 9


@pytest.mark.parametrize(("reply", "left"), [("yes", 1), ("no", 5), ("", 5)])
def test_a_large_change_is_shown_and_asked_about(bot, home, stored, reply, left):
    contracts(home, "f", 5)
    add(bot, ["f"])
    for number in range(4):
        (home / f"f/{number}.md").unlink()
    [asked], report = talk(knowledge.refresh, bot, replies=[reply])
    assert "4 of its 5 documents are gone: f/0.md, f/1.md" in asked.question
    assert len(stored()) == left
    assert ("failed" in statuses(report.outcomes).values()) == (left == 5)


def test_rearranging_a_folder_is_no_large_change(bot, home, stored):
    contracts(home, "f/old", 8)
    add(bot, ["f"], tier="reference")
    (home / "f/old").rename(home / "f/new")
    (home / "f/old").mkdir()
    assert set(statuses(refresh(bot)).values()) == {"added", "removed"}
    assert list(stored()) == [f"rag/f/new-{n}.md" for n in range(8)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (".0.md.icloud", "bplist00", "only in the cloud"),
        ("0.md.nextcloud", " ", "only in the cloud"),
        ("0.md", "", "no text"),
        (
            "0.md",
            f"version https://git-lfs.github.com/spec/v1\noid sha256:{0:064}\nsize 9\n",
            "LFS",
        ),
    ],
)
def test_a_placeholder_is_neither_a_deletion_nor_a_text(bot, home, stored, name, content, cause):
    contracts(home, "f", 3)
    add(bot, ["f"])
    before = stored()
    (home / "f/0.md").unlink()
    write_tree(home / "f", {name: content})
    failed = refresh(bot, consent=YES)[0]
    assert (failed.origin, failed.status) == ("f/0.md", "failed")
    assert cause in failed.message
    assert stored() == before


def test_a_subfolder_that_became_a_link_keeps_its_documents(bot, home, stored):
    write_tree(home, {"f/a.md": "A", "f/sub/b.md": "B"})
    add(bot, ["f"])
    (home / "f/sub").rename(home / "drive")
    (home / "f/sub").symlink_to(home / "drive")
    assert statuses(refresh(bot))["f/sub/b.md"] == "failed"
    assert len(stored()) == 2


def test_a_file_goes_also_when_another_fails_or_only_it_is_refreshed(bot, home, stored):
    contracts(home, "f", 5)
    add(bot, ["f"])
    (home / "f/0.md").unlink()
    (home / "f/1.md").unlink()
    write_tree(home, {"f/2.md": ""})
    assert statuses(refresh(bot, ["f/0.md"])) == {"f/0.md": "removed"}
    assert statuses(refresh(bot))["f/1.md"] == "removed"
    assert len(stored()) == 3


@pytest.mark.parametrize("outage", [*NOTICES, "sign-in", "not found", "broken"])
def test_an_outage_of_a_site_changes_nothing(bot, outage):
    answers = {"sign-in": redirect("/login"), "not found": Reply(status=404)}
    answer = notice(outage) if outage in NOTICES else answers.get(outage, Reply(status=500))
    with help_centre() as site:
        add(bot, [f"{site.url}/help/"], site=True)
        before = read_tree(bot.root)
        site.routes = dict.fromkeys(site.routes, answer) | {"/login": page("Acme Portal")}
        assert set(statuses(refresh(bot)).values()) == {"failed"}
    assert read_tree(bot.root) == before


@pytest.mark.parametrize("language", NOTICES)
def test_a_notice_in_place_of_a_page_is_taken_only_after_a_yes(bot, stored, language):
    with help_centre() as site:
        add(bot, [f"{site.url}/help/3"])
        site.routes["/help/3"] = article(3, "two whole weeks")
        assert refresh(bot)[0].status == "updated"
        site.routes["/help/3"] = notice(language)
        [held] = refresh(bot)
        assert (held.status, NOTICES[language][0] in held.message) == ("failed", True)
        assert "two whole weeks" in str(stored())
        assert refresh(bot, consent=YES)[0].status == "updated"


def test_one_page_that_is_not_found_goes_unasked(bot, stored):
    with help_centre() as site:
        add(bot, [f"{site.url}/help/"], site=True)
        del site.routes["/help/2"]
        assert statuses(refresh(bot))[f"{site.url}/help/2"] == "removed"
    assert "kind 2" not in str(stored())


@pytest.mark.parametrize("command", [["refresh"], ["add", "a.md"], ["remove", "a"]])
def test_an_edit_is_given_up_only_on_request(bot, home, stored, botsmith, command):
    write_tree(home, {"a.md": "First"})
    add(bot, ["a.md"], mine=True)
    write_tree(home, {"a.md": "Second", bot.root / ".claude/docs/a.md": "My edit"})
    removes = "remove" in command
    said = botsmith("knowledge", *command, "--bot", "desk", status=int(removes)).stdout
    assert ("--discard-edits" in said, stored()) == (True, {"a.md": "My edit"})
    botsmith("knowledge", *command, "--discard-edits", "--bot", "desk")
    assert stored() == ({} if removes else {"a.md": "Second\n"})
    botsmith("undo", "--bot", "desk")
    assert stored() == {"a.md": "My edit"}


def test_a_person_is_asked_about_an_edit(bot, home, stored):
    write_tree(home, {"a.md": "First"})
    add(bot, ["a.md"], mine=True)
    write_tree(home, {"a.md": "Second", bot.root / ".claude/docs/a.md": "My edit"})
    talk(knowledge.refresh, bot, replies=[""])
    talk(knowledge.remove, bot, ["a"], replies=["document", ""])
    assert stored() == {"a.md": "My edit"}
    talk(knowledge.refresh, bot, replies=["yes"])
    assert stored() == {"a.md": "Second\n"}


def test_a_new_date_leaves_a_reworded_entry_and_the_title(bot, home):
    write_tree(home, {"a.md": "# Apples\n\nRed."})
    add(bot, ["a.md"], tier="reference", mine=True)
    recorded, index = lock.read(bot), bot.root / INDEX
    recorded.documents[".claude/docs/rag/a.md"].fetched = "2001-01-01"
    save_lock(bot, recorded)
    index.write_text(index.read_text().replace("Apples", "My words"))
    refresh(bot)
    assert listing.sources(bot)[0].documents[0].fetched != "2001-01-01"
    assert "My words" in index.read_text()
    assert listing.sources(bot)[0].documents[0].title == "Apples"
    write_tree(home, {"a.md": "# Pears"})
    refresh(bot)
    assert listing.sources(bot)[0].documents[0].title == "Pears"


def test_no_command_calls_a_bot_with_a_damaged_lock_empty(bot, home, botsmith):
    write_tree(home, {"a.md": "A"})
    add(bot, ["a.md"])
    write_tree(bot.root, {LOCK: "<<<<<<< HEAD\n"})
    for command in ["list"], ["list", "--format", "json"], ["refresh"], ["remove", "a"]:
        done = botsmith("knowledge", *command, "--bot", "desk", status=1)
        assert (done.stdout, "is damaged" in done.stderr) == ("", True)
    assert "is damaged" in botsmith("show", "desk").stdout
    (bot.root / LOCK).unlink()
    assert "has 1 file" in botsmith("knowledge", "list", "--bot", "desk").stdout


TERMS = "".join(f"Clause {n}: refunds of this kind take {n} days.\n\n" for n in range(100))


@pytest.mark.parametrize("source", ["f", "f/terms.md"])
@pytest.mark.parametrize(
    "left", [TERMS[: len(TERMS) * 2 // 5], "Diese Datei wird synchronisiert."], ids=len
)
def test_a_file_that_lost_most_of_its_text_is_taken_only_after_a_yes(
    bot, home, stored, source, left
):
    write_tree(home, {"f/terms.md": TERMS})
    add(bot, [source])
    write_tree(home, {"f/terms.md": left})
    [outcome] = refresh(bot)
    assert outcome.status == "failed" and "Most of its text is gone" in outcome.message
    assert "Clause 99" in str(stored())
    assert [each.status for each in refresh(bot, consent=YES)] == ["updated"]


def test_what_the_user_added_is_not_text_that_the_source_lost(bot, home, stored):
    write_tree(home, {"a.md": "A bell costs nine euros in our shop."})
    add(bot, ["a.md"], mine=True)
    write_tree(bot.root, {".claude/docs/a.md": stored()["a.md"] + TERMS})
    write_tree(home, {"a.md": "A bell costs eleven euros in our shop."})

    assert statuses(refresh(bot)) == {"a.md": "kept"}
    [held] = refresh(bot, consent=Consent(discard_edits=True))
    assert held.message.startswith("Taking it would leave little of your edited copy. It now says")
    assert "Clause 99" in stored()["a.md"]


def test_a_file_that_was_rewritten_is_taken_unasked(bot, home):
    write_tree(home, {"a.md": "The office is closed on all the Fridays of August."})
    add(bot, ["a.md"])
    write_tree(home, {"a.md": "Parking permits now cost twelve euros a month."})
    assert statuses(refresh(bot)) == {"a.md": "updated"}


def test_a_file_that_became_a_link_fails_the_refresh(bot, home):
    contracts(home, "f", 2)
    add(bot, ["f"])
    (home / "f/0.md").rename(home / "0.md")
    (home / "f/0.md").symlink_to(home / "0.md")
    assert statuses(refresh(bot)) == {"f/0.md": "failed", "f/1.md": "unchanged"}


@pytest.mark.parametrize("start", ["/help/", "/help/0"])
def test_a_page_that_was_cut_off_is_kept(bot, stored, start):
    with help_centre(2) as site:
        site.routes["/help/0"] = page("Terms", f"<p>{TERMS}</p>")
        add(bot, [site.url + start], site=start == "/help/")
        site.routes["/help/0"] = page("Terms", f"<p>{TERMS[: len(TERMS) * 2 // 5]}</p>")
        assert "failed" in [each.status for each in refresh(bot)]
    assert "Clause 99" in str(stored())
