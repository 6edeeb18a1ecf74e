"""Time Botsmith beside its peers, and print paired ratios.

.venv/bin/python -m tests.bench.speed [--documents FOLDER] [GROUP...]

It installs Botsmith from this checkout, and the peers, under .tools/bench. marksman needs
micromamba. All runs use a temporary home folder.
"""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import pexpect

from tests.bench import bots, servers
from tests.bench.servers import in_turns
from tests.support import sandbox
from tests.support.interview import JOB, skill_file
from tests.support.template import copy_template

TOOLS = sandbox.REPOSITORY / ".tools" / "bench"
PEERS = ["agnix", "rumdl", "skillsaw", "markitdown[pdf,docx,pptx,xlsx,xls]"]
OURS, PEER, CONDA = (TOOLS / name / "bin" for name in ("ours", "peers", "conda"))
BOTSMITH = OURS / "botsmith"
OFFICE = {".pdf", ".docx", ".pptx", ".xlsx", ".xls"}
CONVERT_ALL = """
import pathlib, sys, markitdown
converter = markitdown.MarkItDown()
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    pathlib.Path(sys.argv[2], path.name + ".md").write_text(converter.convert(path).markdown)
"""
OTHERS = [
    "show",
    "check --fix",
    "knowledge add ../../new.md --reference",
    "knowledge list",
    "knowledge refresh",
    "knowledge remove new.md",
    "skill list",
    "skill find charts --offline",
    "skill name dataviz",
    "skill new pack --when asked --step Fold",
    "skill remove pack",
    "skill install ../../gift",
]
_serial = count()


def install():
    def pip(folder, *arguments):
        subprocess.run([sys.executable, "-m", "venv", folder.parent], check=True)
        subprocess.run([folder / "pip", "install", "--quiet", *arguments], check=True)

    pip(OURS, sandbox.REPOSITORY)
    if not (PEER / "markitdown").exists():
        pip(PEER, *PEERS)
    if not (CONDA / "marksman").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", CONDA.parent]
        subprocess.run([*create, "--channel", "conda-forge", "marksman"], check=True)


def process(*command, cwd=None, statuses=(0,)):
    """Milliseconds for a whole process."""
    began = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, input=b"", check=False)
    elapsed = 1000 * (time.perf_counter() - began)
    assert done.returncode in statuses, done
    return elapsed


def peak_megabytes(*command, cwd):
    # Measured by a small parent: a child's peak starts from that of the process that forked it.
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *command], cwd=cwd)) / 1024


def until(text, *command, after=()):
    """Milliseconds until `text` is on a terminal: from the start, or from the last reply."""
    began = time.perf_counter()
    with pexpect.spawn(str(command[0]), list(map(str, command[1:])), encoding="utf-8") as child:
        child.delaybeforesend = child.delayafterread = None
        for question, reply in after:
            child.expect_exact(question)
            began = time.perf_counter()
            child.sendline(reply)
        child.expect_exact(text)
        return 1000 * (time.perf_counter() - began)


def report(work, against, goal, pair):
    ratios = sorted(ours / peer for ours, peer in zip(*pair, strict=True))
    ratio, (low, _, high) = statistics.median(ratios), statistics.quantiles(ratios)
    verdict = "" if goal is None else f"{goal}, {'met' if ratio <= goal else 'MISSED'}"
    ours, peer = (f"{ms:,.1f}" if ms < 20 else f"{ms:,.0f}" for ms in map(statistics.median, pair))
    spread = f"{ratio:.3f} ({low:.3f} to {high:.3f})"
    print(f"| {work} | {against} | {ours} | {peer} | {spread} | {verdict} |", flush=True)


def checking(home, _args):
    small = bots.make(home / "small", bots.SMALL, seed=2)
    large = bots.make(home / "large", bots.LARGE, seed=2)
    for work, bot, peer, goal in [
        ("`check`, small bot", small, "skillsaw lint .", 0.5),
        ("`check`, small bot", small, "agnix .", None),
        ("`check`, large bot", large, "rumdl check --no-cache .", 0.5),
        ("`check`, large bot", large, "skillsaw lint .", None),
        ("`check`, large bot", large, "agnix .", None),
    ]:
        program, *arguments = peer.split()
        pair = in_turns(
            lambda: process(BOTSMITH, "check", cwd=bot),  # noqa: B023 - called at once
            lambda: process(PEER / program, *arguments, cwd=bot, statuses=(0, 1)),  # noqa: B023
            rounds=11,
        )
        report(work, f"`{peer}`", goal, pair)
    huge = bots.make(home / "huge", bots.TEN_TIMES_LARGE, seed=2)
    runs = [
        lambda bot=bot: process(BOTSMITH, "check", cwd=bot, statuses=(0, 1))
        for bot in (huge, large)
    ]
    report("`check`, ten times the large bot", "the large bot", 10, in_turns(*runs, rounds=5))
    peaks = (f"{peak_megabytes(BOTSMITH, 'check', cwd=bot):.0f} MB" for bot in (huge, large))
    print(
        f"| Peak memory of the same | the large bot | {' | '.join(peaks)} | | large under 100 MB |"
    )


