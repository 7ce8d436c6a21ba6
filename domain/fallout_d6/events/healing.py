"""Healing, cures and rescues."""

from ...events import Beat, Change, Event, Sum
from ...text.names import counted
from ..state.car import Body, Car
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland
from .time import EffectEnded


class HealingEarned(Event):
    """What the healing table gives for a roll's total."""

    who: str
    total: int
    code: Code

    def tell(self) -> str:
        worth = self.code if self.code.dice else counted(self.code.pips, "point")
        return f"{self.who}'s total of {self.total} is worth {worth} of healing."


class Healed(Change):
    amount: int
    bp: int
    injury: int
    working: Sum | None = None
    capped: bool = False
    """Whether some of it was wasted."""

    def apply(self, fighter: Fighter) -> None:
        fighter.bp, fighter.injury = self.bp, self.injury

    def tell(self) -> str:
        most = ", which is the most" if self.capped else ""
        return f"{self.who} is healed by {self.working or self.amount} and has {self.bp} BP{most}."

    def sum_shown(self) -> Sum | None:
        return self.working


class LocationCured(Change):
    location: str

    def apply(self, fighter: Fighter) -> None:
        fighter.cripple(self.location, 0)
        fighter.aimed_damage.pop(self.location, None)

    def tell(self) -> str:
        return f"{self.who} is no longer Crippled in the {self.location}."


class AimedDamageHealed(Change):
    """With every wound healed, no location carries damage towards its crippling."""

    def apply(self, fighter: Fighter) -> None:
        fighter.aimed_damage.clear()


class MedicineUsed(Change):
    item: str
    patient: str

    def apply(self, fighter: Fighter) -> None:
        fighter.stock[self.item] -= 1

    def tell(self) -> str:
        on = "" if self.patient == self.who else f" on {self.patient}"
        return f"{self.who} uses the {self.item}{on}."


class MedicineSeen(Event):
    """What players learn of an enemy's use of a medicine."""

    who: str
    item: str
    patient: str

    def tell(self) -> str:
        on = "" if self.patient == self.who else f" on {self.patient}"
        return f"{self.who} is seen to use the {self.item}{on}."


class Slept(Event):
    until: int

    def apply(self, game: Wasteland) -> None:
        game.woke_at = self.until


class Treated(Change):
    """A treatment that is given once a day."""

    treatment: str
    day: int

    def apply(self, patient: Body) -> None:
        patient.treated[self.treatment] = self.day


class VehicleRepaired(Change):
    amount: int
    working: Sum | None = None

    def apply(self, car: Car) -> None:
        car.health += self.amount

    def tell(self) -> str:
        return f"The {self.who} regains {self.working or self.amount} BP."

    def sum_shown(self) -> Sum | None:
        return self.working


class RescueTried(Change):
    rescuer: str
    revived: bool

    def apply(self, fighter: Fighter) -> None:
        fighter.rescuers += (self.rescuer,)
        fighter.dead = not self.revived

    def tell(self) -> str:
        return f"{self.rescuer} {'brings' if self.revived else 'cannot bring'} {self.who} back."

    def story_beat(self) -> Beat | None:
        return "rally" if self.revived else None


class CountdownStopped(EffectEnded):
    def tell(self) -> str:
        return f"{self.who} will not explode after all."
