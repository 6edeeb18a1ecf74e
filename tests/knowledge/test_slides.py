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
    shapes = shape("Seen") + shape("SECRET", about='hidden="1"') + shape("SECRET", (9_000_000, 0))
    converted = convert("a.pptx", pptx([slide(shapes)]))
    assert (converted.text, converted.notices) == ("## Slide 1\n\nSeen", (notices.HIDDEN_TEXT,))


def test_tiny_text_is_left_out(convert):
    runs = (
        '<a:r><a:rPr sz="200"/><a:t>Small</a:t></a:r><a:r><a:rPr sz="100"/><a:t>SECRET</a:t></a:r>'
    )
    style = '<style:style style:name="t" style:family="text">'
    style += '<style:text-properties fo:font-size="1pt"/></style:style>'
    words = '<text:p>Small<text:span text:style-name="t">SECRET</text:span></text:p>'
    page = f"<draw:page><draw:frame><draw:text-box>{words}</draw:text-box></draw:frame></draw:page>"
    for data in pptx([slide(shape(runs))]), open_document("presentation", page, style):
        converted = convert("a.pptx", data)
        assert converted.text == "## Slide 1\n\nSmall"
        assert converted.notices == (notices.HIDDEN_TEXT,)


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


def test_an_odp_leaves_out_unseen_shapes_and_the_number_of_its_notes(convert):
    box = (
        '<draw:frame svg:x="{}cm" svg:y="1cm" svg:width="3cm" svg:height="1cm">'
        "<draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>"
    ).format
    number = box(1, "<text:page-number>&lt;number&gt;</text:page-number>")
    number += box(1, "Printed today").replace("svg:x", 'presentation:class="footer" svg:x')
    off = box(5, "secret").replace("svg:x", 'draw:display="none" svg:x')
    body = (
        f'<draw:page draw:master-page-name="M">{box(1, "Open")}{box(30, "secret")}{off}'
        f"<presentation:notes>{number}</presentation:notes></draw:page>"
    )
    pages = (
        '<style:master-page style:name="M" style:page-layout-name="L"/><style:page-layout '
        'style:name="L"><style:page-layout-properties fo:page-width="25cm" fo:page-height="19cm"/>'
        "</style:page-layout>"
    )
    converted = convert("a.odp", open_document("presentation", body, pages=pages))
    assert (converted.text, converted.notices) == ("## Slide 1\n\nOpen", (notices.HIDDEN_TEXT,))


def test_what_a_layout_or_master_puts_on_a_slide_is_stored_once(convert):
    fixed = shape("Without VAT") + shape("Click to edit", holder='<p:ph type="title"/>')
    layout = slide(fixed + shape("Our colours", (9_000_000, 0)), kind="sldLayout")
    box = "<draw:frame {}><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    master = box("", "Without VAT") + box('presentation:class="title"', "Click to edit")
    page = f'<draw:page draw:master-page-name="M">{box("", "Plans")}</draw:page>'
    pages = f'<style:master-page style:name="M">{master}</style:master-page>'
    for data in (
        pptx([slide(shape("Plans"))], slideLayout=layout),
        open_document("presentation", page, pages=pages),
    ):
        text = convert("a.pptx", data).text
        assert text.endswith("Plans\n\n## Page headers and footers\n\n- Without VAT")
    covered = pptx([slide(shape("Plans"), 'showMasterSp="0"')], slideLayout=layout)
    assert "VAT" not in convert("a.pptx", covered).text


def test_numbers_start_again_where_powerpoint_starts_them(convert):
    item = '<a:p><a:pPr lvl="{}">{}</a:pPr><a:r><a:t>{}</a:t></a:r></a:p>'.format
    digits = '<a:buAutoNum type="arabicPeriod"/>'
    letters = '<a:buAutoNum type="alphaUcParenR" startAt="3"/>'
    items = [(0, digits, "Ask"), (1, letters, "Call"), (0, digits, "Pay")]
    items += [(0, "<a:buNone/>", "Returns"), (0, digits, "Pack"), (0, letters, "Post")]
    box = f"<p:sp><p:txBody>{''.join(item(*each) for each in items)}</p:txBody></p:sp>"
    assert convert("a.pptx", pptx([slide(box)])).text == (
        "## Slide 1\n\n1. Ask\n   - C) Call\n2. Pay\n\nReturns\n\n1. Pack\n\n- C) Post"
    )


def test_an_item_that_only_holds_a_list_has_no_mark_of_its_own(convert):
    listed = "<text:list><text:list-item>{}</text:list-item></text:list>".format
    box = f"<draw:text-box>{listed(listed('<text:p>Call</text:p>'))}</draw:text-box>"
    data = open_document("presentation", f"<draw:page><draw:frame>{box}</draw:frame></draw:page>")
    assert convert("a.odp", data).text == "## Slide 1\n\n- Call"
