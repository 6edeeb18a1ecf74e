"""A refresh converts only what is new, and misses nothing for that."""

import hashlib
import os
import shutil
import sys
import time
from email.utils import formatdate

import pytest

from botsmith.base import settings
from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.history import recording
from botsmith.knowledge import edit, edition, fetched, freshness, memo
from botsmith.knowledge.convert import formats
from botsmith.knowledge.wanted import Consent
from botsmith.knowledge.workers import Workers
from tests.support.changing import add, refresh, statuses
from tests.support.documents import pdf
from tests.support.sandbox import read_tree, write_tree
from tests.support.web import Reply, Website, page

LONG_AGO = formatdate(1e9, usegmt=True)


@pytest.fixture
def converted(monkeypatch):
    """The name of each thing converted since the last call."""
    names, convert = [], Workers.convert

    def noting(workers, material, name=""):
        names.append(name.rpartition("/")[2])
        return convert(workers, material, name)

    def since():
        found = sorted(names)
        names.clear()
        return found

    monkeypatch.setattr(formats, "HEAVY", ())
    monkeypatch.setattr(Workers, "convert", noting)
    return since


@pytest.fixture
def folder(bot, home, converted):
    files = {"a.pdf": pdf("Refunds take 10 days."), "b.md": "Open at 9.", "old/c.md": "Shut at 5."}
    add(bot, [write_tree(home / "book", files)], tier="reference")
    converted()
    return home / "book"


def changes(bot):
    found = statuses(refresh(bot))
    return {key.rpartition("/")[2]: each for key, each in found.items() if each != "unchanged"}


def entries(bot):
    with recording.noted(bot) as kept:
        return len(kept.entries())


def memos():
    return list((settings.state_folder() / "memos").iterdir())


def test_unchanged_files_are_neither_converted_nor_prepared(bot, folder, converted, monkeypatch):
    monkeypatch.delattr(fetched, "prepare")
    before = entries(bot)
    assert (changes(bot), converted(), entries(bot)) == ({}, [], before)


def test_what_was_refused_is_not_converted_again_and_no_secret_is_kept(bot, folder, converted):
    write_tree(folder, {"bad.pdf": b"%PDF-1.4 no more", "env.txt": "password: hunter2hunter2"})
    first = refresh(bot)
    assert converted() == ["bad.pdf", "env.txt"]
    assert (refresh(bot), converted()) == (first, [])
    assert not any(b"hunter2" in each.read_bytes() for each in memos())


def test_a_change_with_the_same_size_and_time_is_found(bot, folder, converted):
    was = (folder / "b.md").stat()
    (folder / "b.md").write_text("Open at 8.")
    os.utime(folder / "b.md", ns=(was.st_atime_ns, was.st_mtime_ns))
    assert (changes(bot), converted()) == ({"b.md": "updated"}, ["b.md"])


def test_a_file_that_was_only_saved_again_makes_no_entry(bot, folder):
    os.utime(folder / "b.md", (1e9, 1e9))
    before = entries(bot)
    assert freshness.stale(Change(bot), lock.read(bot)) == {"book": "changed"}
    assert (changes(bot), entries(bot)) == ({}, before)
    assert freshness.stale(Change(bot), lock.read(bot)) == {}


def test_a_bot_that_went_back_or_lost_a_file_gets_the_text_again(bot, folder, stored):
    earlier = read_tree(bot.root)
    (folder / "b.md").write_text("Open at 8.")
    refresh(bot)
    write_tree(bot.root, earlier)
    (bot.root / ".claude/docs/rag/book/a.md").unlink()
    assert changes(bot) == {"a.pdf": "added", "b.md": "updated"}
    assert "Open at 8." in stored()["rag/book/b.md"]


def test_an_edit_is_not_taken_for_the_source(bot, folder, stored):
    path = bot.root / ".claude/docs/rag/book/b.md"
    path.write_text(path.read_text().replace("at 9", "at 7"))
    refresh(bot, consent=Consent(discard_edits=True))
    assert "Open at 9." in stored()["rag/book/b.md"]


def test_another_author_is_heeded(bot, folder, stored):
    add(bot, [folder], mine=True)
    assert stored()["rag/book/b.md"] == "Open at 9.\n"


