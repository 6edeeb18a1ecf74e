"""XLSX, XLS, ODS, CSV and TSV files say what their reader sees."""

import io
import struct

import pytest
import xlwt

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import pulse
from botsmith.knowledge.convert.writing import notices
from tests.support.documents import compound_file, docx, open_document, sheet_data, xlsx

STACKED = [
    "Prices",
    "",
    "| Item | North Net | North Gross |",
    "| --- | --- | --- |",
    "| Tea | 4 | 5 |",
    "| Rum | 4 | 6 |",
]
ROWS = [["Prices"], ["Item", "North"], ["", "Net", "Gross"], ["Tea", 4, 5], ["Rum", "", 6]]


def ods(*tables, styles=""):
    return open_document("spreadsheet", "".join(tables), styles)


def ods_table(*rows, about='table:name="S"', columns=""):
    """A cell is its text or its XML. So is a row its cells or its XML."""
    lines = (row if isinstance(row, str) else ods_row(*row) for row in rows)
    return f"<table:table {about}>{columns}{''.join(lines)}</table:table>"


def ods_row(*cells, about=""):
    inside = (each if str(each).startswith("<") else ods_cell(each) for each in cells)
    return f"<table:table-row {about}>{''.join(inside)}</table:table-row>"


def ods_cell(text, about="", before=""):
    return f"<table:table-cell {about}>{before}<text:p>{text}</text:p></table:table-cell>"


def saved(workbook):
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def body(converted):
    return [line.strip("| ").split(" | ") for line in converted.text.splitlines()[2:]]


def test_merged_cells_and_stacked_headers(convert):
    merges = "".join(f'<mergeCell ref="{x}"/>' for x in ("A1:C1", "A2:A3", "B2:C2", "B4:B5"))
    new = xlsx({"S": f"{sheet_data(ROWS)}<mergeCells>{merges}</mergeCells>"})
    across, down = 'table:number-columns-spanned="{}"'.format, 'table:number-rows-spanned="2"'
    covered = "<table:covered-table-cell/>"
    table = ods_table(
        [ods_cell("Prices", across(3))],
        [ods_cell("Item", down), ods_cell("North", across(2))],
        [covered, "Net", "Gross"],
        ["Tea", ods_cell(4, down), 5],
        ["Rum", covered, 6],
    )
    sheet = (old := xlwt.Workbook()).add_sheet("S")
    for *place, value in [(0, 0, 0, 2, "Prices"), (1, 2, 0, 0, "Item"), (1, 1, 1, 2, "North")]:
        sheet.write_merge(*place, value)
    sheet.write_merge(3, 4, 1, 1, 4)
    for each in (2, 1, "Net"), (2, 2, "Gross"), (3, 0, "Tea"), (3, 2, 5), (4, 0, "Rum"), (4, 2, 6):
        sheet.write(*each)
    for data in new, ods(table), saved(old):
        assert convert("a.xlsx", data).text.splitlines() == STACKED


def test_a_header_of_two_rows_that_is_not_merged(convert):
    text = convert("a.csv", ",North,,South,\nItem,Net,Gross,Net,Gross\nTea,1,2,3,4\n").text
    assert text.startswith("| Item | North Net | North Gross | South Net | South Gross |\n")
    text = convert("a.tsv", "Goods\t\tNet\nItem\tNote\tPrice\nTea\tGreen\t4\n").text
    assert text.startswith("| Goods Item | Goods Note | Net Price |\n")


def test_a_second_table_keeps_its_own_header(convert):
    rows = [["Bike", "Price"], ["City", 400], [], ["Road", 900], [], ["Job", "Hours"], ["Tyre", 1]]
    first, second = convert("a.xlsx", xlsx({"S": rows})).text.split("\n\n")
    assert first.endswith("| City | 400 |\n| Road | 900 |")
    assert second == "| Job | Hours |\n| --- | --- |\n| Tyre | 1 |"


