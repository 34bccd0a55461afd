"""The tables for an offer of service that several games share."""

from morale.core.bands import Band, Effect

# From each Charisma on, its whole bonus.
CHARISMA_BONUS = ((3, -3), (4, -2), (6, -1), (9, 0), (13, +1), (16, +2), (18, +3))
HIRINGS = (
    Band(
        None,
        "ill_will",
        "Offended",
        "They refuse, and speak ill of you in town. Further offers here are at −1.",
        hue="red",
        short="Offend",
    ),
    Band(3, "refuses", "Refusing", "They turn the offer down.", hue="orange", short="Refuse"),
    Band(6, "undecided", "Undecided", "They want to think it over. Roll again.", short="Unsure"),
    Band(9, "accepts", "Accepting", "They take the offer.", Effect.JOINS, "blue", "Accept"),
    Band(
        12,
        "accepts_gladly",
        "Accepting gladly",
        "They jump at the offer.",
        Effect.JOINS,
        "green",
        "Gladly",
        bonus=1,
    ),
)
