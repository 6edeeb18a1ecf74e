"""Charts are stored as their data, and pictures and objects are marked at their places."""

import io
import zipfile

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.writing.notices import NOT_ALL_READ
from tests.support.documents import (
    doc,
    docx,
    open_document,
    paragraph,
    pptx,
    run,
    shape,
    sheet_data,
    slide,
    xlsx,
)

RELATIONS = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
CHART = (
    f'<graphic><graphicData uri="a/chart"><chart {RELATIONS} r:id="r0"/></graphicData></graphic>'
)
PICTURE = '<p:pic xmlns:p="urn:p"><spPr><xfrm><ext cx="{0}" cy="{0}"/></xfrm></spPr></p:pic>'.format


def points(kind, values, code=""):
    listed = "".join(f'<pt idx="{at}"><v>{x}</v></pt>' for at, x in enumerate(values) if x != "")
    inside = f"<numCache><formatCode>{code}</formatCode>{listed}</numCache>" if code else listed
    return f"<{kind}>{inside}</{kind}>"


def chart(*series):
    listed = "".join(f"<ser><tx><v>{name}</v></tx>{inside}</ser>" for name, inside in series)
    return f"<chart><title><t>Sales</t></title><plotArea><any>{listed}</any></plotArea></chart>"


def on_a_slide(convert, *series):
    page = slide(f"<p:graphicFrame>{CHART}</p:graphicFrame>")
    converted = convert("a.pptx", pptx([page], chart=f"<space>{chart(*series)}</space>"))
    return converted.text.splitlines()[6:]


def test_a_chart_has_its_values_as_they_are_shown(convert):
    months = points("cat", [45000, 45031], "mmm yy")
    tea = months + points("val", [0.25, 0.5], "0%")
    rum = months + points("val", ["", "8.1999999999999993"], "General")
    drawn = paragraph(f"<w:r><w:drawing><inline>{CHART}</inline></w:drawing></w:r>")
    assert convert("a.docx", docx(drawn, chart=chart(("Tea", tea), ("Rum", rum)))).text == (
        "Sales\n\n| | Tea | Rum |\n| --- | --- | --- |\n| Mar 23 | 25% | |\n| Apr 23 | 50% | 8.2 |"
    )


def test_each_series_of_a_scatter_chart_keeps_its_own_places(convert):
    tea, rum = (points("xVal", x) + points("yVal", y) for x, y in [("12", "34"), ("25", "67")])
    rows = on_a_slide(convert, ("Tea", tea), ("Rum", rum))
    assert rows == ["| 1 | 3 | |", "| 2 | 4 | 6 |", "| 5 | | 7 |"]


def test_a_bubble_keeps_its_size(convert):
    tea = points("xVal", "1") + points("yVal", "2") + points("bubbleSize", "7")
    assert on_a_slide(convert, ("Tea", tea)) == ["| 1 | 2 | 7 |"]


def test_a_label_of_two_levels_has_its_group(convert):
    levels = points("lvl", ["Q3", "Q4", "Q1"]) + points("lvl", [2025, "", 2026])
    rows = on_a_slide(convert, ("Tea", f"<cat>{levels}</cat>{points('val', '123')}"))
    assert rows == ["| 2025 Q3 | 1 |", "| 2025 Q4 | 2 |", "| 2026 Q1 | 3 |"]


def open_chart(convert, kind, rows, plot="", formats=""):
    cell = '<table-cell value="{0}"><p>{0}</p></table-cell>'.format
    table = "".join(f"<table-row>{''.join(map(cell, row.split(',')))}</table-row>" for row in rows)
    styles = '<style name="x" data-style-name="N1"/><date-style name="N1"/>'
    inside = f"<title><p>Sales</p></title>{plot}<table>{table}</table>"
    frame = '<draw:frame><draw:object xlink:href="./Object 1"/><draw:image/></draw:frame>'
    holder = "text:p" if kind == "text" else "draw:page"
    saved = io.BytesIO(open_document(kind, f"<{holder}>{frame}</{holder}>"))
    with zipfile.ZipFile(saved, "a") as package:
        content = f"<all>{styles}{formats}<chart><chart>{inside}</chart></chart></all>"
        package.writestr("Object 1/content.xml", content)
    converted = convert("a.odt", saved.getvalue())
    assert converted.notices == ()
    return converted.text.removeprefix("## Slide 1\n\n").splitlines()


@pytest.mark.parametrize("kind", ["text", "presentation"])
def test_an_open_document_chart_has_its_data(convert, kind):
    rows = [",Tea,Rum", "45658,45000,NaN", "2024,0.5,8.2"]
    assert open_chart(convert, kind, rows, '<axis dimension="x" style-name="x"/>') == [
        *("Sales", "", "| | Tea | Rum |", "| --- | --- | --- |"),
        *("| 2025-01-01 | 45000 | |", "| 2024 | 0.5 | 8.2 |"),
    ]


