import json
import shutil
import subprocess

import pexpect
import pytest
import yaml

from botsmith.bot import lock
from botsmith.bot.layout import LOCK
from botsmith.template.render import version
from tests.support.sandbox import SCRIPTS, read_tree, write_tree
from tests.support.template import commit


def copier(*arguments, cwd=None):
    subprocess.run([SCRIPTS / "copier", *map(str, arguments)], cwd=cwd, check=True)


def test_its_own_prompts_make_a_bot(template, terminal, home, sent):
    commit(template)
    child = terminal("copy", template, "bot", program="copier")
    finish = "\x1b\r"
    for question, reply in [
        ("What should your bot do", "Teach me chess\r"),
        ("What kind of job", "\r"),
        ("What is the bot called", "\r"),
        ("Who is the learner", "A club player\r"),
        ("always know", f"I play the Sicilian{finish}"),
        ("your skills", f"dataviz: a chart would help{finish}"),
        ("always follow", finish),
        ("What may it do", "\r"),
    ]:
        child.expect(question)
        child.send(reply)
    child.expect(pexpect.EOF)
    request = sent(home / "bot")
    for text in "# Chess Tutor", "A club player", "I play the Sicilian", "`dataviz` skill when a":
        assert text in request


def test_update_keeps_edits_documents_and_skills(template, home):
    commit(template, "v1.0.0")
    procedures = [{"name": "Decide", "when": "asked", "steps": ["Think"]}]
    answers = {"job": "Answer refunds", "notes": "Old", "role": "Mine.", "procedures": procedures}
    (home / "answers.yml").write_text(yaml.safe_dump(answers))
    copier("copy", "--defaults", "--data-file", "answers.yml", template, "bot")
    bot = home / "bot"
    persona = (
        (bot / "CLAUDE.md").read_text().replace("## How you work", "## How you work\n\nSmile.")
    )
    kept = {
        ".claude/docs/INDEX.md": "@typed-notes.md\n@policy.md\n",
        ".claude/docs/typed-notes.md": "Edited notes\n",
        ".claude/.gitignore": "botsmith.local.json\nmy-own\n",
        ".claude/docs/policy.md": "{{ not_a_template }}\n",
        ".claude/docs/rag/faq.md": "Questions\n",
        ".claude/skills/decide/SKILL.md": "Edited steps\n",
        ".claude/skills/added/SKILL.md": "Added\n",
    }
    commit(write_tree(bot, {"CLAUDE.md": persona, **kept}))
    for name in "bot/CLAUDE.md.jinja", "index.jinja":
        with (template / "templates" / name).open("a") as file:
            file.write("\nNew in version two.\n")
    commit(template, "v2.0.0")

    copier("update", "--defaults", cwd=bot)

    files = read_tree(bot)
    assert files["CLAUDE.md"].decode() == persona + "\nNew in version two.\n"
    assert {name: files[name].decode() for name in kept} == kept


def test_every_new_bot_records_its_versions(render, botsmith, bots, home):
    versions = {"format": lock.FORMAT, "template": version()}
    assert json.loads(render(job="Answer refunds")[LOCK]) == versions
    write_tree(home, {"policy.md": "Thirty days.\n"})
    for name, more in ("plain", []), ("filled", ["--know", "policy.md"]):
        botsmith("new", "Answer refunds", "--name", name, "--offline", "--yes", *more)
        assert json.loads((bots / name / LOCK).read_bytes()).items() >= versions.items()
    assert json.loads((bots / "filled" / LOCK).read_bytes())["documents"]


@pytest.mark.parametrize("command", [["update", "--defaults"], ["recopy", "--force"]])
@pytest.mark.parametrize("template_had_a_lock", [True, False])
def test_a_newer_template_leaves_a_filled_lock_alone(
    template, botsmith, home, command, template_had_a_lock
):
    first_lock, bot = template / "templates/bot" / LOCK, home / "bot"
    if not template_had_a_lock:
        first_lock.unlink()
    commit(template, "v1.0.0")
    copier("copy", "--defaults", "--data", "job=Answer refunds", template, bot)
    write_tree(home, {"policy.md": "Thirty days.\n"})
    botsmith("knowledge", "add", home / "policy.md", cwd=bot)
    commit(bot)
    before = read_tree(bot / ".claude")
    first_lock.write_text(json.dumps({"format": 1, "template": version() + 1}))
    commit(template, "v2.0.0")

    copier(*command, cwd=bot)

    assert "v2.0.0" in (bot / ".copier-answers.yml").read_text()
    assert read_tree(bot / ".claude") == before
    assert b"policy.md" in before["botsmith.lock"]


@pytest.mark.parametrize("own_settings", [{}, {".claude/settings.json": '{"model": "haiku"}'}])
def test_a_released_bot_keeps_its_tools_and_memory_when_updated(template, home, own_settings):
    shutil.copytree(template, home / "now")
    config = yaml.safe_load((template / "copier.yml").read_text())
    earlier = {key: each for key, each in config.items() if key not in ("access", "memory")}
    (template / "copier.yml").write_text(yaml.safe_dump(earlier, sort_keys=False))
    (template / "templates/bot/.claude/settings.json.jinja").unlink()
    commit(template, "v1.0.0")
    copier("copy", "--defaults", "--data", "job=Answer refunds", template, bot := home / "bot")
    commit(write_tree(bot, own_settings))
    shutil.copytree(home / "now", template, dirs_exist_ok=True)
    commit(template, "v2.0.0")

    copier("update", "--defaults", cwd=bot)

    settings = json.loads((bot / ".claude/settings.json").read_text())
    assert settings.keys() == ({"model"} if own_settings else {"permissions"})
    assert "Bash" not in str(settings)
    assert not (bot / ".claude/agents").exists()


def test_a_new_bot_ignores_its_private_file_from_the_start(template, home):
    commit(template, "v1.0.0")
    copier("copy", "--defaults", "--data", "job=Answer refunds", template, "bot")
    commit(write_tree(home / "bot", {".claude/botsmith.local.json": "SECRET"}))
    tracked = subprocess.check_output(["git", "ls-files"], cwd=home / "bot", text=True).split()
    assert ".claude/.gitignore" in tracked
    assert ".claude/botsmith.local.json" not in tracked
