"""Reading what follows a command's verb into its fields."""

import re
from collections.abc import Sequence

import msgspec

from ..commands import Command, Typed
from ..decisions import Answer
from ..refusal import NotUnderstood, PastLimit
from .decoding import explain, read_value
from .names import listed, matches, plain
from .syntax import Slot, as_word, slots, usage
from .words import Word, Words

_HEADING = re.compile(r'["“]([^"“”]+)["”]\s*:?|([^:]+):')
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?[0-9]+")
_MOST_COUNTED = 100


class Fields:
    """`said` begins with what came before the fields, such as the actor."""

    def __init__(self, words: Words, kind: type[Command], said: dict[str, object]) -> None:
        self._words, self._kind, self._said = words, kind, said

    def command(self) -> Command:
        for slot in self._open_slots():
            if slot.required:
                self._leading_count(slot)
                self._read(slot)
        while self._words.left:
            self._option()
        self._expect_options()
        try:
            return msgspec.convert(self._said, self._kind)
        except msgspec.ValidationError as error:
            raise explain(error) from None

    def _choices(self, slot: Slot) -> list[str]:
        return list(slot.pick.among(self._words.game, self._said) if slot.pick else slot.fixed)

    def _open_slots(self) -> list[Slot]:
        return [slot for slot in slots(self._kind) if slot.field not in self._said]

    def _bare_slot(self) -> Slot | None:
        return next((slot for slot in self._open_slots() if Typed.BARE in slot.marks), None)

    def _leading_count(self, thing: Slot) -> None:
        """'buy 2 torches' reads as well as 'buy torch 2', unless the number begins a name."""
        number = self._words.coming if self._words.left > 1 else ""
        if thing.pick and number.isdecimal() and not matches(number, self._choices(thing)):
            for slot in self._open_slots():
                if slot.field == "count" and not slot.required:
                    self._read(slot)

    def _expect_options(self) -> None:
        words, bare = self._words, self._bare_slot()
        for slot in self._open_slots():
            if words.held is None or Typed.GM_ONLY not in slot.marks:
                words.expected += slot.fixed or (slot.word,)
        words.expected += map(as_word, self._choices(bare)) if bare else ()

    def _option(self) -> None:
        """Read one optional field."""
        words, bare = self._words, self._bare_slot()
        options = {word: slot for slot in self._open_slots() for word in (slot.word, *slot.fixed)}
        exact = words.spelled_out(options)
        if bare and exact and options[exact[1]] is bare:
            # A name may begin with the word that would introduce it, as 'Encounter 1' does.
            named = words.spelled_out(self._choices(bare))
            if named and (named[0] > exact[0] or named[0] == len(words.all)):
                exact = None
        if bare and not exact:
            self._read(bare)
            return
        try:
            start, word = words.at, words.take_name(options, "option")
        except NotUnderstood as error:
            problem = error if options else f"{words.coming!r} is one word too many."
            raise NotUnderstood(f"{problem} Type: {usage(self._kind)}") from None
        slot = options[word]
        if slot.kind is bool:
            self._said[slot.field] = True
        else:
            words.at = start if word in slot.fixed else words.at
            self._read(slot)

    def _read(self, slot: Slot) -> None:
        words = self._words
        padded = slot.required and slot.word and words.left > 1
        if padded and plain(words.coming) == plain(slot.word):
            words.take()
        if Typed.REST in slot.marks:
            self._said[slot.field] = self._rest(slot)
        elif Typed.BEFORE_COLON in slot.marks and words.left:
            self._said[slot.field] = self._heading()
        else:
            others = [it for it in self._open_slots() if it is not slot]
            keywords = [word for it in others for word in (it.word, *it.fixed) if word]
            values = self._repeated(slot, keywords)
            while slot.many and self._has_more(slot, keywords):
                values += self._repeated(slot, keywords)
            self._said[slot.field] = tuple(values) if slot.many else values[0]

    def _repeated(self, slot: Slot, keywords: list[str]) -> list[object]:
        """One value, as often as any count says: '3 Scrap' or 'Scrap 3'."""
        if Typed.COUNTED not in slot.marks:
            return [self._one(slot, keywords)]
        count = self._count(slot)
        value = self._one(slot, keywords)
        after = 0 if count or self._after_comma() else self._count(slot)
        if after and not self._after_comma() and self._has_more(slot, keywords):
            raise NotUnderstood(f"Put a comma before or after the {after}, to say what it counts.")
        return [value] * (count or after or 1)

    def _count(self, slot: Slot) -> int:
        word = self._words.coming
        if not word.isdecimal() or self._words.spelled_out(self._choices(slot)):
            return 0
        if len(word) > len(str(_MOST_COUNTED)) or not 0 < int(word) <= _MOST_COUNTED:
            raise PastLimit(f"A count in a list is from 1 to {_MOST_COUNTED}.")
        return int(self._words.take().text)

    def _after_comma(self) -> bool:
        """Whether a comma or 'and' parts the next word from the one before."""
        words = self._words
        before = words.text[: words.all[words.at].start] if words.left else ""
        return before.rstrip().endswith(",") or words.coming.casefold() == "and"

    def _has_more(self, slot: Slot, keywords: list[str]) -> bool:
        words = self._words
        if not words.left:
            words.expected += map(as_word, self._choices(slot))
            return False
        if words.spelled_out(self._choices(slot)):
            return True
        if words.coming.casefold() == "and":
            words.take()
        return not words.spelled_out(keywords)

    def _heading(self) -> str:
        words = self._words
        found = _HEADING.match(words.text, words.all[words.at].start)
        if not found:
            how = usage(self._kind)
            raise NotUnderstood(f"Put a colon between the title and the text. Type: {how}")
        words.all[words.at :] = [Word(found[0], *found.span())]
        words.take()
        return found[1] or found[2]

    def _rest(self, slot: Slot) -> str:
        words = self._words
        rest = words.text[words.all[words.at - 1].end :].strip()
        if slot is not slots(self._kind)[0]:
            rest = rest.removeprefix("=").lstrip()  # People type 'set Ada hp = 5'.
        if not rest:
            if self._kind is Answer and words.game.decision:
                words.expected += words.game.decision.choices
            raise self._missing(slot)
        words.at = len(words.all)
        return rest

    def _one(self, slot: Slot, keywords: list[str]) -> object:
        words = self._words
        if not words.left:
            choices = self._choices(slot)
            usual = slot.suggest.among(words.game) if slot.suggest else ()
            words.expected += map(as_word, (*choices, *usual))
            raise self._missing(slot, choices)
        if slot.pick or slot.fixed:
            what = slot.pick.what if slot.pick else slot.field
            return words.take_name(self._choices(slot), what, keywords)
        taken = [words.take()]
        while Typed.WORDS in slot.marks and not taken[0].quoted and words.left:
            numeric = Typed.BEFORE_NUMBER in slot.marks and _NUMBER.fullmatch(words.coming)
            if numeric or words.spelled_out(keywords):
                break
            taken.append(words.take())
        return read_value(" ".join(word.text for word in taken), slot.kind, slot.field)

    def _missing(self, slot: Slot, choices: Sequence[str] = ()) -> NotUnderstood:
        among = f" ({listed(choices, 'or')})" if 0 < len(choices) <= 12 else ""
        kind, name = self._kind, slot.field.strip("_").upper()
        return NotUnderstood(f"{kind.verb} needs its {name}{among}. Type: {usage(kind)}")
