"""What holds for a document of any format: how it is known, refused and converted."""

import os
import signal
import struct
from contextlib import contextmanager

import pytest

from botsmith.base import children
from botsmith.base.errors import BotsmithError
from botsmith.fetch import limits
from tests.support import documents
from tests.support.changing import add
from tests.support.documents import SCAN, docx, paragraph, pdf, run
from tests.support.sandbox import write_tree

PRICES = "| Item | Price |\n| --- | --- |\n| Tea | 4 |"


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


@pytest.mark.parametrize(
    ("fault", "cause"), [("SIGKILL", "Botsmith itself"), ("SIGSTOP", "timed out")]
)
def test_a_converter_that_dies_or_hangs_costs_one_file(bot, home, monkeypatch, fault, cause):
    start, started = children.in_background, []

    @contextmanager
    def first_one_fails(*arguments, **options):
        with start(*arguments, **options) as process:
            started.append(process)
            if len(started) == 1:
                process.send_signal(getattr(signal, fault))
            is_stopped = started[1:] == [] and "STOP" in fault
            monkeypatch.setattr(limits, "PATIENCE", 0.05 if is_stopped else 60)
            yield process

    monkeypatch.setattr(children, "in_background", first_one_fails)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    write_tree(home, {"a.pdf": pdf("One"), "b.pdf": pdf("Two")})
    first, second = add(bot, ["a.pdf", "b.pdf"])
    assert cause in first.message
    assert second.status == "added"
    assert all(process.poll() is not None for process in started)


def test_a_converter_imports_nothing_from_the_current_folder(bot, home):
    write_tree(home, {"a.pdf": pdf("Text"), "pypdfium2.py": "raise SystemExit"})
    assert add(bot, ["a.pdf"])[0].status == "added"
