"""When a fight calls for a check in a file's game."""

from collections.abc import Iterator

from morale.engine.game_file import facts
from morale.engine.game_file.entries import Entry
from morale.engine.game_file.rolls import Roll
from morale.engine.tracker import NEWCOMERS, Flag, Scene, Service, Tracker, Trigger
from morale.engine.triggers import CAUSES, Cause

_THIS_ROUND = " this round"


class Triggers:
    def __init__(self, morale: Entry, followers: Entry) -> None:
        self.usual = _causes(morale["triggers"])
        self.of_followers = _causes(followers["triggers"]) if followers["triggers"] else self.usual
        self.by_side = morale["count_by"].one_of(("group", "side"), "group") == "side"
        self._after_adventure = followers["after_adventure"].switch()
        self.flags: dict[str, Flag] = {}
        for each in morale["flags"].items():
            each.table("id name once lone")
            passing = not each["once"].switch()
            label = each["name"].words() + (_THIS_ROUND if passing else "")
            self.flags[each["id"].new_id([*self.flags, "loss"])] = Flag(label, passing, each["lone"].switch())

    def reached(self, scene: Scene) -> Iterator[Trigger]:
        for cause in self.of_followers if scene.follower else self.usual:
            if trigger := cause.fired(scene):
                yield trigger
        for id, since in scene.flags.items():
            if flag := self.flags.get(id):
                yield Trigger(f"{id}:{since if flag.passing else 0}", flag.label.removesuffix(_THIS_ROUND))

    def in_words(self) -> str:
        sentences = [f"Check {_phrases(self.usual, 'side' if self.by_side else 'group')}."]
        if self.flags:
            labels = (flag.label.removesuffix(_THIS_ROUND) for flag in self.flags.values())
            sentences.append(f"At your word: {'; '.join(labels)}.")
        if self.of_followers != self.usual:
            sentences.append(f"Check a follower {_phrases(self.of_followers, 'side')}.")
        if self._after_adventure:
            sentences.append("After an adventure, a follower who fails a check quits.")
        return " ".join(sentences)


def _phrases(causes: list[Cause], whose_losses: str) -> str:
    phrases = (cause.phrase.replace("a group", f"a {whose_losses}") for cause in causes)
    return "; ".join(phrases) or "when you call for it"


def _causes(entry: Entry) -> list[Cause]:
    found: dict[str, tuple[str, Cause]] = {}
    for each in entry.items():
        name = (each.table("on name")["on"] if isinstance(each.value, dict) else each).one_of(CAUSES)
        cause = CAUSES[name]
        if cause.id in found:
            raise each.error(
                f"is {name}, and {found[cause.id][0]} already checks for that. Keep one of them."
            )
        found[cause.id] = name, cause._replace(label=each["name"].words(cause.label))
    return [cause for _, cause in found.values()]


def read_tracker(morale: Roll, triggers: Triggers, service: Service) -> Tracker:
    entry, fields = morale.entry, morale.situation.fields
    causes = triggers.usual + triggers.of_followers
    fillers = {each.field.name: each.filler for each in morale.modifiers if each.filler}
    if "prisoners_killed" in fields:
        fillers["prisoners_killed"] = facts.prisoners_killed
    places = [each.field.name for each in morale.modifiers if each.place]
    if "cornered" in fields:
        places.append("cornered")
    if "hit_dice" in fields and entry["leader"].value != "none":
        entry.refuse("leader", "with a score from hit dice")
    leader = entry["leader"].one_of(("raises", "lends", "none"), "none" if "hit_dice" in fields else "raises")
    return Tracker(
        triggers.reached,
        lambda scene: {name: fill(scene) for name, fill in fillers.items()},
        flags=triggers.flags,
        wounds=tuple(sorted({cause.wound for cause in causes if cause.wound})),
        passes_end=entry["passes_end"].number(0, least=1) or None,
        led=None if leader == "none" else service.sets,
        lends=leader == "lends",
        mourns=any(cause.id == "leader" for cause in causes),
        counts_rounds=any(cause.repeats for cause in causes),
        stands_at_zero=entry["stands_at_zero"].switch(),
        count_by="side" if triggers.by_side else "group",
        place=tuple(places),
        service=service,
        rulings=NEWCOMERS,
    )
