"""Chooses what each screen shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from firmware_host.station.agenda import Note
from firmware_host.station.panel import Panel
from firmware_host.station.reel import Reel
from firmware_host.station.room import Visitor
from firmware_host.station.session import Duty, Session
from firmware_host.views import public
from firmware_host.views.pages import beat_pages
from firmware_host.views.view import SMALL_COLUMNS, View
from rules.names import cut
from rules.scene import Beat

_SKIPPED = Beat("You were skipped", ("Press any key to come back.",), "Still there?")
_BROKEN = Beat("Keys not working", ("Use another panel.",), "Out of order")


class Surroundings(NamedTuple):
    """What a screen with nobody at it can tell."""

    name: str
    faults: Sequence[str]
    can_scan: bool
    announcement: Beat | None
    now: float


def table_view(reel: Reel, sessions: Sequence[Session], around: Surroundings) -> View:
    if around.announcement:
        reel.hold()
        return beat_pages(around.announcement)[0]
    if reel:
        return reel.page(around.now, sessions)
    if not sessions:
        return public.idle_view(around.name, around.faults, around.can_scan, around.now)
    session = sessions[int(around.now / (2 * public.FLIP_SECONDS)) % len(sessions)]
    view = _latest_news(reel, session) or public.board_view(
        session.board, status(session), around.now
    )
    return replace(view, alert=around.faults[0] if around.faults else "")


def free_panel_view(panel: Panel, around: Surroundings) -> View:
    if not panel.working:
        return beat_pages(_BROKEN)[0]
    if panel.menu:
        return panel.menu.view("back")
    if around.announcement:
        return beat_pages(around.announcement)[0]
    view = public.idle_view(f"Panel {panel.number}", around.faults, around.can_scan, around.now)
    return replace(
        view, hint=panel.controls.hint("type it instead" if around.can_scan else "begin")
    )


def held_panel_view(
    panel: Panel,
    visitor: Visitor,
    duty: Duty | None,
    session: Session | None,
    absent: bool,
    now: float,
) -> View:
    controls = panel.controls
    name = _name(visitor, duty, session)
    if not panel.is_reading:
        panel.reel.hold()
    if panel.menu:
        return replace(panel.menu.view("close"), name=name)
    if panel.is_reading:
        page = panel.reel.page(now, [session] if session else [])
        return replace(page, name=name, hint=controls.hint("next"))
    if panel.being_passed:
        view = public.pass_view(name, session.board if session else None, now)
        return replace(view, hint=f"{name}: press {controls.take[1]}", asking=True)
    if absent:
        return replace(beat_pages(_SKIPPED)[0], name=name)
    if panel.dialog:
        way_out = "menu" if duty else "skip" if isinstance(panel.topic, Note) else "leave"
        return replace(panel.dialog.view(way_out), name=name)
    assert session is not None
    if news := _latest_news(panel.reel, session):
        return news
    locked = panel.can_take_back and set(session.scene.locked()) & set(
        session.played_by(visitor.id)
    )
    view = public.board_view(session.board, status(session), now)
    return replace(view, name=name, hint=controls.hint(back="take back" if locked else "menu"))


def waiting_names(session: Session) -> tuple[str, ...]:
    return tuple(session.names[prompt.who] for prompt in session.prompts)


def status(session: Session) -> str:
    if not session.prompts:
        return "Paused for a GM"
    names = waiting_names(session)
    return public.waiting_for(names, sealed=len(names) > 1 or bool(session.scene.locked()))


def _latest_news(reel: Reel, session: Session) -> View | None:
    page = reel.last_page(session)
    return page and replace(page, hint=cut(status(session), SMALL_COLUMNS))


def _name(visitor: Visitor, duty: Duty | None, session: Session | None) -> str:
    if duty:
        return duty.session.names[duty.prompt.who]
    return session.names.get(visitor.id, visitor.name) if session else visitor.name
