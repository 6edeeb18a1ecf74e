import subprocess
import sys
from pathlib import Path

import pytest

from botsmith.bot import job_line, persona
from botsmith.bot.folder import Bot
from botsmith.claude.file import File
from botsmith.markdown import untrusted
from botsmith.template import render


def parsed(text):
    return File(Path("CLAUDE.md"), text)


def test_what_python_knows_of_a_persona_is_what_the_template_writes(tmp_path):
    render.render({"job": "Explain @home", "skills": {"pdf": "asked"}}, tmp_path)
    file = parsed((tmp_path / "CLAUDE.md").read_text("utf-8"))

    def text_of(heading):
        start, _, end = persona.section(file, heading)
        return file.text[start:end]

    assert tuple(each.title for each in file.parsed.headings()[1:]) == persona.HEADINGS
    assert persona.job(Bot(tmp_path)) == "Explain @home."
    assert persona.INDEX_IMPORT in text_of(persona.KNOWLEDGE).splitlines()
    assert text_of(persona.OUTSIDE_MATERIAL) == persona.outside_material() + "\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("heading", ["## Skills\n", "## SKILLS ##\n", "Skills\n---\n"])
def test_a_section_runs_to_the_next_heading_of_its_level(heading, newline):
    decoys = "```\n## Skills\n```\n\n" + untrusted.wrap("## Skills", "page", "2027-01-02")
    parts = [f"# Desk\n\n{decoys}\n", heading, "\nOne.\n\n### More\n\nTwo.\n\n", "## Next\n"]
    parts = [part.replace("\n", newline) for part in parts]
    text = "".join(parts)
    start, body, end = persona.section(parsed(text), persona.SKILLS)
    assert [text[:start], text[start:body], text[body:end], text[end:]] == parts
    assert persona.section(parsed(text), persona.LIMITS) is None


def test_the_persona_needs_neither_jinja_nor_a_markdown_parser():
    code = "import sys; from botsmith.bot import persona as p; p.outside_material(); "
    code += "print({'jinja2', 'markdown_it'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("title", ["# Desk\n", "Desk\n====\n", "Desk\r\n--- \r\n\r\n", ""])
def test_a_title_is_not_the_job(tmp_path, title):
    (tmp_path / "CLAUDE.md").write_bytes(f"{title}Answer refund requests.\n\n---\n".encode())
    assert persona.job(Bot(tmp_path)) == "Answer refund requests."


@pytest.mark.parametrize("job", ["**Answer** refunds.", "「返金」に答える。", "¿Dudas?"])
@pytest.mark.parametrize("top", ["", "---\nauthor: me\n---\n", "![Logo](logo.png)\n\n"])
def test_the_job_is_the_first_prose_however_it_begins(tmp_path, top, job):
    (tmp_path / "CLAUDE.md").write_bytes(f"{top}# Desk\n\n{job}\n\nBe kind.\n".encode())
    assert persona.job(Bot(tmp_path)) == job


def test_a_new_job_follows_the_language_of_the_users_own_words():
    text = f"# Kasse\n\nDu hilfst den Kunden.\n\n{persona.outside_material()}\n"
    assert "\n\nReklamationen bearbeiten.\n" in job_line.with_job(text, "Reklamationen bearbeiten")
