"""Chip combat as a rule system."""

from rules.chips.gathering import FightOpening
from rules.chips.moves import MOVES
from rules.chips.offers import hints, offers
from rules.scene import System

SYSTEM = System(offers, (FightOpening, *MOVES), hints)
