"""Working a roll out again from its key."""

from collections.abc import Callable
from typing import Literal

from ..domain.common.register import (
    Register,
)
from ..domain.dice import Dice, commitment
from .history import History
from .phrases import Mixer
from .rolls import NumberedRoll

Proof = Literal["proven", "unrevealed", "hand-entered", "overridden", "false"]


def committed(register: Register, key: int, secret: str | None) -> bytes | None:
    """The secret, if it is the one that the log committed to for this key."""
    try:
        found = bytes.fromhex(secret or "")
    except ValueError:
        return None
    return found if commitment(found) == register.commitments.get(key) else None


class KnownDice:
    """The dice that gave each roll, as far as `secret` knows the keys."""

    def __init__(self, history: History, secret: Callable[[int], bytes | None]) -> None:
        self._history, self._secret, self._mixer = history, secret, Mixer(history.phrases)
        self._mixed: dict[tuple[int, int], Dice | None] = {}

    def behind(self, roll: NumberedRoll) -> Dice | None:
        history, key = self._history, roll.dice.key
        if key is None:
            return None
        first = history.rolls.original(roll)
        count = history.phrases.in_roll(first.record, first.dice)
        if (mix := (key, count)) not in self._mixed:
            secret = self._secret(key)
            self._mixed[mix] = None if secret is None else self._mixer.dice(key, secret, count)
        return self._mixed[mix]

    def faces(self, roll: NumberedRoll) -> tuple[int, ...] | None:
        """What the roll must show."""
        dice, it = self.behind(roll), roll.dice
        return dice.faces(it.stream, it.n, it.sides) if dice and it.n is not None else None

    def proof(self, roll: NumberedRoll) -> Proof:
        """Only a revealed key proves a roll, but any key that is known can show it false."""
        it = roll.dice
        if it.source != "drawn":
            return "hand-entered" if it.source == "hand" else "overridden"
        due = self.faces(roll)
        if it.key is None or it.key in self._history.register.revealed:
            return "proven" if due == it.faces else "false"
        return "unrevealed" if due in (None, it.faces) else "false"
