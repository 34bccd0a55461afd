"""An evening's deeds, as prose that the players may read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from morale.core.wording import plural
from morale.creatures.leaders import is_plural
from morale.play.campaign.deeds import Deed, Kind

# By kind, how many of each name.
Totals = dict[Kind, Counter[str]]

# Each phrase has a place for the names.
FOES: dict[Kind, str] = {
    "slain": "slew {}",
    "disabled": "disabled {}",
    "fled": "put {} to flight",
    "taken": "took {} prisoner",
}
PRISONERS: dict[Kind, str] = {
    "released": "{} {was} released",
    "recruited": "{} joined the party",
    "killed": "{} {was} killed",
    "escaped": "{} escaped",
}
FOLLOWERS: dict[Kind, str] = {
    "hired": "{} {was} hired",
    "died": "{} died",
    "quit": "{} quit",
    "deserted": "{} ran away",
}
_PLURALS = (
    (r"(?<![Hh]u[Mm])(?<![Ss]ham)(?<=[Mm])an$", "en"),
    (r"(?:(?<=[lr])|(?<=ie))f$", "ves"),
    (r"(?<![aeiou])y$", "ies"),
    (r"(?<=ss|ch|sh|us)$|(?<=x)$", "es"),
    (r"$", "s"),
)
_MANY_AS_IT_IS = re.compile(
    r"(?i)(?:dead|drow|fish|sheep|deer|[lt]ry|militia|kin|spawn|mice|people|children|ae|i)$"
)
_OWN_NAME = re.compile(r"(?i)^(?:an?|the|sir|dame|lord|lady|king|queen|captain|brother|sister|old) |,| the ")

# Words that tell `the Ogre` from `Grishnak`.
_KINDS = re.compile(
    r"""\b(?:
        acolyte|ape|bandit|basilisk|bat|bear|beast|beetle|berserker|boar|boss|brigand|bugbear|captain|cat|centaur
        |centipede|champion|chief|chieftain|chimera|cleric|cockatrice|commander|crab|crocodile|cube|cultist|cyclops
        |demon|devil|dog|dragon|dwarf|elemental|elf|fighter|gargoyle|ghost|ghoul|giant|gnoll|gnome|goblin|golem
        |griffon|guard|hag|halfling|harpy|hobgoblin|horse|hound|hydra|imp|jelly|king|knight|kobold|leader|leech|lich
        |lion|lizard|mage|man|manticore|mantis|medusa|mercenary|minotaur|monster|mummy|ogre|ooze|orc|owlbear|pirate
        |priest|pudding|queen|rat|scorpion|scout|sergeant|serpent|shadow|shaman|skeleton|slime|snake|soldier|spectre
        |spider|stirge|thief|tiger|toad|troglodyte|troll|vampire|warlord|warrior|werewolf|wight|witch|wizard|wolf
        |worm|wraith|wyvern|zombie
    )s?\Z""",
    re.VERBOSE | re.IGNORECASE,
)


def _is_many(name: str) -> bool:
    return is_plural(name) and not name.lower().endswith(("cyclops", "mantis"))


def _several(name: str) -> str:
    """The plural of a name. One such as `Beetle, Fire` is left as it is."""
    if _is_many(name) or _MANY_AS_IT_IS.search(name) or not re.fullmatch(r"(?!.* of )[A-Za-z -]+[a-z]", name):
        return name
    return next(re.sub(end, ending, name, count=1) for end, ending in _PLURALS if re.search(end, name))


def _counted(name: str, heads: int) -> str:
    """Of foes, who mostly go by their kind."""
    if heads > 1:
        return f"{heads:,} {_several(name)}"
    if _is_kind(name):
        return f"one of the {re.sub('(?i)^the ', '', name)}"
    common = _KINDS.search(name) or name.rpartition(" ")[2].islower()
    return f"the {name}" if common and not _OWN_NAME.search(name) else name


def _series(items: Iterable[str]) -> str:
    *first, last = items
    # A comma keeps `slew A and B` apart from what follows.
    comma = "," if any(" and " in each for each in first) else ""
    return f"{', '.join(first)}{comma} and {last}" if first else last


def _totals(deeds: Sequence[Deed]) -> tuple[Totals, int]:
    """With the XP earned. A correction to an earlier evening's deed has nothing here to take back, and is left out."""
    names = {deed.source: deed.who for deed in deeds if deed.who}
    heads: Counter[tuple[Kind, str, str]] = Counter()
    xp: Counter[str] = Counter()
    for deed in deeds:
        who = names.get(deed.source, "") if deed.source else deed.who
        if deed.kind == "caught":
            heads["fled", deed.source, who] -= deed.heads
        else:
            heads[deed.kind, deed.source, who] += deed.heads
        xp[deed.source] += deed.xp
    totals: Totals = {}
    earned = 0
    for (kind, source, who), many in heads.items():
        if many > 0 and who:
            named = totals.setdefault(kind, Counter())
            named[_same_kind(who, named) if kind in FOES else who] += many
            earned += max(xp[source], 0) if kind == "earned" else 0
    return totals, earned


