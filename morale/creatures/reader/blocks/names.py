"""A creature's name and number, from the text before its block."""

import re

from morale.creatures.leaders import is_plural
from morale.creatures.reader.blocks.counts import ROLL, WORDS, Count, appearing, count_of, in_figures
from morale.creatures.reader.blocks.labels import Block
from morale.creatures.reader.blocks.subjects import Found, subject
from morale.creatures.reader.vocabulary.figures import CREATURE_TYPES, SIZES
from morale.creatures.reader.vocabulary.phrases import (
    JOINING,
    MEASURES,
    PRONOUNS,
    SECTIONS,
    STATES,
    TRADES,
    UNMARKED_PLURALS,
)
from morale.creatures.reader.vocabulary.rooms import PLACES

_FLAGS = re.IGNORECASE
# `6 `, `2d4 `, `six `, `3 x `, before a name. The number in `Level 3 Warrior` counts nothing.
_QUANTITY = re.compile(
    rf"(?<![\w'#./-])(?<!level )(?<!area )(?<!room )(?P<number>\{{?(?:{ROLL})\}}?|\d{{1,4}}|(?a:{WORDS}))(?: ?x)? "
    rf"(?=[^\W\d]|\d{{1,2}}(?:-[a-z]|st|nd|rd|th))(?!(?:{MEASURES})(?![\w-]))",
    _FLAGS,
)
# After a name: `(4)`, `[2d6]`, ` x3`, `, 5`.
_AFTER = re.compile(
    rf"[(\[] ?x?({ROLL}|\d{{1,4}})x?(?: total)? ?[)\]]|(?:(?<=[a-z] )x ?|, )({ROLL}|\d{{1,4}})\W*\Z", _FLAGS
)
_ROLL_AFTER = re.compile(r" (\d{0,3}d\d{1,3}(?:[-+]\d{1,3})?|\d{1,3}-\d{1,3})\b(?![-'])", _FLAGS)
_PLACES = "|".join((*PLACES, "stairs", "stables", "post"))
# A room's key before a name: `Area 3b: `, `12. `, the 15 of `15 Old Guardroom`.
_ROOM = re.compile(
    r"\W*(?:(?:room|area|hex|level(?! \d{1,2} \w)) ?#?\d+[a-z]?\b|[a-z]?\d+[a-z]?(?:[.):]| -)"
    rf"|\d+[a-z]? (?=(?:[\w']+ ){{0,2}}(?:\w*room|{_PLACES})\W*\Z))[\s.:-]*",
    _FLAGS,
)
_SIZE = rf"\W*(?:{SIZES})\b"
# `Small humanoid, neutral evil` describes; `Large Spider` names.
_DESCRIBES = re.compile(
    rf"{_SIZE}(?:.{{0,80}}\b(?:lawful|neutral|chaotic|unaligned|alignment)|\S{{0,8}} (?:{CREATURE_TYPES})\b ?[-(,])"
    r"|.{0,60}-(?:sentient|mindless|semi-intelligent|animal int\w{0,9}\.?)-",
    _FLAGS,
)
# Where the phrase that names a creature can start: after a full stop, a colon, `Inside, ` or `) and `.
_BREAK = re.compile(
    r"(?:(?:(?<=[^\W\d]{3})(?<!Capt)(?<!Sgt|Mrs|Gen|Col|Rev)|(?<= [a-z]{2}| AC| HD| HP| XP)|(?<=[ )'\"%]))[.!?][\"')]? "
    r"|(?<=\d\d)\. |(?<=[a-z] \d|\dd\d)\. |[:;|\t] ?(?=\w)"
    r"|(?:\A|(?<=\. ))(?:Inside|Here|Within|Nearby|Beyond), |(?<=\)),? (?:and|with|plus) )(?![^()]{0,60}\))"
)
_ARTICLE = re.compile(
    r"(?<!\b(?:of|in|on|at) )(?<!with |from |near )(?<!by (?=the))\b(?:an?|the|some|several|these|its|their|his|her) ",
    _FLAGS,
)
_STATES = re.compile(rf"\b(?:{STATES}|who|that|which|here|there|they|you)\b(?!-| o)", _FLAGS)
# Fields whose labels the reader does not know, between the name and the first label that it does.
_FIELDS = re.compile(
    r"(?:[:(|]| -) ?(?:[A-Z#][A-Za-z.]{0,11}:? (?:[-+]?\d[^,;|:]{0,24}|[A-Z]{1,2} ?)[,;|] ?){1,8}\Z"
)
# Where a name ends in a sentence: `orcs| are asleep`, `an ogre| guards the door`.
_VERB = re.compile(
    r" (?:are|is|was|were|who|that|which|with|in|on|at(?! arms)|will|have|has|here|armed|led|"
    r"(?:lurk|nest|live|lair|wait|stand|sit|sleep|hide|attack|play|dwell)(?:s|ing)?|"
    r"(?:guards?|[a-z]{1,12}ing) (?:the|this|a))\b"
)
# What follows a name and is no part of it.
_TRAILER = re.compile(
    r"(?<![Ll]evel) \d(?!\d?(?:st|nd|rd|th|[- ](?:head|leg|arm|eye)))| - (?![A-Z][a-z]+\Z)| CR \d| for [A-Z]"
    r"|, (?:Fighter|Cleric|Thief|Magic-[Uu]ser|Dwarf|Elf|Halfling)(?= \d)"
    r"|, (?:[Ll]awful|[Nn]eutral|[Cc]haotic|(?:[a-z]{2,3} )?[A-Z][A-Za-z/]{0,4}\d{1,2})\b"
)
# A sentence's subject ends at its plural: `seven stirges burst out`.
_PLURAL = re.compile(r"(?:(?<=[a-hj-np-rtv-z]s)|(?<=men)) (?!of |at arms|[a-z]+s\Z)(?=[a-z])")
# After `a toad`, a word in -s is its verb.
_DOES = re.compile(r"(?<!\bof) [a-z]{1,12}[a-hj-np-rtv-z]s (?=[a-z])")
_ASIDE = re.compile(r"\([^()]{0,80}\)|\W{0,4}(?:\w{1,12} )?stat(?:s|istics| ?block| ?line)\W{0,4}", _FLAGS)
# The sentence of the last block runs on to this creature: `ML 7) sit at dice with their sergeant (`.
_GOES_ON = re.compile(
    r"(?:[^()]|\([^()]*\))*\),? "
    r"(?:(?:[a-z']+,? ){1,10}?(?:with|beside|under|by|for|and|around|behind) |(?:[a-z]+ ){1,2}?)"
    r"(?=(?:an?|the|its|their|his|her) )"
)

