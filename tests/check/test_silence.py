import json

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.check import silence
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from tests.support.checking import (
    BLOCK,
    CLOSE,
    OPEN,
    apply,
    found,
    messages,
    project,
)

COMMENT = "<!-- botsmith: ignore broken-import -->"
OPTIONS = ".claude/botsmith.json"


@pytest.mark.parametrize(
    "text",
    [
        f"@a.md {COMMENT}\n@b.md\n",
        f"{COMMENT}\n\n@a.md\n@b.md\n",
        "<!-- botsmith: ignore unknown-skill, broken-import -->\n@a.md /oops\n@b.md\n",
        f"{COMMENT}\n<!-- botsmith: ignore unknown-skill -->\n@a.md /oops\n@b.md\n",
    ],
)
def test_a_comment_silences_one_line(text):
    assert found(project(text)) == ["error broken-import: @b.md"]


def test_a_comment_silences_only_the_rules_that_it_names():
    assert found(project(f"/oops {COMMENT}\n")) == ["hint unknown-skill: oops"]


def test_outside_material_cannot_silence_a_finding_about_itself():
    comment = "<!-- botsmith: ignore hidden-characters -->"
    assert len(found(project(BLOCK.replace("The text.", f"a\u200bb {comment}")))) == 1
    assert found(project(f"{comment}\n" + BLOCK.replace("The text.", "a\u200bb"))) == []


def test_the_options_silence_a_project_and_name_a_mistyped_rule():
    options = json.dumps({"ignore": ["broken-import", "unknwon-skill"]})
    root = project({"CLAUDE.md": "@a.md\n", OPTIONS: options})
    assert found(root) == ["warning broken-settings: unknwon-skill"]
    assert messages(root)[0].endswith("Did you mean unknown-skill?")


@pytest.mark.parametrize("way", [0, 1])
@pytest.mark.parametrize(
    "text",
    [
        "Read @a.md\r\nnow.\r\n",
        "| a | @a.md |\n",
        f"\ufeff{CLOSE}\n",
        BLOCK.replace("The text.", "a\u200bb"),
        f"{OPEN}\n\nText\n\n{CLOSE}\n",
        "```\n@a.md\n",
    ],
)
def test_each_way_to_silence_a_finding_works(text, way):
    snapshot = Snapshot(project(text))
    [finding] = check(snapshot)
    apply(snapshot, [silence.fixes(snapshot, finding)[way]])
    assert check(Snapshot(snapshot.root)) == []


def test_silencing_keeps_other_options_and_never_overwrites_damaged_ones():
    snapshot = Snapshot(project({"CLAUDE.md": "@a.md\n", OPTIONS: '{"note": "mine"}'}))
    fix = silence.fixes(snapshot, check(snapshot)[0])[-1]
    apply(snapshot, [fix])
    path = snapshot.root / OPTIONS
    assert json.loads(path.read_text()) == {"note": "mine", "ignore": ["broken-import"]}
    path.write_text('{"note": ')
    with pytest.raises(BotsmithError, match="damaged"):
        apply(snapshot, [fix])
    assert path.read_text() == '{"note": '
