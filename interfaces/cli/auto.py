"""Letting agents play in a real game."""

import sys
from contextlib import suppress

from ...playtest.agents.at_the_table import table_agents
from ...playtest.agents.cast import AgentName
from ...playtest.agents.llm import Conversation, TextAgent, count_replies
from ...playtest.reports.findings import replies_in
from ...playtest.reports.wording import replies
from ...session import Result, Session
from .model_options import NO_MODEL, ModelOptions
from .playing import report
from .shared_options import DEFAULTS, Common, GameArgument


class _RecordedAgent:
    """Stands for a text agent, and keeps its conversation."""

    def __init__(self, agent: TextAgent) -> None:
        self._agent, self.talk = agent, agent()

    def __call__(self) -> Conversation:
        return self.talk

    def __repr__(self) -> str:
        return repr(self._agent)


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

    texts: list[_RecordedAgent] = []

    def named(text: str) -> AgentName:
        if isinstance(found := model.named(text), TextAgent):
            texts.append(found := _RecordedAgent(found))
        return found

    def play(session: Session) -> Result:
        agents = table_agents(session, named(party or agent), named(foes or agent))
        return session.auto(steps, agent=agents, seat=common.seat, id=id)

    try:
        report(game, common, play)
    finally:
        _tell_of(texts)


def _tell_of(texts: list[_RecordedAgent]) -> None:
    """Say how the text agents answered and what they spent, even if play was stopped.

    A move at random must not pass for the model's.
    """
    if given := replies_in(count_replies(it for text in texts for it in text.talk.exchanges)):
        at_random = (
            " A choice that is left unanswered is made at random." if given.unanswered else ""
        )
        with suppress(OSError):
            print(f"Text agents: {replies(given)}{at_random}", file=sys.stderr)
