"""The picker of rule sets, and house rules."""

import pytest
from playwright.sync_api import expect

from morale.engine.registry import PICKER


def picker(phone):
    return phone.page.get_by_role("navigation", name="Game")


def unfolded(phone, link):
    """By way of another screen, since the shared page keeps a fold as the last test left it."""
    phone.go("#/more")
    phone.go(link)
    phone.unfold("House rules")


def save_modifier(phone, name, value):
    phone.tap("Your named modifiers…")
    phone.fill("Name", name)
    phone.fill("Modifier", value)
    phone.audit()
    phone.tap("Save the modifier")


def test_the_picker_names_the_game_and_opens_a_list_of_all(phone):
    links, summary = picker(phone).get_by_role("link"), picker(phone).locator("summary")
    expect(summary).to_have_text("Game B/X")
    expect(links).to_have_count(0)
    summary.tap()
    assert sorted(links.all_inner_texts()) == sorted([*PICKER.values(), "Make or edit your own game"])
    phone.audit()
    summary.tap()
    expect(links).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "link", "chance"),
    [
        ("OSE", "#/check/bx?edition=ose&panic=0", "7/12"),
        ("Basic Fantasy", "#/check/bx?edition=bfrpg&panic=0", "7/12"),
        ("AD&D 2e", "#/check/adnd2e", "16/25"),
        ("D&D 5e", "#/check/dnd5e", "11/20"),
    ],
)
def test_a_further_rule_set_is_two_taps_away_and_has_its_reference(phone, name, link, chance):
    phone.go(link)
    phone.go("#/check/bx")
    phone.pick_game(name)
    assert (phone.fragment, phone.value("hold-chance")) == (link, chance)
    expect(picker(phone).get_by_role("link")).to_have_count(0)
    phone.go("#/rules")
    expect(picker(phone).locator("summary")).to_have_text(f"Game {name}")
    phone.audit()


def test_a_named_modifier_is_a_chip_whose_link_works_where_it_was_never_saved(phone):
    unfolded(phone, "#/check/bx")
    save_modifier(phone, "W" * 40, -1)
    save_modifier(phone, "Blessed & bold", 2)
    phone.tick("Blessed & bold")
    phone.tap("My dice")
    phone.tap("9")
    link = phone.fragment
    phone.reset()
    phone.go(link)
    assert (phone.value("modifier"), phone.value("outcome")) == ("2", "holds")
    expect(phone.page.locator("#result")).to_contain_text("house rule")
    expect(phone.page.get_by_role("checkbox", name="Blessed & bold")).to_be_checked()
    expect(phone.page.get_by_role("checkbox", name="W" * 40)).to_have_count(0)
    phone.audit()


def test_the_longest_name_fits_in_a_chip_and_a_result(phone):
    phone.go(f"#/check/bx?house={'W' * 40}:-1&roll=7")
    assert phone.value("outcome") == "flee"
    phone.audit()


def test_the_book_only_hides_the_additions_and_losses_can_stack(phone):
    unfolded(phone, "#/check/adnd1e?losses=half&chaotic=1")
    phone.tick("book only")
    expect(phone.page.get_by_role("checkbox", name="Chaotic")).to_have_count(0)
    assert phone.value("modifier") == "15"
    expect(phone.page.get_by_role("checkbox", name="stack")).to_have_count(0)
    phone.page.get_by_role("checkbox", name="book only").uncheck()
    phone.tick("stack")
    assert phone.value("modifier") == "20"
    # What was hidden comes back unticked.
    phone.tick("Chaotic")
    assert phone.value("modifier") == "25"
    phone.audit()


def test_a_fights_rules_can_be_changed_in_its_sheet(phone):
    phone.go("#/fight/new?rules=bx&count=4")
    phone.menu("Rules of this fight")
    phone.tick("Basic Fantasy")
    phone.audit()
    phone.tap("Done")
    expect(phone.hook("due")).to_be_visible()
