"""Times each command and editor request that has no peer, on the small and the large bot."""

import os
import shutil
import statistics
import time
from collections import defaultdict

from tests.bench import bots, servers
from tests.bench.timing import until
from tests.support import sandbox
from tests.support.api import Api
from tests.support.skills import skill

# Each group runs in this order, and leaves the bot nearly as it was. Without a terminal,
# `skill install` and `import` end where a person would be asked.
COMMANDS = [
    ["show"],
    ["check --fix"],
    [
        "knowledge add ../../new.md --reference",
        "knowledge list",
        "knowledge refresh",
        "knowledge move new.md --always",
        "knowledge remove new.md",
    ],
    ["skill list"],
    ["skill find charts --offline"],
    ["skill name dataviz", "undo", "history", "history 2"],
    ["skill new pack --when asked --step Fold", "skill remove pack"],
    ["skill install ../../gift"],
    ["export -o ../../out/bench.zip", "import ../../out/bench.zip --name taken"],
    ["new --from bench --name copy --offline --yes", "delete copy --yes"],
]
_QUESTION = "Can I return my order?"
_RULE = {"operations": [{"do": "add_rule", "text": "Never shout."}], "not_done": ""}


def print_table(home, plan, programs):
    columns = []
    for size in bots.SMALL, bots.LARGE:
        projects = home / f"unpaired-{size.skills}"
        os.environ["BOTSMITH_PROJECTS"] = str(projects)
        bot = bots.make(projects, size, seed=4)
        files = {"new.md": "# New\n\nText.", "gift/SKILL.md": skill("gift")}
        sandbox.write_tree(projects, files)
        sandbox.write_tree(bot, {".claude/quiz.yml": f"- ask: {_QUESTION}\n  says: 30 days\n"})
        time.sleep(3)  # As in daily use, its files are old enough for their times to be trusted.
        timings = defaultdict(list)
        with Api() as api:
            os.environ.update(sandbox.claude_environment(home, api.url))
            for work, elapsed in _timings(plan, programs, bot, api):
                timings[work].append(elapsed)
        columns.append({work: statistics.median(each) for work, each in timings.items()})
    print("\n| Work | Small bot, ms | Large bot, ms |\n|---|---|---|")
    for work in columns[0]:
        print(f"| {work} | {' | '.join(_cell(each[work]) for each in columns)} |")


def _cell(elapsed):
    return f"{elapsed:,.0f}" if elapsed >= 1 else "under 1"


def _timings(plan, programs, bot, api):
    def botsmith(*arguments):
        return plan.process(programs / "botsmith", *arguments, cwd=bot, statuses=(0, 3))

    rounds = range(plan.rounds(7))
    botsmith("history")
    for group in (group for group in COMMANDS if plan.wants(*group)):
        for _ in rounds:
            shutil.rmtree(bot.parents[1] / "out", ignore_errors=True)
            (bot.parents[1] / "out").mkdir()
            for line in group:
                yield f"`{line}`", botsmith(*line.split())
    if plan.wants(work := "`edit --offline`, to its first question"):
        for _ in rounds:
            yield work, until("?", programs / "botsmith", "edit", "--offline", cwd=bot)
    if plan.wants(work := "`edit --change WORDS --yes`, with an instant model"):
        api.replies = [("StructuredOutput", _RULE)]
        for _ in rounds:
            yield work, botsmith("edit", "--change", "It must not shout", "--yes")
            botsmith("undo")
    if plan.wants(work := "`quiz` of one question, beyond what `claude -p` takes"):
        api.replies = ["Within 30 days."]
        for _ in rounds:
            yield work, botsmith("quiz") - plan.process(sandbox.CLAUDE, "-p", _QUESTION, cwd=bot)
    if plan.wants("Editor requests"):
        botsmith("knowledge", "add", "../../new.md", "--reference")
        subject = f"Use the `{bots.first_skill(bot)}` skill."
        with servers.Editor([programs / "botsmith-lsp"], bot, subject=subject) as editor:
            for _ in rounds:
                yield from editor.other_requests(bot).items()
            for _ in rounds:
                yield from editor.builder_requests(bot, ".claude/docs/rag/new.md")
