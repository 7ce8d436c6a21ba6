"""Any game: sheets of free fields with no rules of their own, and the rules that a file adds."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..aggregates import Aggregate, Character
from ..commands import Command, Cue
from ..notation import Odds
from ..ruleset import Ruleset, Tour, modules_of
from ..sheet import Sheet
from ..table import Table
from ..text.parser import split_actor
from .actions import Perform
from .by_hand import Heal, RollFor
from .cast import imagined, name_what_the_rules_read
from .changes import settle
from .fight import Skirmish, legal_actions
from .odds import odds_for
from .persona import Persona
from .primer import primer
from .rulings import Revive, at_their_limit
from .scenario import FreeformScenario
from .sheet_checks import check_sheet
from .sheets import sheet_of
from .state import AnyGame
from .tactics import tactics


class Freeform(AnyGame):
    ENCOUNTER = Skirmish
    SCENARIO = FreeformScenario

    def own_verbs(self) -> Mapping[str, type[Command]]:
        return {**dict.fromkeys(self.system.by_name, Perform), "roll": RollFor}

    def odds(self, dice: str, held: Sequence[str] | None = None) -> Odds:
        """Dice that read a field are those of whoever would roll them."""
        if "@" not in dice:
            return super().odds(dice, held)
        who, roll = split_actor(dice, self, held)
        return odds_for(self, who, roll)

    def settle(self, table: Table[AnyGame], aggregate: Aggregate) -> None:
        if isinstance(aggregate, Persona):
            check_sheet(self.system, aggregate)
            name_what_the_rules_read(table, aggregate)
            settle(table, aggregate)

    def imagine(self, table: Table[AnyGame], character: Character) -> bool:
        table.seal(imagined(self, self.personas[character.name]))
        return True

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if isinstance(aggregate, Persona):
            return sheet_of(self.system, aggregate)
        return super().sheet(aggregate)

    def cues(self) -> Iterable[Cue]:
        return [*super().cues(), *at_their_limit(self)]

    def cue_for_fallen(self, who: str) -> Cue:
        return Cue(f"{who} is down.", (Revive(who),), (Heal,))

    def candidates(self, character: Character) -> Iterable[Command]:
        return legal_actions(self, self.personas[character.name])


RULES = Ruleset(
    "freeform",
    "Freeform",
    Freeform,
    modules_of(__name__),
    scenarios=Path(__file__).with_name("scenarios"),
    tactics=tactics,
    primer=primer,
    suite=Path(__file__).with_name("suite.toml"),
    tour=Tour(
        "barrow-door", "Any game: these rules are a short file, with no code.", ("FieldMoved",)
    ),
)
