import os
from pathlib import Path

import pytest

from botsmith.bot.folder import Bot
from botsmith.skills.install import waiting
from botsmith.workflows import deleting
from botsmith.workflows.edit.editing import unfinished_in
from tests.support.interview import talk
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

FILES = {"CLAUDE.md": b"# Desk\n", "work/report.txt": b"Mine"}
ANSWERS = {".copier-answers.yml": "# Botsmith\n"}


@pytest.fixture
def desk(bots):
    return write_tree(bots / "desk", FILES)


@pytest.fixture
def trash(home):
    return Path(os.environ.get("XDG_DATA_HOME", home / ".local/share")) / "Trash"


def test_it_goes_to_the_trash_with_its_requests_and_unfinished_edits(desk, botsmith, home, trash):
    write_tree(desk.with_name("other"), FILES)
    write_tree(home, {"wrap/SKILL.md": skill("wrap")})
    for name in "desk", "other":
        botsmith("skill", "install", home / "wrap", "--bot", name, status=3)
    edits = write_tree(unfinished_in(Bot(desk)), {"talk.json": "{}"})

    botsmith("delete", "--yes", cwd=desk / "work")

    assert read_tree(trash / "files/desk") == FILES
    assert not (desk.exists() or edits.exists())
    assert [each.bot for each in waiting.listing()] == ["other"]


def test_it_needs_a_yes(desk, botsmith):
    assert "--yes" in botsmith("delete", "desk", status=2).stderr
    [asked], report = talk(deleting.delete, Bot(desk), replies=[""])
    assert str(desk) in asked.question
    assert report.notes == ("Nothing was deleted.",)
    assert read_tree(desk) == FILES


def test_without_a_trash_nothing_is_deleted(desk, botsmith, trash):
    write_tree(trash.parent, {"Trash": "A file in its place."})
    assert "left as it is" in botsmith("delete", "desk", "--yes", status=1).stderr
    assert read_tree(desk) == FILES


def test_a_link_loses_only_the_link(botsmith, bots, home):
    real = write_tree(home / "shared/desk", FILES)
    bots.mkdir(parents=True)
    (bots / "desk").symlink_to(real)
    assert str(real) in botsmith("delete", "desk", "--yes").stdout
    assert not any(bots.iterdir())
    assert read_tree(real) == FILES


def test_only_a_bot_is_deleted(desk, botsmith, bots, home):
    project = write_tree(home / "code", FILES)
    write_tree(bots / "photos", {"a.jpg": "A"})
    botsmith("delete", "--yes", cwd=project, status=2)
    for name in "photos", "..", str(project):
        botsmith("delete", name, "--yes", status=1)
    write_tree(bots.parent, FILES | ANSWERS)
    assert "more than a bot" in botsmith("delete", "--yes", cwd=bots, status=1).stderr
    assert read_tree(project) == read_tree(desk) == FILES
