"""A campaign's house rules."""

from collections.abc import Mapping
from functools import lru_cache

from morale.core.check import Term
from morale.core.errors import FieldError
from morale.engine.registry import game_of, preset, rule_set, until_a_game_changes
from morale.play.campaign.state import House, Settings

MOST_FORMER = 200


@until_a_game_changes
@lru_cache(maxsize=64)
def in_force(house: House) -> dict[str, str]:
    """The house rules that the game still takes."""
    if not house.values:
        return {}
    errors = rule_set(house.rules).situation.sift(dict(house.values))[1]
    known = rule_set(house.rules).situation.fields.keys() - {error.field for error in errors}
    return {name: text for name, text in house.values if name in known}


def starts_with(entry: str) -> Mapping[str, str]:
    """Where an edition's new checks and fights differ from its links, until a house rule says otherwise."""
    id, edition = preset(entry)
    return game_of(id, tuple(edition.items())).starts_with if edition else {}


def under(entry: str, house: House) -> dict[str, str]:
    """The house rules, over what an edition starts with. None is at its field's default."""
    start = starts_with(entry) if house.rules == preset(entry)[0] else {}
    if not (given := {**start, **in_force(house)}):
        return {}
    fields = rule_set(house.rules).situation.fields
    return {name: text for name, text in given.items() if fields[name].read(text) != fields[name].default}


def opening(settings: Settings, entry: str) -> tuple[str, dict[str, str]]:
    """The rule set and the fields that a new check or fight of a game begins with."""
    id, edition = preset(entry)
    return id, {
        name: text for name, text in under(entry, settings.house_of(id)).items() if name != "house"
    } | edition


def modifiers(house: House) -> tuple[Term, ...]:
    saved: tuple[Term, ...] = rule_set(house.rules).house.read(in_force(house).get("house"))
    return saved


@until_a_game_changes
@lru_cache(maxsize=256)
def current(house: House, ticked: str) -> str:
    """Ticked modifiers as they are now, one for each name. One that was never saved here stays as it is."""
    try:
        field = rule_set(house.rules).house
        before = [term for term in field.read(ticked) if field.write([term]) in house.former]
    except FieldError:  # The group's row says what is wrong with it.
        return ticked
    return field.followed(ticked, before, modifiers(house))


def with_house_rules(settings: Settings, rules: str, changes: Mapping[str, str]) -> Settings:
    old, played = settings.house_of(rules), rule_set(rules)
    given = {**in_force(old), **changes}
    # Field by field, so that a rule which sets others aside does not erase them.
    read = ((field, field.read(given.get(name))) for name, field in played.situation.fields.items())
    # A default is kept too, where it overrules what the edition starts with.
    chosen = given.keys() & starts_with(settings.game).keys()
    new = old._replace(
        values=tuple(
            (field.name, field.write(value))
            for field, value in read
            if value != field.default or field.name in chosen
        )
    )
    gone = [played.house.write([term]) for term in modifiers(old) if term not in modifiers(new)]
    new = new._replace(former=(*old.former, *gone)[-MOST_FORMER:])
    return settings._replace(house=(*(each for each in settings.house if each.rules != rules), new))
