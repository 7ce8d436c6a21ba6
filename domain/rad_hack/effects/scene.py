"""Carrying out the effects of an ability, an item, a creature's move or a condition."""

from msgspec import structs

from ...events import Sum
from ...text.names import plain
from ..book.amounts import MINUTE, read_duration
from ..book.effects import (
    ATTACK_STATS,
    ORDINARY_DAMAGE,
    STATS,
    USUAL_POISON,
    AttackKind,
    Condition,
    Effect,
    StatChanges,
    Tags,
)
from ..characters.companions import launch_drone
from ..characters.learning import mutate, step_ability_die
from ..core.burdens import review
from ..core.ranges import REACH, approach, around, scene_of, withdraw
from ..core.sides import fights_for
from ..core.throws import plus, show
from ..gear.usage import batter_armour, step_down
from ..harm.damage import Unaffected, hurt
from ..harm.falling import OutOfAction, die, fall, fallen
from ..harm.radiation import expose
from ..state.catalogues import CONDITIONS
from ..state.conditions import Status
from ..state.fighter import Fighter, Narrated, SequelSealed
from ..state.hero import Hero, StatsChanged
from ..state.vehicle import Body, Car
from ..state.wasteland import Play, Wasteland
from .rolling import Rolling

_AREAS = ("allies", "foes", "others", "machines", "organics")


