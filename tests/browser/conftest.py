import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.hosting import Hosted
from tests.browser.phone import CRAMPED, PHONE, Phone

FRUGAL = (
    # Drawing on an emulated GPU costs more than drawing without one.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Optimising the interpreter costs more than it saves in a page that lives for seconds.
    # The headless shell would crash, and not raise, where a damaged snapshot reads out of bounds.
    "--js-flags=--liftoff-only --wasm-enforce-bounds-checks",
    # Each new context would spend over a second on the pop-ups of an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    # This list replaces Playwright's, so it repeats what keeps the tests steady and off the network.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,"
    "HttpsFirstBalancedModeAutoEnable,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,"
    "LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
)


@pytest.fixture(scope="session")
def site(files):
    server = Hosted(files)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # A name other than localhost is no secure context, like a laptop seen from a phone.
        yield chromium.launch(
            playwright, "--host-resolver-rules=MAP laptop.test 127.0.0.1", *FRUGAL, bare=True
        )


@pytest.fixture(scope="session")
def booted(browser, site):
    # Playwright waits for every animation to end before it taps.
    return Phone(browser.new_context(**PHONE, reduced_motion="reduce"), site.url).open()


@pytest.fixture
def phone(booted):
    """The shared page, with empty storage. Starting Python is the slow part of a test."""
    booted.reset()
    booted.crashes.clear()
    yield booted
    assert booted.crashes == []


@pytest.fixture
def new_phone(browser, site):
    """Makes phones that have never seen the site."""
    contexts = []

    def make(url=site.url, **options):
        contexts.append(browser.new_context(**PHONE, **options))
        contexts[-1].add_init_script(CRAMPED)
        return Phone(contexts[-1], url)

    yield make
    for context in contexts:
        context.close()
