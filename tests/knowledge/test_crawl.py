"""What fetching a page or a site again proves about each page that the bot has."""

import hashlib
import logging
from typing import NamedTuple

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.base.log import logger
from botsmith.base.progress import Progress
from botsmith.fetch import address
from botsmith.knowledge import gather_web, source
from botsmith.knowledge.convert import formats
from botsmith.knowledge.fetched import FetchedSource
from tests.support.web import Reply, Website, page, redirect

TOKEN = "k3J9d8S7a6F5g4H2"


class InThisProcess:
    def convert(self, material, name):
        logger.debug("%s", name)
        return formats.convert(material)


class Found(NamedTuple):
    texts: dict
    gone: set
    failed: set
    skipped: set


def moved(location):
    return Reply(status=301, headers=(("Location", location),))


@pytest.fixture
def site():
    articles = {f"/help/{name}": page(name.upper()) for name in "abc"}
    with Website({"/help/": page("Help", links="abc"), **articles}) as site:
        yield site


@pytest.fixture
def fetch(site):
    """Fetch from `site`, with every origin given and returned as a path."""

    def run(stored=(), start="/help/", *, whole=True, limit=200, left_out=(), login=""):
        named = source.parse(site.url.replace("//", f"//{login}") + start, site=whole)
        stored, left_out = (frozenset(site.url + p for p in each) for each in (stored, left_out))
        fetched = FetchedSource(named, False, limit, stored=stored, left_out=left_out)
        gather_web.gather([fetched], InThisProcess(), Progress())

        def paths(origins):
            return {each.replace(site.url, "") for each in origins}

        def noted(status):
            return paths(each.origin for each in fetched.problems if each.status == status)

        texts = {each.origin.replace(site.url, ""): each.parts[0] for each in fetched.documents}
        assert len(texts) == len(fetched.documents)
        return Found(texts, paths(fetched.gone), noted("failed"), noted("skipped"))

    return run


ALL = {"/help/", "/help/a", "/help/b", "/help/c"}


@pytest.mark.parametrize("status", [404, 410])
@pytest.mark.parametrize("failing", ["/help/", "/help/b"])
def test_a_page_that_is_not_found_is_gone_also_when_others_fail(site, fetch, status, failing):
    site.routes |= {"/help/a": Reply(status=status), failing: Reply(status=500)}
    found = fetch(ALL)
    assert (found.gone, found.failed) == ({"/help/a"}, {failing})
    assert found.texts.keys() == ALL - {"/help/a", failing}


def test_a_page_that_is_no_longer_linked_is_refreshed(site, fetch):
    site.routes |= {"/help/": page("Help"), "/help/a": page("New")}
    found = fetch(ALL)
    assert (found.texts.keys(), found.gone, found.failed) == (ALL, set(), set())
    assert "All about New" in found.texts["/help/a"]


def test_past_the_limit_stored_pages_come_first_and_one_that_is_gone_makes_room(site, fetch):
    found = fetch({"/help/", "/help/c", "/help/z"}, limit=3)
    assert (found.texts.keys(), found.gone) == ({"/help/", "/help/c", "/help/a"}, {"/help/z"})
    assert found.skipped == {"the rest of /help/"}


def test_links_that_were_never_stored_do_not_fail_a_refresh(site, fetch):
    site.routes |= {"/help/": page("Help", links="axy"), "/help/y": Reply(status=500)}
    found = fetch(ALL)
    assert (found.gone, found.failed, found.skipped) == (set(), set(), {"/help/x", "/help/y"})


@pytest.mark.parametrize(
    "old",
    [moved("/help/new"), redirect("/help/new"), '<meta http-equiv=refresh content="0;url=new">'],
)
def test_a_page_that_has_moved_is_stored_once(site, fetch, old):
    site.routes |= {"/help/": page("Help", links=["new"]), "/help/a": old, "/help/new": page("N")}
    found = fetch(ALL)
    assert (found.texts.keys(), found.gone, found.failed) == (ALL, set(), set())
    assert "All about N" in found.texts["/help/a"]


