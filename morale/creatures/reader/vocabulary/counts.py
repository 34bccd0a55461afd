"""Numbers in words."""

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

NUMBERS = {word: at for at, word in enumerate(_UNITS.split(), 1)}
NUMBERS |= {word: 10 * at for at, word in enumerate(_TENS.split(), 2)}
# In prose these count one. In a search they are as often part of a name.
ALONE = {"lone": 1, "single": 1, "solitary": 1}
# These multiply the number before them.
LOTS = {"pair": 2, "couple": 2, "trio": 3, "dozen": 12, "hundred": 100}
