"""PPTX and ODP files say what their audience sees."""

import struct

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.office import old_slides
from botsmith.knowledge.convert.writing import notices
from tests.support.documents import compound_file, open_document, pptx, shape, slide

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


def record(kind, *inside, holds=False):
    return struct.pack("<HHI", 0xF * holds, kind, sum(map(len, inside))) + b"".join(inside)


def old_box(last=b"\0\0\0\0", left=0):
    """Says $1999. `last` is the look of its last two digits."""
    styles = struct.pack("<IHIHII", 6, 0, 0x800, 1, 3, 0) + struct.pack("<I", 3) + last
    words = record(0xF00D, record(0xFA8, b"$1999"), record(0xFA1, styles), holds=True)
    return record(
        0xF004, record(0xF010, struct.pack("<4h", 0, left, left + 9, 9)), words, holds=True
    )


WHITE_BOX = old_box(struct.pack("<II", 0x40000, 0xFEFFFFFF))


def old_deck(*on_slide):
    start = record(0x3E9, struct.pack("<ii", 5760, 4320)) + record(
        0xFB7, "Symbol".encode("utf-16-le")
    )
    return compound_file({"PowerPoint Document": start + record(0x3EE, *on_slide, holds=True)})


@pytest.mark.parametrize(
    ("what", "on_slide"),
    [
        ("a hidden slide", record(0x3F9, struct.pack("<10xH4x", 4))),
        ("raised", old_box(struct.pack("<IHh", 0xA0000, 12, 30))),
        ("symbols", old_box(struct.pack("<IH", 0x10000, 0)).replace(b"$1999", b"50 mg")),
        ("beside a slide", old_box(left=6000)),
        ("white text", WHITE_BOX),
        ("a table", old_box() * 3),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_old_deck_is_refused_where_it_would_be_misread(convert, what, on_slide):
    with pytest.raises(BotsmithError, match=f"{what}.* Save it as PPTX"):
        convert("a.ppt", old_deck(on_slide))


def test_a_plain_old_deck_is_not_refused():
    assert old_slides.refuse_what_is_misread(old_deck(old_box(), old_box())) is None
    blue = record(0xF00B, struct.pack("<HI", 0x181, 0x800000))
    assert old_slides.refuse_what_is_misread(old_deck(WHITE_BOX, blue)) is None


def test_what_a_layout_or_master_puts_on_a_slide_is_stored_once(convert):
    fixed = shape("Without VAT") + shape("Click to edit", holder='<p:ph type="title"/>')
    layout = slide(fixed + shape("Our colours", (300, 0)), kind="sldLayout")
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


def test_styles_that_end_early_are_no_damage():
    words = record(0xFA8, b"Plans") + record(0xFA1, bytes(6))
    assert old_slides.refuse_what_is_misread(old_deck(words)) is None
