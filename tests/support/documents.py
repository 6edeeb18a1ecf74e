"""Small PDF, Office and EPUB files, written out by hand."""

import io
import struct
import zipfile
from html import escape

from tests.support.pdfs import assembled

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = "http://schemas.openxmlformats.org/{}ml/2006/main"
_WORD = f'xmlns:w="{_MAIN.format("wordprocessing")}" xmlns:r="{_OFFICE}"'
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


def paragraph(*runs, style="Normal", properties=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{"".join(runs)}</w:p>'


def word_cell(*runs, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(*runs)}</w:tc>"


def word_table(*rows):
    """A cell is its text, or what `word_cell` gives."""
    cells = ((x if x.startswith("<w:") else word_cell(run(x)) for x in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in map(''.join, cells))}</w:tbl>"


def docx(*blocks, styles="", comment="", links=(), **parts):
    """`parts` are the insides of `footer`, `footnotes` or `numbering`.

    The ids of the links, and then of the parts, are r0, r1 and so on.
    """
    styles += '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>'
    marked = '<w:p><w:r><w:commentReference w:id="0"/></w:r></w:p>' if comment else ""
    remark = f'<w:comment w:id="0" w:author="Legal">{paragraph(run(comment))}</w:comment>'
    body = f"<w:body>{''.join(blocks)}{marked}</w:body>"
    parts |= {"styles": styles, "comments": parts.get("comments", remark)}
    return _office(
        "word/document.xml",
        "wordprocessingml.document",
        f"<w:document {_WORD}>{body}</w:document>",
        [
            *(("hyperlink", address, None) for address in links),
            *((x, f"{x}.xml", f"<w:{x} {_WORD}>{text}</w:{x}>") for x, text in parts.items()),
        ],
    )


def xlsx(sheets, hidden=(), styles="", book="", **parts):
    """`sheets` is `{name: rows}` or `{name: XML}`. A cell is a text, a number or its XML.

    `parts` are what the first sheet points to, by the kind of relation.
    """
    space = f'xmlns="{_MAIN.format("spreadsheet")}" xmlns:r="{_OFFICE}"'
    names, listed = "", []
    for number, (name, rows) in enumerate(sheets.items()):
        state = ' state="hidden"' if name in hidden else ""
        names += f'<sheet name="{name}" sheetId="{number + 1}"{state} r:id="r{number}"/>'
        sheet = f"<worksheet {space}>{rows if isinstance(rows, str) else sheet_data(rows)}"
        listed.append(("worksheet", f"worksheets/{number}.xml", f"{sheet}</worksheet>"))
    listed.append(("styles", "styles.xml", f"<styleSheet {space}>{styles}</styleSheet>"))
    workbook = f"<workbook {space}><sheets>{names}</sheets>{book}</workbook>"
    beside = _beside("xl/worksheets/0.xml", parts)
    return _office("xl/workbook.xml", "spreadsheetml.sheet", workbook, listed, beside)


def sheet_data(rows, hidden=()):
    def cell(value):
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        is_xml = value.startswith(("<c>", "<c "))
        return value if is_xml else f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    lines = (
        f'<row hidden="{at in hidden:d}">{"".join(map(cell, row))}</row>'
        for at, row in enumerate(rows)
    )
    return f"<sheetData>{''.join(lines)}</sheetData>"


def xls(rows):
    import xlwt

    workbook, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("Sheet")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    workbook.save(buffer)
    return buffer.getvalue()


def shape(text, at=None, holder="", about=""):
    """A slide's text box. `text` may be its paragraph's XML, and `at` is its left and top."""
    inside = text if text.startswith("<") else f"<a:r><a:t>{text}</a:t></a:r>"
    frame = '<a:xfrm><a:off x="{}" y="{}"/><a:ext cx="30" cy="10"/></a:xfrm>'
    return (
        f"<p:sp><p:nvSpPr><p:cNvPr {about}/><p:nvPr>{holder}</p:nvPr></p:nvSpPr>"
        f"<p:spPr>{frame.format(*at) if at else ''}</p:spPr>"
        f"<p:txBody><a:p>{inside}</a:p></p:txBody></p:sp>"
    )


def slide(shapes, about="", kind="sld"):
    space = f'xmlns:p="{_MAIN.format("presentation")}" xmlns:a="{_MAIN.format("drawing")}"'
    return f"<p:{kind} {space} {about}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:{kind}>"


def pptx(slides, size=(200, 150), **parts):
    """`slides` is `{title: text}`, or a list of what `slide` gives. `parts` are the first one's."""
    if isinstance(slides, dict):
        holder = '<p:ph type="title"/>'
        slides = [slide(shape(x, holder=holder) + shape(text)) for x, text in slides.items()]
    order = "".join(f'<p:sldId id="{256 + at}" r:id="r{at}"/>' for at in range(len(slides)))
    deck = (
        f'<p:presentation xmlns:p="{_MAIN.format("presentation")}" xmlns:r="{_OFFICE}">'
        f'<p:sldIdLst>{order}</p:sldIdLst><p:sldSz cx="{size[0]}" cy="{size[1]}"/>'
        "</p:presentation>"
    )
    listed = [("slide", f"slides/{at}.xml", each) for at, each in enumerate(slides)]
    beside = _beside("ppt/slides/0.xml", parts)
    return _office("ppt/presentation.xml", "presentationml.presentation", deck, listed, beside)


def open_document(kind, body, styles="", pages=""):
    """`kind` is text, spreadsheet or presentation."""
    names = {x: x for x in ("office", "style", "text", "table", "presentation", "form")}
    names |= {"draw": "drawing", "svg": "svg-compatible", "fo": "xsl-fo-compatible"}
    space = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in names.items()
    )
    space += ' xmlns:xlink="http://www.w3.org/1999/xlink"'
    space += ' xmlns:dc="http://purl.org/dc/elements/1.1/"'
    return package(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f"<office:document-content {space}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}>"
            "</office:body></office:document-content>",
            "styles.xml": f"<office:document-styles {space}><office:master-styles>{pages}"
            "</office:master-styles></office:document-styles>",
        }
    )


