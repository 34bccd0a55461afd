"""The words by which a book names its rooms and its other parts. All are in lower case."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in text.split())


# Before a key, as in "Area 4", or at the head of a column of keys.
KEY_WORDS = _words("room area hex location encounter chamber cave site scene zone")
KEY_COLUMNS = (*KEY_WORDS, "key", "#", "no")
PLACES = _words("""
    lair den nest camp cave cavern hall chamber crypt tomb cell barracks quarters kitchen tower temple shrine
    entrance warren hideout vault cellar passage corridor gate bridge pool pit room porch loft attic library
    study chapel gallery tunnel stair courtyard garden grotto grove forest village ruin well lake clearing
    armory armoury pantry larder stable kennel forge workshop laboratory sanctum gatehouse hallway entry
    foyer antechamber prison treasury hut mine shaft
""")
# These stay in lower case in a title.
SMALL_WORDS = _words("a an and at by de for from in into of on or the to with under & - – —")
# Headings inside a room.
DETAILS = _words("""
    treasure tactic trap development loot action reaction trait note description creature monster encounter
    exit door spell equipment stat statistic reward combat
""")
# Headings of what is said about the whole adventure.
GENERAL = _words("""
    contents table_of_contents introduction background credit overview synopsis summary rumor rumour hook
    adventure_hook adventure_background adventure_summary faction general_feature conclusion aftermath epilogue
""")
# Headings of numbered lists that are not keys.
LISTS = _words("hook rumor rumour magic_item new_item spell objective goal clue secret timeline event")
# What a list of stat blocks is a list of.
CAST = _words("monster creature npc enemies adversaries foe")
CAST_LISTS = _words("bestiary stat_block statblock dramatis_personae")
ROMAN = _words("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx")
