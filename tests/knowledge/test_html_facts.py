"""A stored web page or book says what its reader sees."""

import random

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.html.facts import MARGIN
from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT, NOT_ALL_READ
from tests.knowledge.test_html import NEWS, prose
from tests.support import documents
from tests.support.web import page

LINKED = '<link rel="stylesheet" href="site.css">'
YES, NO = "✓ Yes", "✗ No"


@pytest.fixture
def read(convert):
    """The Markdown of some HTML, with the page's own CSS or else a sheet that is out of reach."""

    def run(html, css=""):
        head = css if css == LINKED else f"<style>{css}</style>"
        return convert("a.html", page("T", html, head=head)).text.removeprefix("# T\n\n")

    return run


def table(*rows):
    header, *rest = (f"| {' | '.join(row.split(','))} |" for row in rows)
    return "\n".join([header, "|" + " --- |" * len(rows[0].split(",")), *rest])


@pytest.mark.parametrize(
    ("html", "css", "stored"),
    [
        ("$19<sup>99</sup>, 10<sup>6</sup>, CO<sub>2</sub>", "", "$19⁹⁹, 10⁶, CO₂"),
        ('$25<sup><a href="#n1">1</a></sup> each', "", "$25¹ each"),
        ("<sup>$</sup>19<sup>.99</sup> on 1<sup>st</sup><sup>[2]</sup>", "", "$19.99 on 1st[2]"),
        ('10<span style="vertical-align:super">6</span>', "", "10⁶"),
        ('$19<span class="c">99</span>', ".c{vertical-align:top}", "$19⁹⁹"),
        ('$19<span class="c">99</span>', ".c{position:relative;top:-.5em}", "$19⁹⁹"),
        ('CO<span class="c">2</span>', ".c{position:relative;top:0.33em;font-size:0.58em}", "CO₂"),
        ('CO<span class="c">2</span>', ".c{position:relative;top:0.33em}", "CO2"),
        ('$19<span class="price__cents">99</span>', LINKED, "$19⁹⁹"),
        ('<b class="whole">19.</b><span class="fraction">99</span>', LINKED, "19.99"),
        ('<span class="p">19</span>', '.p::before{content:"$"}', "$19"),
        ("<del>60</del><ins>30</ins> days", "", "~~60~~ 30 days"),
        ('<span class="a">$60</span> $30', ".a{text-decoration:line-through}", "~~$60~~ $30"),
        ('<span class="line-through">$60</span>$30', LINKED, "~~$60~~ $30"),
        ('<span class="old-price">$60</span> $30', LINKED, "~~$60~~ $30"),
        ('<span class="price-original">$60</span> $30', LINKED, "~~$60~~ $30"),
        ('<span class="original-price">$60</span> each', LINKED, "$60 each"),
        ('<span class="is-crossout">$60</span> $30', LINKED, "~~$60~~ $30"),
        ('<span class="price-strike">$60</span> $30', LINKED, "~~$60~~ $30"),
        ('<span class="price no-old-price">$60</span>', LINKED, "$60"),
        ('<div class="post tag-rail-strike">No trains run.</div>', LINKED, "No trains run."),
        (
            '<ul><li><img src="wifi.png"> Wi-Fi<li><img src="car.png"> Parking'
            '<li><img src="cancel.png"> Free cancellation</ul>',
            "",
            "- Wi-Fi\n- Parking\n- Free cancellation",
        ),
        (
            '<ul><li><img src="a.png"> Tea<li><img src="a.png"> Milk<li><img src="cancel.png"> Cups'
            '<li class="feature--no">Jam</ul>',
            "",
            f"- Tea\n- Milk\n- {NO}: Cups\n- {NO}: Jam",
        ),
        (
            '<ul style="text-decoration:line-through"><li>Tea<li>Cups</ul>',
            "",
            "- ~~Tea~~\n- ~~Cups~~",
        ),
        (
            '<div style="display:flex"><span>Size 12</span><b>40 EUR</b></div>',
            "",
            "Size 12 **40 EUR**",
        ),
        ("<span>Size 12</span><span>40 EUR</span>", "", "Size 12 40 EUR"),
        ('12<span class="a">40</span>', ".a{margin-left:1em}", "12 40"),
        ('12<span class="a">40</span>', ".a{display:block}", "12 40"),
        ('<span class="a">Weight</span><span class="b">4 kg</span>', LINKED, "Weight 4 kg"),
        ('<span class="a">20</span><span class="a">24</span>', ".a{color:red}", "2024"),
        ("1<b>2</b>0 un<i>believ</i>able, <b>very</b>", "", "120 unbelievable, **very**"),
        ("us-east-2 a_b 3*4 [x] 1. <b>&lt;b&gt;</b>", "", "us-east-2 a_b 3*4 [x] 1. **<b>**"),
        ("<p># not a heading</p><p><code>a`b</code></p>", "", "\\# not a heading\n\n`` a`b ``"),
        (
            "<pre><span>FROM</span><span> </span><b>a</b>\n  run<br>b</pre>",
            "",
            "```\nFROM a\n  run\nb\n```",
        ),
        ('<p style="white-space:pre-line">12\n40</p>', "", "12\n40"),
        ('<ol type="a"><li>A<li>B</ol>', "", "a. A\nb. B"),
        (
            '<ol><li value="7">A<li>B<ol type="I" start="4"><li>C</ol></ol>',
            "",
            "7. A\n8. B\n   IV. C",
        ),
        ("<ol reversed><li>A<li hidden>X<li>B</ol>", "ol{list-style:upper-alpha}", "B. A\nA. B"),
        (
            "<dl><dt>Weight<dd>4 kg</dd><div><dt>Size:<dd>12</div></dl>",
            "",
            "Weight: 4 kg\n\nSize: 12",
        ),
        ("<details><summary>Fee</summary>9 EUR</details>", "", "Fee\n\n9 EUR"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "", "1(1/2)"),
        ("<math><msup><mn>10</mn><mn>6</mn></msup><msqrt><mi>x</mi></msqrt></math>", "", "10⁶√(x)"),
        (
            '<span class="katex"><math style="display:none"><semantics><mi>x</mi><annotation '
            'encoding="application/x-tex">x^2</annotation></semantics></math><i>x2</i></span>',
            "",
            "$x^2$",
        ),
        ("Size <select><option>S, 400<option>L, 450</select>", "", "Size (S, 400; L, 450)"),
        (
            "<select><option disabled>S<option selected>L</select>",
            "",
            "([ ] S (not available); [x] L)",
        ),
        ("<button disabled>Sold out</button><button>Share</button>", "", "Sold out"),
        ("<button>Add to cart, $20</button>", "", "Add to cart, $20"),
        (
            "<ul><li><input type=checkbox checked> Helmet<li><input type=checkbox> Lock</ul>",
            "",
            "- [x] Helmet\n- [ ] Lock",
        ),
        ("<label><input type=radio checked>Post</label>", "input{opacity:0}", "[x] Post"),
        ("<input type=radio id=a checked><div><label for=a>Post</label></div>", "", "[x] Post"),
        ("<label><div><input type=radio></div><div>Post</div></label>", "", "[ ] Post"),
        ("<p>Post<p><input type=radio id=a><p><label for=b>Van</label>", "", "Post\n\n[ ]\n\nVan"),
        ('<b>EUR 20.99<span class="clipped">EUR 20.99</span></b>', LINKED, "**EUR 20.99**"),
        ('Weight: 4 kg<span class="cdr-sr-only">4 kg</span>', LINKED, "Weight: 4 kg"),
        ('$15<span class="sr-only">$1</span>', LINKED, "$15 $1"),
        ('<span role="checkbox" aria-checked="true">Post</span>', "", "[x] Post"),
        (
            'Fee<input value="480">EUR<input type=hidden value=x><textarea>Paid</textarea>',
            "",
            "Fee 480 EUR Paid",
        ),
        (
            '<ul><li><i class="bi bi-check"></i> One rider<li><i class="bi bi-x"></i> Help</ul>',
            "",
            f"- {YES}: One rider\n- {NO}: Help",
        ),
        (
            '<div><div><div><img src="tick.svg"></div><p>Tea</p></div>'
            '<div><div><img src="cross.svg"></div><p>Cups</p></div></div>',
            "",
            f"{YES}: Tea\n\n{NO}: Cups",
        ),
        (
            '<ul><li>Tea<li class="off">Cups</ul>',
            r'li::before{content:"\2713"} .off::before{content:"\2717"}',
            f"- {YES}: Tea\n- {NO}: Cups",
        ),
        (
            '<ul><li><i class="fa fa-check" hidden></i><i class="fa fa-times"></i> Help</ul>',
            "",
            f"- {NO}: Help",
        ),
        ('<p><i class="fa fa-calendar-check"></i> Book', "", "Book"),
        ('<p>Sale <i class="fa fa-times"></i><img src="cross-country.jpg"></p>', "", "Sale"),
    ],
)
def test_text_is_stored_as_it_is_seen(read, html, css, stored):
    assert read(html, css) == stored


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ('<svg aria-label="Included"></svg>', '<svg aria-label="Not included"></svg>'),
        ("<svg><title>Yes</title></svg>", '<svg><use href="#icon-close"/></svg>'),
        ('<img src="a.png" alt="Yes">', '<img src="b.png" alt="No">'),
        ('<img src="/i/green-tick.png">', '<img src="/i/red_cross.png?v=2">'),
        ('<i class="fa fa-check"></i>', '<i class="fa-solid fa-xmark"></i>'),
        ('<i class="material-icons">done</i>', '<span class="material-icons">close</span>'),
        ('<i class="material-icons">check</i>', '<i class="material-icons">clear</i>'),
        ('<svg aria-label="Included in Plus"></svg>', '<i title="Not included in A and B"></i>'),
        ('<img src="a.png" alt="Check Icon">', '<img src="b.png" alt="Cross Icon">'),
        ("<span class=i>\uf00c</span>", "<span class=i>\uf00d</span>"),
        ('<b class=sr-only style="clip:rect(0,0,0,0)">Yes</b>', "<b class=sr-only>No</b>"),
        ("<svg></svg><b class=sr-only>Yes</b>", "<svg></svg><b class=sr-only>No</b>"),
        ('<svg><path d="M5 13l4 4L19 7"/></svg>', '<svg><path d="M6 18L18 6M6 6l12 12"/></svg>'),
        (
            '<svg><polyline points="20 6 9 17 4 12"/></svg>',
            '<svg><line x1="18" y1="6" x2="6" y2="18"/><line x1="6" y1="6" x2="18" y2="18"/></svg>',
        ),
    ],
)
def test_a_picture_of_a_tick_or_a_cross_is_a_word(read, yes, no):
    html = f"<table><tr><th>Has<th>Basic<th>Plus<tr><td>Help<td>{no}<td>{yes}</table>"
    assert read(html) == table("Has,Basic,Plus", f"Help,{NO},{YES}")


