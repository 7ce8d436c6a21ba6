"""Every entry of the catalogues, in play. Characters are level 2, so that L shows."""

import pytest
from rad_hack_kit import Game, pc

from radlog.domain.rad_hack.state import catalogues
from radlog.domain.refusal import AgainstTheRules

DUMMY = "Thug hd 1 hp 50 ap 0"
OWNERS = {"mutation": "Mutant", "module": "Robot", "power": "Psionic"}
EMPTY = Game().game
ABILITIES = {it.name: it for it in catalogues.ABILITIES.entries(EMPTY)}


def gifted(name, at="close"):
    kind = OWNERS[ABILITIES[name].kind]
    ada = pc(kind=kind, level=2, hp=30, abilities=[name], ability_die=12)
    game = Game(ada, pc("Bo", hp=30)).do("set Ada hp 10").do("set Bo hp 10")
    return game.do("set Ada precognition off").fight(f"{DUMMY} at {at}")


def used(name, how="", *faces, at="close"):
    """The test passes, and the ability die holds."""
    return gifted(name, at).do(f"Ada use {name} {how}", 5, *faces, 12)


def top(_, sides):
    return sides


ATTACKS = [
    ("Poison Gland", "poison Sleep", "close", "STR", 4),
    ("Extendable Claws", "", "close", "STR", 10),
    ("Spines", "", "nearby", "DEX", 8),
    ("Magnetism", "to hurl", "nearby", "DEX", 6),
    ("Web", "", "nearby", "DEX", 0),
    ("Acid Saliva", "", "close", "STR", 2),
    ("Parasite", "", "close", "STR", 8),
    ("Fire Breath", "", "nearby", "DEX", 8),
    ("Toxin Injector", "poison Paralysing", "close", "STR", 4),
    ("Laser Beam", "", "far-away", "DEX", 8),
    ("Temperature Adjustment Device", "to freeze", "close", "STR", 8),
    ("Plasma Cannon", "", "far-away", "DEX", 20),
    ("Nightmare Visions", "", "nearby", "INT", 0),
    ("Cryokinesis", "", "nearby", "INT", 8),
    ("Pyrokinesis", "", "nearby", "INT", 8),
    ("Psi-Blast", "", "far-away", "INT", 12),
    ("Sleep", "", "nearby", "INT", 0),
    ("Life Leech", "", "nearby", "INT", 8),
]
LEAVES = {
    "Poison Gland": "Sleep",
    "Toxin Injector": "Paralysing",
    "Web": "snared",
    "Acid Saliva": "corroding",
    "Nightmare Visions": "panicked",
    "Sleep": "asleep",
}


@pytest.mark.parametrize(("name", "how", "reach", "stat", "most"), ATTACKS)
def test_an_attacking_ability(name, how, reach, stat, most):
    game = gifted(name, reach).do(f"Ada use {name} on Thug {how}", 5, otherwise=top)
    assert (game.the("AttackRolled").stat, game["Thug"].hp, game["Ada"].place) == (
        stat,
        50 - most,
        0,
    )
    assert game.conditions("Thug") == ([LEAVES[name]] if name in LEAVES else [])
    assert game["Ada"].hp == 10 + {"Parasite": 4, "Life Leech": 8}.get(name, 0)
    assert game["Ada"].ability_die == (8 if name == "Plasma Cannon" else 12)
    steps = ["close", "nearby", "far-away"].index(reach)
    with pytest.raises(AgainstTheRules, match="That reaches"):
        gifted(name).do(f"set Thug place {steps + 2}").do(f"Ada use {name} on Thug {how}")


def test_what_attacks_leave_behind():
    game = used("Acid Saliva", "on Thug", 2).next_round().next_round().next_round()
    assert (game["Thug"].hp, game.conditions("Thug")) == (44, [])
    game = used("Web", "on Thug", at="nearby").next_round(11)
    assert game.the("Tested").stat == "DEX"
    assert game.next_round(12).conditions("Thug") == []
    game = used("Cryokinesis", "on Thug", 1, 11, at="nearby").do("Bo pass")
    assert [type(it).__name__ for it in game.game.options()] == ["Pass"]
    assert game.next_round().conditions("Thug") == []


