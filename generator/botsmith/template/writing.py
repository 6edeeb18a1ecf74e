"""How a user's words are written into a bot, so that they import, hide, open and run nothing.

The macros in templates/ do the same for plain Copier, and a test holds them to these rules.
"""

import json
import re
from collections.abc import Sequence

from botsmith.base.naming import slug
from botsmith.markdown import hidden, untrusted
from botsmith.template import languages

# The Agent Skills spec allows 64, and a name that is taken gets a number.
_LONGEST_NAME = 56

_ESCAPES = (
    # An import. The @ of an email address is none.
    (r"(?<!\\)(?<![A-Za-z0-9](?=@))((?:\\\\)*)@", r"\1\\@"),
    # A fence, an HTML block or a link definition, also inside a list or a quote.
    (r"(?m)^([ \t>*+\-\d.)]*)(```|~~~|<|\[(?=[^\n]*\]:))", r"\1\\\2"),
    # A comment.
    (r"(?<!\\)((?:\\\\)*)<(?=!--)", r"\1\\<"),
    # Front matter.
    (r"\A---", r"\\---"),
)
_HEADING = r"(?m)^( {0,3})(#+\s|[-=]+[ \t]*$)"


def clean(words: str) -> str:
    """`words` with nothing hidden, and no imitation of our marker or of Claude Code's tags."""
    # YAML can give an emoji as two halves, which this joins. It cannot hold U+FFFE or U+FFFF.
    whole = words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return untrusted.clean(re.sub("[\ufffe\uffff]", "", whole))


def escape(words: str, *, keep_headings: bool = False) -> str:
    """Markdown that reads as `words` were typed."""
    text = clean(words).strip()
    for pattern, replacement in _ESCAPES:
        text = re.sub(pattern, replacement, text)
    return text if keep_headings else re.sub(_HEADING, r"\1\\\2", text)


def line(words: str, *, in_skill: bool = False) -> str:
    """As `escape`, on one line."""
    text = escape(_one_line(words))
    return _inert(text) if in_skill else text


def sentence(words: str) -> str:
    # A full stop follows a letter or digit, unless it is Chinese or Japanese.
    return re.sub(r"(?<=[^\W\u3040-\u9fff])\Z", ".", line(words))


def skill_name(title: str) -> str:
    """The folder of a written skill. It meets the Agent Skills spec."""
    name = slug(hidden.remove(title), "steps", _LONGEST_NAME)
    # Claude Code keeps a folder of this name for itself.
    return "synced-steps" if name == "synced" else name


def name_in_yaml(name: str) -> str:
    """A skill's name for its front matter: in quotes where YAML would not read it as text."""
    return f'"{name}"' if re.match(r"\d|(true|false|null|yes|no|on|off)\Z", name) else name


def skill_file(
    name: str, title: str, when: str, steps: str | Sequence[str], language: str = "en"
) -> str:
    """A whole SKILL.md. A list becomes numbered steps, and a bare name becomes a title."""
    title = _one_line(name.replace("-", " ").capitalize() if title in ("", name) else title)
    when = occasion(when)
    rest = (
        f". Use when {when.rstrip('.')}." if languages.of(when, language) == "en" else f": {when}"
    )
    summary = clean(title.rstrip(".") + rest)
    # Claude Code ends the front matter at any three hyphens, even in quotes.
    description = json.dumps(summary, ensure_ascii=False).replace("---", r"-\u002d\u002d")
    body = escape(steps, keep_headings=True) + "\n" if isinstance(steps, str) else _numbered(steps)
    front_matter = f"---\nname: {name_in_yaml(name)}\ndescription: {description}\n---\n"
    return front_matter + _inert(f"\n# {escape(title)}\n\n{body}")


def skill_line(name: str, when: str, language: str = "en") -> str:
    """The persona's line that says when to use a skill. Only English is joined to our words.

    `language` is the persona's, which counts where `when` shows no sign of its own.
    """
    when = occasion(when)
    is_english = languages.of(when, language) == "en"
    lead, rest = ("- Use the `{}` skill ", "when ") if is_english else ("- `{}`", ": ")
    return lead.format(name) + sentence(rest + when)


def occasion(when: str) -> str:
    """What follows "when" in a skill's line, however the user began it."""
    words = re.sub(r"(?i)\A(use( it| this( skill)?)? )?when(ever)? ", "", _one_line(when))
    return words or "the task calls for it"


def _one_line(words: str) -> str:
    return " ".join(clean(words).split())


def _numbered(steps: Sequence[str]) -> str:
    items = []
    for number, step in enumerate(filter(None, map(escape, steps)), 1):
        marker = f"{number}. "
        items.append(marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), step) + "\n")
    return "".join(items)


def _inert(text: str) -> str:
    """In a skill, !`command` and ```! run, and $1, $ARGUMENTS and ${...} are filled in."""
    text = text.replace("!`", "!\\`").replace("```!", "```\\!")
    return re.sub(r"(?<!\\)\\*\$(?=\d|ARGUMENTS)", r"\\$", text).replace("${", "$\\{")
