"""Firefox and WebKitGTK through WebDriver, and the few things that a journey does to a page."""

import os
import shutil
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    NoSuchElementException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 45
# Kept for the life of the tab, so that a reload hides none.
WATCH = """
    const note = (text) => (sessionStorage.crashes = `${sessionStorage.crashes ?? ""}${text}\\n`);
    addEventListener("error", ({ message }) => note(message));
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
"""
# A test taps faster than a hand, and a key tells the tap guard that the next tap is no slip.
AIM = "dispatchEvent(new Event('keydown')); arguments[0].scrollIntoView({ block: 'center' })"
PASTE = """
    const [box, text] = arguments;
    box.focus();
    box.value = text;
    box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
"""


def program(name, advice):
    """Selenium would download a driver that it is not given."""
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH. Install {advice}.", pytrace=False)


def firefox(home):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    # A wrapper script on PATH, such as conda-forge's, is no program to geckodriver.
    if named := os.environ.get("MORALE_FIREFOX"):
        options.binary_location = named
    path = program("geckodriver", "Firefox and geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(path, env=home))


def webkit(home):
    path = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(path, env=home))


class Page:
    """Elements are named by CSS selectors. Whatever looks for one waits for it."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, condition, about):
        passing = (NoSuchElementException, StaleElementReferenceException)
        return WebDriverWait(self.driver, PATIENCE, 0.05, passing).until(lambda _: condition(), about)

    def open(self, fragment=""):
        self.driver.get(self.url + fragment)
        return self.ready()

    def ready(self):
        self.find("html[data-ready]")
        self.driver.execute_script(WATCH)
        return self

    def reload(self):
        # Firefox's own command is a forced reload, which goes round the service worker.
        self.driver.execute_script("delete document.documentElement.dataset.ready; location.reload()")
        return self.ready()

    def back(self):
        # WebKit's own command waits for a load, which a move within the page never brings.
        self.driver.execute_script("history.back()")

    def new_tab(self):
        """Drops the tab and opens an empty one, as a phone does."""
        assert self.crashes == ""
        old = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        new = self.driver.current_window_handle
        self.driver.switch_to.window(old)
        self.driver.close()
        self.driver.switch_to.window(new)
        return self

    @property
    def crashes(self):
        return self.driver.execute_script("return sessionStorage.crashes ?? ''")

    @property
    def fragment(self):
        return self.driver.execute_script("return location.hash")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [" ".join(each.get_property("textContent").split()) for each in self.all(selector)]

    def expect(self, selector, *texts):
        with suppress(TimeoutException):
            self.until(lambda: self.texts(selector) == list(texts), selector)
        assert self.texts(selector) == list(texts), self.texts(selector)

    def value(self, hook):
        return self.find(f"[data-testid={hook}]").get_dom_attribute("data-value")

    def tap(self, selector, nth=0):
        (target,) = self.until(lambda: self.all(selector)[nth : nth + 1], selector)
        self.driver.execute_script(AIM, target)
        target.click()

    def type(self, selector, text):
        self.tap(selector)
        box = self.find(selector)
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(text)

    def paste(self, selector, text):
        """WebDriver has no clipboard, so this sends the event that a paste ends with."""
        self.driver.execute_script(PASTE, self.find(selector), text)
