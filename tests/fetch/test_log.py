"""Each fetch is logged, and no secret is."""

import logging
from contextlib import closing

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.base.log import logger
from botsmith.base.progress import Progress
from botsmith.fetch import address, git, web
from tests.support.web import Website, redirect


@pytest.fixture(autouse=True)
def _verbose(caplog, monkeypatch):
    monkeypatch.setattr(logger, "propagate", True)
    caplog.set_level(logging.DEBUG, logger.name)


def test_each_request_has_a_line(caplog):
    routes = {"/a?key=hunter2": redirect("/b?key=hunter2"), "/b?key=hunter2": lambda _: None}
    with Website(routes) as site, closing(web.Client(Progress())) as client:
        url = site.url.replace("//", "//me:hunter2@") + "/a?key=hunter2"
        with pytest.raises(web.NoAnswer):
            client.get(url, private=True)
    first, second = caplog.messages
    assert first.startswith(f"GET {site.url}/a?key= ") and first.endswith("status 302")
    assert "RemoteDisconnected" in second
    assert "hunter2" not in caplog.text


def test_each_call_of_git_has_a_line(caplog):
    with Website() as site:
        url = site.url.replace("//", "//me:hunter2@") + "/a.git?key=hunter2"
        with git.repository(url, Progress()) as found, pytest.raises(BotsmithError) as raised:
            found.fetch("main")
    assert [line.split()[:2] for line in caplog.messages] == [["git", "init"], ["git", "fetch"]]
    assert "not found" in caplog.text
    assert "hunter2" not in caplog.text + str(raised.value)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("at https://me:p@ss@a.test/b?c=1&d=2 now", "at https://a.test/b?c=&d= now"),
        ("https://a.test/b?token", "https://a.test/b?"),
        ("https://a.test/b;session=1", "https://a.test/b;session="),
        ("Why? x = 1", "Why? x = 1"),
    ],
)
def test_secrets_are_taken_out_of_any_text(text, shown):
    assert address.without_secrets(text) == shown
