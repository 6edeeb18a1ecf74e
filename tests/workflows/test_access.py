"""Choosing and changing what a bot may do."""

import json

import pytest

from botsmith.bot import access, work_folder
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.claude.config import SETTINGS
from botsmith.workflows import skills
from botsmith.workflows.steps import Preview
from tests.support.interview import JOB, talk
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

SCRIPTED = {
    ".claude/skills/scan/SKILL.md": skill("scan"),
    ".claude/skills/scan/scripts/scan.py": "",
    ".claude/skills/words/SKILL.md": skill("words"),
}


def level(root):
    return access.read(Change(Bot(root)))


@pytest.mark.parametrize(
    ("job", "options", "wanted"),
    [
        (JOB, {}, "answers"),
        (JOB, {"skills": ("words",)}, "answers"),
        (JOB, {"skills": ("scan",)}, "full"),
        (JOB, {"skills": ("dataviz",)}, "full"),
        (JOB, {"work_folder": "."}, "full"),
        (JOB, {"skills": ("scan",), "answers": {"access": "answers"}}, "answers"),
        ("Review pull requests for bugs", {}, "full"),
    ],
)
def test_the_default_follows_the_job_the_skills_and_the_work(user, home, job, options, wanted):
    write_tree(home, SCRIPTED)
    assert level(user(job=job, offline=True, yes=True, **options).step.path) == wanted


def test_a_job_about_code_is_asked_for_its_folder(user, home):
    person = user(job="Review pull requests for bugs", offline=True)
    assert "not a folder" in person.says("", "nowhere").error
    person.advance(f"'{home}'")
    while not isinstance(person.step, Preview):
        person.says("")
    assert (person.step.access, person.step.work_folder) == ("full", home)
    assert work_folder.read(Change(Bot(person.says("build").path))) == home


def test_a_work_folder_from_someone_else_does_not_count(user, home):
    root = user(job=JOB, offline=True, yes=True, work_folder=".").step.path
    (home / ".local/state/botsmith/sources.key").write_bytes(b"another computer")
    assert work_folder.read(Change(Bot(root))) is None


@pytest.mark.parametrize("reply", ["full", ""])
def test_a_skill_that_needs_more_offers_to_widen(user, home, botsmith, reply):
    root = user(job=JOB, offline=True, yes=True).step.path
    write_tree(home, SCRIPTED)
    assert talk(skills.name, Bot(root), "words", "asked")[0] == []

    [offer], _ = talk(skills.name, Bot(root), "scan", "asked", replies=[reply])

    assert "scan has scripts" in offer.question
    assert level(root) == (reply or "answers")
    found = botsmith("check", root, status=0 if reply else 1).stdout
    assert ("skill-needs-access" in found) == (not reply)


def test_a_level_is_as_the_template_writes_it_and_the_users_settings_stay(user):
    made = {
        each: user(job=JOB, name=each, answers={"access": each}, offline=True, yes=True).step.path
        for each in ("answers", "full")
    }
    wanted = {each: read_tree(root / ".claude") for each, root in made.items()}
    path, mine = made["answers"] / SETTINGS, {"model": "haiku"}
    path.write_text(json.dumps(json.loads(path.read_text()) | mine))
    for each in "full", "answers":
        with changing(Bot(made["answers"]), "Access") as change:
            access.save(change, each)
        files = read_tree(path.parent)
        assert files.keys() == wanted[each].keys()
        assert (
            json.loads(files["settings.json"]) == json.loads(wanted[each]["settings.json"]) | mine
        )
