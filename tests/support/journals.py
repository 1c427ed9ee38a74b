"""A small event, and entries for its journal."""

from contextlib import closing

from firmware_host.cli import main
from firmware_host.event.folder import load_event
from firmware_host.journal import gm_history
from firmware_host.journal.cast import Cast, read_cast
from firmware_host.journal.format import decode_record
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry, Member, SceneMark, Status
from rules.facts import WoundsChanged

ANNIE, BART, CORA = "101", "102", "103"
KEY = "5a" * 32

_ROSTER = """Name,Badge,Chips,Cards,Items
Annie,101,10,Firearms,Six-gun
Bart,102,8,Brawling,
Cora,103,6,Dodge,
"""


def small_event(folder, roster=_ROSTER, key=KEY, settings=""):
    """Folders with one key are copies of one event."""
    folder.mkdir(parents=True)
    (folder / "event.toml").write_text(settings, encoding="utf-8")
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    (folder / "secret.key").write_text(key)
    return load_event(folder)


def wound(who, amount):
    return Entry(facts=(WoundsChanged(who, amount, 4),))


def wounds_of(journal, who):
    return Cast(journal.event, journal).get(who).wounds


def mark(scene_id, status=Status.OPEN, members=(ANNIE, BART)):
    return SceneMark(scene_id, "Fight", status, tuple(Member(who, who, who) for who in members))


def bodies_of(journal):
    """Its records as they travel, in the order that it got them."""
    return [body for (body,) in journal.database.rows("SELECT body FROM records ORDER BY position")]


def deliver(journal, bodies):
    return journal.take_in([(decode_record(body, journal.event), body) for body in bodies])


def play(event, *entries, station="Saloon"):
    with closing(Journal(event, station)) as journal:
        for entry in entries:
            journal.append(entry)


def standing(folder, who):
    """A character as an event folder has them now."""
    with read_cast(load_event(folder)) as cast:
        return cast.get(who)


def standoff(*words):
    return main([str(word) for word in words])


def corrections(journal):
    """Newest first, each with whether it is undone."""
    return [(each.record, each.undone) for each in gm_history.changes(journal, 1000).rows]
