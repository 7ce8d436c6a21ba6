"""Readying a weapon: drawing it, reloading it, and changing its setting."""

from ...commands import Command
from ..events.gear import ModeSwitched, Reloaded, ReloadSeen, WeaponDrawn
from ..picks import Carried
from ..secrecy import emit_numbers, show
from ..state.fighter import Fighter
from ..state.gear import Ammo, Mode, spare
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, spend_action
from .carrying import lacks_item


class DrawWeapon(TurnAction, tag="Draw"):
    """Take a weapon in hand, or pick up one that was dropped."""

    verb = "draw"
    doing = "fighting"

    weapon: Carried

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        if reason := lacks_item(fighter, self.weapon):
            return reason
        item = fighter.items[self.weapon]
        if not item.skill or item.natural:
            return f"The {item.name} is no weapon to take in hand."
        return f"{self.actor} already holds the {item.name}." if fighter.held == item.name else None

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        show(table, fighter, fighter.items[self.weapon])
        table.emit(WeaponDrawn(self.actor, self.weapon))
        spend_action(table, fighter)

    def as_option(self, game: Wasteland) -> Command | None:
        """Options draw nothing that has run dry, or that can be thrown from the pack."""
        fighter = game.fighters[self.actor]
        weapon = fighter.items[self.weapon]
        return self if fighter.usable(weapon) and not weapon.thrown else None


class Reload(TurnAction):
    """Fill the weapon in hand from its spare rounds, of the same kind unless you name another."""

    verb = "reload"
    secret_for_enemies = True
    doing = "fighting"

    ammo: Ammo | None = None

    def _kind(self, fighter: Fighter) -> Ammo:
        """An empty gun takes another kind once its own has run out."""
        gun = fighter.weapon.name
        usual = fighter.ammo.get(gun, "standard")
        if self.ammo or fighter.stock[gun]:
            return self.ammo or usual
        left = fighter.spare_kinds(fighter.weapon)
        return left[0] if left and usual not in left else usual

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        gun, stock = fighter.weapon, fighter.stock
        if not gun.rounds:
            return f"{self.actor} holds nothing that takes ammunition."
        ammo = self._kind(fighter)
        if not stock.get(spare(gun.name, ammo)):
            return f"{self.actor} has no spare {ammo} rounds for the {gun.name}."
        if ammo == fighter.ammo.get(gun.name, "standard") and stock[gun.name] == gun.rounds:
            return f"The {gun.name} is full."
        return None

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        name, stock, ammo = fighter.weapon.name, fighter.stock, self._kind(fighter)
        new, old = spare(name, ammo), spare(name, fighter.ammo.get(name, "standard"))
        counts = {new: stock[new]}
        counts[old] = stock.get(old, 0) + stock[name]
        counts[name] = min(fighter.weapon.rounds, counts[new])
        counts[new] -= counts[name]
        emit_numbers(table, fighter, Reloaded(self.actor, name, ammo, counts))
        if fighter.sealed:
            table.emit(ReloadSeen(self.actor, name))
        spend_action(table, fighter)


class Switch(TurnAction):
    """Change the fire mode of the weapon in hand."""

    verb = "switch"
    doing = "fighting"

    mode: Mode

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        weapon = fighter.weapon
        if self.mode not in weapon.modes:
            return f"The {weapon.name} has no {self.mode} fire."
        if self.mode == fighter.mode_of(weapon):
            return f"The {weapon.name} is already set to {self.mode} fire."
        return None

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        table.emit(ModeSwitched(self.actor, fighter.weapon.name, self.mode))
        spend_action(table, fighter)