@pytest.mark.parametrize("news", ["code", "library", "ocr"])
def test_a_newer_converter_converts_again(bot, folder, home, converted, monkeypatch, news):
    if news == "code":
        copy = shutil.copytree(edition.botsmith.__path__[0], home / "botsmith")
        monkeypatch.setattr(edition.botsmith, "__file__", str(copy / "__init__.py"))
        monkeypatch.setattr(edition, "_code", edition._code.__wrapped__)
        assert (changes(bot), converted()) == ({}, [])
        with (copy / "knowledge/convert/pdf/pages.py").open("a") as file:
            file.write("BETTER = True\n")
    elif news == "library":
        (home / "lib/pypdfium2-99.0.dist-info").mkdir(parents=True)
        monkeypatch.setattr(sys, "path", [*sys.path, str(home / "lib")])
    else:
        had = formats.has_ocr()
        monkeypatch.setattr(formats, "has_ocr", lambda: not had)
    assert (changes(bot), converted()) == ({}, ["a.pdf", "b.md", "c.md"])
    assert (changes(bot), converted()) == ({}, [])


@pytest.mark.parametrize("loss", ["deleted", "cut", "blocked"])
def test_losing_the_memo_costs_only_time(bot, folder, converted, loss):
    [path] = memos()
    if loss == "cut":
        path.write_bytes(path.read_bytes()[:-9])
    else:
        shutil.rmtree(path.parent)
    if loss == "blocked":
        path.parent.write_text("")
    assert (changes(bot), len(converted())) == ({}, 3)


@pytest.mark.parametrize(("name", "new"), [("b.md", "z.md"), ("old", "archive")])
def test_what_is_left_out_stays_out_under_a_new_name(bot, folder, stored, name, new):
    edit.remove(bot, [f"book/{name}"])
    before = stored()
    shutil.rmtree(settings.state_folder() / "memos")
    (folder / name).rename(folder / new)
    assert list(changes(bot).values()) == ["skipped"]
    assert (changes(bot), stored()) == ({}, before)
    assert list(statuses(add(bot, [folder / new])).values()) == ["added"]
    assert changes(bot) == {}


def test_a_left_out_file_may_be_edited_and_renamed_later(bot, folder):
    edit.remove(bot, ["book/b.md"])
    (folder / "b.md").write_text("Open at 8.")
    shutil.copy(folder / "b.md", folder / "copy.md")
    assert changes(bot) == {"copy.md": "added"}
    (folder / "b.md").rename(folder / "z.md")
    assert changes(bot) == {"z.md": "skipped"}


class Served:
    """Pages with the validators that `marks` makes of each, and the paths answered in full."""

    def __init__(self, site, marks):
        self.site, self.marks, self.sent = site, marks, []

    def __setitem__(self, path, body):
        def route(handler):
            marks, asked = self.marks(body), handler.headers
            conditions = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
            if any(asked[conditions.get(name, "-")] == value for name, value in marks.items()):
                return Reply(status=304, headers=tuple(marks.items()), type="text/plain")
            self.sent.append(path)
            return Reply(body, headers=tuple(marks.items()))

        self.site.routes[path] = route


def etag(body):
    return {"ETag": f'"{hashlib.sha256(body.encode()).hexdigest()}"'}


def dated(body):
    return {"Last-Modified": formatdate(1e9 + sum(body.encode()), usegmt=True)}


SERVERS = {
    "etag": (etag, 0),
    "date": (dated, 0),
    "neither": (lambda _: {}, 4),
    "a new etag each time": (lambda _: {"ETag": f'"{os.urandom(8).hex()}"'}, 4),
    "one etag for all": (lambda _: {"ETag": '"1"'}, 4),
    "dated just now": (lambda _: {"Last-Modified": formatdate(time.time() + 1, usegmt=True)}, 4),
    "no-store": (lambda _: {"Last-Modified": LONG_AGO, "Cache-Control": "no-store"}, 4),
    "a build tool's date": (lambda _: {"Last-Modified": formatdate(1, usegmt=True)}, 4),
    "a program's date": (lambda _: {"Last-Modified": LONG_AGO, "Set-Cookie": "a=b"}, 4),
    "a visitor's page": (lambda _: {"Last-Modified": LONG_AGO, "Vary": "Accept, Cookie"}, 4),
}


def article(name, hours=9, links=()):
    footer = f"<footer><p>Call us on 555 0100, from {hours}:00 to 17:00.</p></footer></body>"
    return page(name, links=links).replace("</body>", footer)


@pytest.fixture
def served():
    with Website() as site:
        served = Served(site, etag)
        served["/help/"] = article("Help", links="abcd")
        for name in "abc":
            served[f"/help/{name}"] = article(name.upper())
        yield served


