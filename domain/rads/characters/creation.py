"""Making a Free Rad. Whatever the player does not choose is rolled."""

from collections.abc import Container, Iterable, Sequence
from typing import Annotated, TypeVar, cast

from ...commands import Command, NewName, Pick
from ...encounter import join_the_only_encounter
from ...text.names import spelled
from ..events.fighters import FreeRadArrived
from ..state.entries import ALWAYS_TO_HAND, RADKNIFE, Weapon
from ..state.terms import (
    APPROACHES,
    FULL_ENERGY,
    MOVES,
    SPECIALITIES,
    Approach,
    Speciality,
    TacticalMove,
)
from ..state.world import WEAPONS, RadsTable, RadsWorld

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


def armed(game: RadsWorld, names: Iterable[str]) -> tuple[Weapon, ...]:
    """The radknife, and then the weapons named."""
    weapons = dict.fromkeys(WEAPONS.get(game, name) for name in (RADKNIFE, *names))
    return tuple(it for it in weapons if it.name not in ALWAYS_TO_HAND)


def _approaches(_game: RadsWorld, _said: object) -> Iterable[str]:
    return APPROACHES


# A Pick, unlike a Literal, is typed after its own word, which tells best from worst.
Ranked = Annotated[str, Pick("approach", _approaches)]


class Create(Command):
    """Create a Free Rad. Whatever is left out is rolled."""

    verb = "create"
    routine = True
    makes_character = True

    name: NewName
    speciality: Speciality | None = None
    moves: tuple[TacticalMove, ...] = ()
    best: Ranked = ""
    worst: Ranked = ""
    job: NewName = ""
    gift: NewName = ""
    gear: tuple[Annotated[str, WEAPONS.pick], ...] = ()

    def check(self, game: RadsWorld) -> str | None:
        if len(self.moves) > 2 or len(set(self.moves)) < len(self.moves):
            return "A Free Rad knows two different tactical moves."
        if self.best and _approach(self.best) == _approach(self.worst):
            return "The best and worst approaches must differ."
        return None

    def run(self, table: RadsTable) -> None:
        name, gear = table.game.new_name(self.name), armed(table.game, self.gear)

        def rolled(purpose: str, results: Sequence[T], taken: Container[object] = ()) -> T:
            while (result := results[table.die(name, purpose, len(results)) - 1]) in taken:
                pass
            return result

        worst = _approach(self.worst)
        best = _approach(self.best) or rolled("best approach", _APPROACH_BY_D6, (worst,))
        worst = worst or rolled("worst approach", _APPROACH_BY_D6, (best,))
        job = self.job or rolled("day job", _JOBS)
        gift = self.gift or rolled("gift", _GIFTS, ("",))
        speciality = self.speciality or rolled("speciality", SPECIALITIES)
        moves: list[TacticalMove] = [*self.moves]
        while len(moves) < 2:
            moves.append(rolled("tactical move", MOVES, moves))
        known: tuple[TacticalMove, TacticalMove] = moves[0], moves[1]
        full = FULL_ENERGY
        table.emit(
            FreeRadArrived(name, speciality, known, best, worst, full, full, gear, job, gift)
        )
        join_the_only_encounter(table, table.game.rads[name])


def _approach(typed: str) -> Approach | None:
    return cast(Approach, spelled(typed, APPROACHES, "approach")) if typed else None
