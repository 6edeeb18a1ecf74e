"""A fault of ours says so, is logged, and costs one file."""

import logging
import os
import threading

import pytest

from botsmith.base import children
from botsmith.base.errors import BotsmithError
from botsmith.base.log import logger
from botsmith.knowledge.convert.office import delimited, word
from botsmith.knowledge.convert.office.package import Corrections
from tests.support.changing import add
from tests.support.documents import docx, paragraph, pdf, run
from tests.support.sandbox import write_tree

BROKEN_WORKER = """
import os, sys
from botsmith.knowledge.convert.__main__ import serve
from botsmith.knowledge.convert.pdf import pages
sound = pages.convert
def convert(material):
    if b"One" in material.data:
        print("Last words on https://me:hunter2@a.test/?key=hunter2", file=sys.stderr)
        {fault}
    return sound(material)
pages.convert = convert
serve()
"""


@pytest.fixture(autouse=True)
def _verbose(caplog, monkeypatch):
    monkeypatch.setattr(logger, "propagate", True)
    caplog.set_level(logging.DEBUG, logger.name)


@pytest.mark.parametrize(
    ("fault", "logged"), [("1 / 0", "ZeroDivisionError"), ("os._exit(3)", "status 3")]
)
def test_a_fault_in_a_worker(bot, home, monkeypatch, caplog, fault, logged):
    start, script = children.in_background, BROKEN_WORKER.format(fault=fault)
    monkeypatch.setattr(
        children, "in_background", lambda command, **how: start([command[0], "-c", script], **how)
    )
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    write_tree(home, {"a.pdf": pdf("One"), "b.pdf": pdf("Two")})
    first, second = add(bot, ["a.pdf", "b.pdf"])
    assert first.message.startswith("Botsmith itself went wrong")
    assert second.status == "added"
    failed, sound = (line for line in caplog.messages if line.startswith("Converting"))
    assert logged in failed and "Last words" in failed and "hunter2" not in failed
    assert "\n" not in sound


def test_a_fault_in_this_process(bot, home, monkeypatch, caplog):
    monkeypatch.setattr(delimited, "convert", lambda _: 1 / 0)
    write_tree(home, {"a.csv": "a,b", "b.md": "Text"})
    first, second = add(bot, ["a.csv", "b.md"])
    assert first.message.startswith("Botsmith itself went wrong (ZeroDivisionError")
    assert second.status == "added"
    assert "Traceback" in caplog.text


def test_a_file_that_we_broke_is_not_called_damaged(convert, monkeypatch):
    monkeypatch.setattr(word, "corrections", lambda _: Corrections({"word/document.xml": b"?"}, ""))
    with pytest.raises(AssertionError, match="our corrections"):
        convert("a.docx", docx(paragraph(run("vanish"))))


def test_a_torn_office_file_is_never_called_our_fault(convert):
    sound = docx(paragraph(run("vanish")))
    causes = set()
    for at in range(0, len(sound), 3):
        try:
            convert("a.docx", sound[:at] + bytes([sound[at] ^ 0xFF]) + sound[at + 1 :])
        except BotsmithError as error:
            causes.add(str(error).partition(".")[0])
    assert "It is damaged" in causes


def test_the_deadline_is_for_each_page_so_that_a_long_scan_is_not_cut_off(bot, home, monkeypatch):
    deadlines = []

    class Deadline(threading.Timer):
        def start(self):
            assert all(each.finished.is_set() for each in deadlines)
            deadlines.append(self)
            super().start()

    monkeypatch.setattr(threading, "Timer", Deadline)
    write_tree(home, {"a.pdf": pdf("One", "Two", "Three")})
    assert add(bot, ["a.pdf"])[0].status == "added"
    assert len(deadlines) == 4
