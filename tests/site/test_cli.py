import re
import socket
import subprocess
import sys
import zlib
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from morale import MoraleError
from morale.site import bytecode, sources
from morale.site.cli import main

ROOT = Path(__file__).parents[2]


def test_a_missing_node_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["build", str(tmp_path / "site")]) == 1
    assert "Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "site").write_text("mine")
    assert main(["build", str(tmp_path / "site")]) == 1
    assert "is a file" in capsys.readouterr().err


@pytest.mark.parametrize("folder", ["file/site", "dangling"])
def test_a_folder_that_cannot_be_written_is_refused_before_building(tmp_path, monkeypatch, capsys, folder):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "dangling").symlink_to(tmp_path / "gone/site")
    monkeypatch.setattr("morale.site.cli.site_files", lambda: pytest.fail("It built first."))
    assert main(["build", str(tmp_path / folder)]) == 1
    assert "Cannot write in" in capsys.readouterr().err


def test_an_import_that_the_browser_lacks_fails_the_build(tmp_path, monkeypatch):
    package = tmp_path / "morale"
    (package / "rules").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "rules/__init__.py").touch()
    (package / "later.py").write_text("def later():\n    import icepool\n")
    monkeypatch.setattr(bytecode, "PACKAGE", package)
    with pytest.raises(MoraleError, match="icepool"):
        bytecode.compile_archives(sources.node_modules())


def test_an_installed_wheel_builds_the_site_outside_the_checkout(files):
    (package,) = (zlib.decompress(content) for path, content in files.items() if path.endswith("morale.pack"))
    assert b"morale/rules/bx/__init__.pyc" in package
    assert b"morale/site" not in package


def test_serve_says_where_the_site_is():
    script = (
        "import morale.site.cli as cli; cli.site_files = lambda: {'index.html': b'Built'};"
        "cli.main(['serve', '--port', '0'])"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            _, address = (server.stdout.readline() for _ in range(2))
            url = re.search(r"http://127\.0\.0\.1:\d+/", address)[0]
            assert build_opener(ProxyHandler({})).open(url).read() == b"Built"
        finally:
            server.terminate()
