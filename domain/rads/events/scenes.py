"""Approach tests, scenes and healing."""

from msgspec import structs

from ...aggregates import Aggregate
from ...events import Change, Event, Modifiers, Sum, Verdict
from ...text.names import listed
from ..state.combat import Combat
from ..state.fighters import Extra, FreeRad
from ..state.terms import Approach
from ..state.world import RadsWorld
from .wording import Faces, rolled, working


class Attempted(Event):
    who: str
    aim: str

    def tell(self) -> str:
        return f"{self.who} tries to {self.aim.rstrip('.')}."


class TestBegan(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.testing.add(self.character)


class TestCalledOff(Change):
    character: str
    reason: str

    def apply(self, fight: Combat) -> None:
        fight.testing.discard(self.character)

    def tell(self) -> str:
        return f"{self.character} makes no test, as {self.reason}, and may fight as usual."


class Tested(Verdict):
    approach: Approach
    faces: Faces = ()
    against_modifiers: Modifiers = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        return (
            f"{self.who} {'passes' if self.success else 'fails'} a {self.approach} test, with "
            f"{working(self.total, self.faces, self.modifiers)} "
            f"against {working(self.against, (), self.against_modifiers)}."
        )


class WorkedTogether(Event):
    pair: tuple[str, ...]
    success: bool

    def tell(self) -> str:
        return f"{listed(self.pair)} {'succeed' if self.success else 'fail'} together."


def _refresh(it: Aggregate) -> None:
    if type(it) is FreeRad:
        it.untreatable = False
    elif type(it) is Extra:
        it.treated = False


class SceneBegan(Event):
    title: str = ""

    def apply(self, game: RadsWorld) -> None:
        for it in game.named.values():
            _refresh(it)
        for who, absence in game.absent.items():
            _refresh(character := absence.character.copy())
            game.absent[who] = structs.replace(absence, character=character)

    def scene_title(self) -> str:
        return self.title

    def tell(self) -> str:
        return f"A new scene begins{f': {self.title}' if self.title else ''}."


class MissionBegan(SceneBegan):
    def tell(self) -> str:
        return f"A new mission begins{f': {self.title}' if self.title else ''}."


class ScenicTimeResumed(Event):
    def tell(self) -> str:
        return "Scenic time follows, with a chance to heal."


class RevivalFailed(Change):
    def apply(self, rad: FreeRad) -> None:
        rad.untreatable = True

    def tell(self) -> str:
        return f"{self.who} can regain no Energy in this scene."


class Treated(Change):
    def apply(self, extra: Extra) -> None:
        extra.treated = True
