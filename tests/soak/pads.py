"""USB pads that are pulled in play, and put back in any port."""

from firmware_host.devices.virtual.usb import KEYBOARD_MODEL, Quirk, VirtualPad
from tests.soak.tally import Topic
from tests.support.plugs import plugged

SEATS = 6  # So that two ports of the multiplexer stay empty.
_QUIRKS = [Quirk.NONE, *Quirk]


def put_together(wires):
    """With pads of every habit, and a scanner that types."""
    for seat, pad in wires.pads.items():
        pad.unplug()
        pad.quirks = _QUIRKS[seat % len(_QUIRKS)]
    wires.scanner.pose_as_a_keyboard()
    plugged(SEATS, table_screen=True)(wires)


class LoosePads:
    def __init__(self, table, chance, news):
        self._table, self._chance, self._news = table, chance, news
        self._stranger = VirtualPad(table.wires.usb, KEYBOARD_MODEL)

    def victims(self):
        """Mostly those in use. Now and then it is the hub that is pulled."""
        seats = list(self._table.seats)
        held = [each for each in seats if self._table.station.holder(each)] or seats
        count = self._chance.choices([1, 2, len(seats)], [6, 3, 1])[0]
        return self._chance.sample(held if count <= len(held) else seats, count)

    def put_back(self, seat):
        pad = self._table.wires.pads[seat]
        self._chance.choice([pad.plug, pad.plug_elsewhere])()
        self._news.count(Topic.STRAIN, "pads pulled and put back, in any port")

    def answer_the_screens(self):
        """As their players would. A stranger tries each key first, unless a GM lets any in."""
        table = self._table
        table.wait(2)
        while seat := next(filter(self._is_asking, table.seats), None):
            key = table.daemon.panels.fittings[seat].key
            self._stranger.plug()
            table.wait(1)
            is_open = table.daemon.hardware.is_pairing
            for pad in (*[self._stranger] * (not is_open), table.wires.pads[seat]):
                if table.daemon.panels.fittings[seat].key != key:
                    break  # Its turn is over.
                pad.tap(key)
                table.wait(0.3, step=0.1)
                self._check(seat, should_pair=pad is not self._stranger)
            self._stranger.unplug()

    def _is_asking(self, seat):
        table = self._table
        return table.daemon.panels.fittings[seat].key and table.wires.pads[seat].plugged

    def _check(self, seat, should_pair):
        lacks_it = self._table.station.status.parts.lacks_its_pad(seat)
        if should_pair and not lacks_it:
            self._news.count(Topic.WEDGES, "pads that took up their seat at one press")
        elif not should_pair and (self._stranger.leaked or not lacks_it):
            self._news.fail(Topic.SECRETS, f"a stranger's key got through, at seat {seat}")
        elif should_pair and self._table.daemon.panels.fittings[seat].key:
            self._news.fail(Topic.WEDGES, f"seat {seat} did not take its pad at one press")