SHARE = '<percentage-style name="N2"><number/><text>%</text></percentage-style>'
MONEY = (
    '<currency-style name="P"><currency-symbol>$</currency-symbol><number/></currency-style>'
    '<currency-style name="N2"><text>-$</text><number/><map apply-style-name="P"/></currency-style>'
)
TENS = '<number-style name="N2"><number display-factor="10"/><text> cm</text></number-style>'
TEA = '<series values-cell-range-address="local-table.$B$2:.$B$3" style-name="{}"/>'.format
AXIS = '<axis name="primary-y" style-name="y"/>'


@pytest.mark.parametrize(
    ("style", "plot", "row"),
    [
        (SHARE, TEA("y"), "| 2026 | -25.5% | 0.07 |"),
        (MONEY, AXIS + TEA("none"), "| 2026 | -$0.255 | 0.07 |"),
        (TENS, TEA("y"), "| 2026 | -0.0255 cm | 0.07 |"),
        (SHARE, f"{AXIS}<series/><series/>", "| 2026 | -25.5% | 7% |"),
        (
            f'{SHARE}<chart-properties percentage="true"/>',
            AXIS + TEA(""),
            "| 2026 | -0.255 | 0.07 |",
        ),
    ],
    ids=["labels", "axis", "factor", "series in rows", "shares of a stack"],
)
def test_an_open_document_chart_has_the_units_that_it_shows(convert, style, plot, row):
    formats = f'<style name="y" data-style-name="N2"/>{style}'
    assert open_chart(convert, "text", [",Tea,Rum", "2026,-0.255,0.07"], plot, formats)[-1] == row


def test_an_open_document_scatter_chart_says_which_numbers_are_x(convert):
    plot = '<series values-cell-range-address="local-table.$B$2:.$B$3">'
    plot += '<domain cell-range-address="local-table.$C$2:.$C$3"/></series>'
    lines = open_chart(convert, "text", [",Tea,Series2", ",3,1", ",4,2"], plot)
    assert (lines[2], lines[4]) == ("| | Tea | Tea (x) |", "| | 3 | 1 |")


@pytest.mark.parametrize("is_large", [False, True])
def test_a_large_picture_is_marked_and_a_logo_is_not(convert, is_large):
    picture = PICTURE(4_000_000 if is_large else 900_000)
    side = "11cm" if is_large else "2cm"
    frame = f'<draw:frame svg:width="{side}" svg:height="{side}"><draw:image/></draw:frame>'
    for data in (
        docx(
            paragraph(
                run("Prices"), f"<w:r><w:drawing><inline>{picture}</inline></w:drawing></w:r>"
            )
        ),
        pptx([slide(shape("Prices") + PICTURE(100 if is_large else 20))]),
        xlsx({"S": [["Prices"]]}, drawing=f"<d>{picture}</d>"),
        open_document("text", f"<text:p>Prices{frame}</text:p>"),
        open_document(
            "presentation",
            f"<draw:page>{frame}<draw:rect><text:p>Prices</text:p></draw:rect></draw:page>",
        ),
    ):
        converted = convert("a.docx", data)
        assert "Prices" in converted.text
        assert ("[Not read: a picture]" in converted.text) == is_large
        assert converted.notices == (NOT_ALL_READ,) * is_large


def test_a_background_is_no_figure_and_a_deck_of_pictures_is_refused(convert):
    assert not convert("a.pptx", pptx([slide(PICTURE(200) + shape("Prices"))])).notices
    with pytest.raises(BotsmithError, match="only pictures"):
        convert("a.pptx", pptx([slide(PICTURE(200))]))


@pytest.mark.parametrize("has_ocr", [False, True])
def test_a_sheet_of_pictures_is_refused_with_all_that_it_takes_to_read_it(
    convert, monkeypatch, has_ocr
):
    monkeypatch.setattr(formats, "has_ocr", lambda: has_ocr)
    size = '<spPr><xfrm><ext cx="5000000" cy="5000000"/></xfrm></spPr>'
    with pytest.raises(BotsmithError, match=r"only pictures\. Save it as a PDF") as refusal:
        convert("a.xlsx", xlsx({"S": sheet_data([])}, drawing=f"<all><pic>{size}</pic></all>"))
    assert ("install-ocr" in str(refusal.value)) != has_ocr


def test_an_embedded_object_is_marked(convert):
    frame = '<p:graphicFrame><graphic><graphicData uri="a/ole"/></graphic></p:graphicFrame>'
    for data in (
        pptx([slide(frame)]),
        xlsx({"S": [["Prices"]]}, oleObject="<o/>"),
        doc(("Prices \x13 EMBED Excel.Sheet.8 \x14\x01\x15", b"")),
    ):
        assert convert("a.docx", data).text.endswith("[Not read: an embedded object]")
