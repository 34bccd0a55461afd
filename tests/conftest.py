import gc
import os
import shutil
import subprocess
import sys
import typing
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import Phase, settings

from morale.site.output import LEDGER
from tests.browser.hosting import read_site

ROOT = Path(__file__).parents[1]

# Shrinking a failed fight takes minutes, and the seed repeats it anyway.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")

# Views make many short-lived objects, and every full collection walks thousands of collected tests.
gc.set_threshold(50_000, 20, 100)

if sys.version_info < (3, 12):
    # htpy asks of every node whether it fits a protocol. Later Pythons remember a protocol's members themselves.
    typing._get_protocol_attrs = cache(typing._get_protocol_attrs)


def build_from_a_wheel(folder):
    """Runs `morale build` as one who has installed it would, outside the checkout."""
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "installed", "zip")
    script = (
        "import morale.site.cli as cli; assert 'installed' in cli.__file__; exit(cli.main(['build', 'site']))"
    )
    environment = os.environ | {"PYTHONPATH": str(folder / "installed")}
    subprocess.run([sys.executable, "-c", script], cwd=folder, env=environment, check=True)
    return folder / "site"


@pytest.fixture(scope="session")
def files(tmp_path_factory, worker_id):
    """The built site, by path. A worker that comes later takes the build of the first."""
    base = tmp_path_factory.getbasetemp()
    site = (base if worker_id == "master" else base.parent) / "site"
    if not site.exists():
        built = build_from_a_wheel(tmp_path_factory.mktemp("wheel"))
        with suppress(FileExistsError):
            site.symlink_to(built)
    return {path: content for path, content in read_site(site.resolve()).items() if path != LEDGER}