ONE_ROLL = {
    "Chameleon": ("", "DEX for stealth"),
    "Climber": ("", "STR for climb"),
    "Long Tail": ("to balance", "DEX for balance"),
    "Pheromone Glands": ("", "CHA for influence"),
    "Optical Holoflage": ("", "DEX for stealth"),
    "Double Processors": ("to perceive", "WIS"),
    "Anti EMP Padding": ("", "CON for emp"),
    "Control Light": ("", "DEX for stealth"),
}


@pytest.mark.parametrize("name", ONE_ROLL)
def test_advantage_for_one_roll(name):
    how, test = ONE_ROLL[name]
    game = used(name, how)
    edges = [game.edge(f"Ada test {it}") for it in ("INT", test, test)]
    assert edges == ["plain", "advantage", "plain"]


HEALS = {
    "Regeneration": ("", "Ada"),
    "Auto-Repair Prompt": ("", "Ada"),
    "First Aid Procedure": ("on Bo", "Bo"),
    "Healing Energy": ("on Bo", "Bo"),
}


@pytest.mark.parametrize("name", HEALS)
def test_healing_a_d6_and_the_level(name):
    how, who = HEALS[name]
    assert used(name, how, 6)[who].hp == 18


SHIELDS = {
    "Exoskeleton": (0, 10),
    "Reactive Armour Plating": (0, 10),
    "Energy Shield": (2, 1),
    "Force Field": (2, 10),
}


@pytest.mark.parametrize("name", SHIELDS)
def test_two_ap_for_a_while(name):
    for_allies, moments = SHIELDS[name]
    game = used(name).do("set Ada ap 0").do("damage Ada 3").do("damage Bo 3")
    assert (game["Ada"].hp, game["Bo"].hp) == (9, 7 + for_allies)
    assert game["Ada"].statuses[0].ends == game.game.clock + moments


MOVES = {"Winged": 2, "Jet Booster": 1, "Teleportation": 1}


@pytest.mark.parametrize("name", MOVES)
def test_flight(name):
    assert used(name, "on Thug", at="distant")["Ada"].place == MOVES[name]


TOLD = {
    "Sonar": 0,
    "Photosynthesis": 14_400,
    "Night Vision Optics": 100,
    "Loudspeaker": 0,
    "Satellite Uplink": 0,
    "Mental Domination": 10,
    "Empathy": 100,
    "Telepathy": 10,
    "Telekinetic": 10,
    "Illusion": 10,
    "Sound Imitation": 10,
    "Directional Sense": 600,
    "Clairvoyance": 1,
    "Levitation": 10,
    "Weather Control": 600,
}


@pytest.mark.parametrize("name", TOLD)
def test_a_narrative_ability_rolls_its_test_and_die_and_the_gm_rules(name):
    aimed = ABILITIES[name].moves[0].target
    game = used(name, "on Thug" if aimed else "")
    assert game.the("Narrated").what == name
    ends = [it.status.ends - game.game.clock for it in game.all("ConditionGained")]
    assert sum(ends) == TOLD[name]
    assert game.do("outcome Ada It works.").told().endswith("It works.")


def adrenal_gland():
    game = Game(pc(kind="Mutant", abilities=["Adrenal Gland"])).fight(DUMMY, first=False)
    return game.do("Ada use Adrenal Gland", 5, 4).next_round().game.up() == ["Ada"]


def spore_cloud():
    game = used("Spore Cloud").do("Ada pass").do("Bo pass")
    return game.do("attack Ada", 19, 2).the("DefenceRolled").success


def amphibian():
    game = used("Amphibian").do("end").do("wait 9 minutes")
    edges = game.edge("Ada test STR for swim"), game.do("wait 1 minute").conditions("Ada")
    return edges == ("advantage", [])


def multiple_limbs():
    game = used("Multiple Limbs").do("Ada attack Thug", 15, 15)
    return len(game.all("AttackRolled")) == 2 and not game.conditions("Ada")


def electric_pulse_discharge():
    game = used("Electric Pulse Discharge", "", 3, at="nearby")
    return [game[it].hp for it in ("Ada", "Bo", "Thug")] + [game["Ada"].ability_die] == [
        10,
        5,
        45,
        10,
    ]


def drone_bay():
    game = used("Drone Bay", at="nearby").next_round().do("Ada direct Thug", 9, 4, 2)
    assert (game["Thug"].hp, game["Ada"].ability_die, game["Ada Drone"].hp) == (46, 10, 10)
    with pytest.raises(AgainstTheRules, match="rebuilt"):
        game.do("damage Ada Drone 10").next_round().do("Ada use Drone Bay")
    return not game.do("end").do("rest Ada long").conditions("Ada")


