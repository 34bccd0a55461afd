"""Finds a Chromium for the tests. Run as a module, it gets one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The same engine without the tabs and toolbars, which take a fifth of a test's time even when nobody sees them.
SHELL = "chromium-headless-shell"
ADVICE = (
    "The tests need Chromium. Install it (Debian: sudo apt-get install chromium; elsewhere: "
    ".venv/bin/playwright install --with-deps chromium), or set MORALE_CHROMIUM to its path."
)


def find(playwright):
    if named := os.environ.get("MORALE_CHROMIUM"):
        return shutil.which(named) or sys.exit(f"MORALE_CHROMIUM is {named}, which is not a program.")
    found = [*filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path]
    return next((path for path in found if Path(path).exists()), None)


def launch(playwright, *flags, bare=False):
    """If `bare`, it prefers the headless shell."""
    shell = shutil.which(SHELL) if bare and "MORALE_CHROMIUM" not in os.environ else None
    path = shell or find(playwright) or sys.exit(ADVICE)
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic", *flags])


def install(playwright):
    if find(playwright):
        return
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    if not find(playwright) and shutil.which("apt-get"):
        sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
        if not sudo or shutil.which("sudo"):
            for step in (["update"], ["install", "-y", "chromium"], ["install", "-y", SHELL]):
                subprocess.run([*sudo, "apt-get", "-qq", *step], check=False)
    if not find(playwright):
        sys.exit(ADVICE)


if __name__ == "__main__":
    with sync_playwright() as running:
        install(running)