@pytest.mark.parametrize("secret", ["SECRET", ""])
def test_hidden_sheets_rows_and_columns_are_told_if_they_held_words(convert, secret):
    rows = [["Item", secret, "Price"], [secret], ["Tea", secret, "4"]]
    columns = '<cols><col min="2" max="2" hidden="1"/></cols>'
    new = xlsx({"S": columns + sheet_data(rows, hidden=[1]), "Costs": [[secret]]}, ["Costs"])
    off = 'table:visibility="collapse"'
    style = (
        '<style:style style:name="off" style:family="table">'
        '<style:table-properties table:display="false"/></style:style>'
    )
    columns = f"<table:table-column/><table:table-column {off}/>"
    table = ods_table(rows[0], ods_row(secret, about=off), rows[2], columns=columns)
    costs = ods_table([secret], about='table:name="Costs" table:style-name="off"')
    sheet, other = map((old := xlwt.Workbook()).add_sheet, ["S", "Costs"])
    for at, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(at, column, value)
    other.write(0, 0, secret)
    sheet.row(1).hidden = sheet.col(1).hidden = other.visibility = 1
    told = (notices.hidden_parts("sheets", ["Costs"]), notices.HIDDEN_CELLS) * bool(secret)
    for data in new, ods(table, costs, styles=style), saved(old):
        converted = convert("a.xlsx", data)
        assert (
            converted.text.removeprefix("## S\n\n")
            == "| Item | Price |\n| --- | --- |\n| Tea | 4 |"
        )
        assert converted.notices == told


def test_a_formula_that_was_never_worked_out_is_shown_and_told(convert):
    cells = ["<c><f>B2*1.2</f><v/></c>", "<c><f>1+1</f><v>2</v></c>", "<c><f>B3</f><v>0</v></c>"]
    rows = [["Gross"], *([each] for each in cells)]
    converted = convert("a.xlsx", xlsx({"S": rows}))
    assert body(converted) == [["[Formula, never worked out: =B2*1.2]"], ["2"], ["0"]]
    assert converted.notices == (notices.NEVER_WORKED_OUT,)
    left_to_excel = xlsx({"S": rows}, book='<calcPr fullCalcOnLoad="1"/>')
    assert body(convert("a.xlsx", left_to_excel))[2] == ["[Formula, never worked out: =B3]"]
    cell = """<table:table-cell table:formula="of:=['file:///home/me/b.ods'#A1]"/>"""
    converted = convert("a.ods", ods(ods_table(["Gross"], [cell])))
    assert body(converted) == [["[Formula, never worked out: =['b.ods'#A1]]"]]


def test_strikes_raised_text_notes_links_boxes_and_footers_in_excel(convert):
    styles = (
        '<fonts><font/><font><strike/></font><font><name val="Wingdings"/></font></fonts>'
        '<cellXfs><xf/><xf fontId="1"/><xf fontId="2"/></cellXfs>'
    )
    price = '<r><t>19</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>99</t></r>'
    rows = [
        ["A", "B", "C"],
        ['<c s="1"><v>25</v></c>', f'<c t="inlineStr"><is>{price}</is></c>', "Manual"],
        ['<c s="2" t="str"><v>û</v></c>', "Bell"],
    ]
    rest = '<hyperlinks><hyperlink ref="C2" r:id="r0"/></hyperlinks>'
    rest += "<headerFooter><oddFooter>&amp;LNet prices&amp;RPage &amp;P</oddFooter></headerFooter>"
    box = (
        '<xml><shape><textbox>Lock</textbox><ClientData ObjectType="Checkbox">'
        "<Anchor>2, 0, 2, 0, 3, 0, 3, 0</Anchor><Checked>1</Checked></ClientData></shape></xml>"
    )
    data = xlsx(
        {"S": sheet_data(rows) + rest},
        styles=styles,
        hyperlink="https://a.test/",
        comments='<c><comment ref="B3"><text><t>Until June</t></text></comment></c>',
        vmlDrawing=box,
        drawing="<d><sp><p><r><t>No returns</t></r></p></sp></d>",
    )
    assert list(filter(None, convert("a.xlsx", data).text.splitlines()[2:])) == [
        "| ~~25~~ | 19⁹⁹ | [Manual](https://a.test/) |",
        "| ✗ No | Bell [Comment: Until June] | [x] Lock |",
        "No returns",
        "## Page headers and footers",
        "- Net prices",
    ]


