"""Botsmith, installed outside the checkout in each way that a user might."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.main_job import do_main_job
from tests.support.sandbox import (
    MACHINE_ENVIRONMENT,
    REPOSITORY,
    SCRIPTS,
    python_folder,
    write_tree,
)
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
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
MOST_BYTES = 215_000_000  # Without bytecode and text recognition.


def uv(*arguments):
    env = MACHINE_ENVIRONMENT | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    subprocess.run([SCRIPTS / "uv", *arguments], env=env, check=True)


def resolve(system, version, *options):
    target = "--python", sys.executable, "--python-platform", system, "--python-version", version
    uv("pip", "compile", "--quiet", *target, *options, REPOSITORY / "pyproject.toml")


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    for name in SOURCES:
        shutil.copytree(REPOSITORY / name, folder / name)
    for name in FILES:
        shutil.copy(REPOSITORY / name, folder)
    commit(folder)
    return folder


@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_library_has_a_wheel(system, version):
    resolve(system, version, "--only-binary=:all:")


@pytest.mark.parametrize("version", ["3.11", "3.14"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_tests_can_be_installed_with_no_compiler(system, version):
    resolve(system, version, "--only-binary=:all:", "--extra=dev")


@pytest.mark.parametrize(
    ("way", "version"), [("wheel", "3.11"), ("wheel", "3.14"), ("sdist", None), ("git", None)]
)
def test_the_commands_work(checkout, tmp_path, home, way, version):
    python = python_folder(version) / "bin/python" if version else Path(sys.executable)
    if not python.exists():
        pytest.skip(f"not installed: {python}")
    package, venv = f"git+{checkout.as_uri()}", tmp_path / "venv"
    if way != "git":
        uv("build", f"--{way}", "--python", python, "--out-dir", tmp_path / "dist", checkout)
        [package] = (tmp_path / "dist").glob("botsmith-*")
    uv("venv", "--python", python, venv)
    uv("pip", "install", "--python", venv, *["--only-binary=:all:"] * (way == "wheel"), package)
    shutil.rmtree(checkout)

    assert sum(path.stat().st_size for path in venv.glob("lib/**/*")) <= MOST_BYTES
    bot = do_main_job(venv / "bin", home)
    assert b"venv" not in (bot / ".copier-answers.yml").read_bytes()


def test_the_package_fits_in_the_paths_of_windows():
    """Of 260 characters, the extension's own folder takes this many for a name of 20."""
    storage = rf"C:\Users\{'n' * 20}\AppData\Roaming\Code\User\globalStorage\botsmith.botsmith"
    inside = rf"{storage}\12345678-123456\Lib\site-packages\botsmith\template" + "\\"
    paths = [path.relative_to(REPOSITORY) for path in REPOSITORY.glob("templates/**/*")]
    assert [path for path in paths if len(f"{inside}{path}") >= 260] == []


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