def laser_targeting_systems():
    game = used("Laser Targeting Systems", "on Thug").next_round().do("add Other hp 5")
    assert game.edge("Ada test STR against Other") == "plain"
    assert game.do("Ada attack Thug", 15, 2, 1).the("AttackRolled").success
    return not game.do("damage Thug 50").conditions("Ada")


def decontaminate():
    game = gifted("Decontaminate").do("set Bo rads 2")
    return game.do("Ada use Decontaminate on Bo", 5, 12)["Bo"].rads == 1


ODD_ONES = {
    "Adrenal Gland": adrenal_gland,
    "Spore Cloud": spore_cloud,
    "Amphibian": amphibian,
    "Multiple Limbs": multiple_limbs,
    "Electric Pulse Discharge": electric_pulse_discharge,
    "Drone Bay": drone_bay,
    "Laser Targeting Systems": laser_targeting_systems,
    "Decontaminate": decontaminate,
}


@pytest.mark.parametrize("name", ODD_ONES)
def test_an_ability_of_its_own_kind(name):
    assert ODD_ONES[name]()


def test_a_failed_satellite_uplink_uses_up_the_day():
    with pytest.raises(AgainstTheRules, match="once a day"):
        gifted("Satellite Uplink").do("Ada use Satellite", 15, 12).do("end").do("Ada use Satellite")


def test_no_ability_is_left_out():
    tested = {it[0] for it in ATTACKS}.union(ONE_ROLL, HEALS, SHIELDS, MOVES, TOLD, ODD_ONES)
    assert tested == set(ABILITIES)
    assert [it.kind for it in ABILITIES.values()] == [kind for kind in OWNERS for _ in range(20)]


PROFESSIONS = [
    ("Water Merchant", "Water Container", 1),
    ("Caravan Guard", "Light Armour", 1),
    ("Raider", "Stimpack", 4),
    ("Mechanic", "Big Wrench", 1),
    ("Survivalist", "Hunting Knife", 1),
    ("Shaman", "Medical Herbs", 1),
    ("Sniper", "Half a Pair of Binoculars", 1),
    ("Cage Fighter", "Brass Knuckles", 1),
    ("Hunter", "Hyena", 6),
    ("Farmer", "Betty", 8),
    ("Scavenger", "Scrap", 6),
    ("Drug Dealer", "Stimpack", 4),
    ("Smuggler", "Slugs", 120),
    ("Entertainer", "Make-up Set", 1),
    ("Archivist", "Glasses", 1),
    ("Surgeon", "Scalpel", 1),
    ("Butcher", "Meat Cleaver", 1),
    ("Driver", "Vehicle Keys", 1),
    ("RAD-Cultist", "Glowing Water", 1),
    ("Common Thief", "Slugs", 12),
]


@pytest.mark.parametrize(("face", "row"), list(enumerate(PROFESSIONS, 1)))
def test_a_profession_brings_its_gear(face, row):
    game = Game().do(
        "create Ada", otherwise=lambda what, most: face if what == "profession" else most
    )
    ada, (name, thing, most) = game["Ada"], row
    has = {"Slugs": ada.slugs - 240, **{who: it.hp for who, it in game.game.named.items()}}
    assert (ada.profession, has.get(thing) or ada.holds(thing)) == (name, most)
    assert len(catalogues.PROFESSIONS.entries(EMPTY)) == 20


WEAPONS = [
    ("Light Melee, Iron Pipe, Knife, Shiv", 15, 0),
    ("Medium Melee, Baseball Bat, Junk-Sword, Machete", 25, 0),
    ("Heavy Melee, Fire Axe, Sledgehammer, Two-Handed Sword", 100, 0),
    ("Light Ranged, Bow, Crossbow, Slingshot", 25, 1),
    ("Medium Ranged, Handgun, Rifle, SMG", 50, 2),
    ("Heavy Ranged, Machine Gun", 150, 2),
    ("Shotgun", 150, 1),
    ("Sniper Rifle", 150, 3),
]
WEAPONS = [(name, cost, reach) for names, cost, reach in WEAPONS for name in names.split(", ")]


