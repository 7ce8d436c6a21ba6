"""Dice as people type them, and their odds. lark and icepool are imported on first use."""

from .contract import Draw, Odds, Outcome, Rollable
from .roll import read_dice
from .typed import split_roll

__all__ = ["Draw", "Odds", "Outcome", "Rollable", "read_dice", "split_roll"]
