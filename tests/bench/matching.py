"""How often matching puts a suitable skill in the top three, and how well it keeps quiet.

    python -m tests.bench.matching CORPUS [JOBS.json ...]

CORPUS holds skills.json (`name`, `description`) and jobs.json (`job`, and the `relevant` names).
The skills are installed as personal skills of a made-up user, beside the bundled ones.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path
from unittest import mock

from botsmith.skills.find.search import find, suggest
from tests.support import sandbox
from tests.support.skills import skill


def share(label, hits):
    if hits:
        print(f"  {label}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})")


def measure(jobs):
    def suits(matches, job):
        return any(match.name in job["relevant"] for match in matches)

    served = [job for job in jobs if job["relevant"]]
    top = [suits(find(job["job"], fetch=False, limit=3).matches, job) for job in served]
    share("a suitable skill in the top three", top)
    share("a suitable skill suggested", [suits(suggest(job["job"]), job) for job in served])
    quiet = [not suggest(job["job"]) for job in jobs if not job["relevant"]]
    share("nothing suggested where nothing suits", quiet)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("jobs", type=Path, nargs="*")
    args = parser.parse_args()
    files = {
        f".claude/skills/{each['name']}/SKILL.md": skill(
            each["name"], json.dumps(each["description"], ensure_ascii=False)
        )
        for each in json.loads((args.corpus / "skills.json").read_bytes())
    }
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, sandbox.environment(Path(home)), clear=True),
    ):
        sandbox.write_tree(Path(home), files)
        for path in args.jobs or [args.corpus / "jobs.json"]:
            print(path)
            measure(json.loads(path.read_bytes()))


if __name__ == "__main__":
    main()
