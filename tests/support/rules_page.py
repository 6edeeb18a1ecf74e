"""Write docs/rules.md from the rules: python -m tests.support.rules_page"""

import sys

from botsmith.check import catalog
from tests.support.sandbox import REPOSITORY

PAGE = REPOSITORY / "docs" / "rules.md"
INTRODUCTION = """\
<!-- Made from generator/botsmith/check/rules/ by: python -m tests.support.rules_page -->

# Checking a bot

Claude Code ignores a broken import, a mistyped skill or a damaged marker in silence. `botsmith
check` reports them, and so does the [editor](editor.md).

```sh
botsmith check ~/Projects/Bots/refund-desk
botsmith check --fix ~/Projects/Bots
botsmith check --format json ~/Projects/Bots
```

A path is a bot, a folder of bots, any Claude Code project, or one file in any of them. The default
is the current folder. The exit status is 1 if there is an error or a warning; hints leave it 0. In
JSON, each finding has `path`, `line`, `column`, `rule`, `severity` and `message`. Lines and
columns count from 1, in code points.

`--fix` applies the fixes that need no guess, and keeps your text, line ends and BOM. It also turns
a hand-made folder in `Bots` into a working bot, and takes in what a bot has added to itself. A
project gets all of these fixes or, if one cannot be written, none. The editor offers the other
fixes one at a time.

## Silencing a rule

For one line, put a comment at its end or on the line above. Above an untrusted block, it counts
for the whole block. Inside one, it counts for nothing.

```markdown
Type /deploy to ship it. <!-- botsmith: ignore unknown-skill -->
```

For a whole project, name the rule in `.claude/botsmith.json`:

```json
{"ignore": ["always-on-size", "fragile-import"]}
```

## Limits

A file over 4 MiB is reported and not read. Front matter with over 64,000 characters or 400
brackets counts as broken. Whatever lies inside more than 40 lists is read as one paragraph. What
Claude Code's `claudeMdExcludes` setting keeps out counts as not loaded, unless only your company's
managed settings name it.

## The rules

| Rule | Severity | Applies to | Reports |
|---|---|---|---|
"""


def render():
    rows, sections = [], []
    for name, rule in catalog.rules().items():
        text = sys.modules[rule.check.__module__].__doc__.strip()
        where = "bots" if rule.bots_only else "all projects"
        rows.append(f"| [{name}](#{name}) | {rule.severity} | {where} | {text.splitlines()[0]} |\n")
        sections.append(f"\n### {name}\n\n{text}\n")
    return INTRODUCTION + "".join(rows + sections)


if __name__ == "__main__":
    PAGE.write_bytes(render().encode())
