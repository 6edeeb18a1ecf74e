"""PPTX and ODP files say what their audience sees."""

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import notices
from tests.support.documents import open_document, pptx, shape, slide

HIDDEN = (
    '<style:style style:name="off" style:family="drawing-page">'
    '<style:drawing-page-properties presentation:visibility="hidden"/></style:style>'
)


def as_pptx(*slides, hidden=()):
    return pptx(
        [
            slide("".join(shape(*each) for each in boxes.items()), f'show="{at not in hidden:d}"')
            for at, boxes in enumerate(slides)
        ]
    )


def as_odp(*slides, hidden=()):
    frame = (
        '<draw:frame svg:x="{1[0]}mm" svg:y="{1[1]}mm" svg:width="3cm" svg:height="1cm">'
        "<draw:text-box><text:p>{0}</text:p></draw:text-box></draw:frame>"
    ).format
    pages = (
        f'<draw:page draw:style-name="{"off" * (at in hidden)}">'
        f"{''.join(frame(*each) for each in boxes.items())}</draw:page>"
        for at, boxes in enumerate(slides)
    )
    return open_document("presentation", "".join(pages), HIDDEN)


@pytest.mark.parametrize("deck", [as_pptx, as_odp])
@pytest.mark.parametrize(
    "boxes",
    [
        {"Basic": (0, 20), "Plus": (50, 20), "30": (50, 30), "10": (0, 30), "Plans": (25, 0)},
        {"30": (90, 30), "Plus": (0, 30), "Basic": (0, 20), "10": (90, 21), "Plans": (0, 0)},
    ],
    ids=["columns", "rows"],
)
def test_a_price_follows_its_label(convert, deck, boxes):
    text = convert("a.pptx", deck(boxes)).text
    assert text.split("\n\n") == ["## Slide 1", "Plans", "Basic", "10", "Plus", "30"]


@pytest.mark.parametrize("deck", [as_pptx, as_odp])
def test_slides_stand_apart_and_hidden_ones_are_told(convert, deck):
    data = deck({"One": (0, 0)}, {"SECRET": (0, 0)}, {}, {"Four": (0, 0)}, hidden=[1, 2])
    converted = convert("a.pptx", data)
    assert converted.text == "## Slide 1\n\nOne\n\n## Slide 4\n\nFour"
    assert converted.notices == (notices.hidden_parts("slides", ["2"]),)


def test_a_slide_with_a_title_has_no_other_heading(convert):
    frame = "<draw:frame {}><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    page = frame("", "Grow") + frame('presentation:class="title"', "Goals")
    data = open_document("presentation", f"<draw:page>{page}</draw:page>")
    assert convert("a.odp", data).text == "## Goals\n\nGrow"


def test_a_placeholder_stands_where_its_layout_has_it(convert):
    first, second = '<p:ph idx="1"/>', '<p:ph idx="2"/>'
    layout = slide(shape("", (60, 20), first) + shape("", (0, 20), second), kind="sldLayout")
    shapes = shape("Right", holder=first) + shape("Left", holder=second)
    shapes += shape("Title", (0, 90), '<p:ph type="title"/>')
    text = convert("a.pptx", pptx([slide(shapes)], slideLayout=layout)).text
    assert text == "## Title\n\nLeft\n\nRight"


def test_shapes_that_are_switched_off_or_beside_the_slide_are_left_out(convert):
    shapes = shape("Seen") + shape("SECRET", about='hidden="1"') + shape("SECRET", (300, 0))
    converted = convert("a.pptx", pptx([slide(shapes)]))
    assert (converted.text, converted.notices) == ("## Slide 1\n\nSeen", (notices.HIDDEN_TEXT,))


def test_a_deck_without_slides_is_not_called_damaged(convert):
    with pytest.raises(BotsmithError, match="no slides"):
        convert("a.pptx", pptx([]))


def test_runs_notes_comments_and_footers(convert):
    runs = (
        '<a:r><a:rPr strike="sngStrike"/><a:t>$25</a:t></a:r><a:r><a:t> $19</a:t></a:r>'
        '<a:r><a:rPr baseline="30000"/><a:t>99</a:t></a:r>'
        '<a:r><a:rPr><a:sym typeface="Wingdings"/></a:rPr><a:t> Helmet \uf0fe</a:t></a:r>'
    )
    page = slide(shape(runs) + shape("Net prices", (0, 99), '<p:ph type="ftr"/>'))
    data = pptx(
        [page],
        notesSlide=slide(shape("Say so"), kind="notes"),
        comments="<cmLst><cm><text>Check</text></cm></cmLst>",
    )
    assert convert("a.pptx", data).text.split("\n\n") == [
        "## Slide 1",
        "~~$25~~ $19⁹⁹ Helmet [x]",
        "[Comment: Check]",
        "> Speaker notes: Say so",
        "## Page headers and footers",
        "- Net prices",
    ]
