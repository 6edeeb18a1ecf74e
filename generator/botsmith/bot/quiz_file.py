"""Reading and adding to `.claude/quiz.yml`. Every value is the text that was typed."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.text import did_you_mean
from botsmith.bot.layout import QUIZ
from botsmith.claude.file import File
from botsmith.markdown import lines

if TYPE_CHECKING:
    import yaml

MAX_CHARACTERS = 500_000
KEYS = ("name", "ask", "says", "never", "reads", "uses", "judge")

_HEADER = "# Questions for this bot, and what its answers must do. Run the quiz to ask them.\n"
_IN_QUOTES = 'Put text that holds a colon, a bracket or a # in "double quotes".'
_START = 'Start each question with "- ask: ".'
_SPLIT_NUMBER = re.compile(r"\d,\d")
_NUMBER_SIGN = re.compile(r"[ \t]+#\d")  # As in "order #12".
_PLAIN = re.compile(r"\w[\w .,/'?!()%+-]*(?<! )")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class QuizQuestion(NamedTuple):
    ask: tuple[str, ...]  # Several messages are a conversation, whose last answer counts.
    says: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    reads: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    judge: tuple[str, ...] = ()
    name: str = ""
    number: int = 0  # Its place in the file, from 1. 0 if it is not saved.
    line: int = 0  # Counted from 1.

    @property
    def label(self) -> str:
        return self.name or " / ".join(" ".join(message.split()) for message in self.ask)


class TextAt(NamedTuple):
    text: str
    span: tuple[int, int]


class Quiz(NamedTuple):
    questions: tuple[QuizQuestion, ...] = ()  # Those that have an `ask`, even if they have faults.
    faults: tuple[TextAt, ...] = ()
    documents: tuple[TextAt, ...] = ()  # Each value of `reads`.
    skills: tuple[TextAt, ...] = ()  # Each value of `uses`.


def parse(file: File) -> Quiz:
    if not file.text.strip():
        is_unread = file.trouble in ("behind a link", "binary", "too large")
        fault = TextAt("This is no ordinary text file of a quiz's size. Replace it.", (0, 0))
        return Quiz(faults=(fault,) if is_unread else ())
    root = _tree(file.text)
    if isinstance(root, TextAt):
        return Quiz(faults=(root,))
    return _Reader(file).read(root) if root else Quiz()


def sound_questions(file: File) -> tuple[QuizQuestion, ...]:
    """Refused at the first fault: a check that is misspelt would let any answer pass."""
    quiz = parse(file)
    for message, (start, _) in quiz.faults:
        raise BotsmithError(f"{QUIZ}, line {file.position(start)[0]}: {message}")
    return quiz.questions


def with_added(file: File, added: Iterable[QuizQuestion]) -> str:
    """The file's text with more questions after its last. All else stays as it is."""
    before, added = sound_questions(file), list(added)
    text = file.text if file.text.strip("\ufeff \r\n") else _HEADER
    root, newline = _tree(text), lines.newline(text)
    start = end = len(text)
    indent = ""
    if root and not isinstance(root, TextAt):
        if not root.value:  # `[]`, or nothing after `---`.
            start, end = _span(root)
        else:
            indent, start = " " * root.start_mark.column, root.end_mark.index
            end = start
    head = text[:start] + ("" if text[:start].endswith(("\n", "\r")) else newline)
    entries = "".join(f"\n{written(each, indent)}" for each in added).replace("\n", newline)
    text = head + entries + text[end:]
    after = parse(File(file.path, text))
    wanted = [each._replace(number=0, line=0) for each in (*before, *added)]
    if after.faults or [each._replace(number=0, line=0) for each in after.questions] != wanted:
        raise BotsmithError(f"Botsmith cannot add to {QUIZ} as it is written. {_START}")
    return text


def written(question: QuizQuestion, indent: str = "") -> str:
    """One entry of the file."""
    rows = []
    for key in KEYS:
        value = getattr(question, key)
        if values := [each for each in ((value,) if key == "name" else value) if each]:
            is_list = len(values) > 1 or key in ("says", "never")
            text = ", ".join(_quoted(each, in_list=is_list) for each in values)
            rows.append(f"{key}: [{text}]" if is_list else f"{key}: {text}")
    return f"{indent}- " + f"\n{indent}  ".join(rows) + "\n"


