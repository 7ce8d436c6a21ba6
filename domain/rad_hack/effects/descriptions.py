"""What abilities, moves and gear do, in words that are worked out from their effects."""

from collections import Counter

from msgspec import Struct

from ...text.names import counted, listed, plain
from ..book.effects import ATTACK_STATS, BANDS, ORDINARY_HIT, Condition, Effect, Move
from ..book.entries import Ability, Item
from ..core.throws import own_amount
from ..state.catalogues import CONDITIONS
from ..state.conditions import UNTIL
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland

_WHEN = {"critical": "on a critical", "max damage": "on maximum damage", "no CON": "at 0 CON"}
_MANNERS = {"pierce": "ignores AP", "explode": "dice explode", "best of 2": "best of 2 rolls"}
_GAINS = {
    "poison": "poisons",
    "drone": "launches a drone",
    "dead": "death",
    "outofaction": "Out of Action",
}
_CROWDS = {"others": "others", "organics": "living things"}


def _joined(*parts: object, by: str = ", ") -> str:
    return by.join(str(part) for part in parts if part)


class Describer(Struct):
    """Amounts are the owner's own: at level 2, d6+L reads d6+2."""

    game: Wasteland
    owner: Fighter

    def ability(self, ability: Ability) -> str:
        terms = _joined(
            ability.kind,
            ability.reactive and "reactive",
            ability.free and "takes no action",
            ability.daily and "once a day",
            ability.cost and f"costs {counted(ability.cost, 'step')} of the die",
        )
        # An attack is its own test, and creatures make none.
        test = "" if self.owner.SEALED else f"{ability.stat} test"
        psionic = ability.kind == "power"
        ways = (
            _joined(it.name and f"To {it.name}", self.move(it, test, psionic), by=": ")
            for it in ability.moves
        )
        return _joined(terms, *[way[:1].upper() + way[1:] for way in ways], by=". ")

    def item(self, item: Item) -> str:
        trait = item.trait and not item.trait.drains and self._condition(item.trait)
        if item.kind == "drug":
            high = self._condition(item.high) if item.trait else ""
            use = item.use and self.move(item.use)
            comedown = f"then {self._gain(Effect(gain='comedown'))}"
            return _joined(use, high, comedown, item.addictive and "addictive", by="; ")
        return _joined(
            item.hit and f"on a hit, {self.effects(item.hit)}",
            item.use and self.move(item.use),
            trait,
            item.once and "one use",
            item.mends and "its AP return after a fight",
            by="; ",
        )

    def move(self, move: Move, test: str = "", psionic: bool = False) -> str:
        reach = move.range.title()
        whom = {"foe": f"{reach} target", "ally": f"self or {reach} ally"}.get(move.target or "")
        living = whom and (move.organic or psionic) and "(no machine)"
        terms = _joined(not move.attack and test, _joined(whom, living, by=" "))
        does = self.effects(move.does)
        return _joined(terms, does, by=", " if move.attack else ": ")

    def effects(self, effects: tuple[Effect, ...]) -> str:
        # A condition that only lasts is the duration of the note before it.
        return _joined(*map(self._effect, effects), by="; ").replace("; for ", ", for ")

    def _effect(self, effect: Effect) -> str:
        when, whom = _WHEN.get(effect.when or ""), self._whom(effect)
        if effect.attack:
            attack = f"{effect.attack.removesuffix('s')} attack ({ATTACK_STATS[effect.attack]})"
            hit = self.effects(effect.then or ORDINARY_HIT)
            return _joined(when, attack, whom and f"on {whom}", by=" ") + f": {hit}"
        return _joined(when, _joined(whom, self._deed(effect), by=": "))

    def _whom(self, effect: Effect) -> str:
        if effect.to in (None, "self", "second"):
            return {"self": "the user", "second": "a second target"}.get(effect.to or "", "")
        many = self._amount(effect.count) if effect.count else "all"
        return f"{many} {_CROWDS.get(effect.to, effect.to)} within {effect.within.title()}"

    def _deed(self, effect: Effect) -> str:
        then = _joined(*map(self._effect, effect.then), by=" and ")
        if effect.test:
            test = "radiation check" if effect.test == "radiation" else f"{effect.test} test"
            return _joined(test, then, by=" or ")
        if effect.chance:
            return f"1 time in {effect.chance} {then}"
        if effect.damage:
            kinds = [it.replace("emp", "EMP") for it in effect.flags if it not in _MANNERS]
            manner = _joined(*map(_MANNERS.get, effect.flags))
            amount = self._amount(effect.damage)
            return _joined(amount, *kinds, "damage", manner and f"({manner})", by=" ")
        if effect.change:
            return _joined(self._change(effect), self._lasting(effect, Condition()), by=" ")
        return self._gain(effect) if effect.gain else effect.note.removesuffix(".")

    def _change(self, effect: Effect) -> str:
        field, by = effect.change, self._amount(effect.by)
        less, by = by.startswith("-"), by.removeprefix("-")
        steps = f"{by} step{'s' if by != '1' else ''}"
        if field == "hp":
            hp = by if "dealt" in by else f"{by} HP"
            return f"loses {hp}" if less else f"heals {hp}"
        if field == "place":
            bands = {str(n): band.title() for n, band in enumerate(BANDS)}
            far = f"as far as {bands[by]}" if by in bands else f"{by} ranges"
            return f"moves {'away ' if less else ''}{far}"
        if field == "addictions":
            return "ends all addictions"
        if field == "mutations":
            return f"{by} new mutation{'s' if by != '1' else ''}"
        if field in ("ability die", "radiation die", "rations"):
            return f"{'lowers' if less else 'restores'} the {field} by {steps}"
        return f"{field} {'-' if less else '+'}{by}"

    def _gain(self, effect: Effect) -> str:
        gain = effect.gain or ""
        if isinstance(gain, Condition):
            return self._condition(gain, effect)
        if special := _GAINS.get(plain(gain)):
            return special
        known = CONDITIONS.find(self.game, gain)
        return self._condition(known, effect) if known else gain

    def _condition(self, it: Condition, effect: Effect | None = None) -> str:
        ticks = {"Moment": it.each_moment, "Minute": it.each_minute}
        does = _joined(
            *it.standing_effects(),
            it.marks and "against that target",
            *(f"{self._later(them)} each {unit}" for unit, them in ticks.items() if them),
            it.poison and "a CON test resists",
        )
        what = f"{it.name} ({does})" if it.name and does else it.name or does
        ending = it.after and f"then {self._later(it.after)}"
        return _joined(what, self._lasting(effect, it), ending)

    def _later(self, effects: tuple[Effect, ...]) -> str:
        """Conditions can lead to each other without end, so here they are only named."""
        return listed(it.gain if isinstance(it.gain, str) else self._effect(it) for it in effects)

    def _lasting(self, effect: Effect | None, condition: Condition) -> str:
        lasts = (effect and effect.lasts) or condition.lasts
        until = (effect and effect.until) or condition.until
        many, _, unit = lasts.strip().rpartition(" ")
        unit = unit.lower().replace("moment", "Moment").replace("minute", "Minute")
        time = lasts and f"for {self._amount(many)} {unit}"
        return _joined(time, "once" if until == "used" else UNTIL.get(until or ""), by=" ")

    def _amount(self, text: str | int) -> str:
        own = own_amount(self.game, text, self.owner)
        amount, flat, counts = own.amount, own.bonus, Counter(own.dice)
        terms = [f"{n if n > 1 else ''}d{sides}" for sides, n in counts.items()]
        terms += ["the damage dealt"] * amount.names.count("dealt")
        if not terms:
            return str(amount.scaled(flat))
        total = "+".join(terms) + (f"{flat:+}" if flat else "")
        if amount.over > 1:
            total = f"half {total}" if amount.over == 2 else f"1/{amount.over} of {total}"
        if (times := abs(amount.times)) > 1:
            total = f"{'double' if times == 2 else f'{times} times'} {total}"
        return ("-" if amount.times < 0 else "") + total
