"""Commanding robots, and directing a drone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Final, Literal

from ..commands import Action, After, Command, Typed, Who
from ..refusal import AgainstTheRules
from .checks import EDGES, Granted, take_test
from .combat import ORDINARY
from .companions import dismiss_drones, drone_of
from .effects import Condition
from .fighter import CONTROLLED, OVERRULED, Fighter, Play, Status
from .hero import Hero
from .ranges import approach, gap
from .resolve import Narrated, Scene
from .turns import Target, able, action, body, close_in, hostility_fault, reach_fault, refuse
from .usage import check_ability_die

if TYPE_CHECKING:
    from .game import RadHack

Task = Literal["inform", "protect", "lock", "unlock", "attack", "shut down"]
_HARDER: Final = {"inform": 0, "protect": 1, "lock": 2, "unlock": 2, "attack": 3, "shut down": 4}


def order_fault(game: RadHack, hero: Hero, robot: Fighter) -> str:
    if hero.kind != "Human":
        return "Only a Human commands robots."
    if not robot.machine or robot.down:
        return f"{robot.name} is no working robot."
    return reach_fault(game, hero, robot, "nearby")


class Order(Action):
    """A Human orders Nearby robots: a CHA test for each, adding its HD and the order's weight."""

    verb = "order"

    task: Task
    robots: tuple[Who, ...]
    edge: Granted = None

    def run(self, table: Play) -> None:
        game = table.game
        hero = able(game, self.actor)
        robots = [game.get(name, Fighter) for name in dict.fromkeys(self.robots)]
        for robot in robots:
            refuse(order_fault(game, hero, robot))
        refuse("" if robots else "Name the robots.")
        with action(table, hero):
            close_in(table, hero, max(robots, key=lambda it: gap(hero, it)), "nearby")
            for robot in robots:
                added = (("HD", robot.level), ("the order", _HARDER[self.task]))
                added = tuple(it for it in added if it[1])
                edge = EDGES[self.edge]
                if take_test(table, hero, "CHA", "order", edge, added, (), robot.name).success:
                    self._control(table, hero, robot)

    def _control(self, table: Play, hero: Hero, robot: Fighter) -> None:
        if earlier := robot.order():
            robot.lose(table, [earlier])
        name = f"{CONTROLLED}: {self.task}"
        # Any other task takes up its turns in ways that only the GM can tell.
        stops = () if self.task in ("attack", "protect") else ("moves", "actions")
        Scene(table, hero, name).bestow(Condition(name, "2d4 moments", stops=stops), robot)


class Overrule(Command):
    """Rule that a robot will attack humans when it is ordered to. `cure` takes that back."""

    verb = "overrule"

    robot: Who

    def run(self, table: Play) -> None:
        robot = table.game.get(self.robot, Fighter)
        refuse("" if robot.machine else f"{robot.name} is no robot.")
        robot.gain(table, Status(Condition(OVERRULED), table.game.clock))


class Direct(Action):
    """Order one's drone to attack, or to do what the GM is told. Each order checks the ability
    die; `home` recalls it."""

    verb = "direct"

    target: Annotated[Target, Typed.BARE, After("at")] = ""
    home: bool = False

    def run(self, table: Play) -> None:
        game = table.game
        owner = able(game, self.actor)
        drone = drone_of(game, owner)
        if drone and self.home:
            dismiss_drones(table, owner)
            return
        if drone is None:
            raise AgainstTheRules(f"{owner.name} has no drone out.")
        refuse("" if owner.ability_die else "An order to a drone needs the ability die.")
        target = body(game, self.target) if self.target else None
        if target:
            refuse(
                hostility_fault(game, drone, target) or reach_fault(game, drone, target, "nearby")
            )
        with action(table, owner):
            if target:
                approach(table, drone, target, 2)
                Scene(table, drone, drone.name, target).run(ORDINARY.does, target)
            else:
                table.emit(Narrated(drone.name, "An order", "the GM says what the drone achieves."))
            check_ability_die(table, owner)
