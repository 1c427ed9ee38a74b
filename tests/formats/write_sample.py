"""Writes the sample of a new format version: `python -m tests.formats.write_sample 2`.

A sample that has been released is never written again.
"""

import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from firmware_host.cli import main
from firmware_host.gm import corrections
from firmware_host.journal.records import Entry
from rules.facts import BadgeReissued
from tests.support.table import Table, demo_event, play_worked_example


def play(table):
    def gm_does(change):
        table.ask(lambda station: station.stage.commit(change))

    def everyone_leaves():
        table.wait(150, step=10)

    play_worked_example(table)
    everyone_leaves()
    gm_does(corrections.wounds(table.character("Jebediah"), -3, "Saw the doctor"))
    gm_does(Entry((BadgeReissued("4196", 1),)))
    belle, _, doc = table.scan("Belle"), table.scan("Annie"), table.scan("Doc")
    belle.choose("Use card", "Pickpocket", "Annie")
    doc.choose("Use card", "Sawbones", "Annie")
    table.scan("Madame Zoë").choose("Open it")
    everyone_leaves()

    jebediah, priscilla = table.start_fight("Jebediah", "Priscilla")
    jebediah.choose("Shoot", "Priscilla")
    priscilla.choose("Do nothing").bid(2)
    wyatt, ringo = table.scan("Wyatt"), table.scan("Ringo").skip_notes()
    table.load_dice("+0- ++0 000 --+")
    wyatt.choose("Challenge", "Call them out")
    ringo.choose("Accept")
    while not any(beat.dice for beat in table.station.journal.story(duel_id(table))):
        asked = next(each for each in (wyatt, ringo) if each.id in table.station.stage.duties())
        asked.choose(asked.options[0])


def duel_id(table):
    return table.station.stage.session_of("7310").id


if __name__ == "__main__":
    sample = Path(__file__).with_name(f"version-{sys.argv[1]}")
    sample.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        folder = demo_event(Path(scratch, "event"))
        with (folder / "roster.csv").open("a", encoding="utf-8") as roster:
            roster.write("Undertaker,,,,,1,,,,,,,,,\n")
        with closing(Table(folder)) as table:
            play(table)
        main(["pack", str(folder), "-o", str(sample / "event.standoff")])
        main(["backup", str(folder), "-o", str(sample / "backup.zip")])
        shutil.copytree(
            folder,
            sample / "event",
            ignore=shutil.ignore_patterns("backups", "*.lock", "*-wal", "*-shm"),
        )
