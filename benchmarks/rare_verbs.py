"""How to come to the verbs that neither chance nor a recorded game leads to.

Each opening is a scenario and the commands up to the verb. Numbers after one are its faces.
"""

_PAT = "enter Pat {} hp 9 stats 12 12 12 18 12 12 {}"
_ROAD = ("end", _PAT.format("Human", 'gear "Machine Gun", "Can of Gasoline", Scrap, Scrap, Scrap'))
_PICKUP = ("reference-fight", *_ROAD, "vehicle Pickup", "Pat board Pickup")
_SHOP = ("raider-toll", "auto 1", "end", "give Nora Caps count 500")

OPENINGS = {
    ("rad-hack", "direct"): (
        *("reference-fight", "end", _PAT.format("Robot", 'abilities "Drone Bay"')),
        *(("Pat use Drone Bay", 2, 4), "Pat direct home"),
    ),
    ("rad-hack", "mishap"): (
        *("reference-fight", "end", _PAT.format("Psionic", "abilities Levitation")),
        *(("Pat use Levitation", 20), "no", "mishap Pat backlash"),
    ),
    ("rad-hack", "reload"): (
        *("reference-fight", "end", _PAT.format("Human", 'gear "Energy Pack"')),
        *(("loot Pat Needler", 4, 7, 2), "Pat study Needler", "Pat reload Needler rounds 3"),
    ),
    ("rad-hack", "clear"): (
        *("reference-fight", "end", _PAT.format("Human", "slugs 20 gear SMG"), "start Pat, Thug-1"),
        *("next Pat", "Pat attack Thug-1 with SMG burst", "end", "Pat clear"),
    ),
    ("rad-hack", "join"): ("reference-fight", "leave Thug-1", "join Thug-1"),
    ("rad-hack", "hitch"): (*_PICKUP, "vehicle Semi-Trailer", "Pat hitch Semi-Trailer"),
    ("rad-hack", "mount"): (*_PICKUP, "Pat mount Machine Gun"),
    ("rad-hack", "refuel"): (*_PICKUP, "set Pickup fuel 0", "Pat refuel Pickup"),
    ("rad-hack", "fix"): (*_PICKUP, "damage Pickup 8", "Pat fix Pickup"),
    ("rad-hack", "salvage"): (
        *(
            "reference-fight",
            "end",
            "vehicle Junker Car",
            ("damage Junker 22", 3, 4, 5),
            "Ada salvage Junker",
        ),
    ),
    ("fallout-d6", "buy"): (*_SHOP, "Nora buy Stimpak"),
    ("fallout-d6", "pay"): (*_SHOP, "Nora pay 10"),
    ("fallout-d6", "train"): (*_SHOP, "train Nora guns to 7D"),
    ("fallout-d6", "take off"): (
        *(*_SHOP, "give Nora Combat Armour", "Nora take off Combat Armour"),
    ),
    ("fallout-d6", "wear"): (
        *(*_SHOP, "give Nora Combat Armour", "Nora doff Combat Armour", "Nora wear Combat Armour"),
    ),
    ("fallout-d6", "throw"): (
        *(*_SHOP, "give Nora Throwing Knife", "set Raider-1 position 2", "set Nora position 0"),
        *("start Nora, Raider-1", "next Nora", "Nora throw Throwing Knife at Raider-1"),
    ),
    ("fallout-d6", "defuse"): (
        *(*_SHOP, "vehicle Truck bp 40", "set Nora position 0", "set Truck bp 0"),
        "Nora defuse Truck",
    ),
    ("radiance", "house"): ("derelict", "house failure_choice highest_total"),
    ("radiance", "enemies"): ("embassy-ball", "next Guard", "enemies"),
    ("radiance", "train"): ("derelict", "train Vega Logic 2"),
    ("rads", "quicken"): (
        *("warehouse-demon", "end", "create Pat moves quicken", "start Pat, Demon"),
        *("auto 1", "next Pat", "Pat quicken"),
    ),
}

OF_ADVENTURES = {
    "begin": "begin Ambush",
    "discard encounter": "discard encounter Ambush",
    "uncover": "uncover Brass key",
}
