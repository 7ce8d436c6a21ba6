"""Making a character, each class by its own method."""

from collections.abc import Sequence
from typing import Annotated, Final

from msgspec import structs

from ...commands import Command, Label, NewName
from ...decisions import NO
from ...encounter import join_the_only_encounter
from ...events import Change, Sum
from ...text.names import plain
from ..book.effects import STATS, Condition, Stat
from ..book.entries import SLUGS, Ability, Arms, ClassName, Item, Profession
from ..core.throws import one_die, plus, roll_amount, roll_plainly, show
from ..gear.inventory import add_slugs, found, receive
from ..state.catalogues import ABILITIES, CLASSES, ITEMS, PROFESSIONS, AbilityName, ProfessionName
from ..state.conditions import Status
from ..state.hero import Hero, HeroArrived, StatsChanged
from ..state.wasteland import Play, Wasteland
from .companions import adopt
from .learning import learn, of_kind, roll_ability

CREATION: Final = "creation"
POINTS: Final = 27
COSTS: Final = dict(zip(range(8, 19), (0, 1, 2, 3, 4, 5, 7, 10, 14, 19, 25), strict=True))
_ROBOT = (14, 13, 13, 13, 11, 10)
_MODULES = ("Laser Beam", "Auto-Repair Prompt")
_PRIORITY: dict[Arms, tuple[Stat, ...]] = {
    "melee": ("STR", "DEX", "CON", "WIS", "INT", "CHA"),
    "ranged": ("DEX", "STR", "CON", "WIS", "INT", "CHA"),
}


class ArmsChosen(Change):
    arms: Arms

    def apply(self, hero: Hero) -> None:
        hero.arms = self.arms

    def tell(self) -> str:
        return f"{self.who} may use heavy {self.arms} weapons."


class ProfessionTaken(Change):
    profession: str

    def apply(self, hero: Hero) -> None:
        hero.profession = self.profession

    def tell(self) -> str:
        return f"{self.who}'s profession is {self.profession}."


def roll_stats(table: Play, who: str, kind: str) -> tuple[int, ...]:
    scores, plain_3d6 = list[int](), False
    for stat in STATS:
        what: str = stat
        if kind == "Mutant":
            what += ", on a d20 that is rolled again on 1 and 20"
            while (face := table.die(who, "stat", 20)) in (1, 20):
                pass
            score = one_die(face)
        elif kind == "Psionic" and stat in STATS[:3]:
            score = roll_plainly(table, who, "stat", "2d6+2")
        else:
            what += ", on a plain 3d6 after a 15 or more" if plain_3d6 else ", from the best three"
            kept = tuple(sorted(table.roll(who, "stat", (6,) * (3 if plain_3d6 else 4)))[-3:])
            score = Sum(sum(kept), kept)
            plain_3d6 = kind == "Human" and score.total >= 15 and not plain_3d6
        scores.append(show(table, who, what, score, stat))
    return tuple(scores)


def _too_dear(scores: Sequence[int]) -> str | None:
    if len(scores) != len(STATS) or not all(score in COSTS for score in scores):
        return "A new Robot has six stats, each from 8 to 18."
    if (cost := sum(COSTS[score] for score in scores)) > POINTS:
        return f"Those stats cost {cost} points, and a Robot has {POINTS}."
    return None


def swap_stats(table: Play, hero: Hero, topic: str, usually: str) -> None:
    scores = ", ".join(f"{stat} {score}" for stat, score in hero.stats.items())
    pairs: dict[str, tuple[Stat, Stat]] = {
        f"{a} and {b}": (a, b) for n, a in enumerate(STATS) for b in STATS[n + 1 :]
    }
    choice = table.ask(hero.name, topic, f"Swap two stats ({scores})?", (NO, *pairs), usually)
    if choice != NO:
        one, other = pairs[choice]
        was = hero.stats
        table.emit(StatsChanged(hero.name, ((one, was[other]), (other, was[one])), "swapped"))


def mutant_arms(table: Play, hero: Hero, topic: str, usually: str) -> None:
    """The higher of STR and DEX decides; on a tie, the player."""
    lead = hero.stats["STR"] - hero.stats["DEX"]
    choice = "melee" if lead > 0 else "ranged" if lead else _ask_arms(table, hero, topic, usually)
    if choice != hero.arms:
        table.emit(ArmsChosen(hero.name, choice))


def _ask_arms(table: Play, hero: Hero, topic: str, usually: str) -> Arms:
    choice = table.ask(hero.name, topic, "Which heavy weapons?", ("melee", "ranged"), usually)
    return "melee" if choice == "melee" else "ranged"


def choose_module(table: Play, hero: Hero, topic: str, usually: str) -> Ability:
    modules = {it.name: it for it in of_kind(table.game, "module") if not hero.ability(it.name)}
    return modules[table.ask(hero.name, topic, "Which module?", tuple(modules), usually)]


