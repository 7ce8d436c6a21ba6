"""Commanding robots, and directing a drone."""

from functools import partial
from typing import Annotated, Final, Literal

from ...commands import Action, After, Command, Typed, Who
from ..book.effects import Condition
from ..characters.companions import dismiss_drones, drone_of
from ..core.d20 import passes
from ..core.modifiers import GRANTED, Granted, Situation
from ..core.ranges import approach, gap
from ..core.sides import opponents
from ..core.turns import cannot_act, cannot_attack, cannot_reach, close_in, end_action, unable
from ..effects.scene import Scene
from ..gear.usage import check_ability_die
from ..state.conditions import CONTROLLED, OVERRULED, Status
from ..state.fighter import Fighter, Narrated
from ..state.hero import Hero
from ..state.vehicle import Target, body
from ..state.wasteland import Play, Wasteland
from .weapons import ORDINARY

Task = Literal["inform", "protect", "lock", "unlock", "attack", "shut down"]
_HARDER: Final = {"inform": 0, "protect": 1, "lock": 2, "unlock": 2, "attack": 3, "shut down": 4}


COMBAT_TASKS: Final = ("attack", "shut down")


class Order(Action):
    """A Human orders Nearby robots: a CHA test for each, adding its HD and the order's weight."""

    verb = "order"

    task: Task
    robots: tuple[Who, ...]
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if hero.kind != "Human":
            return "Only a Human commands robots."
        for robot in [game.get(name, Fighter) for name in self.robots]:
            if not robot.machine or robot.down:
                return f"{robot.name} is no working robot."
            if reason := cannot_reach(game, hero, robot, "nearby"):
                return reason
        return cannot_act(game, hero) if self.robots else "Name the robots."

    def as_option(self, game: Wasteland) -> Command | None:
        """What comes of the other tasks is the GM's to tell."""
        return self if self.task in COMBAT_TASKS else None

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        robots = [table.game.fighters[name] for name in dict.fromkeys(self.robots)]
        close_in(table, hero, max(robots, key=partial(gap, hero)), "nearby")
        for robot in robots:
            # All of its HD are added, in place of its lead over the character's level.
            added = (("HD", robot.level), ("the order", _HARDER[self.task]))
            added = tuple(it for it in added if it[1])
            test = Situation(
                "CHA", "order", None, robot, edges=GRANTED[self.edge], added=added, hd=0
            )
            if passes(table, hero, test):
                self._control(table, hero, robot)
        end_action(table, hero)

    def _control(self, table: Play, hero: Hero, robot: Fighter) -> None:
        if earlier := robot.status(robot.totals.order):
            robot.lose(table, [earlier])
        name = f"{CONTROLLED}: {self.task}"
        # Any other task takes up its turns in ways that only the GM can tell.
        stops = () if self.task in ("attack", "protect") else ("moves", "actions")
        Scene(table, hero, name).bestow(Condition(name, "2d4 moments", stops=stops), robot)


class Overrule(Command):
    """Rule that a robot will attack humans when it is ordered to. `cure` takes that back."""

    verb = "overrule"

    robot: Who

    def check(self, game: Wasteland) -> str | None:
        return None if game.get(self.robot, Fighter).machine else f"{self.robot} is no robot."

    def run(self, table: Play) -> None:
        robot = table.game.fighters[self.robot]
        robot.gain(table, Status(Condition(OVERRULED), table.game.clock))


class Direct(Action):
    """Order one's drone to attack, or to do what the GM is told. Each order checks the ability
    die; `home` recalls it."""

    verb = "direct"

    target: Annotated[Target, Typed.BARE, After("at")] = ""
    home: bool = False

    def check(self, game: Wasteland) -> str | None:
        owner = game.get(self.actor, Hero)
        drone = drone_of(game, owner)
        if drone is None:
            return f"{owner.name} has no drone out."
        if self.home:
            return unable(owner)
        if not owner.ability_die:
            return "An order to a drone needs the ability die."
        if self.target:
            target = body(game, self.target)
            reason = cannot_attack(game, drone, target) or cannot_reach(
                game, drone, target, "nearby"
            )
            return reason or cannot_act(game, owner)
        return cannot_act(game, owner)

    def as_option(self, game: Wasteland) -> Command | None:
        """The options only send a drone against an opponent."""
        foes = opponents(game, game.fighters[self.actor])
        return self if self.target in [it.name for it in foes] and not self.home else None

    def run(self, table: Play) -> None:
        owner = table.game.the(self.actor, Hero)
        drone = drone_of(table.game, owner)
        if drone is None or self.home:
            dismiss_drones(table, owner)
            return
        if self.target:
            target = body(table.game, self.target)
            approach(table, drone, target, 2)
            Scene(table, drone, ORDINARY.name, target).run(ORDINARY.does, [target])
        else:
            table.emit(Narrated(drone.name, "An order", "the GM says what the drone achieves."))
        check_ability_die(table, owner)
        end_action(table, owner)
