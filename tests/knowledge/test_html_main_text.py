"""A web page loses what works it and what it says twice, and nothing that only looks so."""

import pytest

from botsmith.knowledge.convert.html.facts import MARGIN
from tests.knowledge.test_html import NEWS, prose
from tests.support.web import page

THREAD = "https://example.com/forum/1"


@pytest.fixture
def read(convert):
    def run(html, url="https://example.com/a"):
        return convert("a.html", page("T", html), url).text.removeprefix("# T\n\n")

    return run


@pytest.mark.parametrize(
    "html",
    [
        "<label><input type=checkbox> Add to compare</label>",
        '<a href="/a">Add to cart</a> <a href="/b">Quick view</a>',
        "Sort by <select><option>Best selling<option>Price, low to high</select>",
        "Loading reviews…",
        "<button>Sort</button> <button>Filter</button>",
    ],
)
def test_a_control_goes(read, html):
    assert read(f"<p>A bell.</p><div>{html}</div>") == "A bell."


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("<ol><li>Add to cart</ol>", "Add to cart"),
        ("<div>Quick delivery</div>", "Quick delivery"),
        ("<div>Loading dock</div>", "Loading dock"),
        ("<select><option>Mono, $1 per page<option>Colour, $2 per page</select>", "$2 per page"),
        ("<p>This site uses cookies to count its visitors.</p>", "uses cookies"),
    ],
)
def test_what_only_sounds_like_a_control_stays(read, html, kept):
    assert kept in read(f"<p>A bell.</p>{html}")


def test_goods_over_a_guide_keep_their_names(read):
    card = '<div><p><a href="/{0}-chess-set-of-old-oak">{0}</a></p><p>${1}</p></div>'
    names = [f"{maker} chess set of old oak, with a folding board" for maker in ("Lewis", "Down")]
    cards = "".join(card.format(name, 90 + at) for at, name in enumerate(names))
    text = read(cards + "".join(map(prose, range(6))), "https://example.com/guides/chess-sets")
    assert [name for name in names if f"[{name}]" in text] == names


def test_the_choices_of_one_article_are_no_filters(read):
    choice = '<h2>Colour: Graphite</h2><button role="radio" aria-checked="true"></button>'
    html = f'<div class="product-form"><div class="facet-selector">{choice}</div></div>'
    assert "Colour: Graphite" in read(f"<p>A mouse.</p>{html}")


def test_a_request_for_consent_is_no_note(read):
    aside = "<aside><p>By signing up, you agree to our privacy policy.</p><p>{}</p></aside>"
    note = "The shop is closed during August."
    text = read(f"{prose(1)}</main>{aside.format(note)}")
    assert text.endswith(f"matter 1.\n\n{MARGIN}\n\n{note}")


def test_a_looping_slide_show_is_kept_once(read):
    slides = "".join(f"<div><h3>Slide {n}</h3>{prose(n)}</div>" for n in (1, 2))
    assert read(f"<div>{slides * 3}</div>") == read(slides)


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Basic</h2><div>{0}</div><h2>Plus</h2><div>{0}</div>",
        "<div><div>{0}</div><div>{0}<p>And more.</p></div></div>",
        "<table><tr><th>Basic<th>Plus<tr><td>{0}<td>{0}</table>",
    ],
)
def test_two_plans_keep_what_they_have_in_common(read, html):
    assert read(html.format(prose(1, 2))).count("matter 2.") == 2


def test_a_page_loses_the_list_of_its_own_headings(read):
    def entries(*names):
        return "".join(f'<li><a href="#{each}">{each}</a>' for each in names)

    text = "".join(f"<h2>{each}</h2><p>Free.</p>" for each in ("Tea", "Cups", "Pots"))
    assert read(f"<ul>{entries('Tea', 'Cups', 'Pots')}</ul>{text}") == read(text)
    assert "- Jugs" in read(f"<ul>{entries('Tea', 'Cups', 'Jugs')}</ul>{text}")


