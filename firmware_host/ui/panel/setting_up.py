"""What a screen says in place of the game, while its seat lacks a part or is being set up."""

from collections.abc import Callable

from firmware_host.inputs import Fit, Fitting
from firmware_host.ui.panel.alerts import with_alert
from firmware_host.ui.panel.keys import Controls
from firmware_host.ui.panel.layout import Layout, Setting, beat_blocks
from firmware_host.ui.panel.screen import Screen
from rules.scene import Beat
from rules.text import say


def as_fitted(
    usual: Callable[[float], Screen], fitting: Fitting | None, controls: Controls, now: float
) -> Screen:
    if fitting is None or fitting.fit is Fit.READY:
        return usual(now)
    if fitting.fit is Fit.EMPTY:
        return Screen(())
    if fitting.fit is Fit.STUCK:
        screen = usual(now)
        stuck = controls.worded(say("Free the stuck key"))
        return screen if screen.alert else with_alert(screen, stuck, now)
    title, banner, line = map(controls.worded, _words(fitting))
    blocks = beat_blocks(Beat(title, (line,), banner))
    layout = Layout(title, Setting(controls, age=now))
    return layout.by_the_clock(blocks, asking=bool(fitting.key))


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
