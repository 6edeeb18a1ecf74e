"""How many mistyped skill references the checker reports in real projects, and how many it invents.

    python -m tests.bench.references CORPUS [--seeds N]

CORPUS holds a folder for each project, and labels.json with the line and column of each reference.
Every labelled reference to one of a project's own skills or commands is mistyped in turn.
"""

import argparse
import json
import os
import random
import string
import tempfile
from pathlib import Path

from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import lines

FILES = {"references": "CLAUDE.md", "references_in_agents_md": "AGENTS.md"}


def mistype(name, known, chance):
    """`name` with one letter changed, dropped, added or swapped, and no longer a known name."""
    while True:
        at = chance.choice([i for i, character in enumerate(name) if character.isalpha()])
        before, letter, after = name[:at], name[at], name[at + 1 :]
        other = chance.choice(string.ascii_lowercase)
        middles = [other + after, after, letter + other + after, after[:1] + letter + after[1:]]
        typo = before + chance.choice(middles)
        if typo not in known and typo[0].isalnum() and typo[-1].isalnum():
            return typo


def warnings(snapshot):
    found = check(snapshot)
    return [each for each in found if each.rule == "unknown-skill" and each.severity != "hint"]


def labelled(snapshot, labels):
    """Each reference's file, the offset of its name, and its label."""
    for key, name in FILES.items():
        file = snapshot.file(name)
        for label in labels.get(key, []):
            start = lines.starts(file.text)[label["line"] - 1] + label["col"]
            yield file, file.text.index(label["name"], start), label


def measure(root, labels, seeds):
    snapshot = Snapshot(root)
    references = list(labelled(snapshot, labels))
    missing = {(file.path, start) for file, start, label in references if is_missing(label)}
    false = [each for each in warnings(snapshot) if (each.path, each.start) not in missing]
    for each in false:
        print(f"  false: {each.path}:{snapshot.file(each.path).position(each.start)[0]}")
    tried = reported = 0
    for file, start, label in references:
        for seed in range(seeds if label["exists"] else 0):
            name = label["name"]
            typo = mistype(name, snapshot.skills.by_name, random.Random(f"{seed} {start} {name}"))
            text = file.text[:start] + typo + file.text[start + len(name) :]
            found = warnings(snapshot.with_text(file.path, text))
            tried += 1
            if any(each.path == file.path and each.start <= start < each.end for each in found):
                reported += 1
            else:
                print(f"  missed: {file.path}:{label['line']} {name} as {typo}")
    return tried, reported, len(false)


def is_missing(label):
    return label.get("resolves_to") == "missing"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", type=int, default=5, help="typos for each reference")
    args = parser.parse_args()
    projects = json.loads((args.corpus / "labels.json").read_text("utf-8"))["projects"]
    with tempfile.TemporaryDirectory() as empty:
        # The skills of whoever runs this must not count.
        os.environ["CLAUDE_CONFIG_DIR"] = empty
        rows = [measure(args.corpus / name, each, args.seeds) for name, each in projects.items()]
    tried, reported, false = map(sum, zip(*rows, strict=True))
    print(f"Reported as a warning: {reported} of {tried} typos ({reported / tried:.1%})")
    print(f"False unknown-skill warnings: {false} in {len(rows)} projects")


if __name__ == "__main__":
    main()
