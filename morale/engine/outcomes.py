"""The rows that several games' tables share. A row of one game's own stands in its module."""

from morale.core.bands import Band, Effect, Outcome

HOLDS = Band(
    None,
    Outcome.HOLDS,
    "Standing firm",
    "They hold their ground and fight on.",
    Effect.HOLDS,
    "green",
    "Hold",
)
FEARLESS = Band(
    None, Outcome.FEARLESS, "Fearless", "Nothing shakes them. They fight on.", Effect.NEVER_CHECKS, "green"
)
WILL_NOT_FIGHT = Band(None, Outcome.WILL_NOT_FIGHT, "Will not fight", "They want no part of any fight.")
FLEE = Band(1, Outcome.FLEE, "Running away", "Their nerve fails. They turn and run.", Effect.FLEES, "red")
SURRENDER = Band(
    1,
    Outcome.SURRENDER,
    "Surrendering",
    "They give up the fight and beg for mercy.",
    Effect.SURRENDERS,
    "dusk",
)
FALL_BACK = Band(
    1, Outcome.FALL_BACK, "Falling back", "They give ground step by step, still fighting.", Effect.WAVERS
)
RETREAT = Band(
    1, Outcome.RETREAT, "Retreating", "They break off the fight and pull away.", Effect.WAVERS, "orange"
)
_NO_MERCY = "With no way out and no mercy to hope for, they fight to the end."
LAST_STAND = Band(1, Outcome.LAST_STAND, "A last stand", _NO_MERCY, Effect.LAST_STAND, "dusk")
SHARED = {band.outcome: band for band in (HOLDS, FEARLESS, WILL_NOT_FIGHT, FLEE, SURRENDER, LAST_STAND)}


def failure(cornered: bool, no_mercy: bool = False) -> Band:
    return FLEE if not cornered else LAST_STAND if no_mercy else SURRENDER


def seen(band: Band) -> Band:
    """As an onlooker knows it. That a creature never checks would give away its score."""
    return HOLDS if band.effect is Effect.NEVER_CHECKS else band
