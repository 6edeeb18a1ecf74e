"""No more processes are started than the files need, and none is left behind."""

import subprocess
import sys

import pytest

from botsmith.knowledge import workers
from botsmith.knowledge.convert.formats import Material
from tests.support.documents import pdf
from tests.support.sandbox import write_tree


@pytest.fixture
def started(monkeypatch):
    found = []

    class Noted(subprocess.Popen):
        def __init__(self, *command, **how):
            super().__init__(*command, **how)
            found.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return found


@pytest.mark.parametrize("source", ["", "a.pdf"])
def test_the_worker_with_a_head_start_does_the_work(tmp_path, started, source):
    write_tree(tmp_path, {"a.pdf": (data := pdf("Open daily"))})
    with workers.head_start([str(tmp_path / source)]):
        assert len(started) == 1
        with workers.Workers() as pool:
            assert "Open daily" in pool.convert(Material(data, "pdf")).text
    assert [each.poll() is not None for each in started] == [True]


def test_a_worker_that_was_never_needed_ends(started):
    with workers.head_start(["missing.pdf"]):
        assert started[0].poll() is None
    assert started[0].poll() is not None
    with workers.Workers() as pool:
        assert "Open daily" in pool.convert(Material(pdf("Open daily"), "pdf")).text


def test_plain_text_needs_no_worker(started):
    with workers.head_start(["notes.md", "a\0b"]):
        assert not started


def test_a_worker_for_a_pdf_loads_no_helper_until_it_is_used():
    script = (
        "import sys; from botsmith.knowledge.convert.__main__ import serve; serve(); "
        "assert 'pypdfium2' in sys.modules and 'tempfile' not in sys.modules; "
        "import ctypes.util; from ctypes.util import find_library; "
        "assert find_library is ctypes.util.find_library and find_library('no such') is None"
    )
    subprocess.run([sys.executable, "-c", script, "pdf"], input=b"", check=True)
