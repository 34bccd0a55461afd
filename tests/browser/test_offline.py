"""The service worker, updates, and browsers that allow less."""

import hashlib
import io
import json
import shutil
from collections import Counter
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from morale.site import build
from tests.browser.hosting import Counting, Hosted
from tests.browser.phone import BOOT, Phone
from tests.browser.storage import FAULTS

STORED = """async () => {
    const stored = [];
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            if (request.url.endsWith("/snapshot")) continue;  // Made on the device.
            const body = await (await cache.match(request)).arrayBuffer();
            const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", body))];
            stored.push([request.url, digest.map((byte) => byte.toString(16).padStart(2, 0)).join("")]);
        }
    }
    return stored;
}"""
# A registration whose first worker fails is dropped, so the worker is watched from its start.
WATCH_INSTALL = """
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    navigator.serviceWorker.register = async (...given) => {
        const registration = await register(...given);
        registration.installing?.addEventListener("statechange", ({ target }) => {
            document.documentElement.dataset.worker = target.state;
        });
        return registration;
    };
"""
BLOCK_STORAGE = """
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
        const get = () => { throw new DOMException("Access is denied", "SecurityError"); };
        Object.defineProperty(window, name, { get, configurable: true });
    }
"""
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


class Cutting(Counting):
    """Hangs up halfway through the file whose name ends with the server's `cut`."""

    def do_HEAD(self):
        body = super().do_HEAD()
        return body[: len(body) // 2] if self.server.cut and self.path.endswith(self.server.cut) else body


@pytest.fixture
def host(files):
    """A server that a test may stop, break or publish to."""
    server = Hosted(files)
    yield server
    server.stop()


@pytest.fixture(scope="module")
def next_files(files, tmp_path_factory):
    """A later build, with another style sheet and manifest, from the archives already compiled."""
    static = shutil.copytree(build.STATIC, tmp_path_factory.mktemp("next") / "static")
    (static / "css/9-next.css").write_text(":root { --version: next; }")
    manifest = json.loads(files["manifest.webmanifest"]) | {"description": "The next version"}
    (static / "manifest.webmanifest").write_text(json.dumps(manifest))
    by_name = {path.rpartition("/")[2]: content for path, content in files.items()}
    archives = SimpleNamespace(library=by_name["library.pack"], package=by_name["morale.pack"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "STATIC", static)
        patch.setattr(build, "compile_archives", lambda modules: archives)
        return build.site_files()


def installed(phone):
    expect(phone.hook("offline-ready")).to_be_visible(timeout=BOOT)
    return phone


def stored(phone):
    """The path and digest of everything in every cache."""
    return {(url.removeprefix(phone.url), digest) for url, digest in phone.page.evaluate(STORED)}


def whole(files):
    """What `stored` finds once this build, and no other, is stored. The PDF reader waits for its first use."""
    kept = {path for path in files.keys() - {"sw.js", ".nojekyll"} if not path.startswith("pdf-")}
    return {(path, hashlib.sha256(files[path]).hexdigest()) for path in kept}


def version(phone):
    return phone.page.evaluate("getComputedStyle(document.body).getPropertyValue('--version')") or "first"


def rolls(phone):
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_be_visible()


def test_after_one_visit_everything_works_with_the_server_gone(new_phone, host):
    first = installed(new_phone(host.url).open())
    host.stop()
    first.context.new_cdp_session(first.page).send("Network.clearBrowserCache")
    first.page.close()

    phone = installed(Phone(first.context, host.url).open())
    tabs = phone.page.locator("#tabs a").all()
    assert len(tabs) == 4
    for tab in reversed(tabs):
        tab.tap()
        expect(tab).to_have_attribute("aria-current", "page")
        expect(phone.page.locator("main h1")).to_have_count(1)
        expect(phone.hook("error")).to_have_count(0)
    phone.go("#/more")
    expect(phone.page.get_by_text("works with no signal")).to_be_visible()
    phone.go("#/check/bx?name=Orcs&roll=8")
    phone.tap("Show players")
    expect(phone.page.locator("qr-code svg")).to_be_visible()
    title = phone.top.locator(".players .title").text_content()
    phone.page.goto(phone.hook("link").input_value())
    expect(phone.page.locator("#card h1")).to_have_text(title)
    assert phone.crashes == []


def test_a_first_visit_is_small_fetches_nothing_twice_and_stays_at_home(new_phone, host, files):
    phone, asked, violations = new_phone(host.url), [], []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.context.expose_function("violated", lambda what: violations.append(what))
    phone.context.add_init_script(
        "addEventListener('securitypolicyviolation', (e) => violated([e.violatedDirective, e.blockedURI]))"
    )
    installed(phone.open("#/check/bx?roll=8"))
    phone.tap("Show players")
    expect(phone.page.locator("qr-code svg")).to_be_visible()
    assert stored(phone) == whole(files)
    phone.page.goto(phone.hook("link").input_value())
    expect(phone.page.locator("#card h1")).to_be_visible()

    # A browser looks for a new sw.js whenever it opens a page.
    times = Counter(path.removesuffix("index.html") for path, _ in host.sent if not path.endswith("/sw.js"))
    assert [path for path in times if times[path] > 1] == []
    assert [path for path, size in host.sent if not size] == []
    assert sum(size for _, size in host.sent) <= 5_700_000
    assert [url for url in asked if not url.startswith(host.url)] == []
    assert (violations, phone.crashes) == ([], [])


@pytest.mark.parametrize("cut", [".wasm", "uqr.js"], ids=["the interpreter", "a file for later"])
def test_an_interrupted_first_download_stores_nothing_broken_and_recovers(new_phone, host, files, cut):
    host.RequestHandlerClass, host.cut = Cutting, cut
    phone = new_phone(host.url)
    phone.context.add_init_script(WATCH_INSTALL)
    phone.page.goto(phone.url)
    expect(phone.page.locator("html")).to_have_attribute("data-worker", "redundant", timeout=BOOT)
    expect(phone.hook("offline-ready")).to_have_count(0)
    assert stored(phone) < whole(files)

    host.cut = None
    if cut == ".wasm":
        phone.tap("Try again")
    else:
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    rolls(installed(phone.ready()))
    assert stored(phone) == whole(files)
    assert sum(path.endswith("library.pack") for path, _ in host.sent) == 1


def test_a_new_version_is_offered_and_replaces_the_old_one_whole(new_phone, host, next_files):
    phone = installed(new_phone(host.url).open("#/check/bx?name=Orcs&roll=8"))
    foreign = ["another-site", "morale:/another/copy/:app-0"]
    phone.page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", foreign)
    phone.page.evaluate("window.untouched = true")
    host.publish(next_files)
    host.sent.clear()

    phone.page.evaluate(COME_BACK)
    offer = phone.page.get_by_text("A new version is ready.")
    expect(offer).to_be_visible()
    phone.tap("Later")
    expect(offer).to_have_count(0)
    assert phone.page.evaluate("window.untouched")
    # The server has none of the old version's own files now.
    assert version(phone.reload()) == "first"

    with phone.page.expect_event("load"):
        phone.tap("Update")
    assert version(installed(phone.ready())) == "next"
    assert phone.value("outcome") == "flee"
    expect(offer).to_have_count(0)
    assert stored(phone) == whole(next_files)
    assert set(foreign) <= set(phone.page.evaluate("caches.keys()"))
    assert [path for path, _ in host.sent if "/runtime-" in path or "/library-" in path] == []
    assert phone.crashes == []


def test_an_update_in_one_tab_spares_the_others_files_and_unsaved_game(new_phone, host, next_files):
    phone = installed(new_phone(host.url).open())
    other = Phone(phone.context, host.url).open()
    host.publish(next_files)
    phone.page.evaluate(COME_BACK)
    offer = other.page.get_by_text("A new version is ready.")
    expect(offer).to_be_visible()
    other.page.evaluate(f"{FAULTS}, window.fault = 'full'")
    other.go("#/fight/new?rules=bx&name=Orcs&count=6&score=8")
    expect(other.page.locator("#warning")).to_contain_text("not being saved")
    expect(offer).to_have_count(0)
    game = other.fragment

    with phone.page.expect_event("load"):
        phone.tap("Update")
    assert version(installed(phone.ready())) == "next"
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    other.go("#/check/bx")
    other.page.locator("[name=find]").fill("owlb")
    expect(other.page.locator("main")).to_contain_text("Owlbear")
    other.go(game)
    expect(other.page.locator("main")).to_contain_text("Orcs")
    expect(offer).to_have_count(0)
    assert version(other) == "first"

    asked = []
    other.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    other.page.locator("main h1").first.tap()
    with other.page.expect_event("close"):
        other.page.close(run_before_unload=True)
    assert asked == ["beforeunload"]


def test_the_tick_goes_with_the_caches_and_returns_with_every_file(new_phone, host, files):
    phone = installed(new_phone(host.url).open())
    host.files = {}
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    phone.page.evaluate(COME_BACK)
    expect(phone.hook("offline-ready")).to_have_count(0)
    host.publish(files)
    assert stored(installed(phone.reload())) == whole(files)


def test_wasm_that_does_not_compile_is_reported_and_a_retry_replaces_it(new_phone, host, files):
    (wasm,) = (path for path in files if path.endswith(".wasm"))
    host.publish(files | {wasm: b"no wasm"})
    phone = new_phone(host.url)
    phone.page.goto(phone.url)
    expect(phone.hook("error")).to_contain_text("a file is damaged", timeout=BOOT)
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    host.publish(files)
    phone.tap("Try again")
    assert stored(installed(phone.ready())) == whole(files)


def test_it_works_with_storage_blocked(new_phone):
    phone = new_phone()
    phone.context.add_init_script(BLOCK_STORAGE)
    rolls(phone.open("#/check/adnd1e"))
    phone.go("#/more")
    phone.tick("Keep the screen awake")
    expect(phone.hook("error")).to_have_count(0)
    assert phone.crashes == []


def test_it_works_online_with_service_workers_refused_and_claims_no_more(new_phone):
    phone = new_phone()
    phone.context.add_init_script(
        "navigator.serviceWorker.register = () => Promise.reject(new DOMException('No', 'SecurityError'))"
    )
    rolls(phone.open())
    phone.go("#/more")
    expect(phone.page.get_by_text("Not stored for offline use")).to_be_visible()
    expect(phone.hook("offline-ready")).to_have_count(0)
    assert phone.crashes == []


def test_the_manifest_and_icons_are_fit_to_install(phone, files):
    parsed = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert parsed["errors"] == []
    manifest = json.loads(parsed["data"])
    assert (manifest["name"], manifest["display"]) == ("Morale", "standalone")
    assert manifest["start_url"] == manifest["scope"] == "./"
    kinds = {(icon["sizes"], icon.get("purpose", "any")) for icon in manifest["icons"]}
    assert kinds >= {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    apple = phone.page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    for icon in [*manifest["icons"], {"src": apple, "sizes": "180x180", "purpose": "apple"}]:
        image = Image.open(io.BytesIO(files[icon["src"]]))
        assert (image.format, f"{image.width}x{image.height}") == ("PNG", icon["sizes"])
        if icon.get("purpose", "any") != "any":  # A phone cuts these to shape, and shows a hole as black.
            assert image.convert("RGBA").getchannel("A").getextrema() == (255, 255)
