"""Reading a scene again: in short, or beat by beat."""

from functools import partial

from firmware_host.journal.records import SceneMark
from firmware_host.table.nodes import Node, Still, entry, menu, notice
from firmware_host.table.views import Read
from firmware_host.table.visit import Visit
from rules.scene import Beat
from rules.text import say

_LISTED = 8
_LOOKED_AT = 60


def past_fights(visit: Visit) -> Node:
    def listing() -> Node:
        marks = visit.services.history.recent_scenes(_LOOKED_AT, member=visit.visitor.id)
        fights = [mark for mark in marks if not mark.minor][:_LISTED]
        options = [entry(m.id, _label(m), partial(retelling, visit, m)) for m in fights]
        return menu(say("Latest first"), options, empty=say("You have been in no fight yet."))

    return Still(listing)


def retelling(visit: Visit, mark: SceneMark) -> Node:
    story = visit.services.history.story(mark.id)
    if not story:
        return notice(mark.title, say("Nothing has happened yet."))
    whole = Read(tuple(beat for beat in story if not (beat.quiet and beat.by)) or tuple(story))
    if not (gists := tuple(beat.gist for beat in story if beat.gist and not beat.verdict)):
        return whole
    ending = [beat for beat in story[-1:] if beat.verdict]
    short = Read((Beat(say("In short"), gists), *ending))
    options = [
        entry("short", say("In short"), lambda: short),
        entry("whole", say("Blow by blow"), lambda: whole),
    ]
    return menu(mark.title, options)


def _label(mark: SceneMark) -> str:
    if not mark.outcome:
        return mark.title
    return say("{title}. {outcome}", title=mark.title, outcome=mark.outcome)
