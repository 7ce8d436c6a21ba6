"""Who fights whom. That follows the side, unless another is in control, and never the class."""

from ...encounter import Encounter
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland


def master_of(game: Wasteland, fighter: Fighter) -> Fighter | None:
    """Whoever has them under control."""
    control = fighter.status(fighter.totals.control)
    return control and game.find(control.source, Fighter)


def fights_for(game: Wasteland, fighter: Fighter) -> str:
    return (master_of(game, fighter) or fighter).side


def opponents(game: Wasteland, fighter: Fighter) -> list[Fighter]:
    """Those who stand against them, in their fight or else outside all."""
    if not fighter.encounter:
        return [it for it in present(game, "") if it.opposes(fighter)]
    side = fights_for(game, fighter) if fighter.totals.control else fighter.side
    names = game.the(fighter.encounter, Encounter).opponents_of(side)
    foes = game.those(names, Fighter)
    return foes if side == fighter.side else [it for it in foes if it is not fighter]


def allies(game: Wasteland, fighter: Fighter) -> list[Fighter]:
    """Those who stand on their side, themselves among them."""
    return [it for it in present(game, fighter.encounter) if it.side == fighter.side]


def present(game: Wasteland, encounter: str) -> list[Fighter]:
    """Who stands in one fight, or outside all."""
    if encounter:
        return game.those(game.the(encounter, Encounter).on_their_feet(), Fighter)
    return [it for it in game.each(Fighter) if not (it.encounter or it.down)]
