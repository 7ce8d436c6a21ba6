"""Rolling amounts: damage, healing, durations and counts."""

from functools import partial

from ...events import Modifiers
from ...table import Draw
from ..book.amounts import Amount, read_amount
from ..book.effects import Tags
from ..state.fighter import Fighter
from ..state.wasteland import Play, Wasteland
from .precognition import foresees


def roll_amount(table: Play, who: str, purpose: str, text: str | int) -> int:
    """An amount that is only dice and numbers."""
    amount = read_amount(text)
    return amount.scaled(sum(table.roll(who, purpose, amount.dice)) + amount.flat)


def terms_of(
    game: Wasteland, amount: Amount, owner: Fighter, level: int = 0
) -> tuple[tuple[int, ...], Modifiers]:
    """The dice of an amount in its owner's hands, and the numbers added to them but for `dealt`."""
    dice, level = amount.dice, level or owner.level
    added: Modifiers = (("fixed", amount.flat),) if amount.flat else ()
    for name in amount.names:
        if name == "l":
            added += (("level", level),)
        elif name == "dealt":
            continue
        elif owner.SEALED and game.house.flat_enemy_damage:
            added += (("flat damage", level + 1),)
        else:
            dice += owner.damage_dice(name != "u")
    return dice, added


def throw_dice(
    table: Play, roller: Fighter, purpose: str, dice: tuple[int, ...], flags: Tags
) -> tuple[int, ...]:
    """The faces that count: one for each die, and then those of its explosions."""
    faces = _throw(table, roller.name, purpose, dice, flags)
    if foresees(table, roller, purpose, sum(faces), False):
        return max([_throw(table, roller.name, purpose, dice, flags) for _ in range(2)], key=sum)
    return faces


def _throw(
    table: Play, who: str, purpose: str, dice: tuple[int, ...], flags: Tags
) -> tuple[int, ...]:
    if "best of 2" in flags or "explode" in flags:
        return table.throw(who, purpose, partial(_draw, dice, flags))
    return table.roll(who, purpose, dice)


def _draw(dice: tuple[int, ...], flags: Tags, draw: Draw) -> tuple[int, ...]:
    """Of two rolls, only the better explodes."""
    faces = tuple(map(draw, dice))
    if "best of 2" in flags:
        faces = max(faces, tuple(map(draw, dice)), key=sum)
    for face, sides in zip(faces, dice, strict=True) if "explode" in flags else ():
        while face == sides:
            face = draw(sides)
            faces += (face,)
    return faces
