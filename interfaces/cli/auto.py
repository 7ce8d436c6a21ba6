"""Letting agents play in a real game."""

from ...playtest.agents.at_the_table import table_agents
from ...session import Result, Session
from .model_options import NO_MODEL, ModelOptions
from .playing import report
from .shared_options import DEFAULTS, Common, GameArgument


def auto(
    game: GameArgument,
    /,
    *,
    steps: int | None = None,
    agent: str = "greedy",
    party: str | None = None,
    foes: str | None = None,
    id: str | None = None,
    model: ModelOptions = NO_MODEL,
    common: Common = DEFAULTS,
) -> None:
    """Let agents play to the end of the encounter.

    Args:
        steps: Stop after so many actions.
        agent: Who plays both sides: first, random, greedy, search, expert, llm, or module:Class.
        party: Who plays the party, if not --agent.
        foes: Who plays the foes, if not --agent.
        id: Repeating an id plays only what the first try left unplayed.
    """

    def play(session: Session) -> Result:
        agents = table_agents(session, model.named(party or agent), model.named(foes or agent))
        return session.auto(steps, agent=agents, seat=common.seat, id=id)

    report(game, common, play)
