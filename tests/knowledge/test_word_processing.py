"""DOCX, DOC, ODT and RTF files say what their reader sees."""

import string
import struct
from pathlib import Path

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT, NOT_ALL_READ
from tests.support.documents import (
    doc,
    docx,
    open_document,
    paragraph,
    pptx,
    run,
    shape,
    slide,
    word_cell,
    word_table,
)

RAISED, LOWERED = (f'<w:vertAlign w:val="{x}script"/>' for x in ("super", "sub"))
SAVED_DOC = Path(__file__).parents[1] / "fixtures/office/libreoffice.doc"
FOOTER = "\n\n## Page headers and footers\n\n- Valid until May"
MERGED = "| Item | North Net | North Gross |\n| --- | --- | --- |\n| Tea | 4 | 5 |\n| Rum | 4 | 6 |"
ODT_STYLES = "".join(
    f'<style:style style:name="{name}" style:family="text"><style:text-properties {look}/>'
    "</style:style>"
    for name, look in {
        "up": 'style:text-position="33% 58%"',
        "down": 'style:text-position="sub 58%"',
        "out": 'style:text-line-through-style="solid"',
        "sign": 'fo:font-family="Symbol"',
        "gone": 'text:display="none"',
    }.items()
)


def odt(body, styles="", **more):
    return open_document("text", body, ODT_STYLES + styles, **more)


def span(style, text):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


def rtf(body):
    fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2\fcharset2 Wingdings;}}"
    return rf"{{\rtf1\ansi{fonts}\f0 {body}\par}}"


