"""The unit's own command line in a real process: from no event, through packs, to a stop."""

import socket
import subprocess

from firmware_host.app.launch.serving import PACK_LOADED
from firmware_host.table.upkeep.sensors import EARLIER_ALARM
from tests.support.process import STANDOFF
from tests.support.table import demo_event
from tests.support.unattended import OTHER_KEY, Service, pack_of, put_stick
from tests.systemd.test_unit import SYSTEMD, UNIT

LOGIN = 'passphrase = "high noon at the gulch"'


def test_one_process_goes_from_no_event_through_three_packs(tmp_path):
    with Service(tmp_path) as service:
        service.wait_for("Waiting for a pack")
        assert service.web("/gm/api/station")["empty"]
        put_stick(service.sticks, {"dry-gulch.pack": pack_of(settings=LOGIN)})
        service.wait_for("Ready for a scan")
        (service.runtime / PACK_LOADED).unlink()

        newer = pack_of(added="Newcomer\n", settings=LOGIN)
        assert service.send(newer).status == 401
        service.web("/gm/login", {"passphrase": "high noon at the gulch"})
        assert service.load(newer)["terms"]["question"] == "Update the event?"
        assert service.web("/gm/api/cast?q=Newcomer")["cast"]
        assert (service.runtime / PACK_LOADED).exists()

        service.load(pack_of("Tin Cup", OTHER_KEY, settings=LOGIN))
        assert service.web.request("/gm/api/station").status == 401
        service.process.terminate()
        assert service.process.wait(60) == 0
    assert "Traceback" not in service.log


def test_the_console_replaces_an_unreadable_event_only_with_its_own_pack(tmp_path):
    (demo_event(tmp_path / "event") / "event.toml").write_text("= =")
    with Service(tmp_path) as service:
        service.wait_for("Waiting for a pack")
        assert "The event cannot be read" in service.log
        other = service.send(pack_of("Tin Cup", OTHER_KEY)).json
        refusal = service.web.request("/gm/api/pack/load", {"id": other["id"]})
        assert (refusal.status, "GM's badge" in refusal.json["error"]) == (409, True)
        assert service.load(pack_of())["name"] == "Dry Gulch"


def test_a_station_with_no_event_is_ready_and_feeds_the_watchdog(tmp_path):
    address = str(tmp_path / "n")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.settimeout(60)
        with Service(tmp_path, NOTIFY_SOCKET=address, WATCHDOG_USEC="400000") as service:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            service.process.terminate()
            assert service.process.wait(60) == 0


def test_at_a_terminal_a_wrong_folder_is_still_a_mistake(tmp_path):
    station_file = SYSTEMD.parent / "hardware/two-seats/station.toml"
    command = [*STANDOFF, "run", tmp_path / "typo", "--station", station_file]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "not a folder" in result.stderr) == (2, True)


def test_the_units_and_the_station_agree_on_their_files():
    assert f"touch /{EARLIER_ALARM}'" in UNIT
    for name in ("standoff-nats-renew.path", "standoff-nats-renew.service"):
        assert f"/run/standoff/{PACK_LOADED}\n" in (SYSTEMD / name).read_text()
