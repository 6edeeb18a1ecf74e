"""Draft a dozen varied jobs with your own Claude Code, and print each bot for you to read.

.venv/bin/python -m tests.bench.drafts

It makes twelve real calls on your account, and builds nothing.
"""

from contextlib import closing

from botsmith.base.progress import Progress
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.new.options import NewBotOptions

JOBS = [
    "Answer tenants' questions about repairs and rent",
    "Find out what is known about sleep and shift work",
    "Edit our parish newsletter",
    "Review changes to our Terraform modules",
    "Tell me each Monday which products sold worse than usual, and why",
    "Plan the volunteer rota for a food bank",
    "Help my ten-year-old with fractions",
    "Write first e-mails to dental practices about our booking software",
    "For each new supplier, check the VAT number, then the bank details, then ask me to sign off",
    "Beantworte Fragen zu unserer Reisekostenrichtlinie",
    "旅館の予約の問い合わせに返信する",
    "recipes",
]


def main():
    cost = 0.0
    for job in JOBS:
        with closing(Interview(NewBotOptions(job=job, yes=True, dry_run=True))) as interview:
            finished = interview.advance(None, Progress())
            preview = finished.result
            print(f"{'=' * 100}\n{job}", *finished.notes, sep="\n")
            for path in preview.contents.files:
                if path.endswith(("CLAUDE.md", "SKILL.md")):
                    print(f"\n--- {path}\n{(preview.contents.root / path).read_text('utf-8')}")
            cost += preview.cost
    print(f"Cost: ${cost:.2f}")


if __name__ == "__main__":
    main()