_WORD = re.compile(r"\w")
# `Ten Ton Troll`, `Three Toed Sloth`: a number in words, and a title with no plural for it to count.
_NUMBER_IN_TITLE = re.compile(rf"(?!one )(?:{WORDS})(?: [a-z'-]+){{2,4}}", _FLAGS)
_UNMARKED_PLURAL = re.compile(rf"(?:{UNMARKED_PLURALS})\Z", _FLAGS)
_TRADE_AND_NAME = re.compile(rf"[a-z]*(?:{TRADES}) ([A-Z][a-z]+(?: [A-Z][a-z]+)?)")
_CAPITALS = re.compile(r"[A-Z][A-Z ,'-]{2,30}")
_NO_PART_OF_NAME = re.compile(rf"\Athe |\b(?:{SECTIONS}|\w*room|{_PLACES})s?\Z|\A(?:{SECTIONS})\b", _FLAGS)
# After a block, this outranks its number appearing.
_NUMBER_HERE = re.compile(
    rf"there (?:are|is) (\d{{1,3}}|(?a:{WORDS})) (?:of them )?(?:here|in this)\b", _FLAGS
)


def _is_title(words: str) -> bool:
    return all(not word[0].islower() or word in JOINING for word in words.split())


def _counts_nothing(phrase: str) -> bool:
    if not (_NUMBER_IN_TITLE.fullmatch(phrase) and _is_title(phrase)):
        return False
    return not any(is_plural(word) or _UNMARKED_PLURAL.search(word) for word in phrase.split()[1:])


def _subject(words: str, counted: bool) -> tuple[str, bool]:
    """The creature in a sentence, and whether the number before these words counts it."""
    sentence = (
        len(words.split()) > 4
        or _ARTICLE.match(words)
        or words.partition(" ")[0].lower() in PRONOUNS.split("|")
    )
    if not counted and sentence and ("," not in words or _STATES.search(words)):
        # In `an ogre guards the door`, what is new to the reader is the creature.
        articles = list(_ARTICLE.finditer(words))
        chosen = [each for each in articles if each[0].lower() in ("a ", "an ")] or articles
        words = words[chosen[-1].end() :] if chosen else words
        if chosen and chosen[-1][0].lower() in ("a ", "an "):
            words = _DOES.split(words)[0]
    name = _VERB.split(_TRAILER.split(words)[0])[0]
    if counted and (single := re.split(r" an? ", name))[1:]:
        return single[-1], False  # `Two doors hide an ogre`.
    return _PLURAL.split(name)[0] if counted else name, counted


