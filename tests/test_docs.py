import doctest
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from docs.make.tables import refreshed
from morale.site.guide import guide_page, guide_pictures
from tests.store.links import read_check

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


class Attributes(HTMLParser):
    """Every attribute of a page, with its value."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found += attrs

    def values(self, *names):
        return {value for name, value in self.found if name in names}


@pytest.mark.parametrize("path", [path for path in PAGES if ">>>" in PAGES[path]], ids=lambda p: p.name)
def test_examples_run(path):
    examples = doctest.DocTestParser().get_doctest(PAGES[path].replace("```", ""), {}, path.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert attempted and not failed


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_is_current_and_its_links_work(path):
    page = PAGES[path]
    assert refreshed(page) == page, "run `make docs`"
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page):
        target = (path.parent / name).resolve() if name else path
        assert target.exists()
        assert not anchor or anchor in anchors(PAGES[target])
    for link in re.findall(r"#/check/[a-z0-9]+\?[^`\s]+", page):
        assert read_check(link).check.odds()


def test_the_guide_needs_only_what_the_site_stores_and_shows_every_picture():
    page = Attributes(guide_page("app").decode())
    stored = {f"app/{name}" for name in ("icon.svg", "guide.css", *guide_pictures())}
    sections = {f"#{id}" for id in page.values("id")}
    assert "#a-rout" in sections
    assert page.values("src", "href") == stored | sections | {"./#/more"}


@pytest.mark.parametrize("name", ["guide.md", "reference.md"])
def test_every_label_in_bold_is_one_that_the_app_has(name):
    files = [
        *ROOT.glob("morale/web/**/*.py"),
        *ROOT.glob("morale/play/**/*.py"),
        *ROOT.glob("static/js/*.js"),
    ]
    source = " ".join(path.read_text(encoding="utf-8") for path in files)
    labels = re.findall(r"\*\*([^*]+)\*\*", PAGES[ROOT / "docs" / name])
    assert labels and [label for label in labels if " ".join(label.split()) not in source] == []
