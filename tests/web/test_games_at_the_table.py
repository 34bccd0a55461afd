"""Hiring, ACKS's followers, conversions and the form for one's own creatures."""

import pytest

from morale.engine.registry import NO_FIGHTS, RULE_SETS, game_of
from morale.play.campaign import party
from tests.web.party import company, patron, story, who
from tests.web.referee import Referee

ORC = "Orc: AC 3, Move 120', HD 1, hp 5, #AT 1, Dmg 1d6, Save F1, ML {}, AL C"


def henchman(**fields):
    return Referee().go("#/followers/acks").enlist("acks", name="Wat", **fields)


def test_every_game_with_fights_has_followers():
    served = {id for id in RULE_SETS if (tracker := game_of(id).tracker) and tracker.service}
    assert served == RULE_SETS.keys() - set(NO_FIGHTS)


def test_an_acks_follower_fights_on_morale_and_is_tested_on_loyalty():
    table = henchman(morale=-1, loyalty=1).follower("Wat").tap("Edit Wat").submit(what="paid", change=1)
    assert "Wat Loyalty +2" in table.text() and "Fights with morale −1" in table.text()
    assert table.tap("Calamity…").send("thrown", value=8).shown("outcome") == "loyal"
    assert table.start("acks").tap("+ Wat").prompt(2).check.score == -1


def test_acks_loyalty_stays_within_its_own_limits():
    assert who(henchman(loyalty=-4, what="wronged", change=-2)).score == -4


def test_grudging_takes_1_off_every_later_roll():
    table, outcomes = henchman().follower("Wat"), []
    for total in (7, 7, 8, 8):
        outcomes.append(table.tap("Level gained…").send("thrown", value=total).shown("outcome"))
        table.tap("Done")
    assert (outcomes, who(table).score) == (["grudging", "grudging", "loyal", "loyal"], 2)
    assert "Level gained: grudging (7 + 1 = 8" in table.text()


def test_a_row_names_the_last_test_without_half_of_its_arithmetic():
    table = henchman().follower("Wat").tap("Level gained…").send("thrown", value=7).tap("Done")
    assert "Wat Loyalty 0 Level gained: grudging Roll" in table.text()


def test_a_natural_2_ends_the_most_loyal_service_in_acks():
    table = henchman(loyalty=4).follower("Wat").tap("Level gained…").send("thrown", value=2)
    assert (story(table), who(table).serving) == (["hired", "quit"], False)


def test_an_acks_company_is_tested_on_morale():
    table = company(Referee(), "acks", heads=8, morale=2)
    assert table.load(3, 4).tap("Roll for Pikes in peril").shown("outcome") == "advances"


@pytest.mark.parametrize(
    ("game", "fields", "words"),
    [
        ("acks", {"morale": 4}, "never checks"),
        ("acks", {"morale": -6}, "will not fight"),
        ("bx", {"mounted": True, "elite": True, "fanatic": True}, "never checks"),
    ],
)
def test_a_company_that_makes_no_roll_is_offered_none(game, fields, words):
    table = company(Referee(), game, heads=8, **fields)
    assert not table.offers("test") and not table.offers("ask_test") and words in table.text()


@pytest.mark.parametrize(("charisma", "modifier"), [(3, -2), (8, -1), (12, 0), (17, 1), (18, 2)])
def test_a_patron_hires_with_the_charisma_that_was_entered(charisma, modifier):
    table = patron(charisma=charisma).go("#/hiring/bx")
    table.send("employer", next(iter(table.campaign.labels("patron"))))
    assert table.shown("modifier") == str(modifier)


def test_the_follower_serves_the_patron_who_hired_even_after_a_reload():
    table = patron(charisma=9).choose("+ Add", "patron").submit(name="Bran", charisma=18).go("#/hiring/bx")
    table.tap("Bran hires (+2)").fill(name="Wat").load(3, 4).send("roll").rest().reload()
    assert who(table.tap("Hire as a follower")).score == 10


def test_unnamed_retainers_can_be_told_apart():
    table = Referee()
    for roll in (9, 10):
        table.go(f"#/hiring/bx?roll={roll}").tap("Hire as a follower")
    assert {each.name for each in party.followers(table.campaign).values()} == {"Retainer", "Retainer 2"}


@pytest.mark.parametrize("printed", ["+2", "0", "-1", "− 1", "+2."])
def test_an_acks_morale_is_counted_without_remark(printed):
    assert "not counted" not in Referee(fragment="#/check/acks").paste(ORC.format(printed)).text()


def test_words_after_an_acks_morale_are_shown_and_kept():
    table, note = Referee(fragment="#/check/acks").paste(ORC.format("0 (+2 with chief)")), "+2 with chief"
    assert table.shown("score") == "0" and note in table.text()
    table.tap("Save as mine").go("#/creatures").tap("Edit Orc")
    assert table.entered("aside") == note


def test_cairn_offers_its_books_own_conversion_and_does_not_take_it():
    table = Referee(fragment="#/check/cairn").paste("Ogre: AC 5, HD 4+1, hp 19, ML 10")
    assert (table.answers[0], table.shown("score")) == ("15, the book's conversion from 2d6", None)


def test_a_morale_of_unknown_dice_is_converted_both_ways_and_neither_is_taken():
    table = Referee(fragment="#/check/mausritter").paste("Ogre: AC 5, HD 4+1, hp 19, ML 10")
    # 33 in 36 on 2d6, and 45 in 100 on 2d10.
    assert table.answers[:2] == [
        "18, a conversion from 2d6 (holds 90%)",
        "9, a conversion from 2d10 (holds 45%)",
    ]
    assert table.shown("score") is None


@pytest.mark.parametrize(
    ("game", "own", "other"),
    [
        ("cairn", "Willpower", "Morale on 2d6"),
        ("bx", "Morale on 2d6", "Morale on 2d10"),
        ("adnd2e", "Morale on 2d10", "Will save"),
    ],
)
def test_a_new_creature_asks_first_for_the_score_of_the_game_in_use(game, own, other):
    text = Referee(fragment="#/check").send("rules", game).go("#/creatures").tap("+ Creature").text()
    assert text.index(own) < text.index("More") < text.index("In other games") < text.index(other)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("loyalty/acks?loyalty=4&roll=2", "2 + 4 = 6 against 6, but a natural 2: fails"),
        ("check/cairn?willpower=20&roll=20", "20 against 20, but a natural 20: fails"),
        ("check/cairn?willpower=10&roll=20", "20 against 10: fails by 10"),
    ],
)
def test_the_sum_says_when_a_natural_roll_overrules_it(link, words):
    assert words in Referee(fragment=f"#/{link}").text()


def test_a_number_that_is_added_to_the_dice_is_shown_by_its_name():
    text = Referee(fragment="#/check/acks?morale=2").text()
    assert "Morale +2" in text and "no modifier" not in text


def test_mork_borg_asks_before_it_takes_a_basic_score():
    table = Referee(fragment="#/check/morkborg").paste(ORC.format(8))
    assert (table.shown("score"), table.answers[0]) == (None, "8, a conversion (holds 72%)")