def test_a_page_that_has_changed_its_ending_is_stored_once(site, fetch):
    found = fetch({"/help/", "/help/a.html"})
    assert (found.texts.keys(), found.gone) == (ALL, {"/help/a.html"})
    site.routes["/help/a.html"] = Reply(status=500)
    assert fetch({"/help/", "/help/a.html"}).texts.keys() == ALL - {"/help/a"}


def test_a_page_that_has_joined_another_for_good_is_gone(site, fetch):
    site.routes["/help/a"] = moved("/help/b")
    found = fetch(ALL)
    assert (found.texts.keys(), found.gone) == (ALL - {"/help/a"}, {"/help/a"})


@pytest.mark.parametrize("send", [redirect, moved])
@pytest.mark.parametrize("place", ["/anmelden", "/help/anmelden", "/help/", "another host"])
@pytest.mark.parametrize("sent", [ALL - {"/help/"}, ALL])
def test_many_pages_sent_to_one_place_fail_and_none_is_gone(site, fetch, send, place, sent):
    notice = page("Sitzung abgelaufen")
    with Website({"/": notice}) as other:
        site.routes |= {"/anmelden": notice, "/help/anmelden": notice}
        site.routes |= dict.fromkeys(sent, send(other.url if place == "another host" else place))
        found = fetch(ALL)
    assert found.failed and not found.gone
    assert found.texts.keys() == ALL - sent


def test_a_redirect_for_now_to_a_missing_page_proves_nothing(site, fetch):
    site.routes["/help/a"] = redirect("/help/wartung")
    found = fetch(ALL)
    assert (found.gone, found.failed) == (set(), {"/help/a"})


def test_pages_that_have_become_alike_are_all_handed_on_to_be_judged(site, fetch):
    site.routes |= dict.fromkeys(ALL, page("Wartung"))
    assert fetch(ALL).texts.keys() == ALL


def test_a_failed_sitemap_is_a_failure_and_its_pages_are_still_refreshed(site, fetch):
    site.routes |= {"/help/": page("Help"), "/sitemap.xml": Reply(status=500)}
    found = fetch(ALL)
    assert (found.texts.keys(), found.gone, found.failed) == (ALL, set(), {"/sitemap.xml"})


def test_an_outage_ends_the_asking_and_a_broken_section_does_not(site, fetch):
    stored = [f"/help/{number}" for number in range(40)]
    site.routes |= dict.fromkeys(stored, Reply(status=500))
    assert fetch([*stored, "/help/z"]).gone == {"/help/z"}
    site.routes["/help/"], site.requests = Reply(status=500), []
    found = fetch(stored)
    assert found.failed and not found.gone
    assert len(site.paths) < 20


def test_a_single_page_is_gone_on_404_and_fails_when_all_addresses_lead_to_one(site, fetch):
    assert fetch({"/help/x"}, "/help/x", whole=False).gone == {"/help/x"}
    site.routes["/help/x"] = redirect("/help/a")
    assert fetch({"/help/x"}, "/help/x", whole=False).texts.keys() == {"/help/x"}

    class Everything(dict):
        def get(self, path, _):
            return page("Portal") if path == "/portal" else redirect("/portal")

    site.routes = Everything()
    assert fetch({"/help/x"}, "/help/x", whole=False) == Found({}, set(), {"/help/x"}, set())


def test_a_page_that_is_left_out_still_leads_to_others(site, fetch):
    site.routes |= {"/help/": page("Help", links="a"), "/help/a": page("A", links="b")}
    assert fetch(left_out={"/help/a"}).texts.keys() == {"/help/", "/help/b"}


def test_a_page_with_a_query_is_reached_by_its_link_also_past_the_limit(site, fetch):
    links = ["a", "p?id=1", "p?id=2", "p?id=3"]
    site.routes |= {f"/help/{link}": page(link) for link in links[1:]}
    site.routes["/help/"] = page("Help", links=links[1:])
    _, one, two, three = stored = list(fetch().texts)
    site.routes |= {"/help/": page("Help", links=links[:3]), "/help/p?id=2": Reply(status=404)}
    found = fetch(stored, limit=3)
    assert (found.texts.keys(), found.gone) == ({"/help/", one}, {two})
    assert three in found.skipped