@pytest.mark.parametrize(("name", "cost", "reach"), WEAPONS)
def test_a_weapon(name, cost, reach):
    game = Game(pc(kind="Robot", slugs=200)).do(f"buy {name}", 4).fight(DUMMY)
    game.do(f"set Thug place {reach}").do("attack Thug", 5, 6, otherwise=lambda *_: 3)
    assert (game["Thug"].hp, game["Ada"].place) == (41 if cost >= 100 else 44, 0)
    assert game["Ada"].slugs == 200 - cost - (cost in (50, 150))


ARMOUR = {
    "Light Armour": (50, 2),
    "Medium Armour": (100, 4),
    "Heavy Armour": (350, 6),
    "Small Shield": (50, 2),
    "Large Shield": (100, 4),
}


@pytest.mark.parametrize("name", ARMOUR)
def test_armour(name):
    cost, ap = ARMOUR[name]
    ada = Game(pc(slugs=400)).do(f"buy {name}", 4).do("damage Ada 7")["Ada"]
    assert (ada.slugs, ada.hp) == (400 - cost, 3 + ap)


GEAR = {
    "Trinket": (None, 0),
    "Backpack": (5, 0),
    "Can of Gasoline": (25, 6),
    "Work Tools": (5, 0),
    "Glowing Water": (10, 6),
    "Rusty Spikes": (1, 0),
    "Flashlight": (15, 0),
    "Batteries": (10, 8),
    "Handheld Mirror": (5, 0),
    "Canned Food": (15, 8),
    "Fresh Food": (5, 4),
    "Fresh Water": (15, 8),
    "Rope": (1, 0),
    "Small Sack": (1, 0),
    "Large Sack": (2, 0),
    "Scrap": (10, 0),
    "Lighter": (5, 6),
    "Torch": (1, 6),
    "Booze": (10, 4),
    "Tub Wine": (5, 0),
    "Assorted Herbs": (10, 8),
    "Pole": (1, 0),
    "Arrows": (5, 0),
    "Bolts": (5, 0),
    "Water Container": (None, 10),
    "Water Canteen": (None, 6),
    "Medical Herbs": (None, 6),
    "Make-up Set": (None, 6),
    "Energy Pack": (None, 6),
}


@pytest.mark.parametrize("name", GEAR)
def test_equipment(name):
    cost, die = GEAR[name]
    game = Game(pc(slugs=30, gear=["Batteries"] * (name == "Flashlight"))).do("set Ada hp 1")
    game.do(f"buy {name}" if cost else f"buy {name} for 7")
    assert game["Ada"].slugs == 30 - (cost or 7)
    rolls = game.do(f"use {name}", otherwise=top).all("DiceRolled")
    rolls += game.do("wait 1 minute", otherwise=top).all("DiceRolled")
    checked = [it.sides[0] for it in rolls if it.purpose == "usage"]
    assert sum(checked) == (8 if name == "Flashlight" else die)
    assert game["Ada"].hp == (5 if "Herbs" in name else 1)


DRUGS = {
    "Aggro": ["STR"],
    "Brainz": ["INT", "WIS", "CON for psionics"],
    "Speed": ["DEX"],
    "Sweet": ["CHA"],
    "Stimpack": [],
    "Cleaner": [],
    "Rad-Off": [],
    "Rad-Screen": [],
}


@pytest.mark.parametrize("name", DRUGS)
def test_a_drug(name):
    game = Game(pc(hp=30, slugs=35)).do("set Ada rads 1").do("set Ada hp 10").do(f"buy {name}")
    ada = game.do(f"use {name}", otherwise=top)["Ada"]
    assert (ada.hp, ada.rads) == ({"Stimpack": 22, "Cleaner": 4}.get(name, 10), name != "Rad-Off")
    assert all(game.edge(f"test {it}") == "advantage" for it in DRUGS[name])
    assert len(game.do("irradiate Ada", otherwise=top).the("DiceRolled").faces) == 1 + (
        name == "Rad-Screen"
    )
    assert game.fight(DUMMY, first=False).game.up() == ["Ada" if name == "Speed" else "Thug"]
    game.do("end").do(f"wait {60 if name == 'Rad-Screen' else 6} minutes")
    assert (game.conditions("Ada"), ada.slugs, ada.items) == (["comedown"], 0, {})


def armed(name, at="close", enemy=DUMMY):
    return Game(pc(gear=[name, "Energy Pack"]), pc("Bo")).fight(f"{enemy} at {at}")


def vibro_dagger():
    return armed("Vibro Dagger", enemy="Thug hp 50 ap 9").do("attack Thug", 5, 3)["Thug"].hp == 45


