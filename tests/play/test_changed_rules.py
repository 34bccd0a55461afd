"""A save outlives the rules that it was played under."""

import pytest
from htpy import fragment

from morale.core.bands import Effect
from morale.core.errors import MoraleError
from morale.play.fight.checks import Overrule
from morale.play.fight.forms import draft_of, empty_fight, read_specs
from morale.play.fight.movement import Arrive
from morale.play.fight.panics import NextRound, PanicDice
from morale.play.fight.problems import problem
from morale.play.fight.prompts import prompts
from morale.play.fight.roster import Edit, Join, SetTable
from morale.play.fight.state import Fight, Spec, Told
from morale.play.siege.checks import unit_check
from morale.play.siege.events import Erase, Record
from morale.play.siege.facts import SiegeFact, in_a_word
from morale.play.siege.state import Siege, Unit
from morale.play.siege.timeline import timeline
from morale.store.records.shapes import from_json, to_json
from morale.web.fight.card import fight_card
from morale.web.fight.forecasts import Forecasts
from morale.web.fight.group_view import opened
from morale.web.fight.row import row
from tests.changed_game import changed_game, with_morale
from tests.play.events import added, begun, checked, owed, played, slain, with_spec


def shown(fight, id=1):
    """A group's row, and what a tap on it opens."""
    group, forecasts = fight.group(id), Forecasts()
    list(forecasts.want(fight))
    fight_card(fight, [nerve.last for nerve in group.nerves if nerve.last])
    found = prompts(fight, group)
    parts = (
        row(fight, group, found, True),
        opened(fight, group, found, forecasts.view(group), None, own_dice=True, second=None),
    )
    return [str(fragment[part]) for part in parts]


def with_bands(change):
    return changed_game("adnd1e", lambda game: with_morale(game, bands=tuple(change(game.morale.bands))))


def test_an_outcome_is_recorded_once_by_a_check_or_an_overrule():
    fight = played(checked(checked(begun("adnd1e", count=4), 1), 1), Overrule(1, None, "retreat"))
    assert [told.outcome for told in fight.told] == ["holds", "retreat"]
    assert from_json(Fight, to_json(fight)) == fight
    assert Told._fields == ("outcome", "headline", "sentence", "effect", "hue")


def test_a_panic_records_what_the_rest_do_too():
    assert [told.outcome for told in checked(begun("bx", count=4), 12).told] == ["panic", "flee"]


def test_saves_keep_the_numbers_of_effects():
    names = "HOLDS NEVER_CHECKS HOLDS_TO_THE_END WAVERS FLEES SURRENDERS LAST_STAND PANICS QUITS ATTACKS JOINS NONE"
    assert [Effect[name] for name in names.split()] == list(range(1, 13))


def test_rewording_a_band_rewords_no_past_check():
    fight = checked(begun("adnd1e", count=4), 70)
    with with_bands(lambda bands: (band._replace(headline="Reworded") for band in bands)):
        assert fight.band("retreat").headline == "Retreating"
        assert fight.band("fall_back").headline == "Reworded"


@pytest.mark.parametrize(("recorded", "headline"), [(True, "Retreating"), (False, "Retreat")])
def test_removing_a_band_locks_no_past_check(recorded, headline):
    fight = checked(begun("adnd1e", count=4), 70)
    fight = fight if recorded else fight._replace(told=())
    with with_bands(lambda bands: (band for band in bands if band.outcome != "retreat")):
        assert f">{headline}<" in shown(fight)[0]
        assert played(fight, Overrule(1, None, "flee")).group(1).members == "ffff"
        with pytest.raises(MoraleError, match="no outcome"):
            played(fight, Overrule(1, None, "retreat"))


STALE = [
    ({"values": (("score", "13"),)}, "13", {"score": "8"}),
    ({"values": (("kind", "heroic"),)}, "heroic", {"kind": "trained"}),
    ({"values": (("full_moon", "1"),)}, "full moon", {}),
    ({"flags": (("ambushed", 1),)}, "ambushed", {}),
    ({"led": 13}, "13", {"led": "9"}),
]


