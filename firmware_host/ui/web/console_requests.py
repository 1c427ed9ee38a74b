"""What the console can ask the station to do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from firmware_host.game.gm import changes, scene_changes, undoing
from firmware_host.ui.web.exchange import Body

ConsoleChange: TypeAlias = (
    changes.Wounds
    | changes.Harm
    | changes.Kill
    | changes.Revive
    | changes.Points
    | changes.Refresh
    | changes.Chips
    | changes.ReturnChips
    | changes.GiveCard
    | changes.TakeCard
    | changes.GiveItem
    | changes.MoveItem
    | changes.HideItem
    | changes.DestroyItem
    | changes.HandOut
    | changes.OpenEnvelope
    | changes.Effect
    | changes.Xp
    | changes.Award
    | changes.BuyOff
    | changes.Reissue
    | changes.FightByHand
    | changes.WalkIn
    | scene_changes.Done
    | scene_changes.Resume
    | scene_changes.End
    | scene_changes.TakeOut
    | scene_changes.UndoStep
    | scene_changes.Overrule
    | undoing.Undo
)


class Asked(Body):
    """The phone draws `id` at random for each form, and sends it again with every retry."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}\Z")]
    seen: str
    change: ConsoleChange
    reason: str = ""
