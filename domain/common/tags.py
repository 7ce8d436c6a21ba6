"""Conditions that the GM improvises."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, structs

from ..aggregates import Character
from ..commands import After, NewName, Pick, TableCommand, Who
from ..events import TableEvent
from ..game import Game
from ..table import Table
from ..text.names import counted, known_as
from ..values.gm_layer import Tag, TagEnded


class Tagged(TableEvent):
    """A tag given again takes the place of the first."""

    who: str
    tag: Tag
    rounds: int = 0

    def apply(self, game: Game) -> None:
        others = [it for it in game.tags_of.get(self.who, ()) if it.text != self.tag.text]
        game.tags_of[self.who] = (*others, self.tag)

    def tell(self) -> str:
        return f"{self.who} is tagged: {describe(self.tag, self.rounds)}."


def describe(tag: Tag, rounds: int) -> str:
    """'sand in eyes (Disadvantage, for 2 rounds)'."""
    parts = (
        tag.modifier and f"{tag.modifier:+}",
        tag.edge.title(),
        rounds and f"for {counted(rounds, 'round')}",
    )
    details = ", ".join(part for part in parts if part)
    return f"{tag.text} ({details})" if details else tag.text


def give_tag(table: Table[Game], who: str, tag: Tag, rounds: int = 0) -> None:
    """The bearer has a turn under it in each of the rounds. A turn already past is not counted."""
    game = table.game
    text = known_as(tag.text, [it.text for it in game.tags_on(who)])
    tag = structs.replace(tag, text=text)
    if rounds:
        encounter = game.encounter_of(who)
        has_acted = bool(encounter and encounter.has_acted(who))
        ends = game.round_of(who) + rounds + has_acted
        tag = structs.replace(tag, ends=ends, breaks=game.breaks_for(who))
    table.emit(Tagged(who, tag, rounds))


class GiveTag(TableCommand):
    """Give somebody a condition of your own, for so many rounds or until `untag`. A modifier above
    0 helps their rolls."""

    verb = "tag"
    mid_decision = True

    who: Who
    text: NewName
    length: Annotated[int, Meta(ge=1, le=1_000_000), After("for")] | None = None
    unit: Literal["rounds", "minutes", "hours", "days"] = "rounds"
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    edge: Literal["advantage", "disadvantage"] | None = None

    def check(self, game: Game) -> str | None:
        game.get(self.who, Character)
        if self.edge and "edge" not in game.TAG_EFFECTS:
            instead = " Give it a modifier." if "modifier" in game.TAG_EFFECTS else ""
            return f"These rules have no {self.edge.title()}.{instead}"
        if self.modifier and "modifier" not in game.TAG_EFFECTS:
            return "These rules take no modifier from a tag."
        if not game.rounds_in(self.unit):
            return f"These rules keep no clock. Count the tag in rounds, not {self.unit}."
        if self.unit != "rounds" and not self.length:
            return f"Say for how many {self.unit}: for 2 {self.unit}."
        return None

    def run(self, table: Table[Game]) -> None:
        rounds = (self.length or 0) * (table.game.rounds_in(self.unit) or 0)
        give_tag(table, self.who, Tag(self.text, self.modifier, self.edge or ""), rounds)

    def is_routine(self, game: Game) -> bool:
        return not (self.modifier or self.edge)


def _tags(game: Game, said: Mapping[str, Any]) -> Iterable[str]:
    return [it.text for it in game.tags_on(said["who"])]


class Untag(TableCommand):
    """Take a tag off."""

    verb = "untag"
    mid_decision = True

    who: Who
    text: Annotated[str, Pick("tag", _tags)]

    def check(self, game: Game) -> str | None:
        if self.text not in _tags(game, {"who": self.who}):
            return f"{self.who} has no tag {self.text!r}."
        return None

    def run(self, table: Table[Game]) -> None:
        table.emit(TagEnded(self.who, self.text))

    def is_routine(self, game: Game) -> bool:
        tags = game.tags_of.get(self.who, ())
        return not any(it.modifier or it.edge for it in tags if it.text == self.text)