class Create(Command):
    """Roll up a character, with sensible picks or, with `choose`, question by question. A Robot's
    `stats` are bought; `abilities` and `profession` take the place of the rolls."""

    verb = "create"
    routine = True
    makes_character = True

    name: NewName
    kind: Annotated[ClassName, Label("Class")] = "Human"
    choose: Annotated[bool, Label("Ask me each choice")] = False
    arms: Arms | None = None
    profession: ProfessionName = ""
    stats: Annotated[tuple[int, ...], Label("A Robot's stats", STATS)] = ()
    abilities: tuple[AbilityName, ...] = ()

    def check(self, game: Wasteland) -> str | None:
        game.new_name(self.name)
        kind, learns = self.kind, CLASSES.get(game, self.kind).learns
        given = self._given(game)
        if len(given) > 2 or any(it.kind != learns for it in given):
            start = f"two {learns}s" if learns else "a profession and no abilities"
            return f"A {kind} starts with {start}."
        if self.profession and PROFESSIONS.get(game, self.profession) and kind != "Human":
            return "Only a Human has a profession."
        if self.stats and kind != "Robot":
            return f"A {kind}'s stats are rolled. Enter one from paper instead."
        return _too_dear(self.stats) if self.stats else None

    def _given(self, game: Wasteland) -> list[Ability]:
        return [ABILITIES.get(game, name) for name in dict.fromkeys(self.abilities)]

    def run(self, table: Play) -> None:
        join_the_only_encounter(table, self.make(table))

    def make(self, table: Play) -> Hero:
        game = table.game
        hero = self._arrive(table)
        self._shape(table, hero)
        for ability in self._given(game):
            learn(table, hero, ability)
        learns = hero.calling.learns
        while learns and len(hero.abilities) < 2:
            if learns == "module":
                pick = next(name for name in _MODULES if not hero.ability(name))
                learn(table, hero, choose_module(table, hero, CREATION, self._or_ask(pick)))
            else:
                learn(table, hero, roll_ability(table, hero.name, learns, hero.abilities))
        if self.profession:
            self._outfit(table, hero, PROFESSIONS.get(game, self.profession))
        elif self.kind == "Human":
            trades = PROFESSIONS.entries(game)
            self._outfit(table, hero, trades[table.die(hero.name, "profession", len(trades)) - 1])
        return hero

    def _arrive(self, table: Play) -> Hero:
        game, kind = table.game, self.kind
        who, calling = game.new_name(self.name), CLASSES.get(game, kind)
        if kind == "Robot":
            scores = self.stats or ((8,) * 6 if self.choose else _ROBOT)
        else:
            scores = roll_stats(table, who, kind)
        hit_die = one_die(table.die(who, "hit points", calling.hit_die))
        hp = show(table, who, "HP", plus(hit_die, "first level", 4), "hp")
        arrival = HeroArrived(
            who,
            calling,
            1,
            scores,
            hp,
            calling.own_ap,
            slugs=roll_amount(table, who, "Slugs", calling.purse, "slugs"),
            ability_die=4 if calling.learns else 0,
            precognition=kind == "Psionic",
        )
        table.emit(arrival)
        return game.the(who, Hero)

    def _or_ask(self, sensible: str) -> str:
        return "" if self.choose else sensible

    def _shape(self, table: Play, hero: Hero) -> None:
        if hero.kind == "Human":
            arms = self.arms or _ask_arms(table, hero, CREATION, self._or_ask("melee"))
            table.emit(ArmsChosen(hero.name, arms))
            self._arrange(table, hero, _PRIORITY[arms])
        elif hero.kind == "Mutant":
            mutant_arms(table, hero, CREATION, self.arms or self._or_ask("melee"))
        elif hero.kind == "Psionic":
            # Most powers test INT.
            best = max(STATS, key=lambda stat: (hero.stats[stat], stat == "INT"))
            pair = " and ".join(stat for stat in STATS if stat in (best, "INT"))
            swap_stats(table, hero, CREATION, self._or_ask(NO if best == "INT" else pair))
        elif self.choose and not self.stats:
            self._spend_points(table, hero)

    def _arrange(self, table: Play, hero: Hero, order: tuple[Stat, ...]) -> None:
        left, scores = sorted(hero.stats.values(), reverse=True), dict[Stat, int]()
        for stat in order:
            choices = tuple(map(str, dict.fromkeys(left)))
            question = f"Which result goes to {stat}?"
            choice = table.ask(hero.name, CREATION, question, choices, self._or_ask(choices[0]))
            scores[stat] = left.pop(left.index(int(choice)))
        table.emit(StatsChanged(hero.name, tuple((it, scores[it]) for it in STATS), "arranged"))

    def _spend_points(self, table: Play, hero: Hero) -> None:
        left = POINTS
        for stat in STATS:
            choices = tuple(str(score) for score, cost in COSTS.items() if cost <= left)
            question = f"What is {stat}, with {left} points left?"
            score = int(table.ask(hero.name, CREATION, question, choices))
            table.emit(StatsChanged(hero.name, ((stat, score),), "bought"))
            left -= COSTS[score]

    def _outfit(self, table: Play, hero: Hero, trade: Profession) -> None:
        table.emit(ProfessionTaken(hero.name, trade.name))
        for grant in trade.gear:
            pick = self._or_ask(grant.items[0])
            name = table.ask(hero.name, CREATION, "Which do they start with?", grant.items, pick)
            many = max(1, roll_amount(table, hero.name, "starting gear", grant.count))
            if plain(name) == plain(SLUGS):
                add_slugs(table, hero, many)
            else:
                item = ITEMS.get(table.game, name)
                item = structs.replace(item, name=grant.name or item.name, count=many)
                receive(table, hero, found(table, hero.name, item))
        for keepsake in trade.keepsakes:
            receive(table, hero, Item(keepsake))
        if trade.debt:
            hero.gain(table, Status(Condition(f"in debt to {trade.debt}")))
        if trade.companion:
            adopt(table, hero, trade.companion)
