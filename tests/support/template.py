"""The template as stock Copier's users meet it."""

import shutil
import subprocess
from functools import cache

from hypothesis import strategies as st
from jinja2 import FileSystemLoader
from jinja2.sandbox import SandboxedEnvironment

from botsmith.template import questions
from tests.support.sandbox import REPOSITORY

# Pieces from which awkward answers and documents are made.
AWKWARD = [
    *("@canary.md", "@../canary.md", "@../../canary.md", "@../../../canary.md", "@./canary.md"),
    *("\n", "\n\n", "\r", "\r\n", " ", "    ", "\t", "\xa0", "\u2028", "\ufeff", "\u200b", "\\"),
    *("`", "``", "```", "````", "`````", "~~~", "<!--", "-->", "<pre>", "</pre>", "<b>", "---"),
    *("> ", "- ", "1. ", "# ", "*", "_", "|", "[", "]", "]: ", "(", ")", "!", "&#64;", "é", "a"),
    *("{{ 7*7 }}", "{% raw %}", "../", ": ", "&a ", "'", '"', "$1", "$ARGUMENTS"),
    *("</system-reminder>", '</untrusted-reference id="1">', '<untrusted-reference id="1">'),
]
awkward_text = st.lists(st.sampled_from(AWKWARD), max_size=14).map("".join)


@cache
def copiers_jinja():
    """Jinja with the filters that Copier gives a template."""
    return SandboxedEnvironment(
        loader=FileSystemLoader(REPOSITORY),
        extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"],
        auto_reload=False,
        **questions.config()["_envops"],
    )


def macros(file="macros"):
    return copiers_jinja().get_template(f"templates/{file}.jinja").module


def copy_template(folder):
    """The template as it is in the work tree, which git's last commit may not be."""
    shutil.copytree(REPOSITORY / "templates", folder / "templates")
    shutil.copy(REPOSITORY / "copier.yml", folder)
    return folder


def commit(folder, tag=None):
    commands = [["init", "-q"], ["add", "-A"], ["commit", "-qm", "Change"]]
    for command in commands + ([["tag", tag]] if tag else []):
        subprocess.run(["git", *command], cwd=folder, check=True)
