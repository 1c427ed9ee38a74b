"""The installer runs in a scratch root, with a PATH on which no real system command exists."""

import io
import os
import pty
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from http.client import HTTPResponse
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_host.devices.station_reader import read_station_file

PROJECT = Path(__file__).parents[2]
FILE_TOOLS = "cat cmp dirname install ln mkdir paste readlink rm"
SYSTEM_TOOLS = (
    "apt-get chown journalctl nmcli raspi-config systemctl systemd-sysusers udevadm pip standoff"
    " sync"
)
RECORDER = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >> "$STANDOFF_ROOT/../calls"
case "$call" in "${FAILING:-nothing}"*) exit 1 ;; esac
"""
MAKE_VENV = f"""#!/bin/sh
install -Dt "$4/bin" "$PATH/pip" "$PATH/standoff"
printf '#!/bin/sh\\nexec "{sys.executable}" "$@"\\n' | install /dev/stdin "$4/bin/python"
"""
APPLES_PAGE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
STATION_FILE = "etc/standoff/station.toml"
PROFILE = "etc/NetworkManager/system-connections/standoff-hotspot.nmconnection"
PROBE_NAMES = "etc/NetworkManager/dnsmasq-shared.d/standoff.conf"


class ScratchPi:
    def __init__(self, folder):
        self.root, self.tools, self._log = folder / "a root", folder / "tools", folder / "calls"
        self.root.mkdir()
        self.tools.mkdir()
        for name in FILE_TOOLS.split():
            (self.tools / name).symlink_to(shutil.which(name))
        for name in SYSTEM_TOOLS.split():
            self.fake(name, RECORDER)
        self.fake("python3", MAKE_VENV)
        self.fake("id", "#!/bin/sh\necho 0")
        self.fake("uname", "#!/bin/sh\necho saloon")
        self.fake("dpkg", "#!/bin/sh\necho arm64")

    def fake(self, name, script):
        (self.tools / name).write_text(script)
        (self.tools / name).chmod(0o755)

    def install(self, *words, **options):
        return self._run(PROJECT / "systemd/install.sh", *words, **options)

    def command(self, name, *words, **options):
        return self._run(self.root / "usr/local/bin" / name, *words, **options)

    def _run(self, *words, status=0, failing="", stdin=subprocess.DEVNULL):
        self._log.write_text("")
        environment = {"PATH": self.tools, "STANDOFF_ROOT": self.root, "FAILING": failing}
        result = subprocess.run(words, env=environment, stdin=stdin, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        self.calls = self._log.read_text().splitlines()
        return result.stdout + result.stderr

    def called(self, start):
        return [call for call in self.calls if call.startswith(start)]

    def files(self, *folders):
        return {
            str(path.relative_to(self.root)): (
                path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
            )
            for folder in folders or [""]
            for path in (self.root / folder).rglob("*")
            if path.is_symlink() or path.is_file()
        }


@pytest.fixture
def bare(tmp_path):
    return ScratchPi(tmp_path)


@pytest.fixture
def pi(bare):
    """Installed, with an event in play and a station file that its owner has edited."""
    bare.install("--build", "two-seats")
    event = bare.root / "var/lib/standoff/event"
    event.mkdir(parents=True)
    (event / "event.toml").write_text("name = 'Dry Gulch'")
    (event / "journal").write_bytes(b"wounds")
    with (bare.root / STATION_FILE).open("a") as file:
        file.write("# mine")
    return bare


@pytest.mark.parametrize("build", [None, "two-seats", "eight-seats", "four-buttons"])
def test_a_first_install_sets_up_everything_that_the_unit_names(bare, build):
    assert "standoff doctor" in bare.install(*(["--build", build] if build else []))
    unit = (bare.root / "etc/systemd/system/standoff.service").read_text()
    start = next(line for line in unit.splitlines() if line.startswith("ExecStart="))
    program, *_, station_file = start.removeprefix("ExecStart=/").split()
    assert os.access(bare.root / program, os.X_OK)
    original = PROJECT / "hardware" / (build or "plug-together") / "station.toml"
    assert (bare.root / station_file[1:]).read_text() == original.read_text()
    assert "ID_MM_DEVICE_IGNORE" in (bare.root / "etc/udev/rules.d/70-standoff.rules").read_text()
    assert "python3-lgpio alsa-utils" in bare.called("apt-get install")[0]
    assert bare.called("systemd-sysusers")
    assert bare.called("raspi-config") == ["raspi-config nonint do_i2c 0"]
    assert bare.called("systemctl") == [
        "systemctl restart systemd-journald.service",
        "systemctl daemon-reload",
        "systemctl enable standoff.service",
        "systemctl restart standoff.service",
    ]
    assert not bare.called("nmcli")


def test_a_stick_is_mounted_where_the_station_may_write(pi):
    rules = (pi.root / "etc/udev/rules.d/70-standoff.rules").read_text()
    units = pi.root / "etc/systemd/system"
    mounter = (units / re.search(r'WANTS}\+="(.*)"', rules)[1].replace("%k", "")).read_text()
    sticks = re.search(r"ExecStart=/bin/mount .* /(\S+)/%I", mounter)[1]
    assert (pi.root / sticks).is_dir()
    assert f"ReadWritePaths=-/{sticks}\n" in (units / "standoff.service").read_text()


def test_the_login_prompt_is_guarded_for_as_long_as_the_station_is_wanted(pi):
    assert "no keyboard on this Pi can log in" in pi.install()
    units = pi.root / "etc/systemd/system"
    name = re.search("^Wants=(standoff-.*)", (units / "standoff.service").read_text(), re.M)[1]
    guard = (units / name).read_text()
    assert "StopWhenUnneeded=yes" in guard
    programs = re.findall(r"^Exec\w+=/(\S+)", guard, re.M)
    assert [os.access(pi.root / program, os.X_OK) for program in programs] == [True, True]


def test_the_log_outlasts_a_power_cut(bare):
    bare.install("--build", "two-seats")
    [settings] = (bare.root / "etc/systemd/journald.conf.d").iterdir()
    assert "Storage=persistent" in settings.read_text().splitlines()
    # The last in order counts. These two are Raspberry Pi OS's and raspi-config's.
    assert settings.name > max("40-rpi-volatile-storage.conf", "80-raspi-config-journal-storage")
    assert bare.called("journalctl --flush")


@pytest.mark.parametrize("words", [[], ["--build", "two-seats"], ["--build", "eight-seats"]])
def test_running_it_again_changes_only_the_program(pi, words):
    before = pi.files("etc", "usr", "var")
    (pi.root / "opt/standoff/venv/old-module.py").touch()
    said = pi.install(*words)
    assert pi.files("etc", "usr", "var") == before
    assert not any("old-module" in name for name in pi.files("opt"))
    assert (pi.root / "opt/standoff/venv/bin/standoff").exists()
    assert pi.calls[-1] == "systemctl restart standoff.service"
    assert ("Kept your" in said) == bool(words)


def test_the_new_version_is_on_the_disk_before_the_old_one_stops_and_before_it_starts(pi):
    pi.install()
    assert pi.calls[pi.calls.index("systemctl stop standoff.service") - 1].strip() == "sync"
    assert pi.calls[-2].strip() == "sync"


@pytest.mark.parametrize("upgrades", [0, 1])
@pytest.mark.parametrize("failing", ["pip", "standoff run --help"])
def test_a_failed_upgrade_leaves_the_old_version_running(pi, failing, upgrades):
    for _ in range(upgrades):
        pi.install()
    before = pi.files()
    assert "earlier version is untouched" in pi.install(failing=failing, status=2)
    assert pi.files() == before
    assert not pi.called("systemctl")


def test_a_station_that_does_not_start_is_reported(pi):
    assert "journalctl" in pi.install(failing="systemctl restart", status=2)


def test_uninstalling_leaves_only_the_event_and_the_settings(pi):
    pi.install("--hotspot", "--sync-server")
    kept = pi.files("var", "etc/standoff")
    pi.install("--uninstall")
    assert pi.files() == kept
    assert len(pi.called("systemctl disable --now standoff")) == 4
    pi.install("--uninstall")
    assert pi.files() == kept


def test_the_sync_server_is_installed_on_request_and_upgraded_thereafter(pi):
    pi.install("--sync-server")
    assert pi.called("apt-get install")[0].endswith("nats-server")
    assert "systemctl disable --now nats-server.service" in pi.calls
    unit = pi.root / "etc/systemd/system/standoff-nats.service"
    unit.write_text("old")
    pi.install()
    assert unit.read_text() == (PROJECT / "systemd/standoff-nats.service").read_text()
    pi.command("standoff-load", "pack.zip")
    assert pi.calls[-1] == "systemctl restart standoff.service standoff-nats.service"


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        (["--build"], "eight-seats four-buttons plug-together two-seats"),
        (["--build", "three-seats"], "eight-seats four-buttons plug-together two-seats"),
        (["--build", "two-seats", "--hotpot"], "--help"),
    ],
)
def test_a_mistaken_command_changes_nothing(bare, words, cure):
    assert cure in bare.install(*words, status=2)
    assert (bare.files(), bare.calls) == ({}, [])


def test_it_refuses_another_os_and_an_ordinary_user(bare):
    (bare.tools / "raspi-config").unlink()
    assert "Raspberry Pi OS" in bare.install("--build", "two-seats", status=2)
    bare.fake("id", "#!/bin/sh\necho 1000")
    assert "sudo" in bare.install("--build", "two-seats", status=2)
    assert (bare.files(), bare.calls) == ({}, [])


def test_a_32_bit_system_is_refused_even_on_a_64_bit_kernel(bare):
    bare.fake("uname", "#!/bin/sh\necho aarch64")
    bare.fake("dpkg", "#!/bin/sh\necho armhf")
    said = bare.install("--build", "two-seats", status=2)
    assert "64-bit" in said and "network" not in said
    assert (bare.files(), bare.calls) == ({}, [])
    bare.install("--uninstall")


def test_wifi_saves_no_power(pi):
    settings = ConfigParser()
    settings.read((pi.root / "etc/NetworkManager/conf.d").glob("*.conf"))
    assert settings["connection"]["wifi.powersave"] == "2"  # NetworkManager's "disable"


@pytest.mark.parametrize(("answer", "wanted"), [(b"y\n", True), (b"\n", False)])
def test_a_first_install_at_a_terminal_offers_the_hotspot(bare, answer, wanted):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    assert "hotspot" in bare.install("--build", "two-seats", stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert (bare.root / PROFILE).exists() == wanted


def test_the_hotspot_carries_the_console_and_keeps_its_password(pi):
    said = pi.command("standoff-hotspot", "on")
    profile = ConfigParser()
    profile.read(pi.root / PROFILE)
    password = profile["wifi-security"]["psk"]
    assert profile["wifi"]["ssid"] == "standoff-saloon"
    assert len(password) == 14
    assert password in said
    assert password not in str(pi.calls)
    assert pi.called("sync")
    for secret in (PROFILE, "etc/standoff/hotspot-password"):
        assert (pi.root / secret).stat().st_mode & 0o077 == 0
    console = read_station_file(pi.root / STATION_FILE).console
    assert console.listen == "0.0.0.0"
    assert f"http://10.42.0.1:{console.port}/" in said
    assert pi.calls[-1] == "nmcli connection up standoff-hotspot"

    before = pi.files()
    pi.command("standoff-hotspot", "off")
    assert not (pi.root / PROFILE).exists()
    assert not (pi.root / PROBE_NAMES).exists()
    assert pi.calls == ["systemctl disable --now standoff-probes.socket", "nmcli connection reload"]
    pi.command("standoff-hotspot", "on")
    assert pi.files() == before


def test_the_hotspot_is_on_a_channel_that_every_phone_has_even_after_an_upgrade(pi):
    pi.command("standoff-hotspot", "on")
    path = pi.root / PROFILE
    path.write_text(re.sub("channel=.*", "", path.read_text()))
    pi.install()
    profile = ConfigParser()
    profile.read(path)
    assert 1 <= profile["wifi"].getint("channel") <= 11


def probe(pi, request):
    """As systemd starts the unit's program for a connection."""
    unit = (pi.root / "etc/systemd/system/standoff-probes@.service").read_text()
    answer = pi.root / re.search("ExecStart=/(.*)", unit)[1]
    sent = subprocess.run([answer], input=request, env={"PATH": ""}, capture_output=True).stdout
    response = HTTPResponse(SimpleNamespace(makefile=lambda mode: io.BytesIO(sent)))
    response.begin()
    return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("host", "path", "expected"),
    [
        ("captive.apple.com", "/hotspot-detect.html", (200, APPLES_PAGE)),
        ("connectivitycheck.gstatic.com", "/generate_204", (204, "")),
        ("connectivitycheck.android.com", "/generate_204", (204, "")),
        ("www.msftconnecttest.com", "/connecttest.txt", (200, "Microsoft Connect Test")),
        ("www.msftncsi.com", "/ncsi.txt", (200, "Microsoft NCSI")),
    ],
)
def test_the_hotspot_answers_a_phone_that_looks_for_the_internet(pi, host, path, expected):
    pi.command("standoff-hotspot", "on")
    assert "systemctl enable --now standoff-probes.socket" in pi.calls
    assert f"address=/{host}/10.42.0.1\n" in (pi.root / PROBE_NAMES).read_text()
    listening = (pi.root / "etc/systemd/system/standoff-probes.socket").read_text()
    assert "ListenStream=10.42.0.1:80\n" in listening
    assert probe(pi, f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode()) == expected