@pytest.mark.parametrize(
    "item",
    [
        '<li><img src="/themes/clear.gif">',
        '<li><span class="clear"></span>',
        '<li><img src="/flags/4x3/no.svg">',
        '<li><img class="team-logo" alt="NO" src="1.png">',
        '<li><img class="flag" alt="ja" src="1.png">',
        '<li><img alt="Blue Cross" src="blue-cross.png">',
        '<li><img alt="Available in black and silver" src="1.png">',
        '<li class="lang-no">',
        '<li class="phone-no">',
        '<li class="red-cross">',
        '<li><i class="fab fa-x-twitter"></i>',
        '<li role="option"><i class="icon-tick"></i>',
    ],
)
def test_a_flag_a_logo_and_a_spacer_say_neither_yes_nor_no(read, item):
    assert read(f"<ul>{item} Oslo</ul>") == "- Oslo"


def test_an_icon_that_cannot_be_read_is_marked(convert):
    a, b = '<td><svg><circle r="1"/></svg>', '<td><svg><circle r="2"/></svg>'
    converted = convert("a.html", f"<table><tr><th>A<th>B<th>C<tr>{a}{b}{a}</table>")
    assert converted.text == table("A,B,C", ",".join(f"[Not read: icon {n}]" for n in (1, 2, 1)))
    assert converted.notices == (NOT_ALL_READ,)


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        (
            "<table><tr><th>Day<th>Hours<tr><td>Mon<td><ul><li>9-12<li>14-18</ul><tr><td>Tue"
            "<td>9<br>17<tr><td>Wed<td><p>10<p>16<tr><td>a|b<td><div>11</div><div>15</div></table>",
            table("Day,Hours", "Mon,9-12; 14-18", "Tue,9; 17", "Wed,10; 16", r"a\|b,11; 15"),
        ),
        (
            "<table><tr><th>Post<th>To<th>Days<th>Fee<tr><td rowspan=2>Slow<td>N<td>3"
            "<td rowspan=2>Free<tr><td>S<td>5<tr><td>Fast<td>S<td colspan=2>None</table>",
            table("Post,To,Days,Fee", "Slow,N,3,Free", "Slow,S,5,Free", "Fast,S,None,None"),
        ),
        (
            "<table><caption>Sales</caption><thead><tr><td rowspan=2>Year<td colspan=2>North"
            "<tr><td>Net<td>Gross</thead><tr><td>2026<td><td>5</table>",
            "Sales\n\n" + table("Year,North Net,North Gross", "2026,,5"),
        ),
        (
            "<div role=table><div role=rowgroup><div role=row><b role=columnheader>Plan</b>"
            "<b role=columnheader>Fee</b></div></div><div role=row><div><i role=cell>Pro</i></div>"
            "<i role=cell>9</i></div></div>",
            table("Plan,Fee", "Pro,9"),
        ),
        (
            "<table><tr><th>Plan<th>Fees<tr><td>Pro<td><table><tr><td>1<td>2<tr><td>3<td>4</table>"
            "</table>",
            table("Plan,Fees", "Pro,1 2; 3 4"),
        ),
    ],
)
def test_a_value_keeps_its_row_and_column(read, html, stored):
    assert read(html) == stored


