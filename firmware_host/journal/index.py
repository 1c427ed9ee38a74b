"""Files records so that no read has to go through them all.

What the indexes say depends on which records are held, never on the order in which they came.
"""

from firmware_host.journal.format import encode_fact
from firmware_host.journal.history import LATEST_FIRST, UNDONE, History
from firmware_host.journal.records import Entry, Precedent, Record, SceneMark, Status
from firmware_host.journal.topics import Topic, filing
from rules.character import Role
from rules.facts import Arrived, GmNeeded

_FIRST = "first"


def subjects(entry: Entry) -> set[str]:
    return {subject for fact in entry.facts for subject, _ in filing(fact)}


class Index:
    def __init__(self, history: History) -> None:
        self._history = history
        self._database = history.database

    def precedents(self, entry: Entry) -> tuple[Precedent, ...]:
        """What a new record follows. Two that follow the same one were written apart."""
        filed = dict.fromkeys(each for fact in entry.facts for each in filing(fact))
        return tuple(
            Precedent(subject, topic.value, counter, origin)
            for subject, topic in filed
            if topic is not Topic.NONE
            for counter, origin in self._database.rows(
                "SELECT counter, origin FROM facts WHERE subject = ? AND topic = ?"
                f" {LATEST_FIRST} LIMIT 1",
                subject,
                topic,
            )
        )

    def add(self, record: Record, body: bytes) -> set[str] | None:
        """The subjects that changed, or None if a record with that id is held already."""
        entry = record.entry
        position = self._database.value(
            "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT DO NOTHING RETURNING position",
            record.origin,
            record.sequence,
            record.counter,
            entry.scene and entry.scene.id,
            bool(entry.correction),
            body,
        )
        if position is None:
            return None
        self._database.run(
            "INSERT INTO origins VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
            " SET sequence = max(sequence, excluded.sequence),"
            " counter = max(counter, excluded.counter)",
            record.origin,
            record.sequence,
            record.counter,
        )
        self._add_facts(record)
        if entry.scene:
            self._add_members(entry.scene)
        for need_id in entry.dismisses:
            self._database.run("INSERT OR IGNORE INTO dismissals VALUES (?, ?)", need_id, record.id)
        changed = subjects(entry)
        for record_id in entry.undoes:
            self._database.run("INSERT OR IGNORE INTO undone VALUES (?)", record_id)
        for record_id in entry.undoes:
            if found := self._history.record(record_id):
                self._review(found[0])
                changed |= subjects(found[0].entry)
        self._review(record)
        return changed

    def _add_facts(self, record: Record) -> None:
        follows = {(each.subject, each.topic): each for each in record.follows}
        for place, fact in enumerate(record.entry.facts):
            kind, fields = encode_fact(fact)
            if isinstance(fact, GmNeeded):
                self._add_need(f"{record.id}.{place}", record.counter, record.id, fields)
            if isinstance(fact, Arrived) and fact.character.role is not Role.EXTRA:
                self._database.run("INSERT OR IGNORE INTO walk_ins VALUES (?)", fact.who)
            for subject, topic in filing(fact):
                known = follows.get((subject, topic))
                precedent = f"{known.counter}@{known.origin}" if known else _FIRST
                self._database.run(
                    "INSERT OR IGNORE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    *(subject, record.counter, record.origin, record.sequence, place),
                    *(topic, precedent, kind, fields),
                )
                if topic is not Topic.NONE:
                    self._flag_conflict(subject, topic, precedent, known.counter if known else 0)

    def _flag_conflict(self, subject: str, topic: Topic, precedent: str, since: int) -> None:
        """One notice for a split, however much followed. A further side renews it."""
        sides, counter = self._database.rows(
            "SELECT count(DISTINCT origin), max(counter) FROM facts"
            " WHERE subject = ? AND counter > ? AND topic = ? AND precedent = ?",
            *(subject, since, topic, precedent),
        )[0]
        if sides > 1:
            earlier, need_id = (
                f"conflict {topic} {precedent} {count} {subject}" for count in (sides - 1, sides)
            )
            self._database.run("DELETE FROM needs WHERE id IN (?, ?)", earlier, need_id)
            self._add_need(need_id, counter, "", b"")

    def _add_need(self, need_id: str, counter: int, record_id: str, fields: bytes) -> None:
        self._database.run(
            "INSERT INTO needs VALUES (?, ?, ?, ?, 1)", need_id, counter, record_id, fields
        )
        self._review_need(need_id)

    def _add_members(self, scene: SceneMark) -> None:
        for who in {each for member in scene.members for each in (member.id, member.player)}:
            self._database.run("INSERT OR IGNORE INTO members VALUES (?, ?)", who, scene.id)

    def _review(self, record: Record) -> None:
        """Looks again at what a record bears on, now that it is added or undone."""
        entry = record.entry
        for place, fact in enumerate(entry.facts):
            if isinstance(fact, GmNeeded):
                self._review_need(f"{record.id}.{place}")
        for need_id in entry.dismisses:
            self._review_need(need_id)
        if entry.scene:
            self._review_scene(entry.scene.id, record)

    def _review_need(self, need_id: str) -> None:
        self._database.run(
            "UPDATE needs SET is_open = record NOT IN undone AND NOT EXISTS ("
            " SELECT 1 FROM dismissals WHERE need = needs.id AND dismissals.record NOT IN undone)"
            " WHERE id = ?",
            need_id,
        )

    def _review_scene(self, scene_id: str, at_hand: Record) -> None:
        latest = self._database.rows(
            "SELECT position, origin || '.' || sequence FROM records"
            f" WHERE scene = ? AND NOT {UNDONE} {LATEST_FIRST} LIMIT 1",
            scene_id,
        )
        if not latest:
            self._database.run("DELETE FROM scenes WHERE id = ?", scene_id)
            return
        position, record_id = latest[0]
        found = (at_hand, False) if record_id == at_hand.id else self._history.record(record_id)
        if not found or not (mark := found[0].entry.scene):
            raise self._database.damaged()
        self._database.run(
            "INSERT OR REPLACE INTO scenes VALUES (?, ?, ?, ?)",
            *(scene_id, position, found[0].counter, mark.status in (Status.OPEN, Status.PAUSED)),
        )
