"""Importing a folder of PDF and Office files, side by side with markitdown.

    python -m tests.bench.imports PYTHON FOLDER... [--runs N]

PYTHON is an interpreter that has `markitdown[pdf,docx,pptx,xlsx,xls]`. It converts the whole
folder in one process and stores nothing; Botsmith runs `knowledge add` into a new bot.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support import sandbox

MARKITDOWN = """
import pathlib, sys
from markitdown import MarkItDown
converter = MarkItDown()
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    converter.convert(path)
"""


def timed(command, home):
    """Wall and CPU seconds, children included."""
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, env=sandbox.environment(home), capture_output=True, check=True)
    wall, after = time.perf_counter() - start, os.times()
    return wall, sum(after[2:4]) - sum(before[2:4])


def pair(python, folder):
    """Our times, then markitdown's."""
    with tempfile.TemporaryDirectory() as name:
        home, botsmith = Path(name), sandbox.SCRIPTS / "botsmith"
        timed([botsmith, "new", "Answer questions", "--name", "b", "--offline", "--yes"], home)
        ours = [botsmith, "knowledge", "add", folder, "--bot", "b"]
        return timed(ours, home), timed([python, "-c", MARKITDOWN, folder], home)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    for folder in args.folders:
        pairs = [pair(args.python, folder) for _ in range(args.runs)]
        for index, clock in enumerate(("wall", "CPU")):
            ours, theirs = (median(each[side][index] for each in pairs) for side in (0, 1))
            ratio = median(a[index] / b[index] for a, b in pairs)
            print(f"{folder.name}, {clock}: {ours:.2f} s against {theirs:.2f} s, ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
