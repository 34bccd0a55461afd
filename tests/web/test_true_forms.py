"""The Check, Rules and creature screens say and keep what is so."""

import pytest

from morale.web.check.card import check_card
from tests.web.fake import Tab
from tests.web.referee import fight


def blessed():
    return Tab(fragment="#/check/bx").save_modifier("Blessed", 1).tick("Blessed:+1")


def test_a_ticked_modifier_follows_a_change_and_its_old_link_does_not():
    tab = blessed()
    link = tab.link()
    assert tab.save_modifier("Blessed", 2).shown("modifier") == "2"
    assert [name for name in tab.inputs() if ":" in name] == ["Blessed:+2"]
    assert tab.tap("Your named modifiers…").tap("Remove Blessed").send("close").shown("modifier") == "0"
    assert tab.go(link).reload().shown("modifier") == "1"


def test_a_ticked_modifier_follows_another_tab_and_another_screen():
    tab = blessed()
    Tab(tab.storage, "#/check/bx").save_modifier("Blessed", 2)
    assert tab.send("storage").shown("modifier") == "2"
    tab.go("#/house").tap("Your named modifiers for morale").submit(name="Blessed", value=3)
    assert tab.reload().go("#/check").shown("modifier") == "3"


def test_a_modifier_ticked_in_a_draft_follows_a_change():
    table = fight("bx", count=2).send("table").save_modifier("Blessed", 1)
    table.send("add", "foes").tick("Blessed:+1").send("close", value="back")
    table.send("table").save_modifier("Blessed", 2)
    assert table.send("add", "foes").submit().modifiers(2) == [2]


def test_house_rules_are_set_from_more_and_the_check_follows():
    tab = Tab(fragment="#/check").send("rules", "adnd1e").fill(losses="half").go("#/more")
    assert 'href="#/house"' in tab.html
    assert tab.go("#/house").fill(**{"adnd1e.stack_losses": True}).go("#/check").shown("modifier") == "20"


# Allies are killed and no enemy is.
ONLY_TAKING = 10


@pytest.mark.parametrize(
    ("fields", "modifier"),
    [
        ({"count": 7, "allies_killed": 1}, 10 + ONLY_TAKING),
        ({"count": 7, "allies_killed": 2}, 20 + 5 + ONLY_TAKING),
        ({"count": 8, "allies_killed": 2, "allies_deserted": 2}, 20 + 30 + 15 + ONLY_TAKING),
        ({"count": 7, "allies_killed": 2, "losses": "half"}, 20 + 15 + ONLY_TAKING),
        ({"allies_killed": 2}, 20 + ONLY_TAKING),
    ],
)
def test_1e_losses_follow_the_head_counts(fields, modifier):
    tab = Tab(fragment="#/check/adnd1e").fill(**fields)
    assert tab.shown("modifier") == Tab().go(tab.link()).shown("modifier") == str(modifier)


def test_counted_losses_show_on_the_form_and_go_with_a_correction():
    tab = Tab(fragment="#/check/adnd1e").fill(count=7, allies_killed=2)
    assert tab.entered("losses") == "quarter"
    assert tab.reload().fill(allies_killed=1).entered("losses") == "none"


@pytest.mark.parametrize(("more", "rest"), [("", "turn and run"), ("&cornered=1", "beg for mercy")])
def test_in_a_group_one_panics(more, rest):
    tab = Tab(fragment=f"#/check/bx?name=Goblins&count=8&roll=12&panic_roll=6&saves=3{more}")
    card = check_card(tab.app.screen.quick, tab.app.screen.quick.band, reveal=False)
    assert card[0] == "Goblins: one panics"
    assert card[1].endswith(f"The rest {rest}.") and card[1] in tab.text()


def test_the_rules_screen_follows_the_house_rules():
    tab = Tab(fragment="#/check/adnd1e").save_modifier("Omen", 5).fill(stack_losses=True).go("#/rules")
    assert all(words in tab.text() for words in ("Hated foe", "Omen †", "The 25% row stacks with it †"))
    tab.go("#/check").fill(stack_losses=False, book_only=True).go("#/rules/adnd1e")
    assert not any(
        words in tab.text() for words in ("Hated foe", "Outnumber 3", "after surprise", "row stacks")
    )
    assert "Panic table Off" in tab.go("#/check").send("rules", "bx").fill(panic=False).go("#/rules").text()


@pytest.mark.parametrize("address", ["#/check/bx", "#/fight/new"])
def test_a_hidden_field_does_not_count(address):
    tab = Tab(fragment=address).fill(kind="trained", elite=True).fill(kind="")
    assert tab.send("roll" if "check" in address else "submit").shown("error") is None
    tab = Tab(fragment=address).fill(kind="follower", treatment="x").fill(kind="trained")
    assert tab.send("roll" if "check" in address else "submit").shown("error") is None


def test_an_error_names_a_fields_id_only_for_a_link():
    assert "Morale score takes" in Tab(fragment="#/check/bx").fill(score=13).reload().text()
    assert "Morale score (score) takes" in Tab(fragment="#/check/bx?score=13").text()


def test_a_field_that_takes_a_minus_gets_a_keyboard_with_one():
    fields = Tab(fragment="#/check/adnd1e").page.all("input[name]")
    pads = {each.attrs["name"]: "inputmode" in each.attrs for each in fields}
    assert (pads["loyalty"], pads["allies_killed"]) == (False, True)


def saved_again(tab):
    return Tab(tab.tap("Save as mine").storage, "#/check/bx").search("Bog").app.finder.hits[0].creature


def test_save_as_mine_keeps_what_was_cleared_or_unticked():
    tab = Tab(fragment="#/check/adnd1e").paste("Bog Lurker: AC 6, HD 2, hp 9, ML 8, AL C")
    assert tab.entered("chaotic") == "1"
    creature = saved_again(tab.fill(chaotic=False, hit_points=""))
    assert (creature.alignment, creature.hit_points, creature.morale) == (None, (), 8)


@pytest.mark.parametrize(
    ("fields", "kept"),
    [({}, (7, 9)), ({"score": 8}, (7, 9)), ({"score": 11}, (11, None)), ({"kind": "cowardly"}, (6, None))],
)
def test_save_as_mine_keeps_a_range_unless_it_was_corrected(fields, kept):
    creature = saved_again(
        Tab(fragment="#/check/bx").paste("Bog Lurker: AC 6, HD 2, Save F2, ML 7-9").fill(**fields)
    )
    assert (creature.morale, creature.morale_high) == kept


def with_creatures(*names):
    tab = Tab(fragment="#/creatures")
    for name in names:
        tab.tap("+ Creature").submit(name=name, score=7)
    return tab


def test_a_creature_cannot_be_renamed_to_anothers_name():
    assert "already" in with_creatures("Imp", "Hag").tap("Edit Imp").fill(name="hag").attempt("submit")


def test_two_tabs_edit_one_creature_without_loss():
    one = with_creatures("Imp").tap("Edit Imp").fill(score=9)
    Tab(one.storage, "#/creatures").tap("Edit Imp").submit(hit_dice="3")
    assert "HD 3 · morale 9" in one.submit().text()
