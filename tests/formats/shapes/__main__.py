"""Writes the snapshot of a format that is not yet released: `python -m tests.formats.shapes`."""

from firmware_host.journal.format import FORMAT
from tests.formats.shapes import RELEASED, checksum, present_shape, snapshot

if FORMAT in RELEASED:
    raise SystemExit(f"Format {FORMAT} is released. Raise FORMAT first: see docs/stored-data.md.")
snapshot(FORMAT).write_text("\n".join(sorted(present_shape())) + "\n", "utf-8", newline="\n")
print(f"Wrote {snapshot(FORMAT).name}, whose checksum is {checksum(FORMAT)}.")