def energy_axe():
    return armed("Energy Axe").do("attack Thug", 5, 3, 8, 2, 6)["Thug"].hp == 40


def stun_whip():
    game = armed("Stun Whip", "nearby", "Thug hp 9").do("attack Thug", 1, 3)
    return bool(game.next_round(11, 3, 6).all("KnockedOut"))


def riot_pistol():
    game = armed("Riot Pistol", "far-away").do("attack Thug", 1, 3, 2)
    return (game["Thug"].hp, game.conditions("Thug")) == (44, ["asleep"])


def needler():
    game = Game(pc(gear=["Energy Pack"])).do("loot Ada Needler", 4, 7, 2).do("study Needler")
    game.fight(f"{DUMMY} at nearby").do("attack Thug with Needler", 5, 3, 1)
    assert (game.conditions("Thug"), game["Ada"].items["Needler"].ammo) == (["Paralysing"], 6)
    return (
        game.next_round().do("reload Needler with Sleep")["Ada"].items["Needler"].poison == "Sleep"
    )


def laser_rifle():
    return armed("Laser Rifle", "distant").do("attack Thug", 5, 8, 3)["Thug"].hp == 42


def jet_pack():
    ada = armed("Jet-Pack", "distant").do("use Jet-Pack on Thug", 12, 4, 6)["Ada"]
    return (ada.place, ada.hp) == (2, 6)


def power_armour():
    game = armed("Power Armour")
    ada = game["Ada"]
    assert ([ada.stat(it) for it in ("STR", "DEX", "CON")], ada.ap) == ([14, 10, 14], 12)
    assert game.edge("Ada test WIS for stealth") == "disadvantage"
    game.do("set Ada Energy Pack 4").do("end", 1)
    return (ada.stat("STR"), ada.ap) == (12, 0)


def hazmat_suit():
    return [it.who for it in armed("HAZMAT Suit").do("zone high", 8).all("DiceRolled")] == ["Bo"]


def emp_grenade():
    game = armed("EMP Grenade", "nearby").do("add Bot hp 20 ap 9 machine count 2 at far-away")
    game.do("use EMP Grenade on Thug", 5, 4)
    hp = [game[who].hp for who in ("Thug", "Bot 1", "Bot 2")]
    return hp == [50, 12, 12] and not game["Ada"].holds("EMP Grenade")


def energy_cloak():
    game = armed("Energy Cloak").do("use Energy Cloak", 2)
    return (game.edge("Ada test DEX for stealth"), game.die_of("Energy Pack")) == ("advantage", 4)


def quantum_communicator():
    game = armed("Quantum Communicator").do("use Quantum", 2, 1, 6)
    return game["Ada"].rads == game["Bo"].rads == 1


TECH = {
    "Vibro Dagger": vibro_dagger,
    "Energy Axe": energy_axe,
    "Stun Whip": stun_whip,
    "Riot Pistol": riot_pistol,
    "Needler": needler,
    "Laser Rifle": laser_rifle,
    "Jet-Pack": jet_pack,
    "Power Armour": power_armour,
    "HAZMAT Suit": hazmat_suit,
    "EMP Grenade": emp_grenade,
    "Energy Cloak": energy_cloak,
    "Quantum Communicator": quantum_communicator,
}


@pytest.mark.parametrize("name", TECH)
def test_tech(name):
    assert TECH[name]()


def test_no_item_is_left_out():
    tested = {it[0] for it in WEAPONS}.union(ARMOUR, GEAR, DRUGS, TECH)
    assert tested == {it.name for it in catalogues.ITEMS.entries(EMPTY)}


VEHICLES = {
    "Moped": (30, 5, 1, 4),
    "Dirt Bike": (70, 8, 1, 6),
    "Junker Car": (150, 20, 2, 8),
    "Pickup Truck": (750, 40, 8, 12),
    "Armoured Van": (350, 40, 15, 12),
    "Bigfoot": (900, 30, 5, 18),
    "Truck": (1300, 80, 25, 20),
    "Semi-Trailer": (700, 40, 15, 0),
}


@pytest.mark.parametrize("name", VEHICLES)
def test_a_vehicle(name):
    cost, hp, ap, ram = VEHICLES[name]
    game = Game(pc(slugs=cost)).do(f"buy {name}").do(f"board {name}").do(f"damage {name} {ap + 1}")
    assert (game["Ada"].slugs, game[name].health) == (0, hp - 1)
    if ram:
        assert game.fight(DUMMY).do("ram Thug", 6, 5, otherwise=top)["Thug"].hp == 50 - ram
    assert set(VEHICLES) == {it.name for it in catalogues.MODELS.entries(EMPTY)}


