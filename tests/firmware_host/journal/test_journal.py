import gc
import itertools
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from firmware_host.errors import UserError
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry, Status, StorageError
from rules.facts import GmNeeded, Need
from rules.scene import Beat, End, Rolled
from tests.support.journals import ANNIE, BART, corrections, mark, wound, wounds_of


def test_what_is_committed_is_there_after_a_restart(event):
    with closing(Journal(event, "Saloon")) as journal:
        first = journal.append(wound(ANNIE, 2))
        journal.remember("seats", "1=299")
    with closing(Journal(event, "Saloon")) as journal:
        second = journal.append(wound(ANNIE, 1))
        assert journal.record(first.id) == (first, False)
        assert (journal.recall("seats"), journal.recall("other")) == ("1=299", "")
        assert wounds_of(journal, ANNIE) == 3
    assert second.origin != first.origin
    assert (second.sequence, second.counter) == (1, 2)


@pytest.mark.parametrize("record_id", ["", "nonsense", "0.1", "a." + "9" * 40])
def test_an_unknown_record_is_none(journal, record_id):
    assert journal.record(record_id) is None


def test_a_transaction_sees_its_writes_and_rolls_back_whole(journal):
    cast = Cast(journal.event, journal)
    with pytest.raises(KeyError), journal.transaction():
        journal.append(wound(ANNIE, 2))
        assert cast.get(ANNIE).wounds == 2
        inside = journal.revision
        raise KeyError
    assert cast.get(ANNIE).wounds == 0
    assert journal.revision != inside
    assert journal.append(wound(ANNIE, 1)).sequence == 1


def test_an_inner_transaction_rolls_back_alone(journal):
    cast = Cast(journal.event, journal)
    with journal.transaction():
        journal.append(wound(ANNIE, 1))
        with pytest.raises(KeyError), journal.transaction():
            journal.append(wound(ANNIE, 2))
            assert cast.get(ANNIE).wounds == 3
            raise KeyError
    assert cast.get(ANNIE).wounds == 1


