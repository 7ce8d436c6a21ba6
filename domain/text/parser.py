"""Reading a typed command: who acts and by which verb, and what could be typed next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..aggregates import PARTY, Character
from ..commands import Action, Command, Typed
from ..decisions import NO, YES, Answer
from ..game import Game
from ..refusal import NotUnderstood, Refused
from .fields import Fields
from .names import matches, plain, spelled_as, unknown
from .syntax import as_word, slots, usage
from .words import Words

Verbs = Mapping[str, type[Command]]


def read_command(text: str, verbs: Verbs, game: Game, held: Sequence[str] | None = None) -> Command:
    """`held` are the characters of the player who typed it; None is the GM."""
    return _CommandReader(text, verbs, game, held).command()


def read_for(who: str, text: str, verbs: Verbs, game: Game) -> Command:
    """A command of the GM's that leaves out whom it is for: 'damage 3', for Ada."""
    reader = _CommandReader(text, verbs, game, None)
    verb = reader.verb(who)
    first = f'"{who}" {verb}' if issubclass(reader.verbs[verb], Action) else f'{verb} "{who}"'
    return read_command(f"{first} {reader.words.text_from(reader.words.at)}", verbs, game)


def kind_meant(text: str, verbs: Verbs, game: Game) -> type[Command] | None:
    """The command that a text of the GM's begins, whatever follows its verb."""
    with suppress(Refused):
        return _CommandReader(text, verbs, game, None).opening()[2]
    return None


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
    return reader.words.expected or [
        word for it in named for word in expected(it, verbs, game, held)
    ]


def _merged(verbs: Verbs, winners: Verbs) -> Verbs:
    if not (verbs and winners):
        return verbs or winners
    taken = {*map(plain, winners)}
    return {**{verb: it for verb, it in verbs.items() if plain(verb) not in taken}, **winners}