def test_a_bike_likes_rough_ground_a_trailer_is_towed_and_a_pickup_has_a_mount():
    game = Game(pc(gear=["Machine Gun"], arms="ranged")).do("vehicle Dirt Bike").do("board Dirt")
    assert game.do("drive daring rough", 6, 15, 11).the("Tested").success
    with pytest.raises(AgainstTheRules, match="towed"):
        game.do("vehicle Semi-Trailer").do("board Semi").do("drive")
    game.do("vehicle Pickup").do("board Pickup").do("hitch Semi").do("drive away", 6)
    assert (game["Semi-Trailer"].place, game.do("mount Machine Gun")["Ada"].load()) == (-3, 0)
    assert game.do("mount")["Ada"].weapon == "Machine Gun"


# HD, AP, the stat that defends against its first attack, and what that costs at most.
CREATURES = {
    "Animal Mutant": (10, 9, "DEX", 22),
    "Ravenous Roach": (1, 0, "STR", 0),
    "Mind Leeches": (1, 0, "STR", 4),
    "Siamese Vulture": (1, 0, "STR", 8),
    "Vermin Swarm": (1, 0, "STR", 4),
    "Buzz-Drone": (1, 3, "STR", 4),
    "RAD-Head": (1, 0, "STR", 4),
    "Sludge Slaver": (2, 1, "DEX", 0),
    "Raider": (2, 1, "STR", 6),
    "Raider Poisoner": (2, 1, "STR", 6),
    "Corpse Worm": (2, 1, "STR", 0),
    "Cannibal": (2, 1, "STR", 6),
    "Cannibal Berserker": (2, 1, "STR", 6),
    "Cannibal Blood Priest": (3, 2, "DEX", 6),
    "Cryo Wasp": (3, 2, "STR", 4),
    "Mushroom\N{RIGHT SINGLE QUOTATION MARK}d Man": (3, 2, "STR", 8),
    "Glowing Locust Swarm": (4, 3, "STR", 10),
    "Spitting Lizard": (4, 3, "DEX", 6),
    "Jetpack Ravager": (4, 3, "DEX", 10),
    "Horror Crab": (5, 8, "STR", 12),
    "Gene Cultist": (5, 4, "DEX", 8),
    "Gene Brute": (6, 5, "STR", 14),
    "Pterodactyl": (6, 5, "STR", 14),
    "Croaking Pike": (7, 6, "STR", 16),
    "Brain Jelly": (7, 6, "STR", 0),
    "Desert Whale": (8, 7, "STR", 18),
    "Void Traveler": (8, 7, "DEX", 14 + 18),
    "Lumbering Tusk": (9, 8, "DEX", 10),
    "T-Rex": (9, 8, "STR", 20),
    "Gargantuan Defender X-81": (10, 9, "DEX", 22),
    "A New You": (11, 10, "STR", 24),
    "Titanic Slug-Worm": (12, 10, "STR", 26),
}
INFLICTS = {
    "Vermin Swarm": ["swarmed"],
    "Sludge Slaver": ["snared"],
    "Raider Poisoner": ["poisoned wound"],
    "Corpse Worm": ["Burrow on CON"],
    "Cannibal Blood Priest": ["bleeding"],
    "Cryo Wasp": ["frozen"],
    "Spitting Lizard": ["covered in acid"],
    "Brain Jelly": ["mind merged", "hoisted"],
    "Lumbering Tusk": ["burning"],
    "T-Rex": ["swallowed"],
}


def met(name, *faces, gear=()):
    """It is the creature's turn, and Ada's is still to come."""
    game = Game(pc(hp=99, level=20, gear=gear), pc("Bo", hp=99)).do("place Bo distant")
    mutations = iter((17, 5, 19, 12))
    game.do(
        f"add It like {name}",
        otherwise=lambda what, most: next(mutations) if what == "secret mutation" else most,
    )
    return game.do("start", 20, 20, *faces, otherwise=lambda _, most: 1 if most == 20 else most)


def worst(_, sides):
    return 19 if sides == 20 else sides


