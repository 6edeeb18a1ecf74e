"""Run Botsmith or its tests from a checkout, in an environment that this script sets up.

python3 run.py new            any botsmith command
python3 run.py test           the tests; further arguments go to pytest
python3 run.py install-ocr    add text recognition, for scans and photos

On Windows, write `py` for `python3`.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Install the checkout, unless that was done since pyproject.toml last changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr)
    pip = [str(SCRIPTS / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    # The newest release of a library may have no wheel here, and few users have a compiler.
    pip += ["install", "--prefer-binary", "-e", f".{extras}"]
    for command in [sys.executable, "-m", "venv", str(VENV)], pip:
        if subprocess.call(command, cwd=ROOT):
            sys.exit("The set-up failed. Mend what the lines above name, then run this again.")
    stamp.write_text(wanted)
    if not shutil.which("botsmith"):
        python = "py" if os.name == "nt" else "python3"
        print(f"Where a message says `botsmith`, type `{python} run.py`.", file=sys.stderr)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may be started by any Python
        sys.exit("Botsmith needs Python 3.11 or later. Install it from python.org.")
    if arguments == ["install-ocr"]:
        install("[ocr]")
        print("Botsmith can now read scans and photos.")
        return 0
    testing = arguments[:1] == ["test"]
    install("[dev]" if testing else "")
    # Ctrl-C reaches the child too, which decides when to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        return subprocess.call([str(SCRIPTS / "pytest"), "-n", "auto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(SCRIPTS / "botsmith"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
