import json
import re

import pytest

from botsmith import __version__
from botsmith.base.errors import UsageError
from botsmith_lsp.builder import features, params, shapes
from botsmith_lsp.builder.actions import ACTIONS
from tests.support import protocol_types
from tests.support.sandbox import REPOSITORY

SENT = [shape for name, shape in vars(shapes).items() if name.endswith("Params")]


def test_the_extensions_types_are_those_of_the_server():
    step = "Run `python -m tests.support.protocol_types`."
    assert protocol_types.FILE.read_text("utf-8") == protocol_types.text(), step


def test_the_docs_name_every_method_action_and_field():
    words = set(re.findall(r"\w+", (REPOSITORY / "docs/protocol.md").read_text("utf-8")))
    structs = [each for each in vars(shapes).values() if hasattr(each, "__struct_encode_fields__")]
    fields = {name for each in structs for name in each.__struct_encode_fields__}
    methods = {method.rpartition("/")[2] for method in [*features.METHODS, *shapes.FROM_SERVER]}

    assert {*fields, *methods, *ACTIONS} - words == set()


def test_the_extension_has_a_command_for_every_action():
    manifest = json.loads((REPOSITORY / "lsp/vscode/package.json").read_text("utf-8"))
    commands = {each["command"] for each in manifest["contributes"]["commands"]}

    assert {f"botsmith.bots.{name}" for name in ACTIONS} <= commands


def test_the_extension_has_the_projects_version():
    for name in "package.json", "package-lock.json":
        assert json.loads((REPOSITORY / "lsp/vscode" / name).read_bytes())["version"] == __version__


@pytest.mark.parametrize("shape", SENT)
def test_each_field_may_be_left_out_and_is_named_when_it_is_wrong(shape):
    assert params.read(shape, None) == params.read(shape, []) == shape()
    for name in shape.__struct_encode_fields__:
        assert params.read(shape, {name: None}) == params.read(shape, {name: []}) == shape()
        with pytest.raises(UsageError, match=f"Send {name} as "):
            params.read(shape, {name: 1.5})