def editing(home, _args):
    server = OURS / "botsmith-lsp"
    long = bots.lengthen_persona(bots.make(home / "long", bots.SMALL, seed=3))
    large = bots.make(home / "edited", bots.LARGE, seed=3)
    pair = servers.keystroke_in_long_persona(server, PEER / "rumdl", long)
    report("Keystroke, 5,000-line CLAUDE.md", "`rumdl server`", 0.5, pair)
    for name, pair in servers.requests_in_usual_persona(server, CONDA / "marksman", large).items():
        report(f"{name.capitalize()}, usual persona, large bot", "`marksman server`", 0.05, pair)
    pair = servers.start_to_first_diagnostics(server, large)
    report("Start to first diagnostics, large bot", "an empty pygls server", 1.3, pair)


def building(home, _args):
    # A plain folder: from a git repository Copier would clone first, and be slower.
    template, question = copy_template(home / "template"), "What should your bot do?"

    def new():
        return BOTSMITH, "new", JOB, "--offline", "--name", f"Bot {next(_serial)}"

    def copy():
        return OURS / "copier", "copy", template, home / f"copy-{next(_serial)}"

    def whole_copy():
        return process(*copy(), "--defaults", "--data", f"job={JOB}", "--data", "name=Bot")

    replies = [("leave this empty", ""), ("no more", ""), ("Build it?", "y")]
    for work, goal, ours in [
        ("`new --offline --yes`", 1.0, lambda: process(*new(), "--yes")),
        ("From yes to a finished bot", 0.1, lambda: until("is ready", *new(), after=replies)),
    ]:
        report(work, "a whole `copier copy`", goal, in_turns(ours, whole_copy, rounds=15))
    persona = next((home / "Projects/Bots").glob("*/CLAUDE.md")).read_text()
    shutil.rmtree(home / "Projects")
    sandbox.write_tree(home / "Projects/Bots", {f"bot-{n}/CLAUDE.md": persona for n in range(500)})
    for work, ours in [
        ("The first question", lambda: until(question, BOTSMITH, "new", "--offline")),
        ("`--help`", lambda: process(BOTSMITH, "--help")),
        ("`list`, 500 bots", lambda: process(BOTSMITH, "list")),
    ]:
        pair = in_turns(ours, lambda: until(question, *copy()), rounds=15)
        report(work, "`copier copy` to its first question", 0.25, pair)


def importing(home, args):
    if not args.documents:
        print("| Importing PDF and Office files | markitdown | | | not run: give --documents | |")
        return
    files = [path for path in sorted(args.documents.iterdir()) if path.suffix.lower() in OFFICE]
    smallest = sorted(files, key=lambda path: path.stat().st_size)[:2]
    for chosen, copies in (smallest, 1), (files, 1), (files, 20):
        # A different name each, so that none is taken for one that is already stored.
        named = {f"{n}-{path.name}": path.read_bytes() for n in range(copies) for path in chosen}
        folder = sandbox.write_tree(home / f"documents-{len(named)}", named)

        def ours(folder=folder):
            bot = sandbox.write_tree(home / f"in/Bots/{next(_serial)}", {"CLAUDE.md": "# Bot"})
            return process(BOTSMITH, "knowledge", "add", folder, cwd=bot, statuses=(0, 1))

        def peer(folder=folder):
            return process(PEER / "python", "-c", CONVERT_ALL, folder, home)

        pair = in_turns(ours, peer, rounds=5, warm_up=1)
        report(
            f"Importing {len(named)} PDF and Office files", "markitdown, one process", 0.25, pair
        )


def unpaired(home, _args):
    """Every other command and editor request, which have no peer."""
    columns = []
    for size in bots.SMALL, bots.LARGE:
        projects = home / f"unpaired-{size.skills}"
        os.environ["BOTSMITH_PROJECTS"] = str(projects)
        bot = bots.make(projects, size, seed=4)
        sandbox.write_tree(
            projects, {"new.md": "# New\n\nText.", "gift/SKILL.md": skill_file("gift")}
        )
        rounds = [
            {
                f"`{line}`": process(BOTSMITH, *line.split(), cwd=bot, statuses=(0, 3))
                for line in OTHERS
            }
            for _ in range(7)
        ]
        subject = (
            f"Use the `{min(each.name for each in (bot / '.claude/skills').iterdir())}` skill."
        )
        with servers.Editor([OURS / "botsmith-lsp"], bot, subject=subject) as editor:
            rounds = [timings | editor.other_requests(bot) for timings in rounds]
        columns.append(
            {work: statistics.median(each[work] for each in rounds) for work in rounds[0]}
        )
    print("\n| Work | Small bot, ms | Large bot, ms |\n|---|---|---|")
    for work in columns[0]:
        print(f"| {work} | {columns[0][work]:,.0f} | {columns[1][work]:,.0f} |")


def main():
    groups = {group.__name__: group for group in (checking, editing, building, importing, unpaired)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--documents", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    args = parser.parse_args()
    install()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| Work | Against | Ours, ms | Peer, ms | Ratio (quartiles) | Goal |")
    print("|---|---|---|---|---|---|")
    for name in args.groups or groups:
        with tempfile.TemporaryDirectory() as home:
            os.environ.clear()
            os.environ.update(sandbox.environment(Path(home)))
            groups[name](Path(home), args)


if __name__ == "__main__":
    main()
