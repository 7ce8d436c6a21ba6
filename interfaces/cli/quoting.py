"""Commands that are printed for people to paste into their shell."""

import re
import shlex
import sys
from collections.abc import Iterable


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))


def shell_word(word: str) -> str:
    """Every shell reads double quotes, while cmd.exe takes single ones as part of the word."""
    if re.fullmatch(r"[\w+=:./-]+", word):
        return word
    if sys.platform == "win32":
        # A backslash is plain text there, unless it comes before a quote.
        doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
        return word if re.fullmatch(r"[\w+=:./\\-]+", word) else f'"{doubled}"'
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
