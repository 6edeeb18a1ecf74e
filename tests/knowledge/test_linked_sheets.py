"""What a page's linked style sheet crosses out is stored crossed out."""

from email.message import EmailMessage

import pytest

from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.writing.notices import NO_STYLE_SHEET
from tests.support.changing import add, refresh
from tests.support.web import Reply, Website, page, redirect

STRIKES = ".plan .b { text-decoration: line-through }"
PLAN = '<p>$9</p><ul class="plan"><li class="a">Mail</li><li class="b">Phone</li></ul>'
PLAIN, STRUCK = "- Mail\n- Phone", "- Mail\n- ~~Phone~~"


def offer(sheet="/site.css", title="Plans", html=PLAN, links=()):
    return page(title, html, head=f'<link rel="stylesheet" href="{sheet}">', links=links)


def css(text=STRIKES):
    return Reply(text, type="text/css")


@pytest.mark.parametrize(
    ("sheets", "stored"),
    [
        ([STRIKES], STRUCK),
        ([f"@media (min-width: 600px) {{ {STRIKES} }}"], STRUCK),
        ([f"@media print {{ {STRIKES} }}"], PLAIN),
        ([STRIKES, ".plan li.b { text-decoration: none }"], PLAIN),
        ([".plan .b:hover { text-decoration: line-through }"], PLAIN),
        ([".b { display: none; color: white; text-decoration: none }"], PLAIN),
        (
            [r'li:before { content: "\f00c" } .b:before { content: "\2717" }'],
            "- ✓ Yes: Mail\n- ✗ No: Phone",
        ),
        (['li::before { content: "✓"; opacity: 0 }'], PLAIN),
        (["a{" * 5000, STRIKES], STRUCK),
    ],
)
def test_a_linked_sheet_marks_and_hides_nothing(sheets, stored):
    material = formats.Material(offer().encode(), "html", sheets=tuple(sheets))
    assert formats.convert(material).text.endswith(stored)


def test_a_page_saved_in_one_file_has_its_sheets_with_it(convert):
    made = EmailMessage()
    made.set_content(offer("https://cdn.test/site.css"), subtype="html")
    made.add_related(
        STRIKES, subtype="css", headers=["Content-Location: https://cdn.test/site.css"]
    )
    assert convert("a.mhtml", made.as_bytes()).text.endswith(STRUCK)


def test_a_sheet_is_fetched_with_the_sign_in_of_its_page(bot, stored):
    def locked(handler):
        return css() if "Authorization" in handler.headers else Reply(status=401)

    with Website({"/plans": offer(), "/site.css": locked}) as site:
        add(bot, [site.url.replace("//", "//me:hunter2@") + "/plans"])
    assert STRUCK in "".join(stored().values())


def test_no_other_server_is_asked_and_none_for_a_page_without_a_price(bot, stored):
    with Website({"/site.css": css()}) as other:
        routes = {
            "/a": offer(f"{other.url}/site.css"),
            "/b": offer("/away.css"),
            "/away.css": redirect(f"{other.url}/site.css"),
            "/c": offer(html=PLAN.replace("$9", "Ask us.")),
            "/d": offer("http://["),
        }
        with Website(routes) as site:
            add(bot, [site.url + path for path in ("/a", "/b", "/c", "/d")])
    assert other.paths == [] and "/site.css" not in site.paths
    assert [PLAIN in text for text in stored().values()] == [True] * 4


def test_the_pages_of_a_site_share_a_sheet_and_robots_txt_is_obeyed(bot, stored):
    routes = {
        "/robots.txt": Reply("User-agent: *\nDisallow: /own/", type="text/plain"),
        "/shop/": page("Shop", links=["a", "b", "c"]),
        "/shop/a": offer(title="A", html=PLAN.replace("Mail", "Chat")),
        "/shop/b": offer(title="B"),
        "/shop/c": offer("/own/site.css", "C", PLAN.replace("Phone", "Fax")),
        "/site.css": css(),
    }
    with Website(routes) as site:
        add(bot, [f"{site.url}/shop/"], site=True)
    assert [path for path in site.paths if path.endswith(".css")] == ["/site.css"]
    assert "".join(stored().values()).count("~~Phone~~") == 2


def test_a_refresh_finds_a_change_of_the_sheet_alone_and_keeps_a_strike_while_it_fails(bot, stored):
    def plans(handler):
        is_known = handler.headers.get("If-None-Match") == '"1"'
        return Reply("" if is_known else offer(), 304 if is_known else 200, (("ETag", '"1"'),))

    with Website({"/plans": plans, "/site.css": css("")}) as site:
        add(bot, [f"{site.url}/plans"])
        assert PLAIN in "".join(stored().values())
        site.routes["/site.css"] = css()
        assert refresh(bot)[0].status == "updated"
        for reply in css(), Reply(status=500):
            site.routes["/site.css"] = reply
            site.requests.clear()
            assert refresh(bot)[0].status == "unchanged"
            assert site.paths == ["/plans", "/site.css"]
    assert STRUCK in "".join(stored().values())


def test_a_sheet_that_fails_is_told_of_and_asked_for_again(bot, stored):
    with Website({"/plans": offer(), "/site.css": [Reply(status=500), css()]}) as site:
        assert NO_STYLE_SHEET in add(bot, [f"{site.url}/plans"])[0].notices
        assert NO_STYLE_SHEET not in refresh(bot)[0].notices
    assert STRUCK in "".join(stored().values())