@pytest.mark.parametrize(
    "html",
    [
        "<div role=tablist><button role=tab aria-controls=b>Yearly</button><button role=tab id=t>"
        "Monthly</button></div><p role=tabpanel aria-labelledby=t>30"
        "<p role=tabpanel id=b hidden>24",
        '<nav><a data-bs-toggle=tab href="#a">Monthly</a><a data-bs-toggle=tab href="#b">Yearly</a>'
        "</nav><p id=a>30<p id=b hidden>24",
        "<div class=tabs><div class=tab-labels><label>Monthly</label><label>Yearly</label></div>"
        "<div class=tab-pane>30</div><div class=tab-pane hidden>24</div></div>",
    ],
)
def test_each_tab_stands_under_its_label(read, html):
    assert read(html) == "**Monthly**\n\n30\n\n**Yearly**\n\n24"


@pytest.mark.parametrize("head", ["", NEWS])
def test_prose_keeps_its_notes_and_fees(convert, head):
    html = f"""<article>{prose(1, 2, 3, 4)}
    <aside class="note">Sale items cannot be returned.</aside>
    <p class="date">Valid from 1 May 2026</p>{prose(5, 6, 7)}<h2>Fee</h2><div>Nine euros</div>"""
    text = convert("a.html", page("Returns", html, head=head)).text
    for fact in "Sale items cannot be returned.", "1 May 2026", "## Fee\n\nNine euros":
        assert fact in text


