"""A PPT file says what its audience sees."""

import struct
from pathlib import Path

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import notices
from tests.support.documents import compound_file

SAVED = Path(__file__).parents[1] / "fixtures" / "office" / "libreoffice.ppt"
WHITE = struct.pack("<II", 0x40000, 0xFEFFFFFF)


def record(kind, *inside, holds=False, instance=0):
    head = struct.pack("<HHI", instance << 4 | 0xF * holds, kind, sum(map(len, inside)))
    return head + b"".join(inside)


def setting(*keys_and_values):
    count = len(keys_and_values) // 2
    return record(0xF00B, struct.pack("<" + "HI" * count, *keys_and_values), instance=count)


def panel(*settings, outline=1):
    """A rectangle over the whole slide."""
    anchor = record(0xF010, struct.pack("<4h", -999, -999, 5760, 4320))
    look = record(0xF00A, bytes(8), instance=outline), setting(0x1BF, 0x100010, *settings)
    return record(0xF004, anchor, *look, holds=True)


def shape(*inside):
    return record(0xF004, record(0xF010, struct.pack("<4h", 0, 0, 9, 9)), *inside, holds=True)


def box(last=bytes(4), *more):
    """Says $1999. `last` is the look of its last two digits."""
    styles = struct.pack("<IHIHII", 6, 0, 0x800, 1, 3, 0) + struct.pack("<I", 3) + last
    return shape(record(0xF00D, record(0xFA8, b"$1999"), record(0xFA1, styles), holds=True), *more)


def deck(*saves, listed=b""):
    return compound_file(streams(*saves, listed=listed))


def streams(*saves, listed=b""):
    """Of one slide, with the shapes of each save. `listed` is what the document has for it."""
    entry = record(0x3F3, struct.pack("<I8xI4x", 2, 256))
    size = record(0x3E9, struct.pack("<ii", 5760, 4320))
    stream = record(0x3E8, size, record(0xFF0, entry, listed, holds=True), holds=True)
    last = 0
    for shapes in saves:
        place = len(stream)
        stream += record(0x3EE, record(0xF003, shape(), shapes, holds=True), holds=True)
        edit = record(0xFF5, struct.pack("<8xIII8x", last, len(stream), 1))
        stream += record(0x1772, struct.pack("<3I", 2 << 20 | 1, 0, place))
        last, stream = len(stream), stream + edit
    return {"Current User": struct.pack("<16xI", last), "PowerPoint Document": stream}


def test_a_deck_as_libreoffice_saves_it(convert):
    converted = convert("a.ppt", SAVED.read_bytes())
    assert converted.text.split("\n\n") == [
        "## Prices",
        "| Plan | Month | Year |\n| --- | --- | --- |\n| Basic | $10 | $100 |\n"
        "| Plus | $10 | $300 |\n| Custom | on request | on request |",
        "$25 $19⁹⁹ 😀 CO₂ 50 µg <&> [shop](https://example.com/shop)",
        "> Speaker notes: Never go below $8",
        "## Steps",
        "1. one\n   - a) sub a\n   - b) sub b\n2. two\n   - a) sub a",
        "Returns:",
        "1. one again\n2. two\n   again",
        "- C. see\n- D. dee",
        *["## Boxes", "Basic", "$10", "Plus", "$30"],
    ]
    assert converted.notices == (notices.hidden_parts("slides", ["2"]), notices.HIDDEN_TEXT)


def test_what_a_quick_save_replaced_is_gone(convert):
    data = deck(box().replace(b"1999", b"2500"), box())
    assert convert("a.ppt", data).text == "## Slide 1\n\n$1999"


def test_a_placeholder_has_the_text_that_the_document_lists(convert):
    listed = record(0xF9F, bytes(4)) + record(0xFA8, b"Plans")
    listed += record(0xF9F, b"\1\0\0\0") + record(0xFA8, b"Basic\rPlus") + record(0xFA1, bytes(6))
    shapes = (
        shape(record(0xF00D, record(0xF9E, bytes([at, 0, 0, 0])), holds=True)) for at in (1, 0)
    )
    data = deck(b"".join(shapes), listed=listed)
    assert convert("a.ppt", data).text == "## Plans\n\n- Basic\n- Plus"


@pytest.mark.parametrize(
    ("shapes", "seen"),
    [
        (box(WHITE), "$19"),
        (box(struct.pack("<IH", 0x20000, 1)), "$19"),
        (box(WHITE, setting(0x181, 0x800000)), "$1999"),
        (box() + box(bytes(4), setting(0x3BF, 0x20002)), "$1999"),
        (shape(record(0xF011, record(0xBC1), holds=True)), "[Not read: an embedded object]"),
    ],
    ids=["white", "tiny", "white on blue", "switched off", "object"],
)
def test_what_is_not_seen_or_not_read(convert, shapes, seen):
    assert convert("a.ppt", deck(shapes)).text == f"## Slide 1\n\n{seen}"


@pytest.mark.parametrize(
    ("shapes", "seen"),
    [
        (panel(0x181, 0x800000) + box(WHITE), "$1999"),
        (panel(0x181, 0x800000) + panel() + box(WHITE), "$19"),
        (panel(0x180, 7) + box(WHITE), "$1999"),
        (box(struct.pack("<IHI", 0x40010, 0x10, 0xFEFFFFFF)), "$1999"),
        (box() + panel() + box().replace(b"1999", b"2500"), "$2500"),
        (box() + panel(0x182, 0x8000), "$1999"),
        (box() + panel(outline=23), "$1999"),
        (box() + panel() + shape(record(0x1014)), "$1999"),
    ],
    ids=["dark", "white on dark", "gradient", "shadow", "covered", "glass", "ring", "animated"],
)
def test_what_lies_behind_or_over_a_text(convert, shapes, seen):
    assert convert("a.ppt", deck(shapes)).text == f"## Slide 1\n\n{seen}"


@pytest.mark.parametrize(
    "text",
    [
        box(bytes(4), setting(0x88, 1)),
        box(bytes(4), setting(0x82, 9_000_000)),
        box().replace(struct.pack("<IH", 0x800, 1), struct.pack("<Ih", 0x1000, -4000)),
    ],
    ids=["upright", "inset", "spaced"],
)
def test_a_text_that_may_run_out_from_behind_a_shape_stays(convert, text):
    assert convert("a.ppt", deck(text + panel())).text == "## Slide 1\n\n$1999"


def test_a_deck_of_powerpoint_95_is_read_only_if_it_holds_a_newer_copy(convert):
    old = {"Header": b"", "PowerPoint Document": b""}
    newer = {name.upper(): data for name, data in streams(box()).items()}  # Case does not count.
    both = compound_file(old | newer, "PP97_DUALSTORAGE")
    assert convert("a.ppt", both).text == "## Slide 1\n\n$1999"
    with pytest.raises(BotsmithError, match=r"PowerPoint 95 or older\. Save it as PPTX"):
        convert("a.ppt", compound_file(old))


def test_a_broken_list_of_saves_is_damage(convert):
    with pytest.raises(BotsmithError, match="damaged"):
        convert("a.ppt", deck(box()).replace(b"\xf5\x0f", b"\0\0"))
