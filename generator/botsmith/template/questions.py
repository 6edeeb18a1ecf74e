"""The questions of copier.yml, for front ends that do not use Copier's own prompts."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from botsmith.base.errors import BotsmithError
from botsmith.base.text import read_text
from botsmith.template import engine

Answers = dict[str, Any]

MAX_ANSWERS_FILE = 2_000_000


@cache
def config() -> dict[str, Any]:
    return dict(read_yaml(engine.ROOT / "copier.yml"))


def keys() -> list[str]:
    """The questions that can be answered, in order."""
    return [key for key, each in config().items() if key[0] != "_" and each.get("when", True)]


def wording(key: str, answers: Mapping[str, Any]) -> str:
    return _evaluate(config()[key]["help"], answers)


def completed(answers: Answers, *wanted: str) -> Answers:
    """`answers` with the defaults of the `wanted` questions, each after those it depends on."""
    full = dict(answers)
    for key in wanted:
        if key not in full:
            full[key] = _evaluate(config()[key]["default"], full)
    return full


def playbooks() -> dict[str, str]:
    """Each playbook's label, by its name."""
    return {name: label for label, name in config()["playbook"]["choices"].items()}


def playbook(name: str) -> dict[str, Any]:
    return dict(read_yaml(engine.ROOT / "templates" / "playbooks" / f"{name}.yml"))


@lru_cache(maxsize=8)
def playbook_for(job: str) -> str:
    return str(completed({"job": job}, "playbook")["playbook"])


def check(key: str, value: Any) -> None:
    """Raise what the template's validator says about an answer."""
    if key not in keys():
        raise BotsmithError(f"There is no question {key!r}. Use one of: {', '.join(keys())}.")
    question = config()[key]
    if question["type"] == "str" and not isinstance(value, str):
        raise BotsmithError(f"The answer to {key!r} must be text. Put quotes around it.")
    if "choices" in question and value not in (choices := question["choices"].values()):
        raise BotsmithError(f"There is no {key} {value[:40]!r}. Use one of: {', '.join(choices)}.")
    if problem := _evaluate(question.get("validator", ""), {key: value}):
        raise BotsmithError(problem)


def check_procedure(**parts: Any) -> None:
    """Check the `name`, `when` and `steps` of one procedure, or those that are known so far."""
    check("procedures", [{"name": "-", "when": "-", "steps": "-", **parts}])


def read_answers(path: Path) -> Answers:
    """The answers in a user's YAML or JSON file, such as another bot's answers file."""
    if path.stat().st_size > MAX_ANSWERS_FILE:
        raise BotsmithError(f"{path} is over 2 MB. Add long text as knowledge instead.")
    text, language = read_text(path), "JSON" if path.suffix.lower() == ".json" else "YAML"
    try:
        values = json.loads(text) if language == "JSON" else parse_yaml(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else getattr(error, "lineno", 0)
        problem = f"not valid {language}" + (f" at line {line}" if line else "")
        raise BotsmithError(f"{path} is {problem}. Mend it and try again.") from error
    if not isinstance(values, dict):
        raise BotsmithError(f"{path} holds no answers. Write one a line, such as `job: ...`.")
    return {
        str(key): value
        for key, value in values.items()
        if value is not None and not str(key).startswith("_")
    }


def read_yaml(path: Path) -> Any:
    """Only for a file that we or Copier wrote."""
    return engine.load_yaml(path.read_bytes())


def parse_yaml(text: str) -> Any:
    """Answers that anyone may have written."""
    # Aliases let a small file spell gigabytes.
    if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
        raise BotsmithError("The answers use a YAML alias. Write each one out in full.")
    return yaml.safe_load(text)


def _evaluate(source: str, answers: Mapping[str, Any]) -> str:
    # Plain text is the common case, and the first question must not wait for Jinja.
    if "{" not in source:
        return source
    return engine.environment().from_string(source).render(answers).strip()
