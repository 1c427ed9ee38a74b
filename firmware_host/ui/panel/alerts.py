"""Where an alert stands. It never hides a choice, or the number that is being entered."""

from msgspec import structs

from firmware_host.ui.panel.layout import wrap
from firmware_host.ui.panel.screen import (
    COLUMNS,
    ROW_HEIGHT,
    Field,
    Item,
    Row,
    Screen,
    body_bottom,
    placed,
)

ALERT_SECONDS = 2.5


def with_alert(screen: Screen, alert: str, age: float) -> Screen:
    """One with more rows than there is room for comes in parts, all within ALERT_SECONDS."""
    rows = wrap(alert)
    if rows[1:] and len(rows) > (room := max(_free_rows(screen))):
        rows = wrap(alert, COLUMNS - 1, indent=" ")
        parts = ["\n".join(rows[at : at + room]).strip() for at in range(0, len(rows), room)]
        turn = int(age / ALERT_SECONDS * len(parts)) % len(parts)
        part = "…" * (turn > 0) + parts[turn] + "…" * (turn < len(parts) - 1)
        rows = tuple(part.split("\n"))
    return structs.replace(screen, alert=rows)


def top_of_alert(screen: Screen) -> int:
    """At the bottom if it can be, or else right above the choices."""
    above, below = _free_rows(screen)
    is_above = below < len(screen.alert) <= above
    end = _choices(screen)[0] if is_above else body_bottom(screen.owner_above)
    return end - ROW_HEIGHT * len(screen.alert)


def _free_rows(screen: Screen) -> tuple[int, int]:
    """Above the choices, which counts the heading, and below them."""
    bottom = body_bottom(screen.owner_above)
    if not (tops := _choices(screen)):
        return 0, bottom // ROW_HEIGHT
    return tops[0] // ROW_HEIGHT, max(0, (bottom - tops[-1]) // ROW_HEIGHT - 1)


def _choices(screen: Screen) -> list[int]:
    return [top for row, top in placed(screen) if isinstance(row, Item) or _is_entered(row)]


def _is_entered(row: Row) -> bool:
    """An empty field matters less than the notes above it, which say what is at stake."""
    return isinstance(row, Field) and row.typed + row.wheel not in ("", "?")
