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
