"""Finding words in sentences, whatever their case and accents."""

import re
import unicodedata
from functools import cached_property

from ..domain.refusal import NotUnderstood, PastLimit

_LONGEST = 200
_ACCENTS = re.compile("[\u0300-\u036f]")
# A number stays with the word before it, so that 'Thug 1' does not find 'Thug 2 takes 1 damage'.
_TERMS = re.compile(r'["“”]([^"“”]+)["“”]|([^\s"“”]+(?:\s+[0-9]+(?!\w))?)')
_PLURAL = re.compile(r"(.{3,})ies|(.+(?:ch|sh|ss|x))es|(.{2,}[^se]|.{3,}e)s")
_EDGES = ".,;:!?()[]'"


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return bare.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


class Term:
    """A word, which also finds longer ones and its singular, or a phrase in quotes."""

    def __init__(self, text: str, quoted: bool) -> None:
        self.text = text
        words = re.split(r"\s+|(?<=\w)-(?=\w)", text)
        plural = not quoted and len(words) == 1 and _PLURAL.fullmatch(text)
        self.stem = plural[plural.lastindex or 0] if plural else words[0]
        """What every sentence that fits must hold. Looking for it first is much quicker."""
        pattern = r"[\s-]+".join(map(re.escape, words))
        if plural:
            ending = {1: "(?:y|ie)", 2: "e?"}.get(plural.lastindex or 0, "")
            pattern = rf"(?:{pattern}|{re.escape(self.stem)}{ending}(?![a-z]))"
        # Scripts that are written without spaces have no beginnings of words to go by.
        start = "(?<![a-z0-9])" if text[0].isalnum() and text[0].isascii() else ""
        end = "(?![0-9])" if text[-1].isdecimal() else ""
        self._pattern = start + pattern + end

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._pattern)


class Query:
    def __init__(self, typed: str) -> None:
        if len(typed) > _LONGEST:
            raise PastLimit(f"A search has at most {_LONGEST} characters.")
        found = _TERMS.findall(folded(typed))
        texts = [(phrase.strip() or word.strip(_EDGES) or word, phrase) for phrase, word in found]
        self.terms = [Term(text, bool(phrase)) for text, phrase in texts if text]
        if not self.terms:
            raise NotUnderstood("Say which words to look for.")

    def fits(self, folded_text: str) -> bool:
        return all(term.pattern.search(folded_text) for term in self.terms)
