"""Commands made up from their declarations, so that every verb of every ruleset gets typed."""

from contextlib import suppress

from radlog.domain.aggregates import Character
from radlog.domain.commands import Action
from radlog.domain.refusal import Refused
from radlog.domain.text.parser import read_command
from radlog.domain.text.syntax import as_word, slots, write

TRIES = 6
NUMBERS = (0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 20)
ODD_NUMBERS = (-1, -7, 99, 100, 1_000, 10_000, 10**6, 10**9, -(10**9), 10**9 + 1, 10**30)
DICE = (
    *("d20", "2d6+1", "4d6kh3", "3d6!", "(d4+1)*2", "d%", "4D+1 vs 15", "3d6+2d8 vs 13", "4dF"),
    *("6d10>=7", "3d6>3f1", "6d10>=8!>=9", "5d6!!", "{d8!,d6!}kh1", "d20+5[bless]", "(2+1)d6"),
    *("repeat 3 d20+4 vs 15", "4d6ro<3dl1", "d20 + @STR vs 15"),
)
WORDS = ("on", "off", "d6", "d8", "2d6", "d20 vs 12", "3D", "2D+1", "Zoë", "Rat", "Kim", "B2", "C4")
ODD_WORDS = (
    "",
    " ",
    '"',
    "=1+1",
    "[red]",
    "\x1b[2J",
    "\0",
    "gm",
    "٣",
    "²",
    "nan",
    "1e9",
    "龍" * 61,
)
JUNK = (*ODD_WORDS, "#", ",", "-", "--", "and", "with", "vs", "\ud800", "\n", "9" * 5_000, "(" * 99)


class Typist:
    """Free text is the hard part: a typist keeps the values that were accepted, and reuses them."""

    def __init__(self, random, verbs):
        self.random = random
        self.kinds = list(dict.fromkeys(verbs.values()))
        self.known = {}
        self.hints = {}
        """Values that suit a field of this name in the game at hand, such as its seats."""

    def learn(self, command):
        for slot in slots(type(command)):
            value = getattr(command, slot.field)
            if not slot.pick and (slot.required or value != slot.default):
                self.known.setdefault((type(command), slot.field), []).append(value)

    def command(self, game, kind=None):
        random = self.random
        kind, said = kind or random.choice(self.kinds), {}
        if issubclass(kind, Action):
            anybody = [it.name for it in game.each(Character)] or ["Nobody"]
            said["actor"] = random.choice((random.random() < 0.7 and game.up()) or anybody)
        wanted = random.choice((0, 0.2, 0.5))
        for slot in slots(kind):
            if slot.required or random.random() < wanted:
                said[slot.field] = self._value(kind, slot, game, said)
        return kind(**said)

    def text(self, game):
        return write(self.command(game))

    def likely(self, game, kind):
        """Text that passes the command's check, if a few tries find any."""
        for _ in range(TRIES):
            text = write(self.command(game, kind))
            with suppress(Refused):
                if not read_command(text, game.RULES.verbs, game).check(game):
                    break
        return text

    def _for_somebody(self, game):
        """A command as `each` and `party` take it: without the name of whom it is for."""
        kind = self.random.choice([it for it in self.kinds if issubclass(it, Action)])
        command = self.command(game, kind)
        return write(command).removeprefix(as_word(command.actor)).strip()

    def garbled(self, text):
        random, words = self.random, text.split(" ")
        at = random.randrange(len(words))
        word = words[at]
        words[at : at + 1] = random.choice(
            (
                [],
                [word, word],
                [word[: len(word) // 2]],
                [word.swapcase()],
                [word, random.choice(JUNK)],
                [word + random.choice(JUNK)],
                [str(random.choice(ODD_NUMBERS))],
            )
        )
        return " ".join(words)

    def _value(self, kind, slot, game, said):
        random = self.random
        if (known := self.known.get((kind, slot.field))) and random.random() < 0.4:
            return random.choice(known)
        if slot.kind is bool:
            return True
        if slot.field == "command" and random.random() < 0.9:
            return self.text(game) if kind.verb == "secret" else self._for_somebody(game)
        hints = DICE if slot.field == "dice" and slot.kind is str else self.hints.get(slot.field)
        if hints and not slot.pick and type(hints[0]) is slot.kind and random.random() < 0.7:
            return (random.choice(hints),) if slot.many else random.choice(hints)
        among = list(slot.fixed)
        if slot.pick:
            # A list may depend on an earlier field, which may be nonsense.
            with suppress(LookupError, Refused):
                among = list(slot.pick.among(game, said))
        values = [self._one(slot, among) for _ in range(random.randint(1, 3) if slot.many else 1)]
        return tuple(values) if slot.many else values[0]

    def _one(self, slot, among):
        random = self.random
        if among:
            return random.choice(among)
        odd = random.random() < 0.12
        number = random.choice(ODD_NUMBERS if odd else NUMBERS)
        if slot.kind is not str:
            return number
        return random.choice((str(number), random.choice(ODD_WORDS if odd else WORDS)))
