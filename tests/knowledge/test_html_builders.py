"""What site builders leave to a script, or to a style sheet that is out of reach."""

import pytest

from botsmith.knowledge.convert.writing.notices import NOT_ALL_READ
from tests.knowledge.test_html_facts import LINKED, table
from tests.support.web import page


@pytest.fixture
def read(convert):
    def run(html):
        return convert("a.html", page("T", html, head=LINKED)).text.removeprefix("# T\n\n")

    return run


def shop_price(state, was):
    return f"""<div class="price {state}"><div class="price__container">
        <div class="price__regular"><span class="price-item">$20</span></div>
        <div class="price__sale"><s class="price-item">{was}</s> <span>$20</span></div></div>
        <span class="badge price__badge-sale">Sale</span>
        <span class="badge price__badge-sold-out">Sold out</span></div>"""


def stars(*names, sign="★"):
    return "<span>" + "".join(f'<i class="{name}">{sign}</i>' for name in names) + "</span>"


def ciphered(address):
    return bytes([0x5A, *(0x5A ^ each for each in address.encode())]).hex()


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        (shop_price("", "$0.00"), "$20"),
        (shop_price("price--on-sale", "$30"), "~~$30~~ $20\n\nSale"),
        (shop_price("price--sold-out", ""), "$20\n\nSold out"),
        ('<p class="price">$20 <b class="price__badge-sold-out">Gone</b></p>', "$20 **Gone**"),
        ('<div class="price"><p class="price__sale">$15</p></div>', "$15"),
        ('<p>A bell.</p><p class="tag w-condition-invisible">Sold out</p>', "A bell."),
        ('<p>A bell.</p><div class="w-form-done">We have your order.</div>', "A bell."),
        ('<p>A bell.</p><div class="w-dyn-empty">No events.</div>', "A bell.\n\nNo events."),
        (
            '<p>Now $5</p><p class="elementor-hidden-desktop elementor-hidden-tablet '
            'elementor-hidden-mobile">Now $4</p>',
            "Now $5",
        ),
        ('<p class="elementor-hidden-desktop elementor-hidden-tablet">Now $4</p>', "Now $4"),
        (
            '<p>List: <span data-a-strike="true"><span class="a-offscreen">$29.99</span>'
            '<span aria-hidden="true">$29.99</span></span></p>',
            "List: ~~$29.99~~",
        ),
    ],
)
def test_only_the_state_that_shows_is_stored(read, html, stored):
    assert read(html) == stored


@pytest.mark.parametrize(
    ("counter", "stored"),
    [
        ('<span class="elementor-counter-number" data-to-value="25">0</span>', "25"),
        ('<span class="counter" data-from="10" data-to="1,200">10</span>', "1,200"),
        ('<span class="purecounter" data-purecounter-end="32"></span>', "32"),
        ('<span class="count-up" data-target="98">0%</span>', "98%"),
        ('<span class="counter" data-value="7">25</span>', "25"),
        ('<span class="discount" data-value="7">0</span>', "0"),
    ],
)
def test_a_counter_has_the_number_that_it_ends_on(read, counter, stored):
    assert read(f"<p>Years: {counter}</p>") == f"Years: {stored}"


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        (
            f'<a href="/cdn-cgi/l/email-protection" class="__cf_email__" '
            f'data-cfemail="{ciphered("zoë@example.com")}">[email&#160;protected]</a>',
            "zoë@example.com",
        ),
        (
            f'<a href="/cdn-cgi/l/email-protection#{ciphered("a@example.com")}">us</a>',
            "[us](mailto:a@example.com)",
        ),
        (
            '<span class="__cf_email__" data-cfemail="5">[email&#160;protected]</span>',
            "[Not read: a mail address]",
        ),
        ('<span style="unicode-bidi:bidi-override;direction:rtl">4321 555</span>', "555 1234"),
        ('<span style="direction:rtl">555 1234</span>', "555 1234"),
    ],
)
def test_a_disguised_address_is_stored_as_it_shows(read, html, stored):
    assert read(f"<p>For a quote, write to {html} today.</p>") == (
        f"For a quote, write to {stored} today."
    )


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        ('<i class="rating" aria-label="Rated 4.8 out of 5"></i>', "(4.8 out of 5 stars)"),
        ('<span aria-label="2.5 out of 5 stars">★★★★★</span>', "(2.5 out of 5 stars)"),
        ('<span style="--rating: 2.5">★★★★★</span>', "(2.5 of 5 stars)"),
        ('<span>★★★★★<span style="width:70%">★★★★★</span></span>', "(3.5 of 5 stars)"),
        (stars("on", "on", "", "", ""), "(2 of 5 stars)"),
        (stars("star", "star", "star", "star empty", "star empty"), "(3 of 5 stars)"),
        (
            stars(*["fas fa-star"] * 3, "fas fa-star-half", "far fa-star", sign=""),
            "(3.5 of 5 stars)",
        ),
        (stars("a", "a", "a", "b", "b"), "([Not read: a rating])"),
        ("<span>★★★★★</span>", "★★★★★"),
        ("<span>★★★☆☆</span>", "★★★☆☆"),
        ('<i aria-label="4.5 out of 5 stars"></i> <b>4.6</b>', "**4.6**"),
        ('<img alt="Slide 2 of 5" src="a.png"> rings', "rings"),
        ('<span role="progressbar" aria-valuenow="80"></span>', "80 of 100"),
        ('<span role="progressbar" aria-valuenow="80"></span> 16 votes', "16 votes"),
    ],
)
def test_stars_and_bars_are_stored_as_numbers(read, html, stored):
    assert read(f"<p>The bell: {html}</p>") == f"The bell: {stored}"


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        (
            '<span class="monthly">$9</span><span class="yearly hidden">$7</span> a month',
            "$9 (billed monthly) $7 (billed yearly) a month",
        ),
        (
            '$<span class="priceMonthly">9</span><span class="priceAnnual" hidden>90</span>',
            "$9 (billed monthly) 90 (billed yearly)",
        ),
        (
            '<span class="monthly">$9/mo</span> <span class="yearly" hidden>$90/yr</span>',
            "$9/mo $90/yr",
        ),
        ('<span class="monthly">$9</span><span class="old" hidden>$7</span>', "$9"),
    ],
)
def test_both_prices_of_a_switch_say_which_they_are(read, html, stored):
    assert read(f"<p>Pro: {html}</p>") == f"Pro: {stored}"


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        ("<button>S</button><button disabled>M</button>", "S M (not available)"),
        (
            '<ul class="sizes"><li>38<li class="size--sold-out">39</ul>',
            "- 38\n- 39 (not available)",
        ),
        (
            "<input type=radio id=a checked><label for=a>Red</label>"
            "<input type=radio id=b class=disabled><label for=b>Blue"
            "<span class=visually-hidden>Variant sold out or unavailable</span></label>",
            "[x] Red [ ] Blue (not available)",
        ),
        (
            "<label><input type=radio disabled checked>Yes</label>"
            "<label><input type=radio disabled>No</label>",
            "[x] Yes [ ] No",
        ),
        ('<button class="disabled:grey">S</button><button>M</button>', "S M"),
        (
            '<button class="size--small" disabled>Filters</button><button>Map</button>',
            "Filters Map",
        ),
        ("<button disabled>1</button><button>2</button>", "1 2"),
    ],
)
def test_a_greyed_choice_is_not_on_offer(read, html, stored):
    assert read(f"<div>{html}</div>") == stored


