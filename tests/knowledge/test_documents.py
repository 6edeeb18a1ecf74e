"""PDF, Office and EPUB files."""

import os
import signal
import struct
import subprocess

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from botsmith.knowledge.convert.formats import HIDDEN_TEXT
from tests.support import documents
from tests.support.changing import add
from tests.support.documents import SCAN, docx, paragraph, pdf, run
from tests.support.sandbox import write_tree

PRICES = "| Item | Price |\n| --- | --- |\n| Tea | 4 |"
VANISH = "<w:vanish/>"


def test_a_pdf_has_page_numbers_to_cite_and_its_bookmarks_as_headings(convert):
    converted = convert(
        "a.PDF", pdf("Refund rules\nCafé", "", "# 3", title="x.doc", bookmark="End")
    )
    assert converted.title == "Refund rules"
    assert converted.text == "[Page 1]\n\nRefund rules\nCafé\n\n[Page 3]\n\n## End\n\n\\# 3"


def test_scanned_pages_among_others_are_named(convert):
    converted = convert("a.pdf", pdf("Text", SCAN, title="Annual report"))
    assert converted.title == "Annual report"
    assert "only pictures were left out (2)" in converted.notices[0]


def test_word_keeps_headings_tables_and_comments(convert):
    table = documents.word_table(["Item", "Price"], ["Tea", "4"])
    converted = convert("a.docx", docx(paragraph(run("Menu"), style="H"), table, comment="Check"))
    assert converted.text == f"# Menu\n\n{PRICES}\n\n## Comments in the margin\n\n- Legal: Check"
    assert converted.notices == ()


def test_hidden_runs_are_dropped_however_they_are_hidden(convert):
    styles = (
        f'<w:style w:styleId="Ghost"><w:rPr>{VANISH}</w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Ghost"/></w:style>'
    )
    data = docx(
        paragraph(run("One"), run("SECRET", VANISH), run("SECRET", '<w:rStyle w:val="Heir"/>')),
        paragraph(run("SECRET"), run("Two", '<w:vanish w:val="0"/>'), style="Ghost"),
        styles=styles,
    )
    converted = convert("a.docx", data)
    assert (converted.text.split(), converted.notices) == (["One", "Two"], (HIDDEN_TEXT,))


def test_slides_keep_their_titles(convert):
    text = convert("a.pptx", documents.pptx({"Goals": "Grow", "Risks": "Rain"})).text
    assert text.strip() == "## Goals\n\nGrow\n\n## Risks\n\nRain"


def test_a_sheet_finds_its_header_under_a_title(convert):
    rows = [["Price list"], [], ["Item", "Price"], ["Tea", "4"]]
    for name, data in {"a.xlsx": documents.xlsx({"S": rows}), "a.XLS": documents.xls(rows)}.items():
        assert convert(name, data).text.strip() == f"Price list\n\n{PRICES}"


def test_sheets_are_named_and_hidden_ones_pointed_out(convert):
    sheets = {"Tea": [["a|b"]], "Coffee": [["c"]], "Margins": [["SECRET"]]}
    converted = convert("a.xlsx", documents.xlsx(sheets, hidden=["Margins"]))
    assert converted.text.strip() == "## Tea\n\n| a\\|b |\n| --- |\n\n## Coffee\n\n| c |\n| --- |"
    assert "Hidden sheets" in converted.notices[0]


def test_a_book_keeps_its_description_and_drops_hidden_text(convert):
    chapter = '<h1>One</h1><p>Seen</p><p hidden="">SECRET</p>'
    converted = convert("a.epub", documents.epub("Tales", "Short ones", chapter))
    assert converted.text == (
        "# Tales\n\n# One\n\nSeen\n\n## About this book\n\n- Description: Short ones"
    )
    assert converted.notices == (HIDDEN_TEXT,)


def test_the_bytes_count_for_more_than_the_name(convert):
    assert "Hello" in convert("a.docx", pdf("Hello")).text
    export = "<table><tr><th>Item<th>Price<tr><td>Tea<td>4</table>"
    assert convert("export.xls", export).text == PRICES


def swollen(data):
    """A package whose first part says that it unpacks to 600 MB."""
    at = data.index(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", 600_000_000) + data[at + 4 :]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", pdf(SCAN, SCAN), "a scan"),
        ("a.pdf", pdf("Text", locked=True), "password"),
        ("a.pdf", pdf("Text")[:200], "damaged"),
        ("a.docx", docx(paragraph(run("Text")))[:300], "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.docx", swollen(docx()), "limit of 500 MB"),
        ("a.docx", documents.package({"a.txt": "Text"}), "cannot read this kind"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(convert, name, data, cause):
    with pytest.raises(BotsmithError, match=cause):
        convert(name, data)


def test_of_forty_pdfs_a_scan_and_a_damaged_one_are_named(bot, home, stored, botsmith):
    write_tree(home, {f"papers/{n}.pdf": pdf(f"Finding number {n}") for n in range(38)})
    write_tree(home, {"papers/scan.pdf": pdf(SCAN), "papers/torn.pdf": pdf("Text")[:200]})
    lines = botsmith("knowledge", "add", "papers", "--bot", "desk", status=1).stdout.splitlines()
    assert len(stored()) == 38
    assert lines[-3].startswith("Failed papers/scan.pdf: It is a scan")
    assert lines[-2].startswith("Failed papers/torn.pdf: It is damaged")
    assert lines[-1].startswith("38 added") and lines[-1].endswith("2 failed.")


@pytest.mark.parametrize(("fault", "cause"), [("SIGKILL", "damaged"), ("SIGSTOP", "timed out")])
def test_a_converter_that_dies_or_hangs_costs_one_file(bot, home, monkeypatch, fault, cause):
    start, started = subprocess.Popen, []

    def first_one_fails(*arguments, **options):
        started.append(start(*arguments, **options))
        if len(started) == 1:
            started[0].send_signal(getattr(signal, fault))
        monkeypatch.setattr(
            limits, "PATIENCE", 0.05 if started[1:] == [] and "STOP" in fault else 60
        )
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", first_one_fails)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    write_tree(home, {"a.pdf": pdf("One"), "b.pdf": pdf("Two")})
    first, second = add(bot, ["a.pdf", "b.pdf"])
    assert cause in first.message
    assert second.status == "added"
    assert all(process.poll() is not None for process in started)


def test_a_converter_imports_nothing_from_the_current_folder(bot, home):
    write_tree(home, {"a.pdf": pdf("Text"), "pypdfium2.py": "raise SystemExit"})
    assert add(bot, ["a.pdf"])[0].status == "added"