def doc(*runs, footer="", forms=b""):
    """A Word 97 file of `(text, properties)` runs, in one byte a letter. Font 1 is Symbol."""
    body = "".join(text for text, _ in runs) + "\r"
    text = (body + footer).encode("cp1252")
    page, offset = bytearray(512), 2048
    for at, (words, properties) in enumerate([*runs, ("\r" + footer, b"")]):
        struct.pack_into("<II", page, 4 * at, offset, offset := offset + len(words))
        page[128 + 16 * at : 129 + 16 * at + len(properties)] = [len(properties), *properties]
    places = range(64, 64 + 8 * (len(runs) + 1), 8)
    page[4 * len(places) + 4 : 5 * len(places) + 4], page[511] = places, len(places)
    fonts = (bytes(39) + f"{name}\0".encode("utf-16-le") for name in ("Arial", "Symbol"))
    sections = {
        0xFA: struct.pack("<III", 2048, offset, 2),
        0x112: b"\2\0\0\0" + b"".join(bytes([len(each)]) + each for each in fonts),
        0x1A2: struct.pack("<BIIIHIH", 2, 16, 0, len(text), 0, 1 << 30 | 4096, 0),
    }
    header, table = bytearray(1024), b""
    struct.pack_into("<HH", header, 0, 0xA5EC, 0xC1)
    struct.pack_into("<III", header, 0x4C, len(body), 0, len(footer))
    for at, data in sections.items():
        struct.pack_into("<II", header, at, len(table), len(data))
        table += data
    stream = bytes(header + page + bytes(512) + text)
    return compound_file({"Data": forms, "0Table": table, "WordDocument": stream})


def compound_file(streams, folder=""):
    """Each stream takes eight sectors, the fewest that are stored in the ordinary way.

    With a `folder`, the root has it between the first two streams, and it has the rest.
    """
    after = [at + 2 if at + 1 < len(streams) else -1 for at in range(len(streams))]
    if folder:
        after[:2] = len(streams) + 1, -1
    entries = [("Root Entry", 5, -1, 1, -2, 0)]
    for at, name in enumerate(streams):
        entries.append((name, 2, after[at], -1, 8 * at, 4096))
    entries += [(folder, 1, 2, 3, 0, 0)] * bool(folder)
    directory = b"".join(
        struct.pack(
            "<64sHBBiii36xiQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, *to
        )
        for name, kind, *to in entries
    )
    used = 8 * len(streams)
    chain = [-2 if at % 8 == 7 else at + 1 for at in range(used)] + [used + 1, -2, -3]
    sizes = struct.pack("<16x5H10xii4x", 0x3E, 3, 0xFFFE, 9, 6, 1, used)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + sizes
    header += struct.pack("<6i", 4096, -2, 0, -2, 0, used + 2)
    return b"".join(
        [
            header.ljust(512, b"\xff"),
            *(each.ljust(4096, b"\0") for each in streams.values()),
            directory.ljust(1024, b"\0"),
            struct.pack(f"<{len(chain)}i", *chain).ljust(512, b"\xff"),
        ]
    )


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


def _beside(name, parts):
    folder, _, file = name.rpartition("/")
    listed = [
        (kind, text, None) if kind == "hyperlink" else (kind, f"{kind}.xml", text)
        for kind, text in parts.items()
    ]
    files = {f"{folder}/{path}": text for _, path, text in listed if text}
    return files | {f"{folder}/_rels/{file}.rels": _relations(listed)}


def _office(main, kind, text, parts, others=()):
    """`parts` are the `(relation, path, text)` that the main part points to. A link has no text."""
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
            **{f"{folder}/{path}": part for _, path, part in parts if part},
            **dict(others),
        }
    )


def _relations(parts):
    lines = "".join(
        f'<Relationship Id="r{number}" Type="{_OFFICE}/{relation}" Target="{path}" '
        f'TargetMode="{"Internal" if text else "External"}"/>'
        for number, (relation, path, text) in enumerate(parts)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{lines}</Relationships>'
