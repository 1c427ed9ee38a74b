"""What `make soak` found, each as a quick test."""

import subprocess
import sys

from firmware_host.journal.records import Entry
from rules.scene import Beat

# In a process of its own, whose heap has no slack to hide the growth in.
KIB_FOR_A_BACKUP = """
import re, sys
from pathlib import Path
from firmware_host.journal.database import Database
from firmware_host.journal.files import copy_journal

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

journal = Database(Path(sys.argv[1]))
journal.value("SELECT count(*) FROM origins")
before = peak()
copy_journal(journal, Path(sys.argv[2]))
print(peak() - before)
"""


def test_a_backup_takes_little_memory_however_long_the_journal(table, tmp_path):
    journal, backup = table.station.journal, tmp_path / "backup.sqlite3"
    with journal.transaction():
        for _ in range(500):
            journal.append(Entry(story=(Beat("A long evening", ("words " * 2000,)),)))
    command = [sys.executable, "-c", KIB_FOR_A_BACKUP, journal.database.path, backup]
    kib = int(subprocess.run(command, check=True, capture_output=True).stdout)
    assert backup.stat().st_size > 5_000_000
    assert kib < 1500