def _quantity(phrase: str) -> tuple[re.Match[str], Count] | None:
    """The number that stands before the name, and the count that it gives."""
    quantities = [] if _counts_nothing(phrase) else list(_QUANTITY.finditer(phrase))
    # The Seven of `Keeper of Seven Keys` is part of a name.
    if not quantities or (quantities[0].start() > 3 and _is_title(phrase) and not re.search(r"\d", phrase)):
        return None
    # A dice roll after the name makes the number before it a row of a table.
    rolled = _ROLL_AFTER.search(phrase, quantities[0].end())
    if rolled and all(each.start() != rolled.start(1) for each in quantities[1:]):
        return quantities[0], count_of(rolled[1])
    return quantities[-1], count_of(quantities[-1]["number"])


def _is_only_a_name(phrase: str, heading: bool) -> bool:
    if not heading:
        has_article = re.search(r"\b(?:an?|the) ", re.sub(r"[A-Z]\S+ (?:of )?the ", "", phrase))
        return _is_title(phrase) and not has_article
    plain = len(phrase.split()) <= 6 and not _STATES.search(phrase) and not re.search(r" an? ", phrase)
    return plain or _is_title(phrase)


def _tidied(name: str, *, counted: bool) -> str | None:
    """Without stray marks and numbers at its ends. None if what is left is no name."""
    name = " ".join(re.sub(r"\A(?:\W|\d+(?![\w-])|\d+-(?![A-Za-z]))+|(?<!\W)\W+\Z", "", name).split())
    name = person[1] if not counted and (person := _TRADE_AND_NAME.fullmatch(name)) else name
    if name.count('"') % 2:
        name += '"'
    return name if re.search(r"[^\W\d]", name) and len(name) <= 80 and len(name.split()) <= 10 else None


def _from_phrase(phrase: str, heading: bool = True) -> Found:
    """From a heading, or from the words that run up to the block. Only a sentence loses words."""
    phrase = in_figures(_BREAK.split(phrase)[-1])
    if room := _ROOM.match(phrase):
        phrase = phrase[room.end() :].rpartition(" - ")[2]
    after = _AFTER.search(phrase)
    count = count_of("".join(after.groups(""))) if after else Count()
    phrase = re.sub(r"[(\[][^()\[\]]*[)\]]?", " ", phrase[: after.start()] if after else phrase).strip()
    quantity, before = _quantity(phrase) or (None, Count())
    if quantity:
        heading = heading and not re.search(r"[a-z]{2}", phrase[: quantity.start()])
        phrase = phrase[quantity.end() :]
    if _is_only_a_name(phrase, heading):
        numbered = heading and re.fullmatch(r"(?:[A-Z][a-z]+ ){1,3}\d{1,2}", phrase)
        name = phrase if numbered else _TRAILER.split(phrase)[0]
        name = re.sub(r"\A(?:[Aa]n?|the) (?=.)|\AThe (?=[a-z])", "", name)
    else:
        name, counted = _subject(phrase, bool(quantity))
        before = before if counted else Count()
    return _tidied(name, counted=bool(before)), count or before


def _is_sentence(line: str) -> bool:
    words = re.sub(r"\([^()]*\)\.?", "", line).split()
    plain = sum(word.islower() and len(word) > 3 for word in words)
    unfinished = words[2:] and (words[-1][-1] in ".!," or words[-1] in JOINING)
    stop = re.search(r"[a-z)]{4}[.!?] [A-Z]", line) and not _is_title(line) and not _ROOM.match(line)
    return plain > 2 or bool(stop) or len(words) > 8 or bool(unfinished) or line[0].islower()


def _is_heading(lines: list[str], at: int) -> bool:
    line = lines[at]
    if _is_sentence(line) or re.match(r"[\w /%.]+: \S", line) or not re.search(r"[^\W\d]", line):
        return False
    above = lines[at - 1] if at else ""
    if above.rpartition(" ")[2] in JOINING and not line.isupper() and line[-1] != ")":
        return False
    # A motto under the name.
    if len(line.split()) > 3 and line[-1].islower() and not _is_title(line) and above and _is_title(above):
        return above[-1] in ".:" or bool(_ROOM.match(above))
    # A description's first or last line may be short and start with a capital.
    runs_on = len(line) > 24 and not _is_title(line) and lines[at + 1 :] and lines[at + 1][0].islower()
    return not runs_on and not (at and line[-1] in ".!" and not line[0].isdigit() and not line.isupper())


