"""Characters that already exist on paper, in a scenario file or typed in."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import field, structs

from ...commands import Command, Label, NewName, Typed
from ...encounter import join_the_only_encounter
from ...refusal import AgainstTheRules
from ...scenario import Entry, Step, emitting
from ...text.decoding import at, read_entry
from ...text.names import tidy
from ..book.effects import BANDS, STATS, Band, Count, Positive
from ..book.entries import Ability, Arms, Class, ClassName, Die, Item, Many
from ..core.burdens import overdue
from ..gear.inventory import add_slugs, free_name, receive, stack, worn_instead
from ..state.catalogues import (
    ABILITIES,
    CLASSES,
    CONDITIONS,
    ITEMS,
    PROFESSIONS,
    AbilityName,
    ItemName,
    ProfessionName,
)
from ..state.hero import Hero, HeroArrived, Level
from ..state.wasteland import Play, Wasteland
from .creation import Create
from .outfitting import buy_kit, rise_to


class ItemEntry(Entry):
    item: str
    name: str = ""
    die: Die | None = None
    count: Many = 1
    rounds: Count = 6
    poison: str = ""

    def build(self, game: Wasteland) -> Item:
        """On a sheet, a quality die that is not given is a d6."""
        item = ITEMS.get(game, self.item)
        if self.count > 1 and item.has_quality:
            raise AgainstTheRules(f"List each {item.name} by itself.")
        die = self.die if self.die is not None else 6 if item.has_quality else item.usage or None
        poison = self.poison or next(iter(item.loads), "")
        return structs.replace(
            item,
            name=tidy(self.name or item.name),
            die=die,
            count=self.count,
            ammo=self.rounds if item.rounds else None,
            poison=poison and CONDITIONS.get(game, poison).name,
        )


class StatsEntry(Entry):
    STR: Count = 10
    DEX: Count = 10
    CON: Count = 10
    INT: Count = 10
    WIS: Count = 10
    CHA: Count = 10


class HeroEntry(Entry):
    """Without `hp`, the character is rolled up as by `create`, and rises to `level`.

    They then get their `gear` or, with none and unless `kit` is off, buy some.
    """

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
    kit: bool = True

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        if self.hp is None:
            if self.stats:
                raise AgainstTheRules(f"Give {self.name} hp too, or leave the stats to be rolled.")
            create = Create(
                self.name, self.kind, False, self.arms, self.profession, (), self.abilities
            )
            if reason := create.check(game):
                raise AgainstTheRules(reason)
            yield partial(self._roll_up, create, self._items(game))
            return
        arrival = self._arrival(game, game.new_name(self.name), self.hp)
        yield emitting(arrival)
        hero = game.the(arrival.who, Hero)
        yield from map(emitting, overdue(game, hero))
        if hero.load() > hero.load_limits()[1]:
            raise AgainstTheRules(f"{hero.name} cannot carry more than twice their STR in items.")

    def _roll_up(self, create: Create, items: list[Item], table: Play) -> None:
        hero = create.make(table)
        rise_to(table, hero, self.level)
        add_slugs(table, hero, self.slugs)
        for item in items:
            receive(table, hero, structs.replace(item, worn=False))
        if self.kit and not items:
            buy_kit(table, hero)

    def _items(self, game: Wasteland) -> list[Item]:
        items: list[Item] = []
        for n, entry in enumerate(self.gear, 1):
            with at(f"gear[{n}]"):
                _pack(items, (ItemEntry(entry) if isinstance(entry, str) else entry).build(game))
        return items

    def _arrival(self, game: Wasteland, name: str, hp: int) -> HeroArrived:
        calling, items = CLASSES.get(game, self.kind), self._items(game)
        abilities = tuple({ABILITIES.get(game, it): None for it in self.abilities})
        _check_abilities(calling, abilities)
        if self.profession and self.kind != "Human":
            raise AgainstTheRules("Only a Human has a profession.")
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
            self.profession and PROFESSIONS.get(game, self.profession).name,
            abilities,
            self.ability_die if abilities or calling.learns else 0,
            self.kind == "Psionic",
            -BANDS.index(self.at),
        )


def _pack(items: list[Item], item: Item) -> None:
    """Like things stack, and the first armour of each kind is worn."""
    for n, held in enumerate(items):
        if both := stack(held, item):
            items[n] = both
            return
    name, worn = free_name([it.name for it in items], item.name), not worn_instead(items, item)
    items.append(structs.replace(item, name=name, worn=worn and item.is_armour))


def _check_abilities(calling: Class, abilities: tuple[Ability, ...]) -> None:
    for kind in ("mutation", "module", "power"):
        most = calling.most_held(kind)
        if sum(it.kind == kind for it in abilities) > most:
            raise AgainstTheRules(
                f"A {calling.name} holds {f'at most {most}' if most else 'no'} {kind}s."
            )


class Enter(Command):
    """Copy in a character from paper. The six `stats` go from STR to CHA."""

    verb = "enter"
    routine = True
    makes_character = True

    name: NewName
    kind: Annotated[ClassName, Label("Class")] = "Human"
    hp: Positive | None = None
    stats: Annotated[tuple[Count, ...], Label("Stats", STATS)] = ()
    level: Level = 1
    slugs: Count = 0
    arms: Arms | None = None
    profession: ProfessionName = ""
    abilities: tuple[AbilityName, ...] = ()
    die: Annotated[int, Label("Ability die, in sides")] = 4
    gear: Annotated[tuple[ItemName, ...], Typed.COUNTED] = ()

    def check(self, game: Wasteland) -> str | None:
        if self.hp is None or len(self.stats) != len(STATS):
            return "Give hp and six stats, as in: hp 9 stats 12 14 9 10 11 8"
        return None

    def run(self, table: Play) -> None:
        sheet = structs.asdict(self)
        sheet["class"], sheet["ability_die"] = sheet.pop("kind"), sheet.pop("die")
        sheet["stats"] = dict(zip(STATS, self.stats, strict=True))
        for step in read_entry(sheet, HeroEntry).arrivals(table.game):
            step(table)
        join_the_only_encounter(table, table.game.the(tidy(self.name), Hero))
