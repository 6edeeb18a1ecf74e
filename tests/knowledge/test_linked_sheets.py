"""What a page's linked style sheet crosses out is stored crossed out."""

from email.message import EmailMessage

import pytest

from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.writing.notices import NO_STYLE_SHEET
from tests.support.changing import add, refresh
from tests.support.web import Reply, Website, page, redirect, stand_in_resolver

STRIKES = ".plan .b { text-decoration: line-through }"
UNDOES, TICKS = ".plan .b { text-decoration: none }", 'li:before { content: "✓" }'
ICON = '<ul><li><i class="g"></i> 120 m²</li></ul>'
PLAN = '<p>$9</p><ul class="plan"><li class="a">Mail</li><li class="b">Phone</li></ul>'
PLAIN, STRUCK = "- Mail\n- Phone", "- Mail\n- ~~Phone~~"


def offer(sheet="/site.css", title="Plans", html=PLAN, links=()):
    return page(title, html, head=linking(sheet), links=links)


def linking(*sheets):
    return "".join(f'<link rel="stylesheet" href="{each}">' for each in sheets)


def styled(html, *sheets):
    named = {f"{number}.css": each for number, each in enumerate(sheets)}
    data = page("Plans", html, head=linking(*named)).encode()
    return formats.convert(formats.Material(data, "html", sheets=named)).text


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
        ([STRIKES, ".plan li.b { text-decoration-line: none }"], PLAIN),
        ([f"@layer b, a; @layer a {{ {STRIKES} }} @layer b {{ {UNDOES} }}"], STRUCK),
        ([f'/* {{ " */ a {{ content: "{{"; top: url(x{{y) }} /* .c */ {STRIKES[:-1]}'], STRUCK),
        ([f"/* {STRIKES} */"], PLAIN),
        ([r".sm\:x, .plan { .b { TEXT-DECORATION: line-through } }"], STRUCK),
        (["a{" * 5000, STRIKES], STRUCK),
    ],
)
def test_a_linked_sheet_marks_and_hides_nothing(sheets, stored):
    assert styled(PLAN, *sheets).endswith(stored)


@pytest.mark.parametrize(
    "unseen",
    ["display: none", "visibility: hidden", "color: transparent", "opacity: .2", "content: none"],
)
def test_a_tick_that_another_rule_takes_away_is_not_stored(unseen):
    assert styled(PLAN, TICKS, f".b::before {{ {unseen} }}").endswith("- ✓ Yes: Mail\n- Phone")


@pytest.mark.parametrize(
    ("html", "sheet", "stored"),
    [
        ('<ul><li class="unavailable">Phone</li></ul>', TICKS, "- ✗ No: Phone"),
        ('<ul><li class="disabled">Phone</li></ul>', TICKS, "- Phone"),
        (ICON, r'.g::before { font-family: bootstrap-icons; content: "\f14a" }', "- 120 m²"),
        (ICON, r'i { font-family: FontAwesome } .g:before { content: "\f14a" }', "Yes: 120 m²"),
        ('<p class="count">2</p>', r'.count:before { content: "\d7" }', "\n2"),
        ("<p><span>12</span><span>50</span></p>", "span { text-decoration: none }", "12 50"),
        ("<p><span>12</span><span>50</span></p>", 'span::before { content: "" }', "12 50"),
        (
            '<p class="old">$20 <span>$15</span> each</p>',
            ".old { text-decoration: line-through } "
            ".old span { display: inline-block; text-decoration: none }",
            "~~$20~~ $15 ~~each~~",
        ),
    ],
)
def test_a_sheet_does_not_make_a_page_say_what_it_does_not(html, sheet, stored):
    assert styled(html, sheet).endswith(stored)


@pytest.mark.parametrize(
    ("link", "stored"),
    [
        ('<link rel="Preload StyleSheet" href="a.css">', STRUCK),
        ('<link rel="stylesheet" href="a.css" media="(min-width: 600px)">', STRUCK),
        ('<link rel="stylesheet" href="a.css" media="print" onload="show()">', STRUCK),
        ("<style>@import url(a.css);</style>", STRUCK),
        ('<link rel="stylesheet" href="a.css" media="screen and (max-width: 600px)">', PLAIN),
        ('<link rel="alternate stylesheet" href="a.css">', PLAIN),
        ('<style>@import "a.css" print;</style>', PLAIN),
        ("", PLAIN),
    ],
)
def test_only_a_sheet_that_a_wide_screen_applies_counts(link, stored):
    data = page("Plans", PLAN, head=link).encode()
    material = formats.Material(data, "html", sheets={"a.css": STRIKES})
    assert formats.convert(material).text.endswith(stored)


