import os

import pytest

from morale.site.build import site_files
from tests.browser.hosting import Hosted
from tests.engines import drivers


@pytest.fixture(scope="session")
def files():
    return site_files()


@pytest.fixture(scope="session", params=[drivers.firefox, drivers.webkit])
def driver(request, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("home"))
    home = os.environ | {f"XDG_{kind}_HOME": folder for kind in ("CACHE", "CONFIG", "DATA")}
    with request.param(home) as driver:
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        # Each engine widens this to the narrowest window that it allows.
        driver.set_window_size(360, 840)
        driver.set_page_load_timeout(drivers.PATIENCE)
        yield driver


@pytest.fixture
def host(files):
    """Each has a port, and so a storage, a service worker and an HTTP cache, of its own."""
    server = Hosted(files)
    yield server
    server.stop()


@pytest.fixture
def page(driver, host):
    page = drivers.Page(driver, host.url)
    yield page
    assert page.crashes == ""
