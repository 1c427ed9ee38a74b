"""From the contact that each key made, to the wire that is wrong."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from firmware_host.devices.doctor.lines import GROUND, Contact
from firmware_host.devices.doctor.visit import Fault
from firmware_host.devices.station_file import Seat
from firmware_host.inputs import LEGENDS

Heard = Mapping[str, Contact | None]
"""The contact that each key made, or None for a key that did nothing."""


class Wire(Struct, frozen=True):
    name: str
    line: int
    keys: tuple[str, ...]

    def located(self, heard: Heard) -> int | None:
        """The line that it is really on: the one that most of its keys have in common."""
        lines = Counter(line for key in self.keys for line in heard[key] or ())
        # With one key left working, the line that other keys touch too is the crossing wire's.
        anywhere = Counter(line for contact in heard.values() for line in contact or ())
        return max(
            lines, key=lambda at: (lines[at], -anywhere[at], at == self.line, at), default=None
        )


class PanelWires:
    """`others` holds the lines of the other seats whose wires could be confused with this one's."""

    def __init__(
        self,
        place: int,
        seat: Seat,
        others: Mapping[int, tuple[int, ...]],
        name: Callable[[int], str],
    ) -> None:
        self._who = f"Seat {place}"
        self._seat = seat
        self._others = others
        self._name = name
        legend = LEGENDS[seat.kind]
        self.keys = [key for row in legend for key in row]
        if seat.rows:
            self._wires = [
                Wire(f"{side} {number} ({' '.join(keys)})", line, keys)
                for side, lines, groups in (
                    ("row", seat.rows, legend),
                    ("column", seat.columns, zip(*legend, strict=True)),
                )
                for number, (line, keys) in enumerate(zip(lines, groups, strict=True), 1)
            ]
        else:
            pairs = zip(self.keys, seat.columns, strict=True)
            self._wires = [Wire(f'button "{key}"', line, (key,)) for key, line in pairs]

    def at_rest(self, contacts: set[Contact]) -> Iterator[Fault]:
        """With no key pressed, nothing should be joined."""
        for contact in sorted(contacts, key=sorted):
            wires = [wire for wire in self._wires if wire.line in contact]
            keys = [key for key in self.keys if self._contact(key, None) == contact]
            if keys:
                cure = "Free it, or part its two wires."
                if not self._seat.rows:
                    cure += " On a four-legged button, use diagonally opposite legs."
                yield Fault(f'{self._who}: "{keys[0]}" is closed with nobody pressing it.', cure)
            elif wires:
                [other] = contact - {wires[0].line}
                touched = "ground" if other == GROUND else self._name(other)
                problem = f"{self._placed(wires[0], wires[0].line)} and touches {touched}."
                yield Fault(problem, "Look for a bare wire or a bridge of solder.")

    def doubtful(self, heard: Heard) -> list[str]:
        """Keys for which a slip of the finger is as likely as a fault."""
        if not self._seat.rows:
            return [key for key in self.keys if heard[key] != self._contact(key, None)]
        return [key for key in self.keys if heard[key] != self._contact(key, heard)]

    def faults(self, heard: Heard) -> Iterator[Fault]:
        expected = tuple(wire.line for wire in self._wires)
        actual = tuple(wire.located(heard) for wire in self._wires)
        if actual != expected:
            yield from self._misplaced(expected, actual)
        for key in self.doubtful(heard) if self._seat.rows else ():
            problem = f'{self._who}: "{key}" fails, though the keys that share its wires work.'
            yield Fault(problem, "The keypad is worn or cracked. Replace it.")

    def silent(self) -> Fault:
        cure = "Check the keypad's plug" if self._seat.rows else "Check the common wire to ground"
        return Fault(f"{self._who}: no key answers.", f"{cure}, and that this is the right seat.")

    def _misplaced(
        self, expected: tuple[int, ...], actual: tuple[int | None, ...]
    ) -> Iterator[Fault]:
        for place, lines in self._others.items():
            if actual == lines:
                problem = f"{self._who}: its keys are on seat {place}'s pins."
                yield Fault(problem, "Exchange the two seats' panels, or their screens.")
                return
        if actual == expected[::-1]:
            cure = f"Turn it over.{self._settings(actual)}"
            yield Fault(f"{self._who}: the panel's plug is the wrong way round.", cure)
            return
        wires = dict(zip(self._wires, actual, strict=True))
        wrong = [wire for wire, line in wires.items() if line != wire.line]
        while wrong:
            wire = wrong.pop(0)
            line, home = wires[wire], self._name(wire.line)
            partners = [each for each in wrong if (each.line, wires[each]) == (line, wire.line)]
            if line is None:
                problem = f"{self._who}: {wire.name} is loose."
                cure = f"It belongs on {home}. Check both ends, or try another wire."
            elif partners:
                wrong.remove(partners[0])
                problem = f"{self._who}: {wire.name} and {partners[0].name} are swapped."
                cure = f"Exchange the wires on {home} and {self._name(line)}."
            else:
                problem, cure = f"{self._placed(wire, line)}.", f"Move it to {home}."
            yield Fault(problem, cure if wrong else cure + self._settings(actual))

    def _settings(self, actual: tuple[int | None, ...]) -> str:
        """The station file's lines for the wires as they are, if they would work so."""
        taken = {None, GROUND, *(line for lines in self._others.values() for line in lines)}
        if len(set(actual) - taken) < len(actual):
            return ""
        rows, columns = list(actual[: len(self._seat.rows)]), list(actual[len(self._seat.rows) :])
        lines = f"rows = {rows}\n  columns = {columns}" if rows else f"buttons = {columns}"
        return f"\nOr leave its wires, and set these for the seat in the station file:\n  {lines}"

    def _placed(self, wire: Wire, line: int) -> str:
        where = "a ground pin" if line == GROUND else self._name(line)
        return f"{self._who}: {wire.name} is on {where}"

    def _contact(self, key: str, heard: Heard | None) -> Contact | None:
        """What the key should do: by the station file, or else with the wires where they seem."""
        wires = [wire for wire in self._wires if key in wire.keys]
        lines = [wire.line if heard is None else wire.located(heard) for wire in wires]
        ends = frozenset(line for line in [*lines, GROUND][:2] if line is not None)
        return ends if len(ends) == 2 else None
