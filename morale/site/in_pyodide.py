"""Runs inside Pyodide, whose bytecode no other Python can write. See bytecode.py."""

import ast
import importlib
import marshal
import sys
from types import CodeType

WORK = "/work"
STOCK = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip"
# Pyodide's start-up tries these and does without them.
OPTIONAL = ("ssl.py", "_ssl.py", "bz2.py", "lzma.py", "compression/")


def import_everything() -> None:
    with open(f"{WORK}/imports.txt") as names:  # noqa: PTH123
        for name in names.read().split():
            importlib.import_module(name)


def without_signature_types(source: bytes) -> ast.Module:
    """Each annotated function would carry a second one to compute its types. A class's fields keep theirs."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def _signed_varint(number: int) -> list[int]:
    """As a line table has it: the sign in the lowest bit, then six bits to a byte, with 64 for "more follow"."""
    rest, chunks = abs(number) * 2 + (number < 0), []
    while rest >= 64:
        rest, low = divmod(rest, 64)
        chunks.append(64 + low)
    return [*chunks, rest]


def without_columns(code: CodeType, *, exact_lines: bool) -> CodeType:
    """Without exact lines, a traceback gives the line on which a function begins. With no table it could not print."""
    # An entry is a byte that says "no columns" and covers 1 to 8 instructions, then the change of line.
    no_columns, table, last = 0b1110_1000, [], code.co_firstlineno
    for start, end, line in code.co_lines() if exact_lines else [(0, len(code.co_code), last)]:
        for at in range(start // 2, end // 2, 8):
            table += [no_columns + min(end // 2 - at, 8) - 1, *_signed_varint((line or last) - last)]
            last = line or last
    inner = (
        without_columns(each, exact_lines=exact_lines) if isinstance(each, CodeType) else each
        for each in code.co_consts
    )
    return code.replace(co_linetable=bytes(table), co_consts=tuple(inner))


def compile_archives() -> None:
    """Writes the bytecode of every module that starting Pyodide and importing the app loads."""
    sys.path.insert(0, f"{WORK}/source")
    import_everything()
    importlib.import_module("sitecustomize")
    # A frozen module names a file, but is built into the interpreter and never read from it.
    files = {
        getattr(module, "__file__", None) or ""
        for module in sys.modules.values()
        if getattr(getattr(module, "__spec__", None), "origin", None) != "frozen"
    }

    import zipfile
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path

    stock = zipfile.ZipFile(STOCK)
    for file in sorted(files):
        if file.startswith(f"{STOCK}/"):
            name = file.removeprefix(f"{STOCK}/")
            source = stock.read(name)
            if name.startswith(OPTIONAL):
                continue
        elif file.startswith(f"{WORK}/source/"):
            name = file.removeprefix(f"{WORK}/source/")
            source = Path(file).read_bytes()
        else:
            continue
        if name.startswith(("pyodide/", "_pyodide/")):
            # Pyodide reads its own docstrings and signatures as it starts.
            code = compile(source, name, "exec", dont_inherit=True, optimize=1)
        else:
            code = compile(without_signature_types(source), name, "exec", dont_inherit=True, optimize=2)
        # A fault in the app is still reported with its exact line.
        code = without_columns(code, exact_lines=name.startswith("morale/"))
        target = Path(WORK, "bytecode", f"{name}c")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def verify_archives() -> None:
    """On the cut library: a missing import must fail here, not at the table."""
    sys.path.insert(0, f"{WORK}/morale.zip")
    import_everything()
