import ast
import re
from collections import Counter

from tests.support.sandbox import REPOSITORY


def _name(node):
    if isinstance(node, ast.Assign):
        return getattr(node.targets[0], "id", "")
    return node.name if isinstance(node, ast.ClassDef) else ""


def test_no_two_public_classes_or_types_share_a_name():
    folders = REPOSITORY / "generator", REPOSITORY / "lsp/botsmith_lsp"
    modules = (ast.parse(path.read_bytes()) for each in folders for path in each.rglob("*.py"))
    defined = (_name(node) for module in modules for node in module.body)
    names = Counter(name for name in defined if re.match("[A-Z][a-z]", name))
    assert len(names) > 50
    assert [name for name, number in names.items() if number > 1] == []
