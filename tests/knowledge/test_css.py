"""What a page's own CSS hides."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.web import page

BODY = """<div class="policy"><p>Returns <i class="icon">Icon</i></p></div>
<div class="card"><p class="note" title="a,b}">Inner</p></div>
<p class="note" id="n">Outer</p><p class="x md:hide 2xl">Ex</p><p class="y">Why</p>"""
WORDS = {"Returns", "Icon", "Inner", "Outer", "Ex", "Why"}
NONE = "{display:none}"


def missing(convert, css, body=BODY):
    text = convert("a.html", page("T", "<p>Start</p>", body, head=f"<style>{css}</style>")).text
    return {word for word in WORDS if word not in text}


@pytest.mark.parametrize(
    ("css", "hidden"),
    [
        (":is(.menu, .policy) .icon" + NONE, "Icon"),
        (":is(.x, .y)" + NONE, "Ex Why"),
        (":where(.x, .y)" + NONE, "Ex Why"),
        (":is(.card > p, .1bad)" + NONE, "Inner"),
        (".note:not(.card *, .y)" + NONE, "Outer"),
        (".note:not(:is(#n))" + NONE, "Inner"),
        ("div:has(> .note)" + NONE, "Inner"),
        (".card + p, #n ~ .y" + NONE, "Outer Why"),
        (":where(#n){display:none} p{display:block}", ""),
        (":is(#n, b){display:none} .note.note{display:block}", "Outer"),
        # Nesting.
        (".card{ .note{display:none} }", "Inner"),
        (".card{ color:red; p:first-child{display:none} }", "Inner"),
        (".card{ display:none; .other{color:red} }", "Inner"),
        (".card{ + .note{display:none} }", "Outer"),
        (".note{ &#n{display:none} }", "Outer"),
        (".note{ .card &{display:none} }", "Inner"),
        (".absent{ .note{display:none} }", ""),
        (".x{ @media screen{display:none} }", "Ex"),
        (".x{ @media print{display:none} }", ""),
        # Escapes, comments and strings.
        (r'a[href="\1 "]' + NONE, ""),
        (r'a[href="\1 "], .x' + NONE, "Ex"),
        (r".md\:hide" + NONE, "Ex"),
        (r".\32xl" + NONE, "Ex"),
        (r".x{d\69splay:n\6f ne}", "Ex"),
        (r".x{display:none\9}", ""),
        ('[title="a,b}"]' + NONE, "Inner"),
        ('.x{content:"}.y{display:none}"}', ""),
        ('.x{content:";display:none;"}', ""),
        ('.y{content:"/*"} .x{display:none} .y{content:"*/"}', "Ex"),
        ("/* .y{display:none} */ <!-- .x{display:/**/none} -->", "Ex"),
        (".x{--display:none; --a:{display:none}}", ""),
        # At-rules.
        ("@import url(a;b); @media screen, print{.x{display:none}}", "Ex"),
        ("@media not print{.x{display:none}}", "Ex"),
        ("@media not screen{.x{display:none}}", ""),
        ("@media (max-width:600px){.x{display:none}}", ""),
        ("@media (min-width:4000px){.x{display:none}}", ""),
        ("@media not all and (min-width:640px){.x{display:none}}", ""),
        (".x{display:none} @media (max-width:600px){.x{display:block}}", ""),
        ("@supports (display:grid){.x{display:none}}", "Ex"),
        ("@supports not (display:grid){.x{display:none}}", ""),
        ("@supports (-ms-ime-align:auto){.x{display:none}}", ""),
        ("@scope (.card){.note{color:red}} @starting-style{.x{opacity:0}}", ""),
        ("@layer a{.x{display:none}}", "Ex"),
        ("p{display:block} @layer a{#n{display:none}}", ""),
        ("@layer b, a; @layer a{.x{display:none}} @layer b{.x{display:block}}", "Ex"),
        ("@layer a{.x{display:none!important}} .x{display:block!important}", "Ex"),
        (".note{display:none ! IMPORTANT} #n{display:block}", "Inner Outer"),
        # In doubt, the text stays.
        (".x, .1bad" + NONE, ""),
        (".x:unheard-of" + NONE, ""),
        (".x:not(:unheard-of)" + NONE, ""),
        (".x{display:none} .x:unheard-of{display:block}", ""),
        (".x:not(.active)" + NONE, ""),
        (".x{display:none; &:hover{display:block}}", ""),
        pytest.param(".x{top:" + "1" * 5000 + "px}", "", id="a long number"),
        pytest.param(".x{" * 3000, "", id="deep nesting"),
        pytest.param(":is(" * 3000 + ")" * 3000 + NONE, "", id="a deep selector"),
    ],
)
def test_a_style_sheet_hides_exactly_this(convert, css, hidden):
    assert missing(convert, css) == set(hidden.split())


@pytest.mark.parametrize(
    ("css", "style", "hidden"),
    [
        ("", "background:url(a;display:none;b)", False),
        ("", "font-family:'a;display:none;'", False),
        ("", r"/* a */ display:\6e one", True),
        ("", "display:none!important;display:block", True),
        ("#a{display:none}", "display:block", False),
        ("#a{display:none!important}", "display:block", True),
        ("#a{display:none!important}", "display:block!important", False),
    ],
)
def test_an_inline_style_takes_its_place_in_the_cascade(convert, css, style, hidden):
    assert ("Ex" in missing(convert, css, f'<p id="a" style="{style}">Ex</p>')) == hidden


PIECES = r"""
    { } ( ) [ ] , ; : :: & > + ~ * | . # .x p :is( :not( :has( :nth-child( @media @layer @supports
    " /* */ \ \1 \0 \d800 url( = 1 color:red !important {display:block}
"""


@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=20))
def test_css_that_hides_nothing_loses_nothing_however_broken(convert, pieces):
    assert missing(convert, "".join(pieces) + "{display:block}") == set()
