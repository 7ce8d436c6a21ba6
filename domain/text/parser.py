"""Reading a typed command, and suggesting what could come next."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from ..aggregates import PARTY, Character
from ..commands import Action, Command, Typed
from ..decisions import NO, YES, Answer
from ..encounter import Encounter
from ..game import Game
from ..refusal import NotUnderstood, PastLimit, Refused
from .decoding import explain, read_value
from .limits import TEXT_LENGTH
from .names import listed, matches, meant, plain, resolve, spelled_as, unknown
from .syntax import Slot, as_word, slots, usage

Verbs = Mapping[str, type[Command]]

_WORD = re.compile(r'["“]([^"“”]*)["”]|[^\s,=]+')
_HEADING = re.compile(r'["“]([^"“”]+)["”]\s*:?|([^:]+):')
_UNDECODED = re.compile(r"[\ud800-\udfff]")
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?[0-9]+")
_LONGEST_NAME = 8
_MOST_COUNTED = 100


class _Word(NamedTuple):
    text: str
    start: int
    quoted: bool


def read_command(text: str, verbs: Verbs, game: Game, held: Sequence[str] | None = None) -> Command:
    """`held` are the characters of the player who typed it; None is the GM."""
    return _CommandReader(text, verbs, game, held).command()


def read_for(who: str, text: str, verbs: Verbs, game: Game) -> Command:
    """A command of the GM's that leaves out whom it is for: 'damage 3', for Ada."""
    reader = _CommandReader(text, verbs, game, None)
    verb = reader.verb(who)
    rest = text[reader.words[reader.at].start :] if reader.at < len(reader.words) else ""
    first = f'"{who}" {verb}' if issubclass(reader.verbs[verb], Action) else f'{verb} "{who}"'
    return read_command(f"{first} {rest}", verbs, game)


def split_actor(text: str, game: Game, held: Sequence[str] | None) -> tuple[str, str]:
    """Whom a text begins with, or else who would act, and the rest of it."""
    return _CommandReader(text, {}, game, held).actor_and_rest()


def expected(text: str, verbs: Verbs, game: Game, held: Sequence[str] | None = None) -> list[str]:
    """List the words that could come next, for anybody who might be the one acting."""
    reader = None
    with suppress(Refused):
        reader = _CommandReader(text, verbs, game, held)
        reader.command()
    if reader is None:
        return []
    named = (f'"{who}" {text}' for who in reader.could_act)
    return reader.expected or [word for it in named for word in expected(it, verbs, game, held)]


def _merged(verbs: Verbs, winners: Verbs) -> Verbs:
    if not (verbs and winners):
        return verbs or winners
    taken = {*map(plain, winners)}
    return {**{verb: it for verb, it in verbs.items() if plain(verb) not in taken}, **winners}


