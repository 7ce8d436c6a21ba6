"""The options that say which language model plays, and on what terms."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from ...playtest.agents.cast import AgentName, label, proper
from ...playtest.agents.endpoint import KEY_VARIABLE, Endpoint
from ...playtest.agents.llm import TextAgent

_GROUP = Group("Language models")


def _option(help: str) -> Parameter:
    return Parameter(help=help, group=_GROUP)


@Parameter(name="*", show_default=False)
@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    llm_url: Annotated[str, _option("The agent llm's endpoint: http://localhost:8080/v1")] = ""
    llm_model: Annotated[str, _option("The model's name there.")] = ""
    llm_key_variable: Annotated[
        str, _option("The environment variable that holds the key (RADLOG_LLM_KEY).")
    ] = ""
    llm_system: Annotated[str, _option("A system prompt.")] = ""
    llm_temperature: Annotated[float | None, _option("By default, the endpoint's own.")] = None
    llm_max_tokens: Annotated[int | None, _option("The longest reply.")] = None
    llm_seconds: Annotated[float, _option("The time limit of one reply (60).")] = 60.0
    llm_retries: Annotated[int, _option("Further tries after a bad reply (2).")] = 2

    def named(self, text: str) -> AgentName:
        """The agent that a user means by this name."""
        if text.strip() == "llm" and self.llm_url and self.llm_model:
            endpoint = Endpoint(
                self.llm_url,
                self.llm_model,
                self.llm_system,
                self.llm_key_variable or KEY_VARIABLE,
                self.llm_temperature,
                self.llm_max_tokens,
            )
            return TextAgent(endpoint, self.llm_seconds, self.llm_retries)
        agent = proper(text.strip())
        if isinstance(agent, TextAgent):
            return TextAgent(agent.reply, self.llm_seconds, self.llm_retries)
        return agent


NO_MODEL = ModelOptions()


def naming(agent: AgentName) -> list[str]:
    """The words that name this agent on a command line."""
    if not (isinstance(agent, TextAgent) and isinstance(it := agent.reply, Endpoint)):
        return [label(agent)]
    given = {
        "url": it.url,
        "model": it.model,
        "key-variable": None if it.key_variable == KEY_VARIABLE else it.key_variable,
        "system": it.system or None,
        "temperature": it.temperature,
        "max-tokens": it.max_tokens,
    }
    return ["llm", *(f"--llm-{name}={value}" for name, value in given.items() if value is not None)]
