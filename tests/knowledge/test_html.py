import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT
from tests.support.web import page

NEWS = '<meta property="article:published_time" content="2027-01-02">'
TABLE = "<table><tr><th>Plan</th><th>Days</th></tr><tr><td>Pro</td><td>30</td></tr></table>"


def prose(*numbers):
    return "".join(
        f"<p>Paragraph {n} of the story goes on at some length, as paragraphs do, so that it "
        f"reads like the work of someone with something to say about matter {n}.</p>"
        for n in numbers
    )


def test_a_small_page_keeps_two_paragraphs_and_a_table(convert):
    converted = convert("a.html", f"<p>One.</p><p>Two.</p>{TABLE}")
    assert converted.text == "One.\n\nTwo.\n\n| Plan | Days |\n| --- | --- |\n| Pro | 30 |"


def test_a_manual_keeps_its_structure_and_loses_its_menus(convert):
    html = """<title>Install | Acme</title><header><a href="/">Acme</a> Pricing</header>
    <div class="sidebar"><ul><li><a href="/a">Start</a><li><a href="/b">More</a></ul></div>
    <div class="content"><h1>Install<a href="#top">¶</a></h1>
    <p>See <a href="../keys">the keys</a> first.</p><ol><li>Unpack<li>Run</ol>
    <section id="cookies"><h2>Cookies</h2><div class="highlight"><button>Copy</button>
    <table><tr><td class="linenos"><pre>1 2</pre></td><td><pre><code class="language-py">if a:
    <span class="comments"># b</span></code></pre></td></tr></table></div></section></div>
    <footer>All rights reserved</footer>"""
    assert convert("a.html", html, "https://example.com/docs/install/").text == (
        "# Install\n\nSee [the keys](https://example.com/docs/keys) first.\n\n1. Unpack\n2. Run\n\n"
        "## Cookies\n\n```py\nif a:\n    # b\n```"
    )


@pytest.mark.parametrize("head", ["", NEWS])
def test_a_story_loses_its_trimmings_and_keeps_its_lists_and_tables(convert, head):
    html = f"""<head><title>Big news - The Daily</title>{head}</head><h1>The Daily</h1><article>
    <div class="byline">By a reporter</div><div class="story">{prose(1, 2, 3, 4)}
    <div class="share-tools"><p>Share this story with your friends.</p></div>
    <h2>What to bring</h2><ul><li>Tea</li><li>Cups</li></ul>{prose(5, 6, 7)}
    <p>Call 555 0100</p></div><div>{TABLE}</div></article>
    <div id="comments"><p>First! I have much to say about this, at a great and tiring length.</p>"""
    converted = convert("a.html", html)
    assert converted.title == "Big news"
    for kept in "matter 1.", "## What to bring\n\n- Tea\n- Cups", "555 0100", "| Pro | 30 |":
        assert kept in converted.text
    for dropped in "reporter", "Share", "First!", "Daily":
        assert dropped not in converted.text


def test_a_story_in_pieces_is_whole(convert):
    pieces = (f'<div class="article-body">{prose(*range(n, n + 4))}</div>' for n in (1, 5))
    text = convert("a.html", f"<head>{NEWS}</head>" + "<div>Advertisement</div>".join(pieces)).text
    assert text.count("Paragraph") == 8


def test_a_page_of_short_facts_keeps_them_all(convert):
    head = '<meta property="og:type" content="article">'  # Site builders put it on every page.
    cards = "".join(f"<div><div>Plan {n}</div><div>${n}0</div></div>" for n in range(1, 4))
    text = convert("a.html", page("Prices", cards, prose(1, 2, 3), head=head)).text
    assert all(f"Plan {n}\n\n${n}0" in text for n in range(1, 4))


@pytest.mark.parametrize(
    ("css", "html"),
    [
        ("", "<!-- SECRET words for the machine -->"),
        ("", "<p hidden>SECRET</p>"),
        ("", '<p style="DISPLAY : none !important">SECRET</p>'),
        ("", '<p style="visibility:hidden">SECRET</p>'),
        ("", '<p style="opacity:0.0">SECRET</p>'),
        ("", '<div style="font-size:0"><b>SECRET</b></div>'),
        ("", '<p style="font-size:1px">SECRET</p>'),
        ("", '<p style="color:#FFF">SECRET</p>'),
        ("", '<p style="color:rgba(0, 0, 0, 0)">SECRET</p>'),
        ("", '<div style="background:black"><p style="color:#000">SECRET</p></div>'),
        ("", '<p style="position:absolute;left:-9999px">SECRET</p>'),
        ("", '<p style="height:0;overflow:hidden">SECRET</p>'),
        ("", '<div><button aria-controls="b">Why?</button></div><p hidden>SECRET</p>'),
        (".a,.b{display:none}", '<p class="x b">SECRET</p>'),
        ("/* } */ main > p#a{/**/display:none}", '<p id="a">SECRET</p>'),
        ("[data-x]{clip:rect(0,0,0,0)}", "<p data-x>SECRET</p>"),
        ("#a{display:none} .a{display:block}", '<p id="a" class="a">SECRET</p>'),
        ("@media (min-width:1px){.a{display:none}}", '<p class="a">SECRET</p>'),
        (".a{display:none} p.active{display:block}", '<p class="a">SECRET</p>'),
    ],
)
def test_hidden_text_is_dropped_and_the_user_told(convert, css, html):
    converted = convert(
        "a.html", page("T", "<p>Before</p>", html, "After", head=f"<style>{css}</style>")
    )
    assert "SECRET" not in converted.text
    assert "Before" in converted.text and "After" in converted.text
    assert converted.notices == (HIDDEN_TEXT,)


