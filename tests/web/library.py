"""The referee's own creatures and named modifiers."""

from tests.web.referee import Referee


def with_own(storage=None, **fields):
    return Referee(storage, "#/creatures").tap("+ Creature").submit(**fields)


def chips(tab):
    return [name for name in tab.inputs() if ":" in name]