def test_strikes_raised_text_and_notes_in_the_other_formats(convert):
    styles = "".join(
        f'<style:style style:name="s" style:family="{family}"><style:text-properties {look}/>'
        "</style:style>"
        for family, look in [
            ("table-cell", 'style:text-line-through-style="solid"'),
            ("text", 'style:text-position="super"'),
        ]
    )
    note = "<office:annotation><text:p>Until June</text:p></office:annotation>"
    row = [ods_cell(25, 'table:style-name="s"'), '19<text:span text:style-name="s">99</text:span>']
    row.append(ods_cell('<text:a xlink:href="file:///home/me/a">Bell</text:a>', before=note))
    converted = convert("a.ods", ods(ods_table(["A", "B", "C"], row), styles=styles))
    assert body(converted) == [["~~25~~", "19⁹⁹", "Bell [Comment: Until June]"]]
    sheet = (old := xlwt.Workbook()).add_sheet("S")
    sheet.write(0, 0, 25, xlwt.easyxf("font: struck_out on", "0.00"))
    sheet.write_rich_text(0, 1, ["19", ("99", xlwt.easyfont("escapement superscript"))])
    assert convert("a.xls", saved(old)).text.startswith("| ~~25.00~~ | 19⁹⁹ |")


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("0.0%", 0.125, "12.5%"),
        ("#,##0.00 &quot;€&quot;", 1234.5, "1,234.50 €"),
        ("0.00", -1e-16, "0.00"),
        ("0.00", -0.01, "-0.01"),
        ("00000", 123, "00123"),
        ("General", 0.1 + 0.2, "0.3"),
        ("dd/mm/yyyy", 45000, "2023-03-15"),
        ("mmm\\-yy", 45000, "Mar-23"),
        ("dddd", 45000, "Wednesday"),
        ("[$-409]h:mm\\ AM/PM;@", 0.75, "6:00 PM"),
        ("[h]:mm", 1.5, "36:00:00"),
        ("&quot;SKU-&quot;@", "ab", "SKU-ab"),
        (";;;", 77, None),
        (";;;", "SECRET", None),
    ],
)
def test_a_value_is_as_its_format_shows_it(convert, code, value, shown):
    styles = f'<numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>'
    styles += '<cellXfs><xf/><xf numFmtId="164"/></cellXfs>'
    cell = f'<c s="1" t="{"str" if isinstance(value, str) else "n"}"><v>{value}</v></c>'
    converted = convert("a.xlsx", xlsx({"S": [["Value"], [cell]]}, styles=styles))
    assert body(converted) == ([[shown]] if shown else [])
    assert converted.notices == (() if shown else (notices.HIDDEN_TEXT,))


def test_a_sheet_of_200_000_rows_is_read(convert):
    styles = '<cellXfs><xf/><xf numFmtId="2"/></cellXfs>'
    rows = ([at, f'<c s="1"><v>{at}.5</v></c>'] for at in range(200_000))
    lines = convert("a.xlsx", xlsx({"S": [["No", "Price"], *rows]}, styles=styles)).text.split("\n")
    assert lines[2:] == [f"| {at} | {at}.50 |" for at in range(200_000)]


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx({"S": f"<sheetData>{'<row/>' * 5_000_000}</sheetData>"}),
        lambda: docx("<w:p/>" * 5_000_000),
        lambda: ods(ods_table(ods_row("a", about='table:number-rows-repeated="999999999"'))),
        lambda: xlsx({"S": [[f'<c r="{c}{d}{e}1"><v>1</v></c>'] for c, d, e in columns()]}),
    ],
    ids=["rows", "paragraphs", "repeats", "diagonal"],
)
def test_a_small_file_that_stands_for_a_huge_one_is_refused(convert, make):
    with pytest.raises(BotsmithError, match="more cells or elements"):
        convert("a.xlsx", make())


def columns():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    return [(c, d, e) for c in letters[:10] for d in letters for e in letters]