def test_a_full_disk_stores_nothing_and_play_goes_on_once_there_is_room(journal):
    cast = Cast(journal.event, journal)
    journal.database.run("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="The disk is full"), journal.transaction():
        journal.append(wound(ANNIE, 1))
        assert cast.get(ANNIE).wounds == 1
        journal.append(Entry(reason="x" * 50_000))
    assert cast.get(ANNIE).wounds == 0
    journal.database.run("PRAGMA max_page_count = 100000")
    journal.append(replace(wound(ANNIE, 2), reason="x" * 50_000))
    assert cast.get(ANNIE).wounds == 2


def test_steps_keep_their_moves_and_an_undo_skips_them(journal):
    first = journal.append(Entry(story=(Beat("One"),), scene=mark("s")), [Rolled(ANNIE, (1, 0))])
    last = journal.append(
        replace(wound(BART, 2), story=(Beat("Two"),), scene=mark("s", Status.OVER)), [End("")]
    )
    assert journal.open_scenes() == []
    journal.append(Entry(undoes=(last.id,)))
    assert [(step.record, step.played, step.undone) for step in journal.steps("s")] == [
        (first, (Rolled(ANNIE, (1, 0)),), False),
        (last, (End(""),), True),
    ]
    assert journal.story("s") == [Beat("One")]
    assert journal.open_scenes() == [mark("s")]
    assert wounds_of(journal, BART) == 0


def test_scenes_are_listed_newest_first(journal):
    journal.append(Entry(scene=mark("a")))
    journal.append(Entry(scene=mark("b", Status.PAUSED, [BART])))
    journal.append(Entry(scene=mark("a", Status.PUT_AWAY)))
    assert [each.id for each in journal.recent_scenes(5)] == ["a", "b"]
    assert journal.recent_scenes(1, here=True) == [mark("a", Status.PUT_AWAY)]
    assert [each.id for each in journal.recent_scenes(5, member=ANNIE)] == ["a"]
    assert [each.id for each in journal.open_scenes()] == ["b"]


def test_a_scene_that_ended_with_nothing_to_tell_is_not_listed(journal):
    journal.append(Entry(story=(Beat("Hit"),), scene=mark("fought")))
    for scene_id in ("fought", "left"):
        journal.append(Entry(scene=mark(scene_id, Status.OVER)))
    assert journal.recent_scenes(1) == [mark("fought", Status.OVER)]


def test_corrections_say_whether_they_are_undone(journal):
    first = journal.append(replace(wound(ANNIE, 1), correction="1 wound"))
    journal.append(wound(ANNIE, 1))
    second = journal.append(replace(wound(ANNIE, -1), correction="Healed 1"))
    journal.append(Entry(undoes=(first.id,)))
    assert corrections(journal) == [(second, False), (first, True)]


def test_a_need_lasts_until_it_is_dismissed_or_undone(journal):
    down, call = GmNeeded(ANNIE, Need.DOWN, "Annie is down"), GmNeeded(BART, Need.CALL, "Help")
    raised = journal.append(Entry(facts=(down, call)))
    (down_id, _), _ = journal.needs()
    dismissal = journal.append(Entry(dismisses=(down_id,)))
    assert [need for _, need in journal.needs()] == [call]
    journal.append(Entry(undoes=(dismissal.id,)))
    assert [need for _, need in journal.needs()] == [down, call]
    journal.append(Entry(undoes=(raised.id,)))
    assert journal.needs() == []


def test_a_second_station_is_refused_until_the_first_is_killed(event):
    program = (
        "import sys, pathlib; from firmware_host.event.folder import load_event;"
        "from firmware_host.journal.journal import Journal;"
        "journal = Journal(load_event(pathlib.Path(sys.argv[1])), 'A'); print(flush=True); input()"
    )
    command = [sys.executable, "-c", program, event.folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(UserError, match="already running"):
            Journal(event, "B")
        first.kill()
    with closing(Journal(event, "B")), pytest.raises(UserError, match="already running"):
        Journal(event, "C")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer Standoff"),
        ("UPDATE identity SET event = 'other'", "another event's"),
        ("UPDATE identity SET run = 7", "of run 7"),
    ],
)
def test_a_journal_that_is_not_ours_is_refused_untouched(event, change, message):
    Journal(event, "Saloon").close()
    path = event.folder / "journal.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(change)
    before = path.read_bytes()
    with pytest.raises(UserError, match=message):
        Journal(event, "Saloon")
    assert path.read_bytes() == before


def test_only_the_owner_can_read_sealed_bids(event):
    with closing(Journal(event, "Saloon")) as journal:
        journal.append(wound(ANNIE, 1))
    with closing(Journal(event, "Saloon")):
        files = list(event.folder.rglob("journal*"))
        assert len(files) >= 4
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_nights_changes_leave_nothing_in_memory(journal):
    def blocks_after(changes):
        with journal.transaction():
            for number in changes:
                journal.append(Entry(correction=f"Change {number}", reason=f"Reason {number}"))
        gc.collect()
        return sys.getallocatedblocks()

    warm = blocks_after(range(300))
    assert blocks_after(range(300, 600)) - warm < 300


def test_resuming_and_playing_cost_no_more_after_many_fights(journal):
    def sqlite_instructions(scene_id):
        counted = itertools.count()
        journal.database.connection.set_progress_handler(lambda: next(counted) and 0, 1)
        for from_afar in (False, False, True):
            journal.append(Entry(scene=mark(scene_id)), from_afar=from_afar)
        journal.append(Entry(scene=mark(scene_id, Status.OVER)))
        journal.open_scenes(), journal.needs(), journal.steps(scene_id)
        journal.database.connection.set_progress_handler(None, 1)
        return next(counted)

    costs = []
    for fights in (10, 300):
        with journal.transaction():
            for number in range(fights):
                journal.append(Entry(scene=mark(f"{fights} {number}", Status.OVER)))
        costs.append(sqlite_instructions(f"after {fights}"))
    assert costs[1] < 1.1 * costs[0]