@pytest.mark.parametrize(
    ("css", "html"),
    [
        ("", "<details><summary>Why?</summary>Because</details>"),
        ("", '<h3><button aria-controls="a">Why?</button></h3><div id="a" hidden>Because</div>'),
        ("", '<button>Why?</button><div style="display:none">Because</div>'),
        ("", '<p>Why?</p><div hidden="until-found">Because</div>'),
        ("", '<p>Why?</p><div role="tabpanel" hidden>Because</div>'),
        (".faq-answer{display:none}", '<h3>Why?</h3><div class="faq-answer">Because</div>'),
        (".b{display:none} .a.open .b{display:block}", '<div class="a">Why?<p class="b">Because'),
        (
            ".b{max-height:0;overflow:hidden} :checked~.b{max-height:9em}",
            '<input>Why?<p class="b">Because',
        ),
        ("@media print{p{display:none}} p::after{display:none}", "<p>Why? Because</p>"),
        (".a{display:none} .a.b{display:block}", '<p class="a b">Why? Because</p>'),
        ("", '<div hidden id="S:0"><p>Why? Because</p></div>'),
        ("dd{display:none}", '<dl id="faq"><dt>Why?</dt><dd>Because</dd></dl>'),
        ("body{opacity:0}", "<p>Why? Because</p>"),
        ("", '<div style="font-size:0"><p style="font-size:16px">Why? Because</p></div>'),
        ("", '<div style="background:#036"><p style="color:white;font-size:0.9em">Why? Because'),
        ("", '<p style="opacity:0;transform:translateY(2em)">Why? Because</p>'),
    ],
)
def test_what_a_reader_can_see_or_reveal_is_kept(convert, css, html):
    converted = convert("a.html", page("T", html, head=f"<style>{css}</style>"))
    assert converted.text.split()[-2:] == ["Why?", "Because"]
    assert converted.notices == ()


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (page("Welcome", '<form>Name <input> Password <input type="PASSWORD"></form>'), "sign-in"),
        (page("Sign in to Acme", "<form>Email <input><button>Next</button></form>"), "sign-in"),
        ('<title>App</title><div id="root"></div><script src="a.js"></script>', "JavaScript"),
        ("<p>Loading…</p><script></script>", "JavaScript"),
        (
            "<h1>Acme</h1><noscript>Please enable JavaScript</noscript><script></script>",
            "JavaScript",
        ),
    ],
)
def test_a_page_without_its_text_says_why(convert, html, cause):
    converted = convert("a.html", html)
    assert converted.text == ""
    assert cause in converted.problem


def test_an_article_with_a_sign_in_box_is_still_an_article(convert):
    html = page("How to sign in", prose(1, 2, 3), '<form><input type="password"></form>')
    assert "matter 3" in convert("a.html", html).text


@pytest.mark.parametrize(
    "html",
    [
        '<?xml version="1.0" encoding="utf-8"?><html><body><p>Text</p></body></html>',
        "<html><body></body></html><p>Text</p>",
        "<div>" * 900 + "Text",
        '<style>{{{ a[ {display:none} }}}}</style><a href="http://[">Text</a>',
        '<p>Text&#1;<span hidden>x</span>&#11;</p><table><tr><td colspan="999999999"><tr><td>',
    ],
    ids=range(5),
)
def test_odd_markup_still_gives_its_text(convert, html):
    text = convert("a.html", html).text
    assert "Text" in text
    assert len(text) < 20_000


PIECES = """
    <p> </p> <div> </div> <table> <tr> <td> <th> </table> <pre> <h1> </h1> <ul> <li> <main> <nav>
    </nav> <a/href=#> <a/href=/x> </a> <button> <math> <details> <summary> <form> <frameset> <head>
    <p/hidden> <b/class=ad> <td/class=gutter> <body/role=dialog> <html/role=search> <title> <svg>
    <style> </style> p{display:none} { } * <!-- --> Word. 1 &#1; <x:y> <a/href=&#2;>
"""


@example(["<html/role=search>"])
@example(["<!--"])
@example(["<p>", "<!--", "-->", "&#1;", "<button>"])
@given(st.lists(st.sampled_from(PIECES.split()), max_size=30))
def test_no_tag_soup_breaks_the_converter(convert, pieces):
    converted = convert("a.html", "".join(pieces))
    assert converted.text.count("Word") <= pieces.count("Word.") * 2
