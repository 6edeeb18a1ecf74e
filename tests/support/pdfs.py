"""PDF pages, drawn piece by piece. Places are in points from the bottom left of the page."""

from io import BytesIO

_FONTS = {
    "Helvetica": "/Encoding /WinAnsiEncoding",
    "Courier": "/Encoding /WinAnsiEncoding",
    "Symbol": "",
    "OpenSymbol": "/Encoding /WinAnsiEncoding",
    "ZapfDingbats": "",
    "Wingdings": "/Encoding /WinAnsiEncoding",
}
WHITE, BLACK = "1 g", "0 g"


def text(x, y, words, *, size=10, font="Helvetica", style=""):
    return flow(x, y, piece(words, size=size, font=font), style=style)


def piece(words, *, size=10, rise=0, font="Helvetica"):
    escaped = words.replace("\\", "\\\\").replace("(", r"\(").replace(")", r"\)")
    return f"/{font} {size} Tf {rise} Ts ({escaped}) Tj "


def flow(x, y, *pieces, style=""):
    """Pieces that follow one another on a line."""
    return f"q {style} BT {x} {y} Td {''.join(pieces)}ET Q\n"


def lines(x, y, rows, **how):
    return "".join(text(x, y - 12 * at, row, **how) for at, row in enumerate(rows))


def line(*points):
    steps = (f"{x} {y} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))
    return f"q 0.5 w {' '.join(steps)} S Q\n"


def bar(x, y, width, height, style=BLACK):
    return f"q {style} {x} {y} {width} {height} re f Q\n"


def frame(x, y, width, height):
    return f"q 0.5 w {x} {y} {width} {height} re S Q\n"


def picture(x=0, y=0, width=612, height=792, grey="F0"):
    image = f"BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID {grey}> EI"
    return f"q {width} 0 0 {height} {x} {y} cm {image} Q\n"


def table(rows, *, top=700, left=60, width=90, rules="grid", right_aligned=False):
    """`rules` is "grid", "across" or "none". Figures are set in Courier, whose widths are known."""
    drawn = ""
    for number, row in enumerate(rows):
        y = top - 18 * (number + 1)
        for column, cell in enumerate(row):
            x = left + width * column
            indent = width - 5 - 6 * len(cell) if right_aligned and column else 5
            drawn += text(x + indent, y + 5, cell, font="Courier") if cell else ""
            drawn += frame(x, y, width, 18) if rules == "grid" else ""
        if rules == "across":
            drawn += line((left, y), (left + width * len(row), y))
    return drawn


def annotation(kind, box, more=""):
    return f"<< /Type /Annot /Subtype /{kind} /Rect [{' '.join(map(str, box))}] {more} >>"


def document(*pages, annotations=(), rotate=0, listed_fields=True):
    """A page for each content. The annotations are on the first."""
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} {more} >>"
        for name, more in _FONTS.items()
    )
    states = "/ExtGState << /Clear << /ca 0 >> /Half << /ca 0.4 >> /Marker << /BM /Multiply >> >>"
    marks = [f"{4 + at} 0 R" for at in range(len(annotations))]
    fields = (mark for mark, each in zip(marks, annotations, strict=True) if "/Widget" in each)
    form = f"/AcroForm << /Fields [{' '.join(fields)}] >>" if listed_fields else ""
    kids = " ".join(f"{4 + len(marks) + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {form} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        f"<< /Font << {fonts} >> {states} >>",
        *annotations,
    ]
    for at, content in enumerate(pages):
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Resources 3 0 R /Contents {len(objects) + 2} 0 R "
            f"/Rotate {rotate} /Annots [{'' if at else ' '.join(marks)}] >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    return assembled(objects)


def assembled(objects, trailer=""):
    """A file of these objects, numbered from 1, of which the first is the catalog."""
    body, places = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    end = f"<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}"
    return f"{body}{places}trailer\n{end}\n%%EOF\n".encode("cp1252")


def photographed(content, kind="PNG", turn=0):
    """The top of a page, as a picture in the format `kind`."""
    import pypdfium2

    page = pypdfium2.PdfDocument(document(content))[0]
    image = page.render(scale=2, crop=(40, 560, 240, 60)).to_pil()
    image.rotate(turn, expand=True, fillcolor="white").save(saved := BytesIO(), kind)
    return saved.getvalue()
