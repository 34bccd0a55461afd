"""One of the party's companies in a siege: its heads are the same on both screens."""

import pytest

from morale.core.errors import MoraleError
from morale.play.campaign import fights, party
from morale.play.campaign.copies import duplicate
from morale.play.fight.state import Spec
from morale.play.party.words import told
from tests.web.sieges import SiegeTab


class Campaigner(SiegeTab):
    """Forty pikes, who are unit 3 of the siege of Highgate."""

    def __init__(self):
        super().__init__()
        self.go("#/followers/bx").send("add_company").submit(name="Pikes", heads=40)
        (self.pikes,) = self.campaign.labels("follower")
        self.start(name="Highgate").tap("More for the defenders").tap(
            "Add Pikes The party’s company, 40 strong"
        )
        self.siege, self.home = self.key, self.host.fragment

    @property
    def company(self):
        return self.read(self.campaign.get, self.pikes)

    @property
    def history(self):
        return [told(entry) for entry in self.company.history[1:]]

    def on_party_screen(self, **fields):
        return self.go("#/followers").send("edit", self.pikes).submit(**fields).go(self.home)

    def called_to_a_fight(self):
        empty = fights.under_house_rules(self.campaign, "bx")
        key = self.read(fights.begin, self.campaign, empty, [Spec("Orcs", 3)])
        self.read(fights.bring_followers, self.campaign, key, [self.pikes])
        return key

    def binned(self, key):
        return self.go("#/campaign").send("delete", self.campaign.prefix + key)


@pytest.fixture
def table():
    return Campaigner().day(5).assault(u3=8)


def test_its_losses_are_its_own_and_are_undone_with_the_assault(table):
    assert (table.heads[1], table.history) == (32, ["8 died: Highgate"])
    # Mercenaries have 8, which holds 72% on 2d6, as 13 does on 2d10.
    assert "Rating 13, converted from 8 on 2d6" in table.text()
    text = table.reload().go("#/followers").text()
    assert "Pikes 32 strong" in text and "at Highgate" in text
    assert (table.go(table.home).tap("Undo").company.fit, table.history) == (40, [])


def test_a_correction_amends_its_heads_and_history(table):
    table.record("strength", cause="deserted", u3=1).send("correct", 1).submit(u3=5)
    assert (table.company.fit, sorted(table.history)) == (34, ["1 ran: Highgate", "5 died: Highgate"])
    assert (table.send("erase", 1).company.fit, table.history) == (39, ["1 ran: Highgate"])


def test_losses_reach_it_on_their_day(table):
    table.record("strength", cause="sick", u3=1, day=7)
    assert [table.day(day).company.fit for day in (6, 7, 1, 8)] == [32, 31, 40, 31]


def test_its_dead_do_not_march_off_while_the_siege_is_turned_back(table):
    with pytest.raises(MoraleError, match="away from Highgate on day 5"):
        table.day(2).called_to_a_fight()
    assert table.day(5).company.fit == 32


def test_one_that_is_wiped_out_is_dead_until_that_is_corrected(table):
    assert table.assault(u3=32).company.now.state == "dead"
    assert table.send("correct", 2).submit(u3=30).company.now[:2] == ("serving", 2)


def test_a_recount_and_a_new_name_reach_the_siege(table):
    table.on_party_screen(heads=35, name="Halberds")
    assert (table.heads[1], table.state.unit(3).name) == (35, "Halberds")
    assert (table.send("correct", 1).submit(u3=9).heads[1], table.company.fit) == (34, 34)


def test_one_that_leaves_service_leaves_the_siege(table):
    table.on_party_screen(state="left")
    assert (table.state.unit(3).present(5), table.company.place) == (False, "")
    assert table.send("correct", 1).submit(u3=2).company.now.state == "left"


def test_one_called_to_a_fight_has_left_and_a_correction_follows_it(table):
    fight = table.called_to_a_fight()
    assert (table.go(table.home).state.unit(3).present(5), table.company.place) == (False, fight)
    table.day(1).send("correct", 1).submit(u3=10)
    assert table.go(f"#/{fight.replace(':', '/')}").state.groups[-1].standing == 30


@pytest.mark.parametrize(("action", "heads"), [("depart", 32), ("disband", 40)])
def test_gone_it_keeps_its_losses_and_removed_it_never_had_them(table, action, heads):
    assert (table.send(action, 3).company.fit, table.company.place) == (heads, "")


def test_it_is_in_one_siege_at_a_time(table):
    table.start().send("enlist", f"attacker {table.pikes}")
    assert "here already" in table.attempt("enlist", f"attacker {table.pikes}")
    assert (table.heads[2], table.go(table.home).state.unit(3).present(5)) == (32, False)


def test_a_correction_follows_it_to_its_next_siege(table):
    second = table.start().day(9).send("enlist", f"attacker {table.pikes}").assault(u3=2).host.fragment
    table.go(table.home).send("correct", 1).submit(u3=20)
    assert (table.go(second).heads[2], table.company.fit, table.due) == (18, 18, False)
    assert (table.go(table.home).tap("Undo").go(second).heads[2], table.company.fit) == (30, 30)


def test_one_that_left_and_came_back_is_counted_once(table):
    table.send("depart", 3).day(8).send("enlist", f"defender {table.pikes}").assault(u4=2)
    assert (table.send("correct", 1).submit(u3=10).heads[2], table.company.fit) == (28, 28)


def test_a_copy_and_a_link_touch_nothing(table):
    link, campaign = table.link(), table.campaign
    copy = table.read(duplicate, campaign, table.siege, "Copy")
    for address in (f"#/{copy.replace(':', '/')}", link):
        assert table.go(address).assault(u3=1).heads[1] == 31
    assert table.go(table.home).company.fit == 32


def test_a_backup_keeps_them_together(table):
    other = SiegeTab()
    other.restore(table.back_up())
    assert "Pikes 31 strong" in other.go(table.home).assault(u3=1).go("#/followers").text()


def test_the_siege_plays_on_without_a_deleted_company(table):
    assert table.binned(table.pikes).go(table.home).assault(u3=1).heads[1] == table.company.fit == 31


def test_a_company_is_free_of_a_deleted_siege(table):
    campaign = table.record("strength", cause="sick", u3=1, day=9).binned(table.siege).campaign
    assert party.sieges_of(campaign, {table.pikes: table.company}) == {}
    assert table.called_to_a_fight() == table.company.place
