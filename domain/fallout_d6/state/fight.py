"""What a fight remembers: when its round began, and who has declared, moved, aimed or defended."""

from typing import Final, Literal, NamedTuple, get_args

from ...aggregates import FOES, PARTY
from ...encounter import Encounter

Style = Literal["dodge", "parry"]
STYLES: Final[tuple[Style, ...]] = get_args(Style)


class Aiming(NamedTuple):
    target: str
    dice: int


class Guard(NamedTuple):
    round: int
    skill: str
    full: bool
    difficulty: int | None = None
    """Players do not know an enemy's."""


class Fight(Encounter, kw_only=True):
    round_began: int = 0
    """On the game's clock, which may have gone on since, with another fight."""
    declared: dict[str, int] = {}
    taken: dict[str, int] = {}
    moved: set[str] = set()
    aims: dict[str, Aiming] = {}
    dodges: dict[str, Guard] = {}
    parries: dict[str, Guard] = {}

    def guards(self, style: Style) -> dict[str, Guard]:
        return self.dodges if style == "dodge" else self.parries

    def drop(self, who: str) -> None:
        super().drop(who)
        for stances in (self.aims, self.dodges, self.parries):
            stances.pop(who, None)

    def on_side(self, side: str) -> list[str]:
        return self.party if side == PARTY else self.foes if side == FOES else self.bystanders

    def renew(self, who: str) -> None:
        self.declared.pop(who, None)
        self.taken.pop(who, None)
        self.moved.discard(who)

    def actions_left(self, who: str) -> int:
        return self.declared.get(who, 1) - self.taken.get(who, 0)
