"""The keys behind the dice: making, committing to and revealing them.

A key rolls only in the file that it was made for, since any other copy of the game may reveal it.
"""

import secrets
from collections.abc import Container, Iterable

from msgspec import structs

from ..domain.common.register import KeyCommitted, KeyRevealed, Register
from ..domain.dice import Dice, DiceSource, Numbers, commitment, seeded_secret
from ..domain.events import Event
from ..projections.phrases import Mixer, Phrases
from .spent_keys import is_spent, note_spent
from .store.codec import IN_MEMORY, Key


class _KeyInUse(DiceSource):
    """The dice of one key, each draw mixed with the phrases that apply to it."""

    def __init__(self, key: int, secret: bytes, mixer: Mixer) -> None:
        self.key = self._key = key
        self._secret, self._mixer = secret, mixer
        self._mixed: dict[int, Dice] = {}

    def faces(self, stream: str, n: int, sides: Numbers, j: int = 0) -> Numbers:
        count = self._mixer.phrases.in_draw(self._key, stream, n)
        if count not in self._mixed:
            self._mixed[count] = self._mixer.dice(self._key, self._secret, count)
        return self._mixed[count].faces(stream, n, sides, j)


class Keyring:
    """The keys that this copy of the game holds.

    Those of a game imported without them stay unknown for good.
    """

    def __init__(
        self,
        register: Register,
        keys: Iterable[Key],
        seed: str | None = None,
        mixer: Mixer | None = None,
    ) -> None:
        self._register = register
        self._keys = {key.key: key for key in keys if key.key in register.commitments}
        self._seed = next((key.seed for key in self._keys.values()), seed)
        self._mixer = mixer or Mixer(Phrases(()))
        self.made: list[Key] = []
        """New keys, to be stored with the record that commits to them."""

    def secret(self, key: int) -> bytes | None:
        """A key's secret, if it is revealed or held here."""
        held = self._keys.get(key)
        text = self._register.revealed.get(key) or (held and held.secret)
        try:
            return bytes.fromhex(text) if text else None
        except ValueError:
            return b""

    def held(self, moving: bool = False) -> list[Key]:
        """The keys for a copy of the game, which may prove its past with them but not roll.

        A game that is `moving` from memory to its first file takes along those made on the way.
        """
        return [
            key if moving and key.home == IN_MEMORY else structs.replace(key, home="")
            for key in self._keys.values()
        ]

    def complete(self) -> bool:
        """Whether this copy holds both of the keys in use."""
        return self._register.key in self._keys and self._register.secret_key in self._keys

    def may_roll(self, homes: Container[str]) -> bool:
        """Whether the keys in use are this file's alone. A seed's keys never were secret."""
        if not self.complete():
            return False
        return self._seed is not None or all(
            key.home in homes and not is_spent(commitment(bytes.fromhex(key.secret)))
            for key in (self._keys[self._register.key], self._keys[self._register.secret_key])
        )

    def dice(self) -> tuple[DiceSource, DiceSource]:
        opened, secret = (
            _KeyInUse(key, self.secret(key) or b"", self._mixer)
            for key in (self._register.key, self._register.secret_key)
        )
        return opened, secret

    def commit(self, secret_rolls: bool) -> KeyCommitted:
        number = max(self._register.commitments, default=0) + len(self.made) + 1
        seed = self._seed
        secret = secrets.token_bytes(32) if seed is None else seeded_secret(seed, number)
        self.made.append(Key(number, secret.hex(), seed, IN_MEMORY))
        return KeyCommitted(number, commitment(secret), secret_rolls)

    def renew(self) -> list[Event]:
        """Commit to new keys for both open and secret rolls."""
        return [self.commit(False), self.commit(True)]

    def unrevealed(self, secret_rolls: bool) -> list[int]:
        """The key in use for open or for secret rolls, and any that a copy has moved on from."""
        register = self._register
        keys = [key for key in self._keys if key not in register.revealed]
        return [key for key in keys if (key in register.secret_keys) == secret_rolls]

    def reveal(self, secret_rolls: bool) -> list[Event]:
        """Publish those keys and move to the next."""
        keys = self.unrevealed(secret_rolls)
        revealed = [KeyRevealed(key, self._keys[key].secret) for key in keys]
        return [*revealed, self.commit(secret_rolls)]

    def warn_other_copies(self, events: Iterable[Event]) -> None:
        """Have this computer remember the keys that these events publish."""
        for event in events:
            key = self._keys.get(event.key) if type(event) is KeyRevealed else None
            if key and key.seed is None and key.home != IN_MEMORY:
                note_spent(self._register.commitments[key.key])
