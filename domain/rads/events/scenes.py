"""Approach tests, scenes and healing."""

from ...events import Change, Event, Verdict
from ...text.names import listed
from ..state.combat import Combat
from ..state.fighters import Extra, FreeRad
from ..state.terms import Approach
from ..state.world import RadsWorld
from .wording import working


class Attempted(Event):
    who: str
    aim: str

    def tell(self) -> str:
        return f"{self.who} tries to {self.aim.rstrip('.')}."


class TestBegan(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.testing.add(self.character)


class Tested(Verdict):
    approach: Approach

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        roll = working(self.total, self.modifiers)
        return f"{self.who} {result} a {self.approach} test against {self.against} ({roll})."


class WorkedTogether(Event):
    pair: tuple[str, ...]
    success: bool

    def tell(self) -> str:
        return f"{listed(self.pair)} {'succeed' if self.success else 'fail'} together."


class SceneBegan(Event):
    title: str = ""

    def apply(self, game: RadsWorld) -> None:
        for it in game.named.values():
            if isinstance(it, FreeRad):
                it.untreatable = False
            elif isinstance(it, Extra):
                it.treated = False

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
