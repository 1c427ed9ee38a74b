"""The processes that footprint.py measures or needs. Each job imports only what it uses."""

import sys

ANSWERED = "The scan is answered"


def run(badge, *arguments, prepare=lambda wires: None):
    """`standoff run`, with virtual pins and bus in place of a Pi's, and a real serial port.

    Any `badge` is scanned as soon as the port is open.
    """
    import os
    import time

    from msgspec.structs import replace

    from firmware_host import cli
    from firmware_host.app.lasting import lasting

    with lasting():  # As `cli` imports them when nothing has to be patched first.
        from firmware_host.devices import wiring
        from firmware_host.devices.streams import Drained

        _announce_the_answer()

    def open_serial(scanner):
        far_end, near_end = os.openpty()
        port = wiring.open_serial(replace(scanner, device=os.ttyname(near_end)))
        os.write(far_end, f"{badge}\r".encode())
        return port

    def virtual_wiring(layout, state):
        import smbus2  # noqa: F401 (a Pi pays for this import, so the measurement does too)

        from firmware_host.devices.virtual.hardware import VirtualHardware

        wires = VirtualHardware(layout, time.monotonic)
        prepare(wires)
        return replace(
            wires.wiring,
            open_serial=lambda: Drained(open_serial(layout.scanner), wires.wiring.bell),
        )

    wiring.real_wiring = virtual_wiring
    sys.exit(cli.main(["run", *arguments]))


def run_plugged(seats, *arguments):
    from tests.support.plugs import plugged

    run("", *arguments, prepare=plugged(int(seats)))


def _announce_the_answer():
    """The cue for a good badge is given after its screens, which must then reach the glass."""
    from firmware_host.app.daemon.daemon import Daemon
    from firmware_host.cues import Usual
    from rules.systems import systems

    def play_the_cues(daemon):
        if not (cues := daemon.table.cues.take()):
            return
        assert cues[0].name == Usual.SCAN, "the badge was refused"
        systems()
        hardware = daemon.hardware

        def service():
            seconds = type(hardware).service(hardware)
            if hardware.settled:
                del hardware.service
                print(ANSWERED, flush=True)
            return seconds

        hardware.service = service

    Daemon._play_the_cues = play_the_cues


def fill_journal(folder, count):
    """Wounds and their healing, as if from another station, spread over the cast."""
    from contextlib import closing
    from pathlib import Path

    from firmware_host.event.folder import load_event
    from firmware_host.journal.format import encode_record
    from firmware_host.journal.journal import Journal
    from firmware_host.journal.records import Record
    from tests.support.journals import wound

    event = load_event(Path(folder))
    entries = [wound(who, amount) for who in event.cast for amount in (1, -1)]
    records = [
        Record("ab" * 8, number, number, "Jail", entries[(number - 1) % len(entries)])
        for number in range(1, int(count) + 1)
    ]
    with closing(Journal(event, "Saloon")) as journal:
        taken = journal.take_in([(record, encode_record(record, event)) for record in records])
    assert taken.added == int(count)


def fight(folder, count):
    """Prints the resident memory after half of the fights, and after all of them.

    To save time, the inputs of one short fight are replayed straight into the station, and only
    one fight in fifty is drawn and sent to the screens.
    """
    import os
    from pathlib import Path

    from tests.bench.footprint import resident_mib
    from tests.support.builds import TWO_SEATS
    from tests.support.table import Table

    table, inputs = Table(Path(folder), TWO_SEATS), []
    station, panels = table.station, table.daemon.panels
    handle = panels.handle
    _miss_once(table)  # The second is recorded, since it starts where every later one will.
    began = table.clock()
    panels.handle = lambda each: (inputs.append((table.clock() - began, each)), handle(each))
    _miss_once(table)
    for number in range(1, int(count) + 1):
        fought, began = False, table.clock()
        for seconds, happened in inputs:
            table.clock.advance(max(0, began + seconds - table.clock()))
            panels.refresh()  # A key answers what was last shown.
            handle(happened)
            fought |= any(session.scene.has_begun for session in station.game.sessions.values())
            if number % 50:
                panels.refresh()
            else:
                table.settle()
                table.forget()
        assert fought and not station.game.sessions, "the replay went astray"
        table.clock.advance(60)
        panels.refresh()
        if number in (int(count) // 2, int(count)):
            print(resident_mib(os.getpid()))
    table.close()


def _miss_once(table):
    """Nobody is hurt and no wait is needed, so that the same inputs play it again."""

    def skip_results():
        for seat in table.seats:
            while table.is_reading(seat):
                table.press(seat, "#")

    table.read_results = skip_results
    sherry, priscilla = table.start_fight("Sherry", "Priscilla")
    priscilla.choose("Do nothing")
    sherry.choose("Strike")
    if sherry.sees("whom?"):
        sherry.choose("Priscilla")
    sherry.bid(0)
    priscilla.bid(0)
    priscilla.choose("Do nothing")
    sherry.choose("End the fight")
    sherry.skip_notes()
    priscilla.skip_notes()
    table.wait(60, step=60)


if __name__ == "__main__":
    {"run": run, "plugged": run_plugged, "fill_journal": fill_journal, "fight": fight}[sys.argv[1]](
        *sys.argv[2:]
    )
