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
        ('<span data-hook="formatted-secondary-price">$20</span> $18', "~~$20~~ $18"),
        ('<span class="normalprice">$20</span> $18', "~~$20~~ $18"),
        ('$18 <span class="price price--non-sale">$20</span>', "$18 ~~$20~~"),
        (
            '<div class="elementor-price-table__original-price">$59</div> $<span class='
            '"elementor-price-table__integer-part"> 39 </span> <div><span class='
            '"elementor-price-table__fractional-part"> 99 </span></div>',
            "~~$59~~\n\n$39⁹⁹",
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
        ('<span class="stat-number" data-target="4.8">0.0</span>', "4.8"),
        ('<span class="stock-count" data-value="7">0</span>', "0"),
        ('<span class="step-number" data-target="2"></span>ten', "ten"),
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
        (
            f'<span class="__cf_email__" data-cfemail="{ciphered("All is free")}">us</span>',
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
        ('<i class="rating" aria-label="Rated 4.8 out of 5"></i>', "(rated 4.8 out of 5)"),
        ('<i title="Rating: 10 out of 10"></i>', "(rated 10 out of 10)"),
        ('<i title="3 out of 4 stars"></i>', "(3 out of 4 stars)"),
        ('<i title="4.667 out of 5 stars"></i>', "(4.667 out of 5 stars)"),
        (
            '<button><i aria-label="4.6 out of 5 stars"></i>(26)</button>',
            "(4.6 out of 5 stars) (26)",
        ),
        ('<i aria-label="4 stars"></i> 2.50 (per kg)', "(4 stars) 2.50 (per kg)"),
        ('<img alt="Decorated cake 2 of 10" src="a.png"> rings', "rings"),
        ('<img alt="Our 4 star hotel" src="a.png"> rings', "rings"),
        ('<i title="Rating of 3/10/2026"></i> rings', "rings"),
        (
            "<b>" + "".join(f'<i title="{n} stars"></i>' for n in range(1, 6)) + "</b> rings",
            "rings",
        ),
        (stars("star lit", "star lit", "star half", "star", "star", sign=""), "(2.5 of 5 stars)"),
        (stars(*["yellow dark:gray"] * 4, "gray"), "(4 of 5 stars)"),
        (stars("s1", "s2", "s3", "s4", "s5"), "★★★★★"),
        ('<span>★★★<span style="color:#ccc">★★</span></span>', "(3 of 5 stars)"),
        ('<span role="progressbar" aria-valuenow="1e999"></span> rings', "rings"),
        ('<span role="meter" aria-valuenow="5" aria-valuemax="is free"></span> rings', "rings"),
        (
            '<span role="meter" aria-valuenow="1234567" aria-valuemax="2000000"></span>',
            "1234567 of 2000000",
        ),
        (
            '<span role="progressbar" class="progress-bar" aria-valuenow="25" style="width:80%">',
            "80 of 100",
        ),
        (
            '<i role="meter" aria-valuenow="8"></i> and <i role="meter" aria-valuenow="9"></i>',
            "8 of 100 and 9 of 100",
        ),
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
    ("cell", "stored"),
    [
        ('<td title="4 stars">★★★★', "(4 stars)"),
        (f"<td>{stars('on', 'on', 'on', 'on', 'off')}", "(4 of 5 stars)"),
        ('<td><img src="a.png" alt="Very&#1;good">', "Very good"),
        ('<td class="number" data-number="0.004">0', "0"),
    ],
)
def test_a_cell_keeps_its_place_and_its_value(read, cell, stored):
    html = f"<table><tr><th>Inn<th>Mark<th>Km<tr><td>Bell{cell}<td>4.2</table>"
    assert read(html) == table("Inn,Mark,Km", f"Bell,{stored},4.2")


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
        ('<span class="monthly-pay">$900</span> <span class="annual-bonus">$50</span>', "$900 $50"),
        (
            '<span class="monthly">$9/mo</span><span class="yearly">$7/mo, 1 year of help</span>',
            "$9/mo (billed monthly) $7/mo, 1 year of help (billed yearly)",
        ),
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
        ('<button class="transition-colors" disabled>Map</button><button>Inn</button>', "Map Inn"),
        ('<ul class="sizes"><li class="disabled">Previous<li>38</ul>', "- Previous\n- 38"),
        ('<ul class="sizes"><li class="not-sold-out">38<li>39</ul>', "- 38\n- 39"),
        ('<ul><li>K<li class="disabled">L<li>M</ul>', "- K\n- L\n- M"),
        ('<button aria-pressed="true" disabled>S</button><button>M</button>', "S M"),
        (
            "<label><input type=radio name=a disabled>Yes</label>"
            "<label><input type=radio name=a disabled>No</label><input type=hidden name=b>",
            "[ ] Yes [ ] No",
        ),
        (
            '<ul class="sizes"><li class="disabled"><button disabled>38</button>'
            "<li><button>39</button></ul>",
            "- 38 (not available)\n- 39",
        ),
        (
            '<div class="overflow-hidden"><button>S</button><button disabled>M</button></div>',
            "S M (not available)",
        ),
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
        ('<object data="a.pdf">Get a reader.</object>', "[Not read: an embedded document] "),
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


@pytest.mark.parametrize(
    "first",
    [
        "<table><tr><th>Plan<th>Price<tr><td>Basic<td>$5</table>",
        '<table class="locked"><tr><th>Plan<th>Price<tr><td>Basic<td>$5</table>',
        "<table><tr><th>Phone<th>555<tr><th>Fax<th>556</table>",
        "<table><tr><th>Plan<th>Price<th>Seats</table>",
        '<table role="presentation"><tr><th>Our logo<th>Our name</table>',
    ],
)
def test_two_tables_stay_two(read, first):
    second = "<table><tr><td>Tea<td>$2<tr><td>Cups<td>$3</table>"
    assert read(first + second) == f"{read(first)}\n\n{read(second)}"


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


@pytest.mark.parametrize(("control", "stays"), [('aria-expanded="false"', True), ("", False)])
def test_the_drawer_under_a_card_stays(read, control, stays):
    card = f"<div><h2>Repairs</h2><p>By post.</p><button {control}>Details</button></div>"
    assert ("We mend bells." in read(f"{card}<div hidden>We mend bells.</div>")) == stays


def test_a_main_part_that_waits_for_a_script_is_read(convert):
    menu = "".join(f'<a href="/{n}">Another league {n}</a>' for n in range(30))
    html = (
        f'<nav>{menu}</nav><div role="main" style="opacity:0"><h1>Table</h1><p>We lead.</p></div>'
    )
    assert "We lead." in convert("a.html", f"<body>{html}<script></script>").text


def test_a_whole_page_is_no_disguised_address(convert):
    assert convert("a.html", '<body class="__cf_email__">We mend bells.').text == "We mend bells."


def test_the_lines_of_a_heading_stay_apart(read):
    html = '<p><span class="line">Easy to</span><span class="line">replace</span></p>'
    assert read(html) == "Easy to replace"
