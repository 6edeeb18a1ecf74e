import os

import pytest

from botsmith.base import ahead

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def test_the_work_is_done_in_another_process():
    pid, large = ahead.start(lambda: (os.getpid(), ["caf\udce9"] * 100_000))()
    assert pid != os.getpid()
    assert large == ["caf\udce9"] * 100_000


def test_a_failure_is_raised_in_this_one():
    with pytest.raises(ZeroDivisionError):
        ahead.start(lambda: 1 / 0)()


def test_without_fork_the_work_is_done_here(monkeypatch):
    monkeypatch.delattr(os, "fork")
    assert ahead.start(os.getpid)() == os.getpid()