def _same_kind(name: str, others: Iterable[str]) -> str:
    return next((each for each in others if _several(each).casefold() == _several(name).casefold()), name)


def _of_foes(totals: Totals) -> Iterator[str]:
    if rooms := totals.get("entered"):
        yield f"The party entered {_series(rooms)}."
    done = [
        phrase.format(_series(_counted(*each) for each in totals[kind].items()))
        for kind, phrase in FOES.items()
        if kind in totals
    ]
    if done:
        yield f"{'They' if rooms else 'The party'} {_series(done)}."


def _clauses(totals: Totals, phrases: dict[Kind, str]) -> list[str]:
    """Of prisoners and followers, who mostly have names of their own. A company is hired, or quits, whole."""
    clauses = []
    for kind in filter(totals.__contains__, phrases):
        named = totals[kind]
        counted = kind in PRISONERS or kind == "died"
        names = [
            _counted(name, heads)
            if heads > 1 or (counted and _is_kind(name)) or (kind in PRISONERS and _KINDS.search(name))
            else _whole(name)
            for name, heads in named.items()
        ]
        several = named.total() > 1 or (not counted and _is_kind(names[0]))
        clauses.append(phrases[kind].format(_series(names), was="were" if several else "was"))
    return clauses


def _whole(name: str) -> str:
    return f"the {name}" if _is_kind(name) and not _OWN_NAME.search(name) else name


def _is_kind(name: str) -> bool:
    """`Spearmen` and `Goblins` are many, but `Hans`, `Silas` and `Boris` are each one."""
    own = len(name) <= 4 or name.endswith(("as", "is", "os", "James", "Giles", "Piers"))
    return _is_many(name) and (not own or bool(_KINDS.search(name)))


def _of_sieges(totals: Totals) -> Iterator[str]:
    days, assaults = totals.get("days", Counter()), totals.get("assaults", Counter())
    for name in days | assaults:
        place = re.sub(r"(?i)^(?:the )?siege\b(?: of|:)?", "", name).strip()
        siege = place if "siege" in place.lower() else f"the siege of {place}" if place else "the siege"
        lasted = f"went on for {plural(days[name], 'day')}" if days[name] else "went on"
        yield f"{siege} {lasted}" + (
            f", with {plural(assaults[name], 'assault')}." if assaults[name] else "."
        )


def _of_experience(totals: Totals, earned: int) -> Iterator[str]:
    if "earned" in totals:
        yield f"The defeated are worth {earned:,} XP."
    if unpriced := totals.get("unpriced"):
        names = _series(dict.fromkeys(_counted(*each) for each in unpriced.items()))
        yield (
            f"That leaves out {names}, with no XP printed."
            if "earned" in totals
            else f"No XP is printed for {names}."
        )


def recap(deeds: Sequence[Deed]) -> list[str]:
    """Its paragraphs. There are none if nothing happened, or all of it was corrected away."""
    totals, earned = _totals(deeds)
    prisoners, followers = _clauses(totals, PRISONERS), _clauses(totals, FOLLOWERS)
    people = [f"Of the prisoners, {_series(prisoners)}."] if prisoners else []
    people += [f"{each}." for each in followers]
    paragraphs = (_of_foes(totals), people, _of_sieges(totals), _of_experience(totals, earned))
    written = (" ".join(each[0].upper() + each[1:] for each in sentences) for sentences in paragraphs)
    return list(filter(None, written))
