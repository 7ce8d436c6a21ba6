"""Taking one of the actions that a file defines."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..commands import Action, After, Caption, Command, Pick, Typed
from ..common.tags import give_tag
from ..encounter import apart, carry_on
from ..events import Event
from ..table import Table
from ..text.names import listed, plain
from ..values.gm_layer import Tag
from .action_rules import FOR_FOES, ActionRule, Consequence
from .changes import Cause, after_soak, move, move_clock, settle
from .expressions import CLOCKS, NOTHING, OWN, TARGET, Readable
from .filled import Thrown
from .persona import Persona, WentDown
from .rolls import make_roll, sheets_of
from .state import AnyGame
from .verdicts import Attempted


class ActionDone(Event):
    """An action with no roll."""

    who: str
    action: str
    target: str = ""

    def tell(self) -> str:
        return f"{self.who} uses {self.action}{self.target and f' on {self.target}'}."


class TableRead(Event):
    who: str
    table: str
    entry: str

    def tell(self) -> str:
        return f"On the table {self.table}, {self.who} gets: {self.entry.rstrip('.')}."


class TurnPassed(Event):
    who: str

    def tell(self) -> str:
        return f"{self.who} ends their turn."


def targets(game: AnyGame, me: Persona, rule: ActionRule) -> list[str]:
    """The action's usual targets. Allies who are down may be helped up."""
    if not rule.target:
        return [me.name]
    fight, for_foes = me.encounter and game.fights[me.encounter], rule.target in FOR_FOES
    if fight and for_foes:
        return fight.opponents_of(me.side) + (fight.bystanders if rule.aimed else [])
    if fight:
        return [it for it in fight.members if game.personas[it].side == me.side]
    here = [it for it in game.each(Persona) if not it.encounter]
    if for_foes:
        return [it.name for it in here if it.opposes(me) and not it.down]
    return [it.name for it in here if it.side == me.side]


def _lacks(game: AnyGame, rule: ActionRule, persona: Persona, owner: int) -> str | None:
    """A field that the action needs, or that one which follows from it does."""
    needs = game.system.needs[rule.name][owner]
    if needs <= persona.known:
        return None
    names = game.system.names_needed(rule, owner)
    missing = [name for key, name in names.items() if key not in persona.known]
    return f"{persona.name} has no {listed(missing, 'or')}, which {rule.name} needs."


def _cannot_pay(rule: ActionRule, me: Persona) -> str | None:
    for name, cost in rule.cost.items():
        if (key := plain(name)) not in me.gauges or key in me.secret:
            return f"{me.name}'s {name} is no open gauge, so it cannot pay for {rule.name}."
        if me.left(key) < cost:
            return f"{rule.name} takes {cost} {name}, and {me.name} has {me.left(key)} to give."
    return None


def cannot_take(game: AnyGame, me: Persona, rule: ActionRule) -> str | None:
    """The part of an action's check that is the same whomever it is aimed at."""
    if not rule.anytime:
        if me.down:
            return f"{me.name} is down."
        if not rule.is_among(me.actions):
            return f"{rule.name} is not among {me.name}'s actions."
        if me.encounter and (reason := game.fights[me.encounter].out_of_turn(me.name)):
            return reason
    if reason := _lacks(game, rule, me, OWN):
        return reason
    if rule.cost and (reason := _cannot_pay(rule, me)):
        return reason
    if rule.target and not rule.aimed:
        names = targets(game, me, rule)
        lacking = (_lacks(game, rule, game.personas[it], TARGET) for it in names)
        return next(filter(None, lacking), None) if names else "No foe stands here."
    return None


def cannot_aim(game: AnyGame, me: Persona, rule: ActionRule, target: Persona) -> str | None:
    """The rest of the check of an action that names its target."""
    if target.encounter != me.encounter:
        return apart(me.name, target.name)
    if rule.target == "foe" and (target.down or target is me):
        return f"{target.name} is {'down' if target.down else 'no foe of their own'}."
    return _lacks(game, rule, target, TARGET)


def _pay(table: Table[AnyGame], rule: ActionRule, me: Persona) -> None:
    for name, cost in rule.cost.items():
        direction = 1 if plain(name) in me.filling else -1
        paid = Thrown(cost, f"the cost of {rule.name}")
        move(table, me, plain(name), direction, paid, Cause(harms=False))


def _actions(game: AnyGame, _: object) -> Iterable[str]:
    return game.system.by_name


def _summary(game: AnyGame, _: Mapping[str, Any], name: str) -> str:
    return game.system.by_name[name].summary


def _anybody(game: AnyGame, _: object) -> Iterable[str]:
    return [it.name for it in game.each(Persona)]


