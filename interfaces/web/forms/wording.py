"""A command's description and its refusals are written for typing. A form leaves that part out."""

import re

from ....domain.commands import Command
from ....domain.text.syntax import summary

_BETWEEN_SENTENCES = re.compile(r"(?:(?<=\.)|(?<=\.`)) (?=[A-Z`])")
_WHAT_TO_TYPE = re.compile(r"(?<=[.?]) (?:First type:|Type:|Type ').*")


def description(kind: type[Command]) -> str:
    """An example of a whole command is left out, or it would be copied into a field."""
    verb = re.escape(kind.verb.removesuffix("s"))

    def shows_typing(text: str) -> bool:
        examples = (it for it in text.split("`")[1::2] if " " in it)
        return text.startswith("Typed") or any(re.search(rf"\b{verb}s?\b", it) for it in examples)

    first, *others = _BETWEEN_SENTENCES.split(summary(kind))
    if shows_typing(first):
        first = re.sub(r"(:|,? as in) `.*", ".", first)
    return " ".join([first, *(it for it in others if not shows_typing(it))])


def without_typing(reason: str, kind: type[Command]) -> str:
    reason = _WHAT_TO_TYPE.sub("", reason)
    return re.sub(rf"(, as in)?: {re.escape(kind.verb)} .*", ".", reason)