def field(instruction, result="", form=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    begin = mark("begin", f"<w:ffData>{form}</w:ffData>")
    return begin + code + mark("separate") + run(result) + mark("end")


@pytest.fixture
def text(convert):
    return lambda data: convert("a.doc", data).text


@pytest.mark.parametrize(
    "data",
    [
        docx(
            paragraph(
                *(run("$19"), run("9", RAISED), run("9", '<w:position w:val="8"/>')),
                *(run(" H"), run("2", LOWERED), run("O "), run("6", "<w:strike/>")),
                *(run("0", "<w:dstrike/>"), run(" 50 "), run("m", '<w:rFonts w:ascii="Symbol"/>')),
                *(run("g "), '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', run(" 10")),
                *("<w:r><w:noBreakHyphen/></w:r>", run("15")),
            )
        ),
        odt(
            f"<text:p>$19{span('up', 99)} H{span('down', 2)}O {span('out', 60)} "
            f"50 {span('sign', 'm')}g {span('sign', '£')} 10\u201115</text:p>"
        ),
        rtf(
            r"$19{\super 99} H\sub 2\nosupersub O {\strike 60} 50 {\f1 m}g "
            r'{\field{\*\fldinst SYMBOL 163 \\f "Symbol"}{\fldrslt\f1}} 10\_15'
        ),
        doc(
            *(("$19", b""), ("99", b"\x48\x2a\1"), (" H", b""), ("2", b"\x48\x2a\2"), ("O ", b"")),
            *(("60", b"\x37\x08\1"), (" 50 ", b""), ("m", b"\x4f\x4a\1\0"), ("g ", b"")),
            *(("(", b"\x09\x6a\1\0\xa3\xf0"), (" 10\x1e15", b"")),
        ),
    ],
    ids=["docx", "odt", "rtf", "doc"],
)
def test_no_number_changes_or_joins_its_neighbour(text, data):
    assert text(data) == "$19⁹⁹ H₂O ~~60~~ 50 µg ≤ 10-15"


@pytest.mark.parametrize("hidden", ["SECRET", " - "])
@pytest.mark.parametrize(
    "make",
    [
        lambda x: docx(
            paragraph(
                "<w:del><w:r><w:delText>30</w:delText></w:r></w:del>",
                f"<w:ins>{run('14')}</w:ins>{run(x, '<w:vanish/>')}{run(' days')}",
            )
        ),
        lambda x: odt(
            "<text:tracked-changes><text:changed-region><text:deletion><text:p>30</text:p>"
            "</text:deletion></text:changed-region></text:tracked-changes>"
            f'<text:p>14{span("gone", x)} days</text:p><text:section text:display="none">'
            f"<text:p>{x}</text:p></text:section>"
        ),
        lambda x: rtf(rf"{{\deleted 30}}{{\revised 14}}\v {x}\v0  days"),
        lambda x: doc(("30", b"\0\x08\1"), ("14", b""), (x, b"\x3c\x08\x81"), (" days", b"")),
    ],
    ids=["docx", "odt", "rtf", "doc"],
)
def test_deleted_and_hidden_text_is_left_out_and_hidden_words_are_told(convert, make, hidden):
    converted = convert("a.doc", make(hidden))
    assert (converted.text, converted.notices) == ("14 days", (HIDDEN_TEXT,) * hidden.isalpha())


def form_data(bits, default, entries=()):
    listed = b"".join(struct.pack("<H", len(x)) + x.encode("utf-16-le") for x in entries)
    data = struct.pack("<72xH8xH20xHH2x", bits, default, 0xFFFF, len(entries)) + listed
    return data.ljust(200, b"\0")


@pytest.mark.parametrize(
    "data",
    [
        docx(
            paragraph(
                field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="0"/></w:checkBox>'),
                run("Yes"),
                '<w:sdt><w:sdtPr><w:checkbox><w:checked w:val="1"/></w:checkbox></w:sdtPr>'
                f"<w:sdtContent>{run('☒')}</w:sdtContent></w:sdt>",
                run("No, plan "),
                field(
                    "FORMDROPDOWN",
                    form='<w:ddList><w:result w:val="1"/><w:listEntry w:val="Basic"/>'
                    '<w:listEntry w:val="Plus"/></w:ddList>',
                ),
            )
        ),
        odt(
            '<office:forms><form:form><form:checkbox form:id="a" form:label="Yes"/>'
            '<form:radio form:id="b" form:label="No," form:current-selected="true"/>'
            '<form:text form:id="c" form:current-value="Plus"/></form:form></office:forms><text:p>'
            '<draw:control draw:control="a"/><draw:control draw:control="b"/>plan'
            '<draw:control draw:control="c"/></text:p>'
        ),
        rtf(
            r"{\f2\'a8}{ Yes}{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\ffres25\ffdefres1}}}"
            r"{\fldrslt}}No, plan {\field{\*\fldinst FORMDROPDOWN{\*\formfield{\ffres1"
            r"{\*\ffl Basic}{\*\ffl Plus}}}}{\fldrslt}}"
        ),
        doc(
            ("\x13FORMCHECKBOX\1\x15Yes", b"\x03\x6a\0\0\0\0"),
            ("\x13FORMCHECKBOX\1\x15No, plan ", b"\x03\x6a\xc8\0\0\0"),
            ("\x13FORMDROPDOWN\1\x15", b"\x03\x6a\x90\1\0\0"),
            forms=form_data(1, 1) + form_data(101, 1) + form_data(6, 0, ["Basic", "Plus"]),
        ),
    ],
    ids=["docx", "odt", "rtf", "doc"],
)
def test_a_filled_form_keeps_its_answers(text, data):
    assert text(data) == "[ ] Yes [x] No, plan Plus"


def test_a_word_form_keeps_its_controls_and_repeated_rows_but_not_deleted_ones(text):
    def control(inside):
        return f"<w:sdt><w:sdtContent>{inside}</w:sdtContent></w:sdt>"

    rows = control(
        f"<w:tr>{word_cell(control(run('Jo')))}{word_cell(field('FORMTEXT', '4'))}</w:tr>"
    )
    rows += f"<w:tr><w:trPr><w:del/></w:trPr>{word_cell(run('Old'))}</w:tr></w:tbl>"
    table = word_table(["Name", "Age"]).replace("</w:tbl>", rows)
    assert text(docx(table)) == "| Name | Age |\n| --- | --- |\n| Jo | 4 |"


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph("<w:r><w:tab/><w:t>Tea 2</w:t><w:tab/><w:tab/><w:t>100</w:t></w:r>")),
        doc(("\tTea 2\t\t100", b"")),
        odt("<text:p><text:tab/>Tea 2<text:tab/><text:tab/>100</text:p>"),
        rtf(r"\tab Tea 2\tab\tab 100"),
        pptx([slide(shape("\tTea 2\t\t100"))]),
    ],
    ids=["docx", "doc", "odt", "rtf", "pptx"],
)
def test_tabs_keep_a_number_apart_and_in_its_column(text, data):
    assert text(data).removeprefix("## Slide 1\n\n") == "\tTea 2\t\t100"


def test_a_tab_that_begins_a_line_is_a_blank_cell_only_among_columns(text):
    lines = ["\tSmall\tLarge", "Tea\t3\t4", "\t\t7", "Note", "\tWe close at six."]
    found = text(docx("".join(paragraph(run(each)) for each in lines)))
    assert found.split("\n\n") == [*lines[:-1], "We close at six."]


