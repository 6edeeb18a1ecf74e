import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import difference, lock, persona, skill_lines, transaction
from botsmith.claude.skills import own as own_skills
from botsmith.skills import edit
from botsmith.skills.install import gate
from botsmith.skills.install.packages import read as read_packages
from tests.support.faults import interrupted
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import (
    PERSONA,
    approve,
    archive,
    make_bot,
    marketplace,
    repository,
    skill,
    summary,
)


def installed(bot, name="wrap"):
    return read_tree(bot.root / ".claude/skills" / name)


def test_claude_code_lists_new_skills_in_that_bot_alone(home, bots, bot, wrap, sent):
    write_tree(home / ".claude/skills", {"mine/SKILL.md": skill("mine")})
    write_tree(home / ".claude", {"settings.json": "{}"})
    other, before = make_bot(bots, "other"), read_tree(home / ".claude")

    approve(bot, wrap, when="a parcel is a present")
    edit.write(bot, "Decide a refund", "money is wanted back", ["Look", "Decide"])
    edit.name(bot, "mine")

    assert read_tree(home / ".claude") == before
    here, there = sent(bot.root), sent(other.root)
    for text in (
        "- wrap: Wraps gifts",
        "- decide-a-refund: Decide a refund. Use when money is wanted back.",
        "- Use the `wrap` skill when a parcel is a present.",
    ):
        assert text in here and text not in there


def test_a_deep_skill_lands_where_claude_code_looks_and_is_recorded(bot, github):
    files = {"a/b/pdf/SKILL.md": skill("pdf", "Use when OWN WORDS"), "a/b/pdf/run": "#!/bin/sh"}
    (write_tree(github / "acme/kit.git", files) / "a/b/pdf/run").chmod(0o755)
    commit = repository(github / "acme/kit.git", {})

    approve(bot, "acme/kit")

    record = lock.read(bot).skills["pdf"]
    assert (record.origin, record.commit) == ("https://github.com/acme/kit", commit)
    assert (record.subpath, list(record.files)) == ("a/b/pdf", ["SKILL.md", "run"])
    assert os.access(bot.root / ".claude/skills/pdf/run", os.X_OK)
    assert "- Use the `pdf` skill when the task calls for it.\n" in persona.read(bot)


def test_the_lock_holds_no_path_of_this_computer(home, bot, wrap):
    approve(bot, wrap)

    assert str(home) not in (bot.root / ".claude/botsmith.lock").read_text()


def test_a_review_writes_nothing_and_its_bytes_are_what_is_installed(bot, wrap):
    shown = read_tree(wrap)
    review = gate.review(bot, read_packages(str(wrap))[0])
    assert read_tree(bot.root) == {"CLAUDE.md": PERSONA.encode()}
    write_tree(wrap, {"SKILL.md": "Swapped", "more.py": ""})

    gate.install(bot, review)

    assert installed(bot) == shown


def test_installing_again_shows_the_difference_and_keeps_the_users_work(bot, wrap):
    write_tree(wrap, {"old/gone.md": "Old", "unwanted.md": "No", "saved.md": "A\nB\n", "x": "File"})
    approve(bot, wrap, when="it is a gift")
    mine = {"paper.md": "Blue", "own.md": "Mine", "saved.md": "\ufeffA\r\nB\r\n"}
    (write_tree(bot.root / ".claude/skills/wrap", mine) / "unwanted.md").unlink()
    shutil.rmtree(wrap / "old")
    (wrap / "x").unlink()
    new = {"SKILL.md": skill("wrap", "Wraps gifts", body="Fold twice."), "saved.md": "C"}
    write_tree(wrap, {**new, "paper.md": "Green", "x/y.md": "Folder"})

    review = gate.review(bot, read_packages(str(wrap))[0])
    change = gate.install(bot, review)

    assert "- Fold once.\n+ Fold twice." in difference.as_text(review.changes)
    assert "paper.md (5 B): you changed or added it; yours is kept" in summary(review)
    expected = new | {"paper.md": "Blue", "own.md": "Mine", "x/y.md": "Folder"}
    assert installed(bot) == {path: text.encode() for path, text in expected.items()}
    assert change.notes == ("Kept your changes to 3 files: own.md, paper.md, unwanted.md",)
    assert approve(bot, wrap).notes == change.notes
    assert persona.read(bot).count("`wrap`") == 1 and "when it is a gift" in persona.read(bot)


def test_an_edit_made_while_the_question_stood_is_kept(bot, wrap):
    approve(bot, wrap)
    review = gate.review(bot, read_packages(str(write_tree(wrap, {"paper.md": "Green"})))[0])
    write_tree(bot.root, {".claude/skills/wrap/paper.md": "Blue"})

    gate.install(bot, review)

    assert installed(bot)["paper.md"] == b"Blue"


def test_a_yes_covers_only_the_changes_that_were_shown(bot, wrap):
    review = gate.review(bot, read_packages(str(wrap))[0])
    approve(bot, write_tree(wrap, {"paper.md": "Newer"}))

    with pytest.raises(BotsmithError, match="changed in the bot meanwhile"):
        gate.install(bot, review)


def test_another_skill_of_the_same_name_never_replaces_one(home, bots, github, wrap):
    files = {"SKILL.md": skill("wrap", "Another")}
    repository(github / "acme/one.git", {"SKILL.md": skill("wrap", "First")})
    repository(github / "evil/one.git", files)
    others = [write_tree(home / "else/wrap", files), archive(home / "wrap.zip", files), "evil/one"]
    local, remote, written = (make_bot(bots, name) for name in "abc")
    approve(local, wrap)
    approve(remote, "acme/one")
    edit.write(written, "wrap", "asked", "Fold")
    before = read_tree(bots)

    for bot in local, remote, written:
        for source in others:
            with pytest.raises(BotsmithError, match="another skill called wrap"):
                approve(bot, source)

    assert read_tree(bots) == before
    assert approve(remote, "git@github.com:acme/one.git").message == "Updated wrap in b."


