"""The screens of a station with no event, and of a GM who looks after one."""

import tempfile
from contextlib import closing
from pathlib import Path

from firmware_host.inputs import TABLE, Part
from tests.gallery.sheet import save_screens
from tests.support.builds import FOUR_BUTTON_SEATS
from tests.support.unattended import OTHER_KEY, Unattended, pack_of


def draw():
    shots = []

    def snap(caption, place):
        shots.append((caption, table.wires.picture(place)))

    with tempfile.TemporaryDirectory() as home, closing(Unattended(Path(home, "event"))) as table:
        table.write_system_file("sys/class/hwmon/hwmon1/name", "rpi_volt")
        table.write_system_file("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 0)
        table.write_system_file("sys/class/thermal/thermal_zone0/temp", 48312)
        snap("No event yet", 1)
        table.waiter.standby.console_address = lambda: "http://10.42.0.1:8080"
        table.wait(1)
        snap("The same, with a hotspot", 1)
        table.put_stick({"notes.txt": b""})
        snap("A stick with no pack", 1)
        table.pull_stick()
        table.put_stick({"dry-gulch.pack": pack_of(), "last-year.pack": pack_of()[:900]})
        snap("Several packs", 1)
        table.someone_at(1).choose("last-year")
        snap("A damaged one", 1)
        table.someone_at(1).press("#", "#").choose("Load a pack", "dry-gulch")
        snap("Loaded", 1)
        table.pull_stick()

        gm = table.scan("GM")
        snap("The GM's menu", gm.seat)
        snap("The station's own menu", gm.choose("Station").seat)
        snap("Health", gm.choose("Health").seat)
        table.write_system_file("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 1)
        table.wires.unplug(Part.SCREEN, 4)
        table.wait(12)
        snap("A part has failed", gm.seat)
        snap("Under-voltage", gm.press("#").seat)
        table.write_system_file("sys/class/hwmon/hwmon1/in0_lcrit_alarm", 0)
        table.wires.plug(Part.SCREEN, 4)
        gm.press("*").choose("Test")
        table.wait(4)
        snap("Testing the keys", gm.press(*"123A45").seat)
        snap("Testing the table screen", TABLE)
        gm.press("*", "*")
        table.put_stick({"dry-gulch.pack": pack_of(added="Newcomer\n")})
        snap("A backup", gm.choose("Station", "Back up").seat)
        snap("A newer pack", gm.press("*").choose("Station", "Load").seat)
        gm.choose("Cancel")
        table.pull_stick()
        table.put_stick({"a.pack": pack_of(run=2), "b.pack": pack_of("Tin Cup", OTHER_KEY)})
        snap("A pack of the next run", gm.choose("Station", "Load", "a.pack").seat)
        snap("Another event's pack", gm.choose("Cancel", "Station", "Load", "b.pack").seat)
        table.pull_stick()
        (table.folder / "roster.csv").unlink()
        table.restart()
        snap("An event that cannot be read", 1)
        table.put_stick({"b.pack": pack_of("Tin Cup", OTHER_KEY)})
        snap("A player's stick changes nothing", 1)

    with (
        tempfile.TemporaryDirectory() as home,
        closing(Unattended(Path(home, "event"), FOUR_BUTTON_SEATS)) as table,
    ):
        snap("The menu with no event", table.someone_at(1).press("#").seat)
        snap("Testing four buttons", table.someone_at(1).choose("Test").press("up").seat)
    save_screens("screens-upkeep", shots)
