"""A slide's text goes where it is covered or has the colour behind it, and stays when in doubt."""

from typing import NamedTuple

import pytest

from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT
from tests.support.documents import open_document, pptx, slide

WHITE, NAVY = "FFFFFF", "000080"
BAND, PANEL = (0, 0, 700, 80), (0, 100, 700, 200)


class Drawn(NamedTuple):
    """Lengths are in points. `how` is glass, gradient, round, turned or one of `WAYS`."""

    box: tuple
    fill: str = ""
    ink: str = ""
    how: str = ""
    says: str = "Half price today"


class Way(NamedTuple):
    """What a PPTX has for it, and then what an ODP has."""

    outline: str = "rect"
    effect: str = ""
    body: str = ""
    paragraph: str = ""
    style: str = ""
    geometry: str = ""


WAYS = {
    "round": Way("ellipse", geometry='draw:type="ellipse"'),
    "hollow": Way("frame", geometry='draw:type="frame"'),
    "callout": Way("wedgeRectCallout", geometry='draw:type="rectangular-callout"'),
    "blurred": Way(effect='<a:softEdge rad="63500"/>', style='draw:softedge-radius="5pt"'),
    "shadowed": Way(
        effect='<a:outerShdw dist="1524000"/>',
        style='draw:shadow="visible" draw:shadow-offset-y="120pt"',
    ),
    "unwrapped": Way(body='wrap="none"', style='fo:wrap-option="no-wrap"'),
    "upright": Way(body='vert="vert"', geometry='draw:text-rotate-angle="90"'),
    "inset": Way(body='tIns="2540000"', style='fo:padding-top="200pt"'),
    "spaced": Way(
        paragraph='<a:lnSpc><a:spcPct val="900000"/></a:lnSpc>', style='fo:line-height="900%"'
    ),
}


def words(ink, top=150, width=300, how=""):
    return Drawn((0, top, width, 40), ink=ink, how=how)


FULL = words("FF0000", 500)._replace(says="Full price today")


def solid(colour, inside=""):
    return f'<a:solidFill><a:srgbClr val="{colour}">{inside}</a:srgbClr></a:solidFill>'


def frame(box, about="", inside=""):
    place = '<a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/>'.format(*(12700 * x for x in box))
    return f"<a:xfrm {about}>{place}{inside}</a:xfrm>"


def pptx_shape(drawn, more=""):
    box, fill, ink, how, says = drawn
    way = WAYS.get(how, Way())
    paint = solid(fill, '<a:alpha val="40000"/>' * (how == "glass")) if fill else ""
    look = frame(box, 'rot="900000"' * (how == "turned"))
    look += f'<a:prstGeom prst="{way.outline}"/>'
    look += "<a:gradFill/>" if how == "gradient" else paint
    look += f"<a:effectLst>{way.effect}</a:effectLst>"
    body = f"<a:bodyPr {way.body}/><a:p><a:pPr>{way.paragraph}</a:pPr>"
    body += f"<a:r><a:rPr>{solid(ink)}{more}</a:rPr><a:t>{says}</a:t></a:r></a:p>"
    return f"<p:sp><p:spPr>{look}</p:spPr>{f'<p:txBody>{body}</p:txBody>' * bool(ink)}</p:sp>"


def deck(shapes, behind="", background=WHITE, about="", after="", **parts):
    page = slide(pptx_shape(FULL) + shapes, about)
    painted = f"<p:cSld><p:bg><p:bgPr>{solid(background)}</p:bgPr></p:bg>"
    layout = slide(behind, kind="sldLayout").replace("<p:cSld>", painted)
    page = page.replace("</p:cSld>", f"</p:cSld>{after}")
    return pptx([page], size=(9144000, 6858000), slideLayout=layout, **parts)


def as_pptx(background, fixed, shapes):
    return deck("".join(map(pptx_shape, shapes)), "".join(map(pptx_shape, fixed)), background)


