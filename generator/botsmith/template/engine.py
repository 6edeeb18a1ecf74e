"""The files under templates/, for the parts of Botsmith that use them without Copier."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

_HERE = Path(__file__).resolve().parent
# A wheel carries the template inside this package; a checkout has it at the top.
ROOT = _HERE if (_HERE / "copier.yml").exists() else _HERE.parents[2]


@cache
def environment() -> "Environment":
    """Jinja as Copier sets it up for this template."""
    from jinja2 import Environment, FileSystemLoader

    return Environment(
        loader=FileSystemLoader(ROOT),
        extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"],
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def source(name: str) -> str:
    return (ROOT / "templates" / name).read_text("utf-8")


def fill(name: str, /, **values: Any) -> str:
    return environment().get_template(f"templates/{name}").render(values)


def macro(name: str, /, *arguments: Any) -> str:
    """Call a macro of templates/macros.jinja, so that commands write what Copier writes."""
    return str(
        getattr(environment().get_template("templates/macros.jinja").module, name)(*arguments)
    )
