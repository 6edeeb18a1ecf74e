"""An article loses what its publisher adds, and keeps all that its writer put in."""

import pytest

from botsmith.knowledge.convert.html.facts import MARGIN
from tests.knowledge.test_html import NEWS, prose

ARTICLE = '<meta property="og:type" content="article">'
OPENING, CLOSE = prose(*range(6)), prose(7, 8)
BIO = '<div class="author-bio">Ann writes about bells.</div>'
CAPTION = "<figure><figcaption>The old bell</figcaption></figure>"


@pytest.fixture
def read(convert):
    def run(html, head=NEWS, url="https://example.com/a"):
        return convert("a.html", f"<head>{head}</head><body>{html}", url).text

    return run


def story(*parts):
    return f"<div>{''.join(parts)}</div>"


def other(n):
    return f'<a href="/how-we-cast-our-bell-{n}">How we cast the great bronze bell of tower {n}</a>'


@pytest.mark.parametrize("after", ["", CLOSE], ids=["last", "midway"])
@pytest.mark.parametrize(
    "html",
    [
        f"<h2>Resources</h2><ul><li>{other(1)}<li>{other(2)}</ul>",
        f"<h2>Resources</h2><p>{other(1)}</p><p>{other(2)}</p>",
        f"<p>Read these before you start:</p><ol><li>{other(1)}<li>{other(2)}</ol>",
    ],
)
def test_links_that_the_story_brings_in_stay(read, html, after):
    text = read(story(OPENING, html, after))
    assert "tower 1](https://example.com/how" in text and "tower 2]" in text


@pytest.mark.parametrize(
    "html",
    [
        '<p><a href="/form">The form to ask for a change of your address</a></p>',
        '<p><a href="/form-to-change-your-address.pdf">The form to change your own address</a></p>',
        f"<h2>{other('address')}</h2>",
    ],
)
def test_a_form_or_a_heading_that_is_a_link_stays(read, html):
    assert "address" in read(story(OPENING, html, CLOSE))


@pytest.mark.parametrize(
    "html",
    [
        f"<p>{other(1)}</p>",
        '<p>Related: <a href="/a">Bells</a></p>',
        f"<h2>You may also like</h2><ul><li>{other(1)}<li>{other(2)}</ul>",
        "<p>This post contains affiliate links.</p>",
        "<p>Sign up for our weekly newsletter!</p>",
        '<p><a href="#top">Back to top</a></p>',
        "<div>Advertisement</div>",
        "<p>\u200d</p>",
    ],
)
def test_what_the_publisher_puts_in_goes(read, html):
    assert read(story(OPENING, html, CLOSE)) == read(story(OPENING, CLOSE))


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("<blockquote><p>This post contains affiliate links.</p></blockquote>", "affiliate"),
        (f'<section id="social-media"><h2>Social media</h2>{prose("S")}</section>', "matter S."),
        (f'<div class="more">{prose("R", "S", "T")}</div>', "matter S."),
        (f"<section><header><h2>Tuning</h2></header>{prose('S')}</section>", "## Tuning"),
        ('<div class="recipe-time">Baking: 40 minutes</div>', "40 minutes"),
    ],
)
def test_what_only_looks_put_in_stays(read, html, kept):
    assert kept in read(story(OPENING, html, CLOSE))


@pytest.mark.parametrize(
    "html",
    [
        "<h3>About the author</h3><p>She has rung bells for twenty years.</p>",
        "<p>Ann Smith is a founder of bells.</p>",
    ],
)
def test_a_story_ends_before_its_writer_is_introduced(read, html):
    text = read(f"<h1>Bells</h1><div>By Ann Smith</div>{story(OPENING, html)}")
    assert text.endswith("matter 5.")


def test_the_last_words_on_the_subject_of_a_story_stay(read):
    last = "Ann Smith is the new mayor."
    assert read(f"<h1>Ann Smith wins</h1>{story(OPENING, f'<p>{last}</p>')}").endswith(last)


def test_a_story_keeps_its_sections_in_other_boxes(read):
    first = "<section><h2>In short</h2><ul><li>Tin<li>Copper<li>Heat</ul></section>"
    last = f"<section><h2>Care</h2>{prose('Z')}</section>"
    text = read(f"<h1>Bells</h1>{first}{story(OPENING, CLOSE)}{last}")
    assert text.startswith("## In short\n\n- Tin") and text.endswith("matter Z.")


def test_a_dated_list_of_stories_keeps_their_titles(read):
    cards = "".join(f"<div><div>{other(n)}</div>{prose(n)}</div>" for n in range(6))
    assert read(story(cards)).count("How we cast") == 6


@pytest.mark.parametrize("line", ["By Ann Smith", "5 min read", "March 3rd, 2026"])
def test_a_story_is_known_by_the_line_under_its_title(read, line):
    html = f"<h1>Bells</h1><div>{line}</div>{story(OPENING, CAPTION, CLOSE)}"
    assert read(html, head="") == read(story(OPENING, CLOSE))


@pytest.mark.parametrize("line", ["Last updated March 3, 2026", "by appointment only"])
def test_a_policy_keeps_the_line_under_its_title(read, line):
    assert line in read(f"<h1>Visits</h1><div>{line}</div>{story(OPENING)}", head=ARTICLE)


@pytest.mark.parametrize(
    ("head", "path"),
    [
        (ARTICLE, "a"),
        ('<script type="application/ld+json">{"@type": ["TechArticle"]}</script>', "a"),
        ("", "guides/ringing-bells"),
    ],
)
def test_an_undated_article_loses_only_its_promotion(read, head, path):
    html = f"""{story(OPENING, CAPTION, BIO, CLOSE)}<div><h2>Delivery</h2><p>Three days</p></div>
    <footer><p>Call +44 20 7946 0000</p></footer>"""
    text = read(html, head, f"https://example.com/{path}")
    assert "Ann" not in text and "The old bell" in text
    assert text.endswith(f"Three days\n\n{MARGIN}\n\nCall +44 20 7946 0000")


def test_goods_of_a_shop_are_no_story_for_having_a_date(convert):
    html = f"""<head>{NEWS}</head><body class="single-product"><h1>Bell</h1>{story(OPENING)}
    <div><div>Weight</div><div>4 kg</div></div>"""
    assert convert("a.html", html).text.endswith("Weight\n\n4 kg")


@pytest.mark.parametrize("head", [NEWS, ARTICLE])
def test_a_table_keeps_a_cell_that_sounds_like_a_pointer(read, head):
    table = '<table><tr><th>Part<th>Note<tr><td>Rope<td>Related to <a href="/a">wheels</a></table>'
    assert "| Rope | Related to [wheels]" in read(story(OPENING, table, CLOSE), head)


def test_signed_terms_keep_a_fee_beside_their_prose(read):
    html = f"<h1>Terms</h1><p>March 3, 2026</p>{story(OPENING)}<div><p>Fee</p><p>$9</p></div>"
    text = read(html, head="")
    assert "March 3, 2026" in text and text.endswith("Fee\n\n$9")


@pytest.mark.parametrize(
    "html",
    [
        '<div class="promo">Sale items are final</div>',
        '<p>Related sale items are final.</p><p><a href="/form">The form</a></p>',
    ],
)
def test_an_undated_article_loses_nothing_for_a_name_or_a_word(read, html):
    assert "items are final" in read(story(OPENING, html, CLOSE), ARTICLE)