def _quoted(text: str, *, in_list: bool) -> str:
    if _PLAIN.fullmatch(text) and not (in_list and {"?", ","} & set(text)):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _tree(text: str) -> "yaml.Node | TextAt | None":
    """The file's nodes, or why there are none."""
    if len(text) > MAX_CHARACTERS:
        return TextAt(f"A quiz can have {MAX_CHARACTERS:,} characters. Shorten it.", (0, 0))
    import yaml

    try:
        # The C loader is faster, but deep nesting overflows its stack and kills the process.
        root: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
        return root
    except yaml.MarkedYAMLError as error:
        # What was left open is reported at the end of the file, far from the mistake.
        mark = error.problem_mark
        if error.context_mark and (not mark or mark.index >= len(text.rstrip())):
            mark = error.context_mark
        at = min(mark.index if mark else 0, len(text.rstrip()))
        step = "Indent with spaces." if text[at : at + 1] == "\t" else _IN_QUOTES
        return TextAt(
            f"This is not valid YAML ({error.problem}). {step}", (at, lines.end(text, at))
        )
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        at = getattr(error, "position", 0)
        return TextAt("This is not valid YAML. Type this part again.", (at, at + 1))


def _span(node: "yaml.Node") -> tuple[int, int]:
    return node.start_mark.index, node.end_mark.index


def _is_a(node: "yaml.Node", kind: str) -> bool:
    return bool(getattr(node, "id", "") == kind)


class _Reader:
    def __init__(self, file: File) -> None:
        self._file = file
        self._faults: list[TextAt] = []

    def read(self, root: "yaml.Node") -> Quiz:
        if not _is_a(root, "sequence"):
            if root.value:
                self._fault(root, f"A quiz is a list. {_START}")
            return Quiz(faults=tuple(self._faults))
        questions, documents, skills = list[QuizQuestion](), list[TextAt](), list[TextAt]()
        names = set()
        for number, node in enumerate(root.value, 1):
            values = self._entry(node)
            documents += values.get("reads", [])
            skills += values.get("uses", [])
            ask, says, never, reads, uses, judge = (
                tuple(each.text for each in values.get(key, [])) for key in KEYS[1:]
            )
            name = next(iter(values.get("name", [])), TextAt("", (0, 0)))
            if name.text and name.text.casefold() in names:
                self._faults.append(TextAt("Another question has this name. Change it.", name.span))
            names.add(name.text.casefold())
            if ask:
                place = name.text, number, self._file.position(node.start_mark.index)[0]
                questions.append(QuizQuestion(ask, says, never, reads, uses, judge, *place))
        faults = sorted(set(self._faults), key=lambda each: each.span)
        return Quiz(tuple(questions), tuple(faults), tuple(documents), tuple(skills))

    def _entry(self, node: "yaml.Node") -> dict[str, list[TextAt]]:
        if not _is_a(node, "mapping"):
            self._fault(node, f"This is not a question. {_START}")
            return {}
        values: dict[str, list[TextAt]] = {}
        faults = len(self._faults)
        for key, value in node.value:
            word = key.value if _is_a(key, "scalar") else ""
            if word not in KEYS:
                step = did_you_mean(word.lower(), KEYS) or f"Use one of {', '.join(KEYS)}."
                self._fault(key, f"A question has no key {word[:60]!r}. {step}")
            elif word in values:
                self._fault(key, f"This question has {word} already. List both there, as [a, b].")
            elif not value.value:
                self._fault(key, f"Nothing stands after {word}. Fill it in. {_IN_QUOTES}")
            elif word == "name" and not _is_a(value, "scalar"):
                self._fault(value, "A question has one name. Take the others out.")
            else:
                values[word] = list(self._texts(value))
        if "ask" not in values and len(self._faults) == faults:
            self._fault(node, 'This has no question. Add "ask: ", or take out the dash before it.')
        return values

    def _texts(self, node: "yaml.Node") -> Iterator[TextAt]:
        source = self._file.text
        for each in node.value if _is_a(node, "sequence") else [node]:
            start, end = _span(each)
            # YAML takes a word after `!` for a tag, and drops it.
            if not _is_a(each, "scalar") or source[start : start + 1] == "!":
                self._fault(each, f"This is not read as text. {_IN_QUOTES}")
            elif not each.value.strip():
                self._fault(each, "This is empty. Fill it in, or take it out.")
            elif each is not node and _SPLIT_NUMBER.match(source, end - 1):
                step = 'Put it in "double quotes", or a space after the comma.'
                self._fault(each, f"The comma cuts this number in two. {step}")
            elif source[start] not in "\"'|>" and _NUMBER_SIGN.match(source, end):
                self._fault(each, f"What follows the # is lost, as a comment. {_IN_QUOTES}")
            else:
                yield TextAt(each.value.strip(), (start, end))

    def _fault(self, node: "yaml.Node", message: str) -> None:
        start, end = _span(node)
        self._faults.append(TextAt(message, (start, min(end, lines.end(self._file.text, start)))))
