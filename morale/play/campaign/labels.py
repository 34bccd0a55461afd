"""What a list shows of each kind of record."""

from typing import Any

from morale.play.campaign.state import Label, kind_of


def _of_fight(fight: Any) -> Label:
    from morale.play.fight.aftermath import ending, headcount, held

    foes = [group for group in fight.groups if group.side == "foes"]
    own = [] if fight.replay else foes
    at_large = ", ".join(headcount(group, fled) for group in own if (fled := group.fled))[:200]
    title, line = fight.summary
    return Label(
        title=title,
        line=line,
        state=ending(fight),
        place=fight.room_key,
        heads=sum(group.standing for group in foes),
        prisoners=sum(len(held(group)) for group in own),
        at_large=at_large,
        adventure=fight.adventure if at_large else "",
    )


def label_of(key: str, value: Any) -> Label | None:
    """None for a kind that is in no list."""
    match kind_of(key):
        case "fight" | "captives":
            return _of_fight(value)
        case "siege" | "adventure":
            return Label("", *value.summary)
        case "follower":
            now, last_entry = value.now, "".join(each.date for each in value.history[-1:])
            return Label("", value.name, last_entry, now.state, value.place, now.heads)
        case "patron":
            return Label("", value.name)
    return None
