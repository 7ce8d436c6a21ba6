"""Dice without a game."""

from ...domain.notation import Odds
from ...session import rolling
from ...session.rolling import RollResult
from .output import say, say_lines
from .shared_options import DEFAULTS, Common, Faces, Words, read_faces

_MOST_BARS = 40


def roll(
    *dice: Words, rules: str | None = None, faces: Faces = "", common: Common = DEFAULTS
) -> None:
    """Roll dice.

    Args:
        dice: Such as "4d6kh3" or "d20+4 vs 15".
        rules: Give the dice this system's meaning.
    """
    common.show(rolling.roll(" ".join(dice), rules, read_faces(faces)), _draw_roll)


def odds(*dice: Words, rules: str | None = None, common: Common = DEFAULTS) -> None:
    """Work out exact odds.

    Args:
        dice: Such as "2d6" or "d20+4 vs 15".
        rules: Give the dice this system's meaning.
    """
    common.show(rolling.odds(" ".join(dice), rules), draw_odds)


def _draw_roll(rolled: RollResult) -> None:
    result = {None: "", True: ": success", False: ": failure"}[rolled.success]
    comment = f"  # {rolled.comment}" if rolled.comment else ""
    say_lines(
        [[(f"{rolled.working} = ", ""), (f"{rolled.total}{result}", "bold"), (comment, "dim")]]
    )


def draw_odds(odds: Odds) -> None:
    def exactly(fraction: str | None) -> str:
        return f" ({fraction})" if fraction and "/" in fraction and len(fraction) < 30 else ""

    peak = max(chance for _, chance in odds.distribution)
    likely = [(total, chance) for total, chance in odds.distribution if chance >= 0.0005]
    if len(likely) <= _MOST_BARS:
        say_lines(
            [(f"{total:>6} {chance:7.2%} ", ""), ("█" * round(40 * chance / peak), "green")]
            for total, chance in likely
        )
    for degree, chance in odds.degrees:
        if chance >= 0.0005:
            say(f"{degree:>12} {chance:7.2%}")
    say(f"Mean: {odds.mean:,.4f}".rstrip("0").rstrip(".") + exactly(odds.exact_mean), "bold")
    if odds.chance is not None:
        say(f"Chance: {odds.chance:.2%}{exactly(odds.exact_chance)}", "bold")
