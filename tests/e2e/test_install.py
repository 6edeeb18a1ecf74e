"""Botsmith, installed outside the checkout in each way that a user might."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support.interview import JOB
from tests.support.sandbox import MACHINE_ENVIRONMENT, REPOSITORY, SCRIPTS, write_tree
from tests.support.template import commit

SOURCES = ["generator", "lsp/botsmith_lsp", "templates"]
FILES = [
    "pyproject.toml",
    "copier.yml",
    "README.md",
    "LICENSE",
    ".gitignore",
    ".pre-commit-hooks.yaml",
]


def uv(*arguments):
    subprocess.run([SCRIPTS / "uv", *arguments], env=MACHINE_ENVIRONMENT, check=True)


def message(number, method, **more):
    body = json.dumps({"jsonrpc": "2.0", "id": number, "method": method, **more}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    for name in SOURCES:
        shutil.copytree(REPOSITORY / name, folder / name)
    for name in FILES:
        shutil.copy(REPOSITORY / name, folder)
    commit(folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_the_commands_work(checkout, tmp_path, home, bots, way):
    package = f"git+{checkout.as_uri()}"
    if way != "git":
        uv(
            "build",
            f"--{way}",
            "--python",
            sys.executable,
            "--out-dir",
            tmp_path / "dist",
            checkout,
        )
        [package] = (tmp_path / "dist").glob("botsmith-*")
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", package)
    shutil.rmtree(checkout)

    def run(program, *arguments, **options):
        command = [tmp_path / "venv/bin" / program, *arguments]
        return subprocess.check_output(command, timeout=180, **options)

    write_tree(
        home, {"a.html": "<h1>Policy</h1><p>Thirty days.</p>", "b.csv": "item;price\nlock;9"}
    )
    run("botsmith", "new", JOB, "--know", "a.html", "--know", "b.csv", "--offline", "--yes")
    bot = bots / "refund-desk"
    assert b"venv" not in (bot / ".copier-answers.yml").read_bytes()
    assert json.loads(run("botsmith", "check", bot, "--format", "json")) == []
    found = run("botsmith", "skill", "find", "draw a chart", "--offline", "--format", "json")
    assert json.loads(found)[0]["name"] == "dataviz"
    session = message(1, "initialize", params={"capabilities": {}}) + message(2, "shutdown")
    assert b"botsmith.newBot" in run("botsmith-lsp", input=session)


def test_the_pre_commit_hook_stops_a_broken_import(checkout, home):
    project = write_tree(home / "project", {"CLAUDE.md": "Follow @docs/missing.md"})
    commit(project)
    done = subprocess.run(
        [SCRIPTS / "pre-commit", "try-repo", checkout, "botsmith-check", "--all-files"],
        cwd=project,
        env=MACHINE_ENVIRONMENT | {"HOME": str(home), "CLAUDE_CONFIG_DIR": str(home / ".claude")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert "broken-import" in done.stdout
