"""Assembles the site. Folders are named by their contents, so a browser may keep them for good."""

import base64
import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from string import Template

from htpy import fragment, link, template
from markupsafe import escape

from morale.engine.registry import PICKER, preset, rule_set
from morale.site.bestiary import bestiary
from morale.site.bytecode import compile_archives
from morale.site.guide import guide_page, guide_pictures
from morale.site.icons import sprite
from morale.site.licences import licences
from morale.site.sources import SOURCE, node_modules, run
from morale.store.links.quick_check import sift
from morale.web.check import view as check
from morale.web.shell import frame as shell
from morale.web.widgets import box as finder

Files = dict[str, bytes]
STATIC = SOURCE / "static"
# Scripts that are no modules, or that start-up does not need.
NOT_PRELOADED = (
    *("/page.js", "/left.js", "/uqr.js", "/keys.js", "/snapshot.js"),
    *("/card.js", "/drawing.js", "/table.js", "/feed.js", "/presence.js"),
)
# The first reports the files that fail to arrive, and the others must run before any has.
IN_PAGE = ("loading.js", "local.js", "early.js")
# The modules of static/js/page, each after those that it imports.
PAGE = ("elements", "guard", "queue", "history", "opening", "input", "paint", "bridge")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _named(kind: str, files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return f"{kind}-{digest.hexdigest()[:12]}"


def _runtime(modules: Path) -> Files:
    pyscript = modules / "@pyscript/core/dist"
    paths = [
        *(modules / "pyodide" / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")),
        pyscript / "core.js",
        *pyscript.glob("core-*.js"),
        # PyScript loads its error plugin even to turn it off.
        *pyscript.glob("error-*.js"),
    ]
    files = {path.name: path.read_bytes() for path in paths}
    return files | {"uqr.js": (modules / "uqr/dist/index.mjs").read_bytes()}


def _pdf_reader(modules: Path) -> Files:
    """No part of a first visit. It is fetched, and stored, when the first PDF is chosen."""
    built = modules / "pdfjs-dist/legacy/build"
    return {path.name: path.read_bytes() for path in sorted(STATIC.glob("js/pdf/*.js"))} | {
        f"{name}.js": (built / f"{name}.min.mjs").read_bytes() for name in ("pdf", "pdf.worker")
    }


def verify_interpreter(modules: Path, script: Path) -> None:
    """Were its pattern to miss, PyScript would quietly write and compile its package at every start."""
    run("node", str(Path(__file__).with_name("pattern.mjs")), str(modules), str(script), cwd=modules)


def _file_list(modules: Path, runtime: str, large: int, pdf: Files) -> bytes:
    """The script through which the others find the runtime. Static imports load side by side."""
    lock = {"info": json.loads(_text(modules / "pyodide/pyodide-lock.json"))["info"], "packages": {}}
    return (
        f'export {{ loadPyodide, version }} from "../{runtime}/pyodide.mjs";\n'
        f'export {{ default as createPyodideModule }} from "../{runtime}/pyodide.asm.mjs";\n'
        f'export const RUNTIME = new URL("../{runtime}/", import.meta.url).href;\n'
        f'export const PDF = new URL("../{_named("pdf", pdf)}/", import.meta.url).href;\n'
        f"export const PDF_FILES = {json.dumps(list(pdf))};\n"
        f"export const LOCK = {json.dumps(lock)};\n"
        f"export const BYTES = {large};\n"
    ).encode()


def _page_script() -> bytes:
    """One plain script, since modules would cost a request each and run only after the first paint."""
    joined = "\n".join(_text(STATIC / f"js/page/{name}.js") for name in PAGE)
    body = re.sub(r"^import .*\n|^export ", "", joined, flags=re.MULTILINE)
    return f"(() => {{\n{body}}})();\n".encode()


def _app(modules: Path) -> Files:
    styles = {path.name: path.read_bytes() for path in sorted(STATIC.glob("css/*.css"))}
    scripts = (path for path in STATIC.glob("js/*.js") if path.name not in IN_PAGE)
    return {
        path.name: path.read_bytes() for path in [*scripts, STATIC / "icon.svg", STATIC / "table.css"]
    } | {
        "page.js": _page_script(),
        "morph.js": (modules / "idiomorph/dist/idiomorph.min.js").read_bytes() + b"\nexport { Idiomorph };\n",
        "idb.js": (modules / "idb/build/index.js").read_bytes(),
        "bestiary.json": bestiary(),
        "style.css": b"\n".join(styles.values()),
        "card.css": styles["0-theme.css"] + styles["5-players.css"],
        "guide.css": styles["0-theme.css"] + (STATIC / "guide.css").read_bytes(),
        **guide_pictures(),
        "display.woff2": (
            modules / "@fontsource/alegreya/files/alegreya-latin-700-normal.woff2"
        ).read_bytes(),
    }


def _pages(app: str, runtime: str, library: str, scripts: list[str], icons: str) -> Files:
    config = tomllib.loads(Template(_text(SOURCE / "pyscript.toml")).substitute(app=app))
    forms = (
        template(data_rules=entry)[
            check.screen(sift(rule_set(id), fields), {}, finder.box("check"), waiting="")
        ]
        for entry in PICKER
        for id, fields in [preset(entry)]
    )
    inline = [_text(STATIC / "js" / name) for name in IN_PAGE]
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in inline)
    files = {
        "wasm": f"{runtime}/pyodide.asm.wasm",
        "library": f"{library}/library.pack",
        "package": f"{app}/morale.pack",
        "snapshot": f"{app}/snapshot",
        "modules": scripts,
    }
    index = Template(_text(SOURCE / "index.html")).substitute(
        app=app,
        files=escape(json.dumps(files)),
        inline="\n".join(f"<script>{script}</script>" for script in inline),
        digests=" ".join(f"'sha256-{digest}'" for digest in digests),
        config=escape(json.dumps(config)),
        tabs=shell.tabs("check"),
        icons=icons,
        forms=fragment[forms],
        preloads=fragment[(link(rel="modulepreload", href=path) for path in scripts)],
    )
    for_players = {
        name: Template(_text(STATIC / name)).substitute(app=app).encode()
        for name in ("card.html", "table.html")
    }
    return {"index.html": index.encode(), "guide.html": guide_page(app)} | for_players


def site_files() -> Files:
    """The whole site, by path."""
    modules = node_modules()
    verify_interpreter(modules, STATIC / "js/interpreter.js")
    archives = compile_archives(modules)
    runtime, library = _runtime(modules), {"library.pack": archives.library}
    runtime_name, library_name = _named("runtime", runtime), _named("library", library)
    large = len(runtime["pyodide.asm.wasm"]) + len(archives.library) + len(archives.package)
    pdf = _pdf_reader(modules)
    app = _app(modules) | {
        "morale.pack": archives.package,
        "files.js": _file_list(modules, runtime_name, large, pdf),
    }
    # These keep their addresses from one version to the next.
    fixed = {f"icons/{path.name}": path.read_bytes() for path in sorted(STATIC.glob("icons/*.png"))} | {
        "manifest.webmanifest": (STATIC / "manifest.webmanifest").read_bytes(),
        "licences.txt": licences(modules),
    }
    app_name = _named(
        "app", app | fixed | _pages("", runtime_name, library_name, [], icons := sprite(modules))
    )
    folders = {
        folder: {f"{folder}/{name}": content for name, content in sorted(files.items())}
        for folder, files in [(runtime_name, runtime), (library_name, library), (app_name, app)]
    }
    scripts = [path for files in folders.values() for path in files if path.endswith((".js", ".mjs"))]
    folders[app_name] |= fixed | _pages(
        app_name,
        runtime_name,
        library_name,
        sorted(path for path in scripts if not path.endswith(NOT_PRELOADED)),
        icons,
    )
    listed = json.dumps({folder: list(files) for folder, files in folders.items()})
    pdf_name = _named("pdf", pdf)
    worker = f'const APP = "{app_name}", PDF = "{pdf_name}", FOLDERS = {listed};\n{_text(STATIC / "sw.js")}'
    site = {path: content for files in folders.values() for path, content in files.items()}
    site |= {f"{pdf_name}/{name}": content for name, content in pdf.items()}
    # Without .nojekyll, GitHub Pages drops some files.
    return site | {"sw.js": worker.encode(), ".nojekyll": b""}
