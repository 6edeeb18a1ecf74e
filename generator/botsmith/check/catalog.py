"""Every rule: each file in rules/ is one."""

from functools import cache
from importlib import import_module
from pathlib import Path

from botsmith.check.finding import Rule


@cache
def rules() -> dict[str, Rule]:
    names = sorted(path.stem for path in Path(__file__).with_name("rules").glob("[a-z]*.py"))
    found: list[Rule] = [import_module(f"botsmith.check.rules.{name}").check for name in names]
    return {rule.name: rule for rule in found}
