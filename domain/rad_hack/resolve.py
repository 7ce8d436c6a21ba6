"""Carrying out the effects of an ability, an item, a creature's move or a condition."""

from __future__ import annotations

from typing import Final

from msgspec import Struct, structs

from ..events import Event
from ..text.names import plain
from .amounts import MINUTE, Amount, read_amount, read_duration
from .blows import Body, batter_armour, combat_roll, hurt, throw_dice
from .catalogue import look_up
from .checks import DISADVANTAGE, REVERSED, Tags, outmatched, take_test
from .companions import launch_drone
from .effects import ATTACK_STATS, STATS, Condition, Effect, Stat, StatChanges
from .fighter import Fighter, Play, Status
from .hero import Hero, OutOfAction, StatsChanged
from .learning import AbilityDieSet, mutate
from .radiation import expose
from .ranges import REACH, approach, scene_of, withdraw
from .usage import LARGER, lower_ability_die, step_down
from .vehicle import Car

SPECIAL_GAINS: Final = ("poison", "drone", "dead", "outofaction")
_AREAS = ("allies", "foes", "others", "machines", "organics")


class Narrated(Event):
    """A prompt for the GM, who decides what comes of it."""

    who: str
    what: str
    note: str

    def tell(self) -> str:
        return f"{self.what}, {self.who}: {self.note}"


class Unaffected(Event):
    who: str
    by: str

    def tell(self) -> str:
        return f"{self.by} does nothing to {self.who}."


def master_of(table: Play, fighter: Fighter) -> Hero | None:
    """Who rolls for somebody: a character for themselves, and for a robot that they control."""
    if type(fighter) is Hero:
        return fighter
    order = fighter.order()
    return table.game.named.get(order.source) if order else None


