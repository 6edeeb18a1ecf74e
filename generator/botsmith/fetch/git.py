"""One commit of a git repository. Nothing is checked out, so no hook or filter can run."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from botsmith.base import children, programs
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.base.text import printable
from botsmith.fetch import address, limits

_SETTINGS = (f"core.hooksPath={os.devnull}", "gc.auto=0", "maintenance.auto=false")
# Set inside a git hook, where they would turn our commands on the user's own repository.
_LOCAL_VARIABLES = re.compile(
    r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|SHALLOW_FILE|\w*OBJECT_DIRECTOR\w+)"
)
_FETCH = ("fetch", "--no-tags", "--recurse-submodules=no")
_SHORT_COMMIT = re.compile(r"[\da-fA-F]{4,39}")
_REF = re.compile(r"\w[\w./+@-]*")


class Blob(NamedTuple):
    mode: str  # 100644 a file, 100755 a program, 120000 a link, 160000 a submodule.
    id: str
    size: int


class Repository:
    def __init__(self, url: str, folder: Path, progress: Progress) -> None:
        self._url, self._folder, self._progress = url, folder, progress
        self._commit = ""
        if not (program := programs.git()):
            raise BotsmithError(
                "git is not installed. Install it, or download the repository as a zip file."
            )
        self._program = str(program)
        self._git("init", "--bare", "--template=")

    def split_ref(self, path: str) -> tuple[str, str]:
        """The branch, tag or commit that `path` begins with, and the rest. A ref can hold a `/`."""
        listed = self._git("ls-remote", "--heads", "--tags", "--", self._url)
        refs = re.findall(r"\trefs/\w+/(.+)", listed.decode(errors="replace"))
        fitting = [ref for ref in refs if f"{path}/".startswith(f"{ref}/")]
        ref = max(fitting, key=len, default=path.partition("/")[0])
        return ref, path[len(ref) + 1 :]

    def fetch(self, ref: str) -> str:
        """Download the files of `ref`, and return its commit."""
        if not _REF.fullmatch(ref):
            raise BotsmithError(f"{ref!r} is not a branch, a tag or a commit. Check the link.")
        if _SHORT_COMMIT.fullmatch(ref) and not self._git("ls-remote", "--", self._url, ref):
            self._commit = self._search_history(ref)
        else:
            self._git(*_FETCH, "--depth=1", "--", self._url, ref)
            self._commit = self._git("rev-parse", "FETCH_HEAD^{commit}").decode().strip()
        return self._commit

    def files(self) -> dict[str, Blob]:
        found = {}
        for row in self._git("ls-tree", "-r", "-l", "-z", self._commit).split(b"\0")[:-1]:
            facts, _, path = row.decode(errors="surrogateescape").partition("\t")
            mode, _, name, size = facts.split()
            found[path] = Blob(mode, name, int(size) if size.isdecimal() else 0)
        return found

    def read(self, blobs: Sequence[Blob]) -> list[bytes]:
        wanted = "".join(f"{blob.id}\n" for blob in blobs).encode()
        output, contents, end = self._git("cat-file", "--batch", given=wanted), [], -1
        for blob in blobs:
            start = output.index(b"\n", end + 1) + 1
            end = start + blob.size
            contents.append(output[start:end])
        return contents

    def _search_history(self, start: str) -> str:
        """A server gives out a commit only by its whole name."""
        everything = ("refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*")
        self._git(*_FETCH, "--", self._url, *everything)
        commits = self._git("rev-list", "--all").decode().split()
        if len(fitting := [each for each in commits if each.startswith(start.lower())]) != 1:
            how_many = "several commits that begin with" if fitting else "no branch, tag or commit"
            raise BotsmithError(f"The repository has {how_many} {start}. Give the whole commit.")
        return fitting[0]

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        began = time.monotonic()
        options = [word for setting in _SETTINGS for word in ("-c", setting)]
        # A tiny repository can spell an endless listing, so output counts towards the size limit.
        with tempfile.TemporaryFile() as stdin, (self._folder / "output").open("w+b") as stdout:
            stdin.write(given)
            stdin.seek(0)
            command = [self._program, *options, "--git-dir=.", *arguments]
            streams = {"stdin": stdin, "stdout": stdout, "stderr": subprocess.PIPE}
            try:
                with children.in_background(
                    command, cwd=self._folder, env=_environment(), **streams
                ) as process:
                    errors = self._wait(process)
            except BaseException:
                _log(arguments, began, "stopped")
                raise
        _log(arguments, began, f"status {process.returncode}\n{errors}")
        if process.returncode:
            raise BotsmithError(f"git says: {_cause(errors)}. Check the address and your access.")
        return (self._folder / "output").read_bytes()

    def _wait(self, process: subprocess.Popen[bytes]) -> str:
        size, grew = 0, time.monotonic()
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=0.2)[1].decode(errors="replace")
            self._progress.check()
            if (now := self._size()) != size:
                size, grew = now, time.monotonic()
            if size > limits.MAX_UNPACKED:
                raise BotsmithError(
                    f"The repository is over {limits.MAX_UNPACKED // 1_000_000} MB. "
                    "Download only the folder that you need, and give that."
                )
            if time.monotonic() - grew > limits.PATIENCE:
                raise BotsmithError("The repository does not answer. Try again later.")

    def _size(self) -> int:
        total = 0
        for path in (self._folder / "output", *self._folder.glob("objects/*/*")):
            with suppress(OSError):  # git renames its files as it finishes them.
                total += path.stat().st_size
        return total


@contextmanager
def repository(url: str, progress: Progress) -> Iterator[Repository]:
    with children.temporary_folder() as folder:
        yield Repository(url, folder, progress)


def _environment() -> dict[str, str]:
    kept = {key: value for key, value in os.environ.items() if not _LOCAL_VARIABLES.fullmatch(key)}
    return kept | {
        # Any other protocol, such as `ext::`, names a program to run.
        "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
        "GIT_TERMINAL_PROMPT": "0",
        "GCM_INTERACTIVE": "never",  # Git Credential Manager asks in a window of its own.
    }


def _log(arguments: Sequence[str], began: float, end: str) -> None:
    from botsmith.base.log import logger

    text = f"git {' '.join(arguments)} ({time.monotonic() - began:.2f} s): {end}".rstrip()
    logger.debug("%s", printable(address.without_secrets(text)))


def _cause(errors: str) -> str:
    text = address.without_secrets(errors)
    if "terminal prompts disabled" in text:
        return "the repository does not exist, or needs a login"
    lines = [
        line for line in text.splitlines() if line and not line.startswith(("warning", "hint"))
    ]
    return re.sub(r"^(fatal|error): ", "", lines[0])[:300].rstrip(".") if lines else "it failed"