def test_a_thread_says_each_post_once(read):
    html = f"""<div><div>Ann</div><div>Posts: 98</div>{prose(1)}<div>Reactions: Bo</div></div>
    <div><div>Bo</div><blockquote><div>Ann said:</div>{prose(1)}</blockquote><p>Yes.</p></div>
    <div><div>Cy</div><blockquote>{prose(2)}</blockquote><p>So the manual says.</p></div>
    <form action="/add-reply"><p>Be kind.</p><textarea></textarea></form>"""
    assert read(html, THREAD) == read(
        f"<p>Ann</p>{prose(1)}<p>Bo<p>Yes.<p>Cy</p><blockquote>{prose(2)}</blockquote>"
        "<p>So the manual says."
    )


def test_a_quotation_with_an_answer_written_into_it_stays(read):
    html = f"{prose(1)}<blockquote>{prose(1)}<p>No, 30 days.</p></blockquote>"
    assert "No, 30 days." in read(html, THREAD)


def test_a_post_is_known_by_its_address(read):
    html = f'<div>{prose(1, 2, 3)}<div class="author-bio">Ann writes about bells.</div></div>'
    assert "Ann" not in read(html, "https://example.com/blog/how-to-ring-a-bell")
    assert "Ann" in read(html, "https://example.com/help/how-to-ring-a-bell")


def test_a_row_of_goods_is_no_menu(convert):
    goods = "".join(f'<p><a href="/{n}">Bell {n}</a></p><p>${n}</p>' for n in (7, 8, 9))
    html = f'<h1>Bells</h1>{prose(1)}<div class="carousel dark-nav">{goods}</div>'
    text = convert("a.html", html, "https://example.com/a").text
    assert "[Bell 8](https://example.com/8)\n\n$8" in text and MARGIN not in text


def test_a_list_of_postcodes_is_no_phone_number(convert):
    html = f"{page('Bikes')}<footer><p>90212 00017 90847 92570</p></footer>"
    assert MARGIN not in convert("a.html", html).text


def test_a_part_that_is_sent_late_stands_in_its_place(read):
    html = """<h2>Fee</h2><!--$?--><template id="B:0"></template><p>One moment</p><!--/$-->
    <h2>Hours</h2><p>All day</p></main>
    <div hidden id="S:0"><p>Nine <template id="P:1"></template></p></div>
    <div hidden id="S:1">euros</div><script>$RS("S:1","P:1");$RC("B:0","S:0")</script>"""
    assert read(html) == "## Fee\n\nNine euros\n\n## Hours\n\nAll day"


@pytest.mark.parametrize("move", ['"B:0","B:0"', '"B:0","S:9"', '"B:0","S:0"', '"S:0","a"'])
def test_a_move_that_cannot_be_made_loses_nothing(read, move):
    html = '<p id="a">Fee</p><div id="S:0">Nine<template id="B:0"></template></div>'
    assert read(f"{html}<script>$RC({move})</script>") == "Fee\n\nNine"


def test_goods_that_are_dated_as_a_post_keep_their_price(convert):
    html = f"<div><h1>Bell</h1><p>Brass</p><p>$399.00</p></div><div>{prose(*range(6))}</div>"
    text = convert("a.html", f"<head>{NEWS}</head>{html}").text
    assert text.startswith("Brass\n\n$399.00\n\nParagraph 0")


def test_a_page_that_calls_itself_an_article_keeps_its_forms(convert):
    data = '{"@type": "Article", "author": "Ann", "datePublished": "2027-01-02"}'
    head = f'<script type="application/ld+json">{data}</script>'
    form = '<p><a href="/form">The form to ask for a change of your address</a></p>'
    text = convert("a.html", page("Forms", prose(1, 2), form, prose(3), head=head)).text
    assert "change of your address" in text


def test_each_card_loses_its_commands_and_keeps_its_state(read):
    card = "<div><h3>Bell {0}</h3><div>Sold out</div><div>Compare</div><div>Save this bell: {0}"
    text = read("".join(f"{card.format(n)}</div></div>" for n in range(3)))
    assert text == "\n\n".join(f"### Bell {n}\n\nSold out" for n in range(3))


def test_plans_keep_a_feature_that_sounds_like_a_command(read):
    plans = "".join(f"<h3>Plan {n}</h3><ul><li>Compare files</ul>" for n in range(3))
    assert read(plans).count("Compare files") == 3


def test_a_card_with_the_name_of_a_menu_stays(read):
    card = '<div class="action-box"><a href="/e"><h3>Ringing day</h3></a></div>'
    assert "Ringing day" in read(f"{prose(1)}{card}{prose(2)}")


