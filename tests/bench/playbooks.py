"""How often a job's sentence gets a playbook that suits it.

    python -m tests.bench.playbooks [--held-back] [--names]

Taking the general playbook for a job that has its own is a miss. Taking any other is wrong.
"""

import argparse
from collections import Counter
from pathlib import Path

from botsmith.template import questions


def jobs(*, held_back):
    """Each job, with the playbooks that suit it."""
    lines = Path(__file__).with_name("playbook_jobs.txt").read_text("utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    return {job: suit.split() for n, (suit, job) in enumerate(rows) if (n % 3 == 2) == held_back}


def verdict(chosen, suitable):
    return "right" if chosen in suitable else "missed" if chosen == "general" else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-back", action="store_true", help="the jobs that tuned nothing")
    parser.add_argument("--names", action="store_true", help="print the right ones too")
    args = parser.parse_args()
    labelled = jobs(held_back=args.held_back)
    chosen = {job: questions.playbook_for(job) for job in labelled}
    verdicts = {job: verdict(chosen[job], labelled[job]) for job in labelled}
    print(f"{len(labelled)} jobs: {dict(Counter(verdicts.values()))}")
    for job in labelled:
        if args.names or verdicts[job] != "right":
            name = questions.completed({"job": job, "playbook": chosen[job]}, "name")["name"]
            print(f"{verdicts[job]:7}{chosen[job]:16}{name:34} {job}")


if __name__ == "__main__":
    main()
