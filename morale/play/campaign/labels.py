"""What a list shows of each kind of record."""

from typing import Any

from morale.play.campaign.state import Label, kind_of


def label_of(key: str, value: Any) -> Label | None:
    """None for a kind that is in no list."""
    match kind_of(key):
        case "fight":
            from morale.play.fight.aftermath import ending

            standing = sum(group.standing for group in value.groups if group.side == "foes")
            title, line = value.summary
            return Label("", title, line, ending(value), value.room_key, standing)
        case "siege" | "adventure":
            return Label("", *value.summary)
        case "follower":
            now, last_entry = value.now, "".join(each.date for each in value.history[-1:])
            return Label("", value.name, last_entry, now.state, value.place, now.heads)
        case "patron":
            return Label("", value.name)
    return None