@pytest.mark.parametrize(
    "name", ["promo", "sidebar", "related", "menu", "ad", "newsletter", "meta"]
)
def test_a_name_alone_drops_nothing(read, name):
    assert read(f'<div class="{name}">Soup of the day</div><p id="{name}">$5') == (
        "Soup of the day\n\n$5"
    )


def test_a_long_text_keeps_the_facts_after_it_and_loses_the_comments(read):
    text = read(
        f"<div>{prose(*range(9))}</div><div><h2>Delivery</h2><ul><li>Three days</ul></div>"
        f'<div class="comments">{prose("X")}</div>'
    )
    assert text.endswith("matter 8.\n\n## Delivery\n\n- Three days")


def test_hours_and_an_address_follow_the_text(convert):
    footer = """<footer><h2>Shop</h2><ul><li><a href="/a">Bikes</a><li><a href="/b">Bells</a></ul>
    <h2>Opening hours</h2><p>Monday to Friday, 9 to 18</p><address>Am Hafen</address>
    <p>© 2027 Bike shop</p></footer>"""
    assert convert("a.html", page("Bikes") + footer).text.split(f"\n\n{MARGIN}\n\n") == [
        "# Bikes\n\nAll about Bikes.",
        "### Opening hours\n\nMonday to Friday, 9 to 18\n\nAm Hafen",
    ]


