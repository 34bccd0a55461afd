"""The one module that touches the browser. The other half of the bridge is static/js/page/."""

import gc
import json
from collections.abc import Mapping
from contextlib import suppress
from traceback import format_exception

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy

from morale.store.records.database import Writes
from morale.web.shell.router import Router
from morale.web.widgets.screen import Event

# Blocked storage throws, but in an Android web view it is null.
UNAVAILABLE = (JsException, AttributeError)


class WebStorage:
    """The keys of `localStorage` or `sessionStorage` that start with `path`, which it puts on and takes off."""

    def __init__(self, name: str, path: str = "") -> None:
        self.name, self.path = name, path

    def get(self, key: str) -> str | None:
        try:
            value = getattr(window, self.name).getItem(self.path + key)
        except UNAVAILABLE:
            return None
        return value if isinstance(value, str) else None

    def set(self, key: str, value: str) -> None:
        with suppress(*UNAVAILABLE):
            getattr(window, self.name).setItem(self.path + key, value)

    def remove(self, key: str) -> None:
        if self.get(key) is not None:
            getattr(window, self.name).removeItem(self.path + key)

    def names(self) -> list[str]:
        try:
            keys = json.loads(window.JSON.stringify(window.Object.keys(getattr(window, self.name))))
        except UNAVAILABLE:
            return []
        return [key.removeprefix(self.path) for key in keys if key.startswith(self.path)]


class Browser:
    def __init__(self) -> None:
        self.page = window.morale
        # Copies of Morale may share an origin. static/js/local.js names its keys in the same way.
        self.storage = WebStorage("localStorage", window.local.path)
        self.session = WebStorage("sessionStorage", window.local.path)
        self.old_storage = WebStorage("localStorage")

    def read(self, queries: list[str]) -> None:
        self.page.read(json.dumps(queries))

    def write(self, writes: Writes) -> None:
        self.page.write(json.dumps(writes))

    def release_old(self, names: list[str]) -> None:
        if names:
            self.page.releaseOld(json.dumps(names))

    def location(self) -> str:
        return str(window.location.href)

    def set_address(self, fragment: str, *, push: bool) -> None:
        self.page.setAddress(fragment, push)

    def paint(self, regions: Mapping[str, str], title: str, focus: str, wanted: list[str]) -> None:
        self.page.paint(json.dumps(regions), title, focus, json.dumps(wanted))

    def can(self, feature: str) -> bool:
        return hasattr(window.navigator, feature)

    def wide(self) -> bool:
        return bool(self.page.wide())

    def visit(self, page: str) -> None:
        window.location.assign(page)

    def copy(self, text: str) -> None:
        self.page.copy(text)

    def share(self, link: str) -> None:
        self.page.share(link)

    def open_window(self) -> None:
        self.page.openWindow()

    def show_players(self, message: str) -> None:
        self.page.showPlayers(message)

    def players_see(self) -> str:
        return str(self.page.playersSee())

    def keep_awake(self, on: bool) -> None:
        self.page.keepAwake(on)

    def download(self, name: str, text: str) -> None:
        self.page.download(name, text)

    def load(self, name: str) -> None:
        self.page.load(name)

    def report(self, error: Exception) -> None:
        window.console.error("".join(format_exception(error)))

    def later(self, delay: int) -> None:
        self.page.later(delay)

    def persist(self) -> None:
        self.page.persist()


def start() -> None:
    browser = Browser()
    app = Router(browser)
    browser.page.attach(create_proxy(lambda events: app.handle(*(Event(*e) for e in json.loads(events)))))
    # sitecustomize.py turned the collector off. What start-up made lives for good, so it is never searched.
    gc.freeze()
    gc.enable()
