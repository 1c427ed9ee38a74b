"""What a screen says in place of the game, while its seat lacks a part or is being set up."""

from collections.abc import Callable

from msgspec import structs

from firmware_host.inputs import Fit, Fitting
from firmware_host.ui.panel.alerts import with_alert
from firmware_host.ui.panel.keys import Controls
from firmware_host.ui.panel.layout import Setting, beat_screens, in_turn
from firmware_host.ui.panel.screen import Screen
from rules.scene import Beat
from rules.text import say


def as_fitted(
    usual: Callable[[float], Screen],
    directions: Callable[[], str],
    fitting: Fitting | None,
    controls: Controls,
    now: float,
) -> Screen:
    """Any `directions` take the title's place, so that what has to be done stays in sight."""
    if fitting is None or fitting.fit is Fit.READY:
        return usual(now)
    if fitting.fit is Fit.EMPTY:
        return Screen(())
    if fitting.fit is Fit.STUCK:
        screen = usual(now)
        stuck = controls.worded(say("Free the stuck key"))
        return screen if screen.alert else with_alert(screen, stuck, now)
    title, banner, line = map(controls.worded, _words(fitting))
    told = "" if fitting.fit is Fit.OVERHEARD else controls.worded(directions())
    pages = beat_screens(Beat(told or title, (line,), banner), Setting(controls))
    return structs.replace(pages[in_turn(pages, now)], asking=bool(fitting.key or told))


def _words(fitting: Fitting) -> tuple[str, str, str]:
    panel = say("Panel {number}", number=fitting.place)
    match fitting.fit:
        case Fit.ASKING if not fitting.key:
            return panel, say("Please wait"), say("Other screens are asking first.")
        case Fit.ASKING:
            return panel, say("Press {key}", key=fitting.key), say("Use the pad under this screen.")
        case Fit.NO_PAD:
            return panel, say("No pad"), say("Plug it in, in any USB port.")
        case Fit.OTHER_PAD:
            return panel, say("No pad"), say("For a new one, GM: Station, Add a seat.")
        case Fit.DOUBLED:
            return panel, "", say("Two screens share this port. Give each its own.")
        case Fit.OVERHEARD:  # The same at every place, since one screen shows them all.
            return (
                say("Screen in wrong place"),
                "",
                say("Plug each screen into a numbered port of the multiplexer."),
            )
    return panel, say("Spare screen"), say("GM: Station, Add a seat.")
