"""The moves at the start of a turn: Aid, Sabotage and Quicken on yours, Slow on an Extra's."""

from typing import Annotated, Any, Final

from ..commands import Action, any_of
from ..decisions import NO
from ..events import Change, Event, Modifiers, Verdict
from ..refusal import AgainstTheRules
from ..table import Table
from .combat import AID, SABOTAGE, Combat, in_range, opponent, take_turn
from .extra import Extra
from .free_rad import FreeRad, living
from .moves import can_make, make, wants
from .order import reorder
from .rolls import roll, working
from .terms import ASPECTS, Aspect, TacticalMove

ASPECT: Final = "aspect"
SCORE: Final = "score"
PERIOD: Final = "period"
PERIODS: Final = ("this round", "next round")

Ally = Annotated[str, any_of(FreeRad, "Free Rad")]


def _open_with(game: Any, who: str, move: TacticalMove) -> tuple[FreeRad, Combat]:
    rad, (_, fight) = living(game, who), take_turn(game, who)
    if not rad.knows(move):
        raise AgainstTheRules(f"{who} does not know {move.title()}. An approach test can copy it.")
    if who in fight.testing:
        raise AgainstTheRules(f"{who} makes no tactical move in the round of an approach test.")
    if who in fight.manoeuvred:
        raise AgainstTheRules(f"{who} has made this round's one tactical move.")
    if not fight.opening:
        raise AgainstTheRules(f"{move.title()} comes at the start of a turn, before anything else.")
    rad.require_energy(1, "A tactical move")
    return rad, fight


def _aspect(table: Table[Any], who: str, topic: str, question: str) -> Aspect:
    chosen = table.ask(who, topic, question, ASPECTS)
    return next(aspect for aspect in ASPECTS if aspect == chosen)


def ally_of(game: Any, fight: Combat, rad: FreeRad, name: str) -> FreeRad:
    if name == rad.name or name not in fight.party:
        raise AgainstTheRules("Aid is for another Free Rad who stands in this fight.")
    return game.named[name]


def grant_aid(table: Table[Any], fight: Combat, ally: FreeRad) -> None:
    aspect = _aspect(table, ally.name, ASPECT, f"Which aspect takes the +{AID}?")
    table.emit(Aided(fight.name, ally.name, aspect))


def cut_score(table: Table[Any], fight: Combat, rad: FreeRad, extra: Extra) -> None:
    score = _aspect(table, rad.name, SCORE, f"Which of {extra.name}'s scores drops by {SABOTAGE}?")
    later = PERIODS.index(table.ask(rad.name, PERIOD, "For which round?", PERIODS))
    table.emit(Sabotaged(fight.name, extra.name, score, fight.round + later))
    if score == "tactics" and not later and extra.name in fight.waiting:
        reorder(table, fight)


def quicken(table: Table[Any], fight: Combat, rad: FreeRad) -> None:
    total, added = make(table, fight, rad, "quicken")
    table.emit(Quickened(fight.name, rad.name, max(0, total), added))


def offer_slow(table: Table[Any], fight: Combat, extra: Extra) -> None:
    """By default the question comes only when the Extra has somewhere to go."""
    game = table.game
    for who in fight.party:
        rad: FreeRad = game.named[who]
        if can_make(fight, rad, "slow"):
            leaving = extra.wavering or extra.name in fight.fleeing
            there = any(in_range(game, extra, game.named[it], extra.range) for it in fight.party)
            usually = NO if fight.spaces <= 0 or (there and not leaving) else ""
            if wants(table, rad, "slow", f"Slow {extra.name}?", usually):
                total, added = make(table, fight, rad, "slow")
                table.emit(Slowed(fight.name, who, extra.name, max(0, total), added))


class Aid(Action):
    """At the start of your turn, match an ally's defence roll to give them +2 on an aspect."""

    verb = "aid"

    ally: Ally

    def run(self, table: Table[Any]) -> None:
        rad, fight = _open_with(table.game, self.actor, "aid")
        ally = ally_of(table.game, fight, rad, self.ally)
        total, added = make(table, fight, rad, "aid")
        against, burden = roll(table, fight, ally, "being aided", fight.spreads[ally.name].defence)
        table.emit(AidRolled(rad.name, total, against, total >= against, added, ally.name, burden))
        if total >= against:
            grant_aid(table, fight, ally)


class Sabotage(Action):
    """At the start of your turn, match an opponent's defence to cut one of its scores by 2."""

    verb = "sabotage"

    target: Annotated[str, any_of(Extra, "Extra")]

    def run(self, table: Table[Any]) -> None:
        rad, fight = _open_with(table.game, self.actor, "sabotage")
        extra: Extra = opponent(table.game, fight, rad, self.target)
        total, added = make(table, fight, rad, "sabotage")
        score = fight.score(extra, "defence")
        table.emit(SabotageTried(rad.name, extra.name, total, total >= score, added))
        table.seal(SabotageRolled(rad.name, total, score, total >= score, added, extra.name))
        if total >= score:
            cut_score(table, fight, rad, extra)


class Quicken(Action):
    """At the start of your turn, add a tactics roll to your movement."""

    verb = "quicken"

    def run(self, table: Table[Any]) -> None:
        rad, fight = _open_with(table.game, self.actor, "quicken")
        quicken(table, fight, rad)


class AidRolled(Verdict):
    ally: str
    ally_modifiers: Modifiers = ()

    def tell(self) -> str:
        return (
            f"{self.who} {'aids' if self.success else 'fails to aid'} {self.ally} "
            f"(tactics {working(self.total, self.modifiers)}, against "
            f"defence {working(self.against, self.ally_modifiers)})."
        )


class Aided(Change):
    character: str
    aspect: Aspect

    def apply(self, fight: Combat) -> None:
        fight.aids.add((self.character, self.aspect))

    def tell(self) -> str:
        return f"{self.character} has +{AID} on {self.aspect} until their next turn ends."


class SabotageRolled(Verdict):
    target: str

    def tell(self) -> str:
        return f"That is {self.total} against {self.target}'s defence of {self.against}."


class SabotageTried(Event):
    who: str
    target: str
    total: int
    success: bool
    modifiers: Modifiers = ()

    def tell(self) -> str:
        result = "sabotages" if self.success else "fails to sabotage"
        return f"{self.who} {result} {self.target} (tactics {working(self.total, self.modifiers)})."


class Sabotaged(Change):
    target: str
    score: Aspect
    round: int

    def apply(self, fight: Combat) -> None:
        fight.cuts.add((self.target, self.score, self.round))

    def tell(self) -> str:
        return f"{self.target}'s {self.score} is {SABOTAGE} lower in round {self.round}."


class Quickened(Change):
    character: str
    spaces: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces += self.spaces

    def tell(self) -> str:
        return f"{self.character}'s movement rises by {working(self.spaces, self.modifiers)}."


class Slowed(Change):
    character: str
    target: str
    spaces: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.spaces = max(0, fight.spaces - self.spaces)

    def tell(self) -> str:
        return f"{self.character} slows {self.target} by {working(self.spaces, self.modifiers)}."
