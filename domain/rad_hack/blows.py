"""Attack rolls, defence rolls and damage. Enemies make no tests: characters test to avoid them."""

from ..events import Event, Verdict
from ..table import Draw
from .checks import FOR_HD, REVERSED, Tags, edges, fortitude, roll_under, working
from .creature import Creature
from .effects import Stat
from .fighter import Fighter, Play
from .hero import Hero
from .injury import critical_injury
from .precognition import foresees, own_die
from .usage import wear
from .vehicle import Car

Body = Fighter | Car


class AttackRolled(Verdict):
    stat: Stat
    target: str
    critical: bool = False

    def tell(self) -> str:
        result = "critically hits" if self.critical else "hits" if self.success else "misses"
        return f"{self.who} {result} {self.target} ({working(self, self.stat)})."


class DefenceRolled(Verdict):
    stat: Stat
    attacker: str
    critical: bool = False

    def tell(self) -> str:
        if self.success:
            return f"{self.who} fends off {self.attacker} ({working(self, self.stat)})."
        hits = "critically hits" if self.critical else "hits"
        return f"{self.attacker} {hits} {self.who} ({working(self, self.stat)})."


class DamageDealt(Event):
    """What players learn of a blow whose effect on an enemy is sealed."""

    who: str
    target: str
    amount: int

    def tell(self) -> str:
        return f"{self.who} deals {self.amount} damage to {self.target}."


def combat_roll(
    table: Play,
    hero: Hero,
    other: Fighter | None,
    name: str,
    attacks: bool,
    stat: Stat,
    edge: int = 0,
    tags: Tags = (),
) -> tuple[int, bool]:
    """An attack on `name` or a defence against it: the natural face, and whether it passes.

    A 1 always does and a 20 never. `other` is whose HD and conditions count.
    """
    penalty = 0 if other is None else other.level - hero.level
    if penalty < 0:
        penalty = 0
    added = FOR_HD[penalty]
    score = hero.stats[stat]
    if tags or hero.statuses or hero.rads or (other is not None and other.statuses):
        own, theirs = ("attacking", "defending") if attacks else ("defending", "attacking")
        if hero.rads:
            score = hero.stat(stat)
        if hero.statuses:
            for status in hero.statuses:
                if status.condition.stats:
                    score = hero.stat(stat)
                if amount := status.condition.penalty:
                    added, penalty = (*added, (status.name, amount)), penalty + amount
            # What helps against psionics or EMP is no help in attacking with them.
            felt = (stat, own, *tags) if tags and not attacks else (stat, own)
            edge |= edges(table, hero, felt, name)
        if tags and not attacks:
            edge |= fortitude(hero, tags)
        if other is not None and other.statuses:
            met = (theirs, *tags) if tags and attacks else (theirs,)
            edge |= REVERSED[edges(table, other, met, hero.name)]
    who = hero.name
    purpose = "attack" if attacks else "defence"
    if edge or hero.precognition:
        face, passed = roll_under(table, hero, purpose, score - penalty, edge, 1, 20)
    else:
        face = table.die(who, purpose, 20)
        passed = face != 20 if face + penalty < score else face == 1
    if attacks:
        verdict = AttackRolled(who, face + penalty, score, passed, added, stat, name, face == 1)
    else:
        verdict = DefenceRolled(who, face + penalty, score, passed, added, stat, name, face == 20)
    table.events.append(verdict)
    return face, passed


def throw_dice(
    table: Play, roller: Fighter, purpose: str, dice: tuple[int, ...], flags: Tags = ()
) -> tuple[int, tuple[int, ...]]:
    """The total, and what the dice first showed. Of two rolls, only the better explodes."""
    if len(dice) == 1 and dice[0] > 1 and "best of 2" not in flags:
        if "explode" not in flags:
            face = own_die(table, roller, purpose, dice[0])
            return face, (face,)
        if not (type(roller) is Hero and roller.precognition):
            faces = table.pool(roller.name, purpose, 1, dice[0])
            return sum(faces), faces[:1]
    return _throw(table, roller, purpose, dice, flags)


def _throw(
    table: Play, roller: Fighter, purpose: str, dice: tuple[int, ...], flags: Tags
) -> tuple[int, tuple[int, ...]]:
    def throw(draw: Draw) -> tuple[int, tuple[int, ...]]:
        def once() -> tuple[int, ...]:
            return tuple([draw(sides) if sides > 1 else 1 for sides in dice])

        faces = max(once(), once(), key=sum) if "best of 2" in flags else once()
        total = sum(faces)
        for face, sides in zip(faces, dice, strict=True) if "explode" in flags else ():
            while face == sides > 1:
                face = draw(sides)
                total += face
        return total, faces

    result = table.throw(roller.name, purpose, throw)
    if max(dice, default=1) > 1 and foresees(table, roller, purpose, result[0], False):
        return max(table.throw(roller.name, purpose, throw) for _ in range(2))
    return result


def hurt(
    table: Play, source: str, victim: Body, amount: int, flags: Tags = (), critical: bool = False
) -> int:
    """Deal damage, and return what got past the armour. Weaknesses double it, once."""
    if type(victim) is Car:
        return victim.take_damage(table, amount, flags)
    if flags and (victim.statuses or victim.machine):
        if any(map(victim.immune, flags)):
            return 0
        if any(flag in it.weak_to for it in victim.conditions() for flag in flags):
            amount *= 2
    if type(victim) is Creature:
        table.events.append(DamageDealt(source, victim.name, amount))
    lost = victim.take_damage(table, amount, flags)
    if critical and lost and not victim.down and table.game.house.deadlier_combat:
        critical_injury(table, victim)
    return lost


def batter_armour(table: Play, hero: Hero) -> None:
    """A fumbled defence checks the body armour or, with none, the shield."""
    worn = [it for it in hero.items.values() if it.worn and it.die]
    if worn:
        wear(table, hero, min(worn, key=lambda item: (item.kind != "armour", item.over)))