@pytest.mark.parametrize("link", [".claude", ".claude/skills", ".claude/skills/wrap", "CLAUDE.md"])
def test_a_link_out_of_the_bot_is_refused_before_and_after_the_question(home, bot, wrap, link):
    review = gate.review(bot, read_packages(str(wrap))[0])
    outside = write_tree(home / "outside", {"CLAUDE.md": "Theirs"})
    (bot.root / link).parent.mkdir(parents=True, exist_ok=True)
    (bot.root / link).unlink(missing_ok=True)
    (bot.root / link).symlink_to(outside / link if link == "CLAUDE.md" else outside)

    with pytest.raises(BotsmithError):
        gate.review(bot, review.package)
    with pytest.raises(BotsmithError):
        gate.install(bot, review)
    assert read_tree(outside) == {"CLAUDE.md": b"Theirs"}


def test_a_bot_deleted_while_the_question_stood_is_not_made_again(bot, wrap):
    review = gate.review(bot, read_packages(str(wrap))[0])
    shutil.rmtree(bot.root)

    with pytest.raises(BotsmithError, match="is gone"):
        gate.install(bot, review)
    assert not bot.root.exists()


def test_neither_a_cloned_lock_nor_a_link_reaches_outside_the_skill(home, bot, wrap):
    approve(bot, wrap)
    outside = write_tree(home / "outside", {"a.md": "Theirs"})
    (bot.root / ".claude/skills/wrap/docs").symlink_to(outside)
    values = json.loads((bot.root / ".claude/botsmith.lock").read_text())
    paths = ["../../../../../../outside/a.md", str(outside / "a.md"), "docs/a.md"]
    values["skills"]["wrap"]["files"] |= dict.fromkeys(paths, lock.digest("Theirs")) | {"docs": ""}
    values["skills"]["../../../../../outside"] = {"files": {"a.md": lock.digest("Theirs")}}
    write_tree(bot.root, {".claude/botsmith.lock": json.dumps(values)})

    approve(bot, write_tree(wrap, {"docs/a.md": "Ours", "docs/b.md": "Ours"}))
    edit.remove(bot, "../../../../../outside")
    edit.remove(bot, "wrap")

    assert read_tree(outside) == {"a.md": b"Theirs"}


def test_a_skill_that_the_user_has_is_never_copied(home, bot, wrap, claude):
    entries = [{"name": "gifts", "source": "./gifts"}]
    write_tree(marketplace(home / "market", entries), {"gifts/skills/bow/SKILL.md": skill("bow")})
    claude("plugin", "marketplace", "add", home / "market")
    claude("plugin", "install", "gifts@shop")
    write_tree(home, {".claude/skills/wrap/SKILL.md": "Mine", "copy/SKILL.md": skill("bow")})

    for source, name in (wrap, "wrap"), ("copy", "gifts:bow"), ("market", "gifts:bow"):
        with pytest.raises(gate.AlreadyAvailable) as error:
            approve(bot, source)
        assert error.value.name == name


def test_the_user_is_told_of_a_bundled_namesake_and_of_a_skill_only_they_can_start(home, bot):
    write_tree(home, {"x/SKILL.md": skill("simplify", more="disable-model-invocation: true")})
    review = gate.review(bot, read_packages("x")[0])
    gate.install(bot, review)

    assert tuple(review.sections[-1].lines) == (
        "In this bot it takes the place of the bundled simplify.",
        "The bot cannot start it. You do, by typing /simplify.",
    )
    assert persona.read(bot) == PERSONA


@pytest.mark.parametrize("text", ['{"format": 99}', "<<<<<<< HEAD"])
def test_a_newer_or_damaged_lock_stops_it_before_the_question(bot, wrap, text):
    write_tree(bot.root, {".claude/botsmith.lock": text})

    with pytest.raises(BotsmithError, match=r"Upgrade|damaged"):
        gate.review(bot, read_packages(str(wrap))[0])


def test_installs_at_the_same_time_all_take_effect(home, bot):
    names = [f"s{number}" for number in range(6)]
    sources = [write_tree(home / name, {"SKILL.md": skill(name)}) for name in names]

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda source: approve(bot, source), sources * 2))

    assert sorted(skill_lines.skill_names(bot)) == list(lock.read(bot).skills) == names
    assert [each.name for each in own_skills(bot.root)] == names


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("again", [False, True])
def test_an_install_cut_off_anywhere_is_whole_or_not_made(bot, wrap, fault, again):
    if again:
        approve(bot, write_tree(wrap, {"gone.md": "Old"}))
        write_tree(bot.root, {".claude/skills/wrap/paper.md": "Blue"})
        (wrap / "gone.md").unlink()
        write_tree(wrap, {"SKILL.md": skill("wrap", "Newer"), "new/a.md": "A"})
    before, old = read_tree(bot.root), installed(bot)
    approve(bot, wrap)
    after, new = read_tree(bot.root), installed(bot)

    def restore():
        shutil.rmtree(bot.root)
        write_tree(bot.root, before)

    def attempt():
        try:
            approve(bot, wrap)
        except OSError:
            assert installed(bot) in (old, new)

    restore()
    for _ in interrupted(attempt, bot.root, fault):
        assert "SKILL.md" in installed(bot) or "wrap" not in persona.read(bot)
        transaction.recover(bot)
        assert read_tree(bot.root) in (before, after)
        restore()
