"""Files records so that no read has to go through them all.

What the indexes say depends on which records are held, never on the order in which they came.
Records are filed a batch at a time, since the number of statements decides how long catching up
takes.
"""

from collections.abc import Iterable, Sequence

from firmware_host.event.search import folded_once
from firmware_host.journal import branches
from firmware_host.journal.format import as_stored, encode_fact
from firmware_host.journal.history import LATEST_FIRST, OVERTAKEN, UNDONE, History
from firmware_host.journal.records import Entry, Precedent, Record, Status
from firmware_host.journal.topics import filings
from rules.character import Role
from rules.engine.only_once import filed_under
from rules.engine.thing_facts import STATS
from rules.facts import EVERYONE, Arrived, ChipsReturned, ChipsUsed, GmNeeded


class Index:
    def __init__(self, history: History) -> None:
        self._history = history
        self._database = history.database

    def precedents(self, entry: Entry) -> tuple[Precedent, ...]:
        """What a new record follows. Two that follow the same one were written apart."""
        filed = dict.fromkeys((each.subject, each.topic) for each in filings(entry))
        return tuple(
            Precedent(subject, topic, counter, origin)
            for subject, topic in filed
            if topic
            for counter, origin in self._database.rows(
                "SELECT counter, origin FROM facts WHERE subject = ? AND topic = ?"
                f" {LATEST_FIRST} LIMIT 1",
                subject,
                topic,
            )
        )

    def link(self, scene_id: str, origin: str, from_afar: bool) -> str:
        """What a new step `continues`. One that is played follows the last that was played here."""

        def last(condition: str, *values: str) -> str:
            query = f"FROM records WHERE scene = ? AND {condition} {LATEST_FIRST} LIMIT 1"
            select = f"SELECT origin || '.' || sequence {query}"
            return self._database.value(select, scene_id, *values) or ""

        played = "" if from_afar else last("position IN (SELECT position FROM moves)")
        parent = played or last(f"NOT {OVERTAKEN}")
        return "" if parent == last("origin = ?", origin) else parent

    def add(self, records: Sequence[tuple[Record, bytes]]) -> tuple[int, list[Record]]:
        """Passes over ids that are held. Gives how many were new, and all that count otherwise."""
        new = self._add_records(records)
        self._add_origins(new)
        self._add_facts(new)
        self._add_members(new)
        self._database.run_each(
            "INSERT OR IGNORE INTO dismissals VALUES (?, ?)",
            [(need_id, record.id) for record in new for need_id in record.entry.dismisses],
        )
        self._add_changes(new)
        turned = self._review_branches(new)
        turned = self._add_undoings(new, turned)
        filed = (each for record in turned for each in filings(record.entry))
        self._doubt_purses(each.subject for each in filed if each.fact.topic is STATS)
        changed = new + turned
        self._review_loans(new, turned)
        self._drop_folds(changed)
        self._review_needs(need_id for record in changed for need_id in _need_ids(record))
        self._review_scenes(changed)
        return len(new), changed

    def _add_records(self, records: Sequence[tuple[Record, bytes]]) -> list[Record]:
        rows = []
        first: dict[tuple[str, int], Record] = {}
        for record, body in records:
            key, entry = (record.origin, record.sequence), record.entry
            first.setdefault(key, record)
            scene_id = entry.scene and entry.scene.id
            rows.append((*key, record.counter, scene_id, int(bool(entry.correction)), body))
        added = self._database.run_each(
            "INSERT OR IGNORE INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows
        )
        if added == len(first):
            return list(first.values())
        newest = "SELECT origin, sequence FROM records ORDER BY position DESC LIMIT ?"
        return [first[key] for key in self._database.rows(newest, added)]

    def _add_origins(self, records: list[Record]) -> None:
        highest: dict[str, tuple[int, int]] = {}
        for record in records:
            sequence, counter = highest.get(record.origin, (0, 0))
            highest[record.origin] = max(sequence, record.sequence), max(counter, record.counter)
        self._database.run_each(
            "INSERT INTO origins VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
            " SET sequence = max(sequence, excluded.sequence),"
            " counter = max(counter, excluded.counter)",
            [(origin, *numbers) for origin, numbers in highest.items()],
        )

    def _add_facts(self, records: list[Record]) -> None:
        rows = []
        for record in records:
            for place, fact in enumerate(record.entry.facts):
                if isinstance(fact, GmNeeded):
                    _, fields = encode_fact(fact)
                    self._add_need(f"{record.id}.{place}", record.counter, record.id, fields)
                if isinstance(fact, Arrived) and fact.character.role is not Role.EXTRA:
                    self._database.run("INSERT OR IGNORE INTO walk_ins VALUES (?)", fact.who)
            for each in filings(as_stored(record.entry, self._history.event)):
                precedent, _ = _followed(record, each.subject, each.topic)
                filed = each.place, each.topic, precedent, each.cover, *encode_fact(each.fact)
                rows.append((each.subject, *record.order, *filed))
        self._database.run_each(
            "INSERT OR IGNORE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows
        )
        self._review_conflicts(records)

    def _review_conflicts(self, records: list[Record]) -> None:
        followed: dict[tuple[str, str], dict[str, int]] = {}
        for record in records:
            for subject, topic in ((each.subject, each.topic) for each in filings(record.entry)):
                if topic:
                    precedent, since = _followed(record, subject, topic)
                    followed.setdefault((subject, topic), {})[precedent] = since
        for (subject, topic), precedents in followed.items():
            self._flag_conflicts(subject, topic, precedents)

    def _flag_conflicts(self, subject: str, topic: str, precedents: dict[str, int]) -> None:
        """One notice for a split, however much followed. A further side renews it."""
        followers: dict[str, list[tuple[str, int, bool]]] = {each: [] for each in precedents}
        for precedent, origin, counter, is_overtaken in self._database.rows(
            f"SELECT precedent, origin, counter, {OVERTAKEN} FROM facts"
            " WHERE subject = ? AND counter > ? AND topic = ? ORDER BY counter",
            *(subject, min(precedents.values()), topic),
        ):
            if precedent in followers:
                followers[precedent].append((origin, counter, is_overtaken))
        for precedent, rows in followers.items():
            most = len({origin for origin, _, _ in rows})
            ids = {n: f"conflict {topic} {precedent} {n} {subject}" for n in range(2, most + 1)}
            self._database.run_each("DELETE FROM needs WHERE id = ?", list(zip(ids.values())))
            sides = {origin: counter for origin, counter, is_overtaken in rows if not is_overtaken}
            if need_id := ids.get(len(sides)):
                self._add_need(need_id, max(sides.values()), "", b"")
                self._review_needs([need_id])
                self._doubt_purses([subject] if topic == STATS.name else [])

    def _review_loans(self, new: list[Record], turned: list[Record]) -> None:
        """Chips in use. A return may come ahead of its use, or be undone."""
        facts = [fact for record in new for fact in record.entry.facts]
        self._database.run_each(
            "INSERT INTO loans VALUES (?, ?, ?, 1)"
            " ON CONFLICT DO UPDATE SET minutes = excluded.minutes",
            [(f.who, f.use.id, f.use.minutes) for f in facts if isinstance(f, ChipsUsed)],
        )
        for record in new + turned:
            for fact in (f for f in record.entry.facts if isinstance(f, ChipsReturned)):
                self._database.run(
                    "INSERT INTO loans VALUES (?, ?, 0, ? IN undone)"
                    " ON CONFLICT DO UPDATE SET may_be_open = excluded.may_be_open",
                    *(fact.who, fact.use, record.id),
                )

    def _drop_folds(self, changed: list[Record]) -> None:
        earliest: dict[str, int] = {}
        for record in changed:
            for who in (who for fact in record.entry.facts for who in filed_under(fact)):
                earliest[who] = min(record.counter, earliest.get(who, record.counter))
        if EVERYONE in earliest:
            self._database.run("DELETE FROM folds WHERE through >= ?", earliest[EVERYONE])
        self._database.run_each(
            "DELETE FROM folds WHERE subject = ? AND through >= ?", list(earliest.items())
        )

    def _doubt_purses(self, holders: Iterable[str]) -> None:
        rows = list(zip(holders))
        self._database.run_each("INSERT OR IGNORE INTO doubtful_purses VALUES (?)", rows)

    def _add_need(self, need_id: str, counter: int, record_id: str, fields: bytes) -> None:
        self._database.run(
            "INSERT INTO needs VALUES (?, ?, ?, ?, 1)", need_id, counter, record_id, fields
        )

    def _add_members(self, records: list[Record]) -> None:
        members = {
            (who, scene.id)
            for record in records
            if (scene := record.entry.scene)
            for member in scene.members
            for who in (member.id, member.player)
        }
        self._database.run_each("INSERT OR IGNORE INTO members VALUES (?, ?)", list(members))

    def _add_changes(self, records: list[Record]) -> None:
        rows = []
        for record in (each for each in records if each.entry.correction):
            entry, action = record.entry, record.entry.action
            texts = entry.correction, entry.reason, record.station, action.author if action else ""
            words = " ".join(map(folded_once, texts))
            rows.append((*record.order, action and action.id, entry.kind.value, words))
        self._database.run_each("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _review_branches(self, records: list[Record]) -> list[Record]:
        """Gives those that are now overtaken, or are no longer."""
        self._database.run_each(
            "INSERT INTO links VALUES (?, ?, ?)",
            [(m.id, r.id, r.continues) for r in records if r.continues and (m := r.entry.scene)],
        )
        scene_ids = {mark.id for each in records if (mark := each.entry.scene)}
        scene_ids |= {action.scene for each in records if (action := each.entry.action)}
        ids: set[str] = set()
        for scene_id in scene_ids - {""}:
            links = "SELECT record, continues FROM links WHERE scene = ?"
            if rows := self._database.rows(links, scene_id):
                ids |= self._file(scene_id, branches.judge(self._history, scene_id, dict(rows)))
        turned = [found[0] for each in ids if (found := self._history.record(each))]
        self._review_conflicts(turned)
        return turned

    def _file(self, scene_id: str, judgement: branches.Judgement) -> set[str]:
        """Gives the ids of the records that it judges otherwise than before."""
        database, prefix = self._database, branches.notice_prefix(scene_id)
        before = database.rows("SELECT record FROM overtaken WHERE scene = ?", scene_id)
        if not (before or judgement.overtaken):
            return set()
        database.run("DELETE FROM overtaken WHERE scene = ?", scene_id)
        database.run_each(
            "INSERT OR IGNORE INTO overtaken VALUES (?, ?)",
            [(each, scene_id) for each in judgement.overtaken],
        )
        database.run("DELETE FROM needs WHERE id BETWEEN ? AND ?", prefix, f"{prefix}~")
        if notice := judgement.notice:
            self._add_need(notice.id, notice.counter, "", notice.fields)
            self._review_needs([notice.id])
        return {each for (each,) in before} ^ judgement.overtaken

    def _add_undoings(self, records: list[Record], turned: list[Record]) -> list[Record]:
        """A record is undone while it is overtaken, or any that undoes it is not undone.

        Gives those that this changed.
        """
        waiting = [record for record in records if record.entry.undoes]
        self._database.run_each(
            "INSERT OR IGNORE INTO undoings VALUES (?, ?, ?)",
            [(target, each.id, each.counter) for each in waiting for target in each.entry.undoes],
        )
        changed = [record for record in turned if self._review_undone(record.id)]
        waiting += changed
        while waiting:
            undoer = waiting.pop()
            for target in undoer.entry.undoes:
                if self._review_undone(target) and (found := self._history.record(target)):
                    changed.append(found[0])
                    # Always so in a sound journal, and it ends any circle in another.
                    if found[0].counter < undoer.counter:
                        waiting.append(found[0])
        return changed

    def _review_undone(self, record_id: str) -> bool:
        is_undone = self._database.value(
            "SELECT 1 FROM undoings WHERE record = ? AND undoer NOT IN undone"
            " UNION ALL SELECT 1 FROM overtaken WHERE record = ?",
            *(record_id, record_id),
        )
        mark, clear = (
            "INSERT OR IGNORE INTO undone VALUES (?)",
            "DELETE FROM undone WHERE record = ?",
        )
        return self._database.run_each(mark if is_undone else clear, [(record_id,)]) > 0

    def _review_needs(self, need_ids: Iterable[str]) -> None:
        self._database.run_each(
            "UPDATE needs SET is_open = record NOT IN undone AND NOT EXISTS ("
            " SELECT 1 FROM dismissals WHERE need = needs.id AND dismissals.record NOT IN undone)"
            " WHERE id = ?",
            [(need_id,) for need_id in need_ids],
        )

    def _review_scenes(self, records: list[Record]) -> None:
        """A scene stands as its latest record that is not undone left it."""
        at_hand = {record.id: (record, False) for record in records}
        for scene_id in {record.entry.scene.id for record in records if record.entry.scene}:
            latest = self._database.rows(
                "SELECT position, origin || '.' || sequence FROM records"
                f" WHERE scene = ? AND NOT {UNDONE} {LATEST_FIRST} LIMIT 1",
                scene_id,
            )
            if not latest:
                self._database.run("DELETE FROM scenes WHERE id = ?", scene_id)
                continue
            position, record_id = latest[0]
            found = at_hand.get(record_id) or self._history.record(record_id)
            if not found or not (mark := found[0].entry.scene):
                raise self._database.damaged()
            is_open = mark.status in (Status.OPEN, Status.PAUSED)
            self._database.run(
                "INSERT OR REPLACE INTO scenes"
                " SELECT ?, ?, ?, ?, min(counter) FROM records WHERE scene = ?",
                *(scene_id, position, found[0].counter, is_open, scene_id),
            )


def _followed(record: Record, subject: str, topic: str) -> tuple[str, int]:
    """The name and the counter of the latest record on that topic that its writer knew of."""
    for known in record.follows:
        if (known.subject, known.topic) == (subject, topic):
            return f"{known.counter}@{known.origin}", known.counter
    return "first", 0


def _need_ids(record: Record) -> Iterable[str]:
    """Those that it raises or dismisses."""
    yield from record.entry.dismisses
    for place, fact in enumerate(record.entry.facts):
        if isinstance(fact, GmNeeded):
            yield f"{record.id}.{place}"
