"""A painted region of the page, parsed, as the referee meets it: without what is hidden or inert."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

ACTION_ATTRIBUTES = ("data-do", "data-edit", "data-commit", "data-file")


class Control(NamedTuple):
    """A button, or a form that wants a number typed. The first three are the event that it sends."""

    action: str
    arg: str
    value: str
    label: str
    typed: bool


def attribute(element, name, otherwise=""):
    """One that is written without a value, like `checked`, is the empty string."""
    return element.attrs.get(name, otherwise) or ""


def words(element):
    """Its text, with a space wherever a tag was."""
    return " ".join(element.text(separator=" ").split())


def run_on(element):
    """Its text, with nothing where a tag was."""
    return " ".join(element.text().split())


def closest(element, has):
    """The element or its nearest ancestor that passes a test, or None."""
    while element is not None and element.is_element_node:
        if has(element):
            return element
        element = element.parent
    return None


def _label(element):
    """A button is called by its first words, and not by the small print after them."""
    if label := attribute(element, "aria-label"):
        return label
    found = []
    for node in element.traverse(include_text=True):
        if node.is_text_node:
            found.append(node.text_content)
        ends_an_element = node.first_child is None and node.next is None
        if ends_an_element and node.tag != "use":
            break
    return " ".join(" ".join(found).split())


class Page:
    """Pages are shared between tests, so their elements are only to be read."""

    def __init__(self, html):
        self.html = html

    @cached_property
    def whole(self):
        """With the hidden elements that only carry a value for the tests."""
        return LexborHTMLParser(self.html)

    @cached_property
    def seen(self):
        if not self.whole.css_first("[hidden], [inert]"):
            return self.whole
        tree = LexborHTMLParser(self.html)
        for element in reversed(tree.css(":is([hidden], [inert])")):
            element.decompose()
        return tree

    def all(self, selector):
        return self.seen.css(selector)

    def first(self, selector):
        return self.seen.css_first(selector)

    def values(self, hook):
        """What each element with that test id carries, hidden or not."""
        return [attribute(each, "data-value") for each in self.whole.css(f'[data-testid="{hook}"]')]

    @cached_property
    def text(self):
        return words(self.seen.body)

    @cached_property
    def actions(self):
        """Every action that is written on it."""
        return {each.attrs[name] for name in ACTION_ATTRIBUTES for each in self.whole.css(f"[{name}]")}

    @cached_property
    def controls(self):
        return tuple(
            Control(
                attribute(each, "data-do"),
                attribute(each, "data-arg"),
                attribute(each, "value"),
                _label(each),
                typed=each.tag == "form" and "data-edit" not in each.attrs,
            )
            for each in self.all(":is(button, form)[data-do]:not([disabled])")
        )

    @cached_property
    def inputs(self):
        return tuple(dict.fromkeys(attribute(each, "name") for each in self.all(":is(input, select)[name]")))


@lru_cache(maxsize=16)
def parsed(html):
    return Page(str(html))
