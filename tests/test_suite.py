"""The tests' own house rules."""

import ast
from pathlib import Path


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_a_test_module():
    """What tests share belongs in a conftest.py, or in a helper module beside them."""
    paths = Path(__file__).parent.rglob("*.py")
    assert [(path.name, name) for path in paths for name in imported(path) if ".test_" in name] == []
