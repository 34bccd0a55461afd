"""The words among a stat block's figures, as patterns."""

# 2nd edition's words for a morale score.
MORALE_BANDS = r"unreliable|unsteady|average|avg\.?|steady|elite|champion|fanatic(?:al)?|fearless"
# These open the condition of a second score: `9 with leader`.
CONDITIONS = (
    r"with(?:out)?|w/o?|if|when|while|in|on|after|against|vs\.?|near|led|under|unless|for|as|once|defending"
)
SIZES = "tiny|small|medium|large|huge|gargantuan"
CREATURE_TYPES = (
    "aberration|animal|beast|bug|celestial|construct|demi-fey|dragon|elemental|fairy|fey|fiend|fungus|giant|"
    "humanoid|monstrosity|mortal|ooze|plant|swarm|undead"
)
