"""What characters do with their gear, short of using it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final

from ...commands import Action, After, Command, Pick, Typed, Who
from ..book.effects import USUAL_POISON, Count, Positive
from ..book.entries import SCRAP, SLUGS
from ..core.burdens import review
from ..core.d20 import passes
from ..core.modifiers import GRANTED, Granted, Situation
from ..core.turns import cannot_act, cannot_reach, close_in, end_action, not_at_ease, unable
from ..state.catalogues import CONDITIONS, PoisonName
from ..state.hero import Hero
from ..state.wasteland import Play, Wasteland
from .inventory import (
    Carried,
    add_slugs,
    cannot_carry,
    cannot_pay,
    change_item,
    lacks,
    part_with,
    receive,
    spend_scrap,
    tech_is_idle,
    wield,
    worn_instead,
)
from .usage import LARGER

BEST_REPAIR: Final = 8


class Equip(Action):
    """Take a weapon in hand, which is free, or put on armour or a shield, which is an action."""

    verb = "equip"
    aliases = ("wield", "wear")

    item: Carried

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := cannot_act(game, hero) or lacks(hero, self.item):
            return reason
        item = hero.items[self.item]
        if not item.has_quality:
            return f"{item.name} is no weapon, armour or shield."
        if item.worn:
            return f"{hero.name} already wears {item.name}."
        return tech_is_idle(hero, item) if item.strange else None

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        item = hero.items[self.item]
        if item.is_weapon:
            wield(table, hero, item.name)
            return
        for old in worn_instead(hero.items.values(), item):
            change_item(table, hero, old.name, "comes off", worn=False)
        change_item(table, hero, item.name, "goes on", worn=True)
        review(table, hero)
        end_action(table, hero)


class Stow(Action):
    """Put away the weapon in hand, or take off armour or a shield."""

    verb = "stow"

    item: Carried

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := cannot_act(game, hero) or lacks(hero, self.item):
            return reason
        if self.item != hero.weapon and not hero.items[self.item].worn:
            return f"{self.item} is neither worn nor in hand."
        return None

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        if self.item == hero.weapon:
            wield(table, hero, "")
            return
        change_item(table, hero, self.item, "comes off", worn=False)
        review(table, hero)
        end_action(table, hero)


class Drop(Action):
    """Leave something behind."""

    verb = "drop"

    item: Carried
    count: Annotated[Positive, Typed.BARE] = 1

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        return unable(hero) or lacks(hero, self.item, self.count)

    def run(self, table: Play) -> None:
        part_with(table, table.game.the(self.actor, Hero), self.item, self.count, "drops")


def _belongings(game: Wasteland, said: Mapping[str, str]) -> Iterable[str]:
    return [*game.get(said["actor"], Hero).items, SLUGS]


class Give(Action):
    """Hand an item, or Slugs, to another character. The GM may do it for the fallen."""

    verb = "give"

    item: Annotated[str, Pick("item", _belongings)]
    receiver: Annotated[Who, After("to")]
    count: Positive = 1

    def check(self, game: Wasteland) -> str | None:
        giver, receiver = game.get(self.actor, Hero), game.get(self.receiver, Hero)
        if receiver is giver or receiver.dead:
            return "An item is given to another who lives."
        if self.item == SLUGS:
            return cannot_pay(giver, self.count)
        reason = lacks(giver, self.item, self.count)
        reason = reason or cannot_carry(receiver, giver.items[self.item], self.count)
        if giver.encounter or receiver.encounter:
            return reason or cannot_act(game, giver) or cannot_reach(game, giver, receiver, "close")
        return reason

    def run(self, table: Play) -> None:
        if self.item == SLUGS:
            Pay(self.actor, self.count, self.receiver).run(table)
            return
        giver, receiver = table.game.the(self.actor, Hero), table.game.the(self.receiver, Hero)
        if giver.encounter:
            close_in(table, giver, receiver, "close")
        receive(table, receiver, part_with(table, giver, self.item, self.count, "hands over"))
        end_action(table, giver)


class Pay(Action):
    """Spend Slugs, or hand them to another character."""

    verb = "pay"

    slugs: Positive
    receiver: Annotated[Who, After("to")] = ""

    def check(self, game: Wasteland) -> str | None:
        game.get(self.receiver or self.actor, Hero)
        return cannot_pay(game.get(self.actor, Hero), self.slugs)

    def run(self, table: Play) -> None:
        add_slugs(table, table.game.the(self.actor, Hero), -self.slugs)
        if self.receiver:
            add_slugs(table, table.game.the(self.receiver, Hero), self.slugs)


class Clear(Action):
    """Clear a jammed gun. It takes an action and no test."""

    verb = "clear"

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if not any(it.jammed for it in hero.items.values()):
            return f"{hero.name} has no jammed gun."
        return cannot_act(game, hero)

    def as_option(self, game: Wasteland) -> Command | None:
        """In a fight, the options clear only the gun in hand."""
        hero = game.the(self.actor, Hero)
        gun = hero.weapon_called(hero.weapon)
        return self if not hero.encounter or (gun and gun.jammed) else None

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        jammed = [name for name, it in hero.items.items() if it.jammed]
        gun = hero.weapon if hero.weapon in jammed else jammed[0]
        change_item(table, hero, gun, "is cleared", jammed=False)
        end_action(table, hero)


class Reload(Action):
    """Fill a Needler with another poison. The GM says how many new rounds there are."""

    verb = "reload"

    item: Carried
    poison: Annotated[PoisonName, After("with")] = ""
    rounds: Annotated[Count, Typed.GM_ONLY] = 0

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := cannot_act(game, hero) or lacks(hero, self.item):
            return reason
        return None if hero.items[self.item].rounds else f"{self.item} takes no rounds."

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        gun = hero.items[self.item]
        poison = CONDITIONS.get(table.game, self.poison or gun.poison or USUAL_POISON).name
        ammo = (gun.ammo or 0) + self.rounds
        how = f"holds {ammo} rounds of {poison}"
        change_item(table, hero, gun.name, how, ammo=ammo, poison=poison)
        end_action(table, hero)


class Study(Action):
    """Work out a piece of Tech. An experiment is enough, but an advanced one takes an INT test."""

    verb = "study"

    item: Carried
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := cannot_act(game, hero) or lacks(hero, self.item):
            return reason
        strange = hero.items[self.item].strange
        return None if strange else f"{hero.name} already understands {self.item}."

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        test = Situation("INT", edges=GRANTED[self.edge])
        if not hero.items[self.item].advanced or passes(table, hero, test):
            change_item(table, hero, self.item, "is understood", strange=False)
            review(table, hero)
        end_action(table, hero)


class Repair(Action):
    """Spend 1 Scrap and test INT to raise a weapon's or armour's quality die, to d8 at most."""

    verb = "repair"

    item: Carried
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := not_at_ease(hero, "repairs") or lacks(hero, self.item):
            return reason
        item = hero.items[self.item]
        if not item.has_quality or item.die is None:
            return "Only weapons and armour have a quality die to repair."
        if item.die >= BEST_REPAIR:
            return f"Repair raises quality to d8 at most; this is d{item.die}."
        return lacks(hero, SCRAP)

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        spend_scrap(table, hero, 1)
        if passes(table, hero, Situation("INT", "repair test", edges=GRANTED[self.edge])):
            die = LARGER[hero.items[self.item].die or 0]
            change_item(table, hero, self.item, f"is repaired to d{die}", die=die)
            review(table, hero)
