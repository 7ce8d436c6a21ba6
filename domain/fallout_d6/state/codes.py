"""Die codes: 3D+1 is three six-sided dice and one pip."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from ...refusal import NotUnderstood, PastLimit

MOST_DICE: Final = 50
MOST_PIPS: Final = 999

Faces = tuple[int, ...] | None
"""The faces of a roll, Wild Die first. An event of an older game has none."""

_CODE = re.compile(r"(?:([0-9]{1,9}) ?d)? ?(?:([+-]?) ?([0-9]{1,9}))?")


class Code(NamedTuple):
    dice: int = 0
    pips: int = 0

    @classmethod
    def of_pips(cls, pips: int) -> "Code":
        return cls(*divmod(pips, 3))

    @property
    def in_pips(self) -> int:
        """Three pips make a die when building a character. It is also the stand-in for a roll."""
        return 3 * self.dice + self.pips

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"


@lru_cache(maxsize=1024)
def read_code(text: str, what: str, flat: bool = False) -> Code:
    """'3D+1', '3d' or '+2'. A bare '3' could mean dice or pips, so it passes only if `flat`."""
    tidy = " ".join(text.lower().replace("\N{MINUS SIGN}", "-").split())
    found = _CODE.fullmatch(tidy.removeprefix("+") if "d" in tidy else tidy)
    dice, sign, pips = found.groups() if found else (None, None, None)
    if not (dice or pips) or (pips and not sign and (dice or not flat)):
        raise NotUnderstood(f"{what} is a die code such as 3D or 3D+1, not {text!r}.")
    code = Code(int(dice or 0), int(f"{sign}{pips}") if pips else 0)
    if code.dice > MOST_DICE or abs(code.pips) > MOST_PIPS:
        raise PastLimit(f"{what} has at most {MOST_DICE} dice and {MOST_PIPS} pips.")
    return code
