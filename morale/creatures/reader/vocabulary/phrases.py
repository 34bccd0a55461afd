"""The words of the phrase that names a stat block's creature."""

# The number in `20 foot pit` or `Ten Ton Troll` counts nothing.
MEASURES = r"foot|feet|ft|tons?|[cseg]p|hd|hp|hit|heads?|headed|arms|legs|legged|eye[sd]?|tentacles|years?"
# These stay in lower case in a title.
JOINING = frozenset(
    ["a", "an", "and", "at", "de", "du", "in", "of", "on", "or", "the", "to", "van", "von", "with"]
)
PRONOUNS = "it|he|she|they|you"
PREPOSITIONS = "above|at|behind|below|beneath|beside|by|from|in|inside|into|near|on|over|to|under|within"
# A phrase with one of these verbs is a sentence.
STATES = "are|is|was|were|will|have|has"
# Parts of one band: `2 male and 3 female gnolls`.
BAND_PARTS = "male|female|adult|young|juvenile|large|small"
# How a word ends that may be a plural without an -s.
UNMARKED_PLURALS = "i|ae|a|folk|fish|dead|sheep|deer|kin|spawn|drow|gar|people|guard|infantry|cavalry"
# How a trade ends, which may stand before a person's name: `the shepherd Ode`.
TRADES = "herd|smith|wright|keeper|monger|maker|merchant|hermit|farmer|miller|hunter"
# Headings that stand over a creature's name and are no part of it.
SECTIONS = "appendix|bestiary|chapter|encounter|level|monster|creature|npc|stat|treasure|new|part"
