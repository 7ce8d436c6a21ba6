"""The state of a Rad-Hack game, and the rules that its aggregates call back on."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from ..commands import Command
from ..decisions import NO, YES
from ..game import Game, HouseRules
from .abilities import REACTION, offer_reactions
from .amounts import HOUR
from .blows import hurt
from .burdens import review
from .clock import end
from .companions import DRONE_WRECKED, dismiss_drones
from .creature import Creature
from .effects import STATS, Condition
from .fight import Fight
from .fighter import Fighter, Play, Status
from .hero import DRONE, Hero
from .injury import CRIPPLED
from .levels import SWAP, TWICE, UPGRADE
from .options import free_options
from .precognition import PRECOGNITION, PrecognitionRestored
from .resolve import Scene
from .scenario import RadHackScenario
from .trade import Offer
from .vehicle import Alighted, Car


class House(HouseRules):
    deadlier_combat: bool = False
    flat_enemy_damage: bool = False
    radiation_stacks_at_d4: bool = True
    milestone: Literal["sitting", "bunker level", "mission", "major event"] = "sitting"


class RadHack(Game):
    ENCOUNTER = Fight
    SCENARIO = RadHackScenario
    QUESTIONS = {
        PRECOGNITION: (YES, NO),
        REACTION: (YES, NO),
        CRIPPLED: ("STR", "DEX"),
        SWAP: (NO,),
        TWICE: STATS,
        UPGRADE: ("die", NO),
    }

    house: House = House()
    clock: int = 8 * HOUR
    """Moments since the midnight before the game began."""
    content: tuple[Any, ...] = ()
    """The GM's own entries of the catalogue."""
    offers: tuple[Offer, ...] = ()
    lasting: tuple[str, ...] = ()
    """Who has ever had a condition, a zone or a journey: time need look at nobody else."""
    clingers: tuple[str, ...] = ()
    """Who has ever clung to somebody: nobody else's attack need look for their hold."""

    hurt = staticmethod(hurt)
    review = staticmethod(review)
    react = staticmethod(offer_reactions)

    def free_options(self, hero: Hero) -> Iterator[Command]:
        return free_options(self, hero)

    def heroes(self, named: Sequence[str] = ()) -> list[Hero]:
        """Those named, or all who live."""
        heroes = [self.get(who, Hero) for who in dict.fromkeys(named)]
        return heroes or [it for it in self.each(Hero) if not it.dead]

    def around(self, encounter: str, place: int, reach: int) -> list[Fighter]:
        """Who stands within reach of a place, in one fight or outside all."""
        return [
            it
            for it in self.named.values()
            if (type(it) is Hero or type(it) is Creature)
            and it.encounter == encounter
            and not (it.down or it.hidden)
            and abs(it.place - place) <= reach
        ]

    def note_lasting(self, who: str) -> None:
        if who not in self.lasting:
            self.lasting = (*[it for it in self.lasting if it in self.named], who)

    def restless(self) -> tuple[list[Fighter], list[Car]]:
        """Those to whom the passing of time could do something."""
        fighters: list[Fighter] = []
        cars: list[Car] = []
        for name in self.lasting:
            it: Any = self.named.get(name)
            if type(it) is Hero:
                if (it.statuses or it.zone) and not it.dead:
                    fighters.append(it)
            elif type(it) is Creature:
                if it.statuses and not it.down and not it.hidden:
                    fighters.append(it)
            elif type(it) is Car and it.moving:
                cars.append(it)
        return fighters, cars

    def alight(self, table: Play, rider: Fighter) -> None:
        car: Car = self.named[rider.vehicle]
        table.emit(Alighted(rider.name, car.name))
        car.review_seat(table, rider)
        car.stop_if_driverless(table)

    def release(self, table: Play, name: str) -> None:
        """End the holds that somebody has on others, and the marks on them."""
        for other in self.restless()[0]:
            for it in other.statuses:
                if (it.condition.held and it.source == name) or it.versus == name:
                    end(table, other, it)

    def fallen(self, table: Play, fighter: Fighter) -> None:
        """What follows when somebody goes down: holds let go, wounds stop, and things explode."""
        name = fighter.name
        if self.lasting:
            self.release(table, name)
        for it in fighter.statuses:
            harms = it.condition.each_moment or it.condition.each_minute
            if (harms or fighter.dead) and it.source and not it.standing:
                end(table, fighter, it)
        if fighter.vehicle and (car := self.named.get(fighter.vehicle)):
            car.stop_if_driverless(table)
        if type(fighter) is Creature:
            if fighter.on_defeat:
                Scene(table, fighter, name).run(fighter.on_defeat, fighter)
        elif type(fighter) is Hero:
            if fighter.abilities:
                dismiss_drones(table, fighter)
            if fighter.kind == DRONE and (owner := self.named.get(fighter.owner)):
                owner.gain(table, Status(Condition(DRONE_WRECKED, until="long rest"), self.clock))

    def begin_sitting(self, table: Play) -> None:
        for hero in self.heroes():
            if hero.kind == "Psionic" and not hero.precognition:
                table.emit(PrecognitionRestored(hero.name))
