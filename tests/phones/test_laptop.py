"""`standoff run --phones` as a process of its own, with no hardware."""

import json
import re
import signal
import ssl
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPSConnection

import pytest
import zxingcpp
from PIL import Image

from firmware_host.devices.station_reader import read_station_file
from firmware_host.event.folder import load_event
from tests.support import network
from tests.support.builds import TWO_SEATS
from tests.support.preparing import standoff
from tests.support.served import NETWORK, Client
from tests.support.table import demo_event
from tests.support.unattended import pack_of

# What macOS or Windows lacks, and what only a Pi's drivers need.
WITHOUT_LINUX = """
import asyncio, os, shutil, signal, socket, subprocess, sys
usage = shutil.disk_usage(".")
shutil.disk_usage = lambda _: usage  # Windows has it without statvfs.
for name in "fcntl termios resource pwd grp gpiozero lgpio smbus2 serial".split():
    sys.modules[name] = None
for name in "getuid geteuid fchmod chown statvfs pread pwrite sync fdatasync fork".split():
    delattr(os, name)
del signal.SIGTTIN, signal.SIGHUP, signal.SIGKILL
from firmware_host.cli import main
sys.exit(main(sys.argv[1:]))
"""


@contextmanager
def laptop(folder, *options):
    command = [sys.executable, "-c", WITHOUT_LINUX, "run", folder, "--phones", "--port", "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--no-browser", *options], **pipes) as process:
        try:
            said = ""
            while "Ctrl+C" not in said:
                said += (line := process.stdout.readline())
                assert line, said
            yield process, said, int(re.search(r":(\d+) on a phone", said)[1])
        finally:
            process.kill()


def decoded(said):
    """As a dark terminal shows it, two modules to a line."""
    lines = [line for line in said.splitlines() if "█" in line]
    rows = [[255 * (c in lit) for c in line] for line in lines for lit in ("█▀", "█▄")]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    return zxingcpp.read_barcode(picture.resize((picture.width * 8, picture.height * 8), 0)).text


def test_a_laptop_is_a_whole_station_without_what_only_linux_has(tmp_path):
    folder = demo_event(tmp_path / "event")
    code = load_event(folder).badges.typed_code("3522")
    with laptop(folder) as (process, said, port):
        assert decoded(said) == re.search(r"Players open (\S+)", said)[1]
        phone, gm = Client(port), Client(port)
        phone("/phone/login", {"number": "3522", "code": code})
        assert phone("/phone/hello")["in"] and phone.request("/gm/api/now").status == 401
        print(file=process.stdin, flush=True)
        gm("/gm/login", {"code": process.stdout.readline().split("#")[1].strip()})
        gm.change("Wounds", "3522", amount=1)
        assert gm("/tv/hello")["event"] == "Dry Gulch"
        assert gm.request("/api/badges").status != 200
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 0
    exported = json.loads(standoff("export", folder, "--json").out)
    assert [each["wounds"] for each in exported["characters"] if each["name"] == "Annie"] == [1]


@pytest.mark.parametrize("options", [(), ("--no-tls",)])
def test_the_network_gets_tls_unless_that_is_turned_off(tmp_path, options):
    folder = demo_event(tmp_path / "event")
    given = {"number": "3522", "code": load_event(folder).badges.typed_code("3522")}
    with laptop(folder, "--address", NETWORK, *options) as (_, said, port):
        assert decoded(said) == f"http://{NETWORK}:{port}"
        assert ("TLS is off" in said) == bool(options) != (folder / ".station.pem").exists()
        assert Client(port, NETWORK, tls=not options).request("/phone/login", given).status == 200
        assert Client(port, NETWORK).request("/phone/login", given).status == (
            200 if options else 403
        )


def test_a_station_with_no_event_and_no_screen_logs_the_code_for_a_pack(tmp_path):
    (tmp_path / "station.toml").write_text("phones = true\n[console]\nport = 0")
    words = "run", tmp_path / "event", "--wait-for-event", "--station", tmp_path / "station.toml"
    command = [sys.executable, "-m", "firmware_host", *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            port, code = re.search(r":(\d+) with the code (.+)", process.stderr.readline()).groups()
            headers = {"Content_Type": "application/octet-stream", "Standoff_Code": code}
            gm = Client(int(port), NETWORK, tls=True)
            assert gm.request("/gm/api/pack", pack_of(), **headers).json["name"] == "Dry Gulch"
        finally:
            process.kill()


@pytest.fixture
def certificate(tmp_path):
    return network.certificate(tmp_path, "station", "-addext", "subjectAltName=IP:127.0.0.1")


def test_an_organisers_certificate_is_used_and_links_go_straight_to_it(tmp_path, certificate):
    folder = demo_event(tmp_path / "event")
    code = load_event(folder).badges.typed_code("3522")
    with laptop(folder, "--certificate", certificate[0], "--key", certificate[1]) as (
        _,
        said,
        port,
    ):
        trust = ssl.create_default_context(cafile=certificate[0])
        link = re.search(r"http://127.0.0.1\S+#(\S+)", said)[1]
        assert "Players open https://" in said and not (folder / ".station.pem").exists()
        logins = {"/phone/login": {"number": "3522", "code": code}, "/gm/login": {"code": link}}
        for path, body in logins.items():
            connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=20)
            headers = {"Content-Type": "application/json", "Origin": f"https://127.0.0.1:{port}"}
            connection.request("POST", path, json.dumps(body), headers)
            answer = connection.getresponse()
            assert answer.status == 200 and "Secure" in answer.getheader("Set-Cookie")
            connection.close()
        assert Client(port, NETWORK).request("/phone/login", logins["/phone/login"]).status == 403


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--certificate", "nowhere.pem"], "cannot be read"),
        (["--certificate", __file__], "not a PEM certificate"),
        (["--key", __file__], "Add --certificate"),
    ],
)
def test_a_bad_certificate_is_refused_before_anything_starts(tmp_path, options, cause):
    ran = standoff("run", demo_event(tmp_path / "event"), "--phones", *options)
    assert ran.status == 2 and cause in ran.err
    assert not (tmp_path / "event" / "journal.sqlite3").exists()


def test_on_a_pi_it_is_one_line_of_the_station_file(tmp_path):
    path = tmp_path / "station.toml"
    path.write_text(f"phones = true\n{TWO_SEATS}", "utf-8")
    layout = read_station_file(path)
    assert (layout.phones, layout.console.listen, len(layout.seats)) == (True, "0.0.0.0", 2)
    path.write_text(f'{TWO_SEATS}\n[console]\ncertificate = "own.pem"', "utf-8")
    layout = read_station_file(path)
    assert (layout.phones, layout.console.certificate) == (False, tmp_path / "own.pem")
    path.write_text(f"{TWO_SEATS}\n[console]\ntls = false", "utf-8")
    assert layout.console.tls and not read_station_file(path).console.tls
