"""What a scoring keeps on disk, so that nothing is played or paid for twice.

Each file is JSON lines that are only ever added to, so a crash can spoil no more than one line.
"""

import re
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

import msgspec
from msgspec import Struct

from ...session.store.files import file_errors, read_bytes
from ..agents.cast import AgentName, label
from ..agents.endpoint import Completion, Endpoint
from ..agents.expert.saved import Expert
from ..agents.llm import Conversation, TextAgent
from ..importing import load
from .suite import digest_of

T = TypeVar("T")


def kept(path: Path, kind: type[T]) -> Iterator[T]:
    for line in read_bytes(path).splitlines() if path.exists() else ():
        with suppress(msgspec.MsgspecError, UnicodeError):
            yield msgspec.json.decode(line, type=kind)


def keep(path: Path, value: object) -> None:
    with file_errors(path, "write"), path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write((b"\n" if torn else b"") + msgspec.json.encode(value) + b"\n")


def folder_for(agent: AgentName, folder: Path) -> Path:
    """The agent's own folder. A change to its settings or to its source file gives it another."""
    name = re.sub(r"[^A-Za-z0-9]+", "-", label(agent))[:40].strip("-")
    own_folder = folder / f"{name}-{digest_of([version('radlog'), _identity(agent)])}"
    with file_errors(own_folder, "make"):
        own_folder.mkdir(parents=True, exist_ok=True)
    return own_folder


def _identity(agent: object) -> object:
    match agent:
        case TextAgent():
            return _identity(agent.reply), agent.seconds, agent.retries
        case Endpoint():
            return agent.url, agent.model, agent.system, agent.temperature, agent.max_tokens
        case Expert():
            return agent
        case str():
            kind, colon, rest = agent.partition(":")
            if not colon or rest.isdecimal():
                return agent
            return Expert.load(rest) if kind == "expert" else (agent, _source(kind, load(agent)))
        case _:
            name = getattr(agent, "__qualname__", "")
            module = getattr(agent, "__module__", "")
            source = _source(module, agent)
            # A lambda or a closure may differ from the last of its name in ways that no file shows.
            named = source and getattr(sys.modules.get(module), name, None) is agent
            return (module, name, source) if named else token_hex(8)


def _source(module: str, thing: object) -> str:
    names = (module.removesuffix(".py"), getattr(thing, "__module__", ""))
    files = [Path(file) for it in names if (file := getattr(sys.modules.get(it), "__file__", ""))]
    return "".join(sha256(read_bytes(it)).hexdigest() for it in files if it.is_file())


class _Call(Struct):
    prompt: str
    reply: str | None
    """None if time ran out."""
    tokens_in: int
    tokens_out: int


class _Resumed(Conversation):
    """Repeats the replies that were kept, which leads to where the game stopped without a call."""

    def __init__(self, agent: TextAgent, path: Path) -> None:
        super().__init__(agent)
        self._path = path
        self._paid = defaultdict[str, deque[_Call]](deque)
        for call in kept(path, _Call):
            self._paid[call.prompt].append(call)

    def ask(self, prompt: str) -> Completion | None:
        if self._paid[prompt]:
            it = self._paid[prompt].popleft()
            return None if it.reply is None else Completion(it.reply, it.tokens_in, it.tokens_out)
        said = super().ask(prompt)
        keep(self._path, _Call(prompt, *said) if said else _Call(prompt, None, 0, 0))
        return said


class KeptAgent(Struct, frozen=True):
    """A text agent whose every call in one game is written down as it returns."""

    agent: TextAgent
    path: Path

    def __call__(self) -> Conversation:
        return _Resumed(self.agent, self.path)

    def __repr__(self) -> str:
        return repr(self.agent)
