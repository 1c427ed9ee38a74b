"""Which panel someone gets when they need one. It goes by public knowledge alone."""

from collections.abc import Container

from firmware_host.station.panel import Panel
from firmware_host.station.room import Room, Visitor
from firmware_host.station.stage import Stage

PATIENCE_SECONDS = 15


def panel_for(
    visitor: Visitor, room: Room, stage: Stage, needy: Container[str], now: float
) -> Panel | None:
    """A free panel; else one that can be spared; else, after a wait, one from an onlooker."""
    if free := room.free_panels():
        return free[0]
    held = {panel.holder: panel for panel in room.panels if panel.working and panel.holder}
    sessions = stage.sessions_played_by(visitor.id)
    group = {player for session in sessions for player in session.players.values()}
    # A group that has a panel passes its own around, and leaves the other groups in peace.
    within_reach = [holder for holder in held if holder in group] or list(held)
    if spare := [holder for holder in within_reach if holder not in needy]:
        return held[max(spare, key=lambda holder: _next_need(holder, stage))]
    if group & held.keys():
        return None
    waited = now - (now if visitor.waiting_since is None else visitor.waiting_since)
    onlookers = [
        panel
        for holder, panel in held.items()
        if not stage.sessions_played_by(holder)
        and not room.visitors[holder].is_gm
        and (visitor.is_gm or max(waited, now - panel.touched_at) >= PATIENCE_SECONDS)
    ]
    if not onlookers and visitor.is_gm:
        # A GM has to get in even when every panel is waiting for an answer.
        onlookers = [panel for holder, panel in held.items() if not room.visitors[holder].is_gm]
    return min(onlookers, key=lambda panel: panel.touched_at, default=None)


def _next_need(player: str, stage: Stage) -> float:
    """Taking the panel that is needed last makes for the fewest passes."""
    if player in stage.absent:
        return float("inf")
    turns = (
        place
        for session in stage.sessions_played_by(player)
        for place, who in enumerate(session.scene.upcoming())
        if session.players.get(who) == player
    )
    return min(turns, default=float("inf"))
