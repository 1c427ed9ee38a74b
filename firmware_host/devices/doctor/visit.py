"""What every check works with: the station file, the builder at the terminal, and time."""

import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct, field

from firmware_host.devices.station_file import StationFile
from firmware_host.errors import UserError
from firmware_host.inputs import TABLE

POLL_SECONDS = 0.01
STOP_THE_STATION = "Run `sudo systemctl stop standoff`, and end any `standoff run`."
_WRAPPER = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False)


class Fault(Struct, frozen=True):
    problem: str
    cure: str


class Visit(Struct, frozen=True):
    """`root` is where /dev and /run are looked for."""

    layout: StationFile
    root: Path
    say: Callable[[str], None]
    ask: Callable[[str], str]
    clock: Callable[[], float]
    sleep: Callable[[float], None]
    faults: list[Fault] = field(default_factory=list)

    def good(self, finding: str) -> None:
        self._tell("ok", finding)

    def note(self, remark: str) -> None:
        self._tell("", remark)

    def report(self, *faults: Fault) -> None:
        for fault in faults:
            self.faults.append(fault)
            self._tell("FAULT", fault.problem)
            self._tell("", fault.cure)

    def confirm(self, question: str) -> bool:
        try:
            while (answer := self.ask(f"{question} [y/n] ").strip().lower()[:1]) not in ("y", "n"):
                self.say("Type y or n, then Enter.")
        except EOFError:
            raise UserError("nobody is there to answer. Use a terminal, or add --quick.") from None
        return answer == "y"

    def polls(self, seconds: float) -> Iterator[None]:
        end = self.clock() + seconds
        while self.clock() < end:
            yield
            self.sleep(POLL_SECONDS)

    def _tell(self, mark: str, text: str) -> None:
        for paragraph in text.splitlines():
            # An indented line is for pasting into the station file, so it must stay whole.
            is_setting = paragraph.startswith(" ")
            for line in [paragraph] if is_setting else _WRAPPER.wrap(paragraph):
                self.say(f"{mark:7}{line}")
                mark = ""


def place_name(place: int) -> str:
    return "Table" if place == TABLE else f"Seat {place}"


def join_group(group: str) -> str:
    return f"Use sudo, or run `sudo adduser $USER {group}` and log in again."
