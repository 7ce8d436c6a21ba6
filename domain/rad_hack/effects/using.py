"""The command that uses an ability, an item or a creature's move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Final

from ...commands import Action, After, Command, Pick, Typed
from ...encounter import carry_on
from ...refusal import AgainstTheRules, NotUnderstood
from ...text.names import listed
from ..book.effects import Effect, Move, Stat
from ..book.entries import Ability, Item
from ..core.modifiers import GRANTED, Granted
from ..core.sides import allies, opponents
from ..core.turns import (
    cannot_attack,
    cannot_reach,
    close_in,
    elsewhere,
    end_action,
    held_fast,
    out_of_turn,
    spend,
    unable,
    under_orders,
)
from ..gear.inventory import tech_is_idle
from ..state.catalogues import PoisonName, poisons
from ..state.creature import Creature
from ..state.fighter import Fighter, MoveMade
from ..state.hero import Hero
from ..state.vehicle import Body, Car, Target, body
from ..state.wasteland import Play, Wasteland
from .abilities import activate, cannot_activate, subject_of
from .consuming import consume
from .scene import Scene

_ABILITY: Final = "ability"
_DOSE = Move((), target="ally")
_NOTHING = Move(())


def _usable(game: Wasteland, said: Mapping[str, str]) -> Iterable[str]:
    user = game.get(said["actor"], Fighter)
    moves = user.moves if type(user) is Creature else ()
    items = user.items if type(user) is Hero else ()
    return [*[it.name for it in (*user.abilities, *moves)], *items]


def _modes(game: Wasteland, said: Mapping[str, str]) -> Iterable[str]:
    ability = game.get(said["actor"], Fighter).ability(said["what"])
    return [it.name for it in ability.moves if it.name] if ability else []


def item_move(item: Item) -> Move:
    return item.use or (_DOSE if item.kind == "drug" else _NOTHING)


def way_to_use(ability: Ability, mode: str, aimed: bool) -> Move | None:
    """Of its moves of that name, the first that takes a target just if one is given."""
    first = None
    for move in ability.moves:
        if not mode or move.name == mode:
            if bool(move.target) == aimed:
                return move
            first = first or move
    return first


class Use(Action):
    """Use an ability or an item. In a fight it is the turn's action, unless it is reactive. The
    GM may name another stat, or give Disadvantage for a boosted use."""

    verb = "use"

    what: Annotated[str, Pick("ability or item", _usable)]
    target: Annotated[Target, After("on")] = ""
    mode: Annotated[str, Pick("way to use it", _modes), After("to")] = ""
    poison: PoisonName = ""
    stat: Annotated[Stat | None, Typed.GM_ONLY] = None
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        user = game.get(self.actor, Fighter)
        if self.poison and self.poison not in poisons(game):
            raise NotUnderstood(f"There is no poison {self.poison!r}.")
        thing, move = self._means(game, user)
        target = self._target(game, user, move)
        reason = cannot_use(game, user, thing, move)
        if not (reason or (type(thing) is Ability and thing.reactive)):
            reason = out_of_turn(game, user)
        return reason or _cannot_aim(game, user, thing, move, target)

    def _means(self, game: Wasteland, user: Fighter) -> tuple[Ability | Item | None, Move]:
        """The ability or item, if it is either, and the move that is made with it."""
        if ability := user.ability(self.what):
            return ability, self._way(game, ability)
        if type(user) is Hero and (item := user.items.get(self.what)):
            return item, item_move(item)
        if type(user) is Creature and (move := user.move(self.what)):
            return None, move
        raise AgainstTheRules(f"{self.actor} has no {self.what}.")

    def _way(self, game: Wasteland, ability: Ability) -> Move:
        move = way_to_use(ability, self.mode, bool(self.target))
        if move is None:
            modes = listed(_modes(game, {"actor": self.actor, "what": self.what}), "or")
            raise NotUnderstood(f"{ability.name} has no use called {self.mode!r}, only {modes}.")
        if ability.narrative and move.target == "foe" and not self.target:
            # The target is somebody of the story, who has no sheet.
            return Move(tuple(Effect(note=f"the target {it.note}") for it in move.does if it.note))
        return move

    def _target(self, game: Wasteland, user: Fighter, move: Move) -> Body | None:
        if self.target:
            return body(game, self.target)
        return user if move.target == "ally" else None

    def run(self, table: Play) -> None:
        game = table.game
        user = game.fighters[self.actor]
        thing, move = self._means(game, user)
        target = self._target(game, user, move)
        if target and move.target != "destination":
            close_in(table, user, target, move.range)
        scene = Scene(table, user, self.what, target, self.stat, GRANTED[self.edge], self.poison)
        subject = subject_of(user, move, target)
        if isinstance(thing, Ability):
            scene.psionic = is_psionic(thing)
            activate(scene, thing, move)
            _spend_on(table, user, thing)
            carry_on(table)
        else:
            table.emit(MoveMade(user.name, self.what, self.target))
            if thing and type(user) is Hero:
                consume(scene, user, thing, move, subject)
            else:
                scene.run(move.does, [subject])
            end_action(table, user)
        if game.hasty and isinstance(subject, Fighter) and subject.encounter:
            game.fights[subject.encounter].hurry(table, subject)

    def as_option(self, game: Wasteland) -> Command | None:
        user = game.fighters[self.actor]
        thing, move = self._means(game, user)
        target = self._target(game, user, move)
        if not worth_offering(thing, move) or in_effect(user, thing, move):
            return None
        if target and target not in aims(game, user, move):
            return None
        mode = move.name if isinstance(thing, Ability) else ""
        # Which poison a bite carries is the player's to type: the options leave it at Venom.
        return Use(self.actor, self.what, target.name if target else "", mode)


def worth_offering(thing: Ability | Item | None, move: Move) -> bool:
    """The options leave out what only prompts the GM. A creature's attacks are under `attack`."""
    if isinstance(thing, Item):
        return bool(thing.use) or thing.kind == "drug"
    if thing is None:
        return move.target != "foe"
    return not (thing.narrative or all(it.note for it in move.does))