@pytest.mark.parametrize("line", [b"GET /gm/ HTTP/1.1", b"\xff\0 *", b"x" * 9000])
def test_what_answers_probes_serves_nothing_else(pi, line):
    assert probe(pi, line + b"\r\n\r\n") == (404, "")


@pytest.mark.parametrize(
    ("added", "failing", "cure"),
    [
        ("", "raspi-config", "do_wifi_country"),
        ("\n[console]", "", 'Write "0.0.0.0"'),
        ("\n[consol]", "", 'Did you mean "console"'),
    ],
)
def test_a_hotspot_that_would_be_useless_is_refused(pi, added, failing, cure):
    with (pi.root / STATION_FILE).open("a") as file:
        file.write(added)
    before = pi.files()
    assert cure in pi.command("standoff-hotspot", "on", failing=failing, status=2)
    assert pi.files() == before
    assert not pi.called("nmcli")


def test_loading_a_pack_hands_it_to_the_station_and_restarts(pi):
    pi.command("standoff-load", "dry gulch.zip")
    assert pi.calls == [
        f"standoff load dry gulch.zip {pi.root}/var/lib/standoff/event",
        f"chown -R standoff:standoff {pi.root}/var/lib/standoff",
        "systemctl restart standoff.service",
    ]


def test_a_bad_pack_leaves_the_station_running(pi):
    pi.command("standoff-load", "photo.jpg", failing="standoff load", status=1)
    assert not pi.called("systemctl")


def test_the_station_is_stopped_while_its_event_is_replaced_and_always_started_again(pi):
    for failing, status, last in (("", 0, "restart"), ("standoff load", 1, "start")):
        pi.command("standoff-load", "--replace", "new.zip", failing=failing, status=status)
        assert pi.calls[0] == "systemctl stop standoff.service"
        assert pi.calls[-1] == f"systemctl {last} standoff.service"
