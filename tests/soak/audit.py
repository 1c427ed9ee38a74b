"""The checks at the end of the evening, on what each station believes and on its journal."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from http import HTTPStatus

from firmware_host.event.folder import load_event
from firmware_host.game.session import replay
from firmware_host.journal.edits import Beginnings
from firmware_host.journal.format import decode_record
from firmware_host.journal.history import History
from firmware_host.journal.opening import read_history
from firmware_host.sync.intake import digest
from rules.engine.game_facts import EDITS
from rules.engine.only_once import counted_once, filed_under
from rules.engine.thing_facts import MessageSent, Noted
from rules.facts import EVERYONE, NOBODY, Arrived, GmNeeded, Harmed, ItemMoved, Need, WoundsChanged
from tests.soak.forms import Outbox
from tests.soak.going_back import RECOVERY
from tests.soak.marked_event import PENSION, PENSION_MINUTES, SAVINGS
from tests.soak.tally import Topic

_EVERY = 10**9
_TOLD = {
    WoundsChanged: (re.compile(r"Hit! .* takes (\d+) wound"), "amount"),
    Harmed: (re.compile(r".* takes (\d+) harm"), "boxes"),
}


def beliefs(station):
    """What a running station would tell a GM, from its caches and indexes."""
    journal, cast = station.journal, station.cast
    scenes = journal.recent_scenes(_EVERY)
    ids = {*journal.event.cast, *(member.id for mark in scenes for member in mark.members)}
    return {
        "characters": {who: _sheet(cast.get(who)) for who in ids},
        "places of items": _places(station),
        "savings": {c.id: c.own_number(SAVINGS) for c in cast.everyone() if c.count(PENSION)},
        "clocks": {"seconds": station.game.clock.now},
        "badges": {who: cast.edition(who) for who in journal.event.cast},
        "stories": {m.id: digest(repr((m, journal.story(m.id))).encode()) for m in scenes},
        "calls for a GM": {need_id: repr(need) for need_id, need in History.needs(journal)},
    }


def _places(station):
    """Wherever each item is said to be. NOBODY has one that was destroyed."""
    found = [(item.id, each.id) for each in station.cast.everyone() for item in each.items]
    found += [(each.item.id, each.holder) for each in station.cast.left_behind()]
    found += [(move.item.id, NOBODY) for move in station.journal.last_item_moves() if not move.who]
    places = {}
    for item_id, place in found:
        places.setdefault(item_id, []).append(place)
    return places


def check_agreement(beliefs_by_station, tally):
    (first, expected), *others = beliefs_by_station.items()
    for kind, ours in expected.items():
        tally.count(Topic.AGREEMENT, f"{kind} compared", len(ours))
        for name, beliefs in others:
            theirs = beliefs[kind]
            if keys := [key for key in ours | theirs if ours.get(key) != theirs.get(key)]:
                both = f"{ours.get(keys[0])} at {first}, {theirs.get(keys[0])} at {name}"
                tally.fail(Topic.AGREEMENT, f"{len(keys)} {kind} differ. {keys[0]}: {both}")


def check_journal(folder, beliefs, shown, going_back, tally):
    event = load_event(folder)

    def fail(topic, why):
        tally.fail(topic, f"{folder.name}: {why}")

    with read_history(event) as history:
        bodies = [body for (body,) in history.database.rows("SELECT body FROM records")]
        records = [decode_record(body, event) for body in bodies]
        held = {record.id: digest(body) for record, body in zip(records, bodies, strict=True)}
        gone = going_back.at_risk - held.keys()
        if lost := [each for each in shown.keys() - gone if held.get(each) != shown[each]]:
            fail(Topic.RESULTS, f"{len(lost)} records that were shown are gone, such as {lost[0]}")
        for mark in history.recent_scenes(_EVERY, here=True):
            tally.count(Topic.RESULTS, "scenes played again from their moves, to the same facts")
            for why in _mismatches([s for s in history.steps(mark.id) if not s.undone]):
                fail(Topic.RESULTS, f"{mark.title} ({mark.id}): {why}")
        for mark in history.open_scenes():
            fail(Topic.WEDGES, f"{mark.title} is open in the journal, and not at the table")
        overtaken = dict(history.database.rows("SELECT record, scene FROM overtaken"))
    for what, number in {
        "records shown, each found in every journal": len(shown.keys() - gone),
        "records that were in a lost log and nowhere else": len(gone),
        "scenes played on twice, each counted once": len(set(overtaken.values())),
    }.items():
        tally.counts[Topic.RESULTS][what] = number
    for why in branches_that_count(records, overtaken):
        fail(Topic.RESULTS, why)
    tally.counts[Topic.AGREEMENT]["records in each journal"] = len(records)
    for record in records:
        for fact in record.entry.facts:
            is_fault = isinstance(fact, GmNeeded) and fact.need is Need.FAULT
            is_fault = is_fault and "stopped before they chose an item" not in fact.text
            if is_fault and not (going_back.at_risk and fact.text.startswith(RECOVERY)):
                fail(Topic.FAULTS, f"{fact.text} at {record.station}")
        if record.entry.scene and (why := _told_otherwise(record.entry)):
            fail(Topic.RESULTS, f"record {record.id}: {why}")
    standing = _standing(records, overtaken)
    forms = Outbox(folder).read()
    for why in changes_made_otherwise(forms, records, going_back.rolled_back, tally):
        fail(Topic.CHANGES, why)
    for why in misplaced_items(event, standing, beliefs["places of items"], tally):
        fail(Topic.ITEMS, why)
    for why in pensions_paid_otherwise(event, standing, beliefs, tally):
        fail(Topic.CLOCK, why)
    for who, character in _folded(event, standing).items():
        if (believed := beliefs["characters"].get(who)) not in (None, _sheet(character)):
            fail(Topic.RESULTS, f"it holds {believed}, but the facts give {_sheet(character)}")
    tally.count(Topic.RESULTS, "sheets worked out afresh", len(beliefs["characters"]))


def branches_that_count(records, overtaken):
    """Among the steps that count, no two go on from the same one."""
    last, followed = {}, set()
    for record in sorted(records, key=lambda each: each.order):
        if mark := record.entry.scene:
            before = record.continues or last.get((mark.id, record.origin), mark.id)
            last[mark.id, record.origin] = record.id
            if record.id not in overtaken:
                if before in followed or before in overtaken:
                    yield f"{mark.title} ({mark.id}) counts twice from {before} on"
                followed.add(before)


def changes_made_otherwise(forms, records, rolled_back, tally):
    """A form has one record if any answer said so, and otherwise none.

    One that was rolled back may be gone, or may have come back after its retry was refused.
    """
    stored = defaultdict(list)
    for record in records:
        stored[record.entry.reason].append(record.id)
    for form, answers in forms:
        said = {record_id for status, record_id in answers if status == HTTPStatus.OK}
        found = stored[form["reason"]]
        tally.count(Topic.CHANGES, "forms, each stored once or not at all, as its answers said")
        if len(said.union(found)) > 1 or said.symmetric_difference(found) - rolled_back:
            yield f"{form['change']} was answered {answers}, and stored as {found}"


def misplaced_items(event, standing, places, tally):
    """Each is with its first owner, or where its last move put it, and nowhere else."""
    expected = {item.id: [who] for who, each in event.cast.items() for item in each.items}
    moves = [f for record in standing for f in record.entry.facts if isinstance(f, ItemMoved)]
    expected |= {item_id: [who] for item_id, who in _holders(standing).items()}
    tally.counts[Topic.ITEMS]["items, each in one place at every station"] = len(expected)
    tally.counts[Topic.ITEMS]["moves of an item"] = len(moves)
    for item_id in expected | places:
        if places.get(item_id) != expected.get(item_id):
            yield f"item {item_id} is at {places.get(item_id)}, not {expected.get(item_id)}"


def _holders(standing):
    """A move in what counts once holds only if the item was where it takes it from."""
    holders = {}
    for facts in (record.entry.facts for record in standing):
        is_once = any(isinstance(fact, Noted) and fact.covers for fact in facts)
        for move in (fact for fact in facts if isinstance(fact, ItemMoved)):
            held = holders.get(move.item.id)
            if not is_once or held is None or held == move.source != NOBODY:
                holders[move.item.id] = move.who
    return holders


def pensions_paid_otherwise(event, standing, beliefs, tally):
    """One for each period up to the furthest that the clock came, however many stations paid it."""
    period, now = 60 * PENSION_MINUTES, beliefs["clocks"]["seconds"]
    notes = [f for record in standing for f in record.entry.facts if isinstance(f, Noted)]
    paid = Counter((note.who, note.at) for note in notes if note.key == PENSION)
    tally.counts[Topic.CLOCK]["pensions that fell due, each paid once"] = len(paid)
    tally.counts[Topic.CLOCK]["of those stored more than once"] = sum(n > 1 for n in paid.values())
    for who in (who for who, each in event.cast.items() if each.count(PENSION)):
        due = max([now, *(at for whose, at in paid if whose == who)]) // period
        if beliefs["savings"].get(who) != due:
            yield f"{who} has {beliefs['savings'].get(who)} pensions, and {due} fell due"


def _mismatches(steps):
    """A step that was stored twice, or dropped, no longer follows from the one before it."""
    for step, results in zip(steps, replay(steps), strict=True):
        expected = [fact for played in results for fact in played.facts]
        if _lasting(step.record.entry.facts) != _lasting(expected):
            yield f"record {step.record.id} has {step.record.entry.facts}, not {expected}"


def _lasting(facts):
    """A message keeps the names of its day, so only its readers and lines are counted."""
    return [
        (fact.who, len(fact.message.lines)) if isinstance(fact, MessageSent) else fact
        for fact in facts
        if not isinstance(fact, GmNeeded)
    ]


def _told_otherwise(entry):
    lines = [line for beat in entry.story for line in beat.lines]
    # A blow that fells either way is told without what a secret card added to it.
    felled = sum(isinstance(f, GmNeeded) and f.need is Need.DOWN for f in entry.facts)
    # An extra's fall calls no GM.
    felled = max(felled, sum(beat.banner.endswith(" is down") for beat in entry.story))
    for kind, (words, field) in _TOLD.items():
        told = Counter(int(found[1]) for line in lines if (found := words.match(line)))
        del told[0]  # No fact is stored for that.
        stored = Counter(getattr(fact, field) for fact in entry.facts if isinstance(fact, kind))
        hidden = min(felled, (stored - told).total()) if kind is WoundsChanged else 0
        if (told - stored).total() > hidden:  # A rule can do more, and tell only its victim.
            return f"its story says {lines}, but its facts are {entry.facts}"
    return None


def _standing(records, overtaken):
    """In order. An undo that is undone undoes nothing."""
    undone, standing = set(overtaken), []
    for record in sorted(records, key=lambda each: each.order, reverse=True):
        if record.id not in undone:
            undone.update(record.entry.undoes)
            standing.append(record)
    return standing[::-1]


def _folded(event, standing):
    """Every fact once, in order, with none of the journal's indexes."""
    cast = dict(event.cast)
    holders, about = _holders(standing), defaultdict(list)
    for fact in (fact for record in standing for fact in record.entry.facts):
        if fact.who == EVERYONE:
            for who in {*cast, *about}:
                about[who].append(fact)
        elif not isinstance(fact, GmNeeded):
            for who in filed_under(fact):
                about[who].append(fact)
    for who, facts in about.items():
        for fact in counted_once(facts):
            if isinstance(fact, Arrived):
                cast[who] = event.rulebook.applied_to(fact.character)
            elif who in cast and (fact.who != EVERYONE or cast[who].role == "player"):
                cast[who] = fact.apply(cast[who])
    begun = Beginnings(
        event,
        (
            fact
            for record in standing
            for fact in record.entry.facts
            if fact.who in (EDITS, EVERYONE)
        ),
    ).applied_to
    return {
        who: begun(replace(c, items=tuple(i for i in c.items if holders.get(i.id, who) == who)))
        for who, c in cast.items()
    }


def _sheet(character):
    """In no particular order of items, since a character's is not part of the game."""
    return character and repr(replace(character, items=sorted(map(repr, character.items))))
