import time

import pytest

from botsmith.claude import config, sessions
from tests.support.sandbox import write_tree


@pytest.mark.parametrize(
    "name", ["old bot", "𠮷野家 😀", "long" * 55], ids=["plain", "wide", "long"]
)
def test_what_the_real_program_keeps_of_a_project_is_found(home, claude, name):
    project = write_tree(home / name, {"CLAUDE.md": "# Desk\n"})
    assert not sessions.was_running(project, time.time())

    claude("-p", "hello", cwd=project)

    [transcript] = config.folder().glob("projects/*/*.jsonl")
    assert sessions.was_running(project, transcript.stat().st_mtime)
    assert config.memory_of(project) is None
    write_tree(transcript.parent, {"memory/MEMORY.md": "Ann likes tea."})
    assert config.memory_of(project) == transcript.parent / "memory"
