"""The manual's commands run, and its links lead somewhere."""

import re
import subprocess

import pytest

from tests.support.interview import JOB
from tests.support.sandbox import REPOSITORY, write_tree
from tests.support.skills import skill

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def commands(page):
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", page.read_text("utf-8"))
    return [line for block in blocks for line in block.replace("\\\n", " ").splitlines() if line]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order(botsmith, home, page):
    files = {
        "policy.md": "# Refunds\n\nThirty days.",
        "prices.csv": "item,price\nlock,9\n",
        "handbook/tone.md": "# Tone\n\nBe brief.",
        "gift-wrap/SKILL.md": skill("gift-wrap"),
    }
    write_tree(home, files)
    botsmith("new", JOB, "--offline", "--yes")
    script = "".join(f"{{ {line}\n}} || [ $? = 3 ] || exit 1\n" for line in commands(page))
    done = subprocess.run(
        ["bash", "-xc", script], input="", capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"(?ms)^(```+).*?^\1|`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