@pytest.mark.parametrize("server", SERVERS)
def test_a_site_is_asked_conditionally_and_no_change_is_missed(bot, served, converted, server):
    served.marks, in_full = SERVERS[server]
    add(bot, [f"{served.site.url}/help/"], site=True)
    before, _, _ = entries(bot), converted(), served.sent.clear()
    assert changes(bot) == {"d": "skipped"}
    assert (converted(), len(served.sent), entries(bot)) == ([], in_full, before)
    served["/help/a"] = article("A").replace("All about", "More about")
    served["/help/d"] = article("D")  # Only an unchanged page links to it.
    assert (changes(bot), converted()) == ({"a": "updated", "d": "added"}, ["a", "d"])


def test_what_a_site_repeats_is_worked_out_from_unchanged_pages_too(bot, served, stored):
    add(bot, [f"{served.site.url}/help/"], site=True)
    for name in "abc":
        served[f"/help/{name}"] = article(name.upper(), hours=8)
    refresh(bot, consent=Consent(large_changes=True))
    texts = {
        text.partition('"')[2].split('"')[2].rpartition("/")[2]: text for text in stored().values()
    }
    assert [name for name, text in texts.items() if "9:00" in text] == [""]
    assert [name for name, text in texts.items() if "8:00" in text] == ["%23shared"]


def test_a_page_that_the_bot_lost_comes_back_without_a_download(bot, served, stored):
    add(bot, [f"{served.site.url}/help/a"])
    before, _ = stored(), served.sent.clear()
    (bot.root / ".claude/docs" / next(iter(before))).unlink()
    assert (changes(bot), stored(), served.sent) == ({"a": "added"}, before, [])


def days_later(monkeypatch, days):
    later = time.time() + days * memo.DAY
    monkeypatch.setattr(time, "time", lambda: later)


@pytest.mark.parametrize("marks", [{"Last-Modified": LONG_AGO}, {"ETag": '"1"'}])
@pytest.mark.parametrize("occasion", ["added again", "a day later"])
def test_a_server_that_was_caught_lying_is_not_believed_again(
    bot, served, monkeypatch, occasion, marks
):
    served.marks, url = (lambda _: marks), f"{served.site.url}/help/a"
    add(bot, [url])
    served["/help/a"] = article("A", hours=8)
    if occasion == "added again":
        assert list(statuses(add(bot, [url])).values()) == ["updated"]
    else:
        days_later(monkeypatch, 1)
        assert changes(bot) == {"a": "updated"}
    served["/help/a"] = article("A", hours=7)
    assert changes(bot) == {"a": "updated"}


@pytest.mark.parametrize(
    ("marks", "days", "in_full"), [(etag, 29, 0), (etag, 30, 1), (dated, 1, 1)]
)
def test_only_etags_that_have_followed_a_change_are_believed_for_longer(
    bot, served, monkeypatch, marks, days, in_full
):
    served.marks = marks
    add(bot, [f"{served.site.url}/help/a"])
    served["/help/a"] = article("A", hours=8)
    assert changes(bot) == {"a": "updated"}
    served.sent.clear()
    days_later(monkeypatch, days)
    assert (changes(bot), len(served.sent)) == ({}, in_full)


def test_a_cache_on_the_way_does_not_answer_for_the_server(bot, served):
    def cache(handler):
        return article("A", hours=8 if handler.headers["Cache-Control"] == "max-age=0" else 9)

    add(bot, [f"{served.site.url}/help/a"])
    served.site.routes["/help/a"] = cache
    assert changes(bot) == {"a": "updated"}


def test_not_modified_with_another_date_is_not_believed(bot, served):
    served.marks = dated
    add(bot, [f"{served.site.url}/help/a"])
    older = (("Last-Modified", LONG_AGO),)
    served.site.routes["/help/a"] = [Reply(status=304, headers=older), article("A", hours=8)]
    assert changes(bot) == {"a": "updated"}


def test_a_memo_goes_with_its_source_and_is_no_part_of_the_bot(bot, served):
    add(bot, [f"{served.site.url}/help/a"])
    tag = etag(article("A"))["ETag"].strip('"').encode()
    assert not any(tag in data for data in read_tree(bot.root).values())
    assert len(memos()) == 1
    edit.remove(bot, list(lock.read(bot).sources))
    assert memos() == []
