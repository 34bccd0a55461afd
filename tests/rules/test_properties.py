"""What is true of every registered rule set, on situations drawn from its declared fields."""

from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6, d10, d20, d100

from morale.core.check import Method
from morale.core.errors import FieldError, MoraleError
from morale.core.fields import Choice, Number, Numbers, Switch, Text
from morale.creatures.hit_dice import HitDiceField
from morale.engine import panic, reference
from morale.engine.house import HouseModifiers
from morale.engine.registry import RULE_SETS, rule_set
from morale.engine.subject import Subject
from morale.store.links.address import Address
from tests.effort import runs
from tests.store.links import read_check

pytestmark = pytest.mark.parametrize("rules", [rule_set(name) for name in RULE_SETS], ids=list(RULE_SETS))

BRIEFLY = settings(max_examples=runs(15))
DICE_FIELDS = ["roll", "faces", *panic.Rolls.fields]
HIT_DICE = ["½", "1d4 hp", "1d6 hp", "1-1", "1", "2-1", "3**", "4 + 1", "9", "15", "100"]
ANY_TEXT = st.text(st.characters(), max_size=12) | st.text("0123456789+-–/½*.,% dhp\ud800", max_size=6)


def values(field):
    match field:
        case Switch():
            return st.booleans()
        case Choice():
            return st.sampled_from(list(field.options))
        case Numbers():
            return st.lists(st.integers(field.low, field.high), max_size=field.most)
        case Number():
            # Favour ordinary values: a huge one settles the check, and hides every other field.
            middle = (field.start or field.low) if field.default is None else field.default
            near = st.integers(max(field.low, middle - 3), min(field.high, middle + 3))
            return near | st.integers(field.low, field.high)
        case HitDiceField():
            return st.sampled_from(HIT_DICE)
        case HouseModifiers():
            names = st.text("ab :&=%+é<", min_size=1, max_size=6).filter(str.strip)
            return st.dictionaries(names, st.sampled_from([-3, -1, 1, 2]), max_size=3)
        case Text():
            return st.text(st.characters(exclude_categories=["Cs"]), max_size=field.longest)
    raise NotImplementedError(f"Add a strategy for {type(field).__name__}.")


@st.composite
def facts(draw, inputs):
    """Values for some of the fields, less any that contradict the rest."""
    names = draw(st.lists(st.sampled_from(list(inputs.fields)), unique=True))
    drawn = {name: draw(values(inputs.fields[name])) for name in names}
    for name, value in drawn.items():
        inputs.fields[name].read(value)  # Each must be right by itself.
    while True:
        try:
            inputs(**drawn)
        except FieldError as error:
            del drawn[error.field]
        else:
            return drawn


def levels(field):
    if isinstance(field, Switch):
        return [False, True]
    if isinstance(field, Choice):
        return list(field.options)
    if isinstance(field, Number) and field.modifier:
        return sorted({field.low, field.low + 1, (field.low + field.high) // 2, field.high})
    return []


@BRIEFLY
@given(data=st.data())
def test_odds_sum_to_one(rules, data):
    odds = rules.assess(rules.situation(**data.draw(facts(rules.situation)))).odds()
    assert sum(odds.values()) == 1
    assert min(odds.values()) >= 0


@BRIEFLY
@given(data=st.data())
def test_the_chance_to_hold_is_that_of_the_books_dice(rules, data):
    check = rules.assess(rules.situation(**data.draw(facts(rules.situation))))
    score, modifier = check.score, check.modifier
    holds = {
        "bx": 2 @ d6 <= score + modifier,
        "adnd1e": d100 + modifier <= score,
        "siege": 2 @ d10 <= score + modifier,
        "adnd2e": 2 @ d10 <= score + modifier,
        "dnd5e": d20.lowest(check.dice.number) + score + modifier >= 10,
        "shadowdark": d20 + score + modifier >= 15,
        "cairn": d20 <= min(max(score + modifier, 1), 19),
        "morkborg": 2 @ d6 <= score + modifier,
        "dcc": d20 + score + modifier >= 11,
        "wwn": 2 @ d6 <= score + modifier,
        "acks": 2 @ d6 + score + modifier >= 6,
        "osric": d100 + modifier <= score,
        "cyclopedia": 2 @ d6 <= score + modifier,
        "dolmenwood": 2 @ d6 <= score + modifier,
        "knave": 2 @ d6 <= score + modifier,
        "mausritter": d20 <= score + modifier,
    }[rules.id]
    assert check.certain or check.hold_chance == holds.probability(True)


@BRIEFLY
@given(data=st.data())
def test_a_helpful_circumstance_never_lowers_the_chance_to_hold(rules, data):
    rest = data.draw(facts(rules.situation))
    circumstances = {
        name: field
        for name, field in rules.situation.fields.items()
        if field.modifier or (isinstance(field, Choice) and any(o.modifier for o in field.options.values()))
    }
    for name in data.draw(
        st.lists(st.sampled_from(list(circumstances)), min_size=1, max_size=4, unique=True)
    ):
        field, ranked = circumstances[name], []
        for value in levels(field):
            try:
                situation = rules.situation(**rest | {name: value})
            except FieldError:
                continue
            check, worth = rules.assess(situation), field.term(value, situation).value
            ranked.append((-worth if check.method is Method.ADJUST_ROLL else worth, check.hold_chance))
        chances = [chance for _, chance in sorted(ranked)]
        assert chances == sorted(chances), name


@BRIEFLY
@given(data=st.data())
def test_a_link_round_trips(rules, data):
    given_facts = data.draw(facts(rules.situation))
    situation = rules.situation(**given_facts)
    check = rules.assess(situation)
    roll = data.draw(st.none() | st.sampled_from(check.dice.totals))
    query = {"roll": str(roll or "")}
    for inputs, drawn in [
        (rules.situation, given_facts),
        (Subject, data.draw(facts(Subject))),
        (panic.Rolls, data.draw(facts(panic.Rolls)) if rules.victim else {}),
    ]:
        query |= {name: inputs.fields[name].write(value) for name, value in drawn.items()}
    if "allies_killed" in rules.situation.fields:
        query.pop("count", None)  # It would set the losses: see test_true_forms.py.
    quick = read_check(str(Address(("check", rules.id), query)))
    assert (quick.situation, quick.check) == (situation, check)
    assert quick.result == (check.resolve(roll) if roll else None)
    assert read_check(str(quick.address)) == quick


@BRIEFLY
@given(text=ANY_TEXT)
def test_any_text_in_any_field_gives_a_check_or_an_error_about_a_field(rules, text):
    for name in [*Subject.fields, *rules.situation.fields, *DICE_FIELDS]:
        try:
            quick = read_check(f"#/check/{rules.id}?{name}={quote(text, errors='surrogatepass')}")
        except FieldError as error:
            assert error.field == name
        else:
            assert 0 <= quick.check.hold_chance <= 1


@BRIEFLY
@given(data=st.data())
def test_any_text_as_a_link_gives_a_check_or_a_morale_error(rules, data):
    pieces = st.sampled_from([*rules.situation.fields, *DICE_FIELDS]) | st.sampled_from("=&?#/%1") | ANY_TEXT
    text = "".join(data.draw(st.lists(pieces, max_size=8)))
    for link in (text, f"#/check/{text}", f"#/check/{rules.id}?{text}"):
        with suppress(MoraleError):
            assert 0 <= read_check(link).check.hold_chance <= 1


def test_every_row_of_a_reference_table_fills_its_columns(rules):
    for _, head, rows, *_ in reference.tables(rules):
        assert all(len(row) == len(head) for row in rows)
