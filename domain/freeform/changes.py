"""Moving a gauge, a field or a clock, and going down."""

from msgspec import structs

from ..aggregates import PARTY
from ..common.trackers import track
from ..encounter import carry_on
from ..events import Change, Event, Fact, Harm
from ..notation.tree import worked_out
from ..table import Table
from ..text.limits import NUMBER
from ..text.names import plain
from ..values.gm_layer import Tracker
from .filled import Thrown
from .persona import GotUp, Persona, WentDown
from .state import AnyGame


class Cause(Fact):
    dealer: str = ""
    means: str = ""
    harms: bool = True
    """False for a cost, and for what overflows from a blow that has been counted."""


class FieldMoved(Change):
    """`by` is the whole amount, though a gauge stops at its ends. `now` is None for a secret."""

    field: str
    by: int
    now: int | None
    working: str = ""
    soaks: bool = False
    """Whether a secret amount is yet to be taken off."""
    dealer: str = ""
    means: str = ""
    blow: bool = False
    """Whether it is harm to their health."""

    def apply(self, persona: Persona) -> None:
        key = plain(self.field)
        if self.now is None:
            persona.seen = {**persona.seen, key: persona.seen.get(key, 0) + self.by}
        else:
            persona.set(key, self.now)

    def tell(self) -> str:
        moved = f" {'loses' if self.by < 0 else 'gains'} {abs(self.by)} {self.field}"
        left = "" if self.now is None else f", and has {self.now}"
        soaks = ", less what is soaked" if self.soaks else ""
        working = f": {self.working}" if self.working not in ("", str(abs(self.by))) else ""
        if not self.by:
            return f"{self.who}'s {self.field} is unchanged{working}."
        return f"{self.who}{moved}{soaks}{left}{working}."

    def harm_done(self) -> Harm | None:
        return Harm(self.who, abs(self.by), self.dealer, self.means) if self.blow else None

    def works_out(self) -> str:
        return self.field


class SecretMoved(Change):
    field: str
    now: int
    working: str = ""
    """What the players were not told of the amount."""

    def apply(self, persona: Persona) -> None:
        persona.set(plain(self.field), self.now)

    def tell(self) -> str:
        after = self.working and f", after {self.working}"
        return f"{self.who} has {self.now} {self.field}{after}."


class AmountWorked(Event):
    """How an amount came about, where the event that uses it does not say."""

    what: str
    working: str

    def tell(self) -> str:
        return f"{self.what} moves by {self.working}."


def after_soak(amount: Thrown, soak: Thrown | None) -> Thrown:
    """No amount is less than nothing."""
    total = amount.total if amount.total > 0 else 0
    if not soak or (soak.total <= 0 and not soak.secret):
        return amount if total == amount.total else Thrown(0, amount.working, amount.secret)
    working = f"{worked_out(amount.total, amount.working)}, less {soak.working}"
    return Thrown(max(total - max(soak.total, 0), 0), working, amount.secret or soak.secret)


def move(
    table: Table[AnyGame],
    persona: Persona,
    key: str,
    direction: int,
    rolled: Thrown,
    cause: Cause,
    soak: Thrown | None = None,
    overflow: str = "",
) -> None:
    """Move a gauge or a number. What a gauge has no room for goes on to any `overflow`."""
    who, name, before = persona.name, persona.labels[key], persona.number(key)
    if table.screened and rolled.working != str(rolled.total):  # The working shows the dice.
        rolled = Thrown(rolled.total, rolled.working, True)
    amount, filling = after_soak(rolled, soak), persona.filling
    wanted = before + direction * amount.total
    least, most = (0, persona.most(key)) if key in persona.gauges else (-NUMBER, NUMBER)
    now = least if wanted < least else most if wanted > most else wanted
    secret = key in persona.secret
    onward = direction if (overflow in filling) == (key in filling) else -direction
    if overflow and now == before != wanted and not secret:
        # With no room at all here, it is told as a change to the other alone.
        move(table, persona, overflow, onward, rolled, cause, soak)
        return
    # Of a change to a secret, players learn only what was rolled in the open.
    # Behind the screen they learn nothing, and the GM is told of it as of an open gauge.
    unseen = secret and table.screened
    veiled = secret and not unseen
    shown = after_soak(rolled, None) if veiled and amount.secret else amount
    if not veiled or (key in persona.known and not shown.secret):
        blow = cause.harms and (direction > 0) == (key in filling) and shown.total > 0
        (table.seal if unseen else table.emit)(
            FieldMoved(
                who,
                name,
                direction * shown.total,
                None if veiled else now,
                "" if shown.secret else shown.working,
                veiled and amount.secret,
                cause.dealer,
                cause.means,
                blow and (key in table.game.system.health or key in persona.gauges[:1]),
            )
        )
    if veiled:
        untold = amount.secret or key not in persona.known
        working = f"{direction * amount.total:+} ({amount.working})" if untold else ""
        table.seal(SecretMoved(who, name, now, working))
    elif amount.secret:
        table.seal(AmountWorked(f"{who}'s {name}", worked_out(amount.total, amount.working)))
    if overflow and wanted != now:
        rest = Thrown(abs(wanted - now), f"what {name} had no room for", secret or amount.secret)
        move(table, persona, overflow, onward, rest, Cause(cause.dealer, cause.means, False))


def move_clock(table: Table[AnyGame], name: str, direction: int, amount: Thrown) -> None:
    """One that the party does not have yet begins as a counter at 0."""
    clock = Tracker(name, 0)
    for it in table.game.trackers_of.get(PARTY, ()):
        if plain(it.name) == plain(name):
            clock = it
    value = clock.value + direction * amount.total
    if clock.most is not None:
        value = max(0, min(value, clock.most))
    if amount.working != str(amount.total):
        worked = AmountWorked(f"The party's {clock.name}", worked_out(amount.total, amount.working))
        (table.seal if amount.secret or clock.secret else table.emit)(worked)
    track(table, PARTY, structs.replace(clock, value=value))


def is_spent(game: AnyGame, persona: Persona) -> bool | None:
    """Whether the system's `down` holds. None where it has nothing to say of this sheet."""
    downs = game.system.downs
    return downs.holds((persona,)) if downs and persona.values.keys() >= game.system.vital else None


def apply_new_rules(table: Table[AnyGame]) -> None:
    for persona in table.game.each(Persona):
        table.game.settle(table, persona)
    carry_on(table)


def settle(table: Table[AnyGame], persona: Persona) -> None:
    """Put somebody down, or back on their feet, as their sheet says."""
    if not persona.taken_out and is_spent(table.game, persona) not in (None, persona.down):
        table.emit(GotUp(persona.name) if persona.down else WentDown(persona.name))
