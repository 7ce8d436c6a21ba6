"""An agent that is asked in words: a model at an endpoint, or any function from text to text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from threading import Thread
from time import perf_counter
from typing import Literal

from msgspec import Struct

from ...domain.commands import Command
from ...domain.refusal import NotUnderstood
from ...domain.text.escaping import inert
from ...domain.text.names import plain
from ...domain.text.syntax import write
from ..importing import load
from ..simulation.views import View
from .endpoint import Completion, Endpoint, EndpointFailed
from .text_view import remark, verb_lines

Reply = Callable[[str], str]
Verdict = Literal["legal", "illegal", "timeout", "error"]

_OPENING = "You are playing the {side} in a game of {title}, and you want your side to win."
_CLOSING = "Think it over if you like. Then give the number of one option, alone on the last line."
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
    tokens_in: int = 0
    tokens_out: int = 0
    """As an endpoint counts them. A function has none."""


def count_replies(exchanges: Iterable[Exchange]) -> Counter[str]:
    counts = Counter[str]()
    for it in exchanges:
        counts["choices"] += it.attempt == 1
        counts[it.verdict] += 1
        counts["tokens in"] += it.tokens_in
        counts["tokens out"] += it.tokens_out
    return counts


class TextAgent(Struct, frozen=True):
    """Pass it wherever an agent is named.

    `reply` is a function, `module:function` or an Endpoint.
    A reply that is late or names no option is asked for again, `retries` times. After that the
    move is made at random, so that failing to answer never earns good play.
    """

    reply: Reply | Endpoint | str
    seconds: float = 60.0
    retries: int = 2

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= 86_400 or self.retries < 0:
            raise NotUnderstood("A time limit is from 0 to 86,400 seconds; retries are 0 or more.")

    def __call__(self) -> "Conversation":
        return Conversation(self)

    def __repr__(self) -> str:
        if isinstance(self.reply, Endpoint):
            return f"llm {self.reply.model}"
        name = getattr(self.reply, "__qualname__", type(self.reply).__name__)
        where = self.reply if isinstance(self.reply, str) else f"{self.reply.__module__}:{name}"
        return f"llm:{where}"


class Conversation:
    """A text agent's part in one run."""

    def __init__(self, agent: TextAgent) -> None:
        self.exchanges: list[Exchange] = []
        self._agent = agent
        self._reply = load(agent.reply) if isinstance(agent.reply, str) else agent.reply

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        if len(options) == 1:
            return options[0]
        texts = [write(option) for option in options]
        remarks = [remark(view.rules, view.game, option) for option in options]
        offered = [text + more for text, more in zip(texts, remarks, strict=True)]
        prompt = asked = _prompt(view, verb_lines(options), offered)
        for attempt in range(1, self._agent.retries + 2):
            began = perf_counter()
            try:
                said = self.ask(prompt)
            except (Exception, SystemExit) as error:
                fault, took = f"{type(error).__name__}: {error}", perf_counter() - began
                self.exchanges.append(Exchange(view.side, attempt, prompt, fault, "error", took))
                # A wrong key or a dead server is no result about the model.
                if attempt > self._agent.retries or isinstance(error, EndpointFailed):
                    raise
                continue
            reply, *tokens = said or Completion("")
            chosen = read_choice(reply, texts, offered)
            verdict = "timeout" if said is None else "illegal" if chosen is None else "legal"
            took = perf_counter() - began
            self.exchanges.append(
                Exchange(view.side, attempt, prompt, reply, verdict, took, *tokens)
            )
            if chosen is not None:
                return options[chosen]
            if said:
                prompt = asked + _AGAIN.format(line=_last_line(reply)[-200:])
        return view.random.choice(options)

    def ask(self, prompt: str) -> Completion | None:
        """None if time runs out. A function cannot be stopped, so it is left to a daemon thread."""
        if isinstance(self._reply, Endpoint):
            return self._reply.ask(prompt, self._agent.seconds)
        answer, reply = Future[str](), self._reply

        def call() -> None:
            try:
                answer.set_result(str(reply(prompt)).encode(errors="replace").decode())
            except BaseException as error:
                answer.set_exception(error)

        Thread(target=call, daemon=True).start()
        return Completion(answer.result()) if wait([answer], self._agent.seconds).done else None


def _prompt(view: View, verbs: Sequence[str], offered: Sequence[str]) -> str:
    parts = (
        _OPENING.format(side=view.side, title=view.rules.title),
        "The rules in brief:\n" + "\n".join(map(inert, view.rules.primer(view.game).splitlines())),
        f"The game so far:\n{view.text()}",
        "\n".join(["What the verbs do:", *verbs]) if verbs else "",
        "\n".join(["Your options:", *(f"{n}. {it}" for n, it in enumerate(offered, 1))]),
        _CLOSING,
    )
    return "\n\n".join(filter(None, parts))


def read_choice(reply: str, texts: Sequence[str], offered: Sequence[str] = ()) -> int | None:
    """The option that the last line gives, by its number or in full, as in 'Answer: **2**'.

    `offered` are the texts with their remarks, which a model may copy too.
    """
    line = _last_line(reply)
    spelled = {plain(text): n for each in (offered, texts) for n, text in enumerate(each)}
    for said in (line, line.partition(":")[2]):
        said = said.strip(" *_`'\"")
        if plain(said) in spelled:
            return spelled[plain(said)]
        if (found := _NUMBERED.fullmatch(said)) and not said.startswith("-"):
            n = int(found[1]) - 1
            if 0 <= n < len(texts) and spelled.get(plain(found[2] or ""), n) == n:
                return n
    return None


def _last_line(reply: str) -> str:
    """A reasoning model may go straight on from the end of its thoughts."""
    lines = reply.rpartition("</think>")[2].splitlines()
    return next((line for line in reversed(lines) if line.strip("` \t")), "")
