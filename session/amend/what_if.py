"""Which recorded outcomes other house rules would have changed. The game stays as it is.

Each action is played again from the state in which it was really played, so one early difference
does not turn the rest of the answer into guesswork.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from ...domain.dice import Dice
from ...domain.events import Event
from ...domain.game import Game, HouseRuleSet
from ...domain.refusal import BadFile, NotUnderstood, Refused
from ...domain.table import Table
from ...domain.text.decoding import show_value
from ...domain.text.names import counted, listed, plain
from ...projections.chances import joined_revisions
from ...projections.history import History
from ...projections.preview import Preview, Revision, worded
from ...projections.records import Record
from ..keys import Keyring
from ..rulesets import ruleset
from ..scenario_files.toml import read_toml
from .replanning import lost, opens_amendment, revision
from .retaking import Retake, Supply
from .unknown_dice import UnknownDice, Ways

Switches = Mapping[str, Any]


def read_house_rules(history: History, path: Path) -> Switches:
    """The `[house]` table of a file, such as a scenario, or the switches by themselves."""
    data = read_toml(path)
    keys = {plain(key): key for key in data}
    try:
        if "rules" in keys and ruleset(str(data.pop(keys["rules"]))) is not history.rules:
            raise NotUnderstood(f"It is not for {history.rules.id}, which this game plays.")
        if "house" not in keys:
            return checked(history, data)
        switches = {*map(plain, history.game.house.__struct_fields__)}
        if stray := [key for spelling, key in keys.items() if spelling in switches]:
            raise NotUnderstood(f"{listed(stray)} must stand under [house] too.")
        return checked(history, data[keys["house"]])
    except Refused as refusal:
        raise BadFile(f"{path}: {refusal}") from None


def checked(history: History, switches: Any) -> Switches:
    """Give the switches their proper names and typed values, or refuse them."""
    if not (switches and hasattr(switches, "items")):
        raise NotUnderstood("Give at least one house rule, as NAME = VALUE.")
    table = Table(history.state(0), *Dice.seeded(""))
    for rule, value in switches.items():
        table.emit(table.game.house_rule(rule, value))
    named = {it.rule: it.value for it in table.events if isinstance(it, HouseRuleSet)}
    if len(named) < len(switches):
        raise NotUnderstood("A house rule is given twice.")
    return named


def what_if(history: History, keyring: Keyring, switches: Switches) -> Preview:
    ways = list(_ways(history, UnknownDice(history, keyring), switches))
    revisions = tuple(joined_revisions((p, [it]) for p, it in each.results)[0] for each in ways)
    fates = [it.fate for it in revisions]
    undecided = fates.count("uncertain")
    changed = len(fates) - fates.count("same") - undecided
    may = f" and {undecided:,} more might" if undecided else ""
    rules = listed(f"{rule.replace('_', ' ')} {show_value(it)}" for rule, it in switches.items())
    summary = (
        f"With {rules}, {changed:,} of {counted(len(revisions), 'action')} would have gone "
        f"otherwise{may}, each judged from where it was played. The game is unchanged."
    )
    preview = Preview(
        summary=summary,
        revisions=revisions,
        trials=max((it.trials for it in ways), default=0),
        digest=history.game.digest(),
        head=history.head,
    )
    return worded(preview)


def _ways(history: History, dice: UnknownDice, switches: Switches) -> Iterator[Ways[Revision]]:
    steps = [step for step in history.steps() if not opens_amendment(step[0])]
    states = history.states(history.parent(step[0].n) for step in steps)
    for step, game in zip(steps, states, strict=True):
        yield dice.ways(partial(_again, history, game, step, switches), len(steps))


def _again(
    history: History, game: Game, step: Sequence[Record], switches: Switches, supply: Supply
) -> Revision:
    command = history.command(step[0])
    if command is None:
        return lost(history, step)
    table = _UnderOtherRules(game, history, step, supply, last=step[-1].waits)
    history.prefer(table.game, step[0].first_played)
    table.switch(switches)
    try:
        table.play(command.play)
    except Refused as refusal:
        return lost(history, step, str(refusal))
    return revision("changed", command, step, table)


class _UnderOtherRules(Retake):
    def switch(self, switches: Switches) -> None:
        self._switches = switches
        self.game.house = structs.replace(self.game.house, **switches)

    def emit(self, event: Event) -> None:
        """The switches hold even where the recorded game set them otherwise."""
        super().emit(event)
        if isinstance(event, HouseRuleSet):
            self.switch(self._switches)