@pytest.mark.parametrize("name", CREATURES)
def test_a_creature(name):
    hd, ap, stat, most = CREATURES[name]
    game = met(name).do("It attack Ada", otherwise=worst)
    assert (game["It"].level, game["It"].hp, game["It"].ap) == (hd, 8 * hd, ap)
    assert (game.all("DefenceRolled")[0].stat, game["Ada"].hp) == (stat, 99 - most)
    assert game.conditions("Ada") == INFLICTS.get(name, [])
    mutations = {"Animal Mutant": 2, "Cannibal": 1, "Cannibal Berserker": 1, "Gene Brute": 4}
    assert len(game["It"].abilities) == mutations.get(name, 0)
    assert game["Ada"].dead is name.startswith("Gargantuan")
    assert game["It"].machine is (name == "Buzz-Drone" or name.startswith("Gargantuan"))
    assert list(CREATURES) == [it.name for it in catalogues.BESTIARY.entries(EMPTY)]


def test_small_creatures_specials():
    assert (
        met("Ravenous Roach", gear=["Canned Food"]).do("attack Ada", 15, 2).die_of("Canned Food")
        == 4
    )
    assert met("Mind Leeches").do("attack Ada", 15, 1, 1).all("Narrated")
    game = met("Vermin Swarm").do("attack Ada", 15, 1).next_round(3)
    with pytest.raises(AgainstTheRules, match="clings"):
        game.do("attack Ada")
    assert (game["Ada"].hp, game.do("damage It 2 fire")["It"].hp) == (95, 4)
    game = met("Sludge Slaver").do("attack Ada", 15, 15).next_round(15)
    assert game.do("attack Ada", 15, 2, 3).the("MoveMade").move == "Spear"
    game = met("Raider").do("use Drug Rage").next_round()
    assert not game.do("attack Ada", 2, 15, 1).the("DefenceRolled").success
    game = met("Raider Poisoner").do("attack Ada", 15, 1, 15).next_round(4).do("It pass")
    assert (game.do("Ada treat").conditions("Ada"), game["Ada"].hp) == ([], 94)
    game = met("Corpse Worm").do("attack Ada", 15, 8).next_round().do("attack Ada", 15, 4)
    assert game["Ada"].down
    assert game.do("end", 1, 1).do("rest Ada long")["Ada"].stat("CON") == 12
    game = met("Cannibal Berserker").do("use Rage").next_round()
    assert game.do("attack Ada", 2, 15, 6, 2, 15, 6)["Ada"].hp == 87
    game = met("Cryo Wasp").do("It pass").do("Ada attack It", 2, 15).do("damage It 3 area")
    assert game["It"].hp == 20
    assert met("Mushroomd Man").do("attack Ada with Spores").conditions("Ada") == ["spore link"]


def test_large_creatures_specials():
    game = met("Glowing Locust Swarm", 2).do("zone high Ada", 6)
    assert game.next_round(2)["Ada"].rads == 2
    game = met("Jetpack Ravager").do("damage It 99", 4, 4, 1)
    assert (game["Ada"].hp, game["Bo"].hp) == (90, 99)
    game = met("Horror Crab", 1, 12)
    assert (game.conditions("Ada"), game.next_round().conditions("Ada")) == (["paralysed"], [])
    ada = met("Gene Cultist").do("attack Ada", 15, 15, 8, 2)["Ada"]
    assert (ada.stats["CON"], ada.abilities[0].name) == (10, "Winged")
    game = met("Gene Brute").do("use Spines on Ada", 15, 15, 1, 4).do("use Fire on Ada", 2, 2, 4)
    assert (game["Ada"].hp, game.game.up()) == (92, ["Ada", "Bo"])
    assert met("Croaking Pike").do("use Croak", 12).conditions("Ada") == ["vomiting"]
    ada = met("Brain Jelly").do("attack Ada", 15, 1).next_round(3, 4)["Ada"]
    assert (ada.hp, ada.stat("INT"), ada.stat("STR")) == (92, 13, 10)
    game = met("Void Traveler").do("set Ada place 1").do("attack Ada", 2, 15, 1, 1, 1)
    assert (game["Ada"].place, game["Ada"].hp) == (0, 96)
    game = met("Titanic Slug-Worm", 1, 15, 1, 1, 1).next_round(1, 15, 8)
    assert (game["Ada"].hp, game.conditions("Ada")) == (88, ["swallowed"])
    assert "treasure" in game.do("damage It 999").told()
    assert not game.conditions("Ada")
