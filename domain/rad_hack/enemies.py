"""Bringing in enemies: from the bestiary or improvised, by chance, and how they react."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from string import digits
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from msgspec import structs

from ..commands import After, Command, NewName, Pick, Suggest
from ..common.rulings import bring_in, join_the_only_encounter
from ..events import Event
from ..refusal import AgainstTheRules, NotUnderstood
from ..text.decoding import read_entry
from ..text.names import plain, resolve
from .amounts import read_amount
from .catalogue import Ability, Many, Model, Species, entries, find, look_up, names
from .companions import drone_name
from .creature import Creature, CreatureArrived, CreatureMeasured
from .effects import BANDS, Band, Count, Effect, Entry, Move, Positive
from .fighter import Play
from .gear import roll_amount
from .hero import Hero
from .learning import roll_ability

if TYPE_CHECKING:
    from .game import RadHack

MOST_AP: Final = 10
_SHIELDS = {None: 0, "small": 2, "large": 4}
_WASTES = "The wasteland"
_REACTIONS = (
    "flees",
    "avoids the party",
    "trades",
    "helps",
    "takes them for friends",
    "tricks them",
    "calls reinforcements",
    "tries to capture, kill or eat them",
)
Shield = Literal["small", "large"]


class EnemyEntry(Entry):
    """A name in the bestiary is that creature; what is given here takes the place of its own."""

    name: str
    hd: Many | None = None
    count: Many = 1
    hp: Positive | None = None
    ap: Count | None = None
    ranged: bool = False
    hidden: bool = False
    creature: str = ""
    at: Band = "close"
    damage: str = ""
    explodes: bool = False
    shield: Shield | None = None
    machine: bool = False
    human: bool = False

    def __post_init__(self) -> None:
        read_amount(self.damage or 0)

    def species(self, game: RadHack) -> Species:
        if self.creature:
            return look_up(game, Species, self.creature)
        if species := find(game, Species, self.name):
            return species
        if self.hd is None:
            bestiary = {plain(name): name for name in names(game, Species)}
            if near := get_close_matches(plain(self.name), bestiary, 1, 0.8):
                raise NotUnderstood(
                    f"Did you mean {bestiary[near[0]]}? For a {self.name} of your own, give its hd."
                )
        return Species(self.name, self.hd or 1)

    def arrive(self, table: Play) -> list[Creature]:
        game = table.game
        species = self.species(game) if game.content else _species(self, type(game))
        arrived: list[Creature] = []
        if self.hidden:
            _require_own_name(game, self.name)
        for name in game.next_names(self.name, self.count):
            if self.hidden:
                bring_in(table, True, self._spawn, table, name, species)
            else:
                self._spawn(table, name, species)
            arrived.append(game.named[name])
        return arrived

    def _spawn(self, table: Play, who: str, species: Species) -> None:
        hd = self.hd or species.hd
        if isinstance(hd, str):
            hd = min(100, max(1, roll_amount(table, who, "hit dice", hd)))
        moves = species.moves
        abilities: list[Ability] = []
        if self.ranged or self.damage or self.explodes:
            moves = (_own_attack(self.ranged, self.damage, self.explodes),)
        elif species.one_move and moves:
            moves = (moves[table.die(who, "weapon", len(moves)) - 1],)
        for _ in range(species.mutations):
            abilities.append(roll_ability(table, who, "mutation", abilities))
        trait = species.trait
        table.emit(
            CreatureArrived(
                who,
                hd,
                BANDS.index(self.at),
                self.machine or species.machine,
                moves,
                trait and structs.replace(trait, name=trait.name or species.name),
                tuple(abilities),
                4 if abilities else 0,
                species.on_meeting,
                species.on_defeat,
                self.human or species.human,
            )
        )
        hp = self.hp or species.hp or sum(table.roll(who, "hit points", (8,) * hd, True))
        ap = species.ap if self.ap is None else self.ap
        if ap is None or self.shield:
            ap = min(MOST_AP, (hd - 1 if ap is None else ap) + _SHIELDS[self.shield])
        table.seal(CreatureMeasured(who, hp, ap, species.hostile, species.notes))


def _require_own_name(game: RadHack, name: str) -> None:
    """A player's Moped would be called Moped 2, and so tell of a hidden creature called Moped."""
    stems = plain(name), plain(name).rstrip(digits).rstrip()
    for theirs in (*names(game, Model), *map(drone_name, game.each(Hero))):
        if plain(theirs) in stems:
            raise AgainstTheRules(
                f"A hidden creature cannot be called {name}: players bring in a {theirs} of their "
                "own under that name, and its number would give this one away."
            )


