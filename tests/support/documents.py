"""Small PDF, Office and EPUB files, written out by hand."""

import io
import zipfile
from html import escape

from tests.support.pdfs import assembled

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = "http://schemas.openxmlformats.org/{}ml/2006/main"
_WORD = f'xmlns:w="{_MAIN.format("wordprocessing")}"'
SCAN = None  # A PDF page that is only a picture.


def pdf(*pages, title="", bookmark="", locked=False):
    """A page for each text. The bookmark points to the last one."""
    picture = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    kids = " ".join(f"{7 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {'/Outlines 5 0 R' if bookmark else ''} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< /Title ({title}) >>",
        "<< /First 6 0 R /Last 6 0 R >>",
        f"<< /Title ({bookmark}) /Parent 5 0 R /Dest [{5 + 2 * len(pages)} 0 R /Fit] >>",
    ]
    for text in pages:
        lines = "".join(f"({line}) Tj T* " for line in (text or "").splitlines())
        content = picture if text is SCAN else f"BT /F 10 Tf 12 TL 40 760 Td {lines}ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R "
            "/Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    keys = f"/O <{'a' * 64}> /U <{'b' * 64}>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {keys} >> /ID [<00> <00>]"
    return assembled(objects, f"/Info 4 0 R {lock if locked else ''}")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def word_table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(*blocks, styles="", comment=""):
    styles += '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>'
    marked = '<w:p><w:r><w:commentReference w:id="0"/></w:r></w:p>' if comment else ""
    remark = f'<w:comment w:id="0" w:author="Legal">{paragraph(run(comment))}</w:comment>'
    body = f"<w:body>{''.join(blocks)}{marked}</w:body>"
    return _office(
        "word/document.xml",
        "wordprocessingml.document",
        f"<w:document {_WORD}>{body}</w:document>",
        [
            ("styles", "styles.xml", f"<w:styles {_WORD}>{styles}</w:styles>"),
            ("comments", "comments.xml", f"<w:comments {_WORD}>{remark}</w:comments>"),
        ],
    )


def xlsx(sheets, hidden=()):
    """`sheets` is `{name: rows}`."""
    space = f'xmlns="{_MAIN.format("spreadsheet")}" xmlns:r="{_OFFICE}"'
    names, parts = "", []
    for number, (name, rows) in enumerate(sheets.items()):
        state = ' state="hidden"' if name in hidden else ""
        names += f'<sheet name="{name}" sheetId="{number + 1}"{state} r:id="r{number}"/>'
        cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        sheet = f"<worksheet {space}><sheetData>{data}</sheetData></worksheet>"
        parts.append(("worksheet", f"worksheets/{number}.xml", sheet))
    workbook = f"<workbook {space}><sheets>{names}</sheets></workbook>"
    return _office("xl/workbook.xml", "spreadsheetml.sheet", workbook, parts)


def xls(rows):
    import xlwt

    workbook, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("Sheet")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    workbook.save(buffer)
    return buffer.getvalue()


def pptx(slides):
    """`slides` is `{title: text}`."""
    space = f'xmlns:p="{_MAIN.format("presentation")}" xmlns:a="{_MAIN.format("drawing")}"'
    shape = (
        "<p:sp><p:nvSpPr><p:nvPr>{}</p:nvPr></p:nvSpPr>"
        "<p:txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></p:txBody></p:sp>"
    ).format
    order, parts = "", []
    for number, (title, text) in enumerate(slides.items()):
        order += f'<p:sldId id="{256 + number}" r:id="r{number}"/>'
        shapes = shape('<p:ph type="title"/>', title) + shape("", text)
        slide = f"<p:sld {space}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"
        parts.append(("slide", f"slides/{number}.xml", slide))
    deck = f'<p:presentation {space} xmlns:r="{_OFFICE}"><p:sldIdLst>{order}</p:sldIdLst>'
    kind = "presentationml.presentation"
    return _office("ppt/presentation.xml", kind, f"{deck}</p:presentation>", parts)


def epub(title, description, chapter):
    about = f"<dc:title>{title}</dc:title><dc:description>{description}</dc:description>"
    return package(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": (
                '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
                '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'
            ),
            "book.opf": (
                '<package xmlns="http://www.idpf.org/2007/opf">'
                f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">{about}</metadata>'
                '<manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
                '</manifest><spine><itemref idref="a"/></spine></package>'
            ),
            "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{chapter}</body></html>',
        }
    )


def package(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def _office(main, kind, text, parts):
    """`parts` are the `(relation, path, text)` that the main part points to."""
    folder, _, name = main.partition("/")
    media_type = f"application/vnd.openxmlformats-officedocument.{kind}.main+xml"
    return package(
        {
            "[Content_Types].xml": (
                f'<Types xmlns="{_PACKAGE}/content-types">'
                f'<Override PartName="/{main}" ContentType="{media_type}"/></Types>'
            ),
            "_rels/.rels": _relations([("officeDocument", main, text)]),
            f"{folder}/_rels/{name}.rels": _relations(parts),
            main: text,
            **{f"{folder}/{path}": part for _, path, part in parts},
        }
    )


def _relations(parts):
    lines = "".join(
        f'<Relationship Id="r{number}" Type="{_OFFICE}/{relation}" Target="{path}"/>'
        for number, (relation, path, _) in enumerate(parts)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{lines}</Relationships>'