class _CommandReader:
    def __init__(self, text: str, verbs: Verbs, game: Game, held: Sequence[str] | None) -> None:
        self.words = Words(text, game, held)
        self.game, self.held = game, held
        self.own_verbs = game.own_verbs()
        self.verbs = _merged(self.own_verbs, verbs)
        if held is not None and self.own_verbs:
            theirs = {verb: it for verb, it in verbs.items() if not it.gm_only}
            self.verbs = _merged(_merged(verbs, self.own_verbs), theirs)
        self.could_act: list[str] = []

    def command(self) -> Command:
        words, decision = self.words, self.game.decision
        if decision and words.left and self._is_bare_answer(decision.choices):
            return Answer(decision.who, words.uncommented)
        actor, verb, kind = self.opening()
        if not actor and self._is_for_the_party(kind):
            rest = words.text[words.take().end :]
            return read_command(f"{PARTY} {verb}{rest}", self.verbs, self.game)
        said: dict[str, object] = {}
        if issubclass(kind, Action):
            said["actor"] = actor or self._default_actor(kind)
        elif actor:
            raise NotUnderstood(f"Nobody's name goes before {kind.verb}. Type: {usage(kind)}")
        if verb in self.own_verbs:
            said |= {it.field: verb for it in slots(kind) if Typed.VERB in it.marks}
        return Fields(words, kind, said).command()

    def opening(self) -> tuple[str, str, type[Command]]:
        """Whoever is named first, the verb, and the command that it stands for."""
        actor = self._actor()
        verb = self.verb(actor)
        kind = self.verbs[verb]
        if verb in self.own_verbs and "@" in self.words.uncommented:
            kind = self.own_verbs[verb]  # Dice that read a field can only be a character's.
        if kind.in_character and (actor or self.held is not None):
            kind = kind.in_character
        return actor, verb, kind

    def actor_and_rest(self) -> tuple[str, str]:
        end, who = self.words.spelled_out(self._actors()) or (0, self._default_actor(Action))
        return who, self.words.text_from(end)

    def verb(self, actor: str) -> str:
        words = self.words
        if actor:
            self.verbs = _merged(self.verbs, self.own_verbs)
        if not words.left:
            words.expected = [verb for verb, kind in self.verbs.items() if issubclass(kind, Action)]
            raise NotUnderstood(f"Say what {actor} does.")
        if found := self._verb_at(words.at):
            words.at, verb = found
            return verb
        return words.take_name(self.verbs, "command")

    def _verb_at(self, at: int) -> tuple[int, str] | None:
        if found := self.words.spelled_out(self.verbs, at):
            return found
        # 'Ada attacks' reads as well as 'Ada attack'.
        word = plain(self.words.all[at].text) if at < len(self.words.all) else ""
        stems = (word.removesuffix("s"), word.removesuffix("es"))
        return next(((at + 1, stem) for stem in stems if stem in self.verbs), None)

    def _is_for_the_party(self, kind: type[Command]) -> bool:
        """The GM's 'damage party 3' is 'party damage 3', unless 'party' means something there."""
        words = self.words
        if words.coming.lower() != PARTY or words.all[words.at].quoted or self.held is not None:
            return False
        first = next(iter(slots(kind)), None)
        if first and Typed.REST in first.marks:
            return False
        if issubclass(kind, Action):
            return True
        return bool(first and first.pick and not matches(PARTY, first.pick.among(self.game, {})))

    def _is_bare_answer(self, choices: Sequence[str]) -> bool:
        words = self.words
        if words.coming.isdecimal():
            # Numbers are faces, unless the first is somebody's name.
            return not (words.spelled_out(self._actors()) and self._verb_at(1))
        if spelled_as(words.uncommented, choices):
            return True
        return bool(matches(words.uncommented, choices)) and not words.spelled_out(self.verbs)

    def _actors(self) -> list[str]:
        """A character who is still being made may already be asked for dice."""
        asked = [self.game.decision.who] if self.game.decision else []
        return list(dict.fromkeys([*(it.name for it in self.game.each(Character)), *asked]))

    def _actor(self) -> str:
        words, names = self.words, self._actors()
        if not words.left:
            choices = self.game.decision.choices if self.game.decision else ()
            words.expected = [*choices, *self.verbs, *map(as_word, names)]
            raise NotUnderstood("Type a command.")
        named, verb = words.spelled_out(names), self._verb_at(0)
        if verb and not (named and self._verb_at(named[0])):
            return ""
        first = words.coming
        words.require_in_play(names)
        if not named:
            begun = matches(first, names)
            acts = begun and any(self._verb_at(stop) for stop, _ in words.phrases(0))
            # A stray 'no thanks' is not short for a note, which undo could not take back.
            if not acts and plain(first) in (YES, NO):
                raise self._no_choice() or NotUnderstood("No question is open.")
            if not acts and matches(first, self.verbs):
                return ""
            if not begun:
                known = [*self.verbs, *names]
                raise self._no_choice() or unknown(first, known, "command or character")
        return words.take_name(names, "character", self.verbs)

    def _no_choice(self) -> NotUnderstood | None:
        """While a question is open, what is not understood was likely meant as its answer."""
        decision, typed = self.game.decision, self.words.uncommented
        return decision and unknown(typed, [*decision.choices], "choice or command")

    def _default_actor(self, kind: type[Command]) -> str:
        game, held = self.game, self.held
        if kind is Answer and game.decision:
            return game.decision.who
        ups = [it.up() for it in game.under_way()]
        firsts = [next((who for who in up if held is None or who in held), "") for up in ups]
        candidates = list(filter(None, firsts)) or [
            it.name
            for it in game.each(Character)
            if (it.side == PARTY if held is None else it.name in held)
        ]
        if len(candidates) == 1:
            return candidates[0]
        self.could_act = candidates
        if not candidates:
            raise NotUnderstood("Say who does it.")
        example = f"{as_word(candidates[0])} {self.words.text.strip()}"
        raise NotUnderstood(f"Say who does it, as in: {example}")
