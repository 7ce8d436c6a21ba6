"""An agent made of any function from text to text, such as a call to a language model."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Thread
from time import perf_counter
from typing import Literal

from msgspec import Struct

from ...domain.commands import Command
from ...domain.refusal import NotUnderstood
from ...domain.text.names import plain
from ...domain.text.syntax import write
from ..importing import load
from ..simulation.views import View

Reply = Callable[[str], str]
Verdict = Literal["legal", "illegal", "timeout", "error"]

_PROMPT = """\
You are playing the {side} in a game of {title}, and you want your side to win.

{view}

Your options:
{options}

Think it over if you like. Then give the number of one option, alone on the last line."""
_AGAIN = "\n\nYour last reply did not end with one of the options. It ended: {line!r}"
_NUMBERED = re.compile(r"(?:option|choice)?\W*([0-9]{1,9})(?:[.):]\s+(.*)|\W*)", re.IGNORECASE)


class Exchange(Struct, frozen=True):
    side: str
    attempt: int
    """From 1, for each choice."""
    prompt: str
    reply: str
    verdict: Verdict
    seconds: float


class TextAgent(Struct, frozen=True):
    """Pass it wherever an agent is named. `reply` may also be given as `module:function`.

    A reply that is late or names no option is asked for again, `retries` times. After that the
    move is made at random, so that failing to answer never earns good play.
    """

    reply: Reply | str
    seconds: float = 60.0
    retries: int = 2

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= 86_400 or self.retries < 0:
            raise NotUnderstood("A time limit is from 0 to 86,400 seconds; retries are 0 or more.")

    def __call__(self) -> "Conversation":
        return Conversation(self)

    def __repr__(self) -> str:
        name = getattr(self.reply, "__qualname__", type(self.reply).__name__)
        where = self.reply if isinstance(self.reply, str) else f"{self.reply.__module__}:{name}"
        return f"llm:{where}"


class Conversation:
    """A text agent's part in one run."""

    def __init__(self, agent: TextAgent) -> None:
        self.exchanges: list[Exchange] = []
        self._agent = agent
        self._reply: Reply = load(agent.reply) if isinstance(agent.reply, str) else agent.reply

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        if len(options) == 1:
            return options[0]
        texts = [write(option) for option in options]
        numbered = "\n".join(f"{n}. {text}" for n, text in enumerate(texts, 1))
        asked = _PROMPT.format(
            side=view.side, title=view.rules.title, view=view.text(), options=numbered
        )
        prompt, error = asked, None
        for attempt in range(1, self._agent.retries + 2):
            began, answer = perf_counter(), self._ask(prompt)
            verdict, reply, chosen, error = "timeout", "", None, None
            if answer and (error := answer.exception()):
                verdict, reply = "error", f"{type(error).__name__}: {error}"
            elif answer:
                reply = answer.result()
                chosen = read_choice(reply, texts)
                verdict = "illegal" if chosen is None else "legal"
            took = perf_counter() - began
            self.exchanges.append(Exchange(view.side, attempt, prompt, reply, verdict, took))
            if chosen is not None:
                return options[chosen]
            if verdict == "illegal":
                prompt = asked + _AGAIN.format(line=_last_line(reply)[-200:])
        if error:
            raise error  # A wrong key or a dead server is no result about the model.
        return view.random.choice(options)

    def _ask(self, prompt: str) -> Future[str] | None:
        """None if time runs out. The call cannot be stopped, so it is left to a daemon thread."""
        answer = Future[str]()

        def call() -> None:
            try:
                answer.set_result(str(self._reply(prompt)).encode(errors="replace").decode())
            except BaseException as error:
                answer.set_exception(error)

        Thread(target=call, daemon=True).start()
        return answer if wait([answer], self._agent.seconds).done else None


def read_choice(reply: str, texts: Sequence[str]) -> int | None:
    """The option that the last line gives, by its number or in full, as in 'Answer: **2**'."""
    line, spelled = _last_line(reply), [plain(text) for text in texts]
    for said in (line, line.partition(":")[2]):
        said = said.strip(" *_`'\"")
        if plain(said) in spelled:
            return spelled.index(plain(said))
        if (found := _NUMBERED.fullmatch(said)) and not said.startswith("-"):
            n, rest = int(found[1]) - 1, plain(found[2] or "")
            if 0 <= n < len(texts) and (rest not in spelled or rest == spelled[n]):
                return n
    return None


def _last_line(reply: str) -> str:
    return next((line for line in reversed(reply.splitlines()) if line.strip("` \t")), "")
