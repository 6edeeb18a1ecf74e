"""White text is left out where the paper is surely white, and kept when in doubt."""

import io
from pathlib import Path

import pytest
import xlwt

from botsmith.knowledge.convert.writing.notices import HIDDEN_TEXT
from tests.support.documents import open_document

WHITE = '<style:text-properties fo:color="#ffffff" fo:background-color="transparent"/>'


def styles(family):
    dark = f'<style:{family}-properties fo:background-color="#000080"/>'
    return "".join(
        f'<style:style style:name="{name}" style:family="{family}">{inside}</style:style>'
        for name, inside in {"bare": WHITE, "dark": dark + WHITE}.items()
    )


def odt(doubt):
    line = '<text:p text:style-name="{}">{}</text:p>'
    body = line.format("bare", "secret") + line.format("dark", "Banner")
    shape = '<text:p><draw:rect text:anchor-type="paragraph"/></text:p>'
    return open_document("text", body + shape * doubt, styles("paragraph"))


def ods(doubt):
    cell = '<table:table-cell table:style-name="{}"><text:p>{}</text:p></table:table-cell>'
    cells = cell.format("dark", "Banner") + cell.format("bare", "secret")
    row = f"<table:table-row>{cells}</table:table-row>"
    rules = '<c:conditional-formats xmlns:c="urn:c"/>' * doubt
    return open_document(
        "spreadsheet", f"<table:table>{row}{rules}</table:table>", styles("table-cell")
    )


def odp(doubt):
    box = (
        '<draw:page draw:master-page-name="M"><draw:frame draw:style-name="g"><draw:text-box>'
        '<text:p text:style-name="bare">secret</text:p><text:p text:style-name="dark">Banner'
        "</text:p></draw:text-box></draw:frame></draw:page>"
    )
    unfilled = (
        '<style:style style:name="g" style:family="graphic">'
        '<style:graphic-properties draw:fill="none"/></style:style>'
    )
    master = f'<style:master-page style:name="M">{"<draw:rect/>" * doubt}</style:master-page>'
    return open_document("presentation", box, styles("paragraph") + unfilled, master)


def rtf(doubt):
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"
    body = r"\pard\cbpat2\plain\cf1 Banner\par\pard secret\par" + r"{\shp{\*\shpinst}}" * doubt
    return rf"{{\rtf1\ansi{colours}{body}}}"


def xls(doubt):
    book, fill = xlwt.Workbook(), "; pattern: pattern solid, fore_colour blue"
    sheet = book.add_sheet("S")
    sheet.write(0, 0, "Banner", xlwt.easyxf(f"font: colour white{fill}"))
    sheet.write(0, 1, "secret", xlwt.easyxf(f"font: colour white{fill * doubt}"))
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("doubt", [False, True])
@pytest.mark.parametrize("make", [odt, odp, ods, rtf, xls])
def test_it_goes_only_from_bare_paper(convert, make, doubt):
    converted = convert(f"a.{make.__name__}", make(doubt))
    assert "Banner" in converted.text
    assert ("secret" in converted.text) == doubt
    assert (HIDDEN_TEXT in converted.notices) != doubt


def test_a_doc_keeps_it_on_every_kind_of_fill(convert):
    saved = Path(__file__).parents[1] / "fixtures/office/libreoffice.doc"
    converted = convert("a.doc", saved.read_bytes())
    kept = "Open daily\n\nKEPT shaded\n\nKEPT run\n\nKEPT marker\n\n| KEPT cell |"
    assert converted.text.startswith(kept) and converted.notices == (HIDDEN_TEXT,)
