"""The fields that commands of several chapters share."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta

from ..commands import After, Label, Pick
from .state.anatomy import COMMON_NAMES
from .state.fighter import Fighter
from .state.wasteland import Wasteland

Points = Annotated[int, Meta(ge=0, le=50), Label("Character Points to spend")]
Actions = Annotated[int, Meta(ge=1, le=20)]


def _bodies(game: Wasteland, _: Mapping[str, Any]) -> Iterable[str]:
    return [it.name for it in game.bodies()]


def carried(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
    actor = game.find(said["actor"], Fighter)
    return actor.items if actor else ()


def locations(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
    """The target's own locations, and the names that can be called out at anybody."""
    target = game.find(said.get("target") or said.get("actor", ""), Fighter)
    own = [part.name for part in target.parts] if target else []
    return dict.fromkeys((*own, *COMMON_NAMES))


Target = Annotated[str, Pick("target", _bodies)]
Carried = Annotated[str, Pick("item", carried)]
Location = Annotated[str, Pick("location", locations), After("at")]
