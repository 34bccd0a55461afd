"""The outcomes that come with words, and the effects that an outcome may have, for each kind of roll."""

from morale.core.bands import Band, Effect
from morale.engine import outcomes, procedures

_FAILURES = (outcomes.FALL_BACK, outcomes.RETREAT, outcomes.FLEE, outcomes.SURRENDER, outcomes.LAST_STAND)
_LOYAL = outcomes.HOLDS._replace(headline="Loyal", sentence="They stand by their patron.", short="Stay")
_REACTIONS = (
    procedures.ATTACKS,
    procedures.HOSTILE,
    Band(None, "unfriendly", "Unfriendly", "They make it plain that you are not welcome.", hue="orange"),
    Band(None, "uncertain", "Uncertain", "They hesitate, unsure what to make of you."),
    procedures.NEUTRAL,
    procedures.INDIFFERENT,
    procedures.CURIOUS,
    procedures.FRIENDLY,
    procedures.HELPFUL,
)
_HIRINGS = (
    Band(
        None, "ill_will", "Offended", "They refuse, and speak ill of you in town.", hue="red", short="Offend"
    ),
    Band(None, "refuses", "Refusing", "They turn the offer down.", hue="orange", short="Refuse"),
    Band(None, "undecided", "Undecided", "They want to think it over. Roll again.", short="Unsure"),
    Band(None, "accepts", "Accepting", "They take the offer.", Effect.JOINS, "blue", "Accept"),
    Band(
        None, "accepts_gladly", "Accepting gladly", "They jump at the offer.", Effect.JOINS, "green", "Gladly"
    ),
)
OUTCOMES = {
    roll: {str(band.outcome): band for band in bands}
    for roll, bands in (
        ("morale", (outcomes.HOLDS, *_FAILURES)),
        ("loyalty", (_LOYAL, *_FAILURES, procedures.QUITS)),
        ("reaction", _REACTIONS),
        ("hiring", _HIRINGS),
    )
}
# The first is that of an outcome that does not say.
_IN_A_FIGHT = ("wavers", "holds", "holds_to_the_end", "flees", "surrenders", "last_stand")
EFFECTS = {
    "morale": _IN_A_FIGHT,
    "loyalty": (*_IN_A_FIGHT, "quits"),
    "reaction": ("none", "attacks"),
    "hiring": ("none", "joins"),
}
COLOURS = ("green", "blue", "amber", "orange", "red", "dusk", "violet")