def test_a_tab_in_a_cell_or_a_footer_joins_no_numbers(text):
    cells = [word_cell(run("Item"))], [word_cell(run("Box of 2\t100\tEUR"))]
    assert text(docx(word_table(*cells))).endswith(r"| Box of 2 \| 100 EUR |")
    assert text(doc(("Hi", b""), footer="Tel 555\t12 Main St\r")).endswith("555 | 12 Main St")


def test_a_hidden_tab_sets_no_column(text):
    assert text(doc(("Tea", b""), ("\t", struct.pack("<HB", 0x83C, 1)), ("\t4", b""))) == "Tea\t4"


def test_a_doc_keeps_forty_kinds_of_raised_letters(text):
    letters = string.ascii_letters[:40]
    assert text(doc(("x", b""), (letters, struct.pack("<HB", 0x2A48, 1)))) == f"x^({letters})"


def test_merged_cells_and_stacked_headers(text):
    down, under = '<w:vMerge w:val="restart"/>', word_cell(properties="<w:vMerge/>")
    word = word_table(
        [word_cell(run("Prices"), properties='<w:gridSpan w:val="3"/>')],
        [
            word_cell(run("Item"), properties=down),
            word_cell(run("North"), properties='<w:gridSpan w:val="2"/>'),
        ],
        [under, "Net", "Gross"],
        ["Tea", word_cell(run("4"), properties=down), "5"],
        ["Rum", under, "6"],
    )
    assert text(docx(word)) == f"Prices\n\n{MERGED}"
    rows = [
        (r"\clvmgf\cellx1000\cellx3000", "Item|North"),
        (r"\clvmrg\cellx1000\cellx2000\cellx3000", "|Net|Gross"),
        (r"\cellx1000\clvmgf\cellx2000\cellx3000", "Tea|4|5"),
        (r"\cellx1000\clvmrg\cellx2000\cellx3000", "Rum||6"),
    ]
    table = "".join(rf"\trowd{edges}\intbl {cells}|\row" for edges, cells in rows)
    assert text(rtf(table.replace("|", r"\cell ") + r"\pard")) == MERGED


def test_a_wide_answer_in_a_form_is_no_header(text):
    wide = word_cell(run("Jo"), properties='<w:gridSpan w:val="2"/>')
    table = word_table(["Name", wide], ["Town", "Leeds", "England"], ["Age", "4", ""])
    assert "| Town | Leeds | England |" in text(docx(table))


def scheme(number, *levels):
    inside = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{label}"/><w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr></w:lvl>'
        for at, (kind, label) in enumerate(levels)
    )
    return f'<w:abstractNum w:abstractNumId="{number}">{inside}</w:abstractNum>' + a_list(number)


def a_list(number, of=None, inside=""):
    return f'<w:num w:numId="{number}"><w:abstractNumId w:val="{of or number}"/>{inside}</w:num>'


def numbered(number, level=0):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'


def test_headings_have_the_numbers_of_their_styles(text):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{at}"><w:name w:val="heading {at + 1}"/>'
        f"<w:pPr>{numbered(1, at)}</w:pPr></w:style>"
        for at in (0, 1)
    )
    headings = [paragraph(run("A", "<w:i/>" * at), style=at) for at in (0, 1, 1, 0)]
    numbering = scheme(1, ("decimal", "%1"), ("decimal", "%1.%2"))
    found = text(docx(*headings, styles=styles, numbering=numbering))
    assert found.split("\n\n") == ["# 1 A", "## 1.1 *A*", "## 1.2 *A*", "# 2 A"]


def test_items_have_the_labels_that_word_shows(text):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    numbering = scheme(1, ("decimal", "%1."), ("lowerLetter", "(%2)")) + a_list(2, 1)
    numbering += a_list(3, 1, restart) + scheme(4, ("bullet", "\uf0fb"))
    numbering += scheme(5, ("upperRoman", "Part %1"), ("decimalZero", "%1.%2"))
    places = [(1, 0), (1, 1), (2, 0), (3, 0), (4, 0), (5, 0), (5, 1)]
    items = [paragraph(run("x"), properties=numbered(*place)) for place in places]
    items.insert(1, paragraph(properties=numbered(1) + "<w:rPr><w:del/></w:rPr>"))
    lines = text(docx(*items, numbering=numbering)).splitlines()
    labels = [line.strip(" -").removesuffix(" x") for line in lines if line]
    assert labels == ["1.", "(a)", "2.", "9.", "✗ No", "Part I", "I.01"]


