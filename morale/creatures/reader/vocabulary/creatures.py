"""What books call their creatures, in the singular. None of these has figures: they only show that a word is a name."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


MONSTERS = _words("""
    aboleth abomination amoeba angel ankheg ankylosaurus allosaurus apparition archon automaton
    balor banshee barghest basilisk beastman behemoth behir beholder birdman blight bogeyman boggart brownie
    bugbear bulette bullywug caecilia catoblepas centaur changeling chimera choker chuul cloaker cockatrice
    colossus construct couatl crabman crawler cyclops darkmantle demon deva devil dinosaur djinn djinni
    doppelganger doppleganger dracolich dragon dragonborn drake draugr dretch drider drow dryad duergar efreet
    efreeti elemental ent ettercap ettin faerie fairy faun fiend fishman frogman gargoyle genie ghast ghost
    ghoul giant giantess gnoll goblin golem gorgon gremlin grick griffin griffon grimlock gryphon hag harpy
    hellhound hippogriff hobgoblin homunculus horror hulk husk hydra ifrit imp incubus jelly kelpie kobold
    kraken lamia lemure leprechaun leviathan lich lindworm lizardfolk lizardman lycanthrope manticore medusa
    mephit merfolk mermaid merman merrow mimic minotaur mold morlock mould mummy mutant myconid naga naiad
    neanderthal necrophage nightmare nixie nymph ogre ogress oni ooze orc ork otyugh owlbear pegasus peryton
    phantom phoenix piercer pixie plesiosaur poltergeist pteranodon pterodactyl pudding quasit rakshasa raptor
    ratfolk ratling ratman redcap remorhaz revenant robot roc roper sahuagin salamander satyr scarecrow
    serpentfolk serpentman shade shadow shambler shoggoth shrieker siren skeleton slime snakeman specter spectre
    sphinx spirit sprite stalker stegosaurus stirge succubus sylph thoul titan treant triceratops triton
    troglodyte troll tyrannosaurus undead undine unicorn vampire velociraptor vrock warg wendigo werebear
    wereboar wererat weretiger werewolf wight wisp worg wraith wyrm wyrmling wyvern xorn yeti zombie
    aarakocra azer bloodhawk cambion dragonkin erinyes flameskull flumph fomorian gibberer githyanki goblinoid
    grell illithid kenku magmin marilith modron mouther nothic ogrillon orog quaggoth quickling rhagodessa
    android cyborg drone shedu skum slaad spawn sporeling tiefling vargouille
""")
ANIMALS = _words("""
    adder alligator ant ape asp baboon badger bat bear bee beetle bison boar buffalo bull camel cat centipede
    cobra constrictor cougar coyote crab crayfish crocodile crow dog eagle eel elephant elk falcon ferret fox
    frog gecko goat gorilla hawk hippo hornet horse hound hyena isopod jackal jaguar jellyfish leech leopard
    lion lizard lobster locust lynx mammoth mantis mastiff mastodon millipede monkey mule newt octopus owl
    panther pig piranha pony python rat rattlesnake raven rhino rhinoceros scarab scorpion serpent shark shrew
    slug snail snake spider squid stag tarantula termite tick tiger toad turtle viper vulture warhorse wasp
    weasel whale wolf wolverine worm
    anaconda anteater armadillo barracuda cockroach dragonfly earwig grub lamprey maggot mole mosquito ostrich
    otter ram roach sabertooth spiderling walrus warthog wildcat
""")
# Those who lead have figures of their own: a goblin king does not borrow a goblin's.
RANKS = _words("""
    baron boss captain champion chief chieftain commander king lady leader lieutenant lord matriarch officer
    prince princess queen sergeant shaman warchief warlord
""")
FOLK = RANKS | _words("""
    acolyte adept adventurer alchemist apprentice archer archmage assassin bandit barbarian bard beggar
    berserker bodyguard brigand buccaneer burglar cannibal captive caveman cleric commoner conjurer cook
    crossbowman cultist cutthroat dervish druid dwarf elf enchanter enchantress executioner fanatic farmer
    fighter fisherman footman gladiator gnome goon guard guardian guardsman halfling handler henchman hermit
    highwayman hunter illusionist initiate jailer knight looter lookout mage magician marauder mercenary
    merchant miner minion monk necromancer noble nomad nun outlaw paladin peasant pilgrim pirate poacher priest
    priestess prisoner prospector raider ranger robber rogue ruffian sailor scavenger scout sentinel sentry
    servant skirmisher slave slaver smuggler soldier sorcerer sorceress spearman spy swordsman thief thrall thug
    torturer trader tribesman veteran villager warden warlock warrior watchman witch wizard worshipper zealot
""")
# These are as often scenery, or a way of speaking, so it takes more to make them sure.
VAGUE = _words("""
    man woman human person beast creature monster shadow shade spirit horror nightmare mold mould slime jelly
    pudding husk wisp blight fly moth bird fungus cube tentacle swarm undead
""")
OFTEN_LIFELESS = _words("gargoyle mummy scarecrow skeleton")
# Names whose last word, by itself, is a thing.
COMPOUNDS = _words("""
    animated-armor animated-armour animated-statue assassin-vine crawling-claw flying-sword giant-fish
    insect-swarm living-statue man-at-arms shambling-mound will-o-wisp will-o-the-wisp
""")
# A word before a name that makes it another kind of creature.
KINDS = _words("""
    acid air ancient animated astral black blink blood blue bog bone brass bronze brown carrion cave clay cloud
    copper crystal dark death deep dire dust earth elder fire flesh flying forest frost fungal gelatinous giant
    gold gray great greater green grey grizzly hell hill huge ice iron killer lesser living magma marsh mountain
    mud night ochre oil phase pit plague poisonous polar purple red rock rust sand sea silver skeletal spectral
    spitting stone storm swamp tiger war water white wild winged winter wood yellow young
""")
IRREGULAR_PLURALS = {
    "children": "child",
    "cyclopes": "cyclops",
    "fungi": "fungus",
    "geese": "goose",
    "homunculi": "homunculus",
    "larvae": "larva",
    "lice": "louse",
    "medusae": "medusa",
    "mice": "mouse",
    "octopi": "octopus",
    "oxen": "ox",
    "people": "person",
    "succubi": "succubus",
    "thieves": "thief",
}
SAME_IN_PLURAL = _words(
    "bison deer djinn drow duergar efreet elk fish oni sahuagin sheep spawn squid undead yeti"
)
