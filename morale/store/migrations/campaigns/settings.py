"""What was the whole device's and is now each campaign's: house rules, and the party."""

import re

from morale.store.migrations.campaigns import words
from morale.store.migrations.campaigns.old_records import MOST_HEADS, Device
from morale.store.migrations.campaigns.shapes import Json, given

MOST_MODIFIERS = 40


def _merged(records: list[Json]) -> list[list[str]]:
    """A restored backup added a second record, and both counted. The later one wins, name by name."""
    values: dict[str, str] = {}
    modifiers: dict[str, str] = {}
    for name, text in (pair for record in records for pair in record.get("values", ())):
        values[name] = text
        if name == "house":
            parts = filter(str.strip, re.split(r"(?<!\\);", text))
            modifiers |= {part.rpartition(":")[0].casefold(): part for part in parts}
            values[name] = ";".join([*modifiers.values()][:MOST_MODIFIERS])
    return [[name, text] for name, text in values.items()]


def house_rules(device: Device) -> list[Json]:
    """Those of every rule set and roll that has any."""
    records = [old.now for old in device.of_kind("house")]
    retired = {name.removeprefix("former.") for name in device.settings if name.startswith("former.")}
    found = []
    for rules in sorted({record["rules"] for record in records} | retired):
        values = _merged([record for record in records if record["rules"] == rules])
        former = device.settings.get(f"former.{rules}", "").splitlines()
        if (values or former) and words.rules_of(rules) in (*words.RULE_SETS, "siege"):
            found.append({"rules": rules} | given(values=values, former=former))
    return found


def campaign(game: str, houses: list[Json]) -> Json:
    """Any campaign may have a siege, so each gets the house rules for sieges."""
    own = [house for house in houses if words.rules_of(house["rules"]) in (words.rules_of(game), "siege")]
    return {"name": words.GAMES[game], "game": game} | given(house=own)


def party(device: Device) -> Json:
    count = re.match(r"([0-9]{1,4})(\s|\Z)", device.settings.get("last-party", ""))
    players = {"players": int(count[1])} if count and int(count[1]) <= MOST_HEADS else {}
    return players | given(
        prisoners_killed=any(old.now["prisoners_killed"] for old in device.of_kind("party"))
    )
