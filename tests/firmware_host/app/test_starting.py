from argparse import Namespace

import pytest

from firmware_host.app.daemon import daemon
from firmware_host.app.launch.options import serve_page
from firmware_host.devices.station_file import no_hardware
from firmware_host.devices.virtual.clock import FakeClock
from firmware_host.errors import UserError
from tests.support.gm_event import gm_event


@pytest.mark.parametrize("part", ["Table", "hardware_on"])
def test_a_start_that_fails_lets_go_of_the_event_folder(tmp_path, monkeypatch, part):
    def refuse(*_):
        raise UserError("Not now.")

    event, layout = gm_event(tmp_path / "event"), no_hardware("Saloon")
    with monkeypatch.context() as patched:
        patched.setattr(daemon, part, refuse)
        with pytest.raises(UserError) as failure:
            daemon.Daemon(event, layout, None, FakeClock())
    daemon.Daemon(event, layout, None, FakeClock()).close()
    assert str(failure.value) == "Not now."


def test_a_virtual_table_with_no_seats_is_refused(tmp_path):
    options = Namespace(port=0, no_browser=True)
    with pytest.raises(UserError, match="Leave out --virtual"):
        serve_page(gm_event(tmp_path / "event"), no_hardware("Saloon"), options)
