import json

import pytest
import yaml

from botsmith.base.errors import BotsmithError
from botsmith.bot.layout import ANSWERS, LOCAL, LOCK, QUIZ
from botsmith.check.fixes import edited
from botsmith.check.snapshot import Snapshot
from botsmith.skills import rename
from tests.support.checking import bot, skills
from tests.support.skills import skill
from tests.support.template import macros

SKILL = ".claude/skills/pack/SKILL.md"


def renamed(files, name="wrap"):
    """The text of each file that renaming the skill `pack` changes."""
    snapshot = Snapshot(bot(skills("pack") | files))
    edits, moves = rename.plan(snapshot, snapshot.skills.resolve("pack"), name)
    assert moves == [tuple(snapshot.path(f".claude/skills/{each}") for each in ("pack", name))]
    by_path = {edit.path: [each for each in edits if each.path == edit.path] for edit in edits}
    return {
        snapshot.relative(path): edited(snapshot.file(path).text, its_edits)
        for path, its_edits in by_path.items()
    }


@pytest.mark.parametrize("name", ["wrap", "404", "1e3", "null", "off", "2027-01-02"])
@pytest.mark.parametrize("line", ["name: pack", "name: 'pack'", 'name: "pack"', "name:"])
def test_the_new_name_is_text_in_the_front_matter(name, line):
    text = renamed({SKILL: skill(more=f"{line}\n")}, name)[SKILL]
    assert yaml.safe_load(text.split("---")[1]) == {"description": "Does a thing", "name": name}


def test_the_records_of_an_installed_skill_follow_it_however_they_are_laid_out():
    record = {
        "format": 1,
        "skills": {"pack": {"origin": "acme", "more": 1}},
        "sources": {"pack": {}},
    }
    private = {"sources": {".claude/skills/pack": "/downloads/pack"}}
    after = renamed({LOCK: json.dumps(record, indent="\t"), LOCAL: json.dumps(private)})
    assert json.loads(after[LOCK]) == record | {"skills": {"wrap": record["skills"]["pack"]}}
    assert json.loads(after[LOCAL]) == {"sources": {".claude/skills/wrap": "/downloads/pack"}}


@pytest.mark.parametrize("text", ["", "[1]", "{", '{"skills": 3, "procedures": [3, {"name": []}]}'])
def test_damaged_records_are_left_alone(text):
    assert renamed({LOCK: text, LOCAL: text, ANSWERS: text}) == {}


@pytest.mark.parametrize("saved", [lambda t: t, lambda t: "\ufeff" + t.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    "procedures",
    [
        "- name: Pack\n  when: asked\n- name: Pack 2\n- name: Ship\n",
        "  [{name: Pack, when: asked}, {name: Pack 2}, {name: Ship}]\n",
        "- name: Box it\n  skill: 'pack'\n- {name: Other, skill: pack-2}\n- name: Ship\n",
    ],
)
def test_the_answers_give_the_new_name_and_keep_the_others(procedures, saved):
    before = f"# Mine 🚲\njob: pack\nprocedures:\n{procedures}skills:\n  pack: pack\n  pdf: asked\n"
    text = renamed({ANSWERS: saved(before)}, "404")[ANSWERS]
    answers = yaml.safe_load(text)
    folders = json.loads(macros("skills").skill_names(answers["procedures"]))
    assert folders == ["404", "pack-2", "ship"]
    assert answers["skills"] == {"404": "pack", "pdf": "asked"}
    assert text.startswith(saved("# Mine 🚲\njob: pack\n"))
    assert text == saved(text.lstrip("\ufeff").replace("\r\n", "\n"))


def test_a_folder_that_differs_only_in_letter_case_is_in_the_way():
    with pytest.raises(BotsmithError, match="already there"):
        renamed({".claude/skills/Wrap/notes.txt": "Mine."})


def test_a_bot_in_a_newer_format_is_refused():
    with pytest.raises(BotsmithError, match="Upgrade"):
        renamed({LOCK: '{"format": 99}'})


@pytest.mark.parametrize("uses", ["pack", '"/pack"', "[ship, pack]"])
def test_the_quiz_follows(uses):
    quiz = "- ask: Can you pack it?\n  uses: {}\n"
    after = renamed({QUIZ: quiz.format(uses)})
    assert after[QUIZ] == quiz.format(uses.replace("pack", "wrap"))
