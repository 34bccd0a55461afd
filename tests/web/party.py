"""Followers, patrons and companies: ways to enlist them and to look them up."""

from morale.play.campaign import party
from tests.web.referee import Referee, fight


def everyone(table):
    """The followers of every campaign, by key."""
    campaigns = table.app.shelf.campaigns()
    return {
        key: each for campaign in campaigns for key, each in table.read(party.followers, campaign).items()
    }


def key_of(table, name):
    return next(key for key, each in everyone(table).items() if each.name == name)


def who(table, name="Wat"):
    return everyone(table)[key_of(table, name)]


def story(table, name="Wat"):
    return [each.kind for each in who(table, name).history]


def patron(game="bx", **fields):
    return Referee().go(f"#/retinue/{game}").choose("+ Add", "patron").submit(name="Ysolde", **fields)


def joined(rules="bx", **fields):
    """Wat is group 2."""
    return fight(rules, count=4).enlist(rules, name="Wat", **fields).tap("+ Wat")


def company(table, rules="bx", **fields):
    return table.go(f"#/followers/{rules}").choose("+ Add", "add_company").submit(name="Pikes", **fields)
