"""A mirror on loopback of what the extension downloads for a user with no Python."""

import hashlib
import json
import platform
import subprocess
import sys
from contextlib import contextmanager

from tests.support.sandbox import MACHINE_ENVIRONMENT, REPOSITORY, python_folder
from tests.support.vscode import EXTENSION, installer_settings
from tests.support.web import Reply, Website

PYTHON = python_folder("3.14")


def pinned_uv(folder):
    """The name and bytes of the real wheel for this machine."""
    pins = json.loads((EXTENSION / "uv.json").read_bytes())
    chip = "x64" if platform.machine() == "x86_64" else "arm64"
    wanted = [f"--platform={pins['wheels'][f'linux-{chip}']['platform']}", f"uv=={pins['version']}"]
    command = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--dest", folder]
    subprocess.run([*command, *wanted], env=MACHINE_ENVIRONMENT, cwd=REPOSITORY, check=True)
    [wheel] = folder.glob("uv-*.whl")
    return wheel.name, wheel.read_bytes()


@contextmanager
def serving(name, wheel):
    """The site, and the environment that leads to it. conda-forge's Python stands in for uv's."""
    pack = ["tar", "-C", PYTHON.resolve().parent, "-c", "-I", "gzip -1", PYTHON.resolve().name]
    python = subprocess.check_output(pack)
    with Website({f"/{name}": Reply(wheel), "/python.tar.gz": Reply(python)}) as site:
        build = {
            **{"name": "cpython", "major": 3, "minor": 14, "patch": 0, "prerelease": ""},
            **{"os": "linux", "libc": "gnu", "arch": {"family": platform.machine()}},
            **{"url": f"{site.url}/python.tar.gz", "sha256": hashlib.sha256(python).hexdigest()},
        }
        site.routes["/pythons.json"] = Reply(json.dumps({"cpython": build}))
        mirrored = {
            "BOTSMITH_UV_MIRROR": site.url,
            "UV_PYTHON_DOWNLOADS_JSON_URL": f"{site.url}/pythons.json",
        }
        yield site, installer_settings() | mirrored
