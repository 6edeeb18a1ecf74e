"""A skill lies where Claude Code does not look.

It finds `.claude/skills/NAME/SKILL.md` and nothing else: not `skill.md`, `skills/NAME.md`,
`skills/group/NAME/`, `.agents/skills/`, or a folder named `synced`.

`--fix` moves it within `.claude/skills/`, if the name is free there.
"""

from collections.abc import Iterator

from botsmith.bot.layout import SKILLS
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import FileAction, Fix
from botsmith.check.links import OVERLOOKS_CASE
from botsmith.check.snapshot import Snapshot
from botsmith.claude.skills import SKILL_FILE, SYNCED
from botsmith.markdown import frontmatter

_OTHER_AGENTS = ".agents/skills"


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for name, is_folder in snapshot.disk.entries(snapshot.path(SKILLS)).items():
        if not name.startswith((".", "_")):
            yield from (_in_folder if is_folder else _loose)(snapshot, name)
    for name in snapshot.disk.entries(snapshot.path(_OTHER_AGENTS)):
        path = f"{_OTHER_AGENTS}/{name}/{SKILL_FILE}"
        if snapshot.disk.stamp(snapshot.path(path)).is_file and not snapshot.skills.resolve(name):
            # It may be there for another agent, so it is not moved unasked.
            problem = _problem(snapshot, path, name, safe=False)
            yield problem if snapshot.bot else problem._replace(severity="hint")


def _loose(snapshot: Snapshot, name: str) -> Iterator[Problem]:
    if name.lower().endswith(".md") and name.lower() != "readme.md":
        matter = frontmatter.read(snapshot.file(f"{SKILLS}/{name}").text)
        if matter.text("description") or snapshot.bot:
            title = matter.text("name") if name.upper() == "SKILL.MD" else name[:-3]
            yield _problem(snapshot, f"{SKILLS}/{name}", title, safe=bool(matter.values))


def _in_folder(snapshot: Snapshot, name: str) -> Iterator[Problem]:
    folder = f"{SKILLS}/{name}"
    place = f"{snapshot.root}/{folder}"
    is_there = name != SYNCED and snapshot.disk.stamp(f"{place}/{SKILL_FILE}").is_file
    if is_there and (not OVERLOOKS_CASE or SKILL_FILE in snapshot.disk.entries(place)):
        return
    if ".claude-plugin" in snapshot.disk.entries(snapshot.path(folder)):
        return
    skills: list[str] = []
    for path in snapshot.disk.walk(snapshot.path(folder), links=False):
        parent, _, leaf = f"{folder}/{path}".rpartition("/")
        if leaf.upper() == "SKILL.MD" and not parent.startswith(tuple(skills)):
            skills.append(f"{parent}/")
            # A skill in a group may have been put there to keep it from loading.
            yield _problem(
                snapshot,
                f"{parent}/{leaf}",
                parent.rpartition("/")[2],
                safe=parent == folder or snapshot.bot is not None,
            )


def _problem(snapshot: Snapshot, path: str, name: str, *, safe: bool) -> Problem:
    is_fit = name != SYNCED and name.replace("-", "").replace("_", "").isalnum()
    home = f"{SKILLS}/{name if is_fit else 'NAME'}"
    folder = path.rpartition("/")[0]
    old, new = (path, f"{home}/{SKILL_FILE}") if folder in (SKILLS, home) else (folder, home)
    message = f"Claude Code will not find a skill here. Move it to {home}/{SKILL_FILE}."
    is_free = folder == home or name not in snapshot.disk.entries(snapshot.path(SKILLS))
    is_linked = snapshot.disk.real(snapshot.path(path)) != snapshot.path(path)
    fix = Fix(f"Move it to {new}", action=FileAction("move", (old, new)), safe=safe)
    return Problem(
        snapshot.path(path), None, message, fix if is_fit and is_free and not is_linked else None
    )