def test_bullets_that_are_ticks_say_so(text):
    style = (
        '<text:list-style style:name="L"><text:list-level-style-bullet text:level="1" '
        'text:bullet-char="✗"/></text:list-style>'
    )
    item = '<text:list text:style-name="L"><text:list-item><text:p>Phone</text:p></text:list-item>'
    assert text(odt(f"{item}</text:list>", style)) == "- ✗ No Phone"
    assert text(rtf(r"{\listtext\f2\'fb\tab}Phone")).endswith("✗ No Phone")


@pytest.mark.parametrize(
    "data",
    [
        docx(
            paragraph(
                run("Pay"),
                '<w:r><w:commentReference w:id="0"/></w:r>',
                f'<w:hyperlink r:id="r0">{run(" here")}</w:hyperlink>',
                field('HYPERLINK "https://me:pw@a.test/us_east"', " now"),
                '<w:r><w:footnoteReference w:id="5"/></w:r>',
            ),
            '<w:sectPr><w:footerReference r:id="r1"/></w:sectPr>' * 2,
            links=["file:///C:/Users/me/a.docx"],
            footer=paragraph(run("Valid until May | Page "), field("PAGE", "1")),
            footnotes=f'<w:footnote w:id="5">{paragraph(run("By card"))}</w:footnote>',
            comments=f'<w:comment w:id="0" w:author="Legal">{paragraph(run("Check"))}</w:comment>',
        ),
        odt(
            "<text:p>Pay<office:annotation><dc:creator>Legal</dc:creator><text:p>Check</text:p>"
            '</office:annotation> <text:a xlink:href="../me/a.odt">here</text:a> '
            '<text:a xlink:href="https://a.test/us_east">now</text:a><text:note><text:note-body>'
            "<text:p>By card</text:p></text:note-body></text:note></text:p>",
            pages="<style:master-page><style:footer><text:p>Valid until May <text:page-number>1"
            "</text:page-number></text:p></style:footer></style:master-page>",
        ),
        rtf(
            r"{\footer Valid until May\par Page {\field{\*\fldinst PAGE}{\fldrslt 1}}\par}"
            r"Pay{\*\atnauthor Legal}{\*\annotation Check}"
            r'{\field{\*\fldinst HYPERLINK "C:\\\\me\\\\a.doc"}{\fldrslt  here}}'
            r'{\field{\*\fldinst HYPERLINK "https://a.test/us_east"}{\fldrslt  now}}'
            r"{\super\chftn}{\footnote By card}"
        ),
    ],
    ids=["docx", "odt", "rtf"],
)
def test_links_comments_notes_and_footers(text, data):
    line = "Pay here [now](https://a.test/us_east)[^1] [Comment by Legal: Check]\n\n"
    assert text(data) == f"{line}[^1]: By card{FOOTER}"


def test_the_footer_of_an_old_word_file(text):
    footer = "Valid until May\r\x13PAGE\x141\x15\r"
    assert text(doc(("Pay", b""), footer=footer)) == f"Pay{FOOTER}"


def test_text_boxes_are_read(text):
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(run('Fee 5'))}</w:txbxContent></w:pict></w:r>"
    assert text(docx(paragraph(run("Terms"), box))) == "Terms\n\nFee 5"
    shape = "<draw:custom-shape><text:p>Fee 5</text:p></draw:custom-shape>"
    assert text(odt(f"<text:p>Terms{shape}</text:p>")) == "Terms\n\nFee 5"
    assert text(odt(f"<text:p>Terms</text:p>{shape}")) == "Terms\n\nFee 5"


def test_nothing_that_a_search_needs_is_escaped_or_starred(text):
    words = paragraph(
        run("Fee: ", "<w:b/>"), run("$1"), run("0", "<w:b/>"), run(" us_east*2 [a] <b>")
    )
    assert text(docx(words, paragraph(run("# 1")))) == "**Fee:** $10 us_east*2 [a] <b>\n\n\\# 1"


def test_what_cannot_be_read_is_marked_and_told(convert):
    sign = '<w:r><w:sym w:font="Private Signs" w:char="F041"/></w:r>'
    converted = convert("a.docx", docx(paragraph(run("5"), sign), '<w:altChunk r:id="r9"/>'))
    assert converted.text == "5[Not read: a symbol]\n\n[Not read: an embedded document]"
    assert converted.notices == (NOT_ALL_READ,)
    chart = '<text:p><draw:frame><draw:object xlink:href="./Object 1"/></draw:frame></text:p>'
    assert convert("a.odt", odt(chart)).text == "[Not read: an embedded object]"


