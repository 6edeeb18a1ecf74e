"""Scans and photos, with the extra for text recognition and without it."""

import socket
from io import BytesIO

import pypdfium2
import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert import formats
from botsmith.knowledge.convert.writing import blocks, notices
from tests.support.changing import add
from tests.support.pdfs import bar, document, lines, photographed, picture, table, text
from tests.support.sandbox import write_tree

ROWS = [["Item", "Basic", "Plus"], ["Setup", "25", ""], ["Repair", "480", "95"]]
PAPER = text(65, 712, "Returns are free for 30 days.") + table(ROWS)
SAID = (
    f"{blocks.OCR_MARK}\n\nReturns are free for 30 days.\n\n| Item | Basic | Plus |\n"
    "| --- | --- | --- |\n| Setup | 25 |  |\n| Repair | 480 | 95 |"
)
STAMP = "Scanned with the office copier on floor two"


@pytest.fixture
def _without_ocr(monkeypatch):
    monkeypatch.setattr(formats, "has_ocr", lambda: False)


def test_a_scan_is_read_and_marked_with_no_download(convert, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    converted = convert("a.pdf", photographed(PAPER, "PDF"))
    assert converted.text == f"[Page 1]\n\n{SAID}"
    assert converted.notices == (notices.READ_BY_OCR,)


@pytest.mark.parametrize(("kind", "turn"), [("JPEG", 2), ("PNG", 90)])
def test_a_photo_is_read_whichever_way_up_it_is(convert, kind, turn):
    assert convert(f"a.{kind}", photographed(PAPER, kind, turn)).text == SAID


def test_a_folders_logos_and_photos_are_neither_documents_nor_failures(bot, home):
    logo = photographed(bar(60, 600, 80, 80) + text(150, 630, "ACME", size=30))
    write_tree(home, {"f/logo.png": logo, "f/torn.jpg": "x", "f/fees.png": photographed(PAPER)})
    outcomes = {each.origin: each.status for each in add(bot, ["f"])}
    assert outcomes == {"f/logo.png": "skipped", "f/torn.jpg": "skipped", "f/fees.png": "added"}


@pytest.mark.usefixtures("_without_ocr")
class TestWithoutTheExtra:
    @pytest.mark.parametrize(
        ("name", "data"),
        [("a.pdf", document(picture() + text(30, 15, STAMP))), ("a.jpg", b"\xff\xd8\xff")],
        ids=["a stamped scan", "a photo"],
    )
    def test_the_user_is_told_how_to_get_it(self, convert, name, data):
        with pytest.raises(BotsmithError, match=r'It is a scan .* install --force "\.\[ocr\]"'):
            convert(name, data)

    def test_scanned_pages_among_others_are_named_and_marked(self, convert):
        pages = text(60, 700, "Typed"), picture(), picture() + text(30, 15, STAMP)
        converted = convert("a.pdf", document(*pages))
        gap = "[Not read: a scanned page]"
        assert converted.text == (
            f"[Page 1]\n\nTyped\n\n[Page 2]\n\n{gap}\n\n[Page 3]\n\n{gap}\n\n{STAMP}"
        )
        assert converted.notices == (notices.scanned_pages([2, 3]),)

    def test_text_on_a_background_is_no_scan(self, convert):
        letter = picture() + lines(90, 600, ["A letter on the company's own paper."] * 5)
        cover = picture(grey="30") + text(90, 600, "The annual report of the shop", style="1 g")
        assert convert("a.pdf", document(letter, cover)).notices == ()


def test_a_stretched_scan_is_read_and_keeps_the_copiers_stamp(convert):
    scan = pypdfium2.PdfDocument(photographed(PAPER, "PDF"))[0]
    pdf = pypdfium2.PdfDocument(document(text(30, 15, STAMP)))
    page, image = pdf[0], pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(scan.render())
    image.set_matrix(pypdfium2.PdfMatrix().scale(612, 740).translate(0, 40))
    page.insert_obj(image)
    page.gen_content()
    pdf.save(saved := BytesIO())
    found = convert("a.pdf", saved.getvalue()).text
    assert "Returns are free for 30 days." in found
    assert found.count(STAMP) == 1
