"""The keys behind the dice: making, committing to and revealing them."""

import secrets
from collections.abc import Iterable

from ..domain.common.room import KeyCommitted, KeyRevealed, Room
from ..domain.dice import Dice, commitment, seeded_secret
from ..domain.events import Event
from .store.codec import Key


class Keyring:
    """The keys at hand. Those of a game imported without them stay unknown for good."""

    def __init__(self, room: Room, keys: Iterable[Key], seed: str | None = None) -> None:
        self._room = room
        self._keys = {key.key: key for key in keys}
        self._seed = next((key.seed for key in self._keys.values()), seed)
        self.made: list[Key] = []
        """New keys, to be stored with the record that commits to them."""

    def secret(self, key: int) -> bytes | None:
        """A key's secret, if it is revealed or held here."""
        held = self._keys.get(key)
        text = self._room.revealed.get(key) or (held and held.secret)
        try:
            return bytes.fromhex(text) if text else None
        except ValueError:
            return b""

    def held(self) -> list[Key]:
        return [key for key in self._keys.values() if key.key in self._room.commitments]

    def ready(self) -> bool:
        """Whether the game can roll."""
        return self._room.key in self._keys and self._room.secret_key in self._keys

    def dice(self) -> tuple[Dice, Dice]:
        room = self._room
        return (
            Dice(room.key, self.secret(room.key) or b"", room.phrases),
            Dice(room.secret_key, self.secret(room.secret_key) or b"", room.phrases),
        )

    def commit(self, secret_rolls: bool) -> KeyCommitted:
        number = max(self._room.commitments, default=0) + len(self.made) + 1
        seed = self._seed
        secret = secrets.token_bytes(32) if seed is None else seeded_secret(seed, number)
        self.made.append(Key(number, secret.hex(), seed))
        return KeyCommitted(number, commitment(secret), secret_rolls)

    def renew(self) -> list[Event]:
        """Commit to new keys for both open and secret rolls."""
        return [self.commit(False), self.commit(True)]

    def reveal(self, secret_rolls: bool) -> list[Event]:
        """Publish the current key and move to the next."""
        number = self._room.secret_key if secret_rolls else self._room.key
        secret = self.secret(number) or b""
        return [KeyRevealed(number, secret.hex()), self.commit(secret_rolls)]