def test_a_quote_that_does_not_close_its_cell_is_text(convert):
    saved = 'Item\tNote\tPrice\nBell\t"Loud\t10\nLamp\t"Mini" 5"\t20\nPump\t"a ""b""\nc"\t12\n'
    assert body(convert("a.tsv", saved)) == [
        ["Bell", '"Loud', "10"],
        ["Lamp", '"Mini" 5"', "20"],
        ["Pump", 'a "b" c', "12"],
    ]


@pytest.mark.parametrize("cells", [["1,50", "2,75", "10"], ["1,50", "2,75"], ["Tea, green", "Rum"]])
def test_one_column_is_not_cut_at_its_commas(convert, cells):
    assert body(convert("a.csv", "\n".join(["Price", *cells]))) == [[each] for each in cells]


def test_a_number_that_only_its_colour_makes_negative_gets_a_sign(convert):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("S")
    sheet.write(0, 0, "Sum")
    for at, code in enumerate(["0.00;[Red]0.00", "0;[Red](0)", "0;[Red]-0", "0;0"], 1):
        sheet.write(at, 0, -5, xlwt.easyxf(num_format_str=code))
    assert body(convert("a.xls", saved(workbook))) == [["-5.00"], ["(5)"], ["-5"], ["5"]]
    cells = ([ods_cell(shown, 'office:value="-5"')] for shown in ("5.00 €", "(5)"))
    assert body(convert("a.ods", ods(ods_table(["Sum"], *cells)))) == [["-5.00 €"], ["(5)"]]


def test_white_cells_without_a_fill_are_hidden(convert):
    styles = (
        '<fonts><font/><font><color theme="0"/></font></fonts>'
        '<cellXfs><xf/><xf fontId="1"/><xf fontId="1" fillId="2"/></cellXfs>'
    )
    rows = [["Cost", "Price"], ['<c s="1"><v>7</v></c>', '<c s="2"><v>9</v></c>'], [1, 2]]
    converted = convert("a.xlsx", xlsx({"S": rows}, styles=styles))
    assert "|  | 9 |" in converted.text and converted.notices == (notices.HIDDEN_TEXT,)
    # A table's style may paint behind them.
    assert "| 7 | 9 |" in convert("a.xlsx", xlsx({"S": rows}, styles=styles, table="<t/>")).text


def test_an_old_workbook_keeps_its_text_boxes_checkboxes_and_footer(convert):
    def record(kind, data):
        return struct.pack("<HH", kind, len(data)) + data

    def box(kind, words, more=b""):
        shape = record(0x15, struct.pack("<HH14x", kind, kind)) + more + bytes(4)
        letters = record(0x3C, b"\1" + words.encode("utf-16-le")) + record(0x3C, bytes(16))
        return (
            record(0x5D, shape) + record(0x1B6, struct.pack("<10xHH4x", len(words), 16)) + letters
        )

    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("S")
    sheet.write(0, 0, "Fee")
    sheet.footer_str = b"&CValid until May"
    boxes = box(6, "Without VAT") + box(11, "Helmet", record(0x12, struct.pack("<H6x", 1)))
    stream = workbook.get_biff_data()
    data = compound_file({"Workbook": stream[:-4] + boxes + stream[-4:]})
    assert convert("a.xls", data).text.endswith(
        "Without VAT\n\n[x] Helmet\n\n## Page headers and footers\n\n- Valid until May"
    )


def test_a_long_sheet_gives_signs_of_life(convert, monkeypatch):
    beats = []
    monkeypatch.setattr(pulse, "listeners", [lambda: beats.append(1)])
    convert("a.xlsx", xlsx({"S": [[at] for at in range(10_000)]}))
    convert("a.ods", ods(ods_table(*([at] for at in range(5_000)))))
    assert len(beats) == 3


def test_an_ods_tells_of_a_value_that_its_format_hides(convert):
    table = ods_table(["Item", "Cost"], ["Tea", ods_cell("", 'office:value="4"')])
    converted = convert("a.ods", ods(table))
    assert "4" not in converted.text and converted.notices == (notices.HIDDEN_TEXT,)
