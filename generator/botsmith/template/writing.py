"""The pieces of a bot that commands write after the build, as the template would write them."""

from collections.abc import Sequence

from botsmith.template import engine


def skill_name(title: str) -> str:
    """The folder of a written skill. It meets the Agent Skills spec."""
    return engine.macro("skill_name", title)


def skill_file(name: str, title: str, when: str, steps: str | Sequence[str]) -> str:
    """A whole SKILL.md. A list becomes numbered steps."""
    return engine.macro("skill_file", name, when, steps, "" if title == name else title)


def skill_line(name: str, when: str) -> str:
    return engine.macro("skill_line", name, when)


def occasion(when: str) -> str:
    """What follows "when" in a skill's line, however the user began it."""
    return engine.macro("occasion", when)