def as_odp(background, fixed, shapes, after=""):
    def style(name, family, inside):
        return f'<style:style style:name="{name}" style:family="{family}">{inside}</style:style>'

    styles, drawn = "", []
    for at, (box, fill, ink, how, says) in enumerate([*fixed, *shapes, FULL]):
        way = WAYS.get(how, Way())
        kind = "gradient" if how == "gradient" else "solid" if fill else "none"
        look = f'draw:fill="{kind}" draw:fill-color="#{fill}" '
        look += 'draw:opacity="40%"' if how == "glass" else way.style
        letters = f'<style:text-properties fo:color="#{ink}" fo:opacity="100%"/>'
        styles += style(f"s{at}", "graphic", f"<style:graphic-properties {look}/>{letters}")
        styles += style(f"s{at}", "paragraph", letters)
        place = 'svg:x="{}pt" svg:y="{}pt" svg:width="{}pt" svg:height="{}pt" '.format(*box)
        place += 'draw:transform="rotate(0.3)"' * (how == "turned")
        text = f'<text:p text:style-name="s{at}">{says}</text:p>' * bool(ink)
        text += f"<draw:enhanced-geometry {way.geometry}/>" * bool(way.geometry)
        name = "draw:custom-shape" if way.geometry else "draw:rect"
        drawn.append(f'<{name} draw:style-name="s{at}" {place}>{text}</{name}>')
    paint = f'<style:drawing-page-properties draw:fill="solid" draw:fill-color="#{background}"/>'
    behind, own = "".join(drawn[: len(fixed)]), "".join(drawn[len(fixed) :])
    master = (
        '<page-layout name="L"><page-layout-properties page-width="720pt" page-height="540pt"/>'
    )
    master += '</page-layout><master-page name="M" style-name="m" page-layout-name="L">'
    master += f"{behind}</master-page>"
    page = f'<draw:page draw:master-page-name="M">{own}{after}</draw:page>'
    return open_document(
        "presentation", page, "", styles + style("m", "drawing-page", paint) + master
    )


def is_kept(convert, data):
    converted = convert("a.pptx", data)
    assert "Full price" in converted.text
    assert (HIDDEN_TEXT in converted.notices) != ("Half price" in converted.text)
    return "Half price" in converted.text


# The background, the shapes of the master, and those of the slide.
UNSEEN = {
    "white on white": (WHITE, [], [words(WHITE)]),
    "white below a dark band": (WHITE, [Drawn(BAND, NAVY)], [words(WHITE)]),
    "white on a white panel": (NAVY, [], [Drawn(PANEL, WHITE), words(WHITE)]),
    "dark on dark": (NAVY, [], [words(NAVY)]),
    "covered": (WHITE, [], [words(NAVY), Drawn(PANEL, WHITE)]),
    "covered tightly": (WHITE, [], [words(NAVY), Drawn(words(NAVY).box, WHITE)]),
    "above the slide": (WHITE, [], [words(NAVY, -60)]),
    "covered by a gradient": (WHITE, [], [words(NAVY), Drawn(PANEL, how="gradient")]),
}
SEEN = {
    "white on dark": (NAVY, [], [words(WHITE)]),
    "white on the master's band": (WHITE, [Drawn(BAND, NAVY)], [words(WHITE, 20)]),
    "white, half on a band": (WHITE, [], [Drawn(BAND, NAVY), words(WHITE, 60)]),
    "white on a gradient": (WHITE, [], [Drawn(PANEL, how="gradient"), words(WHITE)]),
    "white on white glass": (NAVY, [], [Drawn(PANEL, WHITE, how="glass"), words(WHITE)]),
    "white that runs out of its box": (
        WHITE,
        [Drawn((80, 100, 600, 200), NAVY)],
        [words(WHITE, width=30, how="unwrapped")],
    ),
    "white on a dot": (WHITE, [], [Drawn(PANEL, ink=NAVY, says="●"), words(WHITE)]),
    "white on a tail": (WHITE, [], [Drawn(BAND, NAVY, how="callout"), words(WHITE)]),
    "white on a shadow": (WHITE, [], [Drawn(BAND, WHITE, how="shadowed"), words(WHITE)]),
    "a second line below a cover": (
        WHITE,
        [],
        [Drawn((0, 0, 110, 24), ink=NAVY), Drawn((0, 0, 110, 24), WHITE)],
    ),
    "running onto the slide": (WHITE, [], [words(NAVY, -60, how="spaced")]),
    **{
        f"{how}, and so beyond a cover": (WHITE, [], [words(NAVY, how=how), Drawn(PANEL, WHITE)])
        for how in ("upright", "inset", "spaced")
    },
    "in front of a shape": (WHITE, [], [Drawn(PANEL, WHITE), words(NAVY)]),
    "half covered": (WHITE, [], [words(NAVY, 60), Drawn(BAND, WHITE)]),
    **{
        f"behind a {how} shape": (WHITE, [], [words(NAVY), Drawn(PANEL, WHITE, how=how)])
        for how in ("glass", "round", "turned", "hollow", "blurred")
    },
}


@pytest.mark.parametrize("make", [as_pptx, as_odp])
@pytest.mark.parametrize("name", [*UNSEEN, *SEEN])
def test_only_text_that_nobody_sees_is_left_out(convert, make, name):
    assert is_kept(convert, make(*(UNSEEN | SEEN)[name])) == (name in SEEN)