def in_effect(user: Fighter, thing: Ability | Item | None, move: Move) -> bool:
    """The options do not renew an ability or a move. A drug may be for somebody else."""
    return type(thing) is not Item and bool(user.status(thing.name if thing else move.name))


def aims(game: Wasteland, user: Fighter, move: Move) -> Sequence[Fighter | None]:
    """The targets that options offer: no friend is attacked, and no foe is helped."""
    if move.target is None:
        return [None]
    if move.target == "destination":
        return [None, *[it for it in opponents(game, user) if it.place != user.place]]
    return (opponents if move.target == "foe" else allies)(game, user)


def is_psionic(thing: Ability | Item | None) -> bool:
    return isinstance(thing, Ability) and thing.kind == "power"


def _spend_on(table: Play, user: Fighter, ability: Ability) -> None:
    """An ability takes the action, unless it is reactive or free, or its user has one to spare."""
    if ability.reactive:
        return
    if not user.down and (ability.free or user.spent.count(_ABILITY) + 1 < user.totals.abilities):
        spend(table, user, ability.name if ability.free else _ABILITY)
    else:
        end_action(table, user)


def cannot_use(
    game: Wasteland, user: Fighter, thing: Ability | Item | None, move: Move
) -> str | None:
    """The reason against using it at all: on anybody, and even in their own turn."""
    if type(thing) is Ability:
        reason = cannot_activate(game, user, thing)
    elif type(thing) is Item and type(user) is Hero:
        reason = _does_not_work(user, thing) or unable(user)
        if move.target not in ("foe", "ally"):
            reason = reason or _takes_no_drugs(thing, user)
    else:
        reason = unable(user)
    if reason or not user.statuses:
        return reason
    if (reason := held_fast(user)) and any(it.change == "place" for it in move.does):
        return reason
    return None if move.target == "foe" else under_orders(user)


def _does_not_work(hero: Hero, item: Item) -> str | None:
    if item.die == 0:
        return f"{item.name} is broken."
    if item.use and item.is_armour and not item.worn:
        return f"{item.name} works only when it is worn."
    drains = item.trait.drains if item.trait else ""
    if drains and not item.usage and drains not in hero.items and not hero.status(item.name):
        return f"{item.name} needs {drains}."
    return tech_is_idle(hero, item)


def _cannot_aim(
    game: Wasteland, user: Fighter, thing: Ability | Item | None, move: Move, target: Body | None
) -> str | None:
    if target is None:
        return "Say whom it is used on: on TARGET" if move.target == "foe" else None
    if move.target is None:
        return "That takes no target."
    if move.target == "destination":
        return elsewhere(game, user, target)
    if reason := cannot_affect(thing, move, target):
        return reason
    if move.target == "foe" and (reason := cannot_attack(game, user, target)):
        return reason
    return cannot_reach(game, user, target, move.range)


def cannot_affect(thing: Ability | Item | None, move: Move, target: Body) -> str | None:
    """The reason against using it on this foe or ally, wherever they are."""
    if type(thing) is Item and (reason := _takes_no_drugs(thing, target)):
        return reason
    if type(target) is Car or target.machine:
        if is_psionic(thing):
            return "Robots and other constructs are immune to psionic powers."
        if move.organic:
            return f"That works only on the organic, and {target.name} is a machine."
    return f"{target.name} is dead." if type(target) is not Car and target.dead else None


def _takes_no_drugs(item: Item, taker: Body) -> str | None:
    useless = item.kind == "drug" and (type(taker) is not Hero or taker.machine)
    return f"Drugs do nothing for {taker.name}." if useless else None
