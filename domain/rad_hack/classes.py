"""The four classes, and the six stats."""

from typing import Literal, get_args

from ..events import Fact

Stat = Literal["STR", "DEX", "CON", "INT", "WIS", "CHA"]
STATS: tuple[Stat, ...] = get_args(Stat)
ClassName = Literal["Human", "Mutant", "Robot", "Psionic"]


class Class(Fact):
    """Dice by their sides. A d1 is a flat 1, and 0 is no die at all."""

    armed: int
    unarmed: int
    radiation_die: int
    own_ap: int = 0


CLASSES: dict[ClassName, Class] = {
    "Human": Class(armed=8, unarmed=6, radiation_die=8),
    "Mutant": Class(armed=6, unarmed=4, radiation_die=10),
    "Robot": Class(armed=6, unarmed=4, radiation_die=0, own_ap=2),
    "Psionic": Class(armed=4, unarmed=1, radiation_die=10),
}
