"""Cards, items and envelopes. They are data, so an event adds its own without code."""

from dataclasses import dataclass
from enum import StrEnum

from rules.text import say


class Skill(StrEnum):
    """What a card can make chips count for."""

    SHOOT = "shoot"
    STRIKE = "strike"
    GRAB = "grab"
    DODGE = "dodge"


class Cost(StrEnum):
    REVEAL = "reveal"
    USE = "use"
    SPEND = "spend"


class Sight(StrEnum):
    """What a card can show its user about the target."""

    ITEMS = "items"
    CHIPS = "chips"
    BADGE = "badge"


class Weapon(StrEnum):
    GUN = "gun"
    HAND = "hand"


@dataclass(frozen=True)
class Card:
    name: str
    text: str = ""
    needs_item: str = ""
    # In a fight.
    chips_count_for: tuple[Skill, ...] = ()
    extra_strike_wounds: int = 0
    extra_shoot_wounds: int = 0
    acts_first: tuple[Skill, ...] = ()
    extra_wound_limit: int = 0
    # Outside combat.
    shows: tuple[Sight, ...] = ()
    heals: int = 0
    steals: bool = False
    obvious: bool = True
    cost: Cost | None = None
    cost_chips: int = 0
    cost_minutes: int = 0

    @property
    def is_for_fights(self) -> bool:
        return bool(
            self.chips_count_for
            or self.extra_strike_wounds
            or self.extra_shoot_wounds
            or self.acts_first
            or self.extra_wound_limit
        )

    @property
    def acts_on_target(self) -> bool:
        return bool(self.shows or self.heals or self.steals)

    @property
    def is_text_only(self) -> bool:
        return not (self.is_for_fights or self.acts_on_target)


@dataclass(frozen=True)
class Item:
    name: str
    text: str = ""
    keywords: tuple[str, ...] = ()
    weapon: Weapon | None = None
    wounds: int = 0
    extra_wound_limit: int = 0
    transferable: bool = True
    # These two belong to one copy that somebody carries, not to the definition.
    id: str = ""
    hidden: bool = False


class Trigger(StrEnum):
    START = "start"
    MEET = "meet"
    KEYWORD = "keyword"
    GM = "gm"


@dataclass(frozen=True)
class Envelope:
    """`about` is the character's name for MEET, and the keyword for KEYWORD."""

    name: str
    text: str
    opens: Trigger = Trigger.GM
    about: str = ""


BUILT_IN_CARDS = (
    Card("Firearms", say("Your chips count when you shoot."), chips_count_for=(Skill.SHOOT,)),
    Card(
        "Brawling",
        say("Your chips count when you strike or grab."),
        chips_count_for=(Skill.STRIKE, Skill.GRAB),
    ),
    Card(
        "Martial Arts",
        say("Your chips count when you strike or grab. A strike does 3 more wounds."),
        chips_count_for=(Skill.STRIKE, Skill.GRAB),
        extra_strike_wounds=3,
    ),
    Card("Grab", say("Your chips count when you grab."), chips_count_for=(Skill.GRAB,)),
    Card(
        "Don't Mess With the School-Marm",
        say("While you carry the Ruler, your chips count when you strike."),
        needs_item="Ruler",
        chips_count_for=(Skill.STRIKE,),
    ),
    Card(
        "Quick-draw", say("Your shots resolve before the other turns."), acts_first=(Skill.SHOOT,)
    ),
    Card("Dodge", say("Your chips count when you dodge."), chips_count_for=(Skill.DODGE,)),
    Card("Extra Tough", say("It takes 1 more wound to put you down."), extra_wound_limit=1),
    Card("X-Ray Vision", say("Sees the items that someone carries."), shows=(Sight.ITEMS,)),
)

BUILT_IN_ITEMS = (
    Item("Ruler", say("Twelve inches of hardwood.")),
    Item("Six-gun", say("A revolver."), weapon=Weapon.GUN, wounds=4),
)
