"""Mutations, modules and psionic powers: a test, the effect, and a check of the ability die."""

from typing import Final

from ...decisions import NO, YES
from ...events import Beat, Change
from ..book.effects import Condition, Move
from ..book.entries import Ability
from ..characters.companions import DRONE_WRECKED, drone_of
from ..core.d20 import ABILITY_TEST, roll_d20
from ..core.modifiers import Situation
from ..core.turns import unable
from ..gear.usage import check_ability_die
from ..state.fighter import Fighter, MoveMade, UsedToday
from ..state.hero import Hero
from ..state.vehicle import Body
from ..state.wasteland import Play, Wasteland
from .scene import Scene

REACTION: Final = "reaction"


class MishapRolled(Change):
    ability: str

    def apply(self, hero: Hero) -> None:
        hero.mishap = self.ability

    def tell(self) -> str:
        return f"{self.who}'s {self.ability} goes wrong. The GM chooses the mishap."

    def story_beat(self) -> Beat:
        return "fumble"


def shut_down(ability: Ability) -> str:
    return f"{ability.name} shut down"


def cannot_activate(game: Wasteland, user: Fighter, ability: Ability) -> str | None:
    name = ability.name
    if not user.ability_die:
        return f"{user.name}'s ability die is exhausted: no ability works until a long rest."
    if ability.daily and (name, game.day) in user.daily:
        return f"{name} works once a day."
    if name in user.spent:
        return f"{user.name} has already tried {name} this turn."
    if user.statuses and user.status(shut_down(ability)):
        return f"{name} has shut down for a while."
    for effect in ability.moves[0].does:
        if effect.gain == "drone" and type(user) is Hero:
            if user.status(DRONE_WRECKED):
                return "A wrecked drone is rebuilt at the next long rest."
            if drone_of(game, user):
                return f"{user.name}'s drone is already out."
    return unable(user)


def activate(scene: Scene, ability: Ability, move: Move) -> None:
    """Test, take effect, check the die. An attack is its own test, and creatures make none."""
    table, user, target = scene.table, scene.owner, scene.target
    table.emit(MoveMade(user.name, ability.name, target.name if target else ""))
    if ability.daily:
        table.emit(UsedToday(user.name, ability.name, table.game.day))
    works, natural = True, 0
    if type(user) is Hero and not move.attack:
        foe = target if move.target == "foe" and isinstance(target, Fighter) else None
        stat = scene.stat = scene.stat or ability.stat
        test = Situation(stat, ABILITY_TEST, None, foe, edges=scene.edges)
        works, natural = roll_d20(table, user, test)
    if works:
        scene.run(move.does, [subject_of(user, move, target)])
    if 20 in (natural, scene.natural):
        table.emit(MishapRolled(user.name, ability.name))
    check_ability_die(table, user, ability.cost)


def subject_of(user: Fighter, move: Move, target: Body | None) -> Body:
    return user if target is None or move.target == "destination" else target


def offer_reactions(table: Play, hero: Hero) -> None:
    """Before a defence roll. Players are asked only after `always reaction ask`."""
    for ability in hero.abilities:
        if ability.reactive and _defends(ability) and not hero.status(ability.name):
            question = f"Use {ability.name} against this attack?"
            if not cannot_activate(table.game, hero, ability) and (
                table.ask(hero.name, REACTION, question, (YES, NO), NO) == YES
            ):
                activate(Scene(table, hero, ability.name), ability, ability.moves[0])


def _defends(ability: Ability) -> bool:
    gains = [it.gain for it in ability.moves[0].does if isinstance(it.gain, Condition)]
    return any(it.ap or "defending" in it.advantage for it in gains)
