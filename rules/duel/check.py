"""One check, from the counting of its dice to its level."""

from rules.copying import replace
from rules.duel.dice import KEPT, Faces, keep
from rules.duel_sheet import GRAND_MASTER, Ability
from rules.frozen import frozen

# A duel's own checks. Any other check goes by its ability's name.
LOOK = "look"
DRAW = "draw"
REROLL = "reroll"
SHOT = "shot"
HIT = "hit"


@frozen
class Modifier:
    """Extra dice and the reason for them. A die that Maverick moved away counts as −1."""

    reason: str
    bonus: int = 0
    penalty: int = 0


@frozen
class Check:
    """`seat` says whose it is. `owed` counts dice bought after the roll and not yet thrown."""

    seat: int
    name: str
    ability: Ability
    rank: int
    modifiers: tuple[Modifier, ...] = ()
    allows_quick_draw: bool = False
    bought_before: int = 0
    bought_after: int = 0
    owed: int = 0
    kept: Faces = ()
    bought_total: int | None = None
    authority: bool = False

    @property
    def bonus(self) -> int:
        return sum(modifier.bonus for modifier in self.modifiers)

    @property
    def penalty(self) -> int:
        return sum(modifier.penalty for modifier in self.modifiers)

    @property
    def net(self) -> int:
        return self.bonus - self.penalty

    @property
    def dice_to_roll(self) -> int:
        return self.owed if self.kept else KEPT + abs(self.net)

    @property
    def keeps_best(self) -> bool:
        return bool(self.kept) or self.net >= 0

    @property
    def total(self) -> int:
        return sum(self.kept) if self.bought_total is None else self.bought_total

    @property
    def level(self) -> int:
        return max(0, self.total + self.rank) + self.authority

    @property
    def transcends(self) -> bool:
        return self.rank == GRAND_MASTER and self.bought_total is None and sum(self.kept) == KEPT

    @property
    def is_final(self) -> bool:
        """Quick Draw and Authority come after the last die that is bought."""
        return self.authority or self.bought_total is not None

    def modified(self, *modifiers: Modifier) -> "Check":
        return replace(self, modifiers=self.modifiers + modifiers)

    def rolled(self, faces: Faces) -> "Check":
        return replace(self, kept=keep(self.kept + faces, self.keeps_best), owed=0)