class Perform(Action):
    """Take an action of this game's file. Its name alone does as well: `Thorin attack Gnoll 1`."""

    verb = "act"

    action: Annotated[str, Pick("action", _actions), Typed.VERB, Caption(_summary)]
    target: Annotated[str, Pick("character", _anybody), Typed.BARE, After("on")] = ""

    def check(self, game: AnyGame) -> str | None:
        me, rule = game.get(self.actor, Persona), game.system.by_name.get(self.action)
        if not rule:
            return f"This game has no action {self.action!r}."
        if reason := cannot_take(game, me, rule):
            return reason
        if not rule.aimed:
            return f"{rule.name} takes no target." if self.target else None
        if not self.target:
            return f"Say whom {rule.name} is for: {listed(targets(game, me, rule), 'or')}."
        return cannot_aim(game, me, rule, game.get(self.target, Persona))

    def as_option(self, game: AnyGame) -> Command | None:
        # Striking a friend or healing a foe is allowed and never offered. Nor is a save, which
        # takes no turn, and so an agent could make it for ever.
        me, rule = game.personas[self.actor], game.system.by_name[self.action]
        odd = rule.anytime or (self.target and self.target not in targets(game, me, rule))
        return None if odd else self

    def run(self, table: Table[AnyGame]) -> None:
        game = table.game
        me, rule = game.personas[self.actor], game.system.by_name[self.action]
        if rule.cost:
            _pay(table, rule, me)
        if self.target:
            carry_out(table, rule, me, game.personas[self.target])
        elif rule.target:
            for name in targets(game, me, rule):
                carry_out(table, rule, me, game.personas[name])
        else:
            carry_out(table, rule, me, NOTHING)
        if rule.cost:
            settle(table, me)  # One whose last stress pays for it still gets to act.
        if me.encounter and not rule.anytime:
            game.fights[me.encounter].end_turn(table, me.name)
        else:
            carry_on(table)


class Pass(Action):
    """End your turn."""

    verb = "pass"
    aliases = ("done",)

    def check(self, game: AnyGame) -> str | None:
        if fight := game.get(self.actor, Persona).encounter:
            return game.fights[fight].out_of_turn(self.actor)
        return f"{self.actor} is in no encounter."

    def run(self, table: Table[AnyGame]) -> None:
        me = table.game.personas[self.actor]
        table.emit(TurnPassed(me.name))
        table.game.fights[me.encounter].end_turn(table, me.name)


def carry_out(table: Table[AnyGame], rule: ActionRule, me: Persona, target: Readable) -> None:
    """Make its roll, and have all that follows from it happen."""
    sheets, consequences = sheets_of(table.game, me, target), rule.effects
    if rule.dice:
        if rule.save:
            attempt = Attempted(target.name, rule.name, me.name, saving=True)
        else:
            attempt = Attempted(me.name, rule.name, target.name)
        if band := make_roll(table, attempt, rule.purpose, rule.dice, sheets, rule):
            consequences = band.effects + consequences
    else:
        table.emit(ActionDone(me.name, rule.name, target.name))
    for it in consequences:
        if not it.proviso or it.proviso.holds(sheets):
            _befall(table, rule, it, sheets)


def _befall(table: Table[AnyGame], rule: ActionRule, it: Consequence, sheets: list[Any]) -> None:
    game, subject = table.game, it.subject
    me: Persona = sheets[OWN]
    whom: Persona = sheets[TARGET] if subject.owner == TARGET else me
    if it.change:
        amount = it.amount.filled(sheets).roll(table, me.name, rule.effect_purpose)
        soak = it.soaked and it.soaked.filled(sheets).roll(table, whom.name, "soak")
        if subject.owner == CLOCKS:
            move_clock(table, subject.name, it.direction, after_soak(amount, soak))
            sheets[CLOCKS] = game.clocks()
        else:
            cause, overflow = Cause(me.name, rule.name), it.overflow and it.changed_keys[1]
            move(table, whom, subject.key, it.direction, amount, cause, soak, overflow)
            settle(table, whom)
    elif it.table:
        roll_on(table, me.name, it.table)
    elif it.down:
        if not whom.taken_out:
            table.emit(WentDown(whom.name, taken_out=True))
    elif whom.down:
        return
    elif it.tag:
        give_tag(table, whom.name, Tag(subject.name, it.modifier, it.edge or ""), it.rounds)
    else:
        follower = game.system.by_key[subject.key]
        other = sheets[OWN if subject.owner == TARGET else TARGET] if follower.target else NOTHING
        carry_out(table, follower, whom, other)
        sheets[CLOCKS] = game.clocks()


def roll_on(table: Table[AnyGame], who: str, name: str) -> None:
    name, entries = table.game.system.table(name)
    table.emit(TableRead(who, name, entries[table.die(who, name, len(entries)) - 1]))
