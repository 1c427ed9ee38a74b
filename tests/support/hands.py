"""The next key on the way to an option or a number, going by the screen alone."""

from firmware_host.views.view import Choice, Choices, Field, View


def choices(view: View) -> list[Choice]:
    """Those on this page. The second line of a long label is not a choice of its own."""
    found: list[Choice] = []
    for row in view.rows:
        if isinstance(row, Choices):
            found += [cell for cell in row.cells if not cell.continued]
    return found


def field(view: View) -> Field | None:
    return next((row for row in view.rows if isinstance(row, Field)), None)


def to_take(view: View) -> str | None:
    """The key that takes a panel which is being passed, if it is."""
    return {"press 0": "0", "press ↓": "down"}.get(view.hint[-len("press 0") :])


def toward_option(view: View, label: str) -> tuple[str, bool]:
    """A key, and whether it picks the option that starts with `label`."""
    shown = choices(view)
    wanted = next((c for c in shown if c.label == label), None) or next(
        (c for c in shown if c.label.startswith(label)), None
    )
    if shown[0].key:
        return (wanted.key, True) if wanted else ("#", False)
    if wanted and wanted.selected:
        return "ok", True
    selected = next(place for place, each in enumerate(shown) if each.selected)
    return "up" if wanted and shown.index(wanted) < selected else "down", False


def keys_for_number(view: View, number: int) -> list[str]:
    typed = field(view)
    assert typed is not None
    if not typed.wheel:
        return [*"*" * len(typed.typed), *str(number), "#"]
    clicks = number - int(typed.wheel)
    return [*["up" if clicks > 0 else "down"] * abs(clicks), "ok"]
