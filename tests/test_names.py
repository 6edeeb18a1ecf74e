import ast
from collections import Counter

from tests.support.sandbox import REPOSITORY


def test_no_two_public_classes_share_a_name():
    folders = REPOSITORY / "generator", REPOSITORY / "lsp/botsmith_lsp"
    modules = (ast.parse(path.read_bytes()) for each in folders for path in each.rglob("*.py"))
    classes = (node for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    names = Counter(each.name for each in classes if not each.name.startswith("_"))
    assert len(names) > 50
    assert [name for name, number in names.items() if number > 1] == []
