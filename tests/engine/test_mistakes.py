"""A mistake in a game file is refused with its line or key, and what would be right."""

import pytest

from morale import MoraleError, read_game
from morale.engine.panic import Rolls
from morale.engine.subject import Subject
from morale.play.fight.forms import GroupFields
from morale.play.fight.options import Options
from morale.store.links import address, carried_game
from morale.web.party.sheets import Details
from tests.engine.games import THREE_DEGREES


def refusal(text):
    with pytest.raises(MoraleError) as raised:
        read_game(text)
    return str(raised.value)


@pytest.mark.parametrize(
    ("right", "wrong", "where", "advice"),
    [
        ("format = 1", "", "format", "the number 1"),
        ("format = 1", "format = 2", "format", "newer"),
        ('name = "Three degrees"', "name = Three degrees", "line 2", 'key = "words"'),
        ('name = "Three degrees"', 'name = " "', "name", "words in quotes"),
        ('name = "Three degrees"', f'name = "{"x" * 61}"', "name", "60 characters"),
        ("[morale]", "[moral]", "moral", "Did you mean morale?"),
        ('dice = "2d6"', 'dice = "2d6"\ndice = "d20"', "line 6", "given once"),
        ("triggers", "trigers", "trigers", "Did you mean triggers?"),
        ('"half_gone"', '"half_gon"', "morale.triggers[2]", "Did you mean half_gone?"),
        ('"half_gone"', '"first_casualty"', "morale.triggers[2]", "Keep one"),
        ('"2d6"', '"2d6+1"', "morale.dice", '"2d6"'),
        ('"2d6"', '"0d6"', "morale.dice", '"2d6"'),
        ('"2d6"', '"7d6"', "morale.dice", "6d6"),
        ('"2d6"', '"3d100"', "morale.dice", "2d100"),
        ('"2d6"', '"999999d999999"', "morale.dice", "too many"),
        ("usual = 7", "usual = 13", "morale.score.usual", "from 2 to 12"),
        ("usual = 7", "usual = 7.5", "morale.score.usual", "whole number"),
        ("usual = 7", 'usual = "7"', "morale.score.usual", "in quotes"),
        ("most = 12", "most = 1", "morale.score.most", "from 3"),
        ("value = 2", "valu = 2", "morale.modifiers[1]", "Did you mean value?"),
        ("value = 2", "value = true", "morale.modifiers[1].value", "whole number"),
        ('id = "lair"', 'id = "score"', "morale.modifiers[1].id", "Choose another"),
        ('id = "lair"', 'id = "si"', "morale.modifiers[1].id", "tracking tag"),
        ("usual = 7", 'id = "utm_x", usual = 7', "morale.score.id", "tracking tag"),
        ('id = "lair"', 'id = "__class__"', "morale.modifiers[1].id", "in_lair"),
        ("from = 3", "from = 1", "morale.bands[3].from", "2 or more"),
        ("from = 5", "from = 2", "morale.bands[4].from", "4 or more"),
        ("from = 3, ", "", "morale.bands[3].from", "whole number"),
        ('{ outcome = "holds"', '{ from = 0, outcome = "holds"', "morale.bands[1].from", "Take it out"),
        ('"surrender"', '"surender"', "morale.bands[4].outcome", "Did you mean surrender?"),
        ('"holds"', '"stand"', "morale.bands", 'effect = "holds"'),
        ('"surrender"', '"panic"', "morale.bands[4].outcome", "Choose another"),
        ('"flee" },', '"flee" ', "line 12", "closed"),
    ],
)
def test_a_mistake_is_named(right, wrong, where, advice):
    assert right in THREE_DEGREES
    message = refusal(THREE_DEGREES.replace(right, wrong, 1))
    assert where in message and advice in message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        (THREE_DEGREES + "#" * 30_000, "30,000 characters"),
        ("a = " + "[" * 20_000, "too deep"),
        ("a = " + "9" * 20_000, "too long"),
        ("a." * 10_000 + "a = 1", "too many dots"),
        (THREE_DEGREES.encode("utf-16").decode("latin-1"), "UTF-8"),
        (THREE_DEGREES.replace('"first_death", ', '"first_death", ' * 40), "40 items"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_file_past_a_limit_is_refused(text, said):
    assert said in refusal(text)


def test_a_modifier_cannot_have_the_id_of_a_field_that_shares_its_form_or_link():
    shared = [name for inputs in (Subject, GroupFields, Options, Rolls) for name in inputs.fields]
    for id in (*shared, address.LENGTH, carried_game.FIELD, "find", "matches", "dataset", "attributes"):
        assert "already in use" in refusal(THREE_DEGREES.replace('"lair"', f'"{id}"')), id
    for id in Details.fields:
        followers = f'[followers]\nmodifiers = [{{ id = "{id}", name = "Paid", value = 1 }}]'
        assert "already in use" in refusal(THREE_DEGREES + followers), id