def test_a_shop_loses_its_filters_and_the_prices_of_other_pages(read):
    cards = "".join(f'<div><a href="/{n}">Another bell</a><p>${n}</p></div>' for n in (7, 8))
    boxes = "".join(f"<p><label><input type=checkbox>Size {n}</label>" for n in range(5))
    html = f"""<div class="filters">{boxes}</div><p>The bell costs $20.</p>
    <section><h2>You may also like</h2>{cards}</section>"""
    assert read(html) == "The bell costs $20."


def test_a_thread_keeps_each_post_and_its_writer(convert):
    posts = "".join(
        f'<div><div class="user-info"><p>Writer {n}<p>Joined 2020</div>{prose(n)}'
        '<div class="signature">My motto</div></div>'
        for n in range(3)
    )
    text = convert("a.html", page("T", posts), "https://example.com/forum/1").text
    assert all(f"Writer {n}\n\nParagraph {n}" in text for n in range(3))
    assert "Joined" not in text and "motto" not in text


@pytest.mark.parametrize(
    "html",
    [
        "<!doctype html><meta charset=utf-8><title>R</title><main><p>Thirty days.</p></main>",
        '<body><main style="visibility:hidden"><p>Thirty days.</p></main>',
        f"<body><div id=app></div><noscript><p>Thirty days.</p>{prose(1, 2, 3)}</noscript>",
    ],
)
def test_a_page_is_read_without_a_body_tag_or_its_script(convert, html):
    assert convert("a.html", html).text.startswith("Thirty days.")


@pytest.mark.parametrize(("charset", "text"), [("iso-8859-15", "5 €"), ("koi8-r", "5 руб")])
def test_a_declared_charset_is_heeded(convert, charset, text):
    assert convert("a.html", f'<meta charset="{charset}"><p>{text}'.encode(charset)).text == text


@pytest.mark.parametrize(
    "html",
    [
        "<div hidden><script>let a = 'words'</script> | </div>",
        "<p hidden>Free returns</p>",
        "<nav><a hidden>Open the menu</a></nav>",
        "<!-- End of the tag manager -->",
    ],
)
def test_no_notice_is_given_when_no_words_are_missed(convert, html):
    assert convert("a.html", page("T", "<p>Free returns</p>", html)).notices == ()


def book(chapter, **more):
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="a/book.opf"/></container>',
        "a/book.opf": '<package><manifest><item id="c" href="c%201.xhtml"/></manifest>'
        '<spine><itemref idref="c"/></spine></package>',
        "a/c 1.xhtml": '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/>'
        f'<link rel="stylesheet" href="../s.css"/></head><body>{chapter}</body></html>',
        "s.css": ".up{vertical-align:super} .gone{display:none}",
    }
    return documents.package(files | more)


def test_a_book_is_read_with_its_style_sheets(convert):
    chapter = '<p><a id="a"/>10<span class="up">6</span><b class="gone">SECRET</b></p>'
    converted = convert("a.epub", book(f'{chapter}<ol type="a"><li>One</li></ol>'))
    assert (converted.text, converted.notices) == ("10⁶\n\na. One", (HIDDEN_TEXT,))


def test_a_protected_book_is_refused(convert):
    locks = {"META-INF/encryption.xml": '<e><CipherReference URI="a/c%201.xhtml"/></e>'}
    with pytest.raises(BotsmithError, match="DRM"):
        convert("a.epub", book("", **locks))


