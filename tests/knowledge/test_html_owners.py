"""The pages that a bot's owner brings keep their facts, also where they look like a blog's."""

import pytest

from botsmith.knowledge.convert.html.facts import MARGIN
from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT
from tests.knowledge.test_html import NEWS, prose

OPENING, CLOSE = prose(*range(6)), prose(7, 8)
SHEET = '<link rel="stylesheet" href="a.css">'
TRIMMED_IN_A_STORY = {
    "<figure><img><figcaption>The label goes on top</figcaption></figure>": "goes on top",
    "<p>This site contains affiliate links.</p>": "affiliate links",
    '<p><a href="/how-to-print-a-label">Print your prepaid label before you post</a></p>': "Print",
    '<p class="meta">Last updated 3 March 2026</p>': "3 March",
    '<div class="cookies"><p>Each cookie is optional.</p><button>Choose</button></div>': "optional",
}


@pytest.fixture
def read(convert):
    def run(html, head="", title="Good to know", url="", after=""):
        body = f"<main><h1>{title}</h1>{html}</main>{after}"
        return convert("a.html", f"<head>{head}</head><body>{body}", url).text

    return run


@pytest.mark.parametrize(
    "sign",
    [
        {"title": "Returns policy"},
        {"title": "Affiliate disclosure"},
        {"title": "How do I reset my lock?"},
        {"url": "https://support.example.com/articles/1"},
        {"head": f'{NEWS}<link rel="canonical" href="https://example.com/hc/en/articles/1">'},
    ],
    ids=str,
)
def test_a_dated_policy_or_help_page_is_no_story(read, sign):
    text = read(
        f"<div>{OPENING}{''.join(TRIMMED_IN_A_STORY)}{CLOSE}</div>", **{"head": NEWS} | sign
    )
    assert [each for each in TRIMMED_IN_A_STORY.values() if each not in text] == []


def test_news_of_a_policy_is_a_story(read):
    html = f"<div>{OPENING}{''.join(TRIMMED_IN_A_STORY)}{CLOSE}</div>"
    text = read(html, NEWS, "The town has a new policy on bells")
    assert [each for each in TRIMMED_IN_A_STORY.values() if each in text] == []


@pytest.mark.parametrize(
    "name", ["promo", "more", "time", "subscription", "social", "credit", "bio", "tag"]
)
@pytest.mark.parametrize("words", ["Sale items are final", 'Sale items are <a href="/a">final</a>'])
def test_a_story_loses_no_box_for_its_name_alone(read, name, words):
    assert "Sale items" in read(
        f'<div>{OPENING}<div class="{name}">{words}</div>{CLOSE}</div>', NEWS
    )


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("<header><p>By Ann</p><p>You have 30 days.</p></header>{}", "30 days"),
        ("{}<footer>Write to returns@example.com</footer>", "returns@"),
        ("{}<div>Default code: <code>0000</code></div>", "0000"),
        ('{}<div><a href="/manual.pdf">The manual</a></div>', "The manual"),
        ("{}<p>This site has affiliate links that pay 4% of a sale.</p>", "4%"),
        ('{}<table><tr><th>Rope<td class="time">Two days</table>', "Two days"),
    ],
)
def test_a_story_keeps_the_terms_over_and_under_its_paragraphs(read, html, kept):
    assert kept in read(f"<article>{html.format(f'<div>{OPENING}</div>')}</article>", NEWS)


@pytest.mark.parametrize("head", [NEWS, '<meta property="og:type" content="article">'])
def test_a_page_of_people_keeps_each_biography(read, head):
    people = "".join(f'<h3>Ann</h3><div class="bio"><img>{prose(n)}</div>' for n in range(6))
    assert read(f"<div>{people}</div>", head).count("matter") == 6


@pytest.mark.parametrize("head", ["", NEWS])
def test_a_footer_keeps_the_whole_week_and_a_linked_address(read, head):
    days = {"Mon": "Closed", "Tue": "Closed", "Wed": "9:00 - 13:00", "Thu": "Closed"}
    days |= {"Fri": "Closed", "Sat": "Closed", "Sun": "By appointment"}
    footer = f"""<footer><dl>{"".join(f"<dt>{day}<dd>{x}" for day, x in days.items())}</dl>
    <div><p><a href="https://maps.example.com/1">7 High Street, York</a></p></div></footer>"""
    around = read(OPENING, head, after=footer).partition(MARGIN)[2]
    assert all(f"{day}: {hours}" in around for day, hours in days.items())
    assert "7 High Street" in around


@pytest.mark.parametrize("line", ["12 Mill Lane", "0113 496 0123"])
def test_a_fact_between_line_breaks_is_found(read, line):
    assert line in read(OPENING, after=f"<footer><p>Velo<br>{line}<br><b>Leeds</b></p></footer>")