class _CommandReader:
    def __init__(self, text: str, verbs: Verbs, game: Game, held: Sequence[str] | None) -> None:
        if len(text) > TEXT_LENGTH:
            raise PastLimit(f"A command has at most {TEXT_LENGTH:,} characters.")
        if _UNDECODED.search(text):
            raise NotUnderstood("The text holds bytes that are not valid UTF-8.")
        self.text, self.game, self.held = text, game, held
        self.own_verbs = game.own_verbs()
        self.verbs = _merged(self.own_verbs, verbs)
        if held is not None and self.own_verbs:
            theirs = {verb: it for verb, it in verbs.items() if not it.gm_only}
            self.verbs = _merged(_merged(verbs, self.own_verbs), theirs)
        self.words: list[_Word] = []
        self.uncommented = text.strip()
        for found in _WORD.finditer(text):
            if found[0].startswith("#"):
                self.uncommented = text[: found.start()].strip()
                break
            quoted = found[1] is not None
            self.words.append(_Word(found[1] if quoted else found[0], found.start(), quoted))
        self.at = 0
        self.said: dict[str, object] = {}
        self.expected: list[str] = []
        self.could_act: list[str] = []

    def command(self) -> Command:
        decision = self.game.decision
        if decision and self.words and self._is_bare_answer(decision.choices):
            return Answer(decision.who, self.uncommented)
        actor = self._actor()
        verb = self.verb(actor)
        kind = self.verbs[verb]
        if verb in self.own_verbs and "@" in self.uncommented:
            kind = self.own_verbs[verb]  # Dice that read a field can only be a character's.
        if kind.in_character and (actor or self.held is not None):
            kind = kind.in_character
        if not actor and self._is_for_the_party(kind):
            rest = self.text[self.words[self.at].start + len(PARTY) :]
            return read_command(f"{PARTY} {verb}{rest}", self.verbs, self.game)
        if issubclass(kind, Action):
            self.said["actor"] = actor or self._default_actor(kind)
        elif actor:
            raise NotUnderstood(f"Nobody's name goes before {kind.verb}. Type: {usage(kind)}")
        for slot in slots(kind):
            if Typed.VERB in slot.marks and verb in self.own_verbs:
                self.said[slot.field] = verb
            elif slot.required:
                self._leading_count(kind, slot)
                self._value(kind, slot)
        while self._option(kind):
            pass
        try:
            return msgspec.convert(self.said, kind)
        except msgspec.ValidationError as error:
            raise explain(error) from None

    def actor_and_rest(self) -> tuple[str, str]:
        end, who = self._spelled_out(0, self._actors()) or (0, self._default_actor(Action))
        return who, self.text[self.words[end].start :] if end < len(self.words) else ""

    def _is_for_the_party(self, kind: type[Command]) -> bool:
        """The GM's 'damage party 3' is 'party damage 3', unless 'party' means something there."""
        word = self.words[self.at] if self.at < len(self.words) else None
        if not word or word.quoted or word.text.lower() != PARTY or self.held is not None:
            return False
        first, acts = next(iter(slots(kind)), None), issubclass(kind, Action)
        if first and Typed.REST in first.marks:
            return False
        return acts or bool(first and first.pick and not matches(PARTY, self._choices(first)))

    def _is_bare_answer(self, choices: Sequence[str]) -> bool:
        if self.words[0].text.isdecimal():
            # Numbers are faces, unless the first is somebody's name.
            return not (self._spelled_out(0, self._actors()) and self._verb_at(1))
        if spelled_as(self.uncommented, choices):
            return True
        return bool(matches(self.uncommented, choices)) and not self._spelled_out(0, self.verbs)

    def _runs(self, at: int) -> Iterable[tuple[int, str]]:
        """Each phrase that starts here, longest first, with where it ends."""
        end = at + 1
        if at < len(self.words) and not self.words[at].quoted:
            last = min(len(self.words), at + _LONGEST_NAME)
            while end < last and not self.words[end].quoted and plain(self.words[end].text):
                # 'Raider -2' is a name and a number.
                if self.words[end].text[0] in "+-\N{MINUS SIGN}":
                    break
                end += 1
        for stop in range(min(end, len(self.words)), at, -1):
            yield stop, " ".join(word.text for word in self.words[at:stop])

    def _spelled_out(self, at: int, names: Iterable[str]) -> tuple[int, str] | None:
        """The longest of the names that is spelled out here, with where it ends."""
        names = list(names)
        for stop, typed in self._runs(at):
            if found := meant(typed, names):
                return stop, found
        return None

    def _name(self, names: Iterable[str], what: str, keywords: Iterable[str] = ()) -> str:
        """Take the longest name spelled out here, or else the longest begun."""
        names = list(names)
        if not self.game.named.keys().isdisjoint(names):
            self._require_in_play(names)
        if exact := self._spelled_out(self.at, names):
            self.at, name = exact
            return name
        stops = {plain(word) for word in keywords}
        runs = [
            (stop, typed)
            for stop, typed in self._runs(self.at)
            if not any(plain(word.text) in stops for word in self.words[self.at + 1 : stop])
        ]
        for stop, typed in runs:
            if matches(typed, names):
                self.at = stop
                return resolve(typed, names, what)
            plurals = {name + ending: name for name in names for ending in ("s", "es")}
            if plural := meant(typed, plurals):
                self.at = stop
                return plurals[plural]
        # A number after a misspelt name is likely part of it, and picks the right suggestion.
        numbered = len(runs) > 1 and runs[-2][1][-1].isdecimal()
        typed = runs[-2 if numbered and any(it[-1:].isdecimal() for it in names) else -1][1]
        raise unknown(typed, names, what)

    def _require_in_play(self, names: list[str]) -> None:
        """The name of one who is away or hidden must not be taken for that of somebody else."""
        game = self.game
        out = [*game.absent, *(name for name, it in game.named.items() if it.hidden)]
        found = self._spelled_out(self.at, [*names, *out]) if out else None
        if not found or (who := found[1]) in names:
            return
        if absence := game.absent.get(who):
            state, verb = "retired" if absence.retired else "away", "back"
        else:
            state, verb = "hidden", "unhide"
        remedy = f" First type: {verb} {as_word(who)}" if self.held is None else ""
        raise NotUnderstood(f"{who} is {state}.{remedy}", name=who)

    def _verb_at(self, at: int) -> tuple[int, str] | None:
        if found := self._spelled_out(at, self.verbs):
            return found
        # 'Ada attacks' reads as well as 'Ada attack'.
        word = plain(self.words[at].text) if at < len(self.words) else ""
        stems = (word.removesuffix("s"), word.removesuffix("es"))
        return next(((at + 1, stem) for stem in stems if stem in self.verbs), None)

    def _actors(self) -> list[str]:
        """A character who is still being made may already be asked for dice."""
        asked = [self.game.decision.who] if self.game.decision else []
        return list(dict.fromkeys([*(it.name for it in self.game.each(Character)), *asked]))

    def _actor(self) -> str:
        names = self._actors()
        if not self.words:
            choices = self.game.decision.choices if self.game.decision else ()
            self.expected = [*choices, *self.verbs, *map(as_word, names)]
            raise NotUnderstood("Type a command.")
        named, verb = self._spelled_out(0, names), self._verb_at(0)
        if verb and not (named and self._verb_at(named[0])):
            return ""
        first = self.words[0].text
        self._require_in_play(names)
        if not named:
            begun = matches(first, names)
            acts = begun and any(self._verb_at(stop) for stop, _ in self._runs(0))
            # A stray 'no thanks' is not short for a note, which undo could not take back.
            if not acts and plain(first) in (YES, NO):
                raise self._no_choice() or NotUnderstood("No question is open.")
            if not acts and matches(first, self.verbs):
                return ""
            if not begun:
                known = [*self.verbs, *names]
                raise self._no_choice() or unknown(first, known, "command or character")
        return self._name(names, "character", self.verbs)

    def _no_choice(self) -> NotUnderstood | None:
        """While a question is open, what is not understood was likely meant as its answer."""
        decision = self.game.decision
        return decision and unknown(self.uncommented, [*decision.choices], "choice or command")

    def verb(self, actor: str) -> str:
        if actor:
            self.verbs = _merged(self.verbs, self.own_verbs)
        if self.at == len(self.words):
            self.expected = [verb for verb, kind in self.verbs.items() if issubclass(kind, Action)]
            raise NotUnderstood(f"Say what {actor} does.")
        if found := self._verb_at(self.at):
            self.at, verb = found
            return verb
        return self._name(self.verbs, "command")

    def _default_actor(self, kind: type[Command]) -> str:
        game, held = self.game, self.held
        if kind is Answer and game.decision:
            return game.decision.who
        ups = [game.the(name, Encounter).up() for name in game.active]
        firsts = [next((who for who in up if held is None or who in held), "") for up in ups]
        candidates = list(filter(None, firsts)) or [
            it.name
            for it in game.each(Character)
            if (it.side == PARTY if held is None else it.name in held)
        ]
        if len(candidates) != 1:
            self.could_act = candidates
            example = (
                f", as in: {as_word(candidates[0])} {self.text.strip()}" if candidates else "."
            )
            raise NotUnderstood(f"Say who does it{example}")
        return candidates[0]

    def _leading_count(self, kind: type[Command], thing: Slot) -> None:
        """'buy 2 torches' reads as well as 'buy torch 2', unless the number begins a name."""
        number = self.words[self.at].text if self.at + 1 < len(self.words) else ""
        if thing.pick and number.isdecimal() and not matches(number, self._choices(thing)):
            for slot in self._open_slots(kind):
                if slot.field == "count" and not slot.required:
                    self._value(kind, slot)

    def _choices(self, slot: Slot) -> list[str]:
        return list(slot.pick.among(self.game, self.said) if slot.pick else slot.fixed)

    def _open_slots(self, kind: type[Command]) -> list[Slot]:
        return [slot for slot in slots(kind) if slot.field not in self.said]

    def _keywords(self, kind: type[Command], besides: Slot) -> list[str]:
        others = [slot for slot in self._open_slots(kind) if slot is not besides]
        return [word for slot in others for word in (slot.word, *slot.fixed) if word]

    def _option(self, kind: type[Command]) -> bool:
        """Read one optional field, if any text is left."""
        left = self._open_slots(kind)
        bare = next((slot for slot in left if Typed.BARE in slot.marks), None)
        if self.at == len(self.words):
            mine = [it for it in left if self.held is None or Typed.GM_ONLY not in it.marks]
            self.expected += [word for slot in mine for word in slot.fixed or (slot.word,)]
            self.expected += map(as_word, self._choices(bare)) if bare else ()
            return False
        options = {word: slot for slot in left for word in (slot.word, *slot.fixed)}
        exact = self._spelled_out(self.at, options)
        if bare and exact and options[exact[1]] is bare:
            # A name may begin with the word that would introduce it, as 'Encounter 1' does.
            named = self._spelled_out(self.at, self._choices(bare))
            if named and (named[0] > exact[0] or named[0] == len(self.words)):
                exact = None
        if bare and not exact:
            self._value(kind, bare)
            return True
        try:
            start, word = self.at, self._name(options, "option")
        except NotUnderstood as error:
            problem = error if options else f"{self.words[self.at].text!r} is one word too many."
            raise NotUnderstood(f"{problem} Type: {usage(kind)}") from None
        slot = options[word]
        if slot.kind is bool:
            self.said[slot.field] = True
        else:
            self.at = start if word in slot.fixed else self.at
            self._value(kind, slot)
        return True

    def _value(self, kind: type[Command], slot: Slot) -> None:
        keywords = self._keywords(kind, slot)
        padded = slot.required and slot.word and self.at + 1 < len(self.words)
        if padded and plain(self.words[self.at].text) == plain(slot.word):
            self.at += 1
        if Typed.REST in slot.marks:
            self.said[slot.field] = self._rest(kind, slot)
            return
        if Typed.BEFORE_COLON in slot.marks and self.at < len(self.words):
            self.said[slot.field] = self._heading(kind)
            return
        values = self._repeated(kind, slot, keywords)
        while slot.many and self._more(slot, keywords):
            values += self._repeated(kind, slot, keywords)
        self.said[slot.field] = tuple(values) if slot.many else values[0]

    def _repeated(self, kind: type[Command], slot: Slot, keywords: list[str]) -> list[object]:
        """One value, as often as any count says: '3 Scrap' or 'Scrap 3'."""
        if Typed.COUNTED not in slot.marks:
            return [self._one(kind, slot, keywords)]
        count = self._count(slot)
        value = self._one(kind, slot, keywords)
        after = 0 if count or self._after_comma() else self._count(slot)
        if after and not self._after_comma() and self._more(slot, keywords):
            raise NotUnderstood(f"Put a comma before or after the {after}, to say what it counts.")
        return [value] * (count or after or 1)

    def _count(self, slot: Slot) -> int:
        word = self.words[self.at].text if self.at < len(self.words) else ""
        if not word.isdecimal() or self._spelled_out(self.at, self._choices(slot)):
            return 0
        if len(word) > len(str(_MOST_COUNTED)) or not 0 < int(word) <= _MOST_COUNTED:
            raise PastLimit(f"A count in a list is from 1 to {_MOST_COUNTED}.")
        self.at += 1
        return int(word)

    def _after_comma(self) -> bool:
        """Whether a comma or 'and' parts the next word from the one before."""
        if self.at == len(self.words):
            return False
        word = self.words[self.at]
        return self.text[: word.start].rstrip().endswith(",") or word.text.casefold() == "and"

    def _heading(self, kind: type[Command]) -> str:
        found = _HEADING.match(self.text, self.words[self.at].start)
        if not found:
            raise NotUnderstood(f"Put a colon between the title and the text. Type: {usage(kind)}")
        self.words[self.at :] = [_Word(found[0], found.start(), False)]
        self.at += 1
        return found[1] or found[2]

    def _more(self, slot: Slot, keywords: list[str]) -> bool:
        if self.at == len(self.words):
            self.expected += map(as_word, self._choices(slot))
            return False
        if self._spelled_out(self.at, self._choices(slot)):
            return True
        if self.words[self.at].text.casefold() == "and":
            self.at += 1
        return not self._spelled_out(self.at, keywords)

    def _rest(self, kind: type[Command], slot: Slot) -> str:
        last = self.words[self.at - 1]
        rest = self.text[last.start + len(last.text) + 2 * last.quoted :].strip()
        if slot is not slots(kind)[0]:
            rest = rest.removeprefix("=").lstrip()  # People type 'set Ada hp = 5'.
        if not rest:
            answers = self.game.decision.choices if kind is Answer and self.game.decision else ()
            self.expected += answers
            raise _missing(kind, slot)
        self.at = len(self.words)
        return rest

    def _one(self, kind: type[Command], slot: Slot, keywords: list[str]) -> object:
        if self.at == len(self.words):
            choices = self._choices(slot)
            self.expected += map(as_word, choices)
            self.expected += map(as_word, slot.suggest.among(self.game)) if slot.suggest else ()
            raise _missing(kind, slot, choices)
        if slot.pick or slot.fixed:
            what = slot.pick.what if slot.pick else slot.field
            return self._name(self._choices(slot), what, keywords)
        taken = [self.words[self.at]]
        self.at += 1
        while Typed.WORDS in slot.marks and not taken[0].quoted and self.at < len(self.words):
            word = self.words[self.at].text
            numeric = Typed.BEFORE_NUMBER in slot.marks and _NUMBER.fullmatch(word)
            if numeric or self._spelled_out(self.at, keywords):
                break
            taken.append(self.words[self.at])
            self.at += 1
        return read_value(" ".join(word.text for word in taken), slot.kind, slot.field)


def _missing(kind: type[Command], slot: Slot, choices: Sequence[str] = ()) -> NotUnderstood:
    among = f" ({listed(choices, 'or')})" if 0 < len(choices) <= 12 else ""
    name = slot.field.strip("_").upper()
    return NotUnderstood(f"{kind.verb} needs its {name}{among}. Type: {usage(kind)}")
