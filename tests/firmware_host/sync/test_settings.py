import subprocess
import sys

import pytest

from firmware_host.errors import UserError
from firmware_host.sync.settings import read_sync_settings
from tests.support.journals import small_event, standoff
from tests.support.network import certificate


@pytest.fixture
def folder(tmp_path):
    return small_event(tmp_path / "event").folder


def test_setting_up_again_keeps_the_password(folder, capsys):
    assert standoff("sync-setup", folder, "--server", "saloon.local") == 0
    first = read_sync_settings(folder)
    assert standoff("sync-setup", folder, "--port", 5000) == 0
    second = read_sync_settings(folder)
    assert (second.address, second.password) == ("saloon.local:5000", first.password)
    assert first.password not in capsys.readouterr().out
    for name in ("sync.toml", "server/nats.conf"):
        assert (folder / name).stat().st_mode & 0o077 == 0


def test_a_pack_is_all_that_the_servers_machine_needs(folder, tmp_path):
    standoff("sync-setup", folder, "--server", "saloon.local")
    standoff("pack", folder, "-o", tmp_path / "pack")
    standoff("load", tmp_path / "pack", tmp_path / "pi")
    assert standoff("sync-setup", tmp_path / "pi") == 0
    configuration = (tmp_path / "pi/server/nats.conf").read_text()
    assert read_sync_settings(folder).password in configuration
    assert str(tmp_path / "pi") in configuration


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--server"),
        ("--server nats://x:1", "--server"),
        ("--server x --port 0", "--port"),
        ("--server x --key a.key", "--certificate"),
        ("--server x --certificate a.key --key a.key", "not a PEM certificate"),
        ("--server x --certificate a.pem", "--key FILE"),
        ("--server x --certificate a.pem --key b.key", "not the certificate's key"),
    ],
)
def test_a_mistake_writes_no_settings(folder, tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        certificate(tmp_path, name)
    assert standoff("sync-setup", folder, *options.split()) == 2
    assert message in capsys.readouterr().err
    assert not (folder / "sync.toml").exists()


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ('password = "a"', "server: missing"),
        ('server = "a b"\npassword = "a"', "server"),
        ('server = "a"\npassword = "a\\"b"', "password"),
        ('server = "a"\npassword = "a"\ncertificate = "x"', "certificate"),
        ('server = "a"\npassword = "a"\nprot = 1', "prot: unknown"),
    ],
)
def test_a_mistake_in_the_file_names_its_entry(folder, text, entry):
    (folder / "sync.toml").write_text(text)
    with pytest.raises(UserError, match=f"sync.toml: {entry}"):
        read_sync_settings(folder)


def test_nothing_but_a_running_link_needs_nats():
    commands = "firmware_host.app.commands"
    modules = f"firmware_host.sync.link, {commands}.merge, {commands}.sync_setup"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert 'nats' not in sys.modules"],
        check=True,
    )
