"""The rules in brief, and what an option does and costs, for a player who has not read the book."""

from ...commands import Command
from ..combat.arms import wielded
from ..combat.attacks import Attack
from ..combat.movement import TakeStep
from ..combat.openers import Aid, Quicken, Sabotage
from ..rounds.spreads import Spread
from ..state.fighters import FreeRad
from ..state.grid import grid_of
from ..state.world import RadsWorld

PRIMER = """\
The players' Free Rads make every roll. The GM's Extras have fixed, hidden scores.
Each round begins with every Free Rad picking a spread: a die each for attack, defence and \
tactics. The tactics die sets the turn order and powers tactical moves.
A turn has one action. On a map it also has movement, before or after; walls block the way and \
sight, and melee reaches the next space.
An attack roll that meets the target's defence hits, for the margin plus the weapon's damage. A \
defence roll below an Extra's attack costs the shortfall plus its damage. Against demons only a \
radknife adds damage.
Energy is both health and fuel. A tactical move costs 1 Energy, at most once a round. Negative \
Energy comes off every roll, and -6 is death.
The party wins once every Extra is defeated or gone. An Extra that wavers is badly hurt."""


def gloss(game: RadsWorld, option: Command) -> str:
    match option:
        case Spread():
            return f"attack {option.attack}, defence {option.defence}, tactics {option.tactics}"
        case Aid() | Quicken() | Sabotage():
            return "costs 1 Energy and this round's tactical move"
        case TakeStep() if game.board:
            here = game.fighters[option.actor].hex
            return f"to {grid_of(game.board).step(here, option.direction)}"
        case Attack() if rad := game.find(option.actor, FreeRad):
            weapon = wielded(game.fights[rad.encounter], rad, option.weapon, option.thrown)
            assert weapon
            return f"{weapon.name}: damage {weapon.damage:+}, {weapon.against_demons:+} to demons"
        case _:
            return ""
