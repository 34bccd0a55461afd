"""A link that went through a chat gives what the clean link gives, or is refused for the true cause."""

from textwrap import wrap
from urllib.parse import quote

import pytest

from morale.core.errors import MoraleError
from morale.store.links.address import Address, find_link, read_address
from tests.web.fake import Tab
from tests.web.host import SITE
from tests.web.sieges import SiegeTab, siege

TYPED = "#/fight/new?name=Goblins&count=12&score=10"
CHECK = Address(("check", "bx"), {"name": "Grüm (the elder)", "score": "10", "roll": "11"})


def pasted(text):
    return read_address(find_link(text))


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n> ", " \n  "], ids=repr)
@pytest.mark.parametrize("link", [TYPED, CHECK.copied])
def test_a_line_break_anywhere_in_a_link_is_closed(link, gap):
    for at in range(3, len(link)):
        text = f"Try {SITE}{link[:at]}{gap}{link[at:]}\nSee you at 8"
        assert pasted(text) == read_address(link), text


@pytest.mark.parametrize("gap", ["\n", " "], ids=repr)
def test_a_broken_count_is_read_whole(gap):
    table = Tab().send("paste", value=f"{SITE}#/fight/new?count=1{gap}2&score=9")
    assert table.state == Tab().go("#/fight/new?count=12&score=9").state


@pytest.mark.parametrize("width", [7, 20, 76])
def test_wrapped_games_cards_and_checks_open_and_the_next_words_stay_out(width):
    table = siege(water=4)
    for link in (table.link(), table.player_link(), SITE + CHECK.copied):
        lines = "\n".join(wrap(link, width, break_on_hyphens=False))
        assert find_link(f"{lines}\nthanks") == link.removeprefix(SITE)


@pytest.mark.parametrize(
    "after",
    [" is the one", "\nThanks", "\nthanks", "\n\n2", "\n2 of them ran", " D&D at 8", f"\n{SITE}#/saved?a=1"],
)
def test_the_chats_next_words_are_no_part_of_a_link(after):
    assert find_link(SITE + TYPED + after) == TYPED


def test_a_typed_name_keeps_its_spaces():
    assert pasted("#/check/bx?name=Big Bad Orc&score=9").query == {"name": "Big Bad Orc", "score": "9"}


@pytest.mark.parametrize("end", ["", ".", "…", "&utm_source=chat"])
def test_a_copied_check_cut_anywhere_in_its_fields_is_refused_as_cut_off(end):
    link = Tab().go(str(CHECK)).link()
    assert Tab().go(link + end).shown("outcome") == "flee"
    for at in range(link.index("?") + 2, len(link)):
        with pytest.raises(MoraleError, match="cut off"):
            read_address(link[:at] + end)


def test_the_address_bar_needs_no_length_and_a_copied_link_can_be_added_to():
    tab = Tab().go(Tab().go("#/check/bx?score=8").link() + "&roll=7")
    assert (tab.host.fragment, tab.shown("outcome")) == ("#/check/bx?score=8&roll=7", "holds")


@pytest.mark.parametrize("link", ["#/check/bx?score=8&roll=7", "#/check/bx"])
@pytest.mark.parametrize(
    "end",
    [
        *".,;:!?)]>'”…",
        ").",
        "**",
        "%22",
        "%3E.",
        "%E2%80%9D",
        "\u200b",
        "&utm_source=a&utm_medium=b",
        "?fbclid=I-w_1",
    ],
    ids=ascii,
)
def test_punctuation_and_tracking_after_a_link_are_dropped(link, end):
    assert read_address(link + end) == pasted(SITE + link + end) == read_address(link)


def test_tracking_may_come_first():
    assert read_address("#/check/bx?utm_source=a&score=8").query == {"score": "8"}


@pytest.mark.parametrize("name", ["Orc (2)", "Jr.", 'The "Hand"', "Who?", "a&si=b", "50%", "x=y", "Orc_"])
def test_a_names_own_punctuation_is_kept(name):
    address = Address(("check", "bx"), {"name": name})
    assert [read(link) for read in (read_address, pasted) for link in (str(address), address.copied)] == [
        address
    ] * 4


def test_typed_brackets_that_pair_are_kept_and_a_value_of_punctuation_is_refused():
    assert read_address("#/check/bx?name=Orc(2))").query == {"name": "Orc(2)"}
    assert "2 to 12" in Tab().go("#/check/bx?score=?").text()


@pytest.mark.parametrize("safe", ["/", "", "/?"])
def test_an_escaped_fragment_opens(safe):
    table = siege(water=4)
    page, _, fragment = table.link().partition("#")
    link = f"{page}#{quote(fragment, safe)}"
    assert (
        SiegeTab().go(link).state
        == SiegeTab().send("paste", value=link).state
        == table.state._replace(name="Siege (from a link)")
    )
    assert read_address("#" + quote(CHECK.copied[1:], safe)) == CHECK


@pytest.mark.parametrize(
    "text",
    [
        f"[{SITE}{TYPED}]({SITE}{TYPED})",
        f"<{SITE}{TYPED}>",
        f"https://example.test/out?to={quote(SITE + TYPED, '')}&id=4",
    ],
    ids=["markdown", "angled", "redirect"],
)
def test_a_link_is_found_in_its_wrapping(text):
    assert find_link(text) == TYPED


@pytest.mark.parametrize(
    "link", ["#/check/adnd1e?name=Og\nre&loyalty=66", "#/check/adnd1e?hit_dice=4+1&name=Ogre&utm_id=1"]
)
def test_such_a_link_opens_from_the_creature_box_too(link):
    tab = Tab(fragment="#/check/bx").paste(SITE + link)
    assert (tab.entered("name"), tab.shown("score")) == ("Ogre", "66")


def test_a_link_past_the_limit_is_refused_however_it_is_broken():
    assert "too long" in Tab().send("paste", value="#/check/bx?name=" + ("a" * 999 + "\n") * 150).problem
