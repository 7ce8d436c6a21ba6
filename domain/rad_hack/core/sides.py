"""Who fights whom. That follows the side, unless another is in control, and never the class."""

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
    fight = game.fights[fighter.encounter]
    if not fighter.totals.control:
        return game.those(fight.opponents_of(fighter.side), Fighter)
    foes = game.those(fight.opponents_of(fights_for(game, fighter)), Fighter)
    return [it for it in foes if it is not fighter]


def allies(game: Wasteland, fighter: Fighter) -> list[Fighter]:
    """Those who stand on their side, themselves among them."""
    return [it for it in present(game, fighter.encounter) if it.side == fighter.side]


def present(game: Wasteland, encounter: str) -> list[Fighter]:
    """Who stands in one fight, or outside all."""
    if encounter:
        return game.those(game.fights[encounter].on_their_feet(), Fighter)
    return [it for it in game.each(Fighter) if not (it.encounter or it.down)]
