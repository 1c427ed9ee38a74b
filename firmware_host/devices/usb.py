"""A station's USB parts. None is polled: each rings the bell, or says when it is next due."""

from collections.abc import Callable

from firmware_host.devices.pads import Pads
from firmware_host.devices.scanner import BadgeScanner
from firmware_host.devices.station_file import ScannerMode, StationFile
from firmware_host.devices.wiring import Wiring
from firmware_host.inputs import Input


class Usb:
    """A station with pads takes every keyboard, and so finds a scanner that poses as one."""

    def __init__(self, layout: StationFile, wiring: Wiring, report: Callable[[Input], None]):
        self.pads = Pads(layout, wiring, report) if layout.pad_seats else None
        self._bell = wiring.bell
        if self.pads:
            self.scanner = BadgeScanner(ScannerMode.SERIAL, wiring, report, self.pads.has_a_scanner)
        else:
            self.scanner = BadgeScanner(layout.scanner.mode, wiring, report)

    @property
    def due(self) -> float:
        return min(self.scanner.due, self.pads.due) if self.pads else self.scanner.due

    def poll(self, now: float) -> list[int]:
        """Gives the seats at which a key was pressed."""
        if not (self._bell.answer() or now >= self.due):
            return []
        pressed = self.pads.poll(now) if self.pads else []
        self.scanner.poll(now)
        if self.pads and self.scanner.is_open:
            self.pads.note_a_serial_scanner()
        return pressed

    def close(self) -> None:
        self.scanner.close()
        if self.pads:
            self.pads.close()
