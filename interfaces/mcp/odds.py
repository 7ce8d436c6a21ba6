"""The tool that gives odds. Those of an encounter take a while, so the call can be cancelled."""

from typing import Annotated

from anyio.from_thread import check_cancelled
from msgspec import Meta

from ...playtest import odds_from
from ...playtest.reports import wording
from .seat import ModelSeat
from .tool import Reply, Tool

_SECONDS = 20


class OddsTool(Tool, frozen=True):
    """Work out the exact odds of some dice.

    With no dice, and for the GM only: the party's odds in this encounter, and after each option.
    """

    dice: Annotated[str, Meta(description='Such as "2d6" or "d20 vs 12".')] = ""
    encounter: Annotated[str, Meta(description="Which, if several are under way.")] = ""

    def call(self, seat: ModelSeat) -> Reply:
        session = seat.session
        if not self.dice.strip():
            odds = odds_from(
                session,
                encounter=self.encounter,
                seconds=_SECONDS,
                progress=lambda _: check_cancelled(),
                seat=seat.name,
            )
            each = (
                f"{text}: {rate} ({span})" for text, rate, span, _ in wording.options(odds).rows
            )
            return Reply([wording.odds_headline(odds), *each], {"odds": odds})
        exact = session.odds(self.dice, seat=seat.name)
        chance = [] if exact.chance is None else [f"Chance: {exact.chance:.2%}"]
        return Reply(
            [f"Mean: {exact.mean:g}", *chance], {"mean": exact.mean, "chance": exact.chance}
        )
