"""Bots of a known size to time, the same for the same seed."""

import random
from typing import NamedTuple

from botsmith.bot import access, folder, layout, lock
from botsmith.bot.persona import outside_material
from botsmith.bot.transaction import changing
from botsmith.markdown import untrusted
from botsmith.template import writing
from tests.support.changing import save_lock, update_index
from tests.support.sandbox import write_tree


class Size(NamedTuple):
    documents: int
    reference_files: int
    skills: int


SMALL = Size(documents=5, reference_files=20, skills=5)
LARGE = Size(documents=5, reference_files=2_000, skills=200)
TEN_TIMES_LARGE = Size(documents=50, reference_files=20_000, skills=2_000)

FETCHED = "2027-01-02"
_WHO = ["the customer", "our workshop", "a courier", "the Zürich store", "your colleague", "Zoë"]
_VERBS = ["check", "return", "replace", "inspect", "refund", "collect", "register", "repair"]
_THINGS = ["frame", "saddle", "battery", "helmet", "invoice", "wheel", "voucher", "parcel", "lock"]
_WHEN = [
    "within {n} days of delivery",
    "before the warranty ends",
    "if it cost more than €{n}",
    "unless it was made to order",
    "once form `RMA-{n}` is signed",
    "as [the help centre](https://example.com/help/{n}) describes",
    "after writing to support@example.com",
    "when the label says “返品可”",
    "but **never** on a public holiday",
    "when the photos show the damage and/or the box",
    "at no cost to anyone",
    "and note the reason in the ticket",
]


def make(parent, size, *, seed=1, name="bench"):
    """Write a valid bot at `parent`/Bots/`name`, and return its folder."""
    rng, record = random.Random(seed), lock.Lock()
    skills = [f"{rng.choice(_VERBS)}-{rng.choice(_THINGS)}-{n}" for n in range(size.skills)]
    files = {layout.PERSONA: _persona(rng, skills)}
    for skill in skills:
        steps = "\n".join(f"{n}. {_sentence(rng)} {_sentence(rng)}" for n in range(1, 9))
        files[f"{layout.SKILLS}/{skill}/SKILL.md"] = writing.skill_file(
            skill, "", f"{_clause(rng)}.", steps
        )
    for n in range(size.documents):
        files[f"{layout.DOCS}/notes-{n}.md"] = _article(rng, 2_000)
    for n in range(size.reference_files):
        path = f"{layout.REFERENCE}/topic-{n // 50}/page-{n}.md"
        url = f"https://example.com/help/{n}"
        files[path] = untrusted.wrap(_article(rng, 9_500), url, FETCHED)
        record.documents[path] = lock.DocumentRecord(url, lock.digest(files[path]), fetched=FETCHED)
    bot = folder.Bot(write_tree(parent / "Bots" / name, files))
    with changing(bot, "Set the access") as change:
        access.save(change, "answers")
    save_lock(bot, record)
    update_index(bot)
    return bot.root


def first_skill(root):
    return min(each.name for each in (root / layout.SKILLS).iterdir())


def monorepo(parent, number):
    """Claude Code's folder with `number` personal skills, and a project with as many packages."""
    rng, files = random.Random(number), {"repository/CLAUDE.md": "# Shop\n"}
    for n in range(number):
        when = " ".join(_sentence(rng) for _ in range(3))
        skill = writing.skill_file(f"task-{n}", "", when, _paragraph(rng))
        files[f"config/skills/task-{n}/SKILL.md"] = skill
        text = f"{_article(rng, 1_000)}\nUse the `task-{n}` skill.\n"
        files[f"repository/packages/part-{n}/CLAUDE.md"] = text
    write_tree(parent, files)
    return parent / "config", parent / "repository"


def lengthen_persona(root, lines=5_000, *, seed=1):
    """Add sections to a bot's CLAUDE.md until it has `lines` lines. Each names a skill."""
    rng, path = random.Random(seed), root / layout.PERSONA
    skills = sorted(each.name for each in (root / layout.SKILLS).iterdir())
    text = path.read_text(encoding="utf-8").splitlines()
    while len(text) < lines:
        section = f"\n{_section(rng)}\nUse the `{rng.choice(skills)}` skill when {_clause(rng)}."
        text += section.replace("## ", f"## {len(text)}. ", 1).splitlines()
    path.write_bytes(("\n".join(text) + "\n").encode())
    return root


def _persona(rng, skills):
    named = [writing.skill_line(skill, _clause(rng)).strip() for skill in skills[:12]]
    parts = [
        f"# Refund Desk\n\nYou answer refund requests for a bike shop.\n{_paragraph(rng)}",
        "## How you work\n\n" + "\n\n".join(_paragraph(rng) for _ in range(6)),
        f"## What you never do\n\n{_list(rng)}\n{_list(rng)}",
        "## Skills\n\n" + "\n".join(named),
        f"## What you know\n\n{_paragraph(rng)}\n\n@{layout.INDEX}",
        outside_material().strip(),
        f"## Changing yourself\n\n{_paragraph(rng)}",
    ]
    return "\n\n".join(parts) + "\n"


def _article(rng, characters):
    text = f"# How to {rng.choice(_VERBS)} a {rng.choice(_THINGS)}\n"
    while len(text) < characters:
        text += f"\n{_section(rng)}"
    return text


def _section(rng):
    extra = rng.choice([_list, _list, _list, _table, _code])(rng)
    title = f"{rng.choice(_THINGS).title()}s that we {rng.choice(_VERBS)}"
    return f"## {title}\n\n{_paragraph(rng)}\n\n{_paragraph(rng)}\n\n{extra}\n"


def _paragraph(rng):
    return "\n".join(_sentence(rng) for _ in range(rng.randint(2, 6)))


def _list(rng):
    return "\n".join(f"- {_sentence(rng)}" for _ in range(rng.randint(3, 6)))


def _table(rng):
    rows = (f"| {thing} | £{rng.randint(5, 900)} |" for thing in rng.sample(_THINGS, 4))
    return "| Item | Limit |\n|---|---|\n" + "\n".join(rows)


def _code(rng):
    return f"```sh\nshop {rng.choice(_VERBS)} --order {rng.randint(1000, 9999)}\n```"


def _sentence(rng):
    clause = _clause(rng)
    return f"{clause[0].upper()}{clause[1:]} {rng.choice(_WHEN).format(n=rng.randint(2, 90))}."


def _clause(rng):
    return f"{rng.choice(_WHO)} may {rng.choice(_VERBS)} the {rng.choice(_THINGS)}"
