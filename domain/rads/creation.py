"""Making a Free Rad. Whatever the player does not choose is rolled."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from ..commands import Command, NewName, Pick
from ..common.rulings import join_the_only_encounter
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import spelled
from .catalogue import DEBRIS, RADKNIFE, UNARMED, Weapon, weapon_names, weapons
from .free_rad import FreeRad, FreeRadArrived
from .terms import APPROACHES, FULL_ENERGY, MOVES, SPECIALITIES, Approach, Speciality, TacticalMove

T = TypeVar("T")

_JOBS = (
    "law enforcement",
    "driver",
    "bureaucrat",
    "medic",
    "tradesman",
    "performer",
    "criminal",
    "journalist",
)
_GIFTS = ("warding", "illusion", "wildspeech", "compulsion", "divination", "")
_APPROACH_BY_D6: tuple[Approach, ...] = tuple(approach for approach in APPROACHES for _ in range(2))


def armed(game: Any, names: Iterable[str]) -> tuple[Weapon, ...]:
    """The radknife, and then the weapons named."""
    known = weapons(game)
    carried = dict.fromkeys([RADKNIFE, *[spelled(name, known, "weapon") for name in names]])
    return tuple([known[name] for name in carried if name not in (UNARMED, DEBRIS)])


def bring(table: Table[Any], arrival: FreeRadArrived) -> FreeRad:
    table.emit(arrival)
    rad: FreeRad = table.game.named[arrival.who]
    if fault := rad.fault():
        raise AgainstTheRules(fault)
    return rad


def _approaches(_game: Any, _said: Mapping[str, Any]) -> Iterable[str]:
    return APPROACHES


# Picked, so that each is typed after its own word.
Ranked = Annotated[str, Pick("approach", _approaches)]


class Create(Command):
    """Create a Free Rad. Whatever is left out is rolled."""

    verb = "create"

    name: NewName
    speciality: Speciality | None = None
    moves: tuple[TacticalMove, ...] = ()
    best: Ranked = ""
    worst: Ranked = ""
    job: NewName = ""
    gift: NewName = ""
    gear: tuple[Annotated[str, Pick("weapon", weapon_names)], ...] = ()

    def run(self, table: Table[Any]) -> None:
        name, gear = table.game.new_name(self.name), armed(table.game, self.gear)
        if len(self.moves) > 2 or len(set(self.moves)) < len(self.moves):
            raise AgainstTheRules("A Free Rad knows two different tactical moves.")
        if self.best and self.best == self.worst:
            raise AgainstTheRules("The best and worst approaches must differ.")

        def rolled(purpose: str, results: Sequence[T], taken: Container[object] = ()) -> T:
            while (result := results[table.die(name, purpose, len(results)) - 1]) in taken:
                pass
            return result

        def approach(typed: str, purpose: str, taken: str) -> Approach:
            chosen = spelled(typed, APPROACHES, "approach") if typed else ""
            given: list[Approach] = [it for it in APPROACHES if it == chosen]
            return given[0] if given else rolled(purpose, _APPROACH_BY_D6, (taken,))

        best = approach(self.best, "best approach", self.worst)
        worst = approach(self.worst, "worst approach", best)
        job = self.job or rolled("day job", _JOBS)
        gift = self.gift or rolled("gift", _GIFTS, ("",))
        speciality = self.speciality or rolled("speciality", SPECIALITIES)
        moves: list[TacticalMove] = [*self.moves]
        while len(moves) < 2:
            moves.append(rolled("tactical move", MOVES, moves))
        arrival = FreeRadArrived(
            name,
            speciality,
            (moves[0], moves[1]),
            best,
            worst,
            FULL_ENERGY,
            FULL_ENERGY,
            gear,
            job,
            gift,
        )
        join_the_only_encounter(table, bring(table, arrival))
