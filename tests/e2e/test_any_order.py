"""Random commands, edits by hand, kills and undos, against a model of what the bot should hold.

Each text that a step writes has a mark of its own, such as `mark0007`.
"""

import io
import json
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings, strategies
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from botsmith.base.settings import bots_folder
from botsmith.bot import layout, skill_lines
from botsmith.bot.folder import Bot
from botsmith.cli.main import main
from tests.support.faults import command, cut_off
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree

SOURCES = strategies.sampled_from(["returns.md", "prices.md", "hours.md"])
WRITTEN = strategies.sampled_from(["pack", "ship"])
NAMED = strategies.sampled_from(["dataviz", "simplify"])
# At which change to a file the command is killed. 0 is never.
KILLS = strategies.just(0) | strategies.integers(1, 40)
PICKS = strategies.integers(0, 99)
NOT_COVERED = {"report.txt", ".claude/.env"}
STEADY_TEXT = "A sentence that stays the same in every edition of this document.\n" * 5


@dataclass
class Model:
    documents: dict = field(default_factory=dict)  # The mark of each, by its source.
    skills: dict = field(default_factory=dict)  # The mark in its steps, or "" if it is only named.
    by_hand: set = field(default_factory=set)

    def marks(self):
        return {*self.documents.values(), *self.skills.values(), *self.by_hand} - {""}


class Entry(NamedTuple):
    files: dict
    model: Model
    undoes: int = 0


def run(*arguments):
    with redirect_stdout(printed := io.StringIO()), redirect_stderr(printed):
        return main(list(map(str, arguments))), printed.getvalue()


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = bots_folder() / "desk"
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(self.root.with_name("pattern"), self.root)
        self.serial, self.model, self.sources, self.not_covered = count(), Model(), {}, {}
        self.entries = [Entry(self.files(), Model())]
        self.look_at_history()

    @rule(
        name=SOURCES, options=strategies.sampled_from([[], ["--reference"], ["--mine"]]), kill=KILLS
    )
    def add(self, name, options, kill):
        self.edit_source(name)
        after = deepcopy(self.model)
        after.documents[name] = self.sources[name]
        self.change(after, kill, "knowledge", "add", name, *options)

    @precondition(lambda self: self.model.documents)
    @rule(name=SOURCES, kill=KILLS)
    def refresh(self, name, kill):
        self.edit_source(name)
        after = deepcopy(self.model)
        after.documents = {each: self.sources[each] for each in after.documents}
        self.change(after, kill, "knowledge", "refresh")

    @precondition(lambda self: self.model.documents)
    @rule(pick=PICKS, kill=KILLS)
    def remove_source(self, pick, kill):
        after = deepcopy(self.model)
        del after.documents[name := picked(after.documents, pick)]
        self.change(after, kill, "knowledge", "remove", name)

    @rule(name=WRITTEN, kill=KILLS)
    def write_skill(self, name, kill):
        after, mark = deepcopy(self.model), self.mark()
        status = int(after.skills.setdefault(name, mark) != mark)
        arguments = "skill", "new", name, "--when", "asked", "--step", mark
        self.change(after, kill, *arguments, status=status)

    @rule(name=NAMED, kill=KILLS)
    def name_skill(self, name, kill):
        after = deepcopy(self.model)
        after.skills[name] = ""
        self.change(after, kill, "skill", "name", name)

    @precondition(lambda self: self.model.skills)
    @rule(pick=PICKS, kill=KILLS)
    def remove_skill(self, pick, kill):
        after = deepcopy(self.model)
        del after.skills[name := picked(after.skills, pick)]
        self.change(after, kill, "skill", "remove", name)

    @rule(kill=KILLS)
    def fix(self, kill):
        self.change(self.model, kill, "check", "--fix", self.root)

    @rule(place=strategies.sampled_from([layout.PERSONA, layout.INDEX, "new document"]))
    def edit_by_hand(self, place):
        self.model.by_hand.add(mark := self.mark())
        path = self.root / (f"{layout.DOCS}/{mark}.md" if place == "new document" else place)
        with path.open("a") as file:
            file.write(f"\nRemember {mark}.\n")

    @rule(name=strategies.sampled_from(sorted(NOT_COVERED)))
    def write_what_is_not_covered(self, name):
        self.not_covered[name] = self.mark().encode()
        write_tree(self.root, self.not_covered)

    @rule(kill=KILLS)
    def undo(self, kill):
        self.note()
        number = len(self.entries)
        while undone := self.entries[number - 1].undoes:
            number = undone - 1
        if number == 1:
            self.change(self.model, 0, "undo", status=1)
        else:
            self.go_back(number - 1, kill, undoes=number)

    @rule(pick=PICKS, kill=KILLS)
    def undo_to(self, pick, kill):
        self.note()
        number = pick % len(self.entries) + 1
        self.go_back(number, kill, "--to", number)

    @invariant()
    def holds_what_the_model_holds(self):
        everything = read_tree(self.root)
        assert {name: everything[name] for name in NOT_COVERED & everything.keys()} == (
            self.not_covered
        )
        assert not list(self.root.glob(".botsmith-*"))
        text = b"\n".join(self.files().values()).decode()
        assert set(re.findall(r"mark\d{4}", text)) == self.model.marks()
        assert set(skill_lines.skill_names(Bot(self.root))) == set(self.model.skills)

    def teardown(self):
        self.look_at_history()

    def go_back(self, number, kill, *options, undoes=0):
        wanted, before = self.entries[number - 1], self.files()
        self.change(wanted.model, kill, "undo", *options, undoes=undoes)
        assert self.files() == wanted.files or (kill and self.files() == before)

    def change(self, after, kill, *arguments, status=0, undoes=0):
        """Run a command, which leaves `after`, or if it is killed, perhaps what was there."""
        arguments += () if arguments[0] == "check" else ("--bot", "desk")
        self.note()
        was_killed = kill and cut_off(command(*arguments), Path.home(), "kill", kill)
        if not kill:
            ended, printed = run(*arguments)
            assert ended == status, printed
        elif was_killed:
            assert run("show", "desk")[0] == 0
        is_changed = self.files() != self.entries[-1].files
        if is_changed or not was_killed:
            self.model = deepcopy(after)
        self.note(undoes)
        if kill or not is_changed:
            self.look_at_history()

    def note(self, undoes=0):
        if self.files() != self.entries[-1].files:
            self.entries.append(Entry(self.files(), deepcopy(self.model), undoes))

    def look_at_history(self):
        self.note()
        assert len(json.loads(run("history", "desk", "--format=json")[1])) == len(self.entries)

    def files(self):
        return {
            name: data for name, data in read_tree(self.root).items() if name not in NOT_COVERED
        }

    def edit_source(self, name):
        self.sources[name] = self.mark()
        write_tree(Path.home(), {name: f"# {name}\n\n{STEADY_TEXT}\nSee {self.sources[name]}.\n"})

    def mark(self):
        return f"mark{next(self.serial):04}"


def picked(names, pick):
    return sorted(names)[pick % len(names)]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_bot_holds_what_it_should_after_anything():
    assert run("new", JOB, "--name", "Pattern", "--offline", "--yes")[0] == 0
    run_state_machine_as_test(Life, settings=settings(max_examples=12, stateful_step_count=30))
