"""Reads a station file, and refuses wiring that could not work."""

from pathlib import Path

from msgspec.structs import replace

from firmware_host.devices.outputs.wired import read_wired
from firmware_host.devices.station_file import (
    BUS_PINS,
    EVERY_ADDRESS,
    EXPANDER_ADDRESSES,
    FEWEST_SEATS,
    HIGHEST_PIN,
    LONGEST_NAME,
    LOOPBACK,
    MOST_SEATS,
    MULTIPLEXER_ADDRESSES,
    SCREEN_ADDRESSES,
    UART_DEVICES,
    UART_PINS,
    Address,
    Console,
    Controller,
    Multiplexer,
    Scanner,
    ScannerMode,
    Screen,
    ScreenDriver,
    Seat,
    StationFile,
)
from firmware_host.errors import UserError
from firmware_host.event.entries import Entries, read_entries
from firmware_host.event.settings import USUAL_PORT
from firmware_host.inputs import LEGENDS, PanelKind
from firmware_host.problems import Code

INSTALLED = Path("/etc/standoff/station.toml")
_HEADER_PINS = 40
_TOP_KEYS = "name i2c_bus screens scanner multiplexer table_screen seat buzzer console phones"
_TOP_KEYS += " output speaker plug_together"
_FOUND_BY_ITSELF = ("seat", "table_screen", "multiplexer")
_SEAT_KEYS = "panel channel screen controller expander rows columns buttons"
_SLIPS = (
    (r"^\s*\[seat\]", "Write [[seat]] above each seat, with two brackets at each end."),
    (r"^\s*\[table screen", "Write [table_screen]."),
    (r"^\s*panel\s*=\s*\dx", 'Put it in quotation marks: panel = "4x4".'),
    (r"=\s*(0X[0-9]|[0-9][A-Fa-f]\b)", "Start an address with 0x: 0x3D."),
    (r"=\s*\[?\s*(\d+\s*[, ]\s*\d|(?i:gpio|bcm))", "List pins like this: [5, 6, 13, 19]."),
)


def read_station_file(path: Path) -> StationFile:
    return _Reader(read_entries(path, _SLIPS)).station_file(path.absolute().parent)


def read_installed(otherwise: str) -> StationFile:
    """`otherwise` says what to do on a machine that has none, such as a laptop."""
    if not INSTALLED.exists():
        raise UserError(f"This machine has no station file at {INSTALLED}. {otherwise}")
    return read_station_file(INSTALLED)


