"""What characters do with their gear, short of using it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

from ..commands import Action, After, Pick, Typed, Who
from ..refusal import AgainstTheRules
from .abilities import Poison
from .catalogue import look_up
from .checks import EDGES, Granted, take_test
from .combat import tech_fault
from .effects import Condition, Count, Positive
from .fighter import Fighter, Play, Status
from .gear import (
    Carried,
    Wielded,
    add_slugs,
    carried,
    change_item,
    part_with,
    receive,
    require_room,
    spend_scrap,
    worn_instead,
)
from .hero import Hero
from .trade import SLUGS
from .turns import able, action, at_ease, close_in, obedience_fault, own_turn, reach_fault, refuse
from .usage import LARGER

BEST_REPAIR: Final = 8


class Equip(Action):
    """Take a weapon in hand, which is free, or put on armour or a shield, which is an action."""

    verb = "equip"
    aliases = ("wield", "wear")

    item: Carried

    def run(self, table: Play) -> None:
        hero = able(table.game, self.actor)
        item = carried(hero, self.item)
        refuse("" if item.has_quality else f"{item.name} is no weapon, armour or shield.")
        refuse(tech_fault(hero, item) if item.strange else "")
        if item.is_weapon:
            own_turn(table.game, hero)
            table.emit(Wielded(hero.name, item.name))
            table.game.review(table, hero)
            return
        refuse(f"{hero.name} already wears {item.name}." if item.worn else "")
        with action(table, hero):
            for old in worn_instead(hero.items.values(), item):
                change_item(table, hero, old.name, "comes off", worn=False)
            change_item(table, hero, item.name, "goes on", worn=True)
            table.game.review(table, hero)


class Stow(Action):
    """Put away the weapon in hand, or take off armour or a shield."""

    verb = "stow"

    item: Carried

    def run(self, table: Play) -> None:
        hero = able(table.game, self.actor)
        if self.item == hero.weapon:
            own_turn(table.game, hero)
            table.emit(Wielded(hero.name, ""))
            table.game.review(table, hero)
            return
        refuse("" if carried(hero, self.item).worn else f"{self.item} is neither worn nor in hand.")
        with action(table, hero):
            change_item(table, hero, self.item, "comes off", worn=False)
            table.game.review(table, hero)


class Drop(Action):
    """Leave something behind."""

    verb = "drop"

    item: Carried
    count: Annotated[Positive, Typed.BARE] = 1

    def run(self, table: Play) -> None:
        part_with(table, able(table.game, self.actor), self.item, self.count, "drops")


def _belongings(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return [*game.get(said["actor"], Hero).items, SLUGS]


class Give(Action):
    """Hand an item, or Slugs, to another character. The GM may do it for the fallen."""

    verb = "give"

    item: Annotated[str, Pick("item", _belongings)]
    receiver: Annotated[Who, After("to")]
    count: Positive = 1

    def run(self, table: Play) -> None:
        game = table.game
        giver, receiver = game.get(self.actor, Hero), game.get(self.receiver, Hero)
        if receiver is giver or receiver.dead:
            raise AgainstTheRules("An item is given to another who lives.")
        if self.item == SLUGS:
            Pay(self.actor, self.count, self.receiver).run(table)
            return
        carried(giver, self.item, self.count)
        require_room(receiver, giver.items[self.item], self.count)
        if not giver.encounter and not receiver.encounter:
            receive(table, receiver, part_with(table, giver, self.item, self.count, "hands over"))
            return
        with action(table, giver):
            refuse(reach_fault(game, giver, receiver, "close"))
            close_in(table, giver, receiver, "close")
            receive(table, receiver, part_with(table, giver, self.item, self.count, "hands over"))


class Pay(Action):
    """Spend Slugs, or hand them to another character."""

    verb = "pay"

    slugs: Positive
    receiver: Annotated[Who, After("to")] = ""

    def run(self, table: Play) -> None:
        receiver = table.game.get(self.receiver, Hero) if self.receiver else None
        add_slugs(table, table.game.get(self.actor, Hero), -self.slugs)
        if receiver:
            add_slugs(table, receiver, self.slugs)


class Clear(Action):
    """Clear a jammed gun. It takes an action and no test."""

    verb = "clear"

    def run(self, table: Play) -> None:
        hero = able(table.game, self.actor)
        jammed = [name for name, it in hero.items.items() if it.jammed]
        refuse("" if jammed else f"{hero.name} has no jammed gun.")
        with action(table, hero):
            gun = hero.weapon if hero.weapon in jammed else jammed[0]
            change_item(table, hero, gun, "is cleared", jammed=False)


class Reload(Action):
    """Fill a Needler with another poison. The GM says how many new rounds there are."""

    verb = "reload"

    item: Carried
    poison: Annotated[Poison, After("with")] = ""
    rounds: Annotated[Count, Typed.GM_ONLY] = 0

    def run(self, table: Play) -> None:
        hero = able(table.game, self.actor)
        gun = carried(hero, self.item)
        refuse("" if gun.rounds else f"{gun.name} takes no rounds.")
        poison = look_up(table.game, Condition, self.poison or gun.poison or "Venom").name
        with action(table, hero):
            ammo = (gun.ammo or 0) + self.rounds
            how = f"holds {ammo} rounds of {poison}"
            change_item(table, hero, gun.name, how, ammo=ammo, poison=poison)


class Study(Action):
    """Work out a piece of Tech. An experiment is enough, but an advanced one takes an INT test."""

    verb = "study"

    item: Carried
    edge: Granted = None

    def run(self, table: Play) -> None:
        hero = able(table.game, self.actor)
        item = carried(hero, self.item)
        refuse("" if item.strange else f"{hero.name} already understands {item.name}.")
        with action(table, hero):
            if not item.advanced or take_test(table, hero, "INT", "", EDGES[self.edge]).success:
                change_item(table, hero, item.name, "is understood", strange=False)
                table.game.review(table, hero)


class Repair(Action):
    """Spend 1 Scrap and test INT to raise a weapon's or armour's quality die, to d8 at most."""

    verb = "repair"

    item: Carried
    edge: Granted = None

    def run(self, table: Play) -> None:
        hero = at_ease(table.game, self.actor, "repairs")
        item = carried(hero, self.item)
        if not item.has_quality or item.die is None:
            raise AgainstTheRules("Only weapons and armour have a quality die to repair.")
        if item.die >= BEST_REPAIR:
            raise AgainstTheRules(f"Repair raises quality to d8 at most; this is d{item.die}.")
        spend_scrap(table, hero, 1)
        if take_test(table, hero, "INT", "repair test", EDGES[self.edge]).success:
            die = LARGER[item.die]
            change_item(table, hero, item.name, f"is repaired to d{die}", die=die)
            table.game.review(table, hero)


def treatable(fighter: Fighter) -> list[Status]:
    found: list[Status] = []
    for status in fighter.statuses:
        if status.condition.until in ("treated", "woken"):
            found.append(status)
    return found


class Treat(Action):
    """Wash off acid, douse flames, treat a poisoned wound or wake a sleeper who is Close."""

    verb = "treat"
    aliases = ("wake",)

    patient: Annotated[Who, Typed.BARE] = ""

    def run(self, table: Play) -> None:
        game = table.game
        helper, patient = (
            game.get(self.actor, Fighter),
            game.get(self.patient or self.actor, Fighter),
        )
        refuse("" if treatable(patient) else f"{patient.name} has nothing that this would end.")
        with action(table, helper):
            refuse(obedience_fault(helper) or reach_fault(game, helper, patient, "close"))
            close_in(table, helper, patient, "close")
            patient.lose(table, treatable(patient))
