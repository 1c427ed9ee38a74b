"""Sorts what comes from other stations into records to store and bytes to set aside."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from firmware_host.event.folder import Event
from firmware_host.journal.files import SET_ASIDE, create_private, private_folder, refused_records
from firmware_host.journal.format import LARGEST_RECORD, Unfit, decode_record
from firmware_host.journal.records import Record
from rules.names import counted

CLASH = "differs from the record already held under its id"
_MOST_KEPT = 200


def digest(body: bytes) -> str:
    return hashlib.blake2b(body, digest_size=12).hexdigest()


class Intake:
    """`faults` counts what was set aside, by its fault."""

    def __init__(self, event: Event, faults: dict[str, int]) -> None:
        self._event = event
        self._faults = faults

    def sift(self, bodies: Iterable[bytes]) -> list[tuple[Record, bytes]]:
        fit = []
        for body in bodies:
            try:
                fit.append((decode_record(body, self._event), body))
            except Unfit as fault:
                self.set_aside(body, str(fault))
        return fit

    def set_aside(self, body: bytes, fault: str) -> None:
        self._faults[fault] = self._faults.get(fault, 0) + 1
        if sum(self._faults.values()) <= _MOST_KEPT:
            with suppress(OSError):  # the sender still has it
                private_folder(self._event.folder / SET_ASIDE)
                folder = private_folder(refused_records(self._event.folder))
                path = folder / f"{digest(body)}.json"
                create_private(path)
                path.write_bytes(body[:LARGEST_RECORD])


def fault_reports(faults: dict[str, int]) -> list[str]:
    return [
        f"Set aside {counted(number, 'record')}: {'it' if number == 1 else 'each'} {fault}."
        for fault, number in sorted(faults.items())
    ]