class _Reader:
    """Remembers who has each pin and address, so that a second claim can name the first."""

    def __init__(self, top: Entries) -> None:
        self._top = top
        self._pins: dict[int, str] = {}
        self._addresses: dict[Address, str] = {}

    def station_file(self, folder: Path) -> StationFile:
        top = self._top
        _refuse_other_keys(top, _TOP_KEYS)
        seats = top.tables("seat", "seat")
        _refuse_misplaced(top, seats)
        phones = top.flag("phones", False)
        plugs = top.flag("plug_together", False)
        for key in _FOUND_BY_ITSELF if plugs else ():
            if key in top:
                cure = "Remove it, or remove plug_together and list every seat."
                raise top.error(key, "a plug-together station finds this by itself.", cure)
        if not (FEWEST_SEATS <= len(seats) <= MOST_SEATS or ((phones or plugs) and not seats)):
            cure = f"Write a [[seat]] table for each of {FEWEST_SEATS} to {MOST_SEATS} seats."
            raise top.error("seat", f"there are {len(seats)}.", cure)
        name = top.text("name", "Station").strip()
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise top.error("name", f"write 1 to {LONGEST_NAME} characters, on one line.")
        bus = top.number("i2c_bus", 0, 99, 1)
        self._pins |= dict.fromkeys(BUS_PINS.get(bus, ()), "the I2C bus")
        screens = top.table("screens")
        controller = screens.choice("controller", Controller, Controller.SSD1306)
        driver = screens.choice("driver", ScreenDriver, ScreenDriver.TUNED)
        screens.finish()
        layout = StationFile(
            name=name,
            i2c_bus=bus,
            screen_driver=driver,
            scanner=self._scanner(top.table("scanner")),
            multiplexer=self._multiplexer() if "multiplexer" in top else None,
            table_screen=self._table_screen(controller) if "table_screen" in top else None,
            seats=tuple(self._seat(each, controller) for each in seats),
            wired=read_wired(top, self._pin, len(seats) or MOST_SEATS),
            console=_console(top.table("console"), phones, folder)
            if phones or "console" in top
            else None,
            phones=phones,
        )
        return _with_every_port(layout, controller) if plugs else layout

    def _scanner(self, entries: Entries) -> Scanner:
        mode = entries.choice("mode", ScannerMode, ScannerMode.SERIAL)
        # A keyboard must be named: it is grabbed, and a guess could take the Pi's real one.
        usual = "/dev/serial/by-id/*" if mode is ScannerMode.SERIAL else None
        if usual is None and "device" not in entries:
            cure = "Remove the mode for now, and `standoff doctor` prints both lines."
            raise entries.error(
                "device", "missing, and a keyboard has to be named.", cure, Code.MISSING
            )
        device = entries.text("device", usual)
        if not device or not device.isprintable():
            raise entries.error("device", 'write the path of a device, such as "/dev/ttyACM0".')
        if device in UART_DEVICES:
            self._claim_pins(entries, "device", UART_PINS)
        baud = entries.number("baud", 300, 1_000_000, 9600)
        entries.finish()
        return Scanner(mode, device, baud)

    def _multiplexer(self) -> Multiplexer:
        entries = self._top.table("multiplexer")
        address = self._address(entries, "address", MULTIPLEXER_ADDRESSES, 0x70, None)
        reset_pin = self._pin(entries, "reset_pin") if "reset_pin" in entries else None
        entries.finish()
        return Multiplexer(address, reset_pin)

    def _table_screen(self, controller: Controller) -> Screen:
        entries = self._top.table("table_screen")
        address = self._address(entries, "address", SCREEN_ADDRESSES, 0x3D, self._channel(entries))
        screen = Screen(address, entries.choice("controller", Controller, controller))
        entries.finish()
        return screen

    def _seat(self, entries: Entries, controller: Controller) -> Seat:
        _refuse_other_keys(entries, _SEAT_KEYS)
        kind = entries.choice("panel", PanelKind, PanelKind.KEYPAD_4X4)
        channel = self._channel(entries)
        address = self._address(entries, "screen", SCREEN_ADDRESSES, 0x3C, channel)
        screen = Screen(address, entries.choice("controller", Controller, controller))
        if kind is PanelKind.PAD:
            for key in ("expander", "rows", "columns", "buttons"):
                if key in entries:
                    raise entries.error(key, "a USB pad has no wires.", "Remove this line.")
            return Seat(kind, (), (), None, screen)
        expander = None
        if "expander" in entries:
            expander = self._address(entries, "expander", EXPANDER_ADDRESSES, None, channel)
        rows, columns = self._key_lines(entries, kind, on_expander=expander is not None)
        return Seat(kind, rows, columns, expander, screen)

    def _key_lines(
        self, entries: Entries, kind: PanelKind, on_expander: bool
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        height, width = len(LEGENDS[kind]), len(LEGENDS[kind][0])
        counts = {"rows": height, "columns": width} if height > 1 else {"buttons": width}
        for key in ("rows", "columns", "buttons"):
            if key not in counts and key in entries:
                wanted = " and ".join(counts)
                raise entries.error(key, f'panel = "{kind}" takes {wanted}.', "Change one of them.")
        lines: list[int] = []
        for key, count in counts.items():
            if on_expander and key not in entries:
                given = tuple(range(len(lines), len(lines) + count))
            else:
                if not on_expander:
                    _refuse_header_numbers(entries, key)
                given = entries.numbers(key, 0, 7 if on_expander else HIGHEST_PIN)
            if len(given) != count:
                other = "" if given else ", or name the seat's expander"
                raise entries.error(
                    key, f'panel = "{kind}" needs {count} pins.', f"List them{other}."
                )
            lines += given
            if not on_expander:
                self._claim_pins(entries, key, given)
            elif len(set(lines)) < len(lines):
                raise entries.error(
                    key,
                    "one of the expander's pins is used twice.",
                    "Use each once.",
                    Code.DUPLICATE,
                )
        return tuple(lines[:-width]), tuple(lines[-width:])

    def _channel(self, entries: Entries) -> int | None:
        if "channel" not in entries:
            return None
        if "multiplexer" not in self._top:
            raise entries.error("channel", "there is no multiplexer.", "Add a [multiplexer] table.")
        return entries.number("channel", 0, 7)

    def _pin(self, entries: Entries, key: str) -> int:
        _refuse_header_numbers(entries, key)
        pin = entries.number(key, 0, HIGHEST_PIN)
        self._claim_pins(entries, key, (pin,))
        return pin

    def _claim_pins(self, entries: Entries, key: str, pins: tuple[int, ...]) -> None:
        for pin in pins:
            if owner := self._pins.get(pin):
                raise entries.error(
                    key,
                    f"GPIO {pin} is already used by {owner}.",
                    "Use a free pin.",
                    Code.DUPLICATE,
                )
            self._pins[pin] = entries.place.at(key).within_file

    def _address(
        self,
        entries: Entries,
        key: str,
        possible: tuple[int, ...],
        usual: int | None,
        channel: int | None,
    ) -> Address:
        number = entries.raw(key) if key in entries else usual
        if not isinstance(number, int) or number not in possible:
            listed = ", ".join(f"0x{each:02X}" for each in possible)
            raise entries.error(key, "not an address of this part.", f"Write, unquoted: {listed}.")
        address = Address(number, channel)
        for other, owner in self._addresses.items():
            if address.clashes_with(other):
                cure = "Give one of them another address, or each a channel of its own."
                raise entries.error(
                    key, f"{address} is already used by {owner}.", cure, Code.DUPLICATE
                )
        self._addresses[address] = entries.place.at(key).within_file
        return address


def _with_every_port(layout: StationFile, controller: Controller) -> StationFile:
    screens = (Screen(Address(SCREEN_ADDRESSES[0], port), controller) for port in range(MOST_SEATS))
    return replace(
        layout,
        plug_together=True,
        multiplexer=Multiplexer(Address(MULTIPLEXER_ADDRESSES[0]), None),
        table_screen=Screen(Address(SCREEN_ADDRESSES[1]), controller),
        seats=tuple(Seat(PanelKind.PAD, (), (), None, screen) for screen in screens),
    )


def _refuse_other_keys(entries: Entries, keys: str) -> None:
    """Done first, since a misspelt key would otherwise be reported as the clash that it causes."""
    for key in keys.split():
        entries.raw(key)
    entries.finish()


def _refuse_misplaced(top: Entries, seats: list[Entries]) -> None:
    """A line that is added at the end of the file belongs to the last heading."""
    tables = [top.table(key) for key in top if isinstance(top.raw(key), dict)]
    for entries in (*seats, *tables):
        for key in entries:
            if key.casefold() in ("phones", "i2c_bus", "plug_together"):
                raise entries.error(
                    key, "belongs above the first [heading].", "Move it to the top.", Code.MISPLACED
                )


def _refuse_header_numbers(entries: Entries, key: str) -> None:
    written = entries.raw(key)
    for pin in written if isinstance(written, list) else [written]:
        if pin in range(HIGHEST_PIN + 1, _HEADER_PINS + 1):
            cure = f"Write every pin's GPIO number, 0 to {HIGHEST_PIN}: pin 29 is GPIO 5."
            raise entries.error(key, f"{pin} looks like a place on the header.", cure)


def _console(entries: Entries, phones: bool, folder: Path) -> Console:
    def file(key: str) -> Path | None:
        return folder / entries.text(key) if key in entries else None

    console = Console(
        entries.text("listen", EVERY_ADDRESS if phones else LOOPBACK),
        entries.number("port", 0, 65535, USUAL_PORT),
        entries.texts("hosts"),
        file("certificate"),
        file("key"),
        entries.flag("tls", True),
    )
    if console.certificate and not console.tls:
        raise entries.error("tls", "is false, so the certificate would not be used.", "Remove one.")
    if console.key and not console.certificate:
        raise entries.error(
            "certificate", "missing.", "A key goes with a certificate: name its file.", Code.MISSING
        )
    entries.finish()
    return console
