"""Seating a language model at the table."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from ...domain.refusal import NotUnderstood
from ...session import Session
from .model_options import NO_MODEL, ModelOptions
from .shared_options import Common, GameArgument


@Parameter(name="*", group="Always", show_default=False)
@dataclass(frozen=True)
class _Seated(Common):
    """There is no default seat, since that would hand a model the GM's secrets unasked."""

    seat: Annotated[str, Parameter(name="--as", help="The model's seat: a player's, or gm.")] = ""


_NOBODY = _Seated()


def mcp(
    game: GameArgument,
    /,
    *,
    agent: str = "greedy",
    taken: tuple[str, ...] = (),
    model: ModelOptions = NO_MODEL,
    common: _Seated = _NOBODY,
) -> None:
    """Serve one seat to a language model, over MCP on stdin and stdout.

    Args:
        agent: Who plays the other seats.
        taken: A seat that somebody else plays, which agents leave alone. Repeat it for several.
    """
    with Session.open(game) as session:
        if not common.seat:
            seats = ", ".join(("gm", *session.status().seats))
            raise NotUnderstood(f"Name the model's seat with --as. The seats are: {seats}.")
        from ..mcp.seat import ModelSeat

        seat = ModelSeat(session, common.seat, model.named(agent), taken)
        from ..mcp.server import serve

        serve(seat)
