"""What a memory snapshot holds: the code of the usual screens, loaded and ready. No data, and no dice."""

from importlib import import_module

from morale.engine.registry import RULE_SETS
from morale.play.campaign.state import Label, Settings
from morale.play.fight.state import Fight
from morale.play.party.followers import Follower
from morale.store.records.shapes import reader

SCREENS = ("shell.router", "check.screen", "fight.screen", "siege.screen", "adventure.screen")

for name in (
    *(f"web.{screen}" for screen in SCREENS),
    *(f"rules.{id}" for id in RULE_SETS),
):
    import_module(f"morale.{name}")
import_module("html")  # PyScript's own package needs the page, but this is the slow part of it.
for shape in (Fight, Follower, Label, Settings):
    reader(shape, shape.__name__)
