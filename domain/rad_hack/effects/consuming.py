"""What using an item does: drugs and addiction, lights, consumables and Energy Packs."""

from msgspec import structs

from ..book.amounts import HOUR
from ..book.effects import Condition, Effect, Move
from ..book.entries import Item
from ..core.d20 import passes
from ..core.modifiers import Situation
from ..gear.inventory import part_with
from ..gear.usage import wear
from ..state.conditions import Status
from ..state.fighter import UsedToday
from ..state.hero import Hero
from ..state.vehicle import Body
from .scene import Scene

_COMEDOWN = Effect(gain="comedown")


def consume(scene: Scene, hero: Hero, item: Item, move: Move, subject: Body) -> None:
    table = scene.table
    if item.once or item.kind == "drug":
        part_with(table, hero, item.name, 1, "")
    scene.run(move.does, [subject])
    if item.kind == "drug":
        if type(subject) is Hero:
            _dose(scene, subject, item)
    elif item.trait and not item.has_quality:
        _switch(scene, hero, item, item.trait)
    elif item.powered:
        if pack := hero.first("pack"):
            wear(table, hero, pack)
    elif not item.once and item.name in hero.items:
        wear(table, hero, hero.items[item.name])


def _switch(scene: Scene, hero: Hero, item: Item, trait: Condition) -> None:
    """A torch burns, and is checked each Minute, until it is used again to put it out."""
    if lit := hero.status(item.name):
        hero.lose(scene.table, [lit])
    else:
        drains = item.name if item.usage else trait.drains
        scene.bestow(structs.replace(trait, name=item.name, drains=drains), hero)


def _dose(scene: Scene, user: Hero, drug: Item) -> None:
    table, name, trait = scene.table, drug.name, drug.high
    day = table.game.day
    high = structs.replace(trait, name=name, after=(*trait.after, _COMEDOWN))
    Scene(table, user, name).bestow(high, user)
    habit = f"addicted to {name}"
    hooked = bool(user.status(habit))
    if drug.addictive and not hooked and (name, day) in user.daily and not user.down:
        hooked = not passes(table, user, Situation("CON", "addiction test"))
    table.emit(UsedToday(user.name, name, day))
    if hooked:
        craving = Condition(habit, disadvantage=("INT", "WIS", "CHA"), drug=name)
        sated = Condition(habit, drug=name, after=(Effect(gain=craving),))
        now = table.game.clock
        user.gain(table, Status(sated, now, now + 8 * HOUR + 1))