@pytest.mark.parametrize(
    ("start", "link"),
    [
        ("/help/?token=TOKEN", "a?token=TOKEN"),
        ("/help/;jsessionid=TOKEN", "a;jsessionid=TOKEN"),
        ("/help/?PHPSESSID=TOKEN", "a?PHPSESSID=TOKEN"),
        ("/TOKEN/help/", "a"),
    ],
)
def test_a_token_reaches_no_origin_text_or_log_and_can_be_renewed(
    site, fetch, caplog, monkeypatch, start, link
):
    monkeypatch.setattr(logger, "propagate", True)
    caplog.set_level(logging.DEBUG, logger.name)

    def with_token(token, stored=()):
        first, to = start.replace("TOKEN", token), link.replace("TOKEN", token)
        inner = f"{first.rpartition('/')[0]}/{to}"
        whole = site.url.replace("//", "//me:hunter2@") + inner
        body = f'<p>See <a href="{to}">the terms</a>, or paste {whole} into your browser.</p>'
        site.routes = {first: page("Help", body), inner: page("A")}
        return fetch(stored, first, login="me:hunter2@")

    found = with_token(TOKEN)
    assert len(found.texts) == 2 and "the terms" in str(found)
    assert TOKEN not in str(found) + caplog.text
    assert "hunter2" not in str(found) + caplog.text
    assert with_token(TOKEN[::-1], found.texts) == found


def test_a_query_value_that_is_a_fact_stays_in_the_text(site, fetch):
    site.routes["/p?sku=AB12345678"] = page("Saddle", "<p>Its number is AB12345678.</p>")
    assert "is AB12345678." in str(fetch(start="/p?sku=AB12345678", whole=False).texts)


def test_origins_of_format_1_still_match_their_pages(site, fetch):
    start, link = f"/{TOKEN}/?token=abc", f"/{TOKEN}/a?token=abc"
    site.routes = {start: page("Help", links=[link]), link: page("A")}
    mark = hashlib.sha256(b"token=abc").hexdigest()[:6]
    stored = {f"/{TOKEN}/?token=", f"/{TOKEN}/a?token=#{mark}"}
    found = fetch(stored, start)
    assert (found.texts.keys(), found.gone, found.failed) == (stored, set(), set())


@pytest.mark.parametrize(
    ("agent", "taken"),
    [("bot", ALL), ("Botsmith-images", ALL), ("BOTSMITH/1.0", set()), ("*", set())],
)
def test_robots_txt_binds_by_the_whole_name_and_nothing_taken_is_a_failure(
    site, fetch, agent, taken
):
    site.routes["/robots.txt"] = Reply(f"User-agent: {agent}\nDisallow: /", type="text/plain")
    found = fetch()
    assert (found.texts.keys(), found.failed) == (taken, set() if taken else {"/help/"})


def test_the_charset_of_a_page_is_the_one_that_its_server_names(site, fetch):
    body = page("Łódź", head='<meta charset="utf-8">').encode("iso8859-2")
    site.routes["/help/"] = Reply(body, type='text/html; charset="ISO-8859-2"')
    assert "All about Łódź" in fetch().texts["/help/"]


def test_what_every_page_repeats_is_kept_once(site, fetch):
    notice = "<p>Our staff answer in English and in Welsh, and are glad to call you back.</p>"
    site.routes = {
        f"/help/{name}": page(f"Page {name}", f"<p>About {name}.</p>", notice, links="abcde")
        for name in ("", *"abcde")
    }
    found = fetch()
    assert [origin for origin, text in found.texts.items() if "Welsh" in text] == ["/help/#shared"]
    assert fetch(found.texts) == found


def test_each_link_is_looked_at_once_however_many_pages_have_it(site, fetch, monkeypatch):
    names = [str(number) for number in range(60)]
    site.routes = {f"/help/{name}": page(f"Page {name}", links=names) for name in ("", *names)}
    looked_at, normal = [], address.normal
    monkeypatch.setattr(address, "normal", lambda url: looked_at.append(url) or normal(url))
    assert len(fetch().texts) == 61
    assert len(looked_at) < 2 * 60


def test_a_folder_of_google_drive_is_refused():
    with pytest.raises(BotsmithError, match="Google Drive folder"):
        address.refuse_folder("https://drive.google.com/drive/u/0/folders/abc")
