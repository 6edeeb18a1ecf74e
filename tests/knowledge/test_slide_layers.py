"""A slide's text goes where it is covered or has the colour behind it, and stays when in doubt."""

from typing import NamedTuple

import pytest

from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT
from tests.support.documents import open_document, pptx, slide

WHITE, NAVY = "FFFFFF", "000080"
BAND, PANEL = (0, 0, 700, 80), (0, 100, 700, 200)


class Drawn(NamedTuple):
    """Lengths are in points. `how` is glass, gradient, round, turned or unwrapped."""

    box: tuple
    fill: str = ""
    ink: str = ""
    how: str = ""


def words(ink, top=150, width=300, how=""):
    return Drawn((0, top, width, 40), ink=ink, how=how)


def solid(colour, inside=""):
    return f'<a:solidFill><a:srgbClr val="{colour}">{inside}</a:srgbClr></a:solidFill>'


def frame(box, about="", inside=""):
    place = '<a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/>'.format(*(12700 * x for x in box))
    return f"<a:xfrm {about}>{place}{inside}</a:xfrm>"


def pptx_shape(drawn, more=""):
    box, fill, ink, how = drawn
    paint = solid(fill, '<a:alpha val="40000"/>' * (how == "glass")) if fill else ""
    look = frame(box, 'rot="900000"' * (how == "turned"))
    look += f'<a:prstGeom prst="{"ellipse" if how == "round" else "rect"}"/>'
    look += "<a:gradFill/>" if how == "gradient" else paint
    body = '<a:bodyPr wrap="none"/>' * (how == "unwrapped")
    body += f"<a:p><a:r><a:rPr>{solid(ink)}{more}</a:rPr><a:t>Half price today</a:t></a:r></a:p>"
    return f"<p:sp><p:spPr>{look}</p:spPr>{f'<p:txBody>{body}</p:txBody>' * bool(ink)}</p:sp>"


def deck(shapes, behind="", background=WHITE, about="", after="", **parts):
    page = slide(pptx_shape(words("FF0000", 500)).replace("Half", "Full") + shapes, about)
    painted = f"<p:cSld><p:bg><p:bgPr>{solid(background)}</p:bgPr></p:bg>"
    layout = slide(behind, kind="sldLayout").replace("<p:cSld>", painted)
    page = page.replace("</p:cSld>", f"</p:cSld>{after}")
    return pptx([page], size=(9144000, 6858000), slideLayout=layout, **parts)


def as_pptx(background, fixed, shapes):
    return deck("".join(map(pptx_shape, shapes)), "".join(map(pptx_shape, fixed)), background)


def as_odp(background, fixed, shapes):
    def style(name, family, inside):
        return f'<style:style style:name="{name}" style:family="{family}">{inside}</style:style>'

    styles, drawn = "", []
    for at, (box, fill, ink, how) in enumerate([*fixed, *shapes, words("FF0000", 500)]):
        kind = "gradient" if how == "gradient" else "solid" if fill else "none"
        look = f'draw:fill="{kind}" draw:fill-color="#{fill}" '
        look += {"glass": 'draw:opacity="40%"', "unwrapped": 'fo:wrap-option="no-wrap"'}.get(
            how, ""
        )
        letters = f'<style:text-properties fo:color="#{ink}" fo:opacity="100%"/>'
        styles += style(f"s{at}", "graphic", f"<style:graphic-properties {look}/>{letters}")
        styles += style(f"s{at}", "paragraph", letters)
        place = 'svg:x="{}pt" svg:y="{}pt" svg:width="{}pt" svg:height="{}pt" '.format(*box)
        place += 'draw:transform="rotate(0.3)"' * (how == "turned")
        says = "Full" if ink == "FF0000" else "Half"
        text = f'<text:p text:style-name="s{at}">{says} price today</text:p>' * bool(ink)
        name = "draw:ellipse" if how == "round" else "draw:rect"
        drawn.append(f'<{name} draw:style-name="s{at}" {place}>{text}</{name}>')
    paint = f'<style:drawing-page-properties draw:fill="solid" draw:fill-color="#{background}"/>'
    behind, own = "".join(drawn[: len(fixed)]), "".join(drawn[len(fixed) :])
    master = f'<style:master-page style:name="M" draw:style-name="m">{behind}</style:master-page>'
    page = f'<draw:page draw:master-page-name="M">{own}</draw:page>'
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
    "in front of a shape": (WHITE, [], [Drawn(PANEL, WHITE), words(NAVY)]),
    "half covered": (WHITE, [], [words(NAVY, 60), Drawn(BAND, WHITE)]),
    **{
        f"behind a {how} shape": (WHITE, [], [words(NAVY), Drawn(PANEL, WHITE, how=how)])
        for how in ("glass", "round", "turned")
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


def test_a_shape_that_has_the_fill_of_the_theme_covers(convert):
    styled = '</p:spPr><p:style><a:fillRef idx="2"/></p:style>'
    shapes = pptx_shape(words(NAVY)) + pptx_shape(Drawn(PANEL)).replace("</p:spPr>", styled)
    theme = "<t><fillStyleLst><noFill/><gradFill/></fillStyleLst></t>"
    assert not is_kept(convert, deck(shapes, themeOverride=theme))
