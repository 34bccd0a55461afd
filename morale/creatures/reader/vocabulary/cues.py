"""The words around a name that say whether the creature is there. Nouns and verbs are in their plain form."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ONE = _words("a an another")
DEFINITE = _words("the this that these those his her its their your each every any all both")
SEVERAL = _words("some several many few numerous countless dozens hundreds scores")
# "A pack of wolves" is some wolves.
GROUPS = _words("""
    band brood clan cloud cluster colony company crew family flock gang group handful herd horde host mob nest
    number pack party patrol school squad swarm total tribe troop warband
""")
PREPOSITIONS = _words("""
    about above across against along among amongst around as at atop before behind below beneath beside between
    beyond by for from in inside into like near of off on onto out outside over per than through to toward
    towards under underneath until up upon versus vs with within without
""")
AUXILIARIES = _words("""
    is are was were be been being has have had will would can could may might must should do does did cannot
    can't won't don't doesn't isn't aren't
""")
# No name, and no description of one, runs across these.
SMALL_WORDS = (ONE | DEFINITE | PREPOSITIONS | AUXILIARIES) | _words("""
    and or but nor if when while unless because so then there here who whom which whose where what it he she
    they you we i them him us no not never also only just still now always often usually currently actually
    again once plus named called see it's there's they're you're
""")
# What only the living do, so that even an unknown name is a creature.
DEEDS = _words("""
    ambush argue attack bicker chant chase devour doze dwell eat feast feed fight flee gamble gnaw growl hunt
    inhabit lair live lurk nest patrol pounce pray prowl roam roost scurry skulk sleep slither slumber snarl
    snore squabble stalk swoop wander
""")
# What a creature does where it is.
STAYS = DEEDS | _words("""
    appear approach arrive await block burst camp charge climb cling come cower crawl crouch dance defend dig
    dive drink drop emerge enter float fly guard hang haunt hide hold hover huddle keep kneel lean leap lie
    lounge make occupy pace perch pick play protect remain reside rest rise rush search sit spring stand swarm
    swim talk tend wait wake watch work
""")
# These may come before their subject: "under the bridge lives a troll".
POSTURES = _words("""
    come crawl crouch dwell emerge float hang hide hover huddle kneel lair lie live lurk nest perch prowl reside
    rest rise roost sit sleep slumber stand swim wait
""")
# "Guarded by a nixie", "home to rats", "contains two orcs".
HOLDS = _words("""
    accompanied attacked attended contain contains crewed defended guarded haunted holds home house houses
    infested inhabited lair led manned occupied patrolled protected ruled watched
""")
LIKENESSES = _words("""
    bust carving depiction drawing effigy emblem engraving etching figurine fresco idol illusion illustration
    image likeness mask model mosaic motif mural painting picture portrait relief sculpture shape sigil
    statue statuette symbol tapestry totem
""")
REMAINS = _words("""
    ash blood body bone cadaver carcass claw corpse dropping dung egg fang feather footprint fur head hide horn
    mark meat pelt print remain scale sign silk skeleton skin skull smell sound stench tooth teeth trace track
    trail tusk venom web
""")
PLACES = _words("""
    area barrack camp cave cavern chamber crypt den hall hex hole home kennel lair level location nest pen pit
    post quarter room shrine temple territory tomb tower town tunnel village warren
""")
# A number before one of these counts no creatures.
MEASURES = _words("""
    cp sp ep gp pp xp hp hd ft feet foot inch yard mile lb pound round turn minute hour day week month year
    point damage time coin percent slot
""")
MATERIALS = _words("ceramic gold golden ivory jade marble onyx porcelain silver wooden")
# A monster of one of these is an ornament, unless it is of a kind that is made so.
MASONRY = _words("brass bronze granite marble plaster stone")
MADE_OF_MASONRY = _words("construct dragon elemental giant golem guardian statue")
DEPICTS = _words("""
    carved depict depicted depicting depicts embossed embroidered engraved etched illustrates painted portraying
    portrays representing resemble resembles resembling sculpted shaped showing shows
""")
LIFELESS = _words("""
    butchered dead deceased decapitated impaled killed lifeless murdered petrified slain slaughtered stuffed toy
""")
HEARSAY = _words("""
    believe believes claim claims dream dreams legend legends lore rumor rumored rumors rumour rumoured rumours
    mention mentions said says stories story tale tales tell tells vision visions
""")
# With "that", these pass on news: "she admits that a troll lives upstream".
REPORTS = _words("admit confess explain hear insist know learn report reveal suspect think warn")
PAST = _words("ago formerly had originally previously was were centuries")
DENIALS = _words("no not never nor without non")
DOUBTS = _words("chance could may might perhaps possibly sometimes summon summoned summons occasionally")
# A name straight after one of these is spoken of, and not met.
ASIDE = _words("""
    about against alert alerts as avoid become becomes being fear fears for from hate hates into like see than to vs
    versus warn warns worship worships
""")
# After one of these, a name is a comparison or the name of a charm.
FIGURES_OF_SPEECH = frozenset(
    {("smell", "like"), ("taste", "like"), ("protection", "from"), ("ward", "against")}
)
# "(see Appendix B)", "(MM 166)": it has figures somewhere.
REFERENCES = _words("appendix bestiary mm stats statistics")
# "Uses the stats for a thug", "treat as orcs", "fights as an ogre".
BORROWS = _words("stat stats statistics statblock treat treated fight fights use uses")
