"""Die codes as people type them for `roll` and `odds`. Any other notation is read as usual."""

import re

from msgspec import Struct

from ...notation import Draw, Odds, Outcome, Rollable, read_dice, split_roll
from ...refusal import AgainstTheRules, PastLimit
from ...table import exploding
from ..state.codes import MOST_DICE, Code
from ..state.wasteland import FalloutHouse, WildDie
from .wild import cancelled

_TERM = r"([0-9]{1,9}) *(d?) *"
_SUM = re.compile(rf" *{_TERM}(?:[+-] *{_TERM})*")


class CodeRoll(Struct, frozen=True):
    text: str
    comment: str
    code: Code
    target: int | None
    mode: WildDie

    def throw(self, draw: Draw) -> Outcome:
        dice, pips = self.code
        if self.mode == "off":
            faces, wild = [draw(6) for _ in range(dice)], ""
        else:
            faces, wild = exploding(draw, (6,) * dice), "wild "
        total, note = sum(faces) + pips, ""
        if wild and faces[0] == 1:
            if self.mode == "cancel":
                total -= cancelled(faces)
                note = f" - {cancelled(faces)} cancelled"
            else:
                note = " with a complication"
        split = len(faces) - dice + 1
        shown = ", ".join(["+".join(map(str, faces[:split])), *map(str, faces[split:])])
        added = f" {'-' if pips < 0 else '+'} {abs(pips)}" if pips else ""
        success = None if self.target is None else total >= self.target
        return Outcome(total, f"{dice}D [{wild}{shown}]{added}{note}", success)

    def odds(self) -> Odds:
        from .odds import odds_of_code  # icepool is slow to import

        return odds_of_code(self.code, self.target, self.mode)


def read_roll(text: str, house: FalloutHouse) -> Rollable:
    """'4D+1 vs 15', or with modifiers '4D+1 -1D +2'."""
    body, target, comment = split_roll(text)
    if "d" not in body or not _SUM.fullmatch(body):
        return read_dice(text)
    terms = [(int(sign + n), die) for sign, n, die in re.findall(f"([+-]?) *{_TERM}", body)]
    code = Code(sum(n for n, die in terms if die), sum(n for n, die in terms if not die))
    if code.dice < 1:
        raise AgainstTheRules("Nothing reduced to zero dice can be rolled.")
    if code.dice > MOST_DICE:
        raise PastLimit(f"A die code has at most {MOST_DICE} dice.")
    tidy = str(code) if target is None else f"{code} vs {target}"
    return CodeRoll(tidy, comment, code, target, house.wild_die)