def test_the_sheets_of_a_page_in_one_file_count_in_the_order_of_its_links(convert):
    made = EmailMessage()
    made.set_content(
        page("Plans", PLAN, head=linking("https://a.test/1", "https://a.test/2")), "html"
    )
    for name, text in (
        ("2", STRIKES),
        ("1", UNDOES),
        ("frame", "li { text-decoration: line-through }"),
    ):
        made.add_related(text, subtype="css", headers=[f"Content-Location: https://a.test/{name}"])
    assert convert("a.mhtml", made.as_bytes()).text.endswith(STRUCK)


def test_a_workbook_saved_in_one_file_has_its_sheet_beside_its_page(convert):
    made, place = EmailMessage(), "Content-Location: file:///C:/1/Book_files/"
    made.set_content(offer("stylesheet.css"), subtype="html", headers=[f"{place}sheet001.htm"])
    made.add_related(STRIKES, subtype="css", headers=[f"{place}stylesheet.css"])
    assert convert("a.mht", made.as_bytes()).text.endswith(STRUCK)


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
        for reply in css(), Reply(status=500), Reply(status=403), page("Are you human?"):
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


def test_imported_sheets_are_fetched_once_and_come_before_their_importer(bot, stored):
    routes = {
        "/plans": offer("/css/a.css"),
        "/css/a.css": css(f'@charset "utf-8"; /* Theme */ @import url("b.css"); {UNDOES}'),
        "/css/b.css": css("@import 'a.css'; .plan .a, .plan .b { text-decoration: line-through }"),
    }
    with Website(routes) as site:
        add(bot, [f"{site.url}/plans"])
        assert refresh(bot)[0].status == "unchanged"
    assert site.paths == [*routes] * 2
    assert "- ~~Mail~~\n- Phone" in "".join(stored().values())


def test_pages_that_are_added_together_share_a_sheet(bot):
    with Website({"/a": offer(title="A"), "/b": offer(title="B"), "/site.css": css()}) as site:
        add(bot, [f"{site.url}/a", f"{site.url}/b"])
    assert site.paths.count("/site.css") == 1


@pytest.mark.parametrize(
    "reply", [css(" " * 4_000_001), Reply(status=403), page("Sign in"), redirect("/bad.css")]
)
def test_a_sheet_that_cannot_be_read_is_told_of_and_costs_no_other(bot, stored, reply):
    plans = page("Plans", PLAN, head=linking("/bad.css", "/site.css"))
    with Website({"/plans": plans, "/bad.css": reply, "/site.css": css()}) as site:
        assert NO_STYLE_SHEET in add(bot, [f"{site.url}/plans"])[0].notices
    assert STRUCK in "".join(stored().values())


def test_a_public_page_gets_no_sheet_once_its_name_leads_to_a_private_address(bot, monkeypatch):
    names = stand_in_resolver(monkeypatch)

    def plans(_):
        names["shop.public.test"] = "private"
        return offer()

    with Website({"/plans": plans, "/site.css": css()}) as site:
        add(bot, [site.url.replace("127.0.0.1", "shop.public.test") + "/plans"])
    assert site.paths == ["/plans"]


@pytest.mark.parametrize("added", ["", "Plans.html"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_saved_page_has_its_sheets_beside_it_and_a_refresh_sees_them_change(
    bot, stored, tmp_path, added, encoding
):
    sheet = tmp_path / "saved" / "Plans à_files" / "site(1).css"
    sheet.parent.mkdir(parents=True)
    sheet.write_text(STRIKES)
    head = f'<meta charset="{encoding}">' + linking("./Plans%20à_files/site(1).css?a=1&amp;b=2")
    (tmp_path / "saved" / "Plans.html").write_text(page("Plans", PLAN, head=head), encoding)
    add(bot, [str(tmp_path / "saved" / added)])
    assert STRUCK in "".join(stored().values())
    sheet.write_text(UNDOES)
    refresh(bot)
    assert PLAIN in "".join(stored().values())


@pytest.mark.parametrize(
    "link", ["../a.css", "%2e%2e/a.css", "..\\a.css", "{}/a.css", "link/a.css"]
)
def test_a_saved_page_has_no_sheet_from_outside_its_folder(bot, stored, tmp_path, link):
    (tmp_path / "a.css").write_text(STRIKES)
    (saved := tmp_path / "saved").mkdir()
    (saved / "link").symlink_to(tmp_path)
    (saved / "Plans.html").write_text(offer(link.format(tmp_path)))
    add(bot, [str(saved / "Plans.html")])
    assert PLAIN in "".join(stored().values())
