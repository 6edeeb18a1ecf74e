"""Cells that conditional formatting crosses out are stored as crossed out."""

import struct
from html import escape

import pytest
import xlwt

from botsmith.knowledge.convert.writing import notices
from tests.support.documents import compound_file, open_document, sheet_data, xlsx

TRUE = '<c t="b"><v>1</v></c>'
ROWS = [["Item", "State", "Stock"], ["Tea", "Sold", 0], ["Rum", "open", 5], ["Gin", TRUE, 12]]
STYLES = "<dxfs><dxf><font><strike/></font></dxf><dxf/></dxfs>"


def rule(*formulas, about='type="expression" dxfId="0" priority="2"'):
    return (
        f"<cfRule {about}>{''.join(f'<formula>{escape(x)}</formula>' for x in formulas)}</cfRule>"
    )


def workbook(*rules, cells="A2:A99"):
    listed = f'<conditionalFormatting sqref="{cells}">{"".join(rules)}</conditionalFormatting>'
    return xlsx({"S": sheet_data(ROWS) + listed}, styles=STYLES)


def struck(converted):
    assert not converted.notices
    return " ".join(converted.text.split("~~")[1::2])


@pytest.mark.parametrize(
    ("formula", "names"),
    [
        ('$B2="sold"', "Tea"),
        ("$B2=TRUE", "Gin"),
        ("$C2", "Rum Gin"),
        ("$C$2=0", "Tea Rum Gin"),
        ("C3>10", "Rum"),
        ('AND($C2>0, NOT($B2="open"))', "Gin"),
        ("OR($C2*2+1=11,-$C2<-11.5)", "Rum Gin"),
        ('NOT(ISERROR(SEARCH("OL",B2)))', "Tea"),
        ('SEARCH("pen",$B2)>0', "Rum"),
        ('RIGHT(B2,LEN("en"))="en"', "Rum"),
        ('$D2<>""', ""),
        ("10/$C2>1", "Rum"),
    ],
)
def test_a_formula_decides_for_each_row(convert, formula, names):
    assert struck(convert("a.xlsx", workbook(rule(formula)))) == names


def test_a_comparison_and_an_earlier_rule_that_stops_it(convert):
    between = rule("1", "$C$4", about='type="cellIs" operator="between" dxfId="0" priority="2"')
    assert struck(convert("a.xlsx", workbook(between, cells="C:C"))) == "5 12"
    stop = rule("C1=5", about='type="expression" dxfId="1" priority="1" stopIfTrue="1"')
    assert struck(convert("a.xlsx", workbook(between, stop, cells="C:C"))) == "12"


@pytest.mark.parametrize(
    "formula", ["$C2<TODAY()", "Other!A1=1", "SUM(C2:C3)", "(" * 999, "1+", ""]
)
def test_a_rule_that_is_not_worked_out_is_marked_in_its_cells(convert, formula):
    converted = convert("a.xlsx", workbook(rule(formula), cells="A2"))
    assert "| Tea [Not read: whether a rule crosses this out] | Sold | 0 |" in converted.text
    assert "| Rum |" in converted.text and converted.notices == (notices.NOT_ALL_READ,)


@pytest.mark.parametrize(
    "condition",
    [
        'formula-is([.$B1]="sold")',
        '="tea"',
        'contains-text("ea")',
        'begins-with("T")',
        'between("t","u")',
    ],
)
def test_an_ods(convert, condition):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    rows = "".join(f"<table:table-row>{cell(x)}{cell(y)}</table:table-row>" for x, y, _ in ROWS[:3])
    rules = (
        """<c:conditional-format xmlns:c="urn:c" c:target-range-address="'A. b'.A1:'A. b'.A9">"""
        f"""<c:condition c:apply-style-name="Gone by" c:value='{condition}' """
        """c:base-cell-address="'A. b'.A1"/></c:conditional-format>"""
    )
    style = (
        '<style:style style:name="Gone_20_by" style:display-name="Gone by" style:family='
        '"table-cell"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    )
    data = open_document("spreadsheet", f"<table:table>{rows}{rules}</table:table>", pages=style)
    assert struck(convert("a.ods", data)) == "Tea"


@pytest.mark.parametrize(
    "condition",
    [
        'of:is-true-formula([.$B1]="sold")',
        'cell-content()="tea"',
        'of:cell-content-is-between("u";"t")',
    ],
)
def test_an_ods_with_its_rules_in_the_cells_styles(convert, condition):
    cell = '<table:table-cell table:style-name="{}"><text:p>{}</text:p></table:table-cell>'.format
    rows = "".join(
        f"<table:table-row>{cell('ruled', name)}{cell('', state)}</table:table-row>"
        for name, state in [("Item", "State"), ("Tea", "Sold"), ("Rum", "Sold<text:s/>")]
    )
    style = '<style:style style:name="{}" style:family="table-cell">{}</style:style>'.format
    gone = style("Gone", '<style:text-properties style:text-line-through-style="solid"/>')
    rule = f"""<style:map style:condition='{condition}' style:apply-style-name="Gone" """
    ruled = style("ruled", f'{rule} style:base-cell-address="S.A1"/>')
    data = open_document("spreadsheet", f"<table:table>{rows}</table:table>", ruled, pages=gone)
    assert struck(convert("a.ods", data)) == "Tea"


def test_bounds_come_in_any_order(convert):
    between = rule("9", "1", about='type="cellIs" operator="between" dxfId="0"')
    assert struck(convert("a.xlsx", workbook(between, cells="C:C"))) == "5"


def test_an_xls(convert):
    sheet = (book := xlwt.Workbook()).add_sheet("S")
    for at, row in enumerate(ROWS[:3]):
        for column, value in enumerate(row):
            sheet.write(at, column, value)
    cells = struct.pack("<HH12xH4H", 0x1B0, 22, 1, 1, 9, 0, 0)
    formula = struct.pack("<BHHBHB", 0x4C, 0, 0x8002, 0x1E, 5, 0x0B)  # $C2=5
    body = struct.pack("<BBHHI2x68xI46x", 2, 0, len(formula), 0, 1 << 26, 0x80) + formula
    stream = book.get_biff_data()
    rules = cells + struct.pack("<HH", 0x1B1, len(body)) + body
    data = compound_file({"Workbook": stream[:-4] + rules + stream[-4:]})
    assert struck(convert("a.xls", data)) == "Rum"