@lru_cache(maxsize=256)
def _species(entry: EnemyEntry, game: type[RadHack]) -> Species:
    """With none of the GM's own creatures about, an entry always means the same."""
    return entry.species(game())


@lru_cache(maxsize=256)
def _own_attack(ranged: bool, damage: str, explodes: bool) -> Move:
    hit = (Effect(damage=damage or "H", flags=("explode",) * explodes),) * bool(damage or explodes)
    if ranged:
        return Move((Effect("ranged", then=hit),), "a ranged attack", "foe", "far-away")
    return Move((Effect("melee", then=hit),), "a melee attack", "foe")


def _bestiary(game: RadHack) -> list[str]:
    return names(game, Species)


class Add(Command):
    """Add enemies from the bestiary or, with `hd`, of your own. They join the fight under way,
    unless they are hidden."""

    verb = "add"

    name: Annotated[NewName, Suggest(_bestiary)]
    hd: Many | None = None
    count: Many = 1
    hp: Positive | None = None
    ap: Count | None = None
    ranged: bool = False
    hidden: bool = False
    creature: Annotated[NewName, After("like"), Suggest(_bestiary)] = ""
    at: Band = "close"
    damage: str = ""
    explodes: bool = False
    shield: Annotated[str, After("shield")] = ""
    machine: bool = False
    human: bool = False

    def run(self, table: Play) -> None:
        entry = read_entry({**structs.asdict(self), "shield": self.shield or None}, EnemyEntry)
        known = find(table.game, Species, self.name)
        for enemy in structs.replace(entry, name=known.name if known else self.name).arrive(table):
            join_the_only_encounter(table, enemy)

    def is_secret(self, game: Any) -> bool:
        return True


class WandererRolled(Event):
    creature: str

    def tell(self) -> str:
        if not self.creature:
            return "Nothing turns up."
        return f"Within the next Minute something turns up: {self.creature}, or a distraction."


class Wander(Command):
    """Roll in secret for a random encounter: every 15 minutes of play, or after a noise."""

    verb = "wander"

    def run(self, table: Play) -> None:
        creature = ""
        if table.die(_WASTES, "random encounter", 4, secret=True) <= 2:
            bestiary = entries(table.game, Species)
            creature = bestiary[table.die(_WASTES, "creature", len(bestiary), secret=True) - 1].name
        table.seal(WandererRolled(creature))


class Reacted(Event):
    who: str
    reactions: tuple[str, ...]

    def tell(self) -> str:
        return f"{self.who} {', then '.join(self.reactions)}."


def _creatures(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return [name for name, it in game.named.items() if type(it) is Creature]


class React(Command):
    """Roll in secret how a creature with no set attitude takes to the party. It may be hidden."""

    verb = "reaction"

    who: Annotated[str, Pick("creature", _creatures)]

    def run(self, table: Play) -> None:
        who = resolve(self.who, _creatures(table.game, {}), "creature")
        faces = [8] if table.game.named[who].hostile else list[int]()
        while not faces or faces[-1] in (1, 6):
            faces.append(table.die(who, "reaction", 8, secret=True))
        table.seal(Reacted(who, tuple(_REACTIONS[face - 1] for face in faces)))

    def is_secret(self, game: Any) -> bool:
        return True