@pytest.mark.parametrize(("title", "stays"), [("Filters", False), ("Extras", True)])
def test_filters_are_known_by_their_title(read, title, stays):
    boxes = "".join(f"<p><label><input type=checkbox>Size {n}</label>" for n in range(5))
    assert ("Size 3" in read(f"<div><h2>{title}</h2>{boxes}</div>{prose(1)}")) is stays


@pytest.mark.parametrize(
    "html",
    [
        '<div role="dialog" class="consent"><p>We use cookies.</p><button>Deny</button></div>',
        f"""<div class="modal">{'<p><a href="/a">The bells of the old town</a></p>' * 80}</div>""",
    ],
    ids=["cookies", "links"],
)
def test_a_dialog_that_tells_nothing_goes(read, html):
    assert read(f"{prose(1)}{html}{prose(2)}") == read(prose(1, 2))


@pytest.mark.parametrize("name", ["mobile-only", "d-md-none", "hidden lg:block"])
def test_a_copy_for_another_screen_goes(read, name):
    text = prose(*range(10))
    copy = f'<div class="{name}"><h3>Open</h3>{text}</div>'
    assert read(f"<div>{text}</div><p>Ask us.</p>{copy}").count("matter 9.") == 1


@pytest.mark.parametrize(
    "html",
    [
        '<h2>Basic</h2><div class="mobile">{0}</div><h2>Plus</h2><div class="mobile">{0}</div>',
        '<div><p>$5</p>{0}</div><div class="mobile"><p>$9</p>{0}</div>',
    ],
)
def test_a_second_plan_is_no_copy_for_another_screen(read, html):
    assert read(html.format(prose(*range(10)))).count("matter 9.") == 2


def test_a_cell_that_small_screens_fold_away_stays(read):
    assert read('<div><div>Yes</div><div class="hidden md:block">Yes</div></div>') == "Yes\n\nYes"


def test_a_header_and_a_footer_are_known_by_their_place(convert):
    html = f"""<div><p>The friendliest shop in town</p><p><a href="/">Home</a></p></div>
    <div><h1>Bells</h1>{prose(1, 2, 3)}</div><div><p>Three days for delivery</p></div>
    <div><p>© 2027 Bell shop</p><p>Call +44 20 7946 0000</p></div>"""
    text = convert("a.html", html).text
    assert text.startswith("# Bells")
    assert text.endswith(f"Three days for delivery\n\n{MARGIN}\n\nCall +44 20 7946 0000")


def test_a_thread_loses_what_its_forum_says_on_every_page(convert):
    html = f"""<div class="notice"><p>Mind the rules.</p></div><h1>Cracks</h1>{prose(1)}
    <div><a href="/bo">B</a></div><h3>Re: Cracks</h3><div>12 posts</div>{prose(2)}
    <div>Jump to <select><option>Bells<option>Ropes</select></div>
    <footer><p>1 Tower Street</p></footer>"""
    plain = convert("a.html", f"<h1>Cracks</h1>{prose(1, 2)}", THREAD)
    assert convert("a.html", html, THREAD).text == plain.text


def test_a_post_above_a_heading_in_an_answer_stays(convert):
    html = f"<div>{prose(1)}</div><div><h1>Try this</h1>{prose(*range(2, 9))}</div>"
    assert "matter 1." in convert("a.html", html, THREAD).text


@pytest.mark.parametrize(
    ("order", "url"), [("{box}{text}", THREAD), ("{text}{box}", "https://example.com/a")]
)
def test_a_paragraph_among_tags_and_buttons_beside_the_text_stays(convert, order, url):
    tags = "".join(f'<div><a href="/tag/{n}">Tag {n}</a></div>' for n in range(2))
    box = f"<div><section>{prose(0)}</section>{tags}</div>"
    text = f"<div><h1>Cracks</h1>{prose(*range(1, 30))}</div>"
    assert "matter 0." in convert("a.html", order.format(box=box, text=text), url).text


def test_a_post_has_its_writer_and_not_the_initial_that_stands_for_a_picture(read):
    profile = '<div class="message-user"><div>A</div><div>Annika</div><div>Member</div></div>'
    text = read(f"<article>{profile}{prose(1, 2)}</article>", THREAD)
    assert text.startswith("Annika\n")
