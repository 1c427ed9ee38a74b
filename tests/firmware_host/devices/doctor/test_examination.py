import errno
import io
import re
import tomllib

import pytest

from firmware_host.app.commands import doctor
from firmware_host.cli import main
from firmware_host.errors import UserError
from firmware_host.inputs import Part
from tests.support.builder import BADGE, Builder, reference
from tests.support.builds import expander_seats

TWO = reference("two-seats")
KEYBOARD = TWO.replace('"serial"', '"keyboard"')
EXTRAS = "[buzzer]\npin = 7\n" + expander_seats(2, "3x4")


@pytest.mark.parametrize(
    ("station_file", "keys"),
    [
        (KEYBOARD, 32),
        (reference("eight-seats"), 128),
        (reference("four-buttons"), 16),
        (EXTRAS, 24),
    ],
    ids=["two-seats", "eight-seats", "four-buttons", "extras"],
)
def test_a_sound_station_passes_with_each_key_asked_for_once(tmp_path, station_file, keys):
    builder = Builder(tmp_path, station_file)
    assert builder.faults() == []
    said = "\n".join(builder.said)
    assert len(re.findall(r"Seat \d: press", said)) == keys
    assert "A scan of 14 characters" in said
    assert BADGE.decode().strip() not in said
    assert builder.wires.scanner.open_ports == 0
    assert builder.wires.picture(1).getbbox() is None


@pytest.mark.parametrize("driver", ["tuned", "luma"])
@pytest.mark.parametrize(("sold_as", "really"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_pattern_shows_up_the_wrong_controller(tmp_path, driver, sold_as, really):
    station_file = TWO.replace(
        'controller = "ssd1306"', f'controller="{sold_as}"\ndriver="{driver}"'
    )
    miswired = ("screen = 0x3D", f'screen = 0x3D\ncontroller = "{really}"')
    [fault] = Builder(tmp_path, station_file, miswired).faults(seat=2)
    assert fault.startswith(f"Seat 2 screen is an {really.upper()}")
    assert f'controller = "{really}"' in fault


def test_screens_at_each_others_seats(tmp_path):
    exchange = ("0x3C", "first"), ("0x3D", "0x3C"), ("first", "0x3D")
    faults = Builder(tmp_path, TWO, *exchange).faults()
    assert ["exchange the two screens" in fault for fault in faults] == [True, True]


def test_a_running_station_is_left_alone(tmp_path):
    (tmp_path / "run/standoff").mkdir(parents=True)
    builder = Builder(tmp_path, TWO)
    [fault] = builder.faults()
    assert "sudo systemctl stop standoff" in fault
    assert builder.wires.bus.bytes_moved == 0


def test_a_buzzer_on_the_wrong_pin(tmp_path):
    [fault] = Builder(tmp_path, EXTRAS, ("pin = 7", "pin = 8")).faults()
    assert fault.startswith("The buzzer is silent. Its + belongs on GPIO 7.")


def test_a_scanner_that_acts_as_a_keyboard_gets_its_lines_for_the_station_file(tmp_path):
    device = "dev/input/by-id/usb-Hangzhou_Grow_Technology_GM65_Barcode_Reader_0001-event-kbd"
    (tmp_path / device).parent.mkdir(parents=True)
    (tmp_path / device).touch()
    builder = Builder(tmp_path, TWO)
    builder.wires.unplug(Part.SCANNER)
    [fault] = builder.faults(quick=True)
    assert fault.startswith("There is no scanner at /dev/serial/by-id/*.")
    assert tomllib.loads("\n".join(line for line in builder.said if " = " in line)) == {
        "mode": "keyboard",
        "device": f"/{device}",
    }


def test_a_silent_port_points_to_the_other_one(tmp_path):
    (tmp_path / "dev/serial/by-id").mkdir(parents=True)
    for name in ("usb-Arduino", "usb-Scanner"):
        (tmp_path / "dev/serial/by-id" / name).touch()
    builder = Builder(tmp_path, EXTRAS)
    builder.badge = b""
    [fault] = builder.faults()
    assert fault.startswith("No scan came")
    assert "usb-Scanner" in fault
    assert "usb-Arduino" not in fault


@pytest.mark.parametrize(
    ("station_file", "code", "cure"),
    [
        (TWO, errno.EACCES, "adduser $USER dialout"),
        (KEYBOARD, errno.EACCES, "adduser $USER input"),
        (TWO, errno.EAGAIN, "systemctl stop standoff"),
        (KEYBOARD, errno.EBUSY, "systemctl stop standoff"),
        (TWO, errno.EIO, "Plug it in again"),
    ],
)
def test_a_scanner_that_will_not_open(tmp_path, station_file, code, cure):
    builder = Builder(tmp_path, station_file)
    builder.wires.scanner.open_error = OSError(code, "no")
    [fault] = builder.faults(quick=True)
    assert cure in fault


def test_a_scanner_at_another_speed(tmp_path):
    builder = Builder(tmp_path, EXTRAS)
    builder.badge = b"\x80\xf8\x00\xfe"
    [fault] = builder.faults()
    assert "`baud`" in fault


class TestCommand:
    @pytest.fixture
    def builder(self, tmp_path, monkeypatch):
        builder = Builder(tmp_path, TWO)
        (tmp_path / "station.toml").write_text(TWO)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("LG_WD", "")
        monkeypatch.setattr(doctor, "ROOT", tmp_path)
        monkeypatch.setattr(doctor, "real_wiring", lambda layout, patience: builder.wires.wiring)
        return builder

    def run(self, *words):
        return main(["doctor", "--station", "station.toml", *words])

    def test_the_exit_status_tells_whether_all_is_well(self, builder, capsys):
        assert self.run("--quick") == 0
        assert builder.wires.picture(2).getbbox() == (0, 0, 128, 64)
        builder.wires.unplug(Part.SCANNER)
        assert self.run("--quick") == 1
        assert capsys.readouterr().out.endswith("1 fault found.\n")

    def test_drivers_that_cannot_start_are_a_fault(self, builder, capsys, monkeypatch):
        def refuse(layout, patience):
            raise UserError("Join the group gpio.")

        monkeypatch.setattr(doctor, "real_wiring", refuse)
        assert self.run() == 1
        assert "Join the group gpio." in capsys.readouterr().out

    def test_answers_that_run_out_are_a_clear_error(self, builder, capsys, monkeypatch):
        monkeypatch.setattr("sys.stdin", io.StringIO("\nperhaps\n"))
        assert self.run() == 2
        printed = capsys.readouterr()
        assert printed.out.count("Type y or n") == 2
        assert "--quick" in printed.err

    def test_a_seat_that_does_not_exist(self, builder, capsys):
        assert self.run("--seat", "3") == 2
        assert "seats 1 to 2" in capsys.readouterr().err
