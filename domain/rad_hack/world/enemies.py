"""Bringing in creatures, from the bestiary or improvised."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from string import digits
from typing import Annotated, Final, Literal, get_args

from msgspec import structs

from ...commands import After, NewName, one_of
from ...kit.spawning import Adding, Crowd, spawning
from ...refusal import AgainstTheRules, NotUnderstood
from ...scenario import Entry, Step
from ...text.decoding import read_entry
from ...text.names import plain, without_number
from ..book.amounts import read_amount
from ..book.effects import BANDS, Band, Count, Effect, Move, Positive
from ..book.entries import Ability, Many, Species
from ..characters.companions import drone_name
from ..characters.learning import roll_ability
from ..core.throws import roll_amount
from ..state.catalogues import BESTIARY, MODELS
from ..state.creature import Creature, CreatureArrived, CreatureEndowed, CreatureMeasured
from ..state.hero import Hero
from ..state.wasteland import Play, Wasteland

MOST_AP: Final = 10
_SHIELDS = {None: 0, "small": 2, "large": 4}
Shield = Literal["small", "large"]


class EnemyEntry(Entry):
    """A name in the bestiary is that creature; what is given here takes the place of its own."""

    name: str
    hd: Many | None = None
    count: Crowd = 1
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

    def species(self, game: Wasteland) -> Species:
        if self.creature:
            return BESTIARY.get(game, self.creature)
        if species := BESTIARY.find(game, self.name):
            return species
        if self.hd is None:
            bestiary = {plain(name): name for name in BESTIARY.names(game)}
            if near := get_close_matches(plain(self.name), bestiary, 1, 0.8):
                raise NotUnderstood(
                    f"Did you mean {bestiary[near[0]]}? For a {self.name} of your own, give its hd."
                )
        return Species(self.name, self.hd or 1)

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        species = self.species(game)
        if self.ranged or self.damage or self.explodes:
            species = structs.replace(species, moves=(self._own_attack(),), one_move=False)
        if species.trait and not species.trait.name:
            # The trait is named when it bears on a roll, and must not give the species away.
            species = structs.replace(
                species, trait=structs.replace(species.trait, name="its nature")
            )
        if self.hidden:
            _require_own_name(game, self.name)
        return spawning(
            game,
            self.name,
            self.count,
            self.hidden,
            lambda who: [partial(self._spawn, who, species)],
        )

    def _own_attack(self) -> Move:
        damage = Effect(damage=self.damage or "H", flags=("explode",) if self.explodes else ())
        hit = (damage,) if self.damage or self.explodes else ()
        if self.ranged:
            return Move((Effect("ranged", then=hit),), "a ranged attack", "foe", "far-away")
        return Move((Effect("melee", then=hit),), "a melee attack", "foe")

    def _spawn(self, who: str, species: Species, table: Play) -> None:
        hd = self.hd or species.hd
        if isinstance(hd, str):
            hd = min(100, max(1, roll_amount(table, who, "hit dice", hd)))
        machine, human = self.machine or species.machine, self.human or species.human
        table.emit(CreatureArrived(who, hd, BANDS.index(self.at), machine, human=human))
        self.measure(table, who, species, hd)

    def measure(self, table: Play, who: str, species: Species, hd: int) -> None:
        hp = self.hp or species.hp or sum(table.roll(who, "hit points", (8,) * hd, secret=True))
        ap = species.ap if self.ap is None else self.ap
        ap = min(MOST_AP, hd - 1) if ap is None else ap
        ap = max(ap, min(MOST_AP, ap + _SHIELDS[self.shield]))
        table.seal(CreatureMeasured(who, hp, ap, species.hostile, species.notes))
        if (gifts := _roll_gifts(table, who, species)) != CreatureEndowed(who):
            table.seal(gifts)


def imagine(table: Play, creature: Creature) -> None:
    """Guess its secrets: it is taken for what its name says, or else for a plain creature of its
    HD."""
    kind = without_number(creature.name)
    species = BESTIARY.find(table.game, kind) or Species(kind, creature.level)
    EnemyEntry(kind).measure(table, creature.name, species, creature.level)


def _roll_gifts(table: Play, who: str, species: Species) -> CreatureEndowed:
    moves = species.moves
    abilities: tuple[Ability, ...] = ()
    if species.one_move and moves:
        moves = (moves[table.die(who, "weapon", len(moves), secret=True) - 1],)
    for _ in range(species.mutations):
        abilities += (roll_ability(table, who, "mutation", abilities, secret=True),)
    die = 4 if abilities else 0
    return CreatureEndowed(
        who, moves, species.trait, abilities, die, species.on_meeting, species.on_defeat
    )


def _require_own_name(game: Wasteland, name: str) -> None:
    """A player's Moped would be called Moped 2, and so tell of a hidden creature called Moped."""
    stems = plain(name), plain(name).rstrip(digits).rstrip()
    for theirs in (*MODELS.names(game), *map(drone_name, game.each(Hero))):
        if plain(theirs) in stems:
            raise AgainstTheRules(
                f"A hidden creature cannot be called {name}: players bring in a {theirs} of their "
                "own under that name, and its number would give this one away."
            )


class Add(Adding):
    """Add enemies from the bestiary or, with `hd`, of your own. They join the fight under way,
    unless they are hidden."""

    verb = "add"

    name: Annotated[NewName, BESTIARY.suggest]
    hd: Many | None = None
    count: Crowd = 1
    hp: Positive | None = None
    ap: Count | None = None
    ranged: bool = False
    hidden: bool = False
    creature: Annotated[NewName, After("like"), BESTIARY.suggest] = ""
    at: Band = "close"
    damage: str = ""
    explodes: bool = False
    shield: Annotated[str, After("shield"), one_of(*get_args(Shield))] = ""
    machine: bool = False
    human: bool = False

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        if not (self.hd or self.hp or self.creature):
            BESTIARY.require(game, self.name, f"give its hd: add {self.name} hd 1")
        known = BESTIARY.find(game, self.name)
        said = {"name": known.name if known else self.name, "shield": self.shield or None}
        return read_entry(structs.asdict(self) | said, EnemyEntry).arrivals(game)
