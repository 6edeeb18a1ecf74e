"""A fault of our own says so, and `--verbose` shows its cause."""

import subprocess
import sys

import pytest

BROKEN = """
from botsmith.bot import folder
from botsmith.cli.main import run
folder.all_bots = lambda: {}["the cause"]
run()
"""


@pytest.mark.parametrize("arguments", [["list"], ["--verbose", "list"], ["list", "--verbose"]])
def test_an_unforeseen_error_blames_botsmith(arguments):
    command = [sys.executable, "-c", BROKEN, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "Botsmith itself went wrong (KeyError)" in done.stderr.splitlines()[-1]
    assert ("KeyError: 'the cause'" in done.stderr) == ("--verbose" in arguments)
