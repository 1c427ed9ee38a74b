import random
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from firmware_host.errors import UserError
from firmware_host.journal import backups, finding
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry, JournalDamaged
from rules.facts import BadgeReissued, Need
from tests.support.journals import ANNIE, play, wound, wounds_of

NOISE = random.Random(1).randbytes(200_000)
DAMAGE = {
    "noise": lambda data: NOISE[: len(data)],
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "pages lost": lambda data: data[:12288] + bytes(len(data) - 12288),
    "last page": lambda data: data[:-4096] + NOISE[:4096],
}


def damage(path, how):
    data = DAMAGE[how](path.read_bytes())
    path.write_bytes(data)
    return data


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_the_backup_used(event, how):
    play(event, wound(ANNIE, 2))
    damaged = damage(event.folder / "journal.sqlite3", how)
    with closing(Journal(event, "Saloon")) as journal:
        ((_, need),) = journal.needs()
        assert need.need is Need.FAULT and "latest backup" in need.text
        assert wounds_of(journal, ANNIE) == 2
    assert (event.folder / "set-aside/damaged/journal.sqlite3").read_bytes() == damaged


def test_damage_twice_keeps_both_and_passes_over_a_damaged_backup(event):
    play(event, wound(ANNIE, 1))
    damage(event.folder / "journal.sqlite3", "noise")
    play(event, wound(ANNIE, 1))
    damage(event.folder / "journal.sqlite3", "noise")
    damage(backups.automatic_backups(event.folder)[0], "last page")
    with closing(Journal(event, "Saloon")) as journal:
        assert wounds_of(journal, ANNIE) == 1
    assert len(list(event.folder.glob("set-aside/damaged*/journal.sqlite3"))) == 2


def test_a_damaged_lock_file_stops_nothing(event):
    (event.folder / "journal.lock").write_bytes(NOISE)
    with closing(Journal(event, "Saloon")), pytest.raises(UserError, match="already running"):
        Journal(event, "Jail")


def test_without_a_backup_the_station_starts_afresh_and_says_so(event):
    (event.folder / "journal.sqlite3").write_bytes(NOISE)
    with closing(Journal(event, "Saloon")) as journal:
        assert "no backup" in journal.needs()[0][1].text


def test_damage_found_in_play_is_mended_at_the_next_start(event, monkeypatch):
    monkeypatch.setattr(finding, "CHECKED_AT_START", 0)
    play(event, wound(ANNIE, 2))
    path = event.folder / "journal.sqlite3"
    path.write_bytes(path.read_bytes().replace(b'"amount"', b'"\xffmount"'))
    with closing(Journal(event, "Saloon")) as journal:
        with pytest.raises(JournalDamaged):
            wounds_of(journal, ANNIE)
        with pytest.raises(JournalDamaged):
            journal.append(wound(ANNIE, 1))
    with closing(Journal(event, "Saloon")) as journal:
        assert wounds_of(journal, ANNIE) == 2


def test_a_slow_backup_does_not_hold_up_play(journal, monkeypatch):
    begun, allowed = threading.Event(), threading.Event()

    def slow_copy(source, target, copy=backups.copy_journal):
        source.run("BEGIN")
        source.run("SELECT * FROM records")
        begun.set()
        allowed.wait(10)
        copy(source, target)

    monkeypatch.setattr(backups, "FIRST_AFTER_SECONDS", 0)
    monkeypatch.setattr(backups, "copy_journal", slow_copy)
    journal.append(wound(ANNIE, 1))
    assert begun.wait(10)
    journal.append(wound(ANNIE, 1))
    assert backups.automatic_backups(journal.event.folder) == []
    allowed.set()
    journal.close()
    assert len(backups.automatic_backups(journal.event.folder)) == 2


def test_only_the_last_few_backups_are_kept(event):
    for _ in range(5):
        play(event, wound(ANNIE, 1))
    assert [path.stem[-1] for path in backups.automatic_backups(event.folder)] == ["5", "4", "3"]


def test_a_later_run_archives_play_and_keeps_badges_revoked(event):
    play(event, Entry(facts=(*wound(ANNIE, 2).facts, BadgeReissued(ANNIE, 4))))
    later = replace(event, run=event.run + 1)
    with closing(Journal(later, "Saloon")) as journal:
        cast = Cast(later, journal)
        assert (cast.get(ANNIE).wounds, cast.edition(ANNIE), journal.needs()) == (0, 4, [])
    assert (event.folder / "archive/run-1/journal.sqlite3").exists()
