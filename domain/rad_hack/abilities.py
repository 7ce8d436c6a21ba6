"""Using mutations, modules, psionic powers, creatures' moves and gear."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Final

from ..commands import Action, After, Pick, Typed
from ..common.rulings import carry_on
from ..decisions import NO, YES
from ..events import Change
from ..refusal import AgainstTheRules, NotUnderstood
from ..text.names import listed
from .amounts import DAY
from .blows import Body
from .catalogue import Ability, Item, entries
from .checks import EDGES, Granted, outmatched, take_test
from .combat import MoveMade, tech_fault
from .companions import DRONE_WRECKED, drone_of
from .consuming import consume
from .creature import Creature
from .effects import Condition, Effect, Move, Stat
from .fighter import Fighter, Play, UsedToday
from .hero import Hero
from .ranges import allies
from .resolve import Scene
from .turns import (
    Target,
    action,
    action_fault,
    body,
    close_in,
    hostility_fault,
    obedience_fault,
    own_turn,
    presence_fault,
    reach_fault,
    refuse,
    spend,
    within_reach,
)
from .usage import check_ability_die

if TYPE_CHECKING:
    from .game import RadHack

REACTION: Final = "reaction"
ABILITY: Final = "ability"
_NOTHING = Move(())


class MishapRolled(Change):
    ability: str

    def apply(self, hero: Hero) -> None:
        hero.mishap = self.ability

    def tell(self) -> str:
        return f"{self.who}'s {self.ability} goes wrong. The GM chooses the mishap."


def _usable(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    user = game.get(said["actor"], Fighter)
    own = user.items if isinstance(user, Hero) else [it.name for it in user.moves]
    return [*[it.name for it in user.abilities], *own]


def _modes(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    ability = game.get(said["actor"], Fighter).ability(said["what"])
    return [it.name for it in ability.moves if it.name] if ability else []


def poisons(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return [it.name for it in entries(game, Condition) if it.poison]


Poison = Annotated[str, Pick("poison", poisons)]


def shut_down(ability: Ability) -> str:
    return f"{ability.name} shut down"


def ability_fault(game: RadHack, user: Fighter, ability: Ability) -> str:
    name = ability.name
    if not user.ability_die:
        return f"{user.name}'s ability die is exhausted: no ability works until a long rest."
    if ability.daily and (name, game.clock // DAY) in user.daily:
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
    return action_fault(user)


def _hindrance(user: Fighter, move: Move) -> str:
    """What a condition has against a move, whoever it is aimed at."""
    if (cause := user.stopped("moves")) and any(it.change == "place" for it in move.does):
        return f"{user.name} cannot move while this lasts: {cause}."
    return obedience_fault(user) if user.machine and move.target != "foe" else ""


def aims(
    game: RadHack, user: Fighter, move: Move, foes: list[Fighter], psionic: bool = False
) -> list[str]:
    """The targets that have no `target_fault`, given the foes that the user may attack."""
    if user.statuses and _hindrance(user, move):
        return []
    if move.target is None:
        return [""]
    if move.target == "destination":
        return ["", *[it.name for it in foes if it.place != user.place]]
    names: list[str] = []
    for it in within_reach(user, foes if move.target == "foe" else allies(game, user), move.range):
        if not (it.machine and (psionic or move.organic)):
            names.append(it.name)
    return names


def target_fault(
    game: RadHack, user: Fighter, move: Move, target: Body | None, psionic: bool = False
) -> str:
    if user.statuses and (fault := _hindrance(user, move)):
        return fault
    if target is None:
        return "Say whom it is used on: on TARGET" if move.target == "foe" else ""
    if move.target is None:
        return "That takes no target."
    if move.target == "destination":
        return presence_fault(game, user, target)
    if psionic and (not isinstance(target, Fighter) or target.machine):
        return "Robots and other constructs are immune to psionic powers."
    if move.organic and (not isinstance(target, Fighter) or target.machine):
        return f"That works only on the organic, and {target.name} is a machine."
    if isinstance(target, Fighter) and target.dead:
        return f"{target.name} is dead."
    if move.target == "foe" and (fault := hostility_fault(game, user, target)):
        return fault
    return reach_fault(game, user, target, move.range)


def default_target(user: Fighter, move: Move, named: Body | None) -> Body | None:
    return user if named is None and move.target == "ally" else named


def activate(scene: Scene, ability: Ability, move: Move, stat: Stat | None = None) -> None:
    """Test, take effect, check the die. An attack is its own test, and creatures make none."""
    table, user, target = scene.table, scene.owner, scene.target
    table.emit(MoveMade(user.name, ability.name, target.name if target else ""))
    if ability.daily:
        table.emit(UsedToday(user.name, ability.name, table.game.clock // DAY))
    works, natural = True, 0
    if isinstance(user, Hero) and not move.attack:
        foe = target if move.target == "foe" and isinstance(target, Creature) else None
        added, versus = (outmatched(user, foe.level), foe.name) if foe else ((), "")
        stat = scene.stat = stat or ability.stat
        tested = take_test(table, user, stat, "ability test", scene.edge, added, (), versus, 20)
        works, natural = tested.success, tested.natural
    if works:
        scene.run(move.does, subject(user, move, target))
    if 20 in (natural, scene.natural):
        table.emit(MishapRolled(user.name, ability.name))
    check_ability_die(table, user, ability.cost)


def subject(user: Fighter, move: Move, target: Body | None) -> Body:
    return user if target is None or move.target == "destination" else target


def offer_reactions(table: Play, hero: Hero) -> None:
    """Before a defence roll. Players are asked only after `always reaction ask`."""
    for ability in hero.abilities:
        if ability.reactive and _defends(ability) and not hero.status(ability.name):
            question = f"Use {ability.name} against this attack?"
            if not ability_fault(table.game, hero, ability) and (
                table.ask(hero.name, REACTION, question, (YES, NO), NO) == YES
            ):
                activate(Scene(table, hero, ability.name), ability, ability.moves[0])


def _defends(ability: Ability) -> bool:
    gains = [it.gain for it in ability.moves[0].does if isinstance(it.gain, Condition)]
    return any(it.ap or "defending" in it.advantage for it in gains)


class Use(Action):
    """Use an ability or an item. In a fight it is the turn's action, unless it is reactive. The
    GM may name another stat, or give Disadvantage for a boosted use."""

    verb = "use"

    what: Annotated[str, Pick("ability or item", _usable)]
    target: Annotated[Target, After("on")] = ""
    mode: Annotated[str, Pick("way to use it", _modes), After("to")] = ""
    poison: Poison = ""
    stat: Annotated[Stat | None, Typed.GM_ONLY] = None
    edge: Granted = None

    def run(self, table: Play) -> None:
        game = table.game
        user = game.get(self.actor, Fighter)
        if self.poison and self.poison not in poisons(game, {}):
            raise NotUnderstood(f"There is no poison {self.poison!r}.")
        if ability := user.ability(self.what):
            self._ability(table, user, ability)
        elif isinstance(user, Hero) and self.what in user.items:
            self._item(table, user, user.items[self.what])
        elif isinstance(user, Creature) and (move := user.move(self.what)):
            with action(table, user):
                scene = self._aim(table, user, move)
                table.emit(MoveMade(user.name, move.name, self.target))
                scene.run(move.does, subject(user, move, scene.target))
        else:
            raise AgainstTheRules(f"{self.actor} has no {self.what}.")

    def _aim(self, table: Play, user: Fighter, move: Move, psionic: bool = False) -> Scene:
        game = table.game
        target = default_target(user, move, body(game, self.target) if self.target else None)
        refuse(target_fault(game, user, move, target, psionic))
        if target and move.target != "destination":
            close_in(table, user, target, move.range)
        edge = EDGES[self.edge]
        return Scene(table, user, self.what, target, None, self.stat, edge, self.poison, psionic)

    def _ability(self, table: Play, user: Fighter, ability: Ability) -> None:
        game = table.game
        refuse(ability_fault(game, user, ability))
        fitting = [it for it in ability.moves if it.name == self.mode or not self.mode]
        if not fitting:
            modes = listed(_modes(game, {"actor": self.actor, "what": self.what}), "or")
            raise NotUnderstood(f"{ability.name} has no use called {self.mode!r}, only {modes}.")
        move = next((it for it in fitting if bool(it.target) == bool(self.target)), fitting[0])
        if ability.narrative and move.target == "foe" and not self.target:
            # The target is somebody of the story, who has no sheet.
            move = Move(tuple(Effect(note=f"the target {it.note}") for it in move.does if it.note))
        fight = None if ability.reactive else own_turn(game, user)
        activate(self._aim(table, user, move, ability.kind == "power"), ability, move, self.stat)
        at_once = max([it.abilities for it in user.conditions()], default=1)
        if fight and not user.down and (ability.free or user.spent.count(ABILITY) + 1 < at_once):
            spend(table, user, ability.name if ability.free else ABILITY)
        elif fight:
            fight.end_turn(table, user.name)
        carry_on(table)

    def _item(self, table: Play, hero: Hero, item: Item) -> None:
        refuse(item_fault(hero, item))
        move = item_move(item)
        with action(table, hero):
            target = body(table.game, self.target) if self.target else hero
            if item.kind == "drug" and (not isinstance(target, Hero) or target.machine):
                raise AgainstTheRules(f"Drugs do nothing for {target.name}.")
            scene = self._aim(table, hero, move)
            table.emit(MoveMade(hero.name, item.name, self.target))
            consume(scene, hero, item, move, subject(hero, move, scene.target))


def item_move(item: Item) -> Move:
    return item.use or (Move((), target="ally") if item.kind == "drug" else _NOTHING)


def item_fault(hero: Hero, item: Item) -> str:
    if item.die == 0:
        return f"{item.name} is broken."
    if item.use and item.is_armour and not item.worn:
        return f"{item.name} works only when it is worn."
    drains = item.trait.drains if item.trait else ""
    if drains and not item.usage and drains not in hero.items and not hero.status(item.name):
        return f"{item.name} needs {drains}."
    return tech_fault(hero, item)
