"""Rolling amounts: damage, healing, durations and counts."""

from functools import lru_cache, partial

from ...dice import Numbers
from ...events import Event, Fact, Modifiers, Sum
from ...table import Draw
from ..book.amounts import Amount, read_amount
from ..book.effects import Tags
from ..state.fighter import Fighter
from ..state.wasteland import Play, Wasteland
from .precognition import foresees

_FIXED = "fixed"


class WorkedOut(Event):
    """A number that is more than the sum of its dice, and that no other event explains."""

    who: str
    what: str
    total: int
    faces: tuple[int, ...] = ()
    modifiers: Modifiers = ()
    field: str = ""
    """What `set` and `why` call it, if it goes on a sheet."""

    def sum_shown(self) -> Sum:
        return Sum(self.total, self.faces, self.modifiers)

    def works_out(self) -> str:
        return self.field

    def tell(self) -> str:
        return f"{self.who}'s {self.what}: {self.sum_shown()}."


def show(table: Play, who: str, what: str, working: Sum, field: str = "") -> int:
    """The total, whose working is told if the dice alone do not give it or `why` will want it."""
    if working.faces and (working.modifiers or field):
        table.emit(WorkedOut(who, what, *working, field))
    return working.total


def one_die(face: int) -> Sum:
    return Sum(face, (face,))


def plus(working: Sum, cause: str, amount: int) -> Sum:
    total, faces, modifiers = working
    return Sum(total + amount, faces, (*modifiers, (cause, amount))) if amount else working


def scaled(amount: Amount, working: Sum) -> Sum:
    return plus(working, amount.scaling(), amount.scaled(working.total) - working.total)


def roll_plainly(table: Play, who: str, purpose: str, text: str | int) -> Sum:
    """An amount that is only dice and numbers."""
    amount = read_amount(text)
    faces = table.roll(who, purpose, amount.dice)
    return scaled(amount, plus(Sum(sum(faces), faces), _FIXED, amount.flat))


def roll_amount(table: Play, who: str, purpose: str, text: str | int, field: str = "") -> int:
    return show(table, who, purpose, roll_plainly(table, who, purpose, text), field)


class OwnAmount(Fact):
    """An amount in its owner's hands."""

    amount: Amount
    dice: Numbers
    added: Modifiers
    """The numbers that are added to the dice, but for `dealt`."""
    bonus: int
    """Their sum."""
    ones: int
    """How much of that stands for dice of one side, which nobody rolls."""


def own_amount(game: Wasteland, text: str | int, owner: Fighter, level: int = 0) -> OwnAmount:
    flat = game.house.flat_enemy_damage and owner.SEALED
    return _own_amount(text, level or owner.level, owner.damage_dice(), flat)


@lru_cache(maxsize=4096)
def _own_amount(
    text: str | int, level: int, own_dice: tuple[Numbers, Numbers], flat: bool
) -> OwnAmount:
    amount, (armed, unarmed) = read_amount(text), own_dice
    dice = amount.dice
    added: Modifiers = ((_FIXED, amount.flat),) if amount.flat else ()
    for name in amount.names:
        if name == "l":
            added += (("level", level),)
        elif name == "dealt":
            continue
        elif flat:
            added += (("flat damage", level + 1),)
        else:
            dice += unarmed if name == "u" else armed
    if ones := dice.count(1):
        dice, added = tuple([it for it in dice if it > 1]), (("no die", ones), *added)
    return OwnAmount(amount, dice, added, sum(number for _, number in added), ones)


def throw_dice(table: Play, roller: Fighter, purpose: str, dice: Numbers, flags: Tags) -> Numbers:
    """The faces that count: one for each die, and then those of its explosions."""
    if flags and ("best of 2" in flags or "explode" in flags):
        faces = table.throw(roller.name, purpose, partial(_draw, dice, flags))
    else:
        faces = table.roll(roller.name, purpose, dice)
    if roller.precognition and foresees(table, roller, purpose, sum(faces), False):
        again = partial(throw_dice, table, roller, purpose, dice, flags)
        return max(again(), again(), key=sum)
    return faces


def _draw(dice: Numbers, flags: Tags, draw: Draw) -> Numbers:
    """Of two rolls, only the better explodes."""
    faces = tuple(map(draw, dice))
    if "best of 2" in flags:
        faces = max(faces, tuple(map(draw, dice)), key=sum)
    for face, sides in zip(faces, dice, strict=True) if "explode" in flags else ():
        while face == sides:
            face = draw(sides)
            faces += (face,)
    return faces
