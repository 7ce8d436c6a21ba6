"""Dice as people type them, and their odds. lark and icepool are imported on first use."""

from .contract import Draw, Odds, Outcome, Rollable
from .formula import read_comparison, read_formula
from .roll import read_dice
from .typed import split_roll

__all__ = [
    "Draw",
    "Odds",
    "Outcome",
    "Rollable",
    "read_comparison",
    "read_dice",
    "read_formula",
    "split_roll",
]
