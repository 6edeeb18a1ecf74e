"""A made-up user, with an empty home folder and an environment built from nothing."""

import os
import sysconfig
from importlib.util import find_spec
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
WINDOWS = os.name == "nt"
SCRIPTS = Path(sysconfig.get_path("scripts"))
_SDK = find_spec("claude_agent_sdk")  # The `test` extra alone does not have it.
CLAUDE = _SDK and Path(_SDK.origin).parent / "_bundled" / ("claude.exe" if WINDOWS else "claude")
# For installers only, which need this machine's proxy and certificates.
MACHINE_ENVIRONMENT = dict(os.environ)


def python_folder(version):
    """Where `.ci/run` installs the oldest and the newest Python that Botsmith supports."""
    return REPOSITORY / ".tools" / f"python{version}"


def environment(home):
    return {
        "HOME": str(home),
        "PATH": f"{SCRIPTS}:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "TERM": "xterm",
        "NO_COLOR": "1",
        # pexpect does not say where the cursor is, and a menu would wait for that.
        "PROMPT_TOOLKIT_NO_CPR": "1",
        # Under a file size limit, Python would leave half a .pyc in the checkout.
        "PYTHONDONTWRITEBYTECODE": "1",
        # So that no test can reach a `claude` on PATH or where it is installed, nor Claude's apps.
        "BOTSMITH_CLAUDE": str(home / "no-claude"),
        "GIT_CONFIG_NOSYSTEM": "1",
        **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
        **{f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")},
        **(_windows_environment(home) if WINDOWS else {}),
    }


def _windows_environment(home):
    system = MACHINE_ENVIRONMENT["SYSTEMROOT"]
    local, roaming = str(home / "AppData/Local"), str(home / "AppData/Roaming")
    return {
        "SYSTEMROOT": system,
        "COMSPEC": rf"{system}\System32\cmd.exe",
        "PATH": rf"{SCRIPTS};{system}\System32",
        "TEMP": MACHINE_ENVIRONMENT["TEMP"],
        "USERNAME": "test",
        "USERPROFILE": str(home),
        "LOCALAPPDATA": local,
        "APPDATA": roaming,
        # platformdirs asks Windows itself, whatever the three above say.
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": local,
        "WIN_PD_OVERRIDE_APPDATA": roaming,
        **{key: value for key, value in MACHINE_ENVIRONMENT.items() if key.startswith("WINE")},
    }


def claude_environment(home, api_url):
    """What to add for the test dependency's `claude` to run against the mock API."""
    return {
        "BOTSMITH_CLAUDE": str(CLAUDE),
        "ANTHROPIC_API_KEY": "dummy-key",
        "ANTHROPIC_BASE_URL": api_url,
        "CLAUDE_CODE_TMPDIR": str(home),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_TELEMETRY": "1",
    }


def write_tree(root, files):
    """Write `{path: text or bytes}` under `root`, and return `root`."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def stand_in(path, script=""):
    """A program at `path`, with this system's ending. Only Unix can run its shell script."""
    path = path.with_name(f"{path.name}.exe") if WINDOWS else path
    write_tree(path.parent, {path.name: f"#!/bin/sh\n{script}\n"})
    path.chmod(0o755)
    return path


def read_tree(root):
    """`{path: bytes}` for every file under `root`."""
    files = sorted(path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