@pytest.mark.parametrize(
    ("html", "stored"),
    [
        ('<iframe src="prices.pdf">No frames</iframe>', "[Not read: an embedded document] "),
        (
            '<iframe data-src="https://docs.google.com/spreadsheets/d/e/1/pubhtml"></iframe>',
            "[Not read: an embedded document] ",
        ),
        ('<embed src="prices.pdf">', "[Not read: an embedded document] "),
        ('<object data="a.pdf"><embed src="a.pdf"></object>', "[Not read: an embedded document] "),
        ('<img src="/up/Price_List_2027.jpg">', "[Not read: a picture] "),
        ('<img src="size-guide.png" width="24">', ""),
        ('<iframe src="prices.pdf" hidden></iframe>', ""),
        ('<iframe src="https://ads.example.com/1"></iframe>', ""),
    ],
)
def test_an_embedded_document_is_marked(convert, html, stored):
    converted = convert("a.html", page("T", f"<p>Our prices {html} hold until June.</p>"))
    assert f"Our prices {stored}hold until June." in converted.text
    assert (NOT_ALL_READ in converted.notices) == bool(stored)


@pytest.mark.parametrize(
    "html",
    [
        "<div><table><tr><th>Plan<th>Price</table></div>"
        "<div><table><tr><td>Basic<td>$5<tr><td>Pro<td>$9</table></div>",
        '<table class="Table--fixed-left"><tr><th>Plan<tr><td>Basic<tr><td>Pro</table>'
        "<div><table><tr><th>Price<tr><td>$5<tr><td>$9</table></div>",
    ],
)
def test_a_table_that_is_split_for_scrolling_is_one(read, html):
    assert read(html) == table("Plan,Price", "Basic,$5", "Pro,$9")


def test_two_whole_tables_stay_two(read):
    one = "<table><tr><th>Plan<th>Price<tr><td>{}<td>$5</table>"
    assert read(one.format("Basic") + one.format("Pro")) == (
        f"{table('Plan,Price', 'Basic,$5')}\n\n{table('Plan,Price', 'Pro,$5')}"
    )


@pytest.mark.parametrize(
    "html",
    [
        '<div class="hero-slider"><div class="slide" style="display:none">{}</div></div>',
        '<rs-module-wrap style="visibility:hidden">{}</rs-module-wrap>',
        '<div class="elementor-element-28c65ad00c">{}</div>',
    ],
)
def test_a_later_slide_and_a_box_with_a_made_up_name_stay(read, html):
    assert "We mend bells." in read("<p>Welcome.</p>" + html.format("<p>We mend bells.</p>"))


def test_a_main_part_that_waits_for_a_script_is_read(convert):
    menu = "".join(f'<a href="/{n}">Another league {n}</a>' for n in range(30))
    html = (
        f'<nav>{menu}</nav><div role="main" style="opacity:0"><h1>Table</h1><p>We lead.</p></div>'
    )
    assert "We lead." in convert("a.html", f"<body>{html}<script></script>").text


def test_the_lines_of_a_heading_stay_apart(read):
    html = '<p><span class="line">Easy to</span><span class="line">replace</span></p>'
    assert read(html) == "Easy to replace"
