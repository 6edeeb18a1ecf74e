"""Time Botsmith beside its peers, and print paired ratios.

.venv/bin/python -m tests.bench.speed [--documents FOLDER] [--quick] [--only WORDS] [GROUP...]

It installs Botsmith from this checkout, without extras, and the peers, under .tools/bench. marksman
needs micromamba. All runs use a temporary home folder.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import cache, partial
from itertools import count
from pathlib import Path

from tests.bench import bots, servers, unpaired
from tests.bench.timing import Plan, report, until
from tests.support import sandbox
from tests.support.interview import JOB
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
_serial = count()


def install():
    def pip(folder, *arguments):
        uv = sandbox.SCRIPTS / "uv", "--quiet"
        if not folder.exists():
            subprocess.run([*uv, "venv", "--python", sys.executable, folder.parent], check=True)
        options = "--compile-bytecode", "--python", folder.parent
        subprocess.run([*uv, "pip", "install", *options, *arguments], check=True)

    pip(OURS, "--exact", "--reinstall-package", "botsmith", sandbox.REPOSITORY)
    if not (PEER / "markitdown").exists():
        pip(PEER, *PEERS)
    if not (CONDA / "marksman").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", CONDA.parent]
        subprocess.run([*create, "--channel", "conda-forge", "marksman"], check=True)


def peak_megabytes(*command, cwd):
    # Measured by a small parent: a child's peak starts from that of the process that forked it.
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *command], cwd=cwd)) / 1024


def checking(home, plan, _documents):
    @cache
    def bot(size):
        return bots.make(home / f"skills-{size.skills}", size, seed=2)

    def check(size, statuses=(0,)):
        return lambda: plan.process(BOTSMITH, "check", cwd=bot(size), statuses=statuses)

    def lint(size, program, *arguments):
        return plan.process(PEER / program, *arguments, cwd=bot(size), statuses=(0, 1))

    for work, size, peer, goal in [
        ("`check`, small bot", bots.SMALL, "skillsaw lint .", 0.5),
        ("`check`, small bot", bots.SMALL, "agnix .", None),
        ("`check`, large bot", bots.LARGE, "rumdl check --no-cache .", 0.5),
        ("`check`, large bot", bots.LARGE, "skillsaw lint .", None),
        ("`check`, large bot", bots.LARGE, "agnix .", None),
    ]:
        plan.compare(work, f"`{peer}`", goal, check(size), partial(lint, size, *peer.split()), 15)
    if plan.wants(work := "`check`, ten times the large bot"):
        sizes = bots.TEN_TIMES_LARGE, bots.LARGE
        plan.compare(work, "the large bot", 10, *(check(size, (0, 1)) for size in sizes), 5)
        peaks = (f"{peak_megabytes(BOTSMITH, 'check', cwd=bot(size)):.0f} MB" for size in sizes)
        cells = "Peak memory of the same", "the large bot", *peaks, "", "large under 100 MB"
        print(f"| {' | '.join(cells)} |")
    if plan.wants(work := "`check`, 500 packages and 500 personal skills"):
        runs = [partial(_check_as, plan, *bots.monorepo(home / f"of-{n}", n)) for n in (500, 50)]
        plan.compare(work, "50 of each", 10, *runs, 5)


def _check_as(plan, config, root):
    return plan.process("env", f"CLAUDE_CONFIG_DIR={config}", BOTSMITH, "check", cwd=root)


def editing(home, plan, _documents):
    server, large = OURS / "botsmith-lsp", cache(lambda: bots.make(home, bots.LARGE, seed=3))
    if plan.wants(work := "Keystroke, 5,000-line CLAUDE.md"):
        long = bots.lengthen_persona(bots.make(home / "long", bots.SMALL, seed=3))
        pair = servers.keystroke_in_long_persona(server, PEER / "rumdl", long)
        report(work, "`rumdl server`", 0.5, pair)
    goals = {"keystroke": 0.05, "completion": 1.0, "hover": 1.0}
    rows = {name: f"{name.capitalize()}, usual persona, large bot" for name in goals}
    if names := [name for name in rows if plan.wants(rows[name])]:
        timed = server, CONDA / "marksman", large(), names, plan.rounds(30)
        for name, pair in servers.requests_in_usual_persona(*timed).items():
            report(rows[name], "`marksman server`", goals[name], pair)
    if plan.wants(work := "Start to first diagnostics, large bot"):
        pair = servers.start_to_first_diagnostics(server, large(), plan.rounds(15))
        report(work, "an empty pygls server", 1.3, pair)


def building(home, plan, _documents):
    # A plain folder: from a git repository Copier would clone first, and be slower.
    template, question = copy_template(home / "template"), "What should your bot do?"
    wall = plan._replace(cpu=False)

    def new():
        return BOTSMITH, "new", JOB, "--offline", "--name", f"Bot {next(_serial)}"

    def copy():
        return OURS / "copier", "copy", template, home / f"copy-{next(_serial)}"

    def whole_copy(clock):
        return clock.process(*copy(), "--defaults", "--data", f"job={JOB}", "--data", "name=Bot")

    plan.process(*new(), "--yes")
    replies = [("leave this empty", ""), ("no more", ""), ("Build it?", "y")]
    for work, goal, clock, ours in [
        ("`new --offline --yes`", 1.0, plan, lambda: plan.process(*new(), "--yes")),
        ("From yes to a finished bot", 0.1, wall, lambda: until("is ready", *new(), after=replies)),
    ]:
        plan.compare(work, "a whole `copier copy`", goal, ours, partial(whole_copy, clock), 15)
    persona = next((home / "Projects/Bots").glob("*/CLAUDE.md")).read_text()
    shutil.rmtree(home / "Projects")
    sandbox.write_tree(home / "Projects/Bots", {f"bot-{n}/CLAUDE.md": persona for n in range(500)})
    against = "`copier copy` to its first question"
    for work, ours in [
        ("The first question", lambda: until(question, BOTSMITH, "new", "--offline")),
        ("`--help`", lambda: wall.process(BOTSMITH, "--help")),
        ("`list`, 500 bots", lambda: wall.process(BOTSMITH, "list")),
    ]:
        plan.compare(work, against, 0.25, ours, lambda: until(question, *copy()), 15)


def importing(home, plan, documents):
    if not documents:
        print("| Importing PDF and Office files | markitdown | | | not run: give --documents | |")
        return
    files = [path for path in sorted(documents.iterdir()) if path.suffix.lower() in OFFICE]
    smallest = sorted(files, key=lambda path: path.stat().st_size)[:2]
    for chosen, copies in (smallest, 1), (files, 1), (files, 20):
        # A different name each, so that none is taken for one that is already stored.
        named = {f"{n}-{path.name}": path.read_bytes() for n in range(copies) for path in chosen}
        folder = sandbox.write_tree(home / f"documents-{len(named)}", named)

        def ours(folder=folder):
            bot = sandbox.write_tree(home / f"in/Bots/{next(_serial)}", {"CLAUDE.md": "# Bot"})
            return plan.process(BOTSMITH, "knowledge", "add", folder, cwd=bot, statuses=(0, 1))

        def peer(folder=folder):
            return plan.process(PEER / "python", "-c", CONVERT_ALL, folder, home)

        work = f"Importing {len(named)} PDF and Office files"
        plan.compare(work, "markitdown, one process", 0.25, ours, peer, 5)


def others(home, plan, _documents):
    unpaired.print_table(home, plan, OURS)


def main():
    groups = {group.__name__: group for group in (checking, editing, building, importing, others)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    add("--documents", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    add("--only", action="append", default=[], metavar="WORDS", help="the rows with these words")
    add("--quick", action="store_true", help="half as many rounds")
    add("--cpu", action="store_true", help="whole commands by processor time, on a busy machine")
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
            groups[name](Path(home), Plan(args.only, args.quick, args.cpu), args.documents)


if __name__ == "__main__":
    main()
