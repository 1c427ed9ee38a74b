import threading
import zipfile
from contextlib import closing

import pytest

from firmware_host.event.folder import load_event
from firmware_host.event.storage.files import raise_editions
from firmware_host.journal import gm_history
from firmware_host.journal.cast import Cast, read_cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.character import Character
from rules.facts import Arrived, BadgeReissued
from rules.scene import End
from tests.support.journals import ANNIE, BART, mark, play, small_event, standing, standoff, wound
from tests.support.preparing import all_contents


@pytest.fixture
def backup(event, tmp_path):
    play(event, wound(ANNIE, 1))
    assert standoff("backup", event.folder, "-o", tmp_path) == 0
    return tmp_path / "event-backup-1.zip"


def edition(folder, who):
    with read_cast(load_event(folder)) as cast:
        return cast.edition(who)


def test_a_backup_in_the_thick_of_play_holds_whole_steps(journal, tmp_path):
    journal.append(Entry(scene=mark("s")), [End("")])
    done = threading.Event()

    def keep_playing():
        while not done.is_set():
            for amount in (1, -1):
                with journal.transaction():
                    journal.append(wound(ANNIE, amount))
                    journal.append(wound(BART, amount))

    players = threading.Thread(target=keep_playing)
    players.start()
    results = [standoff("backup", journal.event.folder, "-o", tmp_path) for _ in range(3)]
    done.set()
    players.join()
    assert results == [0, 0, 0]
    for number in (1, 2, 3):
        new = tmp_path / f"new-{number}"
        assert standoff("restore", tmp_path / f"event-backup-{number}.zip", new) == 0
        assert standing(new, ANNIE).wounds == standing(new, BART).wounds
        with closing(Journal(load_event(new), "Spare")) as restored:
            assert restored.steps("s")[0].played == (End(""),)
            assert (restored.open_scenes(), restored.needs()) == ([mark("s")], [])


def test_restoring_keeps_what_it_replaces_and_lost_badges_stay_revoked(event, backup):
    play(event, wound(ANNIE, 2), Entry(facts=(BadgeReissued(BART, 2),)))
    (event.folder / "roster.csv").rename(event.folder / "roster.txt")
    assert standoff("restore", backup, event.folder) == 0
    assert (standing(event.folder, ANNIE).wounds, edition(event.folder, BART)) == (1, 2)
    assert standing(event.folder / "set-aside/before-restore", ANNIE).wounds == 3
    for path in (backup, event.folder / "secret.key", event.folder / "journal.sqlite3"):
        assert path.stat().st_mode & 0o077 == 0


def test_a_reissue_that_is_undone_after_a_restore_is_undone_for_good(event, tmp_path):
    play(event, Entry((BadgeReissued(ANNIE, 1),)), Entry((BadgeReissued(BART, 1),)))
    assert standoff("backup", event.folder, "-o", tmp_path / "backup.zip") == 0
    assert standoff("restore", tmp_path / "backup.zip", event.folder) == 0
    with closing(Journal(restored := load_event(event.folder), "Saloon")) as journal:
        cast = Cast(restored, journal)
        assert cast.edition(BART) == 1
        journal.append(Entry(undoes=(gm_history.about(journal, BART)[-1].id,)))
        assert (cast.edition(ANNIE), cast.edition(BART)) == (1, 0)
    assert standoff("new-run", event.folder) == 0
    assert (edition(event.folder, ANNIE), edition(event.folder, BART)) == (1, 0)


@pytest.mark.parametrize("broken", ["roster.csv", "event.toml"])
def test_lost_badges_stay_revoked_though_a_file_no_longer_loads(event, backup, broken):
    raise_editions(event.folder, {ANNIE: 3})
    play(event, Entry(facts=(BadgeReissued(BART, 2),)))
    (event.folder / broken).write_bytes(bytes(9))
    assert standoff("restore", backup, event.folder) == 0
    assert (edition(event.folder, ANNIE), edition(event.folder, BART)) == (3, 2)


def test_a_backup_holds_the_whole_event_but_no_other_backup(event, backup):
    standoff("new-run", event.folder)
    (event.folder / "notes.txt").write_text("The sheriff did it.")
    (event.folder / "roster.csv").write_text("half edited")
    for _ in range(2):
        assert standoff("backup", event.folder, "-o", event.folder) == 0
    with zipfile.ZipFile(event.folder / "event-backup-2.zip") as zipped:
        names = set(zipped.namelist())
    assert {"notes.txt", "roster.csv", "secret.key", "archive/run-1/journal.sqlite3"} <= names
    assert not [name for name in names if "backup" in name]