@pytest.mark.parametrize("box", ["footer", "aside"])
@pytest.mark.parametrize(
    "line",
    [
        "Mo-Fr 9-18",
        "Open daily 9-5",
        "Closed 24 December to 2 January",
        "030 / 123 456 78",
        "Call 555-0123",
        "Deposit 20%",
        "Return within 3 days",
    ],
)
def test_a_fact_around_the_text_is_kept(read, box, line):
    assert line in read(OPENING, after=f"<{box}><p>{line}</p></{box}>")


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        (
            '<div class="cookies"><p>A cookie lasts 13 months.</p><button>Choose</button></div>',
            "13 months",
        ),
        ('<button>Cancel an order</button><div class="answer">By phone</div>', "Cancel an order"),
        ('<div class="comment">Helmets are free.</div>', "Helmets"),
        ('<table><tr><th>Bike<th>Note<tr><td>Trio<td class="comments">Adults</table>', "Adults"),
        ('<div class="menu"><a href="/a">Soup of the day</a> 3.50</div>', "3.50"),
        (
            '<div><h2>You must also show</h2><a href="/a">ID</a> <a href="/b">Visa</a></div>',
            "ID",
        ),
        (
            "<div><h2>We recommend booking</h2><a href=a>Web</a> <a href=b>App</a></div>",
            "App",
        ),
        ("<button>Save 20%</button>", "20%"),
        ("<div><h3>Plan</h3><div>Report by email</div></div>" * 3, "Report by email"),
        (
            """<div class="recommended"><h2>Day ticket</h2><p>£9</p><a href="/a">Book one</a>
            <a href="/b">Details</a></div>""",
            "£9",
        ),
        ('<div class="actions"><a href="/hire.pdf">Hire agreement</a></div>', "Hire agreement"),
        ("<ul><li><span>Monday</span><span>9:00</span></ul>", "Monday 9:00"),
    ],
)
def test_what_only_looks_like_the_interface_stays(read, html, kept):
    assert kept in read(f"{OPENING}{html}", SHEET)


def test_a_rule_on_copyright_is_no_footer(convert):
    html = f"<div><h1>Photos</h1>{OPENING}</div><div><p>Copyright stays with you.</p></div>"
    assert "stays with you" in convert("a.html", html).text


def test_a_dialog_that_the_text_opens_keeps_its_prices(read):
    dialog = '<div role="dialog" id="d" hidden><p>Delivery costs £4.</p></div>'
    assert "£4" in read(f'{OPENING}<button aria-controls="d">Delivery</button>', after=dialog)


@pytest.mark.parametrize(
    "html",
    [
        '<form class="country-selector"><p>Choose your country</p><input></form>',
        '<form class="review-form"><p>Title of your review</p><input></form>',
        '<div><a href="/edit">Edit this page</a></div>',
    ],
)
def test_what_only_works_the_site_goes(read, html):
    assert read(f"{OPENING}{html}") == read(OPENING)


def test_a_list_of_goods_loses_its_reviews(read):
    goods = "".join(f"<p>Bell {n}: ${n}</p>" for n in range(10))
    text = read(f'{goods}<div class="reviews"><p>4.8 stars</p>{prose(1, 2, 3)}</div>')
    assert text.endswith("Bell 9: $9\n\n4.8 stars")


@pytest.mark.parametrize(
    ("hint", "stored"),
    [("Price $ 79.99", "$79.99"), ("Old price $ 89.99", "$79.99 Old price $ 89.99")],
)
def test_a_price_that_is_also_read_aloud_is_said_once(read, hint, stored):
    html = f'<p><span>$79.99</span><span class="sr-only">{hint}</span></p>'
    assert read(html) == f"# Good to know\n\n{stored}"


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        (
            '<input type=radio id=a aria-label="Red"><label for=a><span>Swatch</span></label>',
            "[ ] Red Swatch",
        ),
        ('<input type=radio title="Red"><input type=radio title="Tan" checked>', "[ ] Red [x] Tan"),
        ('<label><input type=radio><img alt="Red"></label>', "[ ] Red"),
        ('<button role=radio aria-checked=true aria-label="Red"></button>', "[x] Red"),
        ('<input type=radio aria-label="Pick red"> Red', "[ ] Red"),
    ],
)
def test_a_patch_of_colour_has_its_name(convert, html, stored):
    assert convert("a.html", f"<p>{html}</p>").text == stored


@pytest.mark.parametrize(
    ("shadow", "children", "stored"),
    [
        ("<p>Two years</p>", "", "Two years"),
        (
            "<p>For <slot name=a>none</slot></p><slot></slot>",
            "Tin<i slot=a>$9</i>",
            "For *$9*\n\nTin",
        ),
        ("<p><slot>Two years</slot></p>", " ", "Two years"),
        ("<p>Two years</p>", "<p>Never shown</p>", "Two years"),
        ("<style>p { display: none }</style><p>Hidden</p><div>Seen</div>", "", "Seen"),
        (
            "<x-b><template shadowrootmode=open>In <slot></slot></template><slot></slot></x-b>",
            "stock",
            "In stock",
        ),
    ],
)
def test_a_shadow_tree_is_read_as_it_is_shown(convert, shadow, children, stored):
    html = f"<x-a><template shadowrootmode=open>{shadow}</template>{children}</x-a><p>End</p>"
    assert convert("a.html", html).text == f"{stored}\n\nEnd"


@pytest.mark.parametrize(
    "comment",
    [
        "[if gte mso 9]",
        "[if (gte mso 9) | (IE)]",
        " converted from text by the server ",
        " Visually Hidden Preheader Text : BEGIN ",
        " /* Font Definitions for all lists */ ",
    ],
)
def test_the_comments_of_a_mail_program_are_no_hidden_text(convert, comment):
    assert HIDDEN_TEXT not in convert("a.html", f"<p>Open</p><!--{comment}-->").notices
