"""Reads a quick check from its link, as the page does."""

from morale.core.errors import FieldError
from morale.engine.registry import rule_set
from morale.store.links.address import read_address
from morale.store.links.quick_check import sift


def read_check(link):
    """The check in a link, or the first thing wrong with it."""
    path, query = read_address(link)
    if len(path) != 2 or path[0] != "check":
        raise FieldError("rules", "A check's link looks like #/check/bx?score=7.")
    quick = sift(rule_set(path[1]), query)
    if quick.errors:
        raise quick.errors[0]
    return quick