def test_text_that_is_tiny_or_blacked_out(convert):
    def each(tiny, black):
        return [("Fee ", None), ("secret ", tiny), ("is ", None), ("9", black), ("9 EUR", black)]

    new = each('<w:sz w:val="2"/>', '<w:highlight w:val="black"/>')
    old = each(struct.pack("<HH", 0x4A43, 2), struct.pack("<HB", 0x2A0C, 1))
    styles = (
        '<style:style style:name="tiny" style:family="text"><style:text-properties '
        'fo:font-size="1pt"/></style:style><style:style style:name="black" style:family="text">'
        '<style:text-properties fo:color="#000000" fo:background-color="#000000"/></style:style>'
    )
    spans = "".join(span(style, words) for words, style in each("tiny", "black"))
    colours = r"{\colortbl;\red255\green255\blue0;\red0\green0\blue0;}"
    for data in (
        docx(paragraph(*(run(words, look or "") for words, look in new))),
        doc(*((words, look or b"") for words, look in old)),
        odt(f"<text:p>{spans}</text:p>", styles),
        rtf(colours + r"{\highlight1 Fee }{\fs2 secret }is {\highlight2 9}{\highlight2 9 EUR}"),
    ):
        converted = convert("a.doc", data)
        assert converted.text == "Fee is [Not read: blacked out]"
        assert converted.notices == (HIDDEN_TEXT, NOT_ALL_READ)


def test_white_text_goes_only_where_the_paper_is_surely_white(text):
    white, dark = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="003366"/>'
    bare = paragraph(run("Fee"), run(" ", white), run("secret", white), run("5"))
    shaded = paragraph(run("Banner", white), properties=dark), paragraph(run("Tag", white + dark))
    table = word_table([word_cell(run("Day", white)), "Hours"], ["Mon", "9"])
    assert text(docx(bare, *shaded, table)).startswith("Fee 5\n\nBanner\n\nTag\n\n| Day | Hours |")
    assert "secret" in text(docx(bare, paragraph("<w:r><w:pict/></w:r>")))


def test_a_doc_keeps_double_strikes_and_text_that_is_moved_up_or_down(text):
    up, down = (struct.pack("<Hh", 0x4845, height) for height in (8, -6))
    runs = ("10", b""), ("6", up), (" CO", b""), ("2", down), (" ", b""), ("45", b"\x53\x2a\1")
    assert text(doc(*runs)) == "10⁶ CO₂ ~~45~~"


def test_a_table_within_a_table_of_a_doc_keeps_its_rows(text):
    inner = "Month / 10<br>Year / 100<br>Life / (empty)"
    assert f"| Basic | From:<br>{inner} |\n| Plus | 20 |" in text(SAVED_DOC.read_bytes())


def test_a_style_without_an_id_is_the_style_of_no_text(convert):
    spacer = '<w:style w:type="paragraph"><w:rPr><w:sz w:val="2"/></w:rPr></w:style>'
    converted = convert("a.docx", docx(f"<w:p>{run('Fee 5')}</w:p>", styles=spacer))
    assert (converted.text, converted.notices) == ("Fee 5", ())


def test_a_table_that_only_places_other_tables_leaves_them_whole(convert):
    inner = word_table(["Item", "Price"], ["Tea", "4"])
    report = word_table(["Prices", ""], [f"<w:tc>{inner}<w:p/></w:tc>", ""])
    assert convert("a.docx", docx(report)).text == (
        "Prices\n\n| Item | Price |\n| --- | --- |\n| Tea | 4 |"
    )


def test_a_file_of_word_95_is_not_called_damaged(convert):
    data = doc(("Fee", b"")).replace(b"\xec\xa5\xc1\0", b"\xdc\xa5\x68\0")
    with pytest.raises(BotsmithError, match="Word 95 or older"):
        convert("a.doc", data)


def test_an_odt_joins_neither_a_reading_aid_nor_a_groups_description_to_its_text(convert):
    ruby = "<text:ruby-base>東京</text:ruby-base><text:ruby-text>とうきょう</text:ruby-text>"
    group = "<draw:g><svg:desc>Logo</svg:desc></draw:g>"
    data = odt(f"<text:p>{group}Fee <text:ruby>{ruby}</text:ruby></text:p>")
    assert convert("a.odt", data).text == "Fee 東京(とうきょう)"