@pytest.mark.parametrize(
    "spoil", [lambda d: d[: len(d) // 2], lambda d: d[:300] + bytes(50) + d[350:], lambda d: b""]
)
def test_a_damaged_backup_changes_nothing(event, backup, capsys, spoil):
    backup.write_bytes(spoil(backup.read_bytes()))
    before = all_contents(event.folder)
    assert standoff("restore", backup, event.folder) == 2
    assert str(backup) in capsys.readouterr().err
    assert all_contents(event.folder) == before


def test_other_files_are_not_written_over(event, backup, tmp_path, capsys):
    (tmp_path / "photos.zip").write_text("mine")
    assert standoff("backup", event.folder, "-o", tmp_path / "photos.zip") == 2
    assert standoff("backup", event.folder, "-o", tmp_path / "unmounted-stick") == 2
    assert standoff("export", event.folder, "-o", event.folder / "roster.csv") == 2
    assert standoff("restore", backup, tmp_path) == 2
    assert standoff("backup", tmp_path, "-o", backup) == 2
    assert standoff("backup", event.folder, "-o", tmp_path / "no/such/folder.zip") == 2
    assert capsys.readouterr().err.count("standoff: ") == 6
    assert standing(event.folder, ANNIE).wounds == 1


def test_a_pack_is_told_from_a_backup(event, tmp_path, capsys):
    standoff("pack", event.folder, "-o", tmp_path / "pack")
    assert standoff("restore", tmp_path / "pack", tmp_path / "new") == 2
    assert "Use `standoff load`" in capsys.readouterr().err


def test_a_running_station_is_not_pulled_from_under(event, backup, capsys):
    with closing(Journal(event, "Saloon")):
        assert standoff("restore", backup, event.folder) == 2
        assert standoff("new-run", event.folder) == 2
        assert standoff("merge", event.folder, backup) == 2
    assert capsys.readouterr().err.count("Stop it first") == 3


def test_a_new_run_resets_the_cast_and_keeps_the_badges(event, capsys):
    arrival = Arrived("900", Character("900", "Drifter", "900"))
    play(event, wound(ANNIE, 4), Entry(facts=(BadgeReissued(BART, 2), arrival)))
    assert standoff("new-run", event.folder) == 0
    assert "900  Drifter" in capsys.readouterr().out
    assert standoff("new-run", event.folder) == 0
    later = load_event(event.folder)
    assert (later.run, later.badges.text(ANNIE)) == (3, event.badges.text(ANNIE))
    assert (standing(later.folder, ANNIE), edition(later.folder, BART)) == (event.cast[ANNIE], 2)
    assert standing(event.folder / "archive/run-1", ANNIE).wounds == 4
    with closing(Journal(later, "Saloon")) as journal:
        assert journal.needs() == []


def test_a_pack_brings_another_station_to_the_new_run(event, backup, tmp_path):
    standoff("restore", backup, tmp_path / "jail")
    play(load_event(tmp_path / "jail"), Entry(facts=(BadgeReissued(BART, 2),)))
    standoff("new-run", event.folder)
    standoff("pack", event.folder, "-o", tmp_path / "pack")
    assert standoff("load", tmp_path / "pack", tmp_path / "jail") == 0
    for _ in ("before the station starts", "after"):
        assert standing(tmp_path / "jail", ANNIE).wounds == 0
        assert edition(tmp_path / "jail", BART) == 2
        play(load_event(tmp_path / "jail"))
    assert standing(tmp_path / "jail/archive/run-1", ANNIE).wounds == 1


def other_event(event, tmp_path):
    return small_event(tmp_path / "other", key="11" * 32).folder


def later_run(event, tmp_path):
    standoff("new-run", event.folder)
    return event.folder


@pytest.mark.parametrize("holding", [other_event, later_run])
def test_another_game_is_replaced_only_on_request(event, backup, tmp_path, capsys, holding):
    folder = holding(event, tmp_path)
    play(load_event(folder), wound(BART, 2))
    before = {path: data for path, data in all_contents(folder).items() if "-shm" not in path.name}
    assert standoff("restore", backup, folder) == 2
    assert "--replace" in capsys.readouterr().err and before.items() <= all_contents(folder).items()
    assert standoff("restore", backup, folder, "--replace") == 0
    assert (load_event(folder).id, standing(folder, ANNIE).wounds) == (event.id, 1)
    assert standing(folder / "set-aside/before-restore", BART).wounds == 2


def test_a_backup_with_no_play_does_not_replace_play(event, tmp_path, capsys):
    standoff("backup", event.folder, "-o", tmp_path / "unplayed.zip")
    play(event, wound(ANNIE, 1))
    assert standoff("restore", tmp_path / "unplayed.zip", event.folder) == 2
    assert "--replace" in capsys.readouterr().err and standing(event.folder, ANNIE).wounds == 1


def test_going_back_says_when_later_play_was_set_aside(event, backup, capsys):
    for later in ((), (wound(ANNIE, 2),)):
        play(event, *later)
        assert standoff("restore", backup, event.folder) == 0
        assert ("standoff merge" in capsys.readouterr().out) == bool(later)


def test_another_event_is_not_loaded_over_a_running_station(journal, tmp_path, capsys):
    folder = journal.event.folder
    standoff("pack", other_event(None, tmp_path), "-o", tmp_path / "theirs")
    standoff("pack", folder, "-o", tmp_path / "ours")
    assert standoff("load", tmp_path / "theirs", folder, "--replace") == 2
    assert "Stop it first" in capsys.readouterr().err
    assert standoff("load", tmp_path / "ours", folder, "--replace") == 0