@pytest.mark.parametrize(("stored", "named", "typed"), STALE)
def test_a_group_that_the_rules_no_longer_take_plays_on_and_checks_once_edited(stored, named, typed):
    fight = with_spec(added(checked(begun("bx", count=8), 2), count=4), **stored)
    fight = played(slain(slain(fight), group=2), NextRound())
    assert owed(fight) == {2: {"first_death"}}
    assert [named in part for part in shown(fight)] == [True, True]
    there = played(empty_fight("bx", {}), Arrive(with_spec(fight, flags=()).group(1)))
    assert there.group(1).spec.values == fight.group(1).spec.values
    old = fight.group(1).spec
    fight = played(fight, Edit(1, read_specs(fight, draft_of(fight, old) | typed, old)[0]))
    assert owed(fight) == {1: {"first_death"}, 2: {"first_death"}}


def test_a_panic_in_such_a_group_waits():
    fight = played(checked(begun("bx", count=4), 12), PanicDice(1, 3, (("panic_roll", "2"),)))
    fight = played(with_spec(fight, values=(("score", "13"),)), NextRound())
    assert fight.group(1).members == "fffp"
    assert "Edit this group" in shown(fight)[0]


def test_a_leader_lends_no_score_that_the_rules_refuse():
    fight = with_spec(begun("cairn", count=4, with_leader=1), 2, values=(("willpower", "99"),))
    assert owed(slain(fight)) == {}
    assert problem(fight, fight.group(1)).startswith("Edit their leader.")


def test_a_flag_that_a_house_rule_puts_aside_is_no_problem():
    fight = played(begun("adnd1e", flag_surprised=1), SetTable((("book_only", "1"),)))
    assert problem(fight, fight.group(1)) == ""


@pytest.mark.parametrize(
    "stored",
    [
        {"table": (("edition", "holmes"),)},
        {"table": (("holmes", "1"),)},
        {"options": (("count_by", "holmes"),)},
        {"options": (("holmes", "1"),)},
    ],
)
def test_rules_of_a_fight_that_are_no_longer_taken_are_asked_for_again(stored):
    fight = slain(begun("bx", count=8)._replace(**stored))
    assert owed(fight) == {}
    assert "holmes" in shown(fight)[0]
    with pytest.raises(MoraleError, match="holmes"):
        played(fight, SetTable(fight.table, fight.options))
    assert owed(played(fight, SetTable(()))) == {1: {"first_death"}}


def test_what_is_entered_is_still_refused():
    fight, spec = begun("bx"), Spec("Ogre", values=(("score", "13"),))
    for event in (Join("foes", (spec,)), Edit(1, spec)):
        with pytest.raises(MoraleError, match="13"):
            event.apply(fight)


def test_a_fight_whose_game_is_gone_is_still_listed():
    fight = checked(slain(begun("bx", count=8)), 2)._replace(rules="gone")
    fight.verify()
    assert fight.summary == ("Goblins", "gone, round 1, 7 of 8 standing")
    assert (fight.line_up, fight.when) == (["Goblins: 7 of 8 standing."], "Round 1")


@pytest.mark.parametrize(
    ("kind", "values"),
    [("fact", ("cannon", "plague")), ("fact", ("plague", "1")), ("water", ("days", "plague"))],
)
def test_a_siege_fact_that_is_no_longer_taken_is_named_and_not_counted(kind, values):
    entry, unit = SiegeFact(1, 1, kind, (values,)), Unit(1, "defender", "Garrison", 12)
    siege = Siege(day=9, units=(unit,), entries=(entry,), began=1)
    siege.verify()
    assert "plague" in siege.line_up[-1]
    assert in_a_word(entry) == "Not counted"
    assert (unit_check(siege, unit).modifier, timeline(siege.entries).checks) == (0, [])
    assert Erase(1).apply(siege)[0].entries == ()
    with pytest.raises(MoraleError, match="plague"):
        Record(entry).apply(siege)
