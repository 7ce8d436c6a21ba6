"""Damage, Wound Levels and Crippled locations."""

from ...encounter import Died, Downed
from ...events import Beat, Change, Event, Harm, Modifiers, Sum
from ...game import Game
from ..state.car import Car
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.levels import Wound
from ..state.wasteland import Wasteland
from .rolls import working


class Harmed(Event):
    who: str
    damage: int
    code: Code
    counts: bool = False
    """False in an older game, whose harm is counted where it was resisted."""

    def tell(self) -> str:
        rolled = f" ({self.code})" if self.code.dice else ""
        return f"The GM deals {self.damage} damage{rolled} to {self.who}."

    def harm_done(self) -> Harm | None:
        return Harm(self.who, self.damage) if self.counts else None


class Struck(Event):
    """A blow reaches its victim, who has yet to resist it."""

    who: str
    damage: int
    dealer: str
    means: str
    working: Sum | None = None
    """Of a blast's damage, where distance has weakened it."""

    def tell(self) -> str:
        source = f"{self.dealer}'s" if self.dealer else "The"
        made = f" ({working(self.working.modifiers).removeprefix(', ')})" if self.working else ""
        return f"{source} {self.means} deals {self.damage} damage to {self.who}{made}."

    def sum_shown(self) -> Sum | None:
        return self.working

    def harm_done(self) -> Harm | None:
        return Harm(self.who, self.damage, self.dealer, self.means)


class DamageResisted(Event):
    who: str
    damage: int
    modifiers: Modifiers
    roll: int | None
    """A vehicle makes none."""
    armour: int
    through: int
    counted: bool = False
    """Whether an earlier event has given the blow's harm. In an older game none has."""

    def harm_done(self) -> Harm | None:
        return None if self.counted else Harm(self.who, self.damage)

    def sum_shown(self) -> Sum:
        resistance = ("resistance", -(self.roll or 0)), ("armour", -self.armour)
        made = [("damage", self.damage), *self.modifiers]
        if (self.roll or 0) + self.armour > 0:
            made += [it for it in resistance if it[1]]
        if margin := self.through - sum(amount for _, amount in made):
            made.append(("to spare", margin))
        return Sum(self.through, (), tuple(made))

    def tell(self) -> str:
        return f"What gets through to {self.who} is {self.sum_shown()}."


class DamageTaken(Change):
    amount: int
    bp: int
    """What is left."""
    location: str = ""
    """Where it was aimed."""
    old_loss: int = 0
    """Body Points that Rads since removed had cost, and that now count as injury."""

    def apply(self, fighter: Fighter) -> None:
        fighter.injury += fighter.bp - self.bp + self.old_loss
        fighter.bp = self.bp
        if location := self.location:
            fighter.aimed_damage[location] = fighter.aimed_damage.get(location, 0) + self.amount

    def tell(self) -> str:
        where = f" to the {self.location}" if self.location else ""
        old = (
            f" The {self.old_loss} BP once lost to Rads now count as injury."
            if self.old_loss
            else ""
        )
        return f"{self.who} takes {self.amount} damage{where} and has {self.bp} BP.{old}"


class WoundLevelChanged(Change):
    level: Wound
    eased: bool = False
    percent: int | None = None
    """The injury as a share of the Body Points, unless those are sealed."""

    def apply(self, fighter: Fighter) -> None:
        fighter.wound = self.level
        fighter.sum_up_condition()

    def tell(self) -> str:
        share = f", with {self.percent}% of the Body Points lost" if self.percent else ""
        if self.eased and self.level != "Unhurt":
            return f"{self.who}'s Wound Level eases to {self.level}{share}."
        return f"{self.who} is {self.level}{share}."


class KnockedOut(Downed):
    def tell(self) -> str:
        return f"{self.who} collapses."


class Killed(Died):
    at: int
    """On the game's clock, from which the hour for a rescue runs."""

    def apply(self, game: Game) -> None:
        super().apply(game)
        fighter = game.the(self.who, Fighter)
        fighter.wound, fighter.died_at, fighter.rescuers = "Dead", self.at, ()
        # A fusion core goes on overheating.
        fighter.effects = {it: span for it, span in fighter.effects.items() if it == "overheating"}
        fighter.sum_up_condition()


class LocationCrippled(Change):
    location: str
    count: int = 1
    """How many times it is now Crippled: once or twice."""

    def apply(self, fighter: Fighter) -> None:
        fighter.cripple(self.location, self.count)

    def tell(self) -> str:
        return (
            f"{self.who} is Crippled in the {self.location}{', again' if self.count > 1 else ''}."
        )


class WeaponDropped(Change):
    weapon: str

    def apply(self, fighter: Fighter) -> None:
        fighter.held = ""
        fighter.sum_up_gear()

    def tell(self) -> str:
        return f"{self.who} drops the {self.weapon}."


class Fell(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.grounded = True

    def tell(self) -> str:
        return f"{self.who} falls to the ground."


class VehicleWrecked(Change):
    wrecked: bool

    def apply(self, car: Car) -> None:
        car.wrecked, car.exploded = self.wrecked, False
        car.effects.clear()

    def tell(self) -> str:
        return f"The {self.who} {'is wrecked' if self.wrecked else 'runs again'}."


class Exploded(Event):
    who: str
    damage: int

    def apply(self, game: Wasteland) -> None:
        if car := game.find(self.who, Car):
            car.exploded = True

    def tell(self) -> str:
        return f"{self.who} goes up in a nuclear blast of {self.damage} damage."

    def story_beat(self) -> Beat | None:
        return "twist"