class Scene(Rolling):
    def run(self, effects: tuple[Effect, ...], struck: list[Body], given: Tags = ()) -> None:
        for effect in effects:
            if effect.when and not self._holds(effect.when, struck[0]):
                continue
            subjects, flags = struck, given
            if effect.to:
                subjects = self._subjects(effect, struck[0])
                flags = ("area",) if effect.to in _AREAS else given
            if effect.attack:
                # A character rolls once for all targets. Characters defend one by one.
                if type(self.owner) is not Hero:
                    for target in _standing(subjects):
                        self.attack(effect.attack, effect.then, [target], flags)
                elif targets := _standing(subjects):
                    self.attack(effect.attack, effect.then, targets, flags)
            elif effect.damage:
                if victims := _standing(subjects):
                    self._deal(effect.damage, victims, flags + effect.flags)
            else:
                for subject in subjects:
                    if effect.note:
                        self.table.emit(Narrated(subject.name, self.what, effect.note))
                    elif isinstance(subject, Fighter) and not subject.dead:
                        self._affect(effect, subject, flags)

    def attack(
        self, kind: AttackKind, then: tuple[Effect, ...], targets: list[Body], flags: Tags = ()
    ) -> None:
        """One attack roll, and what a hit does: `then`, or else ordinary damage."""
        tags = flags
        for effect in then:
            tags += effect.flags
        if kind == "psionics" or self.psionic:
            tags += ("psionics",)
        hit, fumbler = self.hits(kind, targets, tags)
        if hit:
            if then:
                given, self.stat = self.stat, self.stat or ATTACK_STATS[kind]
                self.run(then, targets, flags)
                self.stat = given
            else:
                self._deal(ORDINARY_DAMAGE, targets, flags)
            self.critical = self.all_top = False
        if fumbler:
            batter_armour(self.table, fumbler)

    def _holds(self, when: str, subject: Body) -> bool:
        if when == "no CON":
            return type(subject) is Hero and not subject.stat("CON")
        return self.critical if when == "critical" else self.all_top

    def _subjects(self, effect: Effect, centre: Body) -> list[Body]:
        owner = self.owner
        if effect.to not in _AREAS:
            return [owner if effect.to == "self" else self.second or centre]
        caught = caught_in(self.table.game, effect, owner, centre)
        chosen: list[Body] = [it for it in caught if not (self.psionic and it.machine)]
        if not effect.count or not chosen:
            return chosen
        many = show(self.table, owner.name, "targets", self.amount(effect.count, "targets"))
        if many >= len(chosen):
            return chosen
        draw = self.table.die
        return [chosen.pop(draw(owner.name, "target", len(chosen)) - 1) for _ in range(many)]

    def _deal(self, amount: str | int, victims: list[Body], flags: Tags) -> None:
        critical = self.critical
        damage = self.amount(amount, "damage", flags, critical)
        for it in victims:
            self.dealt = hurt(self.table, self.owner.name, self.what, it, damage, flags, critical)

    def _affect(self, effect: Effect, subject: Fighter, flags: Tags) -> None:
        table = self.table
        if effect.change:
            self._change(effect, subject)
        elif effect.gain:
            self._inflict(effect, subject)
        elif effect.test == "radiation":
            if type(subject) is Hero:
                expose(table, subject)
        elif subject.down:
            return
        elif effect.test:
            if "psionics" in effect.flags and subject.machine:
                table.emit(Unaffected(subject.name, self.what))
            elif not self.resists(subject, effect.test, effect.flags):
                self.run(effect.then, [subject], flags)
        elif table.die(self.owner.name, "chance", effect.chance) == 1:
            self.run(effect.then, [subject], flags)

    def _change(self, effect: Effect, subject: Fighter) -> None:
        table, field = self.table, effect.change
        amount = self.amount(effect.by, "healing" if field == "hp" else "amount")
        if field == "hp" and amount.total >= 0:
            subject.heal(table, amount)
            return
        by = show(table, subject.name, f"change of {field}", amount)
        if field == "hp":
            hurt(table, self.owner.name, self.what, subject, Sum(-by), ("pierce",))
        elif field == "place":
            goal = self.target if subject is self.owner else self.owner
            if goal is None or goal is subject or by < 0:
                withdraw(table, subject, subject, abs(by))
            else:
                approach(table, subject, goal, by)
        elif field == "ability die":
            step_ability_die(table, subject, by)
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
            review(table, hero)

    def _inflict(self, effect: Effect, subject: Fighter) -> None:
        table, gain = self.table, effect.gain or ""
        special = plain(gain) if isinstance(gain, str) else ""
        if special == "drone":
            if type(subject) is Hero:
                launch_drone(table, subject)
        elif special == "dead" and type(subject) is Hero:
            die(table, subject)
        elif subject.down:
            return
        elif special == "outofaction" and type(subject) is Hero:
            table.emit(OutOfAction(subject.name))
            fallen(table, subject)
        elif special in ("dead", "outofaction"):
            fall(table, subject)
        elif isinstance(gain, Condition):
            self.bestow(gain, subject, effect)
        else:
            name = (self.poison or USUAL_POISON) if special == "poison" else gain
            self.bestow(CONDITIONS.get(table.game, name), subject, effect)

    def bestow(self, condition: Condition, subject: Fighter, effect: Effect | None = None) -> None:
        """Give a condition, for as long as it or the effect says. A character may resist poison."""
        table, owner, game = self.table, self.owner, self.table.game
        lasts, until = condition.lasts, condition.until
        if effect:
            lasts, until = effect.lasts or lasts, effect.until or until
        if condition.poison:
            if subject.immune("poison"):
                table.emit(Unaffected(subject.name, condition.name or self.what))
                return
            if type(subject) is Hero:
                if self.resists(subject, "CON", ("poison",)):
                    return
            elif until in STATS:
                lasts, until = "d4 minutes", None
        condition = structs.replace(condition, name=condition.name or self.what, until=until)
        ends = game.clock + self._moments(lasts, condition, subject) if lasts else None
        versus = self.target.name if condition.marks and self.target else ""
        level, fresh = self.level or owner.level, not subject.status(condition.name)
        sequel = condition.after if owner.SEALED else ()
        shown = structs.replace(condition, after=()) if sequel else condition
        status = Status(shown, game.clock, ends, owner.name, versus, level, (), self.stat, shown.ap)
        subject.gain(table, status)
        if sequel:
            table.seal(SequelSealed(subject.name, status.name, sequel))
        if condition.stats:
            review(table, subject)
        if condition.poison and fresh:
            scene_for(table, subject, status).run(condition.each_minute, [subject])

    def _moments(self, lasts: str, condition: Condition, subject: Fighter) -> int:
        many, unit = read_duration(lasts)
        length = self.amount(many, "duration")
        if unit < MINUTE and not condition.each_moment and self._too_late(subject):
            length = plus(length, "a Moment whose turns are past", 1)
        return (
            max(0, show(self.table, subject.name, f"duration of {condition.name}", length)) * unit
        )

    def _too_late(self, subject: Fighter) -> bool:
        """Whether those whom it should matter to have had this Moment's turn already."""
        game = self.table.game
        waiting = game.fights[subject.encounter].waiting if subject.encounter else []
        if subject.side != self.owner.side:
            return bool(waiting) and subject.name not in waiting
        return bool(waiting) and all(game.fighters[it].side == subject.side for it in waiting)


def _standing(bodies: list[Body]) -> list[Body]:
    """A wreck can still be hit, but not somebody who is down."""
    standing: list[Body] = []
    for it in bodies:
        if type(it) is Car or not it.down:
            standing.append(it)
    return standing


def caught_in(game: Wasteland, area: Effect, owner: Fighter, target: Body) -> list[Fighter]:
    """An area is around its target, but one for allies or foes is around its owner."""
    centre = owner if area.to in ("allies", "foes") else target
    side = fights_for(game, owner)
    return [
        it
        for it in around(game, scene_of(game, centre), centre.place, REACH[area.within])
        if area.reaches(side, it.side, it.machine)
        and not (it is owner and area.to in ("others", "foes"))
    ]


def scene_for(table: Play, subject: Fighter, status: Status) -> Scene:
    """The scene in which a condition has its later effects."""
    source = table.game.find(status.source, Fighter)
    owner = source if source and not source.hidden else subject
    return Scene(table, owner, status.name, stat=status.stat, level=status.level)
