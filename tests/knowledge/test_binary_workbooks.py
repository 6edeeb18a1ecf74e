"""An XLSB file is read as the same workbook would be from an XLSX."""

import struct

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import notices
from tests.support.documents import package

KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def record(kind, layout="", *values, tail=b""):
    body = struct.pack(f"<{layout}", *values) + tail
    return (
        bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body
    )


def text(words):
    return struct.pack("<I", len(words)) + words.encode("utf-16-le")


def row(at, *cells, hidden=False):
    return record(0, "I7xB13x", at, 0x10 * hidden) + b"".join(cells)


def words(column, value, style=0):
    return record(6, "II", column, style, tail=text(value))


def relations(*targets):
    listed = (f'<Relationship Id="{x}" Type="{KINDS}/{kind}" Target="{x}"/>' for kind, x in targets)
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{"".join(listed)}</Relationships>'


def xlsb(*rows, rest=b""):
    """Style 1 is crossed out, and 2 is a percentage. The shared text is $19⁹⁹."""
    fonts = (record(43, "2xH2xH13x", *x, tail=text("Arial")) for x in [(0, 0), (8, 0), (0, 1)])
    styles = (record(47, "2xHH10x", *each) for each in [(0, 0), (0, 1), (164, 0)])
    code = record(615) + record(44, "H", 164, tail=text("0.0%")) + record(616)
    sheets = [(0, "a.bin", "Prices"), (1, "b.bin", "Costs")]
    listed = (record(156, "I4x", x, tail=text(part) + text(name)) for x, part, name in sheets)
    parts = [("worksheet", "a.bin"), ("worksheet", "b.bin"), ("styles", "styles.bin")]
    return package(
        {
            "_rels/.rels": relations(("officeDocument", "xl/workbook.bin")),
            "xl/_rels/workbook.bin.rels": relations(*parts, ("sharedStrings", "texts.bin")),
            # A record of a newer Excel, which has the number of a kind of cell.
            "xl/workbook.bin": b"".join(listed) + record(16, "8x"),
            "xl/styles.bin": b"".join(
                [code, record(611), *fonts, record(612), record(617), *styles, record(618)]
            ),
            "xl/texts.bin": record(19, "B", 1, tail=text("$1999") + struct.pack("<IHH", 1, 3, 2)),
            "xl/a.bin": record(145) + b"".join(rows) + record(146) + rest,
            "xl/b.bin": record(145) + row(0, words(0, "SECRET")) + record(146),
        }
    )


def test_values_looks_merges_and_what_is_hidden(convert):
    data = xlsb(
        row(0, words(0, "Item"), words(1, "Price"), words(2, "Tax")),
        row(
            1, words(0, "<Bell>"), record(2, "IIi", 1, 1, -2550 << 2 | 3), record(16, "Id", 2, 0.2)
        ),
        row(2, words(0, "Lamp"), record(7, "III", 1, 0, 0)),
        row(3, words(0, "SECRET"), hidden=True),
        row(4, record(10, "IIB", 0, 0, 1), record(2, "III", 1, 0, 0x3FF80000)),
        rest=record(176, "4I", 1, 2, 2, 2),
    )
    converted = convert("a.xlsb", data)
    assert converted.text.splitlines()[4:] == [
        "| <Bell> | ~~-25.5~~ | 20.0% |",
        "| Lamp | $19⁹⁹ | 20.0% |",
        "| TRUE | 1.5 |  |",
    ]
    assert converted.notices == (notices.hidden_parts("sheets", ["Costs"]), notices.HIDDEN_CELLS)


def test_a_record_that_is_cut_short_is_damage(convert):
    with pytest.raises(BotsmithError, match="damaged"):
        convert("a.xlsb", xlsb(row(0, record(5, "II", 0, 0))))