def _value(chance):
    """Some markup, and what a reader sees in it."""
    a, b = chance.randint(10, 9999), chance.randint(10, 99)
    raised = str(b).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return chance.choice(
        [
            (f"{a}.{b} µg", f"{a}.{b} µg"),
            (f"&minus;{a},{b}&nbsp;&euro;", f"\u2212{a},{b} €"),
            (f"${a}<sup>{b}</sup>", f"${a}{raised}"),
            (f'{a}<span style="vertical-align:super">{b}</span>', f"{a}{raised}"),
            (f"<s>{a}</s>{b}", f"~~{a}~~ {b}"),
            (f"<span>{a}</span><span>{b}</span>", f"{a} {b}"),
            (f"{a}<b>{b}</b>", f"{a}{b}"),
            (f'<input value="{a}">', str(a)),
            ('<i class="fa fa-check"></i>', YES),
            ('<img src="a.png" alt="No">', NO),
            ('<input type="checkbox" checked>', "[x]"),
            ('<input type="checkbox">', "[ ]"),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_numbers_ticks_and_tables_stay_beside_their_labels(read, seed):
    chance = random.Random(seed)
    html, wanted = [], []
    for number in range(8):
        label, (markup, seen) = f"Label{number}", _value(chance)
        values = [[_value(chance) for _ in range(3)] for _ in range(chance.randint(1, 4))]
        rows = "".join(f"<tr><td>{label}" + "".join(f"<td>{m}" for m, _ in row) for row in values)
        lines = "\n".join(f"| {label} | {' | '.join(s for _, s in row)} |" for row in values)
        block, line = chance.choice(
            [
                (f"<ul><li>{label} {markup}</ul>", f"- {label} {seen}"),
                (f"<dl><dt>{label}<dd>{markup}</dl>", f"{label}: {seen}"),
                (
                    f"<table><tr><th>X<th colspan=2>A<th>B{rows}</table>",
                    f"{table('X,A,A,B')}\n{lines}",
                ),
            ]
        )
        tag = chance.choice(["div", "section", "aside", "form"])
        name = chance.choice(["", "promo", "sidebar", "footer", "meta", "menu", "related"])
        html.append(f'<{tag} class="{name}">{block}</{tag}>')
        wanted.append(line)
    assert read("".join(html), chance.choice(["", LINKED])) == "\n\n".join(wanted)


@pytest.mark.parametrize(
    "fact", ["help@example.com", "+44 20 7946 0000", "12 Mill Lane", "Sat 9am-5pm", "Delivery: $5"]
)
def test_a_footer_keeps_each_way_to_reach_the_shop(convert, fact):
    text = convert("a.html", f"{page('Bikes')}<footer><p>{fact}</p></footer>").text
    assert text.endswith(f"{MARGIN}\n\n{fact}")


def test_letters_in_a_font_of_symbols_are_their_symbols(read):
    dose = '5&nbsp;<span style="font-family:Symbol">m</span>g'
    helmet = '<font face="Wingdings">þ&nbsp;</font>Helmet <span class="box">¨</span> Lock'
    plain = '<span style="font-family:Arial,Symbol">mg</span>'
    found = read(f"<p>{dose} {helmet} {plain}</p>", ".box {font-family: 'Wingdings'}")
    assert " ".join(found.split()) == "5 µg [x] Helmet [ ] Lock mg"


def test_text_in_nearly_the_colour_of_its_ground_is_hidden(read):
    html = '<p>Open<span style="color:#fefefd"> secret</span> <span style="color:#ccc">daily</span>'
    assert read(html) == "Open daily"


def test_a_licence_in_the_head_is_no_hidden_text(convert):
    comment = "<!-- This manual may be copied by anyone who keeps this notice. -->"
    assert convert("a.html", page("T", "<p>Open</p>", head=comment)).notices == ()
    assert convert("a.html", page("T", f"<p>Open</p>{comment}")).notices == (HIDDEN_TEXT,)


def test_the_label_that_opens_a_menu_is_left_out(read):
    opener = '<input type="checkbox" id="m" aria-haspopup="true"><label for="m">9 languages</label>'
    assert read(f"<div>{opener}</div><p>Open daily</p>") == "Open daily"
