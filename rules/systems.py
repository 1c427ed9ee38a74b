"""The rule systems that a station offers."""

from rules.chips.system import SYSTEM as CHIPS
from rules.duel.system import SYSTEM as DUELS
from rules.scene import Amend, End, Join, Move, Opening, Remove, Rolled, TakeBack

SYSTEMS = (CHIPS, DUELS)

STORED: tuple[type[Move | Opening], ...] = (
    Join,
    TakeBack,
    Rolled,
    Amend,
    Remove,
    End,
    *(kind for system in SYSTEMS for kind in system.stored),
)
"""Every kind of move and opening that a journal can hold."""
