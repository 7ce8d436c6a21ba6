"""The rolls of one use of something: its attack, the tests against it, and its amounts."""

from operator import attrgetter

from msgspec import Struct

from ...events import Modifiers, Sum
from ..book.effects import ATTACK_STATS, AttackKind, Stat, Tags
from ..core.d20 import passes, roll_d20
from ..core.modifiers import DISADVANTAGE, Situation
from ..core.sides import master_of
from ..core.throws import own_amount, plus, scaled, throw_dice
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Body, Car
from ..state.wasteland import Play

_POINT_BLANK: Modifiers = (("shooting at Close range", DISADVANTAGE),)


class Rolling(Struct, gc=False):
    """One use of something, and what its rolls have shown so far."""

    table: Play
    owner: Fighter
    what: str
    target: Body | None = None
    stat: Stat | None = None
    """The stat of the attack: the GM's choice if given, and then the one that was rolled."""
    edges: Modifiers = ()
    """What the circumstances give its owner."""
    poison: str = ""
    second: Body | None = None
    psionic: bool = False
    feat: Tags = ()
    """What kind of feat the attack is for its owner."""
    level: int = 0
    """The owner's level when it began, for the later effects of a condition."""
    natural: int = 0
    """The face of the owner's attack roll."""
    critical: bool = False
    first_top: bool = False
    all_top: bool = False
    dealt: int = 0

    def hits(self, kind: AttackKind, targets: list[Body], tags: Tags) -> tuple[bool, Hero | None]:
        """Roll an attack. Returns whether it hits, and who fumbled their own defence, if anybody.

        A character rolls to attack, and against a creature rolls to defend. Between two creatures,
        the attacker's master rolls on CHA, or else the attacker itself.
        """
        owner, target, edges = self.owner, targets[0], self.edges
        stat = self.stat or ATTACK_STATS[kind]
        if kind == "ranged" and owner.place == target.place and "area" not in tags:
            edges += _POINT_BLANK
        if len(targets) > 1:
            target = max([it for it in targets if isinstance(it, Fighter)], key=attrgetter("level"))
        other = target.driver(self.table.game) if type(target) is Car else target
        if type(owner) is Hero:
            attack = Situation(
                stat, "attack", "attacking", other, target.name, self.feat, tags, edges
            )
            hit, face = roll_d20(self.table, owner, attack)
            self.critical, self.natural = face == 1, self.natural or face
            return hit, None
        if type(other) is Hero:
            if other.abilities:
                self.table.game.before_defence(self.table, other.name)
            stat = stat if other is target else self.stat or "DEX"
            edges = edges and tuple([(cause, -edge) for cause, edge in edges])
            defence = Situation(
                stat, "defence", "defending", owner, owner.name, tags, self.feat, edges
            )
            safe, face = roll_d20(self.table, other, defence)
            self.critical = fumbled = face == 20
            return not safe, other if fumbled and other is target else None
        if other is None:
            return True, None
        attack = Situation(stat, "attack", "attacking", other, target.name, self.feat, tags, edges)
        if master := master_of(self.table.game, owner):
            attack.stat, attack.stand_in_for = "CHA", owner
        hit, face = roll_d20(self.table, master or owner, attack)
        self.critical = face == 1
        return hit, None

    def resists(self, subject: Fighter, stat: Stat, tags: Tags = ()) -> bool:
        """A creature makes no test: whoever caused it tests, and it resists if they fail."""
        table, owner = self.table, self.owner
        tags = (*tags, "psionics") if self.psionic else tags
        if type(subject) is Hero:
            opponent = owner if owner.side != subject.side else None
            return passes(table, subject, Situation(stat, "", None, opponent, owner.name, tags))
        if owner is subject:
            return False
        forcing = Situation(self.stat or stat, opponent=subject, theirs=(stat, *tags))
        return not passes(table, owner, forcing)

    def amount(self, text: str | int, purpose: str, flags: Tags = (), double: bool = False) -> Sum:
        """A character's critical doubles the dice. A creature's doubles everything."""
        table, owner = self.table, self.owner
        own = own_amount(table.game, text, owner, self.level)
        amount, dice = own.amount, own.dice
        faces = dice and throw_dice(table, owner, purpose, dice, flags)
        if faces and purpose == "damage":
            self.first_top = faces[0] == dice[0]
            self.all_top = self.first_top and faces[: len(dice)] == dice
        total, added = sum(faces) + own.bonus, own.added
        if "dealt" in amount.names:
            total, added = total + self.dealt, (*added, ("damage past armour", self.dealt))
        working = Sum(total, faces, added)
        if double:
            working = plus(working, "critical", total if owner.SEALED else sum(faces) + own.ones)
        return working if total >= 0 and amount.times == amount.over else scaled(amount, working)
