"""A plug-together station sets itself up, and then loses one part after another."""

from firmware_host.inputs import Part
from tests.support.plugs import add_a_screen, pair, plugged


def plugging(album):
    snap = album.snap
    with album.station(wired=plugged(4, paired=False)) as table:
        wires = table.wires
        snap("A new box asks for each pad", 1)
        snap("Three screens ask at a time", 4)
        table.scan("Annie")
        table.wait(4)
        snap("A scan before any pad is paired", 1)
        for seat in (1, 2, 3, 4):
            pair(table, seat)
        table.wait(125, step=25)
        wires.plug(Part.SCREEN, 5)
        wires.plug(Part.KEYS, 5)
        table.wait(34)
        table.press(5, "5")
        table.wait(1)
        snap("A screen that is no seat yet", 5)
        snap("A pad that no seat wants", 1)
        gm = table.scan("GM")
        snap("A GM adds a seat", gm.choose("Station", "Add a seat"))
        gm.choose("Begin")
        table.wait(2)
        pair(table, 5)
        table.ask(lambda station: station.see_off())

        annie, priscilla = table.start_fight("Annie", "Priscilla")
        priscilla.choose("Do nothing")
        annie.choose("Strike")
        seat = annie.ready().press("2").seat
        snap("A bid on a pad", seat)
        wires.pads[seat].unplug()
        table.wait(1)
        snap("Its pad is pulled", seat)
        snap("A free panel meanwhile", 3)
        wires.pads[seat].plug_elsewhere()
        table.wait(1)
        pair(table, seat)
        wires.hold(seat, "+")
        table.wait(11)
        snap("A stuck key", seat)
        wires.release(seat, "+")

        wires.unplug(Part.SCREEN, 4)
        table.wait(2)
        snap("A screen is lost in mid-bid", seat)
        snap("The cure, on a free panel", 3)
        wires.plug(Part.SCREEN, 4)
        wires.pads[5].unplug()
        wires.pads[5].model = "1234:5678"
        table.wait(125, step=25)
        wires.pads[5].plug()
        table.wait(1)
        table.press(5, "5")
        table.wait(1)
        snap("A pad of another make", 5)
        add_a_screen(wires, 0x3D, channel=2)
        table.wait(34)
        snap("Two screens on one port", 3)
        wires.pads[seat := annie.seat].unplug()
        table.wait(1)
        annie.scan()
        snap("Its player was given another seat", seat)
        add_a_screen(wires, 0x3C)
        table.wait(5)
        snap("A screen ahead of the multiplexer", 1)
