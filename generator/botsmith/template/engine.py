"""The files under templates/, for the parts of Botsmith that use them without Copier."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

_HERE = Path(__file__).resolve().parent
# A wheel carries the template inside this package; a checkout has it at the top.
ROOT = _HERE if (_HERE / "copier.yml").exists() else _HERE.parents[2]


def _regex_search(text: str, pattern: str) -> str | None:
    found = re.search(pattern, text)
    return found[0] if found else None


def load_yaml(text: str | bytes) -> Any:
    """YAML that we or Copier wrote."""
    import yaml

    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


# Those of Copier's filters that the questions' defaults and validators use.
_FILTERS = {
    "from_yaml": load_yaml,
    "regex_findall": lambda text, pattern: re.findall(pattern, text),
    "regex_replace": lambda text, pattern, replacement: re.sub(pattern, replacement, text),
    "regex_search": _regex_search,
}


@cache
def environment() -> "Environment":
    """Jinja as Copier sets it up for this template."""
    from jinja2 import Environment, FileSystemLoader

    jinja = Environment(
        loader=FileSystemLoader(ROOT),
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(_FILTERS)
    return jinja


def source(name: str) -> str:
    return (ROOT / "templates" / name).read_text("utf-8")


def macros(name: str) -> Any:
    """The macros of a file, as functions."""
    return environment().get_template(f"templates/{name}.jinja").module


def fill(name: str, /, **values: Any) -> str:
    return environment().get_template(f"templates/{name}").render(values)