def _runs_on(above: list[str], same: str, lead: str) -> bool:
    """A line may break in the middle of `6 orcs` or `cave bear`. A number alone on its line is a page's."""
    if not above or "\n\n" in lead[-len(same) - 4 :] or not above[-1][-1].isalnum() or above[-1].isupper():
        return False
    if above[-1].isdigit():
        return lead.startswith(above[-1]) and len(above) == 1 and is_plural(same.rstrip(" :("))
    if same[0].islower() or re.fullmatch(r"\([^()]*\)\W*", same):
        return True
    counts = re.search(r"(?<!area)(?<!room)(?<!page)(?<!level)(?<=[a-z]) \d{1,3}\Z", above[-1])
    counts = None if _is_title(above[-1]) else counts
    return bool(counts and re.search(r"(?:s|men|ae|i)\b", same, _FLAGS))


def _lines(lead: str, most: int) -> list[str]:
    """The lines above the block's own that might name it."""
    above = [line.strip(" |\t")[-200:] for line in lead.split("\n")[-most - 1 : -1]]
    above = [line for line in above if _WORD.search(line) and not _ASIDE.fullmatch(line)]
    # Under a title, a row of a table is a field that has no known label.
    above[1:] = [line for line in above[1:] if "|" not in line or not re.search(r"\w ?\| ?\w", line)]
    return [cell for line in above if (cell := line.partition("|")[0].strip())]


def _whole_heading(heading: str, lead: str) -> str:
    """A narrow column breaks a name in capitals over two lines."""
    before, found, _ = lead.rpartition(f"\n{heading}\n")
    above = before.rpartition("\n")[2]
    if not (found and _CAPITALS.fullmatch(above) and _CAPITALS.fullmatch(heading)):
        return heading
    # `DRAGONS` and `DRAGON` stand over `RED DRAGON` as its family.
    is_family = is_plural(above) or above.split()[-1] in heading.split()
    is_description = heading.startswith(("A ", "AN "))
    return heading if is_family or is_description or _NO_PART_OF_NAME.search(above) else f"{above} {heading}"


def _lines_above(block: Block, same: str) -> list[str]:
    """Those that may hold a block's name. `same` is what stands before it on its own line."""
    lines = [line for line in _lines(block.lead, 24) if not _DESCRIBES.match(line) and not line.isdigit()]
    if lines and re.match(r"[(\[][^()]*[)\]]", same):
        lines[-1] += " " + same.rstrip(" :;(-|")
    sized = lines[1:] and "dice" not in block.labels and re.match(_SIZE + r" \w+\Z", lines[-1], _FLAGS)
    if sized and _is_heading(lines, len(lines) - 2):
        lines.pop()  # 5e's `Medium Dwarf`, under the name.
    return lines


def _from_lines_above(block: Block, same: str) -> Found:
    if not (lines := _lines_above(block, same)):
        return None, Count()
    last = lines[-1]
    if _QUANTITY.match(last.lstrip("+- ")) and (not lines[1:] or not _is_sentence(last)):
        return _from_phrase(last, heading=not _is_sentence(last))
    # A bracket that opens a line goes on from the line before.
    if same == "(" and last[-1].isalnum() and _is_sentence(last):
        return _from_phrase(" ".join(lines[-2:]) if _is_sentence(lines[-2:][0]) else last, heading=False)
    heading = next((lines[at] for at in reversed(range(len(lines))) if _is_heading(lines, at)), None)
    if heading and not (_ROOM.match(heading) and heading != last):
        return _from_phrase(_whole_heading(heading, block.lead).rstrip(":"))
    # In lower case and with a full stop, it is the end of a description.
    short = len(last.split()) <= 4 and not (last[:1].islower() and last.endswith("."))
    return (
        _from_phrase(last.rstrip(".:"), heading=False) if short or _QUANTITY.search(last) else (None, Count())
    )


def _from_lead(block: Block) -> Found:
    lead = block.lead
    same = lead.rpartition("\n")[2].strip(" |\t")[-200:]
    same = "" if _ASIDE.fullmatch(same) else same
    same = same[goes_on.end() :] if (goes_on := _GOES_ON.match(same)) else same
    same = _FIELDS.sub(":", same) if same.endswith((",", ";")) else same
    if not re.search(r"[^\W\d]{2}", re.sub(r"\([^()]*\)", "", same)) or _DESCRIBES.match(same):
        return _from_lines_above(block, same)
    joined = _runs_on(above := _lines(lead, 3), same, lead)
    phrase = f"{above[-1]} {same}" if joined else same
    return _from_phrase(phrase.rstrip(" :;(-|"), heading=not joined and not same.endswith("("))


def name_and_count(block: Block) -> Found:
    labelled = re.split(r"[\n;|\t\"]", block.value("name"))[0]
    name, count = _from_phrase(labelled) if "name" in block.labels else subject(block, _from_lead(block))
    if not count and (here := _NUMBER_HERE.search(block.body.partition("\n\n")[0])):
        count = count_of(here[1])
    return name, count or (appearing(block.printed("number")) if "number" in block.labels else count)
