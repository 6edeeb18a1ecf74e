"""Measure an idle refresh against the first add, and how adding grows with its input.

.venv/bin/python -m tests.bench.knowledge [--documents FOLDER] [--pages FOLDER] [--only WORD]

`--documents` holds PDF and Office files, and `--pages` saved web pages, at any depth. They are
copied until there are 200. The other inputs are generated from `--seed`. Every figure is of the
whole command with its converters: processor time, and the peak memory of its largest process.
"""

import argparse
import hashlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from botsmith.bot import lock
from botsmith.bot.folder import Bot
from tests.support import sandbox
from tests.support.web import Reply, Website, page

DOCUMENTS = 200
GOAL = 0.25
MAIN = "from botsmith.cli.main import run; run()"
# A child's peak starts from its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""
EMPTY_BOT = {"CLAUDE.md": "@.claude/docs/INDEX.md\n", ".claude/docs/INDEX.md": ""}
ASCII, CHINESE = range(ord("a"), ord("z") + 1), range(0x4E00, 0x9FA5)
KINDS = {"PDF files": (".pdf",), "Office files": (".docx", ".xlsx", ".pptx", ".xls")}


class Used(NamedTuple):
    seconds: float
    megabytes: float


class Run(NamedTuple):
    add: Used
    refresh: Used
    stored: int  # Files.


def add_and_refresh(*source):
    """In a new bot, as a new user."""
    with tempfile.TemporaryDirectory() as folder:
        environment = sandbox.environment(Path(folder))
        bot = sandbox.write_tree(Path(folder, "Projects/Bots/desk"), EMPTY_BOT)

        def used(*words):
            command = [
                sys.executable,
                "-c",
                MEASURE,
                sys.executable,
                "-c",
                MAIN,
                "knowledge",
                *words,
            ]
            done = subprocess.run(
                command, cwd=bot, env=environment, input=b"", capture_output=True, check=True
            )
            return Used(*map(float, done.stdout.split()))

        added = used("add", *map(str, source), "--bot", "desk")
        stored = len(lock.read(Bot(bot)).documents)
        assert stored, "Nothing was added."
        return Run(added, used("refresh", "--bot", "desk"), stored)


def found(folder, endings):
    paths = sorted(each for each in folder.rglob("*") if each.suffix in endings)
    if not paths:
        raise SystemExit(f"{folder} holds no file that ends in {' or '.join(endings)}.")
    return list(islice(cycle(paths), DOCUMENTS))


def copies(paths):
    with tempfile.TemporaryDirectory() as folder:
        for number, path in enumerate(paths):
            shutil.copy(path, Path(folder, f"{number}-{path.name}"))
        return add_and_refresh(folder)


def with_etag(body):
    headers = (("ETag", f'"{hashlib.sha256(body).hexdigest()}"'),)
    unchanged = Reply(status=304, headers=headers)
    whole = Reply(body, headers=headers)
    return lambda handler: unchanged if handler.headers["If-None-Match"] == headers[0][1] else whole


def saved_site(paths, route):
    routes = {f"/{number}": route(path.read_bytes()) for number, path in enumerate(paths)}
    with Website({"/": page("Home", links=list(routes)), **routes}) as site:
        return add_and_refresh("--site", site.url, "--max-pages", DOCUMENTS + 1)


def sentence(chance, length):
    return " ".join(
        "".join(chance.choices("aeioudlmnrst", k=chance.randint(2, 8))) for _ in range(length)
    )


def named_files(letters, chance, size):
    """The text is Chinese whatever the `letters` of the names, so that only those differ."""

    def word(length, among=CHINESE):
        return "".join(map(chr, chance.choices(among, k=length)))

    with tempfile.TemporaryDirectory() as folder:
        files = {f"{word(8, letters)}.md": f"# {word(6)}\n\n{word(200)}\n" for _ in range(size)}
        return add_and_refresh(sandbox.write_tree(Path(folder, word(3, letters)), files))


def linked_site(chance, size, links=2000):
    """At any size a page has as many links, so that the input grows with the pages."""
    paths = [f"/{sentence(chance, 2).replace(' ', '-')}-{number}" for number in range(size)]
    menu = [*paths, *(f"{each}#{n}" for n in range(links // size - 1) for each in paths)]
    routes = {
        path: with_etag(page(path[1:], f"<p>{sentence(chance, 150)}.</p>", links=menu).encode())
        for path in paths
    }
    with Website({"/": routes[paths[0]], **routes}) as site:
        return add_and_refresh("--site", site.url, "--max-pages", size)


def short_lines(chance, size):
    lines = [f"{sentence(chance, chance.randint(1, 3))}\n" for _ in range(50_000)]
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "lines.txt")).open("w") as file:
            while file.tell() < size * 1e6:
                file.writelines(chance.choices(lines, k=10_000))
        return add_and_refresh(path)


GROWING = {
    "files with ASCII names": (partial(named_files, ASCII), 5000),
    "files with Chinese names": (partial(named_files, CHINESE), 5000),
    "pages that all link to each other": (linked_site, 2000),
    "MB of short lines": (short_lines, 90),
}


def refreshes(options):
    work = {}
    for kind, endings in KINDS.items() if options.documents else ():
        work[kind] = copies, found(options.documents, endings)
    if options.pages:
        paths = found(options.pages, (".html",))
        work["web pages, with ETags"] = saved_site, paths, with_etag
        work["web pages, without"] = saved_site, paths, Reply
    print(
        "| Source | Stored files | Add, s | Refresh, s | Ratio | Goal |\n|---|---|---|---|---|---|"
    )
    for kind, (measure, *given) in work.items():
        if options.only in kind:
            add, refresh, stored = measure(*given)
            ratio = refresh.seconds / add.seconds
            figures = f"{stored} | {add.seconds:.2f} | {refresh.seconds:.2f} | {ratio:.3f}"
            verdict = "met" if ratio <= GOAL else "MISSED"
            print(f"| {DOCUMENTS} {kind} | {figures} | {GOAL}, {verdict} |", flush=True)


def growth(options):
    print("\n| Source | Stored files | Add, s | MB | Refresh, s | MB |\n|---|---|---|---|---|---|")
    for kind, (measure, most) in GROWING.items():
        for size in (most // 5, most) if options.only in kind else ():
            add, refresh, stored = measure(random.Random(options.seed), size)
            figures = " | ".join(f"{e.seconds:.1f} | {e.megabytes:.0f}" for e in (add, refresh))
            print(f"| {size:,} {kind} | {stored:,} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=Path)
    parser.add_argument("--pages", type=Path)
    parser.add_argument("--only", default="", help="the rows with this in their name")
    parser.add_argument("--seed", default=os.urandom(4).hex())
    given = parser.parse_args()
    print(f"Seed {given.seed}\n")
    refreshes(given)
    growth(given)
