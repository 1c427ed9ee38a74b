"""The station file: which parts a station has, and where each is wired."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from firmware_host.devices.outputs.wired import Wired
from firmware_host.event.settings import USUAL_PORT
from firmware_host.inputs import TABLE, PanelKind

FEWEST_SEATS, MOST_SEATS = 2, 8
LONGEST_NAME = 40
EVERY_ADDRESS = "0.0.0.0"
LOOPBACK = "127.0.0.1"
HIGHEST_PIN = 27
SCREEN_ADDRESSES = (0x3C, 0x3D)
EXPANDER_ADDRESSES = (*range(0x20, 0x28), *range(0x38, 0x40))
MULTIPLEXER_ADDRESSES = tuple(range(0x70, 0x78))
BUS_PINS = {0: (0, 1), 1: (2, 3)}
UART_PINS = (14, 15)
UART_DEVICES = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


class Controller(StrEnum):
    SSD1306 = "ssd1306"
    SH1106 = "sh1106"


class ScreenDriver(StrEnum):
    TUNED = "tuned"
    LUMA = "luma"


class ScannerMode(StrEnum):
    SERIAL = "serial"
    KEYBOARD = "keyboard"


class Address(Struct, frozen=True):
    """Where a chip answers. With no channel, it is on the Pi's side of any multiplexer."""

    number: int
    channel: int | None = None

    def __str__(self) -> str:
        where = "" if self.channel is None else f" on channel {self.channel}"
        return f"0x{self.number:02X}{where}"

    def clashes_with(self, other: "Address") -> bool:
        channels = (self.channel, other.channel)
        return self.number == other.number and (None in channels or self.channel == other.channel)


class Screen(Struct, frozen=True):
    address: Address
    controller: Controller


class Seat(Struct, frozen=True):
    """Rows and columns are BCM pins, or the expander's P0 to P7 if there is one.

    Buttons are columns with no rows: each closes to ground. A USB pad has neither.
    """

    kind: PanelKind
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    expander: Address | None
    screen: Screen

    @property
    def lines(self) -> tuple[int, ...]:
        return self.rows + self.columns


class Multiplexer(Struct, frozen=True):
    address: Address
    reset_pin: int | None


class Scanner(Struct, frozen=True):
    mode: ScannerMode
    device: str
    baud: int


class Console(Struct, frozen=True):
    """Where pages are served. A `certificate` may hold its own key. Phones get the `address`."""

    listen: str
    port: int
    hosts: tuple[str, ...] = ()
    certificate: Path | None = None
    key: Path | None = None
    tls: bool = True
    address: str = ""


class StationFile(Struct, frozen=True):
    """One that is `plug_together` lists every place that it could have, at the usual addresses."""

    name: str
    seats: tuple[Seat, ...]
    table_screen: Screen | None
    scanner: Scanner
    i2c_bus: int
    multiplexer: Multiplexer | None
    screen_driver: ScreenDriver
    wired: Wired
    console: Console | None
    phones: bool = False
    plug_together: bool = False

    @property
    def pad_seats(self) -> tuple[int, ...]:
        return tuple(n for n, seat in enumerate(self.seats, 1) if seat.kind is PanelKind.PAD)

    @property
    def screens(self) -> dict[int, Screen]:
        """Every screen, by its place."""
        table = {TABLE: self.table_screen} if self.table_screen else {}
        return table | {place: seat.screen for place, seat in enumerate(self.seats, 1)}

    @property
    def ports(self) -> tuple[tuple[int, ...], ...]:
        """The GPIO pins of each panel that is wired straight to the Pi."""
        return tuple(seat.lines for seat in self.seats if seat.lines and not seat.expander)

    @property
    def reset_pins(self) -> tuple[int, ...]:
        reset = self.multiplexer.reset_pin if self.multiplexer else None
        return () if reset is None else (reset,)

    @property
    def pins(self) -> tuple[int, ...]:
        """Every GPIO pin that the drivers use."""
        return (*(pin for port in self.ports for pin in port), *self.reset_pins, *self.wired.pins)


def no_hardware(name: str) -> StationFile:
    """A station whose only seats are phones."""
    scanner = Scanner(ScannerMode.SERIAL, "", 0)
    console = Console(EVERY_ADDRESS, USUAL_PORT)
    return StationFile(name, (), None, scanner, 0, None, ScreenDriver.TUNED, Wired(), console, True)