@pytest.mark.parametrize(
    "more", ['<a:hlinkClick id="r9"/>', "<a:effectLst><a:outerShdw/></a:effectLst>"]
)
def test_a_link_or_a_shadow_shows_on_its_own_colour(convert, more):
    assert is_kept(convert, deck(pptx_shape(words(WHITE), more)))


@pytest.mark.parametrize(("box", "kept"), [(PANEL, True), (BAND, False)])
def test_white_text_stays_on_a_picture_and_not_beside_it(convert, box, kept):
    picture = f"<p:pic><p:spPr>{frame(box)}</p:spPr></p:pic>"
    assert is_kept(convert, deck(picture + pptx_shape(words(WHITE)))) == kept


def test_a_group_puts_its_shapes_at_its_own_place(convert):
    scale = frame(BAND).replace(":off", ":chOff").replace(":ext", ":chExt")[9:-9]
    group = f"<p:grpSpPr>{frame(PANEL, inside=scale)}</p:grpSpPr>{pptx_shape(Drawn(BAND, NAVY))}"
    for top, kept in (150, True), (20, False):
        shapes = f"<p:grpSp>{group}</p:grpSp>{pptx_shape(words(WHITE, top))}"
        assert is_kept(convert, deck(shapes)) == kept


def test_a_panel_of_the_master_counts_only_where_it_is_shown(convert):
    text, panel = pptx_shape(words(WHITE)), pptx_shape(Drawn(PANEL, WHITE))
    assert not is_kept(convert, deck(text, panel, NAVY))
    assert is_kept(convert, deck(text, panel, NAVY, 'showMasterSp="0"'))


def test_an_animation_may_uncover_a_text(convert):
    shapes = pptx_shape(words(NAVY)) + pptx_shape(Drawn(PANEL, WHITE))
    assert is_kept(convert, deck(shapes, after="<p:timing><p:spTgt/></p:timing>"))


@pytest.mark.parametrize(
    ("text", "effect", "open_effect", "kept"),
    [
        (words(WHITE), "animClr", "animateColor", True),
        (words(NAVY, -60), "animMotion", "animateMotion", True),
        (words(NAVY, -60), "animClr", "animateColor", False),
    ],
)
def test_an_animation_may_colour_a_text_or_bring_it_in(convert, text, effect, open_effect, kept):
    timing = f"<p:timing><p:{effect}><p:spTgt/></p:{effect}></p:timing>"
    assert is_kept(convert, deck(pptx_shape(text), after=timing)) == kept
    assert (
        is_kept(convert, as_odp(WHITE, [], [text], f'<{open_effect} targetElement="a"/>')) == kept
    )


def as_placeholder(shape):
    return shape.replace("<p:sp>", "<p:sp><p:nvSpPr><p:nvPr><p:ph/></p:nvPr></p:nvSpPr>")


def test_an_empty_placeholder_covers_nothing(convert):
    text, panel = words(NAVY), Drawn(PANEL, WHITE)
    assert is_kept(convert, deck(pptx_shape(text) + as_placeholder(pptx_shape(panel))))
    empty = '<draw:frame draw:style-name="s0" presentation:placeholder="true" svg:x="0pt" '
    empty += 'svg:y="0pt" svg:width="700pt" svg:height="400pt"><draw:text-box/></draw:frame>'
    assert is_kept(convert, as_odp(WHITE, [], [panel, text], empty))


@pytest.mark.parametrize("is_of_layout", [False, True])
def test_a_placeholder_can_have_the_fill_of_the_theme(convert, is_of_layout):
    plain = as_placeholder(pptx_shape(words(WHITE)))
    styled = plain.replace("</p:spPr>", '</p:spPr><p:style><a:fillRef idx="1"/></p:style>')
    theme = f"<t><fillStyleLst>{solid(NAVY).replace('a:', '')}</fillStyleLst></t>"
    shapes = (plain, styled) if is_of_layout else (styled, "")
    assert is_kept(convert, deck(*shapes, themeOverride=theme))


def test_a_shape_that_has_the_fill_of_the_theme_covers(convert):
    styled = '</p:spPr><p:style><a:fillRef idx="2"/></p:style>'
    shapes = pptx_shape(words(NAVY)) + pptx_shape(Drawn(PANEL)).replace("</p:spPr>", styled)
    theme = "<t><fillStyleLst><noFill/><gradFill/></fillStyleLst></t>"
    assert not is_kept(convert, deck(shapes, themeOverride=theme))
