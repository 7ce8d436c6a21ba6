"""The GM's secret rolls: whether a creature turns up, and how it takes to the party."""

from typing import Annotated

from ...commands import Command, Pick
from ...events import Event
from ...text.names import resolve
from ..state.catalogues import BESTIARY
from ..state.creature import Creature
from ..state.wasteland import Play, Wasteland

_WASTES = "The wasteland"
_REACTIONS = (
    "flees",
    "avoids the party",
    "trades",
    "helps",
    "takes them for friends",
    "tricks them",
    "calls reinforcements",
    "tries to capture, kill or eat them",
)


class WandererRolled(Event):
    creature: str

    def tell(self) -> str:
        if not self.creature:
            return "Nothing turns up."
        return f"Within the next Minute something turns up: {self.creature}, or a distraction."


class Wander(Command):
    """Roll in secret for a random encounter: every 15 minutes of play, or after a noise."""

    verb = "wander"
    routine = True

    def run(self, table: Play) -> None:
        creature = ""
        if table.die(_WASTES, "random encounter", 4, secret=True) <= 2:
            bestiary = BESTIARY.entries(table.game)
            creature = bestiary[table.die(_WASTES, "creature", len(bestiary), secret=True) - 1].name
        table.seal(WandererRolled(creature))


class Reacted(Event):
    who: str
    reactions: tuple[str, ...]

    def tell(self) -> str:
        return f"{self.who} {', then '.join(self.reactions)}."


def _creatures(game: Wasteland, _: object = None) -> list[str]:
    """Every creature, the hidden ones too."""
    return [name for name in game.named if game.find(name, Creature)]


class React(Command):
    """Roll in secret how a creature with no set attitude takes to the party. It may be hidden."""

    verb = "reaction"
    routine = True

    who: Annotated[str, Pick("creature", _creatures)]

    def run(self, table: Play) -> None:
        who = resolve(self.who, _creatures(table.game), "creature")
        faces = [8] if table.game.the(who, Creature).hostile else list[int]()
        while not faces or faces[-1] in (1, 6):
            faces.append(table.die(who, "reaction", 8, secret=True))
        table.seal(Reacted(who, tuple(_REACTIONS[face - 1] for face in faces)))

    def is_secret(self, game: Wasteland) -> bool:
        return True
