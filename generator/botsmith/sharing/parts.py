"""A bot's files without some of the parts that run or grant."""

from collections.abc import Collection, Iterable, Mapping

from botsmith.bot import skill_lines
from botsmith.bot.layout import PERSONA, SKILLS
from botsmith.claude import setting_risks

Part = tuple[str, ...]  # As `RiskyItem.part` gives it.


def covers(parts: Iterable[Part], path: str) -> bool:
    """Whether the whole of a file belongs to one of them."""
    return any(len(part) == 1 and f"{path}/".startswith(f"{part[0]}/") for part in parts)


def without(files: Mapping[str, bytes], parts: Collection[Part]) -> dict[str, bytes]:
    kept = {path: content for path, content in files.items() if not covers(parts, path)}
    for path in {part[0] for part in parts if part[1:]} & kept.keys():
        kept[path] = setting_risks.without(kept[path], [p[1:] for p in parts if p[0] == path])
    return kept


def skills_among(parts: Iterable[Part]) -> list[str]:
    return [path.split("/")[2] for path, *_ in parts if path.startswith(f"{SKILLS}/")]


def without_lines(files: Mapping[str, bytes], skills: Iterable[str]) -> dict[str, bytes]:
    """With a persona that no longer tells the bot to use those skills."""
    text = files[PERSONA].decode(errors="surrogateescape")
    for name in skills:
        text, _ = skill_lines.without_skill(text, name)
    return {**files, PERSONA: text.encode(errors="surrogateescape")}
