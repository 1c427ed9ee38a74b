"""The moves of duels and checks. Class and field names are part of the journal's format."""

from rules.duel_sheet import Pool
from rules.frozen import frozen
from rules.scene import Move


class Pass(Move):
    """Spends nothing and takes nothing up. It answers any prompt, and lets a challenge lapse."""

    tag = "Pass"


class Accept(Move):
    """Accepts a challenge."""

    tag = "Accept"


class Decline(Move):
    """Refuses a challenge or an opposed check, or withdraws one's own before it is answered."""

    tag = "Decline"


class BuyOff(Move):
    """Gives up the Key of the Duelist, after refusing a challenge."""

    tag = "BuyOff"


@frozen
class Oppose(Move):
    tag = "Oppose"

    ability: str


class Stare(Move):
    """Ice Cold Stare: the opponent cannot use Intimidate."""

    tag = "Stare"


@frozen
class Chain(Move):
    """Supporting abilities, first rolled first."""

    tag = "Chain"

    abilities: tuple[str, ...]


@frozen
class Prepare(Move):
    """All that one character spends before a roll, Maverick apart."""

    tag = "Prepare"

    dice: int = 0
    misdirect: bool = False
    harm_pool: Pool | None = None
    shame: int = 0


@frozen
class SpendNoMore(Move):
    """Passes, and asks to be offered no more purchases in this duel.

    Shame is free, so it stays on offer. In journals of format 1, which lack the field, it did not.
    """

    tag = "SpendNoMore"

    still_shames: bool = False


class SpendAgain(Move):
    """Takes back SpendNoMore."""

    tag = "SpendAgain"


@frozen
class MoveDie(Move):
    """Maverick: gives a penalty die away, or else takes a bonus die."""

    tag = "MoveDie"

    give: bool


@frozen
class AddDice(Move):
    """Buys dice after the roll."""

    tag = "AddDice"

    dice: int = 1


@frozen
class QuickDraw(Move):
    tag = "QuickDraw"

    total: int


class UseAuthority(Move):
    tag = "UseAuthority"


class TakeCare(Move):
    tag = "TakeCare"


class WalkAway(Move):
    tag = "WalkAway"


class BrandCoward(Move):
    tag = "BrandCoward"


@frozen
class Interfere(Move):
    """`who` is a third character, whom the story calls `name`."""

    tag = "Interfere"

    name: str


@frozen
class ForceLevel(Move):
    """A GM's verdict on the next check of that name that `who` makes."""

    tag = "ForceLevel"

    check: str
    level: int


MOVES: tuple[type[Move], ...] = (
    Pass,
    Accept,
    Decline,
    BuyOff,
    Oppose,
    Stare,
    Chain,
    Prepare,
    SpendNoMore,
    SpendAgain,
    MoveDie,
    AddDice,
    QuickDraw,
    UseAuthority,
    TakeCare,
    WalkAway,
    BrandCoward,
    Interfere,
    ForceLevel,
)