class Scene(Struct):
    """One use of something, and what its rolls have shown so far."""

    table: Play
    owner: Fighter
    what: str
    target: Body | None = None
    second: Body | None = None
    stat: Stat | None = None
    """The stat of the attack: the GM's choice if given, and then the one that was rolled."""
    edge: int = 0
    poison: str = ""
    psionic: bool = False
    level: int = 0
    armed: tuple[int, ...] = ()
    natural: int = 0
    """The face of the owner's attack roll."""
    critical: bool = False
    first_top: bool = False
    all_top: bool = False
    dealt: int = 0

    def run(self, effects: tuple[Effect, ...], subject: Body, flags: Tags = ()) -> None:
        self._run(effects, [subject], flags)

    def _run(self, effects: tuple[Effect, ...], struck: list[Body], given: Tags) -> None:
        for effect in effects:
            if effect.when and not self._holds(effect.when, struck[0]):
                continue
            subjects, flags = struck, given
            if effect.to:
                subjects = self._subjects(effect, struck[0])
                flags = ("area",) if effect.to in _AREAS else given
            if effect.attack:
                self._attack(effect, subjects, flags)
            elif effect.damage:
                self._damage(effect, subjects, flags + effect.flags)
            else:
                for subject in subjects:
                    if effect.note:
                        self.table.emit(Narrated(subject.name, self.what, effect.note))
                    elif isinstance(subject, Fighter) and not subject.dead:
                        self._affect(effect, subject, flags)

    def _holds(self, when: str, subject: Body) -> bool:
        if when == "no CON":
            return type(subject) is Hero and not subject.stat("CON")
        return self.critical if when == "critical" else self.all_top

    def _subjects(self, effect: Effect, centre: Body) -> list[Body]:
        owner, game = self.owner, self.table.game
        if effect.to not in _AREAS:
            return [owner if effect.to == "self" else self.second or centre]
        # An area is around its target, but a creature's breath or croak is around itself.
        centre = owner if effect.to in ("allies", "foes") else centre
        near = game.around(scene_of(game, centre), centre.place, REACH[effect.within])
        side = (master_of(self.table, owner) or owner).side
        chosen: list[Body] = [
            it
            for it in near
            if effect.reaches(side, it.side, it.machine)
            and not (it is owner and effect.to in ("others", "foes"))
            and not (self.psionic and it.machine)
        ]
        if not effect.count or not chosen:
            return chosen
        many = self.amount(read_amount(effect.count), "targets")
        if many >= len(chosen):
            return chosen
        draw = self.table.die
        return [chosen.pop(draw(owner.name, "target", len(chosen)) - 1) for _ in range(many)]

    def _affect(self, effect: Effect, subject: Fighter, flags: Tags) -> None:
        table = self.table
        if effect.change:
            self._change(effect, subject)
        elif effect.gain:
            self.inflict(effect, subject)
        elif effect.test == "radiation":
            if type(subject) is Hero:
                expose(table, subject)
        elif subject.down:
            return
        elif effect.test:
            if "psionics" in effect.flags and subject.machine:
                table.emit(Unaffected(subject.name, self.what))
            elif not self.resists(subject, effect.test, effect.flags):
                self.run(effect.then, subject, flags)
        elif table.die(self.owner.name, "chance", effect.chance) == 1:
            self.run(effect.then, subject, flags)

    def resists(self, subject: Fighter, stat: Stat, tags: Tags = ()) -> bool:
        """A creature makes no test: whoever caused it tests, and it resists if they fail."""
        table, owner = self.table, self.owner
        if type(subject) is Hero:
            added = outmatched(subject, owner.level) if owner.side != subject.side else ()
            tags = (*tags, "psionics") if self.psionic else tags
            return take_test(table, subject, stat, "", 0, added, tags, owner.name).success
        if type(owner) is not Hero:
            return False
        added, own = outmatched(owner, subject.level), self.stat or stat
        return not take_test(table, owner, own, "", 0, added, (), subject.name).success

    def amount(self, amount: Amount, purpose: str, flags: Tags = (), double: bool = False) -> int:
        """A character's critical doubles the dice; an enemy's doubles everything."""
        owner, dice, flat = self.owner, amount.dice, amount.flat
        level = self.level or owner.level
        for name in amount.names:
            if name in ("l", "dealt"):
                flat += level if name == "l" else self.dealt
            elif owner.SEALED and self.table.game.house.flat_enemy_damage:
                flat += level + 1
            else:
                dice += self.armed or owner.damage_dice(name != "u")
        total, faces = throw_dice(self.table, owner, purpose, dice, flags) if dice else (0, ())
        if purpose == "damage":
            self.first_top = bool(dice) and faces[:1] == dice[:1]
            self.all_top = bool(dice) and faces == dice
        if double:
            total, flat = 2 * total, 2 * flat if owner.SEALED else flat
        return amount.scaled(total + flat)

    def _attack(self, effect: Effect, targets: list[Body], flags: Tags) -> None:
        """A character rolls once for all targets. Characters defend one by one."""
        table, owner, game = self.table, self.owner, self.table.game
        kind, given = effect.attack or "melee", self.stat
        stat = self.stat = given or ATTACK_STATS[kind]
        tags = flags
        for it in effect.then:
            tags += it.flags
        if kind == "psionics" or self.psionic:
            tags += ("psionics",)
        targets = _standing(targets)
        for target in targets if owner.SEALED else targets[:1]:
            point_blank = kind == "ranged" and not flags and owner.place == target.place
            edge = DISADVANTAGE if point_blank else 0
            other = target.driver(game) if type(target) is Car else target
            struck, face = [target], 0
            if type(owner) is Hero:
                if len(struck := targets) > 1:
                    other = max((it for it in targets if isinstance(it, Fighter)), key=_level)
                name = (other if other and len(targets) > 1 else target).name
                face, hit = combat_roll(
                    table, owner, other, name, True, stat, edge | self.edge, tags
                )
                self.natural, self.critical = self.natural or face, face == 1
            elif type(other) is Hero:
                if game.standing:
                    game.react(table, other)
                edge, own = REVERSED[edge] | self.edge, stat if other is target else given or "DEX"
                face, safe = combat_roll(table, other, owner, owner.name, False, own, edge, tags)
                hit, self.critical = not safe, face == 20
            elif other and (master := master_of(table, owner)):
                face, hit = combat_roll(table, master, other, target.name, True, "CHA", self.edge)
                self.critical = face == 1
            else:
                hit = True
            if hit:
                self._run(effect.then or _PLAIN_HIT, struck, flags)
            if face == 20 and owner.SEALED and type(target) is Hero:
                batter_armour(table, target)
            self.critical = self.all_top = False
        self.stat = given

    def _damage(self, effect: Effect, victims: list[Body], flags: Tags) -> None:
        if victims := _standing(victims):
            amount = self.amount(read_amount(effect.damage), "damage", flags, self.critical)
            for victim in victims:
                self.dealt = hurt(self.table, self.owner.name, victim, amount, flags, self.critical)

    def _change(self, effect: Effect, subject: Fighter) -> None:
        table, field = self.table, effect.change
        by = self.amount(read_amount(effect.by), "healing" if field == "hp" else "amount")
        if field == "hp" and by < 0:
            hurt(table, self.owner.name, subject, -by, ("pierce",))
        elif field == "hp":
            subject.heal(table, by)
        elif field == "place":
            goal = self.target if subject is self.owner else self.owner
            if goal is None or goal is subject or by < 0:
                withdraw(table, subject, subject, abs(by))
            else:
                approach(table, subject, goal, by)
        elif field == "ability die":
            _step_ability_die(table, subject, by)
        elif field == "addictions":
            subject.lose(table, [it for it in subject.statuses if it.condition.drug])
        elif type(subject) is Hero:
            self._change_hero(effect, subject, by)

    def _change_hero(self, effect: Effect, hero: Hero, by: int) -> None:
        table, field = self.table, effect.change
        if field == "radiation die" and hero.calling.radiation_die:
            hero.take_rads(table, max(0, hero.rads - by))
        elif field == "mutations":
            for _ in range(min(by, 10)):
                mutate(table, hero)
        elif field == "rations":
            for _ in range(-by):
                if food := hero.first("food"):
                    step_down(table, hero, food)
        elif field in STATS and (effect.lasts or effect.until):
            name = f"{self.what} on {field}"
            before = getattr(was.condition.stats, field, 0) if (was := hero.status(name)) else 0
            self.bestow(Condition(name, stats=StatChanges(**{field: before + by})), hero, effect)
        elif field in STATS:
            score = max(0, hero.stats[field] + by)
            table.emit(StatsChanged(hero.name, ((field, score),), self.what))
            table.game.review(table, hero)

    def inflict(self, effect: Effect, subject: Fighter) -> None:
        table, gain = self.table, effect.gain or ""
        special = plain(gain) if isinstance(gain, str) else ""
        if special == "drone":
            if type(subject) is Hero:
                launch_drone(table, subject)
        elif special == "dead" and type(subject) is Hero:
            subject.die(table)
        elif subject.down:
            return
        elif special == "outofaction" and type(subject) is Hero:
            table.emit(OutOfAction(subject.name))
            table.game.fallen(table, subject)
        elif special in ("dead", "outofaction"):
            subject.fall(table)
        elif isinstance(gain, Condition):
            self.bestow(gain, subject, effect)
        else:
            name = (self.poison or "Venom") if special == "poison" else gain
            self.bestow(look_up(table.game, Condition, name), subject, effect)

    def bestow(self, condition: Condition, subject: Fighter, effect: Effect | None = None) -> None:
        table, owner, game = self.table, self.owner, self.table.game
        lasts, until = condition.lasts, condition.until
        if effect:
            lasts, until = effect.lasts or lasts, effect.until or until
        if condition.poison:
            if subject.immune("poison"):
                table.emit(Unaffected(subject.name, condition.name or self.what))
                return
            if type(subject) is Hero:
                if take_test(table, subject, "CON", tags=("poison",)).success:
                    return
            elif until in STATS:
                lasts, until = "d4 minutes", None
        ends = None
        if lasts:
            amount, unit = read_duration(lasts)
            ends = game.clock + max(0, self.amount(amount, "duration")) * unit
            ends += unit < MINUTE and not condition.each_moment and self._too_late(subject)
        condition = structs.replace(condition, name=condition.name or self.what, until=until)
        versus = self.target.name if condition.marks and self.target else ""
        level, fresh = self.level or owner.level, not subject.status(condition.name)
        status = Status(
            condition,
            game.clock,
            ends,
            owner.name,
            versus,
            level,
            self.armed,
            self.stat,
            condition.ap,
        )
        subject.gain(table, status)
        if condition.stats:
            game.review(table, subject)
        if condition.poison and fresh:
            scene_for(table, subject, status).run(condition.each_minute, subject)

    def _too_late(self, subject: Fighter) -> bool:
        """Whether those whom it should matter to have had this Moment's turn already."""
        named = self.table.game.named
        waiting: list[str] = named[subject.encounter].waiting if subject.encounter else []
        if subject.side != self.owner.side:
            return bool(waiting) and subject.name not in waiting
        return bool(waiting) and all(named[who].side == subject.side for who in waiting)


_PLAIN_HIT = (Effect(damage="W"),)


def _standing(bodies: list[Body]) -> list[Body]:
    for it in bodies:
        if type(it) is not Car and it.down:
            return [it for it in bodies if type(it) is Car or not it.down]
    return bodies


def _level(fighter: Fighter) -> int:
    return fighter.level


def _step_ability_die(table: Play, user: Fighter, by: int) -> None:
    lower_ability_die(table, user, -by)
    for _ in range(by):
        if user.ability_die < user.full_ability_die:
            table.emit(AbilityDieSet(user.name, LARGER[user.ability_die], user.full_ability_die))


def scene_for(table: Play, subject: Fighter, status: Status) -> Scene:
    """The scene in which a condition has its later effects."""
    source = table.game.named.get(status.source)
    owner = source if isinstance(source, Fighter) and not source.hidden else subject
    return Scene(table, owner, status.name, stat=status.stat, level=status.level, armed=status.dice)
