"""Watches the glass for results, and finds each in what is already safe on the disk."""

import re
from collections import OrderedDict

from firmware_host.views.pages import beat_pages
from firmware_host.views.view import Banner, DiceRow

from firmware_host.journal.database import Database
from firmware_host.journal.files import JOURNAL
from firmware_host.journal.format import decode_record
from firmware_host.sync.intake import digest
from tests.soak.tally import Topic

FIGHT, DUEL = "chip fights with a bid revealed", "duels with a shot fired"
_COUNTS_AS = {re.compile(r"Bid \d+ Dodge"): FIGHT, re.compile(r"BANG!|MISS$"): DUEL}
_OTHER_RESULT = re.compile(r"[A-Z ]{4,}$|\d+ to \d+$")
_PAGES_KEPT = 200
_RECORDS_AT_START = 500


def _kind(view):
    """None if it is no result, and empty if it does not show that a fight or duel got going."""
    for row in view.rows:
        if isinstance(row, Banner):
            for words, kind in _COUNTS_AS.items():
                if words.match(row.text):
                    return kind
        if isinstance(row, DiceRow) or (isinstance(row, Banner) and _OTHER_RESULT.match(row.text)):
            return ""
    return None


class ResultWitness:
    """It reads through a connection of its own, which sees only what has been committed."""

    def __init__(self, table, news):
        self._table = table
        self._news = news
        self._disk = Database(table.folder / JOURNAL)
        self._disk.run("PRAGMA cache_size = -50")
        self._read_to = self._last_position() - _RECORDS_AT_START
        self._pages = OrderedDict()
        self._seen = {}

    def look(self):
        daemon = self._table.daemon
        for place, view in daemon.views.items():
            if self._seen.get(place) is not view:
                self._seen[place] = view
                if (kind := _kind(view)) is not None and self._is_on_the_glass(place):
                    self._find(view, kind, daemon.frames[place].text)

    def _is_on_the_glass(self, place):
        return self._table.text(place) == self._table.daemon.frames[place].text

    def _find(self, view, kind, text):
        self._catch_up()
        page = view.title, view.rows
        source = self._pages.get(page) or next(
            (source for each, source in self._stored("ORDER BY position DESC") if each == page),
            None,
        )
        self._news.count(Topic.RESULTS, "result pages seen on the glass, each already on the disk")
        if source:
            self._news.send("shown", *source, kind)
        else:
            self._news.fail(Topic.RESULTS, f"shown, but not on the disk: {text!r}")

    def _catch_up(self):
        last = self._last_position()
        here = f"""instr(body, CAST('"station":"{self._table.layout.name}"' AS BLOB))"""
        new = f"position BETWEEN {self._read_to + 1} AND {last}"
        for page, source in self._stored(f"WHERE {new} AND {here} ORDER BY position"):
            self._pages[page] = source
            self._pages.move_to_end(page)
            if len(self._pages) > _PAGES_KEPT:
                self._pages.popitem(last=False)
        self._read_to = last

    def _last_position(self):
        return self._disk.value("SELECT max(position) FROM records") or 0

    def _stored(self, which):
        for (body,) in self._disk.each(f"SELECT body FROM records {which}"):
            record = decode_record(body, self._table.event)
            for page in (page for beat in record.entry.story for page in beat_pages(beat)):
                if _kind(page) is not None:
                    yield (page.title, page.rows), (record.id, digest(body), record.entry.scene.id)
