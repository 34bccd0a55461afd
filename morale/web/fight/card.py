"""A fight as the characters see it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from morale.engine.game import band
from morale.engine.panic import REACTIONS, Reaction
from morale.play.fight.casualties import STATUS_WORDS
from morale.play.fight.roster import told_apart
from morale.play.fight.state import MOST_PIPS, Fight, Group, Status, Verdict
from morale.store.links.card import Card, CardLine, CardSection
from morale.web.fight.check_view import words
from morale.web.fight.view import SIDES

ROUGHLY = (
    *(
        (0, "none"),
        (1, "one"),
        (2, "a couple"),
        (3, "a few"),
        (5, "about half a dozen"),
        (9, "about a dozen"),
    ),
    *((16, "about twenty"), (26, "a few dozen"), (61, "scores"), (151, "hundreds")),
)
PIPS = {
    Status.UP: "u",
    Status.PANICKING: "p",
    Status.SURRENDERED: "s",
    Status.FLED: "f",
    Status.SLAIN: "d",
    Status.DISABLED: "d",
}
# The most who are named as sharing one result, in the players' window.
MOST_NAMED = 4


def _seen(fight: Fight, group: Group, number: Callable[[int], str] | None) -> str:
    size, count = len(group.members), group.members.count
    doing = Counter(
        REACTIONS[Reaction(each.doing)][0].lower() if each.doing in REACTIONS else "panicking"
        for each in group.panics
        if group.status(each.member) is Status.PANICKING
    )
    doing.update(found.headline.lower() for at in range(size) if (found := fight.stance(group, at)))
    # From across a battlefield, the slain and the disabled look alike.
    gone = Counter(down=count(Status.SLAIN) + count(Status.DISABLED))
    gone.update({STATUS_WORDS[status]: count(status) for status in (Status.FLED, Status.SURRENDERED)})
    stance = [whole.headline.lower()] if (whole := fight.stance(group)) else []
    if size == 1:
        return ", ".join([*doing, *+gone, *stance]) or "standing"
    standing = number(group.standing) if number else f"{group.standing} of {size}"
    among, others = ([f"{(number or str)(n)} {what}" for what, n in each.items()] for each in (doing, +gone))
    aside = f" ({', '.join(among)})" if among else ""
    return ", ".join([f"{standing} standing{aside}", *stance, *others])


def _pips(group: Group) -> str:
    """In an order of their own, which tells nothing of who is who."""
    if len(group.members) > MOST_PIPS:
        return ""
    return "".join(letter * group.members.count(status) for status, letter in PIPS.items())


def _in_sight(fight: Fight) -> Fight:
    """No name or letter may tell of a group that the players do not know by it."""
    shown = [group for group in fight.groups if not group.spec.hidden and group.members]

    def named(group: Group) -> Group:
        name = fight.known_as(group)
        spec = group.spec if name == group.spec.name else group.spec._replace(name=name.capitalize())
        return group._replace(tag="", spec=spec)

    return told_apart(fight._replace(groups=tuple(map(named, shown))))


def _news(fight: Fight, seen: Fight, results: Sequence[Verdict], vague: bool) -> Iterator[CardLine]:
    """Where foes check one by one, their numbers or a line for each would count them for the players."""
    groups = {group.id: group for group in seen.groups}
    alike: Counter[tuple[str, str]] = Counter()
    for each in results:
        if not (group := groups.get(each.group)):
            continue
        sentence = words(fight, each)[1]
        if vague and group.side == "foes" and each.member is not None and group.members[1:]:
            alike[group.name(), sentence] += 1
        else:
            yield CardLine(group.name(each.member), sentence)
    for (name, sentence), many in sorted(alike.items()):
        yield CardLine(f"{name} ({band(ROUGHLY, many)})", sentence)


def _sides(fight: Fight, seen: Fight, vague: bool) -> Iterator[CardSection]:
    for side, heading in SIDES.items():
        # The party knows its own numbers.
        number = (lambda many: band(ROUGHLY, many)) if vague and side == "foes" else None
        lines = (
            CardLine(group.name(), _seen(fight, group, number), "" if number else _pips(group))
            for group in seen.groups
            if group.side == side
        )
        yield CardSection(heading, tuple(lines))


def _card(fight: Fight, *parts: CardSection) -> Card:
    return Card("The fight", fight.when, tuple(part for part in parts if part.entries))


def fight_card(fight: Fight, results: Sequence[Verdict] = (), *, vague: bool = False) -> Card:
    seen = _in_sight(fight)
    news = CardSection("Just now", tuple(_news(fight, seen, results, vague)), news=True)
    return _card(fight, news, *_sides(fight, seen, vague))


def window_card(fight: Fight, round: int, results: Sequence[Verdict], *, vague: bool) -> Card:
    """The results of that round come last, so that they push no group aside. Those that read alike share a line."""
    seen = _in_sight(fight)
    who: dict[str, list[str]] = {}
    for line in _news(fight, seen, results, vague):
        who.setdefault(line.text, []).append(line.name)
    lines = tuple(
        CardLine(", ".join(names[:MOST_NAMED]) + (" and others" if names[MOST_NAMED:] else ""), sentence)
        for sentence, names in who.items()
    )
    news = CardSection("Just now" if round == fight.round else f"In round {round}", lines, news=True)
    return _card(fight, *_sides(fight, seen, vague), news)
