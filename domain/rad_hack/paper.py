"""Characters that already exist on paper, in a scenario file or typed in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import field, structs

from ..commands import Command, NewName
from ..common.rulings import join_the_only_encounter
from ..refusal import AgainstTheRules
from ..text.decoding import read_entry
from ..text.names import tidy
from .burdens import review
from .catalogue import Ability, Arms, Class, ClassName, Die, Item, Many, Profession, look_up
from .creation import Create, Learnt, Trade
from .effects import BANDS, STATS, Band, Condition, Count, Entry, Positive
from .fighter import Play
from .gear import free_name, worn_instead
from .hero import Hero, HeroArrived, Level
from .trade import Listed
from .turns import refuse

if TYPE_CHECKING:
    from .game import RadHack


class ItemEntry(Entry):
    item: str
    name: str = ""
    die: Die | None = None
    count: Many = 1
    rounds: Count = 6
    poison: str = ""

    def build(self, game: RadHack, beside: list[Item]) -> Item:
        """On a sheet, a quality die that is not given is a d6."""
        item = look_up(game, Item, self.item)
        refuse(f"List each {item.name} by itself." if self.count > 1 and item.has_quality else "")
        die = self.die if self.die is not None else 6 if item.has_quality else item.usage or None
        poison = self.poison or next(iter(item.loads), "")
        return structs.replace(
            item,
            name=free_name([it.name for it in beside], tidy(self.name or item.name)),
            die=die,
            count=self.count,
            worn=item.is_armour and not worn_instead(beside, item),
            ammo=self.rounds if item.rounds else None,
            poison=poison and look_up(game, Condition, poison).name,
        )


class StatsEntry(Entry):
    STR: Count = 10
    DEX: Count = 10
    CON: Count = 10
    INT: Count = 10
    WIS: Count = 10
    CHA: Count = 10


class HeroEntry(Entry):
    """Without `hp`, the character is rolled up as by `create`."""

    name: str
    hp: Positive | None = None
    kind: ClassName = field(name="class", default="Human")
    stats: StatsEntry | None = None
    level: Level = 1
    gear: tuple[str | ItemEntry, ...] = ()
    slugs: Count = 0
    arms: Arms | None = None
    profession: str = ""
    abilities: tuple[str, ...] = ()
    ability_die: Literal[4, 6, 8, 10, 12, 20] = 4
    at: Band = "close"
    player: str = ""

    def arrive(self, table: Play) -> Hero:
        game = table.game
        if self.hp is None:
            if self.stats or self.gear or self.slugs or self.level > 1:
                raise AgainstTheRules(f"Give {self.name} hp, or nothing that would be rolled.")
            kind, abilities = self.kind, self.abilities
            return Create(self.name, kind, False, self.arms, self.profession, (), abilities).make(
                table
            )
        name = game.new_name(self.name)
        # A playtest sets the same sheets up thousands of times.
        known = None if game.content else _known.get(self)
        arrival, burdened = known or (self._arrival(game, name, self.hp), True)
        table.emit(arrival)
        hero: Hero = game.named[name]
        if burdened:
            before = len(table.events)
            review(table, hero)
            _check_load(hero)
            if not game.content and len(_known) < _MOST_KNOWN:
                _known[self] = arrival, len(table.events) > before
        return hero

    def _arrival(self, game: RadHack, name: str, hp: int) -> HeroArrived:
        calling, items = look_up(game, Class, self.kind), list[Item]()
        for entry in self.gear:
            items.append((ItemEntry(entry) if isinstance(entry, str) else entry).build(game, items))
        abilities = tuple({look_up(game, Ability, it): None for it in self.abilities})
        _check_abilities(calling, abilities)
        refuse("Only a Human has a profession." if self.profession and self.kind != "Human" else "")
        stats = self.stats or StatsEntry()
        weapon = next((it for it in items if it.is_weapon), None)
        arms = self.arms or ("ranged" if weapon and weapon.kind == "ranged" else "melee")
        if self.kind == "Mutant" and stats.STR != stats.DEX:
            arms = "melee" if stats.STR > stats.DEX else "ranged"
        powered = any(it.kind == "pack" for it in items)
        worn = [it.ap for it in items if it.worn and it.die and (powered or not it.powered)]
        return HeroArrived(
            name,
            calling,
            self.level,
            structs.astuple(stats),
            hp,
            calling.own_ap + sum(worn),
            tuple(items),
            weapon.name if weapon else "",
            self.slugs,
            arms,
            self.profession and look_up(game, Profession, self.profession).name,
            abilities,
            self.ability_die if abilities or calling.learns else 0,
            self.kind == "Psionic",
            -BANDS.index(self.at),
        )


_MOST_KNOWN = 256
_known: dict[HeroEntry, tuple[HeroArrived, bool]] = {}
"""Each sheet's arrival, and whether its gear brings conditions."""


def _check_abilities(calling: Class, abilities: tuple[Ability, ...]) -> None:
    for kind in ("mutation", "module", "power"):
        own = kind == calling.learns
        most = calling.most_abilities if own else 5 * (kind == "mutation" and not calling.machine)
        if sum(it.kind == kind for it in abilities) > most:
            raise AgainstTheRules(
                f"A {calling.name} holds {f'at most {most}' if most else 'no'} {kind}s."
            )


def _check_load(hero: Hero) -> None:
    if hero.load() > hero.load_limits()[1]:
        raise AgainstTheRules(f"{hero.name} cannot carry more than twice their STR in items.")


class Enter(Command):
    """Copy in a character from paper. The six `stats` go from STR to CHA."""

    verb = "enter"

    name: NewName
    kind: ClassName = "Human"
    hp: Positive | None = None
    stats: tuple[Count, ...] = ()
    level: Level = 1
    slugs: Count = 0
    arms: Arms | None = None
    profession: Trade = ""
    abilities: tuple[Learnt, ...] = ()
    die: int = 4
    gear: tuple[Listed, ...] = ()

    def run(self, table: Play) -> None:
        if self.hp is None or len(self.stats) != len(STATS):
            raise AgainstTheRules("Give hp and six stats, as in: hp 9 stats 12 14 9 10 11 8")
        sheet = structs.asdict(self)
        sheet["class"], sheet["ability_die"] = sheet.pop("kind"), sheet.pop("die")
        sheet["stats"] = dict(zip(STATS, self.stats, strict=True))
        join_the_only_encounter(table, read_entry(sheet, HeroEntry).arrive(table))
