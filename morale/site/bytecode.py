"""Cuts Python's library down to what the app imports, and compiles both to bytecode."""

import ast
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import deflate

from morale.engine.game_file import built_ins
from morale.site.sources import PACKAGE, run

# The PyPI packages that go to the browser.
DEPENDENCIES = ("htpy", "markupsafe")
# The highest level of libdeflate, whose output is 3% smaller than the best of zlib.
TIGHTEST = 12


class Archives(NamedTuple):
    """Apart, so that a change to the app does not fetch the library again."""

    library: bytes
    package: bytes


def _imports(package: Path) -> Iterator[str]:
    """Each of our modules and all that it imports, inside functions too."""
    for file in package.rglob("*.py"):
        yield ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module


def _zip(target: Path, root: Path, files: Iterable[Path]) -> bytes:
    """Deflated as a whole, which is smaller than file by file, and which the browser undoes faster than Python."""
    with zipfile.ZipFile(target, "w") as archive:
        for file in sorted(files):
            # ZipInfo's fixed date keeps the archive's name the same while its contents are.
            entry = zipfile.ZipInfo(file.relative_to(root).as_posix())
            archive.writestr(entry, file.read_bytes())
    return bytes(deflate.zlib_compress(target.read_bytes(), TIGHTEST))


def compile_archives(node_modules: Path) -> Archives:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        source, bytecode = work / "source", work / "bytecode"
        shutil.copytree(PACKAGE, source / "morale", ignore=shutil.ignore_patterns("site", "__pycache__"))
        (source / "morale/rules" / f"{built_ins.COMPILED}.py").write_text(built_ins.as_python(), "utf-8")
        shutil.copytree(node_modules / "@pyscript/core/src/stdlib/pyscript", source / "pyscript")
        for name in DEPENDENCIES:
            shutil.copytree(str(distribution(name).locate_file(name)), source / name)
        (source / "sitecustomize.py").write_text("import gc\ngc.disable()  # Until browser.start is done.\n")
        (work / "imports.txt").write_text("\n".join(sorted(set(_imports(source / "morale")))))

        script = str(Path(__file__).with_name("pyodide.mjs"))
        run("node", script, str(node_modules), scratch, "compile", cwd=work)
        ours = set((bytecode / "morale").rglob("*.pyc"))
        archives = Archives(
            _zip(work / "library.zip", bytecode, set(bytecode.rglob("*.pyc")) - ours),
            _zip(work / "morale.zip", bytecode, ours),
        )
        run("node", script, str(node_modules), scratch, "verify", cwd=work)
        return archives
